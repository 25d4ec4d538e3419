//! The positions of a test suite, and what counts as solving each.

use std::path::Path;

use anyhow::{Context, anyhow, ensure};

use crate::chess::{Chess, Move};
use crate::game::{Evaluation, Game, GameEntry, GameError, Line, Settings, is_comment};
use crate::storage::TextFile;
use crate::view::excerpt;

/// A FEN's board, side to move, castling rights and en passant square.
const FIELDS: usize = 4;

pub(super) struct Problem {
    pub line: usize,
    pub id: Option<String>,
    pub game: Chess,
    /// `bm`: any one of them solves it.
    best: Vec<Move>,
    /// `am`: none of them does.
    avoided: Vec<Move>,
    /// `dm`: the moves to mate, or below zero to being mated.
    pub mate: Option<i32>,
    /// The points of the Strategic Test Suite (STS).
    points: Vec<(Move, u32)>,
}

/// What an announced mate is worth.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum MateClaim {
    Shortest,
    Longer,
    /// For the wrong side, or too soon and with no line that shows it.
    False,
}

pub(super) fn read(
    path: &Path,
    entry: &GameEntry<Chess>,
    settings: &Settings,
) -> anyhow::Result<Vec<Problem>> {
    let (mut file, mut problems) = (TextFile::open(path)?, Vec::new());
    while let Some((number, line)) = file.next_line()? {
        if !is_comment(line) {
            let problem = Problem::new(number, line, entry, settings);
            problems.push(problem.map_err(|error| anyhow!("line {number}: {error:#}"))?);
        }
    }
    ensure!(!problems.is_empty(), "it has no positions");
    Ok(problems)
}

/// Each opcode with its operands, without quotation marks. A semicolon inside those is only text.
fn operations(line: &str) -> Vec<(String, String)> {
    let words = line.split_whitespace().skip(FIELDS);
    let rest: Vec<&str> =
        words.skip_while(|word| word.trim_end_matches(';').parse::<u32>().is_ok()).collect();
    let (mut parts, mut is_quoted) = (vec![String::new()], false);
    for next in rest.join(" ").chars() {
        match (next, parts.last_mut()) {
            ('"' | '“' | '”', _) => is_quoted = !is_quoted,
            (_, Some(part)) if next != ';' || is_quoted => part.push(next),
            _ => parts.push(String::new()),
        }
    }
    let parts = parts.iter().filter_map(|part| part.trim().split_once(' '));
    parts.map(|(opcode, operands)| (opcode.to_lowercase(), operands.trim().to_owned())).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',']).filter(|word| !word.is_empty())
}

/// STS has `c0 "f5=10, Bf2=3"`, or in later editions the points in `c8` and the moves in `c9`.
/// Anything of another form there, or with no legal move at all, is a remark.
fn sts_points<'a>(
    operands: impl Fn(&'static str) -> Option<&'a str>,
    read: impl Fn(&str) -> Result<Move, GameError>,
) -> Result<Vec<(Move, u32)>, GameError> {
    let rewards = |pairs: Vec<(&'a str, &'a str)>| {
        let reward = |&(text, points): &(&str, &str)| {
            let points = u32::from(points.parse::<u16>().ok()?);
            Some(read(text).map(|played| (played, points)))
        };
        let rewards: Vec<_> = pairs.iter().map(reward).collect::<Option<_>>()?;
        rewards.iter().any(Result::is_ok).then_some(rewards)
    };
    let listed = operands("c9").or(operands("c7")).zip(operands("c8"));
    let listed =
        listed.and_then(|(moves, points)| rewards(words(moves).zip(words(points)).collect()));
    let joined = || {
        rewards(words(operands("c0")?).map(|word| word.rsplit_once('=')).collect::<Option<_>>()?)
    };
    listed.or_else(joined).unwrap_or_default().into_iter().collect()
}

