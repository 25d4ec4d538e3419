//! Time controls, as people and PGN write them.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::Clock;
use crate::view::excerpt;

/// A year, in seconds: longer than any game, and far from overflowing a clock.
const MOST_SECONDS: f64 = 365.0 * 86_400.0;

/// Time for a whole game or for each period of moves, and an increment: `40/1:30+0.5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeControl {
    /// The moves after which `base` is granted again.
    pub period: Option<u32>,
    pub base: Duration,
    pub increment: Duration,
}

impl TimeControl {
    /// All the time that a player has been given, once it has made so many moves.
    pub fn granted(self, moves: u32) -> Duration {
        // With no base time, the first move is made on the increment.
        let first = if self.base.is_zero() { self.increment } else { self.base };
        first + self.increment * moves + self.base * self.period.map_or(0, |period| moves / period)
    }

    /// The clock of a player that has spent this much on so many moves.
    pub fn clock(self, moves: u32, spent: Duration) -> Clock {
        Clock {
            remaining: self.granted(moves).saturating_sub(spent),
            increment: self.increment,
            moves_to_go: self.period.map(|period| period - moves % period),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("'{0}' is not a time control in seconds, such as 60, 5+0.05, 1:30+1 or 40/60")]
pub(crate) struct BadTimeControl(String);

impl FromStr for TimeControl {
    type Err = BadTimeControl;

    fn from_str(text: &str) -> Result<Self, BadTimeControl> {
        let parse = || {
            let (period, rest) = match text.split_once('/') {
                Some((moves, rest)) => {
                    (Some(moves.trim().parse().ok().filter(|&moves| moves > 0)?), rest)
                }
                None => (None, text),
            };
            let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
            let (minutes, base) = base.split_once(':').unwrap_or(("0", base));
            let base = seconds(minutes)? * 60 + seconds(base)?;
            let increment = seconds(increment)?;
            (!(base + increment).is_zero()).then_some(Self { period, base, increment })
        };
        parse().ok_or_else(|| BadTimeControl(excerpt(text)))
    }
}

/// A number of seconds, to the millisecond.
fn seconds(text: &str) -> Option<Duration> {
    let seconds: f64 = text.trim().parse().ok()?;
    let is_in_range = (0.0..=MOST_SECONDS).contains(&seconds);
    is_in_range.then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
}

/// Seconds, with no more digits than they need.
fn seconds_text(time: Duration) -> String {
    (time.as_millis() as f64 / 1000.0).to_string()
}

impl fmt::Display for TimeControl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(moves) = self.period {
            write!(formatter, "{moves}/")?;
        }
        formatter.write_str(&seconds_text(self.base))?;
        if !self.increment.is_zero() {
            write!(formatter, "+{}", seconds_text(self.increment))?;
        }
        Ok(())
    }
}
