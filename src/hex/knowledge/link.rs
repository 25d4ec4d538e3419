//! The virtual connections between two ends, and H-search's OR rule, which makes full ones from
//! semi-connections.

use super::bits::Bits;

const MOST_FULL: usize = 6;
const MOST_SEMI: usize = 8;
/// The most semi-connections that are combined into one full connection.
const MOST_COMBINED: usize = 4;

/// Up to `N` carriers, none within another. The unused places hold every cell, so that a loop may
/// run over them all.
#[derive(Clone, Copy)]
pub(super) struct Carriers<const W: usize, const N: usize> {
    count: usize,
    sets: [Bits<W>; N],
}

impl<const W: usize, const N: usize> Carriers<W, N> {
    pub const NONE: Self = Self { count: 0, sets: [Bits::ALL; N] };

    #[inline]
    pub fn all(&self) -> &[Bits<W>] {
        &self.sets[..self.count]
    }

    /// Those to look at. With one word, looking at every place is quicker than a loop whose end
    /// cannot be predicted.
    #[inline(always)]
    fn scanned(&self) -> &[Bits<W>] {
        if W == 1 { &self.sets } else { self.all() }
    }

    /// Whether one of these needs no cell that `carrier` does not.
    #[inline(always)]
    pub fn cover(&self, carrier: Bits<W>) -> bool {
        let mut found = false;
        for known in self.scanned() {
            found |= known.is_within(carrier);
        }
        found
    }

    #[inline(always)]
    pub fn holds(&self, carrier: Bits<W>) -> bool {
        let mut found = false;
        for &known in self.scanned() {
            found |= known == carrier;
        }
        found
    }

    /// Drops those that `carrier` makes needless.
    #[inline(always)]
    pub fn drop_around(&mut self, carrier: Bits<W>) {
        let mut kept = 0;
        for index in 0..self.scanned().len() {
            let known = std::mem::replace(&mut self.sets[index], Bits::ALL);
            self.sets[kept] = if carrier.is_within(known) { Bits::ALL } else { known };
            kept += usize::from(!carrier.is_within(known));
        }
        self.count = kept;
    }

    /// Keeps a carrier that none of these covers, if there is room.
    #[inline]
    pub fn add(&mut self, carrier: Bits<W>) -> bool {
        self.drop_around(carrier);
        let has_room = self.count < N;
        if has_room {
            self.sets[self.count] = carrier;
            self.count += 1;
        }
        has_room
    }
}

/// A full connection holds even if the opponent moves first. A semi-connection needs one move.
#[derive(Clone, Copy)]
pub(super) struct Link<const W: usize> {
    pub full: Carriers<W, MOST_FULL>,
    pub semi: Carriers<W, MOST_SEMI>,
}

impl<const W: usize> Link<W> {
    pub const NONE: Self = Self { full: Carriers::NONE, semi: Carriers::NONE };

    #[inline]
    pub fn clear(&mut self) {
        if W == 1 {
            *self = Self::NONE;
        }
        (self.full.count, self.semi.count) = (0, 0);
    }

    /// Whether there is no room for another full connection.
    #[inline]
    pub fn is_saturated(&self) -> bool {
        self.full.count == MOST_FULL
    }

    /// Whether no cell is common to a `new` semi-connection and all the others.
    #[inline]
    pub fn may_combine(&self, new: Bits<W>) -> bool {
        let mut common = new;
        for &semi in self.semi.scanned() {
            common &= semi;
        }
        common.is_empty()
    }

    /// The OR rule: semi-connections with no cell common to them all make a full one, since any
    /// move leaves one of them whole. Adds those that include the `new` one.
    pub fn combine(&mut self, new: Bits<W>) {
        self.extend((1 << self.semi.count) - 1, new, new, MOST_COMBINED - 1);
    }

    /// Adds up to `more` semi-connections, from those whose bits are in `choices`, to some that
    /// have this `union` and these cells in `common`.
    fn extend(&mut self, choices: u32, common: Bits<W>, union: Bits<W>, more: usize) {
        let (mut useful, mut unavoidable) = (0, common);
        for index in places(choices) {
            let semi = self.semi.sets[index];
            let overlaps = common.meets(semi);
            if (overlaps && more == 1) || common.is_within(semi) || self.full.cover(union | semi) {
                continue;
            }
            if overlaps {
                useful |= 1 << index;
                unavoidable &= semi;
            } else {
                self.full.add(union | semi);
            }
        }
        let Some(first) = common.first().filter(|_| unavoidable.is_empty()) else { return };
        // One of them has to miss the first common cell, and it may as well come next.
        for index in places(useful) {
            let semi = self.semi.sets[index];
            if !semi.contains(first) {
                useful ^= 1 << index;
                self.extend(useful, common & semi, union | semi, more - 1);
            }
        }
    }
}

#[inline(always)]
fn places(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}
