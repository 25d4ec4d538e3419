//! Grows a tree on several threads until a limit is reached or the position is proved.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

use super::allowance::Allowance;
use super::proofs::Proofs;
use super::tree::Tree;
use super::worker::Worker;
use crate::hex::solver::Verdict;

/// The simulations between two looks at the limits.
const BATCH: u64 = 8;
const REPORT_INTERVAL: Duration = Duration::from_millis(100);
/// Pruning a full tree can take about this long for each megabyte.
const PRUNING_TIME: Duration = Duration::from_millis(2);
/// Up to this many empty cells, the solver is often the quicker way to the best move.
const FEW_CELLS: usize = 52;

pub(super) struct Search<'a> {
    pub tree: &'a Tree,
    pub allowance: &'a Allowance,
    pub most_bytes: usize,
    simulations: AtomicU64,
    is_over: AtomicBool,
}

impl<'a> Search<'a> {
    pub fn new(tree: &'a Tree, allowance: &'a Allowance, most_bytes: usize) -> Self {
        Self { tree, allowance, most_bytes, simulations: 0.into(), is_over: false.into() }
    }

    pub fn simulations(&self) -> u64 {
        self.simulations.load(Ordering::Relaxed).min(self.allowance.simulations)
    }

    /// Returns what the solver proved, if it was given and got there first.
    pub fn run(
        &self,
        workers: &mut [Worker],
        proofs: Option<&mut Proofs>,
        report: &mut dyn FnMut(),
    ) -> Option<Verdict> {
        let (leader, helpers) = workers.split_first_mut()?;
        thread::scope(|scope| {
            for helper in helpers.iter_mut().take_while(|_| self.allowance.has_time(Duration::ZERO))
            {
                let work = move || while self.run_batch(helper) {};
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, work) {
                    log::warn!("searching with fewer threads: {error}");
                    break;
                }
            }
            let verdict = self.lead(leader, proofs, report);
            self.is_over.store(true, Ordering::Relaxed);
            verdict
        })
    }

    /// Runs a few simulations, unless the search is over.
    fn run_batch(&self, worker: &mut Worker) -> bool {
        let is_over = self.is_over.load(Ordering::Relaxed) || self.tree.proof().is_some();
        if is_over || !self.allowance.has_time(Duration::ZERO) {
            return false;
        }
        let done = self.simulations.fetch_add(BATCH, Ordering::Relaxed);
        let count = self.allowance.simulations.saturating_sub(done).min(BATCH);
        worker.simulate(self.tree, count, self.most_bytes);
        count > 0
    }

    fn lead(
        &self,
        worker: &mut Worker,
        mut proofs: Option<&mut Proofs>,
        report: &mut dyn FnMut(),
    ) -> Option<Verdict> {
        let (mut next_report, mut next_look, mut next_attempt) = (REPORT_INTERVAL / 2, 0, 256);
        while self.run_batch(worker) {
            let (elapsed, simulations) = (self.allowance.control.elapsed(), self.simulations());
            if elapsed >= next_report {
                next_report = elapsed + (elapsed / 16).clamp(REPORT_INTERVAL, 10 * REPORT_INTERVAL);
                report();
            }
            if simulations >= next_look {
                next_look = simulations + (simulations / 32).min(1024);
                if self.allowance.has_had_its_share(|| self.difficulty()) {
                    break;
                }
                self.make_room();
            }
            if let Some(proofs) = proofs.as_deref_mut().filter(|_| simulations >= next_attempt) {
                next_attempt = simulations + simulations.min(16_384);
                let verdict = self.try_solver(proofs, next_attempt - simulations);
                if verdict.is_some() {
                    return verdict;
                }
            }
        }
        None
    }

    /// Gives the solver a turn in proportion to `simulations`, if it has a fair chance.
    fn try_solver(&self, proofs: &mut Proofs, simulations: u64) -> Option<Verdict> {
        let positions = match self.tree.board.empties().len() {
            ..=FEW_CELLS => simulations / 4,
            _ if self.tree.ranking()[0].chance > 0.8 => simulations / 64,
            _ => return None,
        };
        proofs.seek(&self.tree.board.stones, positions, self.allowance)
    }

    /// Less than one if a move has most of the visits, and more if another is catching up.
    fn difficulty(&self) -> f32 {
        let ranking = self.tree.ranking();
        let [best, second, ..] = ranking.as_slice() else { return 0.0 };
        let rivalry = second.visits as f32 / best.visits.max(1) as f32;
        0.55 + rivalry + if second.chance > best.chance { 0.6 } else { 0.0 }
    }

    fn make_room(&self) {
        let time = PRUNING_TIME.saturating_mul((self.most_bytes >> 20) as u32);
        if self.tree.bytes() >= self.most_bytes && self.allowance.has_time(time) {
            self.tree.shrink_to(self.most_bytes / 2);
        }
    }
}
