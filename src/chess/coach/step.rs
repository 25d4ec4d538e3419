//! One move of a line, and the questions that the coach asks about pieces.

use crate::chess::board::{Bitboard, Color, Move, Position, Role, Square, attacks};
use crate::chess::notation::san;
use crate::cpu::Baseline;

/// A move, with the positions on both sides of it.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub before: Position,
    pub played: Move,
    pub after: Position,
}

impl Step {
    pub fn new(before: &Position, played: Move) -> Self {
        Self { before: *before, played, after: before.after(played) }
    }

    pub fn mover(&self) -> Color {
        self.before.side_to_move()
    }

    /// The piece that moves, before any promotion.
    pub fn role(&self) -> Role {
        self.before.mover(self.played).role()
    }

    pub fn from(&self) -> Square {
        self.played.from()
    }

    pub fn to(&self) -> Square {
        self.played.destination()
    }

    pub fn victim(&self) -> Option<Role> {
        self.before.victim(self.played)
    }

    pub fn captures_on(&self, square: Square) -> bool {
        self.victim().is_some() && self.to() == square
    }

    /// Whether it captures or promotes.
    pub fn changes_material(&self) -> bool {
        self.before.is_noisy(self.played)
    }

    pub fn is_check(&self) -> bool {
        self.after.in_check()
    }

    pub fn is_mate(&self) -> bool {
        self.is_check() && self.after.legal_moves().is_empty()
    }

    pub fn is_forcing(&self) -> bool {
        self.changes_material() || self.is_check()
    }

    pub fn checkers(&self) -> Bitboard {
        attackers(&self.after, self.mover(), self.after.king(!self.mover()))
    }

    pub fn san(&self) -> String {
        san(&self.before, self.played)
    }
}

/// The piece on an occupied square.
pub(super) fn role_on(position: &Position, square: Square) -> Role {
    position.piece_on(square).expect("an occupied square").role()
}

pub(super) fn is_slider(role: Role) -> bool {
    matches!(role, Role::Bishop | Role::Rook | Role::Queen)
}

pub(super) fn attackers(position: &Position, color: Color, square: Square) -> Bitboard {
    position.attackers(Baseline, square, position.occupied()) & position.color(color)
}

/// The squares that the piece on `square` attacks.
pub(super) fn reach(position: &Position, square: Square) -> Bitboard {
    let Some(piece) = position.piece_on(square) else { return Bitboard::EMPTY };
    attacks::of(Baseline, piece, square, position.occupied())
}

/// Whether the piece on `square` has no defender, even one that stands behind an attacker.
pub(super) fn is_undefended(position: &Position, square: Square) -> bool {
    let Some(piece) = position.piece_on(square) else { return false };
    let occupied = position.occupied() ^ attackers(position, !piece.color(), square);
    (position.attackers(Baseline, square, occupied) & position.color(piece.color())).is_empty()
}

/// Whether the piece on `attacker` would gain by taking the one on `target`.
pub(super) fn endangers(position: &Position, attacker: Square, target: Square) -> bool {
    role_on(position, target).points() > role_on(position, attacker).points()
        || is_undefended(position, target)
}

/// The ply of `steps` at which the piece that stands on `square` before them is taken, wherever it
/// has gone by then.
pub(super) fn capture_of(steps: &[Step], mut square: Square) -> Option<usize> {
    steps.iter().position(|step| {
        let is_taken = step.captures_on(square);
        if step.from() == square {
            square = step.to();
        }
        is_taken
    })
}

/// Whether the first step's piece is taken by a greater one, which is taken in turn.
pub(super) fn is_taken_at_a_loss(steps: &[Step]) -> bool {
    let [step, reply, next, ..] = steps else { return false };
    reply.captures_on(step.to())
        && next.captures_on(step.to())
        && reply.role().points() > role_on(&step.after, step.to()).points()
}

/// How many files and how many ranks lie from one square to another.
pub(super) fn offsets(one: Square, other: Square) -> (u8, u8) {
    let files = (one.file() as u8).abs_diff(other.file() as u8);
    (files, (one.rank() as u8).abs_diff(other.rank() as u8))
}
