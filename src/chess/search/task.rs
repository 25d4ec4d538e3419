//! What a caller asks of the search.

use super::Depth;
use super::timeman::TimeManager;
use crate::chess::Chess;
use crate::chess::board::Move;
use crate::game::Control;

/// What a search's score is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Play,
    /// A label for training. There is no mate hunting, which would spend nodes on decided games, and
    /// no material scaling, which the network would learn and so undo.
    Label,
}

impl Purpose {
    /// The depths of iterative deepening, up to `deepest`.
    ///
    /// A label skips the shallowest. Each of those costs about as much as the next, and one of even
    /// depth tells less for its cost, since the last reply is pruned hard.
    pub(super) fn depths(self, deepest: Depth) -> impl Iterator<Item = Depth> {
        let is_skipped = move |depth| matches!((self, depth), (Self::Label, 1 | 2 | 4));
        (1..=deepest).filter(move |&depth| depth == deepest || !is_skipped(depth))
    }
}

/// What to search.
pub(crate) struct Task<'a> {
    pub game: &'a Chess,
    /// The legal moves to choose among. There must be at least one.
    pub moves: &'a [Move],
    /// MultiPV: how many of them get a line and a score of their own.
    pub multi_pv: usize,
    pub time_manager: TimeManager,
    pub control: &'a Control,
}
