//! The moves at the root, and the lines found for them.

use super::Depth;
use super::score::Score;
use crate::chess::board::{Move, Position};

/// A line of play from the root, which is never empty, and its score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Variation {
    pub score: Score,
    pub moves: Vec<Move>,
}

/// What a search has established.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Findings {
    /// The last depth that was finished.
    pub depth: u32,
    pub selective_depth: u32,
    /// The best lines, best first. There is at least one.
    pub variations: Vec<Variation>,
}

impl Findings {
    pub fn best(&self) -> &Variation {
        &self.variations[0]
    }

    pub fn best_move(&self) -> Move {
        self.best().moves[0]
    }
}

struct RootMove {
    chosen: Move,
    /// The nodes spent on it in this search.
    nodes: u64,
    /// It heads one of this iteration's lines already.
    is_taken: bool,
}

pub(super) struct RootMoves {
    moves: Vec<RootMove>,
    /// The depth of the iteration under way.
    pub depth: Depth,
    /// The move to try first.
    pub favourite: Option<Move>,
    /// The last line that raised alpha. It is worth playing even if the iteration is cut short.
    pub improvement: Option<Variation>,
}

impl RootMoves {
    pub fn new(moves: &[Move]) -> Self {
        let moves = moves.iter().map(|&chosen| RootMove { chosen, nodes: 0, is_taken: false });
        Self { moves: moves.collect(), depth: 0, favourite: None, improvement: None }
    }

    pub fn begin_iteration(&mut self, depth: Depth) {
        self.depth = depth;
        self.moves.iter_mut().for_each(|root_move| root_move.is_taken = false);
    }

    pub fn allows(&self, chosen: Move) -> bool {
        self.moves.iter().any(|root_move| root_move.chosen == chosen && !root_move.is_taken)
    }

    /// Whether every legal move is being searched.
    pub fn is_whole(&self, position: &Position) -> bool {
        self.moves.iter().filter(|root_move| !root_move.is_taken).count()
            == position.legal_moves().len()
    }

    /// Leaves a move out of the rest of this iteration.
    pub fn take(&mut self, chosen: Move) {
        self.find(chosen).is_taken = true;
    }

    pub fn charge(&mut self, chosen: Move, nodes: u64) {
        self.find(chosen).nodes += nodes;
    }

    /// The share of all nodes that went to one move.
    pub fn effort(&mut self, chosen: Move) -> f64 {
        let total: u64 = self.moves.iter().map(|root_move| root_move.nodes).sum();
        self.find(chosen).nodes as f64 / total.max(1) as f64
    }

    pub fn improve(&mut self, score: Score, line: &[Move], beta: Score) {
        self.favourite = line.first().copied();
        // A line that fails high is unfinished. It cannot show a mate to its end, and only proves beta.
        let is_showable = score < beta || !beta.is_mate();
        self.improvement =
            is_showable.then(|| Variation { score: score.min(beta), moves: line.to_vec() });
    }

    fn find(&mut self, chosen: Move) -> &mut RootMove {
        let found = self.moves.iter_mut().find(|root_move| root_move.chosen == chosen);
        found.expect("only root moves are searched at the root")
    }
}