impl Problem {
    fn new(
        line: usize,
        text: &str,
        entry: &GameEntry<Chess>,
        settings: &Settings,
    ) -> anyhow::Result<Self> {
        let game = Chess::from_position_text(&format!("{text};"), settings)?;
        ensure!(!game.legal_moves().is_empty(), "there is no legal move");
        let operations = operations(text);
        let operands = |opcode| operations.iter().find(|it| it.0 == opcode).map(|it| &it.1[..]);
        let read = |text: &str| (entry.notation.read)(&game, text);
        // Collections of mates write `bm #7` for `dm 7`.
        let moves = |opcode| {
            let texts =
                words(operands(opcode).unwrap_or_default()).filter(|word| !word.starts_with('#'));
            texts.map(read).collect::<Result<Vec<_>, _>>().context(opcode)
        };
        let mate =
            operands("dm").or_else(|| words(operands("bm")?).find_map(|it| it.strip_prefix('#')));
        let mate = mate.map(|text| {
            let moves = text.parse::<i16>().ok().filter(|&moves| moves != 0).map(i32::from);
            moves.with_context(|| format!("'{}' is not a number of moves to mate", excerpt(text)))
        });
        let points = sts_points(operands, read).context("points")?;
        let (mut best, avoided, mate) = (moves("bm")?, moves("am")?, mate.transpose()?);
        if best.is_empty() {
            let most = points.iter().map(|&(_, points)| points).max();
            best.extend(points.iter().filter(|it| Some(it.1) == most).map(|it| it.0));
        }
        ensure!(
            !best.is_empty() || !avoided.is_empty() || mate.is_some(),
            "there is no bm, am or dm"
        );
        let id = operands("id").map(excerpt);
        Ok(Self { line, id, game, best, avoided, mate, points })
    }

    /// Whether a move solves it. `line` is the engine's analysis, if it gave any.
    pub fn is_solved_by(&self, chosen: Move, line: Option<&Line<Move>>) -> bool {
        (self.best.is_empty() || self.best.contains(&chosen))
            && !self.avoided.contains(&chosen)
            && (self.mate.is_none()
                || line.and_then(|line| self.judge(line)) == Some(MateClaim::Shortest))
    }

    /// `None` unless both the suite and the engine speak of a mate.
    pub fn judge(&self, line: &Line<Move>) -> Option<MateClaim> {
        let (stated, claimed) = (self.mate?, moves_to_mate(line.evaluation)?);
        let is_shown = || {
            let mut game = self.game.clone();
            line.moves.iter().for_each(|&played| game.play(played));
            let plies = if claimed > 0 { 2 * claimed - 1 } else { -2 * claimed };
            line.moves.len() == plies as usize
                && game.position().in_check()
                && game.legal_moves().is_empty()
        };
        Some(match claimed.abs().cmp(&stated.abs()) {
            _ if claimed.signum() != stated.signum() => MateClaim::False,
            std::cmp::Ordering::Greater => MateClaim::Longer,
            std::cmp::Ordering::Less if !is_shown() => MateClaim::False,
            _ => MateClaim::Shortest,
        })
    }

    /// The points for a move and the most that there are, if the position has any.
    pub fn points(&self, chosen: Option<Move>) -> Option<[u32; 2]> {
        let most = self.points.iter().map(|&(_, points)| points).max()?;
        Some([self.points.iter().find(|it| Some(it.0) == chosen).map_or(0, |it| it.1), most])
    }

    /// What it asks for, as in `bm Qg6; dm 3`.
    pub fn expectation(&self) -> String {
        let moves = |opcode: &str, moves: &[Move]| {
            let texts: Vec<String> = moves.iter().map(|&each| self.game.san(each)).collect();
            (!texts.is_empty()).then(|| format!("{opcode} {}", texts.join(" ")))
        };
        let parts = [
            moves("bm", &self.best),
            moves("am", &self.avoided),
            self.mate.map(|it| format!("dm {it}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}

/// Below zero for the side that is mated.
pub(super) fn moves_to_mate(evaluation: Evaluation) -> Option<i32> {
    match evaluation {
        Evaluation::Centipawns(_) => None,
        Evaluation::WinIn(plies) => Some(plies.div_ceil(2) as i32),
        Evaluation::LossIn(plies) => Some(-(plies.div_ceil(2) as i32)),
    }
}
