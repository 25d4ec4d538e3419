//! Reads an outside engine's `info` and `option` lines.

use std::time::Duration;

use super::Protocol;
use crate::game::{Evaluation, Game, Line, OptionKind, OptionSpec, Report};

/// What the `info` lines of one search have said so far.
#[derive(Default)]
pub(super) struct Info {
    is_negated: bool,
    /// The last exact score with its depth, and the line that gave it.
    scored: Option<(Evaluation, u32, String)>,
    nodes: Option<u64>,
    hash_full: Option<u64>,
    tablebase_hits: Option<u64>,
    pub nodes_per_second: Option<u64>,
    pub milliseconds: Option<u64>,
}

impl Info {
    /// `is_negated` turns its scores round.
    pub fn new(is_negated: bool) -> Self {
        Self { is_negated, ..Self::default() }
    }

    /// Takes in any line. Returns whether it had an exact score for the best move.
    pub fn read(&mut self, line: String, protocol: Protocol) -> bool {
        let mut words = line.strip_prefix("info").unwrap_or_default().split_ascii_whitespace();
        while let Some(word) = words.next().filter(|word| !matches!(*word, "string" | "pv")) {
            let count = match word {
                "nodes" => &mut self.nodes,
                "nps" => &mut self.nodes_per_second,
                "time" => &mut self.milliseconds,
                "hashfull" => &mut self.hash_full,
                "tbhits" => &mut self.tablebase_hits,
                _ => continue,
            };
            *count = words.next().and_then(|value| value.parse().ok()).or(*count);
        }
        let Some((evaluation, depth)) = score_and_depth(&line, protocol, self.is_negated) else {
            return false;
        };
        self.scored = Some((evaluation, depth, line));
        true
    }

    /// Its line ends before any move that is not legal.
    pub fn report<G: Game>(&self, game: &G, elapsed: Duration) -> Report<G::Move> {
        let mut report = Report::new(0, self.nodes.unwrap_or(0), elapsed, Vec::new());
        report.hash_full = self.hash_full.and_then(|share| share.try_into().ok());
        report.tablebase_hits = self.tablebase_hits;
        if let Some((evaluation, depth, line)) = &self.scored {
            let after =
                |key| line.split_ascii_whitespace().skip_while(move |word| *word != key).skip(1);
            let mut game = game.clone();
            let moves = after("pv")
                .map_while(|text| game.parse_move(text).ok().inspect(|&played| game.play(played)));
            report.lines.push(Line::new(*evaluation, moves.collect()));
            report.selective_depth = after("seldepth").next().and_then(|text| text.parse().ok());
            report.depth = *depth;
        }
        report
    }
}

/// The score and depth in an `info` line about the best move. A bound, from a search that failed
/// high or low, is no score.
fn score_and_depth(line: &str, protocol: Protocol, is_negated: bool) -> Option<(Evaluation, u32)> {
    let mut words = line.strip_prefix("info")?.split_ascii_whitespace();
    let (mut evaluation, mut depth) = (None, 0);
    while let Some(word) = words.next() {
        match word {
            "string" => break,
            "pv" if evaluation.is_some() => break,
            "multipv" if words.next()? != "1" => return None,
            "lowerbound" | "upperbound" => return None,
            "depth" => depth = words.next()?.parse().ok()?,
            "score" => {
                let (unit, value) = (words.next()?, words.next()?.parse::<i32>().ok()?);
                let value = if is_negated { value.saturating_neg() } else { value };
                let distance = value.unsigned_abs().min(1_000_000);
                // UGI counts plies to the end, and UCI moves.
                evaluation = Some(match (unit, protocol, value > 0) {
                    ("cp", ..) => Evaluation::Centipawns(value),
                    ("mate", Protocol::Uci, true) => Evaluation::WinIn(2 * distance - 1),
                    ("mate", Protocol::Uci, false) => Evaluation::LossIn(2 * distance),
                    ("mate", _, true) => Evaluation::WinIn(distance),
                    ("mate", _, false) => Evaluation::LossIn(distance),
                    _ => return None,
                });
            }
            _ => {}
        }
    }
    Some((evaluation?, depth))
}

/// The text of an error report: `error …` as Lc0 has it, or Stockfish's `info string ERROR …`.
pub(super) fn reported_error(line: &str) -> Option<&str> {
    let text = line.strip_prefix("error ").or(line.strip_prefix("info string ERROR"))?;
    Some(text.trim_matches([' ', ':']))
}

/// The option that a line declares. One whose values are not plain to see takes any text.
pub(super) fn declared_option(line: &str) -> Option<OptionSpec> {
    let words: Vec<&str> = line.split_ascii_whitespace().collect();
    let words = words.strip_prefix(&["option", "name"])?;
    let (name, details) = words.split_at(words.iter().position(|word| *word == "type")?);
    let number = |key: &str| details.windows(2).find(|pair| pair[0] == key)?[1].parse().ok();
    let kind = match (details.get(1).copied(), number("min"), number("max")) {
        (Some("check"), ..) => OptionKind::Check(false),
        (Some("button"), ..) => OptionKind::Button,
        (Some("spin"), Some(least), Some(most)) => OptionKind::Spin(least, least..=most),
        (Some("combo"), ..) if details.contains(&"var") => {
            let choices = details.split(|word| *word == "var").skip(1);
            let up_to_default = |words: &[&str]| {
                words.split(|word| *word == "default").next().unwrap_or_default().join(" ")
            };
            OptionKind::Combo(String::new(), choices.map(up_to_default).collect())
        }
        _ => OptionKind::Text(String::new()),
    };
    Some(OptionSpec::new(&name.join(" "), kind))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_come_from_the_first_line_only() {
        let uci = |line| score_and_depth(line, Protocol::Uci, false);
        let line = "info depth 9 multipv 1 score cp -31 nodes 5 pv e2e4";
        assert_eq!(uci(line), Some((Evaluation::Centipawns(-31), 9)));
        assert_eq!(uci("info depth 9 multipv 10 score cp 5"), None);
        assert_eq!(uci("info string score cp 5"), None);
        assert_eq!(uci("info depth 3 score cp"), None);
        assert_eq!(uci("info depth 3 score cp -700 upperbound nodes 5 pv e2e4"), None);
        assert_eq!(uci("info depth 3 lowerbound score mate 2"), None);
    }

    #[test]
    fn mates_are_counted_in_plies() {
        let read = |line, protocol| score_and_depth(line, protocol, false).unwrap().0;
        assert_eq!(read("info score mate 3", Protocol::Uci), Evaluation::WinIn(5));
        assert_eq!(read("info score mate -3", Protocol::Uci), Evaluation::LossIn(6));
        assert_eq!(read("info score mate 3", Protocol::Ugi), Evaluation::WinIn(3));
        let negated = |protocol| score_and_depth("info score mate -3", protocol, true).unwrap().0;
        assert_eq!([Protocol::Uci, Protocol::Ugi].map(negated), [5, 3].map(Evaluation::WinIn));
    }

    #[test]
    fn declared_options_check_their_values() {
        let spin =
            declared_option("option name Skill Level type spin default 3 min 0 max 9").unwrap();
        assert_eq!(spin.name, "Skill Level");
        assert!(spin.parse("9").is_ok() && spin.parse("10").is_err());
        let combo = declared_option("option name S type combo default A var A var B C").unwrap();
        assert!(combo.parse("b c").is_ok() && combo.parse("b").is_err());
    }
}
