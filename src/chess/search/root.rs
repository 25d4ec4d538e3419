//! The moves at the root, and the lines found for them.

use std::cmp::Reverse;

use super::Depth;
use super::endgame::Endgame;
use super::score::Score;
use crate::chess::board::{Move, Position};
use crate::chess::syzygy::{Standing, Wdl};

/// What is shown, in centipawns, for a move that is mated when another might not be.
const HOPELESS: i32 = -3_000;

/// A line of play from the root, which is never empty, and its score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Variation {
    pub score: Score,
    pub moves: Vec<Move>,
    pub is_tablebase_draw: bool,
}

impl Variation {
    pub(super) fn new(score: Score, moves: Vec<Move>) -> Self {
        Self { score, moves, is_tablebase_draw: false }
    }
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

    /// For a search of only some of the moves, which cannot say that the position is mated.
    pub fn claim_no_loss(&mut self) {
        if self.best().score.is_mate() && self.best().score.is_loss() {
            self.variations[0].score = Score::estimate(HOPELESS);
        }
    }
}

struct RootMove {
    chosen: Move,
    standing: Standing,
    /// The nodes spent on it in this search.
    nodes: u64,
    /// It heads one of this iteration's lines already.
    is_taken: bool,
}

pub(super) struct RootMoves {
    /// Those that the tablebases like best come first.
    moves: Vec<RootMove>,
    /// Only the moves of this standing, the best that is not taken, are searched.
    open_standing: Standing,
    /// Their rivals are searched as well: the moves with the same result, but a worse distance.
    pub admits_rivals: bool,
    /// The depth of the iteration under way.
    pub depth: Depth,
    /// The move to try first.
    pub favourite: Option<Move>,
    /// The last line that raised alpha. It is worth playing even if the iteration is cut short.
    pub improvement: Option<Variation>,
}

impl RootMoves {
    pub fn new(moves: &[Move], endgame: &Endgame<'_>) -> Self {
        let root_move = |&chosen| RootMove {
            chosen,
            standing: endgame.standing(chosen),
            nodes: 0,
            is_taken: false,
        };
        let mut moves: Vec<_> = moves.iter().map(root_move).collect();
        moves.sort_by_key(|root_move| Reverse(root_move.standing));
        Self {
            open_standing: moves[0].standing,
            admits_rivals: false,
            moves,
            depth: 0,
            favourite: None,
            improvement: None,
        }
    }

    /// A move that may be played without a search.
    pub fn first(&self) -> Move {
        self.moves[0].chosen
    }

    /// How many moves the best one is chosen from.
    pub fn choice_count(&self) -> usize {
        self.moves
            .iter()
            .take_while(|root_move| root_move.standing.wdl == self.moves[0].standing.wdl)
            .count()
    }

    pub fn taken_count(&self) -> u32 {
        self.moves.iter().filter(|root_move| root_move.is_taken).count() as u32
    }

    fn is_open(&self, root_move: &RootMove) -> bool {
        !root_move.is_taken && root_move.standing == self.open_standing
            || self.admits_rivals && self.is_rival(root_move)
    }

    fn is_rival(&self, root_move: &RootMove) -> bool {
        let RootMove { standing, is_taken, .. } = *root_move;
        !is_taken && standing.wdl == self.open_standing.wdl && standing != self.open_standing
    }

    /// Whether a rival may yet beat the open moves' score, by mating sooner or being mated later.
    pub fn is_contested(&self, score: Score) -> bool {
        let is_mate_at_stake = match self.open_standing.wdl {
            Wdl::Win => score < Score::mating_in(1),
            _ => score.is_mate(),
        };
        is_mate_at_stake && self.moves.iter().any(|root_move| self.is_rival(root_move))
    }

    pub fn begin_iteration(&mut self, depth: Depth) {
        self.depth = depth;
        self.moves.iter_mut().for_each(|root_move| root_move.is_taken = false);
        self.open_standing = self.moves[0].standing;
    }

    pub fn allows(&self, chosen: Move) -> bool {
        self.moves.iter().any(|root_move| root_move.chosen == chosen && self.is_open(root_move))
    }

    /// Whether every legal move is being searched.
    pub fn is_whole(&self, position: &Position) -> bool {
        self.moves.iter().filter(|root_move| self.is_open(root_move)).count()
            == position.legal_moves().len()
    }

    /// Leaves a move out of the rest of this iteration.
    pub fn take(&mut self, chosen: Move) {
        self.find(chosen).is_taken = true;
        if let Some(next) = self.moves.iter().find(|root_move| !root_move.is_taken) {
            self.open_standing = next.standing;
        }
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
        let is_showable = score < beta || !beta.is_decisive();
        self.improvement = is_showable.then(|| Variation::new(score.min(beta), line.to_vec()));
    }

    fn find(&mut self, chosen: Move) -> &mut RootMove {
        let found = self.moves.iter_mut().find(|root_move| root_move.chosen == chosen);
        found.expect("only root moves are searched at the root")
    }
}
