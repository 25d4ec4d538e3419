//! The mistakes of one search at a limited level: moves that it does not see, and pieces that it
//! thinks better or worse placed than they are. Both hold throughout the tree, so the search plays
//! well by its own false lights.

use fastrand::Rng;

use super::handicap::Handicap;
use super::node::Node;
use super::score::Score;
use super::worker::Search;
use crate::chess::board::{Color, Move, Position, Role, Square};
use crate::cpu::{Baseline, Cpu};

/// With fewer pieces than this on the board, there is less to get wrong.
const CROWD: i32 = 20;
/// The greatest chance of overlooking a move, in thousandths.
const MOST_OVERSIGHT: i32 = 850;
/// What it is taken to cost, in centipawns, when every move in sight leads to mate.
const DESPERATION: i32 = 1_500;

pub(super) struct Lapses {
    /// Decides which moves are the hard ones to see.
    seed: u64,
    /// The chance of overlooking an ordinary reply, in thousandths.
    oversight: i32,
    /// The centipawns by which each piece is overrated on each square.
    fancies: [[i16; 64]; 12],
    /// Their sum at the root, for White. Only changes from there count, so that a draw keeps its worth.
    root_fancy: i32,
}

/// Mating a bare king is a drill, whose small steps any misjudgement would drown.
pub(super) fn is_drill(position: &Position) -> bool {
    Color::ALL.into_iter().any(|side| !position.color(side).has_several())
}

impl Lapses {
    pub fn new(handicap: Handicap, root: &Position, seed: u64) -> Self {
        let pieces = if is_drill(root) { 0 } else { (root.occupied().count() as i32).min(CROWD) };
        let misjudgement = (handicap.misjudgement * pieces / CROWD) as i16;
        let mut dice = Rng::with_seed(seed);
        let mut lapses = Self {
            seed: dice.u64(..),
            oversight: handicap.oversight * pieces / CROWD,
            fancies: [[0; 64]; 12].map(|row| row.map(|_| dice.i16(-misjudgement..=misjudgement))),
            root_fancy: 0,
        };
        lapses.root_fancy = lapses.fancy(root);
        lapses
    }

    /// The centipawns to add to the evaluation, for the side to move.
    #[cold]
    pub fn misjudgement(&self, position: &Position) -> i32 {
        (self.fancy(position) - self.root_fancy) * [1, -1][position.side_to_move()]
    }

    fn fancy(&self, position: &Position) -> i32 {
        let of_square = |square: Square| {
            let piece = position.piece_on(square)?;
            let fancy = i32::from(self.fancies[piece as usize][square as usize]);
            // Even a beginner does not take the king for a walk on a whim.
            let fancy = if piece.role() == Role::King { fancy / 4 } else { fancy };
            Some(fancy * [1, -1][piece.color()])
        };
        position.occupied().into_iter().filter_map(of_square).sum()
    }

    /// Whether a move goes unseen, `ply` moves from the root and after a move to `last_target`.
    /// One that is unseen near the root is unseen further on too. A check is always answered.
    #[cold]
    pub fn overlooks(
        &self,
        position: &Position,
        legal_move: Move,
        ply: i32,
        last_target: Option<Square>,
    ) -> bool {
        if position.in_check() {
            return false;
        }
        let chance = self.oversight * obscurity(position, legal_move, last_target) / 100;
        let identity = (position.mover(legal_move) as u64) << 16 | u64::from(legal_move.bits());
        let roll = Rng::with_seed(self.seed ^ identity).i32(0..1000);
        roll < (chance * (1 + ply) / 2).min(MOST_OVERSIGHT)
    }
}

/// How hard a move is to see, in percent of a short quiet move forwards.
fn obscurity(position: &Position, legal_move: Move, last_target: Option<Square>) -> i32 {
    let (piece, from, to) = (position.mover(legal_move), legal_move.from(), legal_move.to());
    let by_kind = match position.victim(legal_move) {
        Some(_) if last_target == Some(to) => 20,
        _ if legal_move.promotion() == Some(Role::Queen) => 20,
        Some(_) => 55,
        None if position.checks_directly(Baseline, legal_move) => 70,
        None => 100,
    };
    let advance = (to.rank() as i32 - from.rank() as i32) * [1, -1][piece.color()];
    let length = advance.abs().max((to.file() as i32 - from.file() as i32).abs());
    let by_path = match piece.role() {
        Role::Pawn | Role::King => 80,
        Role::Knight => 125,
        Role::Bishop | Role::Rook | Role::Queen => 100 + 25 * (length - 2).max(0),
    };
    let by_direction = if advance < 0 { 150 } else { 100 };
    by_kind * by_path * by_direction / 10_000
}

impl<C: Cpu> Search<'_, C> {
    /// Whether a move below the root goes unseen. At full strength none does.
    #[inline(always)]
    pub(super) fn overlooks(&self, node: &Node<'_>, legal_move: Move) -> bool {
        self.lapses.is_some_and(|lapses| {
            let last_target = self.path[node.ply.back(1)].step.map(|step| step.to);
            lapses.overlooks(node.position, legal_move, node.ply.count(), last_target)
        })
    }

    /// The score of a node whose moves all lose, if it overlooked some. That proves no mate, and
    /// no stalemate either.
    #[cold]
    pub(super) fn unproved_loss(&self, node: &Node<'_>) -> Option<Score> {
        let estimate = node.estimate?.corrected.centipawns();
        let moves = node.position.legal_moves();
        let has_overlooked = moves.iter().any(|&legal_move| self.overlooks(node, legal_move));
        has_overlooked.then(|| Score::estimate(estimate - DESPERATION))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HANDICAP: Handicap = Handicap { nodes: 1, oversight: 300, misjudgement: 50 };

    fn position(fen: &str) -> Position {
        fen.parse().unwrap()
    }

    #[test]
    fn long_backward_quiet_and_distant_moves_are_overlooked_more_often() {
        let position = position("4k3/pppp1ppp/8/1n6/3Q4/2p5/PPP2PPP/4K3 w - -");
        let misses = |text, ply, last_target: &str| {
            let (chosen, last) =
                (position.parse_move(text).unwrap(), Square::from_name(last_target));
            let lapses = (0..1000).map(|seed| Lapses::new(HANDICAP, &position, seed));
            lapses.filter(|lapses| lapses.overlooks(&position, chosen, ply, last)).count()
        };
        let plain = misses("d4d5", 1, "");
        assert!((230..340).contains(&plain), "{plain}");
        assert!(misses("d4h4", 1, "") > plain + 60 && misses("d4d3", 1, "") > plain + 60);
        assert!(misses("d4d5", 3, "") > plain + 60 && misses("d4d5", 0, "") + 60 < plain);
        let (capture, recapture) = (misses("b2c3", 1, ""), misses("b2c3", 1, "c3"));
        assert!(0 < recapture && 2 * recapture < capture && capture + 60 < plain);
    }

    #[test]
    fn a_misjudgement_is_nothing_at_the_root_and_bounded_for_a_move() {
        let start = Position::start();
        let lapses = Lapses::new(HANDICAP, &start, 1);
        let moves = start.legal_moves();
        let errors = || moves.iter().map(|&chosen| lapses.misjudgement(&start.after(chosen)).abs());
        assert_eq!(lapses.misjudgement(&start), 0);
        assert!(errors().any(|error| error > 20) && errors().all(|error| error <= 100));
    }
}
