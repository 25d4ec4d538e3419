//! Principal variations (PV): the table that collects them, and the lines that a search returns.

use super::ply::Ply;
use super::score::Score;
use crate::chess::board::Move;

/// What is shown, in centipawns, for a move that is mated when another might not be.
const HOPELESS: i32 = -3_000;

/// A principal variation from the root, which is never empty, and its score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PvLine {
    pub score: Score,
    pub moves: Vec<Move>,
    pub is_tablebase_draw: bool,
}

impl PvLine {
    pub(super) fn new(score: Score, moves: Vec<Move>) -> Self {
        Self { score, moves, is_tablebase_draw: false }
    }
}

/// What a search has established.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SearchResult {
    /// The last depth that was finished.
    pub depth: u32,
    pub seldepth: u32,
    /// The best lines, best first. There is at least one.
    pub lines: Vec<PvLine>,
}

impl SearchResult {
    pub fn best(&self) -> &PvLine {
        &self.lines[0]
    }

    pub fn best_move(&self) -> Move {
        self.best().moves[0]
    }

    /// Makes `line` the best, in place of the one with its first move, or else of the last.
    pub(super) fn put_first(&mut self, line: PvLine) {
        let count = self.lines.len();
        self.lines.retain(|other| other.moves[0] != line.moves[0]);
        self.lines.insert(0, line);
        self.lines.truncate(count);
    }

    /// For a search of only some of the moves, which cannot say that the position is mated.
    pub fn claim_no_loss(&mut self) {
        if self.best().score.is_mate() && self.best().score.is_loss() {
            self.lines[0].score = Score::from_eval(HOPELESS);
        }
    }
}

/// The triangular PV table: the best line found from each ply.
pub(super) struct PvTable(Vec<Vec<Move>>);

impl PvTable {
    pub fn new() -> Self {
        Self(vec![Vec::new(); Ply::COUNT])
    }

    #[inline(always)]
    pub fn clear(&mut self, ply: Ply) {
        self.0[ply.index()].clear();
    }

    /// Makes `first`, followed by the PV of the next ply, the PV of `ply`.
    pub fn update(&mut self, ply: Ply, first: Move) {
        if let [line, rest, ..] = &mut self.0[ply.index()..] {
            line.clear();
            line.push(first);
            line.extend_from_slice(rest);
        }
    }

    pub fn root_line(&self) -> &[Move] {
        &self.0[0]
    }
}
