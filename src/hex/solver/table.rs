//! What the solver remembers about positions, shared by its threads.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::order::Order;
use crate::game::{BySeat, Seat};
use crate::hex::knowledge::{Bits, Cell, Layout, Proved, Stones, Unproved};
use crate::players::SharedTranspositionTable;

const BUSY_SLOTS: usize = 1 << 14;

/// A position, turned so that it and its half turn look the same.
#[derive(Clone, Copy)]
pub(super) struct Position<const W: usize> {
    pub stones: Stones<W>,
    pub mover: Seat,
    pub key: u128,
    is_turned: bool,
}

impl<const W: usize> Position<W> {
    pub fn new(layout: &Layout<W>, stones: Stones<W>, mover: Seat) -> Self {
        let [first, second] = Seat::ALL.map(|seat| stones[seat].reversed(layout.cells));
        let is_turned = (first, second) < (stones.first, stones.second);
        let stones = if is_turned { BySeat { first, second } } else { stones };
        let words = stones.first.words().into_iter().chain(stones.second.words());
        Self { stones, mover, key: words.fold(1 + mover as u128, stir), is_turned }
    }

    /// Turns what was proved back to the way the position was given.
    pub fn upright(&self, layout: &Layout<W>, proved: Proved<W>) -> Proved<W> {
        if !self.is_turned {
            return proved;
        }
        let by = proved.by.map(|cell: Cell| layout.cells - 1 - cell);
        Proved { by, proof: Bits::reversed(proved.proof, layout.cells) }
    }
}

/// Mixes one more word into a 128-bit hash.
fn stir(hash: u128, word: u64) -> u128 {
    let round = |bits: u128| {
        let product = bits.wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
        product ^ product >> 64
    };
    round(round(hash) ^ u128::from(word))
}

/// Roughly how many more positions it would take to prove that the mover wins, or that it loses.
#[derive(Clone, Copy)]
pub(super) struct Numbers {
    pub win: u64,
    pub loss: u64,
}

/// A position that is not yet solved. Its candidates shrink as they are refuted.
#[derive(Clone, Copy)]
pub(super) struct Node<const W: usize> {
    pub unproved: Unproved<W>,
    pub order: Order,
    pub numbers: Numbers,
    /// The positions that have been examined for it.
    pub work: u64,
}

#[derive(Clone, Copy)]
pub(super) enum Entry<const W: usize> {
    Proved(Proved<W>),
    Open(Node<W>),
}

pub(super) struct Table<const W: usize> {
    entries: SharedTranspositionTable<Entry<W>>,
    /// How many threads are at or below a position. A clash only misleads their choice of work.
    busy: Vec<AtomicU8>,
}

impl<const W: usize> Table<W> {
    pub fn new(bytes: usize) -> Self {
        let busy = (0..BUSY_SLOTS).map(|_| AtomicU8::new(0)).collect();
        Self { entries: SharedTranspositionTable::new(bytes.saturating_sub(BUSY_SLOTS)), busy }
    }

    pub fn get(&self, position: &Position<W>) -> Option<Entry<W>> {
        self.entries.shard(position.key).get(position.key)
    }

    /// Stores an entry, unless another thread has solved the position meanwhile.
    pub fn put(&self, position: &Position<W>, entry: Entry<W>, work: u64) {
        let mut part = self.entries.shard(position.key);
        if !matches!(part.get(position.key), Some(Entry::Proved(_))) {
            part.insert(position.key, entry, work.max(1).ilog2() as u8);
        }
    }

    pub fn threads_at(&self, position: &Position<W>) -> u64 {
        self.busy_slot(position).load(Relaxed).into()
    }

    /// Counts this thread as being at `position` while it does `work`.
    pub fn visit<T>(&self, position: &Position<W>, work: impl FnOnce() -> T) -> T {
        self.busy_slot(position).fetch_add(1, Relaxed);
        let result = work();
        self.busy_slot(position).fetch_sub(1, Relaxed);
        result
    }

    fn busy_slot(&self, position: &Position<W>) -> &AtomicU8 {
        &self.busy[position.key as usize % BUSY_SLOTS]
    }
}
