//! Tree parallelisation: grows one tree on several threads, until a limit is reached or the
//! position is proved.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

use super::proofs::Proofs;
use super::timeman::TimeManager;
use super::tree::Tree;
use super::worker::Worker;
use crate::hex::solver::Verdict;

const REPORT_INTERVAL: Duration = Duration::from_millis(100);
/// Pruning a full tree can take about this long for each megabyte.
const PRUNING_TIME: Duration = Duration::from_millis(2);
/// Up to this many empty cells, the solver is often the quicker way to the best move.
const FEW_CELLS: u32 = 52;
/// With more, the solver gets turns once the best move's chance is above this.
const WORTH_PROVING: f32 = 0.8;
/// The simulations before the solver's first turn, and the most between two.
const SOLVER_INTERVALS: (u64, u64) = (96, 4_096);
/// Enough to find the hardest move to answer in a lost position.
const SIMULATIONS_WHEN_LOST: u64 = 600;

pub(super) struct TreeSearch<'a> {
    pub tree: &'a Tree,
    pub time_manager: &'a TimeManager,
    pub most_bytes: usize,
    simulations: AtomicU64,
    is_over: AtomicBool,
}

impl<'a> TreeSearch<'a> {
    pub fn new(tree: &'a Tree, time_manager: &'a TimeManager, most_bytes: usize) -> Self {
        Self { tree, time_manager, most_bytes, simulations: 0.into(), is_over: false.into() }
    }

    pub fn simulations(&self) -> u64 {
        self.simulations.load(Ordering::Relaxed).min(self.time_manager.simulations)
    }

    /// Returns the verdict that was `known`, or else what the solver has proved, if it is given.
    pub fn run(
        &self,
        workers: &mut [Worker],
        proofs: Option<&mut Proofs>,
        known: Option<Verdict>,
        report: &mut dyn FnMut(Option<Verdict>),
    ) -> Option<Verdict> {
        let (main, helpers) = workers.split_first_mut()?;
        thread::scope(|scope| {
            for helper in
                helpers.iter_mut().take_while(|_| self.time_manager.has_time(Duration::ZERO))
            {
                let work = move || while self.run_simulation(helper) {};
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, work) {
                    log::warn!("searching with fewer threads: {error}");
                    break;
                }
            }
            let verdict = self.run_main(main, proofs, known, report);
            self.is_over.store(true, Ordering::Relaxed);
            verdict
        })
    }

    /// Runs a simulation, unless the search is over.
    fn run_simulation(&self, worker: &mut Worker) -> bool {
        let is_over = self.is_over.load(Ordering::Relaxed) || self.tree.proof().is_some();
        if is_over || !self.time_manager.has_time(Duration::ZERO) {
            return false;
        }
        let is_due =
            self.simulations.fetch_add(1, Ordering::Relaxed) < self.time_manager.simulations;
        worker.simulate(self.tree, is_due.into(), self.most_bytes);
        is_due
    }

    fn run_main(
        &self,
        worker: &mut Worker,
        mut proofs: Option<&mut Proofs>,
        mut verdict: Option<Verdict>,
        report: &mut dyn FnMut(Option<Verdict>),
    ) -> Option<Verdict> {
        let (mut next_report, mut next_look) = (REPORT_INTERVAL / 2, 0);
        let (mut next_turn, longest_interval) = SOLVER_INTERVALS;
        while self.run_simulation(worker) {
            let (elapsed, simulations) = (self.time_manager.control.elapsed(), self.simulations());
            if elapsed >= next_report {
                next_report = elapsed + (elapsed / 16).clamp(REPORT_INTERVAL, 10 * REPORT_INTERVAL);
                report(verdict);
            }
            if simulations >= next_look {
                next_look = simulations + (simulations / 32).min(1024);
                if self.time_manager.is_past_soft_limit(|| self.difficulty()) {
                    break;
                }
                self.make_room();
            }
            match (verdict, &mut proofs) {
                (Some(Verdict::Won { .. }), _) => break,
                (Some(_), _)
                    if simulations >= SIMULATIONS_WHEN_LOST && self.time_manager.is_awaited() =>
                {
                    break;
                }
                (None, Some(proofs)) if simulations >= next_turn => {
                    next_turn = simulations + simulations.min(longest_interval);
                    verdict = self.try_solver(proofs, next_turn - simulations);
                }
                _ => {}
            }
        }
        verdict
    }

    /// Gives the solver a turn, if it has a fair chance. With few cells it gets about as long as
    /// `simulations` take, and otherwise a quarter of that.
    fn try_solver(&self, proofs: &mut Proofs, simulations: u64) -> Option<Verdict> {
        let positions = match self.tree.situation.empty().len() {
            ..=FEW_CELLS => simulations / 2,
            _ if self.tree.ranking()[0].chance > WORTH_PROVING => simulations / 10,
            _ => return None,
        };
        proofs.seek(&self.tree.situation, positions, self.time_manager)
    }

    /// Less than one if a move has most of the visits, and more if another is catching up.
    fn difficulty(&self) -> f32 {
        let ranking = self.tree.ranking();
        let [best, second, ..] = ranking.as_slice() else { return 0.0 };
        let rivalry = second.visits as f32 / best.visits.max(1) as f32;
        let (least, for_doubt) = (0.55, 0.6);
        least + rivalry + if second.chance > best.chance { for_doubt } else { 0.0 }
    }

    fn make_room(&self) {
        let time = PRUNING_TIME.saturating_mul((self.most_bytes >> 20) as u32);
        if self.tree.bytes() >= self.most_bytes && self.time_manager.has_time(time) {
            self.tree.shrink_to(self.most_bytes / 2);
        }
    }
}
