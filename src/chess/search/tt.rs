//! The transposition table (TT), or hash table, which all threads share without locks.
//!
//! Each word is atomic, but an entry and its check bits are two words. A race, like a collision,
//! can therefore pair a position with another's entry, so a stored move is never trusted to be legal.

use std::io::ErrorKind;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::Depth;
use super::available_memory::available_bytes;
use super::ply::Ply;
use super::score::Score;
use crate::chess::board::{Key, Move};
use crate::cpu::{HugePages, prefetch};

pub(crate) const DEFAULT_MEGABYTES: u32 = 16;
pub(crate) const MOST_MEGABYTES: u32 = 1 << 20;

const SLOTS: usize = 3;
const CHECK_BITS: usize = 21;
const CHECK_MASK: u64 = (1 << CHECK_BITS) - 1;
const AGES: u8 = 32;
const NO_EVAL: i16 = i16::MIN;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// There is no score to be trusted.
    None,
    Upper,
    Lower,
    Exact,
}

impl Bound {
    /// Whether a `score` with this bound is known to lie on its own side of `threshold`.
    #[inline(always)]
    pub fn settles(self, score: Score, threshold: Score) -> bool {
        self.includes(if score >= threshold { Self::Lower } else { Self::Upper })
    }

    #[inline(always)]
    pub fn includes(self, side: Self) -> bool {
        self as u8 & side as u8 != 0
    }
}

/// A TT entry: what an earlier search found out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TtEntry {
    pub best_move: Option<Move>,
    pub score: Score,
    pub bound: Bound,
    pub depth: Depth,
    /// The evaluator's own figure. A corrected one would be corrected again when read.
    pub raw_eval: Option<Score>,
    /// The position is or has been a PV node.
    pub tt_pv: bool,
}

impl TtEntry {
    /// What a position that is not in the table reads as.
    pub const MISS: Self = Self {
        best_move: None,
        score: Score::DRAW,
        bound: Bound::None,
        depth: -1,
        raw_eval: None,
        tt_pv: false,
    };
}

/// An entry in 64 bits. Zero is an empty slot.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    #[inline(always)]
    fn new(entry: &TtEntry, ply: Ply, age: u8) -> Self {
        let static_eval = entry.raw_eval.map_or(NO_EVAL, |raw| raw.centipawns() as i16);
        let flags = entry.bound as u8 | u8::from(entry.tt_pv) << 2 | age << 3;
        Self(
            u64::from(entry.best_move.map_or(0, Move::bits))
                | u64::from(entry.score.to_tt(ply) as u16) << 16
                | u64::from(static_eval as u16) << 32
                | u64::from((entry.depth + 2) as u8) << 48
                | u64::from(flags) << 56,
        )
    }

    #[inline(always)]
    fn unpack(self, ply: Ply) -> TtEntry {
        let static_eval = (self.0 >> 32) as i16;
        TtEntry {
            best_move: self.best_move(),
            score: Score::from_tt((self.0 >> 16) as i16, ply),
            bound: match self.0 >> 56 & 3 {
                0 => Bound::None,
                1 => Bound::Upper,
                2 => Bound::Lower,
                _ => Bound::Exact,
            },
            depth: self.depth(),
            raw_eval: (static_eval != NO_EVAL).then_some(Score::from_eval(static_eval.into())),
            tt_pv: self.0 >> 58 & 1 != 0,
        }
    }

    #[inline(always)]
    fn best_move(self) -> Option<Move> {
        Move::from_bits(self.0 as u16)
    }

    #[inline(always)]
    fn with_move(self, best_move: Option<Move>) -> Self {
        Self(self.0 & !0xffff | u64::from(best_move.map_or(0, Move::bits)))
    }

    #[inline(always)]
    fn depth(self) -> Depth {
        Depth::from((self.0 >> 48) as u8) - 2
    }

    /// How many searches have begun since it was written.
    #[inline(always)]
    fn staleness(self, age: u8) -> i32 {
        (age.wrapping_sub((self.0 >> 59) as u8) % AGES).into()
    }
}

/// Three entries and their check bits, in half a cache line.
#[repr(C, align(32))]
struct Bucket {
    checks: AtomicU64,
    entries: [AtomicU64; SLOTS],
}

const _: () = assert!(size_of::<Bucket>() == 32);

