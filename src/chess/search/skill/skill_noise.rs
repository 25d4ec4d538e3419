//! Skill noise: overlooked moves, and random piece-square errors in the evaluation. Both are fixed
//! for one search and hold throughout its tree, so the mistakes are consistent, as a person's are.

use fastrand::Rng;

use super::ladder::Handicap;
use crate::chess::board::{Move, Position, Role, Square};
use crate::chess::search::noise::Noise;
use crate::chess::search::ply::Ply;
use crate::cpu::Baseline;

/// With fewer pieces than this on the board, there is less to get wrong.
const CROWD: i32 = 20;
/// The greatest chance of overlooking a move, in thousandths.
const MOST_OVERSIGHT: i32 = 850;

pub(super) struct SkillNoise {
    /// Decides which moves are the hard ones to see.
    seed: u64,
    /// The chance of overlooking an ordinary reply, in thousandths.
    oversight: i32,
    /// The centipawns by which each piece is overrated on each square.
    psq_errors: [[i16; 64]; 12],
    /// Their sum at the root, for White. Only changes from there count, so that a draw keeps its worth.
    root_error: i32,
}

impl SkillNoise {
    pub fn new(handicap: Handicap, root: &Position, seed: u64) -> Self {
        // Against a bare king, noise would drown the small steps toward mate.
        let pieces =
            if root.has_bare_king() { 0 } else { (root.occupied().count() as i32).min(CROWD) };
        let misjudgement = (handicap.misjudgement * pieces / CROWD) as i16;
        let mut random = Rng::with_seed(seed);
        let mut noise = Self {
            seed: random.u64(..),
            oversight: handicap.oversight * pieces / CROWD,
            psq_errors: [[0; 64]; 12]
                .map(|row| row.map(|_| random.i16(-misjudgement..=misjudgement))),
            root_error: 0,
        };
        noise.root_error = noise.psq_error(root);
        noise
    }

    fn psq_error(&self, position: &Position) -> i32 {
        let of_square = |square: Square| {
            let piece = position.piece_on(square)?;
            let psq_error = i32::from(self.psq_errors[piece as usize][square as usize]);
            // Less for the king, or it would wander.
            let psq_error = if piece.role() == Role::King { psq_error / 4 } else { psq_error };
            Some(psq_error * [1, -1][piece.color()])
        };
        position.occupied().into_iter().filter_map(of_square).sum()
    }
}

impl Noise for SkillNoise {
    fn eval_error(&self, position: &Position) -> i32 {
        (self.psq_error(position) - self.root_error) * [1, -1][position.side_to_move()]
    }

    /// A move that is overlooked near the root is overlooked further on too. No check evasion is.
    fn overlooks(
        &self,
        position: &Position,
        legal_move: Move,
        ply: Ply,
        last_target: Option<Square>,
    ) -> bool {
        if position.in_check() {
            return false;
        }
        let chance = self.oversight * obscurity(position, legal_move, last_target) / 100;
        let identity = (position.mover(legal_move) as u64) << 16 | u64::from(legal_move.bits());
        let roll = Rng::with_seed(self.seed ^ identity).i32(0..1000);
        roll < (chance * (1 + ply.count()) / 2).min(MOST_OVERSIGHT)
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
    let length = from.distance(to) as i32;
    let by_path = match piece.role() {
        Role::Pawn | Role::King => 80,
        Role::Knight => 125,
        Role::Bishop | Role::Rook | Role::Queen => 100 + 25 * (length - 2).max(0),
    };
    let by_direction = if advance < 0 { 150 } else { 100 };
    by_kind * by_path * by_direction / 10_000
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
            let noise = (0..1000).map(|seed| SkillNoise::new(HANDICAP, &position, seed));
            noise.filter(|noise| noise.overlooks(&position, chosen, Ply::new(ply), last)).count()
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
        let noise = SkillNoise::new(HANDICAP, &start, 1);
        let moves = start.legal_moves();
        let errors = || moves.iter().map(|&chosen| noise.eval_error(&start.after(chosen)).abs());
        assert_eq!(noise.eval_error(&start), 0);
        assert!(errors().any(|error| error > 20) && errors().all(|error| error <= 100));
    }
}
