//! GTP's clocks: main time, then Canadian byo-yomi (so many stones in each period).

use std::time::Duration;

use crate::game::{BySeat, Clock, Limits, Seat};

/// For a move that nothing else limits.
const USUAL_MOVE_TIME: Duration = Duration::from_secs(1);
/// Kept back from a period's last move, for the answer to reach the controller.
const MARGIN: Duration = Duration::from_millis(50);

/// Time in which to play so many stones, or with no stones, main time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Period {
    pub time: Duration,
    pub stones: u32,
}

/// Both sides' clocks. They run by themselves between the controller's corrections.
#[derive(Default)]
pub(super) struct Clocks {
    first_period: Option<Period>,
    overtime: Option<Period>,
    left: BySeat<Option<Period>>,
    are_exchanged: bool,
}

impl Clocks {
    /// Overtime with no stones is how GTP says that there is no limit.
    pub fn new(main_time: Duration, overtime: Period) -> Self {
        let has_overtime = !overtime.time.is_zero();
        let is_limited = if has_overtime { overtime.stones > 0 } else { !main_time.is_zero() };
        let mut clocks = Self {
            first_period: is_limited.then_some(Period { time: main_time, stones: 0 }),
            overtime: (is_limited && has_overtime).then_some(overtime),
            ..Self::default()
        };
        clocks.restart();
        clocks
    }

    pub fn restart(&mut self) {
        self.left = BySeat { first: self.first_period, second: self.first_period };
    }

    /// Keeps each clock with its player, as sides are swapped or that is taken back.
    pub fn follow_players(&mut self, have_swapped_sides: bool) {
        if std::mem::replace(&mut self.are_exchanged, have_swapped_sides) != have_swapped_sides {
            std::mem::swap(&mut self.left.first, &mut self.left.second);
        }
    }

    pub fn correct(&mut self, seat: Seat, left: Period) {
        self.left[seat] = Some(left);
    }

    /// The period in which the next move falls.
    fn period(&self, seat: Seat) -> Option<Period> {
        let left = self.left[seat]?;
        let has_used_main_time = left.stones == 0 && left.time.is_zero();
        Some(self.overtime.filter(|_| has_used_main_time).unwrap_or(left))
    }

    pub fn charge(&mut self, seat: Seat, mut spent: Duration) {
        let Some(mut period) = self.period(seat) else { return };
        if let Some(overtime) = self.overtime.filter(|_| period.stones == 0 && spent > period.time)
        {
            (spent, period) = (spent - period.time, overtime);
        }
        let time = period.time.saturating_sub(spent);
        self.left[seat] = match period.stones {
            1 => self.overtime.or(Some(period)),
            stones => Some(Period { time, stones: stones.saturating_sub(1) }),
        };
    }

    /// Adds the clock of `seat` to `limits`.
    pub fn bind(&self, seat: Seat, mut limits: Limits) -> Limits {
        match self.period(seat) {
            None => return bounded(limits),
            Some(Period { time, stones: 1 }) => {
                let usable = time - MARGIN.min(time / 2);
                limits.move_time = Some(limits.move_time.map_or(usable, |most| most.min(usable)));
            }
            Some(Period { time, stones: 0 }) => {
                // Overtime grants every move this much, as an increment would.
                let increment =
                    self.overtime.map_or(Duration::ZERO, |period| period.time / period.stones);
                let remaining = time + increment;
                limits.clocks[seat] = Some(Clock { remaining, increment, moves_to_go: None });
            }
            Some(Period { time, stones }) => {
                let clock =
                    Clock { remaining: time, moves_to_go: Some(stones), ..Clock::default() };
                limits.clocks[seat] = Some(clock);
            }
        }
        limits
    }
}

/// `limits`, or the usual time for a move if they set no bound.
pub(super) fn bounded(limits: Limits) -> Limits {
    let move_time = limits.move_time.or(limits.nodes.is_none().then_some(USUAL_MOVE_TIME));
    Limits { move_time, ..limits }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BLACK: Seat = Seat::First;

    fn period(seconds: u64, stones: u32) -> Period {
        Period { time: Duration::from_secs(seconds), stones }
    }

    fn clocks(main_time: u64, overtime: Period) -> Clocks {
        Clocks::new(Duration::from_secs(main_time), overtime)
    }

    #[test]
    fn main_time_runs_into_overtime_which_is_refilled() {
        let mut clocks = clocks(10, period(6, 3));
        for (spent, left) in
            [(7, period(3, 0)), (4, period(5, 2)), (1, period(4, 1)), (3, period(6, 3))]
        {
            clocks.charge(BLACK, Duration::from_secs(spent));
            assert_eq!(clocks.period(BLACK), Some(left));
        }
        assert_eq!(clocks.period(!BLACK), Some(period(10, 0)));
        clocks.restart();
        assert_eq!(clocks.period(BLACK), Some(period(10, 0)));
    }

    #[test]
    fn each_kind_of_clock_becomes_a_limit() {
        let limits = |clocks: Clocks| {
            let limits = clocks.bind(BLACK, Limits::default());
            let clock = limits.clocks[BLACK];
            let clock =
                clock.map(|it| (it.remaining.as_secs(), it.increment.as_secs(), it.moves_to_go));
            (limits.move_time.map(|time| time.as_millis()), clock)
        };
        assert_eq!(limits(Clocks::default()), (Some(1000), None));
        assert_eq!(limits(clocks(60, period(1, 0))), (Some(1000), None));
        assert_eq!(limits(clocks(60, period(0, 0))), (None, Some((60, 0, None))));
        assert_eq!(limits(clocks(60, period(10, 5))), (None, Some((62, 2, None))));
        assert_eq!(limits(clocks(0, period(10, 5))), (None, Some((10, 0, Some(5)))));
        assert_eq!(limits(clocks(0, period(5, 1))), (Some(4950), None));

        let mut corrected = clocks(60, period(0, 0));
        corrected.correct(BLACK, period(7, 0));
        assert_eq!(limits(corrected), (None, Some((7, 0, None))));
    }
}
