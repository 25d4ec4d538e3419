//! Counting nodes, and noticing when it is time to stop.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use super::budget::{Budget, Stability};
use super::node::Flow;
use super::root::Findings;
use super::score::Score;
use super::searcher::Task;
use crate::game::Control;

/// Nodes between looks at the clock: well under a millisecond.
const POLL_INTERVAL: u64 = 1024;
/// Each line, up to this many, gets one interval before the first look. That nearly always finishes
/// the first iteration, so even a limit of zero brings sensible moves.
const MOST_INTERVALS_OF_GRACE: usize = 32;

/// What the threads of one search tell each other, apart from the table.
#[derive(Default)]
pub(super) struct Signals {
    pub stop: AtomicBool,
    pub nodes: AtomicU64,
    pub tablebase_hits: AtomicU64,
}

/// One thread's view of the limits. Any thread stops at a hard one; only the leader heeds the soft.
pub(super) struct Watch<'a> {
    signals: &'a Signals,
    budget: &'a Budget,
    control: &'a Control,
    is_leader: bool,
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

impl<'a> Watch<'a> {
    pub fn new(signals: &'a Signals, task: &'a Task<'a>, is_leader: bool) -> Self {
        Self {
            signals,
            budget: &task.budget,
            control: task.control,
            is_leader,
            nodes: 0,
            published: 0,
            fresh_hits: 0,
            next_poll: POLL_INTERVAL * task.line_count.min(MOST_INTERVALS_OF_GRACE) as u64,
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
        self.signals.tablebase_hits.load(Relaxed)
    }

    /// A search of a few nodes does not pay for a look at the clock.
    pub fn has_run_for(&self, time: Duration) -> bool {
        self.nodes > 8 * POLL_INTERVAL && self.control.elapsed() >= time
    }

    /// The nodes of all threads. Those of the others may lag a little.
    pub fn all_nodes(&mut self) -> u64 {
        if self.fresh_hits > 0 {
            self.signals.tablebase_hits.fetch_add(std::mem::take(&mut self.fresh_hits), Relaxed);
        }
        let fresh = self.nodes - std::mem::replace(&mut self.published, self.nodes);
        self.signals.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    #[inline(always)]
    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// Ends the node if the search is stopped, before a meaningless score is learned or stored.
    #[inline(always)]
    pub fn go_on(&self) -> Flow {
        if self.is_stopped { Break(Score::DRAW) } else { Continue(()) }
    }

    #[cold]
    fn poll(&mut self) {
        let nodes_left =
            self.budget.hard_nodes.unwrap_or(u64::MAX).saturating_sub(self.all_nodes());
        self.next_poll = self.nodes + nodes_left.clamp(1, POLL_INTERVAL);
        let is_late = (self.budget.hard_time.zip(self.control.clock_elapsed()))
            .is_some_and(|(limit, elapsed)| self.is_overdue || elapsed >= limit);
        self.is_stopped |= nodes_left == 0
            || is_late
            || self.control.is_stopped()
            || self.signals.stop.load(Relaxed);
    }

    /// Whether the search should end with the iteration that it has just finished.
    pub fn is_satisfied(
        &mut self,
        findings: &Findings,
        stability: &Stability,
        choices: usize,
    ) -> bool {
        if !self.is_leader {
            return false;
        }
        let (budget, score, nodes) = (self.budget, findings.best().score, self.all_nodes());
        // The grace ends with the first iteration.
        let nodes_left = budget.hard_nodes.map_or(u64::MAX, |limit| limit.saturating_sub(nodes));
        self.next_poll = self.next_poll.min(self.nodes + nodes_left.min(POLL_INTERVAL));
        self.is_overdue = budget.soft_time.is_some_and(|limit| {
            let is_mate_settled =
                score.plies_to_mate().is_some_and(|plies| findings.depth > plies + 12);
            // Time spent pondering counts: it was spent on this very position.
            let is_spent = self.control.elapsed().as_secs_f64()
                >= limit.as_secs_f64() * stability.time_factor();
            is_spent && nodes >= POLL_INTERVAL
                || is_mate_settled
                || choices == 1 && findings.depth >= 4
        });
        self.is_overdue && !self.control.is_pondering()
            || [budget.soft_nodes, budget.hard_nodes]
                .into_iter()
                .flatten()
                .any(|limit| nodes >= limit)
            || budget.wants_no_more_than(score)
    }
}
