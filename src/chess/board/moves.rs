//! A move in sixteen bits.

use std::fmt;
use std::num::NonZeroU16;

use super::{File, Role, Square};

/// The four kinds of move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveKind {
    Normal,
    Castling,
    EnPassant,
    Promotion,
}

/// A chess move. It has a meaning only in the position it was made for.
///
/// Castling is held as the king taking its own rook, which also serves Chess960.
///
/// ```
/// use matchbox::chess::{Chess, Role, Square};
/// use matchbox::game::{Game, Settings};
///
/// let game = Chess::from_position_text("3k4/P7/8/8/8/8/8/4K2R w K -", &Settings::default())?;
/// let castling = game.parse_move("e1g1")?;
/// assert_eq!((castling.from(), castling.to()), (Square::E1, Square::H1));
/// assert_eq!(game.parse_move("a7a8n")?.promotion(), Some(Role::Knight));
/// # Ok::<(), matchbox::game::GameError>(())
/// ```
// From the lowest bit: the target (6 bits), the origin (6), the promotion (2) and the kind (2).
// A normal move sets a bit of its unused promotion field. So no move is zero, which the compiler
// can see without a check, and `Option<Move>` is sixteen bits too.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

const _: () = assert!(size_of::<Option<Move>>() == 2);

impl Move {
    #[inline(always)]
    const fn pack(from: Square, to: Square, promotion: u16, kind: MoveKind) -> Self {
        let bits = to as u16 | (from as u16) << 6 | promotion << 12 | (kind as u16) << 14;
        match NonZeroU16::new(bits) {
            Some(bits) => Self(bits),
            None => unreachable!(),
        }
    }

    #[inline(always)]
    pub(crate) const fn normal(from: Square, to: Square) -> Self {
        Self::pack(from, to, 1, MoveKind::Normal)
    }

    #[inline(always)]
    pub(crate) const fn castling(king: Square, rook: Square) -> Self {
        Self::pack(king, rook, 0, MoveKind::Castling)
    }

    #[inline(always)]
    pub(crate) const fn en_passant(from: Square, to: Square) -> Self {
        Self::pack(from, to, 0, MoveKind::EnPassant)
    }

    /// A promotion to a knight, bishop, rook or queen.
    #[inline(always)]
    pub(crate) const fn promoting(from: Square, to: Square, role: Role) -> Self {
        Self::pack(from, to, role as u16 - Role::Knight as u16, MoveKind::Promotion)
    }

    /// Reads stored bits. What comes back may be nonsense, until a position finds it legal.
    #[inline(always)]
    pub(crate) fn from_bits(bits: u16) -> Option<Self> {
        NonZeroU16::new(bits).map(Self)
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u16 {
        self.0.get()
    }

    /// The square that the piece leaves.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_low_bits((self.bits() >> 6) as u8)
    }

    /// The square that it goes to; for castling, the rook's square.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_low_bits(self.bits() as u8)
    }

    /// What a pawn turns into.
    #[inline(always)]
    pub const fn promotion(self) -> Option<Role> {
        match self.bits() >> 12 {
            12 => Some(Role::Knight),
            13 => Some(Role::Bishop),
            14 => Some(Role::Rook),
            15 => Some(Role::Queen),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) const fn kind(self) -> MoveKind {
        match self.bits() >> 14 {
            0 => MoveKind::Normal,
            1 => MoveKind::Castling,
            2 => MoveKind::EnPassant,
            _ => MoveKind::Promotion,
        }
    }

    /// Where a castling move puts the king and the rook.
    #[inline(always)]
    pub(crate) const fn castled_squares(self) -> (Square, Square) {
        let short = self.to() as u8 > self.from() as u8;
        let (king, rook) = if short { (File::G, File::F) } else { (File::C, File::D) };
        (Square::new(king, self.from().rank()), Square::new(rook, self.from().rank()))
    }

    /// The square on which the moving piece ends; for castling, the king's.
    #[inline(always)]
    pub(crate) const fn destination(self) -> Square {
        match self.kind() {
            MoveKind::Castling => self.castled_squares().0,
            _ => self.to(),
        }
    }

    /// The second square in the move's text. Castling names the rook in Chess960, and also from
    /// any file but the e-file, where the king's own square could be read as a plain move.
    pub(crate) fn written_target(self, chess960: bool) -> Square {
        if chess960 || self.from().file() != File::E { self.to() } else { self.destination() }
    }

    /// The move as UCI spells it.
    pub(crate) fn text(self, chess960: bool) -> String {
        let mut text = format!("{}{}", self.from(), self.written_target(chess960));
        text.extend(self.promotion().map(Role::letter));
        text
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text(true))
    }
}
