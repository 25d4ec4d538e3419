//! The arguments of `go`.

use std::time::Duration;

use crate::game::{BySeat, Clock, Limits, Seat};
use crate::view::excerpt;

/// Decades: longer than any game, yet safe to add to an instant or to multiply.
const LONGEST_MILLISECONDS: u64 = 1 << 40;

/// Enough to show what is wrong with a line, however long it is.
const MOST_FAULTS: usize = 3;

/// What a `go` asks for. An absent limit is `None`, which zero is not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Go {
    pub time: BySeat<Option<u64>>,
    pub increment: BySeat<Option<u64>>,
    pub moves_to_go: Option<u64>,
    pub move_time: Option<u64>,
    pub depth: Option<u64>,
    pub nodes: Option<u64>,
    pub mate: Option<u64>,
    pub infinite: bool,
    pub ponder: bool,
    pub search_moves: Vec<String>,
    /// What could not be understood.
    pub faults: Vec<String>,
}

impl Go {
    pub fn parse(arguments: &str) -> Self {
        let mut go = Self::default();
        let mut words = arguments.split_whitespace().peekable();
        let mut is_listing_moves = false;
        while let Some(word) = words.next() {
            let keyword = word.to_ascii_lowercase();
            if let Some(limit) = go.limit_named(&keyword) {
                *limit = words.peek().and_then(|word| number(word));
                if limit.is_some() {
                    words.next();
                } else {
                    let found = excerpt(words.peek().unwrap_or(&""));
                    go.faults.push(format!("go {keyword} takes a number, not '{found}'"));
                    words.next_if(|word| !is_keyword(word));
                }
                continue;
            }
            match keyword.as_str() {
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => is_listing_moves = true,
                _ if is_listing_moves => go.search_moves.push(word.to_owned()),
                _ => go.faults.push(format!("go does not take '{}'", excerpt(word))),
            }
        }
        go.faults.truncate(MOST_FAULTS);
        go
    }

    fn limit_named(&mut self, keyword: &str) -> Option<&mut Option<u64>> {
        Some(match keyword {
            "wtime" | "p1time" => &mut self.time.first,
            "btime" | "p2time" => &mut self.time.second,
            "winc" | "p1inc" => &mut self.increment.first,
            "binc" | "p2inc" => &mut self.increment.second,
            "movestogo" => &mut self.moves_to_go,
            "movetime" => &mut self.move_time,
            "depth" => &mut self.depth,
            "nodes" => &mut self.nodes,
            "mate" => &mut self.mate,
            _ => return None,
        })
    }

    /// The limits on a move by `mover`.
    pub fn limits(&self, mover: Seat) -> Limits {
        let mut limits = Limits {
            depth: self.depth.map(narrowed),
            nodes: self.nodes,
            mate: self.mate.map(narrowed),
            ..Limits::default()
        };
        if self.infinite {
            return limits;
        }
        limits.move_time = self.move_time.map(duration);
        limits.clocks[mover] = self.clock(mover);
        // A client that sent only the other clock, or a mistyped limit, still waits for a move.
        if limits == Limits::default() {
            limits.clocks[mover] = self.clock(!mover);
        }
        if limits == Limits::default() && !self.faults.is_empty() {
            limits.depth = Some(1);
        }
        if limits != Limits::default() {
            limits.clocks[!mover] = self.clock(!mover);
        }
        limits
    }

    fn clock(&self, seat: Seat) -> Option<Clock> {
        Some(Clock {
            remaining: duration(self.time[seat]?),
            increment: duration(self.increment[seat].unwrap_or(0)),
            moves_to_go: self.moves_to_go.filter(|&moves| moves > 0).map(narrowed),
        })
    }
}

fn is_keyword(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    matches!(word.as_str(), "infinite" | "ponder" | "searchmoves")
        || Go::default().limit_named(&word).is_some()
}

/// Clients send overdrawn clocks, fractions and huge numbers; each becomes the nearest `u64`.
fn number(word: &str) -> Option<u64> {
    let real = || word.parse::<f64>().ok().filter(|real| real.is_finite());
    word.parse().ok().or_else(|| real().map(|real| real as u64))
}

fn narrowed(number: u64) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}

fn duration(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds.min(LONGEST_MILLISECONDS))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limits(arguments: &str) -> Limits {
        Go::parse(arguments).limits(Seat::First)
    }

    fn own_time(arguments: &str) -> Option<u128> {
        limits(arguments).clocks.first.map(|clock| clock.remaining.as_millis())
    }

    #[test]
    fn odd_clocks_become_the_nearest_time() {
        assert_eq!(own_time("wtime -40 btime 5000"), Some(0));
        assert_eq!(own_time("btime -40 wtime 5000"), Some(5000));
        assert_eq!(own_time("p1time 4294967295"), Some(4_294_967_295));
        assert_eq!(own_time("wtime 99999999999999999999999"), Some(1 << 40));
        assert_eq!(own_time("wtime 100.7"), Some(100));
    }

    #[test]
    fn the_other_clock_stands_in_only_when_nothing_else_limits_the_move() {
        assert_eq!(own_time("btime 300"), Some(300));
        assert_eq!(own_time("btime 300 depth 9"), None);
    }

    #[test]
    fn zero_is_a_limit_and_absence_is_none() {
        assert_eq!(limits(""), Limits::default());
        assert_eq!(limits("infinite wtime 5 movetime 5"), Limits::default());
        assert_eq!(limits("nodes 0").nodes, Some(0));
        assert_eq!(limits("movetime 0").move_time, Some(Duration::ZERO));
        assert_eq!(limits("wtime 9 movestogo 0").clocks.first.unwrap().moves_to_go, None);
    }

    #[test]
    fn limits_after_searchmoves_are_read() {
        let go = Go::parse("searchmoves e2e5 h2h3 depth 4 infinite");
        assert_eq!(go.search_moves, ["e2e5", "h2h3"]);
        assert_eq!((go.depth, go.infinite), (Some(4), true));
    }

    #[test]
    fn a_mistyped_limit_is_reported_and_never_means_for_ever() {
        assert_eq!(Go::parse("depth x").faults, ["go depth takes a number, not 'x'"]);
        assert_eq!(limits("depth x").depth, Some(1));
        assert_eq!(limits("dept 5").depth, Some(1));
        assert_eq!(limits("depth nodes 7"), limits("nodes 7"));
    }
}
