//! The stop condition: counts nodes, and polls the limits.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use super::node::Flow;
use super::pv::SearchResult;
use super::score::Score;
use super::task::Task;
use super::timeman::{self, Stability, TimeManager};
use crate::game::Control;

/// Nodes between looks at the clock: well under a millisecond.
const POLL_INTERVAL: u64 = 1024;
/// Each line, up to this many, gets one interval before the first look. That nearly always finishes
/// the first iteration, so even a limit of zero brings sensible moves.
const MOST_INTERVALS_OF_GRACE: usize = 32;

/// What the threads of one search share, apart from the TT.
#[derive(Default)]
pub(super) struct SharedState {
    pub stop: AtomicBool,
    pub nodes: AtomicU64,
    pub tablebase_hits: AtomicU64,
}

/// One thread's view of the limits. Any thread stops at a hard one; only the main thread heeds the
/// soft.
pub(super) struct StopCondition<'a> {
    shared: &'a SharedState,
    time_manager: &'a TimeManager,
    control: &'a Control,
    pub is_main: bool,
    nodes: u64,
    /// How many of `nodes` have been added to the shared count.
    published: u64,
    /// Hits that have not been added to the shared count.
    fresh_hits: u64,
    next_poll: u64,
    /// The soft limit passed while pondering, so the move is due as soon as the clock starts.
    is_overdue: bool,
    is_stopped: bool,
}

impl<'a> StopCondition<'a> {
    pub fn new(shared: &'a SharedState, task: &'a Task<'a>, is_main: bool) -> Self {
        Self {
            shared,
            time_manager: &task.time_manager,
            control: task.control,
            is_main,
            nodes: 0,
            published: 0,
            fresh_hits: 0,
            next_poll: POLL_INTERVAL * task.multi_pv.min(MOST_INTERVALS_OF_GRACE) as u64,
            is_overdue: false,
            is_stopped: false,
        }
    }

    #[inline(always)]
    pub fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    #[inline(always)]
    pub fn own_nodes(&self) -> u64 {
        self.nodes
    }

    #[inline(always)]
    pub fn count_tablebase_hit(&mut self) {
        self.fresh_hits += 1;
    }

    /// The hits of all threads, as of the last count of their nodes.
    pub fn all_tablebase_hits(&self) -> u64 {
        self.shared.tablebase_hits.load(Relaxed)
    }

    /// A search of a few nodes does not pay for a look at the clock.
    pub fn has_run_for(&self, time: Duration) -> bool {
        self.nodes > 8 * POLL_INTERVAL && self.control.elapsed() >= time
    }

    /// Adds this thread's latest nodes and tablebase hits to those of all.
    pub fn publish(&mut self) {
        if self.fresh_hits > 0 {
            self.shared.tablebase_hits.fetch_add(std::mem::take(&mut self.fresh_hits), Relaxed);
        }
        let fresh = self.nodes - std::mem::replace(&mut self.published, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed);
    }

    /// The nodes of all threads. Those of the others may lag a little.
    pub fn all_nodes(&mut self) -> u64 {
        self.publish();
        self.shared.nodes.load(Relaxed)
    }

    #[inline(always)]
    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// Ends the node if the search is stopped, before a meaningless score is learned or stored.
    #[inline(always)]
    pub fn check(&self) -> Flow {
        if self.is_stopped { Break(Score::DRAW) } else { Continue(()) }
    }

    #[cold]
    fn poll(&mut self) {
        let nodes_left = self.time_manager.nodes_left(self.all_nodes());
        self.next_poll = self.nodes + nodes_left.clamp(1, POLL_INTERVAL);
        let is_late = (self.time_manager.hard_time.zip(self.control.clock_elapsed()))
            .is_some_and(|(limit, elapsed)| self.is_overdue || elapsed >= limit);
        self.is_stopped |= nodes_left == 0
            || is_late
            || self.control.is_stopped()
            || self.shared.stop.load(Relaxed);
    }

    /// Whether the search should end with the iteration that it has just finished.
    pub fn ends_after_iteration(
        &mut self,
        result: &SearchResult,
        stability: &Stability,
        choices: usize,
    ) -> bool {
        if !self.is_main {
            return false;
        }
        let (time_manager, score, nodes) =
            (self.time_manager, result.best().score, self.all_nodes());
        // The grace ends with the first iteration.
        let nodes_left = time_manager.nodes_left(nodes);
        self.next_poll = self.next_poll.min(self.nodes + nodes_left.min(POLL_INTERVAL));
        self.is_overdue = time_manager.soft_time.is_some_and(|limit| {
            // Time spent pondering counts: it was spent on this very position.
            let is_spent = self.control.elapsed().as_secs_f64()
                >= limit.as_secs_f64() * stability.time_factor();
            is_spent && nodes >= POLL_INTERVAL || timeman::is_settled(result, choices)
        });
        self.is_overdue && !self.control.is_pondering()
            || time_manager.are_nodes_spent(nodes, stability)
            || time_manager.is_mate_limit_met(score)
    }
}
