//! The connections known between two ends, and the OR rule that makes full ones from semi ones.

use super::bits::Bits;

const MOST_FULL: usize = 6;
const MOST_SEMI: usize = 12;
/// The most semi-connections that are combined into one full connection.
const MOST_COMBINED: usize = 4;

/// Up to `N` carriers, none within another.
#[derive(Clone, Copy)]
pub(super) struct Carriers<const W: usize, const N: usize> {
    count: usize,
    sets: [Bits<W>; N],
}

impl<const W: usize, const N: usize> Carriers<W, N> {
    pub const NONE: Self = Self { count: 0, sets: [Bits::NONE; N] };

    #[inline]
    pub fn all(&self) -> &[Bits<W>] {
        &self.sets[..self.count]
    }

    /// Whether one of these needs no cell that `carrier` does not.
    #[inline]
    pub fn cover(&self, carrier: Bits<W>) -> bool {
        self.all().iter().any(|known| known.is_within(carrier))
    }

    /// Drops those that `carrier` makes needless.
    #[inline]
    pub fn drop_around(&mut self, carrier: Bits<W>) {
        let mut kept = 0;
        for index in 0..self.count {
            let known = self.sets[index];
            self.sets[kept] = known;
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

/// The full connections that one new semi-connection led to.
pub(super) type Found<const W: usize> = Carriers<W, MOST_FULL>;

/// A full connection holds even if the opponent moves first. A semi-connection needs one move.
#[derive(Clone, Copy)]
pub(super) struct Link<const W: usize> {
    pub full: Carriers<W, MOST_FULL>,
    pub semi: Carriers<W, MOST_SEMI>,
}

impl<const W: usize> Link<W> {
    pub const NONE: Self = Self { full: Carriers::NONE, semi: Carriers::NONE };

    /// Semi-connections with no cell common to them all make a full one, since any move leaves
    /// one of them whole. Finds those that include the `new` one.
    #[inline]
    pub fn combine(&self, new: Bits<W>, found: &mut Found<W>) {
        let semis = self.semi.all();
        if semis.iter().fold(new, |common, &semi| common & semi).is_empty() {
            self.extend(semis, new, new, MOST_COMBINED - 1, found);
        }
    }

    /// One of the next semi-connections has to miss the first `common` cell, so only those that
    /// do are tried.
    fn extend(
        &self,
        semis: &[Bits<W>],
        common: Bits<W>,
        union: Bits<W>,
        more: usize,
        found: &mut Found<W>,
    ) {
        let Some(first) = common.first() else { return };
        for &semi in semis.iter().filter(|semi| !semi.contains(first)) {
            let (common, union) = (common & semi, union | semi);
            if (more == 1 && !common.is_empty()) || self.full.cover(union) || found.cover(union) {
                continue;
            }
            if common.is_empty() {
                found.add(union);
            } else {
                self.extend(semis, common, union, more - 1, found);
            }
        }
    }
}
