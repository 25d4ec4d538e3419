//! What a caller asks of the search.

use super::timeman::TimeManager;
use crate::chess::Chess;
use crate::chess::board::Move;
use crate::game::Control;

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
