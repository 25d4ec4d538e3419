//! Colours, roles and pieces.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

use crate::view::Phrase;

/// One of the two sides.
///
/// ```
/// use matchbox::chess::Color;
///
/// assert_eq!(!Color::White, Color::Black);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Color {
    /// The side that starts.
    White,
    /// The other one.
    Black,
}

impl Color {
    pub(crate) const ALL: [Self; 2] = [Self::White, Self::Black];

    /// How a square's number changes when a pawn of this colour steps forward.
    #[inline(always)]
    pub(crate) const fn forward(self) -> i8 {
        match self {
            Self::White => 8,
            Self::Black => -8,
        }
    }

    pub(crate) fn phrase(self) -> Phrase {
        Phrase::new(["White", "Black"][self])
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.phrase().to_string())
    }
}

/// A kind of piece, of either colour.
///
/// ```
/// assert_eq!(matchbox::chess::Role::Knight.to_string(), "knight");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
#[expect(missing_docs, reason = "each is what its name says")]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    pub(crate) const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// Its worth in the players' own count. The king outranks all.
    #[inline(always)]
    pub(crate) fn points(self) -> i32 {
        [1, 3, 3, 5, 9, 100][self]
    }

    /// Its letter, in lower case.
    pub(crate) fn letter(self) -> char {
        ['p', 'n', 'b', 'r', 'q', 'k'][self]
    }

    /// Reads a letter in either case.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_lowercase())
    }

    pub(crate) fn phrase(self) -> Phrase {
        Phrase::new(["pawn", "knight", "bishop", "rook", "queen", "king"][self])
    }
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.phrase().to_string())
    }
}

/// A role and a colour, in one byte.
///
/// ```
/// use matchbox::chess::{Color, Piece, Role};
///
/// let piece = Piece::BlackQueen;
/// assert_eq!((piece.color(), piece.role()), (Color::Black, Role::Queen));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
#[expect(missing_docs, reason = "each is what its name says")]
pub enum Piece {
    WhitePawn,
    BlackPawn,
    WhiteKnight,
    BlackKnight,
    WhiteBishop,
    BlackBishop,
    WhiteRook,
    BlackRook,
    WhiteQueen,
    BlackQueen,
    WhiteKing,
    BlackKing,
}

impl Piece {
    #[inline(always)]
    pub(crate) const fn new(color: Color, role: Role) -> Self {
        // SAFETY: six roles and two colours give 0 to 11, each of which is a variant.
        unsafe { std::mem::transmute((role as u8) << 1 | color as u8) }
    }

    /// Whose it is.
    #[inline(always)]
    pub const fn color(self) -> Color {
        if self as u8 & 1 == 0 { Color::White } else { Color::Black }
    }

    /// What it is.
    #[inline(always)]
    pub const fn role(self) -> Role {
        // SAFETY: halving 0 to 11 gives 0 to 5, each of which is a variant of `Role`.
        unsafe { std::mem::transmute(self as u8 >> 1) }
    }

    /// Its letter in FEN, which is a capital for White.
    pub(crate) fn letter(self) -> char {
        match self.color() {
            Color::White => self.role().letter().to_ascii_uppercase(),
            Color::Black => self.role().letter(),
        }
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        Role::from_letter(letter).map(|role| Self::new(color, role))
    }
}

/// Lets an enum index an array with one element per variant, which needs no bounds check.
macro_rules! indexes_arrays {
    ($($key:ty: $count:literal),*) => {$(
        impl<T> Index<$key> for [T; $count] {
            type Output = T;

            #[inline(always)]
            fn index(&self, key: $key) -> &T {
                &self[key as usize]
            }
        }

        impl<T> IndexMut<$key> for [T; $count] {
            #[inline(always)]
            fn index_mut(&mut self, key: $key) -> &mut T {
                &mut self[key as usize]
            }
        }
    )*};
}

indexes_arrays!(Color: 2, Role: 6, Piece: 12, super::Square: 64, super::File: 8, super::Rank: 8);