/// The slot whose check bits are the key's. They are its lowest bits, and the index its highest.
#[inline(always)]
fn matching_slot(checks: u64, key: Key) -> Option<usize> {
    const ONES: u64 = 1 | 1 << CHECK_BITS | 1 << (2 * CHECK_BITS);
    let differences = checks ^ ((key.0 & CHECK_MASK) * ONES);
    // Subtracting one from each field borrows from the top bit of the first that is zero.
    let zeros = differences.wrapping_sub(ONES) & !differences & ONES << (CHECK_BITS - 1);
    (zeros != 0).then_some((zeros.trailing_zeros() as usize / CHECK_BITS).min(SLOTS - 1))
}

/// The system would not give the memory.
#[derive(Debug, thiserror::Error)]
#[error("cannot get {megabytes} MB for the hash table: {cause}")]
pub(crate) struct AllocationError {
    megabytes: u32,
    cause: std::io::Error,
}

/// The table's memory. The system supplies each page only as it is first touched, which is far too
/// slow to be left to a search on the clock, so the first clearing touches them all.
pub(super) struct TtMemory {
    map: HugePages<u8>,
    age: u8,
    is_cleared: bool,
}

impl TtMemory {
    pub fn new(megabytes: u32) -> Result<Self, AllocationError> {
        let bytes = (megabytes.max(1) as usize).saturating_mul(1 << 20);
        let map =
            HugePages::try_zeroed(bytes).map_err(|cause| AllocationError { megabytes, cause })?;
        Ok(Self { map, age: 0, is_cleared: false })
    }

    /// After an error the old table stays. It is given back before the new one takes any memory.
    pub fn resize(&mut self, megabytes: u32) -> Result<(), AllocationError> {
        let (held, wanted) = (self.map.len(), (megabytes as usize).saturating_mul(1 << 20));
        if wanted > held && available_bytes(held).is_some_and(|available| wanted > available) {
            return Err(AllocationError { megabytes, cause: ErrorKind::OutOfMemory.into() });
        }
        if wanted != held {
            *self = Self::new(megabytes)?;
            self.clear();
        }
        Ok(())
    }

    pub fn clear(&mut self) {
        const SHARE: usize = 64 << 20;
        match self.map.len() {
            _ if self.is_cleared => {}
            ..=SHARE => self.map.fill(0),
            _ => self.map.par_chunks_mut(SHARE).for_each(|share| share.fill(0)),
        }
        (self.age, self.is_cleared) = (0, true);
    }

    /// The table for a new search, to which all earlier entries are one search older.
    pub fn begin_search(&mut self) -> TranspositionTable<'_> {
        (self.age, self.is_cleared) = ((self.age + 1) % AGES, false);
        let count = self.map.len() / size_of::<Bucket>();
        // SAFETY: the map is page-aligned, any bits make a bucket, and the map stays exclusively
        // borrowed for as long as the atomics are in use.
        let buckets = unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().cast(), count) };
        TranspositionTable { buckets, age: self.age }
    }
}

/// A thread's handle on the TT during one search.
#[doc(alias("TT", "hash table"))]
#[derive(Clone, Copy)]
pub(super) struct TranspositionTable<'a> {
    buckets: &'a [Bucket],
    age: u8,
}

