//! Files, ranks and squares.

use std::fmt;

use super::Color;

/// A column of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
#[rustfmt::skip]
pub(crate) enum File { A, B, C, D, E, F, G, H }

impl File {
    pub const ALL: [Self; 8] =
        [Self::A, Self::B, Self::C, Self::D, Self::E, Self::F, Self::G, Self::H];

    pub fn letter(self) -> char {
        char::from(b'a' + self as u8)
    }

    /// Reads a lower-case letter.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|file| file.letter() == letter)
    }
}

/// A row of the board, counted from White's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
#[rustfmt::skip]
pub(crate) enum Rank { First, Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth }

impl Rank {
    #[rustfmt::skip]
    pub const ALL: [Self; 8] = [
        Self::First, Self::Second, Self::Third, Self::Fourth,
        Self::Fifth, Self::Sixth, Self::Seventh, Self::Eighth,
    ];

    pub fn digit(self) -> char {
        char::from(b'1' + self as u8)
    }

    pub fn from_digit(digit: char) -> Option<Self> {
        Self::ALL.into_iter().find(|rank| rank.digit() == digit)
    }

    /// The rank that `color` sees in this place: Black's first is the eighth.
    #[inline(always)]
    pub const fn relative_to(self, color: Color) -> Self {
        Square::new(File::A, self).relative_to(color).rank()
    }
}

/// One of the 64 squares. It prints as its name, such as `e4`.
///
/// It indexes any array of 64, from a1, b1 and so on to h8.
///
/// ```
/// use matchbox::chess::Square;
///
/// let mut visits = [0; 64];
/// visits[Square::B1] += 1;
/// assert_eq!(visits[1], 1);
/// assert_eq!(Square::B1.to_string(), "b1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
#[rustfmt::skip]
#[expect(missing_docs, reason = "each is what its name says")]
pub enum Square {
    A1, B1, C1, D1, E1, F1, G1, H1,
    A2, B2, C2, D2, E2, F2, G2, H2,
    A3, B3, C3, D3, E3, F3, G3, H3,
    A4, B4, C4, D4, E4, F4, G4, H4,
    A5, B5, C5, D5, E5, F5, G5, H5,
    A6, B6, C6, D6, E6, F6, G6, H6,
    A7, B7, C7, D7, E7, F7, G7, H7,
    A8, B8, C8, D8, E8, F8, G8, H8,
}

impl Square {
    #[inline(always)]
    pub(crate) const fn new(file: File, rank: Rank) -> Self {
        Self::from_low_bits((rank as u8) << 3 | file as u8)
    }

    /// The square that the low six bits number.
    #[inline(always)]
    pub(crate) const fn from_low_bits(bits: u8) -> Self {
        // SAFETY: every number below 64 is a variant.
        unsafe { std::mem::transmute(bits & 63) }
    }

    /// Reads a lower-case name.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let &[file, rank] = name.as_bytes() else { return None };
        Some(Self::new(File::from_letter(file.into())?, Rank::from_digit(rank.into())?))
    }

    #[inline(always)]
    pub(crate) const fn file(self) -> File {
        // SAFETY: every number below 8 is a variant.
        unsafe { std::mem::transmute(self as u8 & 7) }
    }

    #[inline(always)]
    pub(crate) const fn rank(self) -> Rank {
        // SAFETY: a square's number is below 64, and every number below 8 is a variant.
        unsafe { std::mem::transmute(self as u8 >> 3) }
    }

    /// Chebyshev distance: the steps that a king needs to the other square.
    #[inline(always)]
    pub(crate) fn distance(self, other: Self) -> usize {
        let files = (self.file() as usize).abs_diff(other.file() as usize);
        files.max((self.rank() as usize).abs_diff(other.rank() as usize))
    }

    /// The square whose number is greater by `step`, which must be on the board.
    #[inline(always)]
    pub(crate) const fn offset(self, step: i8) -> Self {
        debug_assert!((self as u8).wrapping_add_signed(step) < 64);
        Self::from_low_bits((self as u8).wrapping_add_signed(step))
    }

    /// Turns the board over for Black, so that each side starts from the first rank.
    #[inline(always)]
    pub(crate) const fn relative_to(self, color: Color) -> Self {
        Self::from_low_bits(self as u8 ^ (color as u8 * 56))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.file().letter(), self.rank().digit())
    }
}
