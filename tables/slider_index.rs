//! Where a slider's attacks are stored. The table's writer and its reader share this file.

/// Finds the attacks of a rook or bishop on one square, for any blockers.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub struct SliderIndex {
    /// The squares on which a blocker matters.
    pub mask: u64,
    /// A multiplier that gathers those squares in the top bits without a harmful collision.
    pub magic: u64,
    /// Where this square's entries start.
    pub offset: u32,
    /// 64 less the number of squares in `mask`.
    pub shift: u32,
}

impl SliderIndex {
    /// The entry for `occupied` in the table of magic bitboards.
    #[inline(always)]
    pub fn by_magic(&self, occupied: u64) -> usize {
        self.offset as usize
            + ((occupied & self.mask).wrapping_mul(self.magic) >> self.shift) as usize
    }
}
