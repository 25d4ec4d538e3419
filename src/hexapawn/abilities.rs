//! What the general players need to know about Hexapawn.

use std::cmp::Reverse;

use super::rules::{Hexapawn, Move};
use crate::game::{BySeat, Game, Searchable, Seat, Symmetric};
use crate::grid::Point;
use crate::grid::small_board::{flip, mirror, points};

const PAWN_VALUE: i16 = 100;

impl Searchable for Hexapawn {
    /// The board as the side to move sees it, or its mirror image.
    fn key(&self) -> u128 {
        let sides = [self.to_move, !self.to_move].map(|seat| match self.to_move {
            Seat::First => self.pawns[seat],
            Seat::Second => flip(self.pawns[seat], self.size),
        });
        let [own, enemy] = sides.min(sides.map(|pawns| mirror(pawns, self.size)));
        u128::from(own) << 64 | u128::from(enemy)
    }

    /// A move to the far row if there is one. Otherwise captures, then the foremost pawns.
    fn extend_with_best_tries(&self, moves: &mut Vec<Move>) {
        let first = moves.len();
        self.extend_with_moves(moves);
        let arrives = |tried: &Move| self.advance(tried.to, self.to_move) + 1 == self.size.rows;
        moves[first..].sort_by_key(|tried @ Move { from, to }| {
            Reverse((arrives(tried), from.column != to.column, self.advance(*to, self.to_move)))
        });
        if moves.get(first).is_some_and(arrives) {
            moves.truncate(first + 1);
        }
    }

    /// Pawns, each worth more the further it has come.
    fn estimate(&self) -> i16 {
        let worth = |seat| -> i16 {
            let pawn = |point| PAWN_VALUE + i16::from(self.advance(point, seat)).pow(2);
            points(self.pawns[seat]).map(pawn).sum()
        };
        worth(self.to_move) - worth(!self.to_move)
    }
}

/// Symmetry 1 exchanges left and right.
impl Symmetric for Hexapawn {
    fn symmetries(&self) -> u8 {
        2
    }

    fn image(&self, symmetry: u8) -> Self {
        if symmetry == 0 {
            *self
        } else {
            Self { pawns: BySeat::from_fn(|seat| mirror(self.pawns[seat], self.size)), ..*self }
        }
    }

    fn move_image(&self, symmetry: u8, legal_move @ Move { from, to }: Move) -> Move {
        let mirrored =
            |point: Point| Point { column: self.size.columns - 1 - point.column, ..point };
        if symmetry == 0 { legal_move } else { Move { from: mirrored(from), to: mirrored(to) } }
    }
}
