//! What the solver's threads share: the transposition table (TT), and the zones of their proofs.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use super::resistance::Order;
use super::zone::Zone;
use super::zone_table::ZoneTable;
use crate::game::{BySeat, Seat};
use crate::hex::knowledge::{Bits, BoardLayout, Cell, Proved, Stones, Unproved};
use crate::players::SharedTranspositionTable;

const BUSY_SLOTS: usize = 1 << 14;
/// Each side's zones get at most one part in this many of the memory.
const ZONE_PARTS: usize = 8;

/// A position in the canonical one of its two 180° rotations.
#[derive(Clone, Copy)]
pub(super) struct CanonicalPosition<const W: usize> {
    pub stones: Stones<W>,
    pub mover: Seat,
    pub key: u128,
    is_turned: bool,
}

impl<const W: usize> CanonicalPosition<W> {
    pub fn new(layout: &BoardLayout<W>, stones: Stones<W>, mover: Seat) -> Self {
        let turned = BySeat::from_fn(|seat| stones[seat].reversed(layout.cells));
        let is_turned = (turned.first, turned.second) < (stones.first, stones.second);
        let stones = if is_turned { turned } else { stones };
        let words = stones.first.words().into_iter().chain(stones.second.words());
        Self { stones, mover, key: words.fold(1 + mover as u128, mix), is_turned }
    }

    /// Turns what was proved back to the way the position was given.
    pub fn upright(&self, layout: &BoardLayout<W>, proved: Proved<W>) -> Proved<W> {
        if !self.is_turned {
            return proved;
        }
        let by = proved.by.map(|cell: Cell| layout.cells - 1 - cell);
        Proved { by, proof: Bits::reversed(proved.proof, layout.cells) }
    }
}

/// Mixes one more word into a 128-bit hash.
fn mix(hash: u128, word: u64) -> u128 {
    let round = |bits: u128| {
        let product = bits.wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
        product ^ product >> 64
    };
    round(round(hash) ^ u128::from(word))
}

/// The proof number (`win`) and disproof number (`loss`): roughly how many more positions it would
/// take to prove that the mover wins, or that it loses.
#[derive(Clone, Copy)]
pub(super) struct ProofNumbers {
    pub win: u64,
    pub loss: u64,
}

/// A position that is not yet solved. Its candidates shrink as they are refuted.
#[derive(Clone, Copy)]
pub(super) struct OpenNode<const W: usize> {
    pub unproved: Unproved<W>,
    /// There is none until the position is first expanded.
    pub order: Option<Order>,
    pub numbers: ProofNumbers,
    /// The positions that have been examined for it.
    pub work: u64,
}

#[derive(Clone, Copy)]
pub(super) enum SolverEntry<const W: usize> {
    Proved(Proved<W>),
    Open(OpenNode<W>),
}

pub(super) struct SolverTt<const W: usize> {
    entries: SharedTranspositionTable<SolverEntry<W>>,
    zones: BySeat<RwLock<ZoneTable<W>>>,
    /// How many threads are at or below a position. A clash only misleads their choice of work.
    busy: Vec<AtomicU8>,
}

impl<const W: usize> SolverTt<W> {
    pub fn new(bytes: usize) -> Self {
        let busy = (0..BUSY_SLOTS).map(|_| AtomicU8::new(0)).collect();
        let zone_bytes = (bytes / ZONE_PARTS).min(ZoneTable::<W>::MOST_BYTES);
        let zones = BySeat::from_fn(|_| RwLock::new(ZoneTable::new(zone_bytes)));
        let entries =
            SharedTranspositionTable::new(bytes.saturating_sub(BUSY_SLOTS + 2 * zone_bytes));
        Self { entries, zones, busy }
    }

    pub fn zones(&self, winner: Seat) -> RwLockReadGuard<'_, ZoneTable<W>> {
        self.zones[winner].read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps a proof's zone, both ways up.
    pub fn add_zone(
        &self,
        layout: &BoardLayout<W>,
        position: &CanonicalPosition<W>,
        Proved { by, proof }: Proved<W>,
    ) {
        let winner = if by.is_some() { position.mover } else { !position.mover };
        let by = by.map(Bits::only).unwrap_or_default();
        let zone = Zone::new(layout, winner, position.stones[winner] | by, proof - by);
        let mut zones = self.zones[winner].write().unwrap_or_else(PoisonError::into_inner);
        zones.add(layout, zone);
        zones.add(layout, zone.turned(layout));
    }

    pub fn get(&self, position: &CanonicalPosition<W>) -> Option<SolverEntry<W>> {
        self.entries.shard(position.key).get(position.key)
    }

    /// Stores an entry, unless another thread has solved the position meanwhile.
    pub fn put(&self, position: &CanonicalPosition<W>, entry: SolverEntry<W>, work: u64) {
        let mut part = self.entries.shard(position.key);
        if !matches!(part.get(position.key), Some(SolverEntry::Proved(_))) {
            part.insert(position.key, entry, work.max(1).ilog2() as u8);
        }
    }

    pub fn threads_at(&self, position: &CanonicalPosition<W>) -> u64 {
        self.busy_slot(position).load(Relaxed).into()
    }

    /// Counts this thread as being at `position` while it does `work`.
    pub fn visit<T>(&self, position: &CanonicalPosition<W>, work: impl FnOnce() -> T) -> T {
        self.busy_slot(position).fetch_add(1, Relaxed);
        let result = work();
        self.busy_slot(position).fetch_sub(1, Relaxed);
        result
    }

    fn busy_slot(&self, position: &CanonicalPosition<W>) -> &AtomicU8 {
        &self.busy[position.key as usize % BUSY_SLOTS]
    }
}
