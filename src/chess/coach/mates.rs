//! The mates that have names.

use super::step::{Step, attackers, offsets, role_on};
use crate::chess::board::{Bitboard, File, Rank, Role, Square, attacks};
use crate::view::{Motif, Phrase, phrase};

pub(super) struct Pattern {
    pub motif: Motif,
    /// With its article.
    pub name: Phrase,
}

pub(super) fn length(moves: u32) -> Motif {
    match moves {
        ..=1 => Motif::MateIn1,
        2 => Motif::MateIn2,
        3 => Motif::MateIn3,
        4 => Motif::MateIn4,
        _ => Motif::MateIn5,
    }
}

/// The pattern of a move that mates.
pub(super) fn pattern(step: &Step) -> Option<Pattern> {
    let mate = Mate::new(step);
    let (motif, name) = if mate.is_back_rank() {
        (Motif::BackRankMate, phrase!("a back-rank mate"))
    } else if mate.is_smothered() {
        (Motif::SmotheredMate, phrase!("a smothered mate"))
    } else if mate.is_anastasias() {
        (Motif::AnastasiaMate, phrase!("an Anastasia's mate"))
    } else if mate.is_arabian() {
        (Motif::ArabianMate, phrase!("an Arabian mate"))
    } else if mate.is_hook() {
        (Motif::HookMate, phrase!("a hook mate"))
    } else if mate.is_dovetail() {
        (Motif::DovetailMate, phrase!("a dovetail mate"))
    } else if mate.bishops_cross()? {
        (Motif::BodenMate, phrase!("a Boden's mate"))
    } else {
        (Motif::DoubleBishopMate, phrase!("a double bishop mate"))
    };
    Some(Pattern { motif, name })
}

struct Mate<'a> {
    step: &'a Step,
    king: Square,
    checker: Square,
    role: Role,
    /// The squares around the king that its own men do not fill.
    flights: Bitboard,
}

impl<'a> Mate<'a> {
    fn new(step: &'a Step) -> Self {
        let (position, loser) = (&step.after, !step.mover());
        let (king, checker) = (position.king(loser), step.checkers().lowest());
        let flights = attacks::king(king) & !position.color(loser);
        Self { step, king, checker, role: role_on(position, checker), flights }
    }

    /// The winner's pieces of one kind that attack a square.
    fn guards(&self, square: Square, role: Role) -> Bitboard {
        attackers(&self.step.after, self.step.mover(), square) & self.step.after.role(role)
    }

    fn is_by_major_piece(&self) -> bool {
        matches!(self.role, Role::Rook | Role::Queen)
    }

    fn is_by_adjacent(&self, role: Role) -> bool {
        self.role == role && self.king.distance(self.checker) == 1
    }

    /// A check along the back rank, with the king walled in by its own men.
    fn is_back_rank(&self) -> bool {
        let rank = Rank::Eighth.relative_to(self.step.mover());
        self.is_by_major_piece()
            && [self.king.rank(), self.checker.rank()] == [rank; 2]
            && (self.flights & !Bitboard::rank(rank)).is_empty()
    }

    fn is_smothered(&self) -> bool {
        self.role == Role::Knight && self.flights.is_empty()
    }

    /// A check along the edge file. A knight guards two flights, and the king's own man fills the third.
    fn is_anastasias(&self) -> bool {
        let file = self.king.file();
        let inner = self.flights & !Bitboard::file(file);
        let mut knights = self.step.after.pieces(self.step.mover(), Role::Knight).into_iter();
        self.is_by_major_piece()
            && matches!(file, File::A | File::H)
            && self.checker.file() == file
            && (inner & Bitboard::rank(self.king.rank())).is_empty()
            && inner.any()
            && knights.any(|knight| offsets(knight, self.king) == (3, 0))
    }

    /// In the corner, a knight protects the rook and guards the last flight.
    fn is_arabian(&self) -> bool {
        let mut knights = self.guards(self.checker, Role::Knight).into_iter();
        attacks::king(self.king).count() == 3
            && self.is_by_adjacent(Role::Rook)
            && knights.any(|knight| offsets(knight, self.king) == (2, 2))
    }

    /// A pawn protects a knight beside the king, and the knight protects the rook.
    fn is_hook(&self) -> bool {
        let knights = self.guards(self.checker, Role::Knight) & attacks::king(self.king);
        self.is_by_adjacent(Role::Rook)
            && knights.into_iter().any(|knight| self.guards(knight, Role::Pawn).any())
    }

    /// The queen touches the king's corner, and its own men fill the two squares that she misses.
    fn is_dovetail(&self) -> bool {
        self.is_by_adjacent(Role::Queen)
            && offsets(self.king, self.checker) == (1, 1)
            && attacks::king(self.king).count() == 8
            && (self.flights & attacks::knight(self.checker)).is_empty()
    }

    /// If two bishops mate by themselves, whether they do so from opposite sides of the king.
    fn bishops_cross(&self) -> Option<bool> {
        let is_other_shade = |&square: &Square| {
            Bitboard::DARK_SQUARES.contains(square) != Bitboard::DARK_SQUARES.contains(self.king)
        };
        let mut flights = self.flights.into_iter().filter(is_other_shade);
        let partner = self.guards(flights.next()?, Role::Bishop).into_iter().next()?;
        let is_left = |bishop: Square| bishop.file() < self.king.file();
        (self.role == Role::Bishop && flights.all(|flight| self.guards(flight, Role::Bishop).any()))
            .then(|| is_left(partner) != is_left(self.checker))
    }
}
