//! Each player's search limits, and the game clock.

use std::fmt;
use std::time::Duration;

use super::Convention;
pub(crate) use crate::game::TimeControl;
use crate::game::{BySeat, Clock, Limits};

/// One player's limits. All that are set apply together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct EngineLimits {
    pub time_control: Option<TimeControl>,
    pub move_time: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
}

impl EngineLimits {
    /// The limits that do not change during a game.
    pub fn fixed_limits(&self) -> Limits {
        Limits {
            depth: self.depth,
            nodes: self.nodes,
            move_time: self.move_time,
            ..Limits::default()
        }
    }

    /// Its limits for a game's first move, against an opponent with the same clock.
    pub(super) fn for_first_move(self) -> Limits {
        let clock = GameClock::new(self, Duration::ZERO, None).reading();
        Limits { clocks: BySeat { first: clock, second: clock }, ..self.fixed_limits() }
    }

    /// How many kinds of limit are set.
    pub fn count(&self) -> usize {
        let is_timed = self.time_control.is_some() || self.move_time.is_some();
        usize::from(is_timed)
            + usize::from(self.nodes.is_some())
            + usize::from(self.depth.is_some())
    }

    /// Whether its times can be given in whole seconds, with no increment.
    pub fn is_in_plain_seconds(&self) -> bool {
        let times = [self.time_control.map(|control| control.base), self.move_time];
        times.into_iter().flatten().all(|time| time.subsec_millis() == 0)
            && self.time_control.is_none_or(|control| control.increment.is_zero())
    }

    /// The time control as PGN spells it, where a time per move is a period of one move.
    pub(super) fn time_control_text(&self) -> Option<String> {
        let per_move = self.move_time.map(|time| TimeControl {
            period: Some(1),
            base: time,
            increment: Duration::ZERO,
        });
        self.time_control.or(per_move).map(|control| control.to_string())
    }
}

impl fmt::Display for EngineLimits {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.time_control.map(|control| format!("tc={control}")),
            self.move_time.map(|time| format!("movetime={}", time.as_millis())),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
            self.depth.map(|depth| format!("depth={depth}")),
        ];
        let text = parts.into_iter().flatten().collect::<Vec<_>>().join(" ");
        formatter.write_str(if text.is_empty() { "tc=inf" } else { &text })
    }
}

/// One player's clock during a game.
pub(super) struct GameClock {
    limits: EngineLimits,
    margin: Duration,
    /// Whether it starts with an increment, counts whole milliseconds and forgives an overdraft.
    is_as_in_fastchess: bool,
    spent: Duration,
    moves: u32,
}

impl GameClock {
    pub fn new(limits: EngineLimits, margin: Duration, convention: Option<Convention>) -> Self {
        let is_as_in_fastchess = convention == Some(Convention::Fastchess);
        Self { limits, margin, is_as_in_fastchess, spent: Duration::ZERO, moves: 0 }
    }

    /// All the time that it has had so far.
    fn granted(&self) -> Option<Duration> {
        let control = self.limits.time_control?;
        let has_head_start = self.is_as_in_fastchess && !control.base.is_zero();
        Some(control.granted(self.moves) + control.increment * u32::from(has_head_start))
    }

    /// What the clock shows, if the player has one.
    pub fn reading(&self) -> Option<Clock> {
        let remaining = self.granted()?.saturating_sub(self.spent);
        Some(Clock { remaining, ..self.limits.time_control?.clock(self.moves, self.spent) })
    }

    /// Charges a move, or says by how much it was late. The margin is an overdraft that later
    /// moves must repay, so that it cannot be lived on.
    pub fn charge(&mut self, mut time: Duration) -> Result<(), Duration> {
        if self.is_as_in_fastchess {
            time = Duration::from_millis(time.as_millis() as u64);
        }
        self.spent += time;
        let granted = self.granted();
        let over_clock = granted.map(|granted| self.spent.saturating_sub(granted));
        let over_move = self.limits.move_time.map(|limit| time.saturating_sub(limit));
        if let Some(late) = over_clock.max(over_move).filter(|&late| late > self.margin) {
            return Err(late);
        }
        if let Some(granted) = granted.filter(|_| self.is_as_in_fastchess) {
            self.spent = self.spent.min(granted);
        }
        self.moves += 1;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(control: &str, margin: u64) -> GameClock {
        let limits = EngineLimits { time_control: control.parse().ok(), ..EngineLimits::default() };
        GameClock::new(limits, Duration::from_millis(margin), None)
    }

    #[test]
    fn time_controls_are_read_or_refused() {
        for (text, normal) in [("5+0.05", "5+0.05"), ("40/1:30", "40/90"), ("0+.1", "0+0.1")] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), normal);
        }
        for text in ["", "0", "0+0", "-1", "5+-1", "0/60", "nan", "1e30", "5,5", "5+"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_period_refills_the_clock() {
        let mut clock = clock("2/1+0.01", 0);
        for (remaining, moves_to_go) in [(610, 1), (1220, 2), (830, 1)] {
            clock.charge(Duration::from_millis(400)).unwrap();
            let clock = clock.reading().unwrap();
            assert_eq!(
                (clock.remaining.as_millis(), clock.moves_to_go),
                (remaining, Some(moves_to_go))
            );
        }
    }

    #[test]
    fn fastchess_starts_with_an_increment_and_forgives_an_overdraft() {
        let mut clock = GameClock { is_as_in_fastchess: true, ..clock("1+0.1", 50) };
        assert_eq!(clock.reading().unwrap().remaining.as_millis(), 1100);
        assert_eq!(clock.charge(Duration::from_micros(1_150_900)), Ok(()));
        assert_eq!(clock.reading().unwrap().remaining.as_millis(), 100);
    }

    #[test]
    fn the_margin_cannot_be_spent_twice() {
        let mut clock = clock("1", 100);
        assert_eq!(clock.charge(Duration::from_millis(1060)), Ok(()));
        assert_eq!(clock.charge(Duration::from_millis(60)), Err(Duration::from_millis(120)));
    }
}
