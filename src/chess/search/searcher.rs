//! The entry point: a transposition table, and the Lazy SMP threads that share it.

use std::sync::atomic::Ordering::Relaxed;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::noise::Noise;
use super::progress::{Progress, Reporter};
use super::pv::SearchResult;
use super::score::Score;
use super::stop::{SharedState, StopCondition};
use super::tablebases::TablebaseProber;
use super::task::{Purpose, Task};
use super::thread::{Search, ThreadData};
use super::timeman::TimeManager;
use super::tt::{AllocationError, DEFAULT_MEGABYTES, TtMemory};
use crate::chess::Chess;
use crate::chess::board::Move;
use crate::chess::eval::Evaluator;
use crate::chess::syzygy::{MOST_PIECES, Tablebases};
use crate::cpu::{Tier, with_cpu};
use crate::game::Control;

/// Several times what the deepest line needs. Only the pages that are touched take memory.
const STACK_BYTES: usize = 16 << 20;

/// The short result of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SearchSummary {
    pub best: Move,
    pub score: Score,
    pub nodes: u64,
}

/// Searches positions, and carries what it learns from one to the next.
pub(crate) struct Searcher {
    tt: TtMemory,
    /// The main thread is the caller's.
    main: ThreadData,
    helpers: Vec<ThreadData>,
    /// One thread for each helper, asleep between searches.
    pool: Option<ThreadPool>,
    pub(super) tier: Tier,
    pub tablebases: Tablebases,
    /// Positions with more pieces than this are not looked up in them.
    pub probe_limit: u32,
    pub purpose: Purpose,
}

impl Searcher {
    /// One thread and a TT of the default size.
    pub fn new(evaluator: Evaluator) -> Self {
        Self::with_tt(evaluator, DEFAULT_MEGABYTES)
    }

    /// One thread and a small TT. A size that users choose goes through [`Searcher::resize_tt`].
    pub fn with_tt(evaluator: Evaluator, megabytes: u32) -> Self {
        Self {
            tt: TtMemory::new(megabytes).expect("a few megabytes are to be had"),
            main: ThreadData::new(evaluator),
            helpers: Vec::new(),
            pool: None,
            tier: Tier::current(),
            tablebases: Tablebases::default(),
            probe_limit: MOST_PIECES as u32,
            purpose: Purpose::Play,
        }
    }

    /// After an error the old table stays, with all that is in it.
    pub fn resize_tt(&mut self, megabytes: u32) -> Result<(), AllocationError> {
        self.tt.resize(megabytes)
    }

    /// After an error the old threads stay.
    pub fn set_threads(&mut self, count: usize) -> Result<(), ThreadPoolBuildError> {
        let helper_count = count.saturating_sub(1);
        if helper_count != self.helpers.len() {
            let builder =
                ThreadPoolBuilder::new().num_threads(helper_count).stack_size(STACK_BYTES);
            self.pool = (helper_count > 0).then(|| builder.build()).transpose()?;
            self.helpers.resize_with(helper_count, || ThreadData::new(self.main.evaluator.clone()));
        }
        Ok(())
    }

    pub fn evaluator(&self) -> &Evaluator {
        &self.main.evaluator
    }

    /// Changes the evaluation, and forgets all that was learned with the old one.
    pub fn set_evaluator(&mut self, evaluator: Evaluator) {
        self.helpers.iter_mut().for_each(|helper| helper.evaluator = evaluator.clone());
        self.main.evaluator = evaluator;
        self.new_game();
    }

    /// Forgets everything, so that the next search is as a fresh searcher's would be.
    pub fn new_game(&mut self) {
        self.tt.clear();
        self.main.clear();
        self.helpers.iter_mut().for_each(ThreadData::clear);
    }

    /// Searches a position that has a legal move, with a [paced](TimeManager::paced_nodes) soft
    /// limit on the nodes.
    pub fn think(&mut self, game: &Chess, soft_nodes: u64) -> SearchSummary {
        self.summarise(game, &game.position().legal_moves(), TimeManager::paced_nodes(soft_nodes))
    }

    /// The best of some legal `moves` at depth 1.
    pub fn glance(&mut self, game: &Chess, moves: &[Move]) -> Move {
        self.summarise(game, moves, TimeManager::depth(1)).best
    }

    fn summarise(
        &mut self,
        game: &Chess,
        moves: &[Move],
        time_manager: TimeManager,
    ) -> SearchSummary {
        let task = Task { game, moves, multi_pv: 1, time_manager, control: &Control::new() };
        let mut nodes = 0;
        let result = self.run(&task, &mut |progress| nodes = progress.nodes);
        SearchSummary { best: result.best_move(), score: result.best().score, nodes }
    }

    /// Runs a search to its end. The last report is of the result that it returns.
    ///
    /// Lazy SMP: all threads search the same root and share only the TT. What one has finished the
    /// others skip, so they drift into different parts of the tree.
    #[doc(alias = "Lazy SMP")]
    pub fn run(&mut self, task: &Task<'_>, report: &mut dyn FnMut(Progress<'_>)) -> SearchResult {
        self.run_with_noise(task, None, report)
    }

    /// [`Searcher::run`], with the mistakes of a limited level.
    pub(super) fn run_with_noise(
        &mut self,
        task: &Task<'_>,
        noise: Option<&dyn Noise>,
        report: &mut dyn FnMut(Progress<'_>),
    ) -> SearchResult {
        let (tt, shared, tier) = (self.tt.begin_search(), SharedState::default(), self.tier);
        let purpose = self.purpose;
        let prober = TablebaseProber::new(&self.tablebases, self.probe_limit, task);
        shared.tablebase_hits.store(prober.root_hits(), Relaxed);
        let work = |thread: &mut ThreadData, is_main, report: &mut dyn FnMut(Progress<'_>)| {
            let stop = StopCondition::new(&shared, task, is_main);
            let result = with_cpu!(tier, |cpu| {
                let reporter = Reporter::new(report);
                let mut search = Search::new(cpu, thread, task, tt, stop, &prober, reporter);
                search.noise = noise;
                search.prepare_for(purpose, task.game.position());
                let result = search.iterative_deepening(task);
                search.stop.publish();
                result
            });
            shared.stop.fetch_or(is_main, Relaxed);
            result
        };

        let mut helper_results = vec![None; self.helpers.len()];
        let main = match &self.pool {
            None => work(&mut self.main, true, report),
            Some(pool) => pool.in_place_scope(|scope| {
                for (helper, helper_result) in self.helpers.iter_mut().zip(&mut helper_results) {
                    scope.spawn(|_| *helper_result = Some(work(helper, false, &mut |_| {})));
                }
                work(&mut self.main, true, report)
            }),
        };
        let result =
            prober.apply_to(helper_results.into_iter().flatten().fold(main, better_result));
        report(Progress {
            result: &result,
            nodes: shared.nodes.load(Relaxed),
            tablebase_hits: prober.has_tables.then(|| shared.tablebase_hits.load(Relaxed)),
            current_move: None,
            hashfull: &|| tt.hashfull(),
        });
        result
    }
}

/// Best thread selection: the faster mate, or else the deeper search.
fn better_result(first: SearchResult, second: SearchResult) -> SearchResult {
    let strength = |result: &SearchResult| {
        let score = result.best().score;
        (score.is_win().then_some(score), result.depth)
    };
    if strength(&second) > strength(&first) { second } else { first }
}
