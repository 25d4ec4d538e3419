//! The distance from the root.

/// A distance from the root. One byte indexes the 256 stack entries with no bounds check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ply(u8);

impl Ply {
    /// The length of a table that any ply can index.
    pub const COUNT: usize = 1 << u8::BITS;
    pub const ROOT: Self = Self(0);
    /// No move is made from here. The last stack entries stay blank, to be read as those before the
    /// root.
    pub const DEEPEST: Self = Self(245);

    #[cfg(test)]
    pub fn new(count: u8) -> Self {
        Self(count)
    }

    #[inline(always)]
    pub fn count(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }

    #[inline(always)]
    pub fn back(self, plies: u8) -> Self {
        Self(self.0.wrapping_sub(plies))
    }
}
