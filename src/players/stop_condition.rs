//! The stop condition of the simple players: time, nodes or a request to stop.

use std::time::Duration;

use crate::game::{Clock, Control, Game, Request};

/// Move overhead: time kept back for the answer to reach the client.
const OVERHEAD: Duration = Duration::from_millis(15);
/// How many more moves a clock is assumed to have to last.
const MOVES_TO_PLAN_FOR: u32 = 20;

/// Counts the nodes of one search, and says when it must end.
pub(crate) struct StopCondition {
    control: Control,
    time: Option<Duration>,
    most_nodes: u64,
    nodes: u64,
}

/// The player must answer now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopped;

impl StopCondition {
    pub fn new<G: Game>(request: &Request<'_, G>) -> Self {
        let limits = request.limits;
        let clock = limits.clocks[request.record.current().seat_to_move()];
        let move_time = limits.move_time.map(|time| time - OVERHEAD.min(time / 2));
        Self {
            control: request.control.clone(),
            time: [move_time, clock.map(share_of)].into_iter().flatten().min(),
            most_nodes: if limits.depth == Some(0) { 0 } else { limits.nodes.unwrap_or(u64::MAX) },
            nodes: 0,
        }
    }

    /// Counts one node, unless a limit has been reached.
    pub fn visit(&mut self) -> Result<(), Stopped> {
        // Reading the clock costs as much as a small game's whole node.
        let looks_at_clock = self.nodes.is_multiple_of(8);
        if self.nodes >= self.most_nodes
            || (looks_at_clock && (self.control.is_stopped() || self.is_late()))
        {
            return Err(Stopped);
        }
        self.nodes += 1;
        Ok(())
    }

    /// The nodes counted so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    fn is_late(&self) -> bool {
        self.time.is_some_and(|time| self.control.clock_elapsed().is_some_and(|used| used >= time))
    }
}

fn share_of(clock: Clock) -> Duration {
    let moves = clock.moves_to_go.unwrap_or(MOVES_TO_PLAN_FOR).clamp(1, MOVES_TO_PLAN_FOR);
    let spare = clock.less_reserve(OVERHEAD, 1, moves);
    (spare / moves).saturating_add(clock.increment / 2).min(spare / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_with_no_increment_lasts_fifty_moves_that_each_lose_the_overhead() {
        let mut clock = Clock { remaining: Duration::from_secs(3), ..Clock::default() };
        for number in 1..=50 {
            let used = share_of(clock) + OVERHEAD;
            assert!(OVERHEAD < used && used < clock.remaining, "move {number}");
            clock.remaining -= used;
        }
    }
}
