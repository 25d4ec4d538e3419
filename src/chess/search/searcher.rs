//! The engine behind a player: a table, and threads that search one root through it.

use std::sync::atomic::Ordering::Relaxed;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::budget::Budget;
use super::endgame::Endgame;
use super::lapses::Lapses;
use super::progress::{Audience, Progress};
use super::root::Findings;
use super::score::Score;
use super::table::{AllocationError, DEFAULT_MEGABYTES, TableMemory};
use super::watch::{Signals, Watch};
use super::worker::{Search, Worker};
use crate::chess::Chess;
use crate::chess::board::Move;
use crate::chess::eval::Evaluator;
use crate::chess::syzygy::{MOST_PIECES, Tablebases};
use crate::cpu::{Tier, with_cpu};
use crate::game::Control;

/// Several times what the deepest line needs. Only the pages that are touched take memory.
const STACK_BYTES: usize = 16 << 20;

/// What to search.
pub(crate) struct Task<'a> {
    pub game: &'a Chess,
    /// The legal moves to choose among. There must be at least one.
    pub moves: &'a [Move],
    /// How many of them get a line and a score of their own.
    pub line_count: usize,
    pub budget: Budget,
    pub control: &'a Control,
}

/// The short result of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub best: Move,
    pub score: Score,
    pub nodes: u64,
}

/// Searches positions, and carries what it learns from one to the next.
pub(crate) struct Searcher {
    table: TableMemory,
    /// The leader runs on the caller's thread.
    leader: Worker,
    helpers: Vec<Worker>,
    /// One thread for each helper, asleep between searches.
    pool: Option<ThreadPool>,
    pub(super) tier: Tier,
    pub tablebases: Tablebases,
    /// Positions with more pieces than this are not looked up in them.
    pub probe_limit: u32,
}

impl Searcher {
    /// One thread and a table of the default size.
    pub fn new(evaluator: Evaluator) -> Self {
        Self {
            table: TableMemory::new(DEFAULT_MEGABYTES).expect("a few megabytes are to be had"),
            leader: Worker::new(evaluator),
            helpers: Vec::new(),
            pool: None,
            tier: Tier::current(),
            tablebases: Tablebases::default(),
            probe_limit: MOST_PIECES as u32,
        }
    }

    /// After an error the old table stays, with all that is in it.
    pub fn resize_table(&mut self, megabytes: u32) -> Result<(), AllocationError> {
        self.table.resize(megabytes)
    }

    /// After an error the old threads stay.
    pub fn set_threads(&mut self, count: usize) -> Result<(), ThreadPoolBuildError> {
        let helper_count = count.saturating_sub(1);
        if helper_count != self.helpers.len() {
            let builder =
                ThreadPoolBuilder::new().num_threads(helper_count).stack_size(STACK_BYTES);
            self.pool = (helper_count > 0).then(|| builder.build()).transpose()?;
            self.helpers.resize_with(helper_count, || Worker::new(self.leader.evaluator.clone()));
        }
        Ok(())
    }

    pub fn evaluator(&self) -> &Evaluator {
        &self.leader.evaluator
    }

    /// Changes the evaluation, and forgets all that was learned with the old one.
    pub fn set_evaluator(&mut self, evaluator: Evaluator) {
        self.helpers.iter_mut().for_each(|helper| helper.evaluator = evaluator.clone());
        self.leader.evaluator = evaluator;
        self.new_game();
    }

    /// Has the leader make these mistakes from now on, or none.
    pub(super) fn set_lapses(&mut self, lapses: Option<Lapses>) {
        self.leader.lapses = lapses.map(Box::new);
    }

    /// Forgets everything, so that the next search is as a fresh searcher's would be.
    pub fn new_game(&mut self) {
        self.table.clear();
        self.leader.forget();
        self.helpers.iter_mut().for_each(Worker::forget);
    }

    /// Searches a position that has a legal move, to the end of the iteration that passes
    /// `soft_nodes`.
    pub fn think(&mut self, game: &Chess, soft_nodes: u64) -> Verdict {
        let (moves, budget) = (game.position().legal_moves(), Budget::soft_nodes(soft_nodes));
        let task = Task { game, moves: &moves, line_count: 1, budget, control: &Control::new() };
        let mut nodes = 0;
        let findings = self.run(&task, &mut |progress| nodes = progress.nodes);
        Verdict { best: findings.best_move(), score: findings.best().score, nodes }
    }

    /// Runs a search to its end. The last report is of the findings that it returns.
    ///
    /// The threads all search the same root, and help each other only through the table: what one
    /// has finished, the others skip, and so they drift into different parts of the tree.
    pub fn run(&mut self, task: &Task<'_>, report: &mut dyn FnMut(Progress<'_>)) -> Findings {
        let (table, signals, tier) = (self.table.begin_search(), Signals::default(), self.tier);
        let endgame = Endgame::new(&self.tablebases, self.probe_limit, task);
        signals.tablebase_hits.store(endgame.root_hits(), Relaxed);
        let work = |worker: &mut Worker, is_leader, report: &mut dyn FnMut(Progress<'_>)| {
            let watch = Watch::new(&signals, task, is_leader);
            let findings = with_cpu!(tier, |cpu| {
                let audience = Audience::new(report);
                let mut search = Search::new(cpu, worker, task, table, watch, &endgame, audience);
                let findings = search.deepen(task);
                search.watch.all_nodes();
                findings
            });
            signals.stop.fetch_or(is_leader, Relaxed);
            findings
        };

        let mut opinions = vec![None; self.helpers.len()];
        let leader = match &self.pool {
            None => work(&mut self.leader, true, report),
            Some(pool) => pool.in_place_scope(|scope| {
                for (helper, opinion) in self.helpers.iter_mut().zip(&mut opinions) {
                    scope.spawn(|_| *opinion = Some(work(helper, false, &mut |_| {})));
                }
                work(&mut self.leader, true, report)
            }),
        };
        let findings =
            endgame.overrule(opinions.into_iter().flatten().fold(leader, better_founded));
        report(Progress {
            findings: &findings,
            nodes: signals.nodes.load(Relaxed),
            tablebase_hits: endgame.has_tables.then(|| signals.tablebase_hits.load(Relaxed)),
            current_move: None,
            table_fullness: table.fullness(),
        });
        findings
    }
}

/// Of two threads' findings, the faster mate, or else the deeper search.
fn better_founded(first: Findings, second: Findings) -> Findings {
    let strength = |findings: &Findings| {
        let score = findings.best().score;
        (score.is_win().then_some(score), findings.depth)
    };
    if strength(&second) > strength(&first) { second } else { first }
}
