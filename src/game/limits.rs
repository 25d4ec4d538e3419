//! How much a player may think.

use std::time::Duration;

use super::BySeat;

/// The bounds on one choice of move. The first one reached ends it.
///
/// An absent bound is no bound, and a bound of zero asks for a legal move at once. With none at
/// all, a player thinks until it is stopped or has nothing left to learn.
///
/// ```
/// # use matchbox::chess::{self, Chess};
/// # use matchbox::game::{Game, Limits, Record, Request, Settings};
/// # let record = Record::new(Chess::start(&Settings::default())?);
/// let mut limits = Limits::default();
/// limits.depth = Some(3);
/// limits.move_time = Some(std::time::Duration::from_secs(60));
///
/// let mut depth = 0;
/// chess::engine().choose(&Request::new(&record, limits), &mut |report| depth = report.depth)?;
/// assert_eq!(depth, 3);
/// # Ok::<(), matchbox::game::PlayerError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Plies of search.
    pub depth: Option<u32>,
    /// Positions visited.
    pub nodes: Option<u64>,
    /// Time for this move.
    pub move_time: Option<Duration>,
    /// Ends on finding a forced win within this many of the player's own moves.
    pub mate: Option<u32>,
    /// The game clocks. A player is bound only by its own.
    pub clocks: BySeat<Option<Clock>>,
}

/// One seat's clock.
///
/// ```
/// use std::time::Duration;
/// use matchbox::game::{BySeat, Clock, Limits, Seat};
///
/// let mut clock = Clock::default();
/// clock.remaining = Duration::from_secs(180);
/// clock.increment = Duration::from_secs(2);
/// let mut limits = Limits::default();
/// limits.clocks = BySeat { first: Some(clock), second: Some(clock) };
/// assert_eq!(limits.clocks[Seat::Second], Some(clock));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// What is left now.
    pub remaining: Duration,
    /// What is added after each move.
    pub increment: Duration,
    /// Moves until the clock is refilled, this one included.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// The time that may go on thinking: what is left less a reserve, but at least an eighth of it.
    ///
    /// The reserve holds the `overhead` of `stall_moves` moves, against a stall of the machine, and
    /// for `moves_ahead` moves the part of the overhead that the increment does not repay.
    pub(crate) fn less_reserve(
        self,
        overhead: Duration,
        stall_moves: u32,
        moves_ahead: u32,
    ) -> Duration {
        let unpaid = overhead.saturating_sub(self.increment).saturating_mul(moves_ahead);
        let reserve = overhead.saturating_mul(stall_moves).saturating_add(unpaid);
        self.remaining.saturating_sub(reserve).max(self.remaining / 8)
    }
}
