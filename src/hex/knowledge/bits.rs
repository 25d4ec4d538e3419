//! Sets of cells packed into as few words as a board needs.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A cell's number, counted row by row from a1 with no gaps.
pub(in crate::hex) type Cell = usize;

/// A set of cells in `W` words: one holds 8x8, and two hold 11x11.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::hex) struct Bits<const W: usize>([u64; W]);

impl<const W: usize> Bits<W> {
    pub const NONE: Self = Self([0; W]);
    pub const ALL: Self = Self([u64::MAX; W]);

    /// Unlike `array::from_fn`, this is inlined in every codegen unit.
    #[inline(always)]
    fn by_word(word: impl Fn(usize) -> u64) -> Self {
        let mut bits = Self::NONE;
        for index in 0..W {
            bits.0[index] = word(index);
        }
        bits
    }

    #[inline]
    pub fn only(cell: Cell) -> Self {
        Self::by_word(|word| u64::from(W == 1 || word == cell / 64) << (cell % 64))
    }

    #[inline]
    pub fn with(self, cell: Cell) -> Self {
        self | Self::only(cell)
    }

    #[inline]
    pub fn without(self, cell: Cell) -> Self {
        self - Self::only(cell)
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.meets(Self::only(cell))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let mut any = 0;
        for word in &self.0 {
            any |= word;
        }
        any == 0
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline]
    pub fn len(self) -> usize {
        let mut count = 0;
        for word in &self.0 {
            count += word.count_ones() as usize;
        }
        count
    }

    #[inline]
    pub fn first(self) -> Option<Cell> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.0[word].trailing_zeros() as usize)
    }

    #[inline]
    pub fn without_first(mut self) -> Self {
        if let Some(word) = self.0.iter_mut().find(|word| **word != 0) {
            *word &= *word - 1;
        }
        self
    }

    /// This set if it has one cell, and otherwise none.
    #[inline]
    pub fn if_single(self) -> Self {
        if self.has_several() { Self::NONE } else { self }
    }

    /// Whether it has two cells or more.
    #[inline(always)]
    pub fn has_several(self) -> bool {
        let (mut later, mut words) = (0, 0);
        for word in &self.0 {
            later |= word & word.wrapping_sub(1);
            words += u32::from(*word != 0);
        }
        (later != 0) | (words > 1)
    }

    /// The cells in order.
    #[inline]
    pub fn cells(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            for (index, word) in self.0.iter_mut().enumerate() {
                if *word != 0 {
                    let cell = index * 64 + word.trailing_zeros() as usize;
                    *word &= *word - 1;
                    return Some(cell);
                }
            }
            None
        })
    }

    pub fn words(self) -> [u64; W] {
        self.0
    }

    /// Adds `step`, which is below 64, to each cell's number.
    #[inline]
    pub fn forward(self, step: usize) -> Self {
        Self::by_word(|word| {
            let carried = if word == 0 { 0 } else { self.0[word - 1] >> 1 >> (63 - step) };
            self.0[word] << step | carried
        })
    }

    /// Takes `step`, which is below 64, from each cell's number.
    #[inline]
    pub fn back(self, step: usize) -> Self {
        Self::by_word(|word| {
            let carried = if word + 1 == W { 0 } else { self.0[word + 1] << 1 << (63 - step) };
            self.0[word] >> step | carried
        })
    }

    /// The first `cells` cells in reverse order, which gives a board half a turn.
    #[inline]
    pub fn reversed(self, cells: usize) -> Self {
        let last = (cells - 1) / 64;
        let words = Self::by_word(|word| {
            last.checked_sub(word).map_or(0, |source| self.0[source].reverse_bits())
        });
        words.back(63 - (cells - 1) % 64)
    }
}

impl<const W: usize> Default for Bits<W> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<const W: usize> FromIterator<Cell> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, Self::with)
    }
}

macro_rules! set_operator {
    ($operator:ident::$method:ident, $assigning:ident::$assign:ident, $on_words:expr) => {
        impl<const W: usize> $operator for Bits<W> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self::by_word(|word| $on_words(self.0[word], other.0[word]))
            }
        }

        impl<const W: usize> $assigning for Bits<W> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, u64::bitand);
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign, u64::bitor);
set_operator!(Sub::sub, SubAssign::sub_assign, |one: u64, other: u64| one & !other);

/// Evaluates `$body` with the constant `$words` set to the number of words that suits a board.
macro_rules! for_width {
    ($size:expr, $words:ident => $body:expr) => {
        $crate::hex::knowledge::for_width!($size, $words => $body, [1, 2, 3, 6])
    };
    ($size:expr, $words:ident => $body:expr, [$($count:literal),*]) => {
        match usize::from($size.columns) * usize::from($size.rows) {
            $(cells if cells <= 64 * $count => {
                const $words: usize = $count;
                $body
            })*
            _ => unreachable!("no board is larger than 19x19"),
        }
    };
}

pub(in crate::hex) use for_width;