impl TranspositionTable<'_> {
    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        &self.buckets[((u128::from(key.0) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: Key, ply: Ply) -> TtEntry {
        let bucket = self.bucket(key);
        let slot = matching_slot(bucket.checks.load(Relaxed), key);
        match slot.map(|slot| bucket.entries[slot].load(Relaxed)) {
            None | Some(0) => TtEntry::MISS,
            Some(bits) => Packed(bits).unpack(ply),
        }
    }

    #[inline(always)]
    pub fn store(&self, key: Key, ply: Ply, mut entry: TtEntry) {
        debug_assert!(entry.score < Score::INFINITE && entry.score > -Score::INFINITE);
        let bucket = self.bucket(key);
        let checks = bucket.checks.load(Relaxed);
        let Some(slot) = matching_slot(checks, key) else {
            let slot = self.least_valuable(bucket);
            let others = checks & !(CHECK_MASK << (slot * CHECK_BITS));
            bucket.checks.store(others | (key.0 & CHECK_MASK) << (slot * CHECK_BITS), Relaxed);
            return bucket.entries[slot].store(Packed::new(&entry, ply, self.age).0, Relaxed);
        };
        let old = Packed(bucket.entries[slot].load(Relaxed));
        entry.best_move = entry.best_move.or(old.best_move());
        let is_worth_more = entry.bound == Bound::Exact
            || old.staleness(self.age) > 0
            || entry.depth + 4 + 2 * Depth::from(entry.tt_pv) > old.depth();
        let kept = if is_worth_more { Packed::new(&entry, ply, self.age) } else { old };
        // Even a shallow search's move is more recent than the old one.
        bucket.entries[slot].store(kept.with_move(entry.best_move).0, Relaxed);
    }

    /// Replacement scheme: the slot with the least depth, counting each search of age as four
    /// plies.
    #[inline(always)]
    fn least_valuable(&self, bucket: &Bucket) -> usize {
        let mut least = i32::MAX;
        for slot in 0..SLOTS {
            let entry = Packed(bucket.entries[slot].load(Relaxed));
            let worth = entry.depth() - 4 * entry.staleness(self.age);
            least = least.min(if entry.0 == 0 { i32::MIN } else { worth << 2 } | slot as i32);
        }
        (least as usize & 3).min(SLOTS - 1)
    }

    /// Thousandths of a sample of the table that this search has written.
    pub fn hashfull(&self) -> u32 {
        let sample = self.buckets.iter().flat_map(|bucket| &bucket.entries).take(1000);
        let entries = sample.map(|entry| Packed(entry.load(Relaxed)));
        entries.filter(|entry| entry.0 != 0 && entry.staleness(self.age) == 0).count() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::board::Square;

    fn entry(depth: Depth) -> TtEntry {
        TtEntry {
            best_move: Some(Move::normal(Square::E2, Square::E4)),
            score: Score::from_eval(-321),
            bound: Bound::Lower,
            depth,
            raw_eval: Some(Score::from_eval(-45)),
            tt_pv: false,
        }
    }

    /// Keys that differ only in their check bits, and so share a bucket.
    fn key(number: u64) -> Key {
        Key(0xabcd << 48 | number)
    }

    #[test]
    fn an_entry_comes_back_whole_and_only_for_its_own_key() {
        let mut memory = TtMemory::new(1).unwrap();
        let tt = memory.begin_search();
        let only_eval = TtEntry { raw_eval: Some(Score::DRAW), ..TtEntry::MISS };
        let stored = [entry(-1), TtEntry { tt_pv: true, ..entry(245) }, only_eval];
        let keys = [key(1), key(CHECK_MASK), key(1 << 20)];
        keys.iter().zip(stored).for_each(|(&key, entry)| tt.store(key, Ply::ROOT, entry));
        assert_eq!(keys.map(|key| tt.probe(key, Ply::ROOT)), stored);
        for stranger in [key(0), key(2), Key(1)] {
            assert_eq!(tt.probe(stranger, Ply::ROOT), TtEntry::MISS);
        }
    }

    #[test]
    fn a_result_without_a_move_keeps_the_old_one_and_a_shallow_result_spares_a_deep_one() {
        let mut memory = TtMemory::new(1).unwrap();
        let tt = memory.begin_search();
        tt.store(key(1), Ply::ROOT, entry(8));
        tt.store(key(1), Ply::ROOT, TtEntry { best_move: None, ..entry(9) });
        tt.store(key(1), Ply::ROOT, entry(0));
        assert_eq!(tt.probe(key(1), Ply::ROOT), entry(9));

        let best_move = Some(Move::normal(Square::D2, Square::D4));
        tt.store(key(1), Ply::ROOT, TtEntry { best_move, ..entry(0) });
        assert_eq!(tt.probe(key(1), Ply::ROOT), TtEntry { best_move, ..entry(9) });
    }

    #[test]
    fn the_shallowest_or_stalest_entry_makes_room_even_as_the_age_wraps() {
        let mut memory = TtMemory::new(1).unwrap();
        memory.age = AGES - 2;
        memory.begin_search().store(key(1), Ply::ROOT, entry(7));
        let tt = memory.begin_search();
        for (number, depth) in [(2, 5), (3, 2), (4, 6), (5, 0)] {
            tt.store(key(number), Ply::ROOT, entry(depth));
        }
        let depths = [1, 2, 3, 4, 5].map(|number| tt.probe(key(number), Ply::ROOT).depth);
        assert_eq!(depths, [-1, 5, -1, 6, 0]);
    }
}
