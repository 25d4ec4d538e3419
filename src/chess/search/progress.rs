//! Telling the caller how the search is going.

use super::pv::SearchResult;
use crate::chess::board::Move;
use crate::game::CurrentMove;

/// The state of a search after an iteration, as it turns to another move, or at its end.
pub(crate) struct Progress<'a> {
    pub result: &'a SearchResult,
    pub nodes: u64,
    /// `None` without tablebases.
    pub tablebase_hits: Option<u64>,
    /// With this, the result is that of the last report.
    pub current_move: Option<CurrentMove<Move>>,
    /// Counts how much of the TT this search has filled, in thousandths. That takes as long as
    /// dozens of nodes, so it is left to those who ask.
    pub hashfull: &'a dyn Fn() -> u32,
}

/// Where one thread's progress goes.
pub(super) struct Reporter<'a> {
    pub listener: &'a mut dyn FnMut(Progress<'_>),
    pub last_reported: Option<SearchResult>,
}

impl<'a> Reporter<'a> {
    pub fn new(listener: &'a mut dyn FnMut(Progress<'_>)) -> Self {
        Self { listener, last_reported: None }
    }
}
