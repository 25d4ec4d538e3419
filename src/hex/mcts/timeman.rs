//! Time management: the soft and hard limits of one move.

use std::time::Duration;

use crate::game::{Clock, Control, Request};
use crate::hex::rules::Hex;

/// The simulations that count as depth one. Each further depth takes twice as many.
const FIRST_DEPTH: u64 = 32;
/// The overhead of this many moves stays on the clock, against a stall of the machine.
const MOVES_IN_RESERVE: u32 = 10;

pub(super) struct TimeManager {
    pub control: Control,
    pub simulations: u64,
    /// The clock's share for a move of usual difficulty.
    soft_limit: Option<Duration>,
    hard_limit: Option<Duration>,
    /// Nothing but a stop or a proof ends the search.
    is_endless: bool,
}

impl TimeManager {
    pub fn new(request: &Request<'_, Hex>, overhead: Duration) -> Self {
        let (position, limits) = (request.record.current(), request.limits);
        let shares = limits.clocks[position.to_move].map(|clock| shares(clock, position, overhead));
        let fixed = limits.move_time.map(|time| time - overhead.min(time / 4));
        let hard_limit = fixed.into_iter().chain(shares.map(|(_, hard_limit)| hard_limit)).min();
        let by_depth = limits.depth.map(|depth| (FIRST_DEPTH << depth.min(48)) / 2);
        let simulations = limits.nodes.into_iter().chain(by_depth).min();
        Self {
            control: request.control.clone(),
            simulations: simulations.unwrap_or(u64::MAX),
            soft_limit: shares.map(|(soft_limit, _)| soft_limit),
            hard_limit,
            is_endless: hard_limit.is_none() && simulations.is_none(),
        }
    }

    /// Whether someone is waiting for the move, so that an obvious one should come at once.
    pub fn is_awaited(&self) -> bool {
        !self.is_endless && !self.control.is_pondering()
    }

    /// Whether time that is saved now can be spent on a later move.
    pub fn is_on_a_clock(&self) -> bool {
        self.soft_limit.is_some() && self.is_awaited()
    }

    /// Whether the move is not due for another `margin`.
    pub fn has_time(&self, margin: Duration) -> bool {
        let is_late = |(hard_limit, used)| used + margin >= hard_limit;
        !self.control.is_stopped()
            && !self.hard_limit.zip(self.control.clock_elapsed()).is_some_and(is_late)
    }

    /// Whether the soft limit has passed, for a move that is `difficulty` times as hard as usual.
    /// Time spent pondering counts.
    pub fn is_past_soft_limit(&self, difficulty: impl FnOnce() -> f32) -> bool {
        let Some(soft_limit) = self.soft_limit.filter(|_| self.is_awaited()) else { return false };
        self.control.elapsed().as_secs_f32() >= soft_limit.as_secs_f32() * difficulty()
    }
}

/// The depth that some simulations count as.
pub(super) fn depth_of(simulations: u64) -> u32 {
    (simulations / FIRST_DEPTH).checked_ilog2().map_or(0, |doublings| doublings + 1)
}

/// The soft and the hard limit for a move.
fn shares(clock: Clock, position: &Hex, overhead: Duration) -> (Duration, Duration) {
    // A game is mostly proved by the time two fifths of the board are filled. The moves after that
    // take no thought, but each costs the overhead.
    let cells = u32::from(position.size.columns) * u32::from(position.size.rows);
    let empty = position.empty.len();
    let thoughtful = empty.saturating_sub(cells * 3 / 5) / 2 + 6;
    let moves = clock.moves_to_go.map_or(thoughtful, |moves| moves.clamp(1, thoughtful));
    let spare = clock.less_reserve(overhead, MOVES_IN_RESERVE, empty / 4);
    let soft_limit = (spare / moves).saturating_add(clock.increment / 4 * 3);
    let hard_limit = soft_limit.saturating_mul(3).min(spare / if moves == 1 { 3 } else { 4 } * 2);
    (soft_limit.min(hard_limit), hard_limit)
}
