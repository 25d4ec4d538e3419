//! A transposition table (TT) for any game, which grows up to a cap and then replaces entries.

use std::sync::{Mutex, MutexGuard, PoisonError};

const SHARDS: usize = 64;

/// A sharded table, so that threads seldom contend and growing one takes little extra memory.
pub(crate) struct SharedTranspositionTable<V>(Vec<Mutex<TranspositionTable<V>>>);

impl<V: Copy> SharedTranspositionTable<V> {
    /// An empty table that will never take more than `bytes`.
    pub fn new(bytes: usize) -> Self {
        // A shard that grows leaves its old memory with the allocator for a while.
        Self(
            (0..SHARDS)
                .map(|_| Mutex::new(TranspositionTable::new(bytes / SHARDS / 4 * 3)))
                .collect(),
        )
    }

    /// The shard that holds `key`.
    pub fn shard(&self, key: u128) -> MutexGuard<'_, TranspositionTable<V>> {
        self.0[hash(key) as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Two-way buckets of entries. Full keys are stored, so there are no false hits.
pub(crate) struct TranspositionTable<V> {
    buckets: Vec<Bucket<V>>,
    most_buckets: usize,
    used: usize,
}

type Bucket<V> = [Option<Slot<V>>; 2];

#[derive(Clone, Copy)]
struct Slot<V> {
    /// In halves, since a `u128` would pad the slot to its own alignment.
    key: [u64; 2],
    effort: u8,
    value: V,
}

/// Spreads keys evenly over 64 bits.
fn hash(key: u128) -> u64 {
    let mix = |bits: u64| {
        let product = u128::from(bits) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    let [low, high] = halves(key);
    mix(mix(low) ^ high.rotate_left(29))
}

fn halves(key: u128) -> [u64; 2] {
    [key as u64, (key >> 64) as u64]
}

impl<V: Copy> TranspositionTable<V> {
    /// An empty table that will never take more than `bytes`. It starts small, so that a small
    /// search costs little.
    pub fn new(bytes: usize) -> Self {
        let most_buckets = (bytes / size_of::<Bucket<V>>()).max(1);
        Self { buckets: vec![[None; 2]; most_buckets.min(64)], most_buckets, used: 0 }
    }

    pub fn get(&self, key: u128) -> Option<V> {
        let bucket = &self.buckets[self.index(key)];
        bucket.iter().flatten().find(|slot| slot.key == halves(key)).map(|slot| slot.value)
    }

    /// Stores a value. In a full bucket it replaces the entry that took less `effort` to find.
    pub fn insert(&mut self, key: u128, value: V, effort: u8) {
        if self.used > self.buckets.len() && self.buckets.len() < self.most_buckets {
            self.grow();
        }
        let index = self.index(key);
        let priority = |slot: &&mut Option<Slot<V>>| match slot {
            Some(slot) if slot.key == halves(key) => -2,
            None => -1,
            Some(slot) => i16::from(slot.effort),
        };
        if let Some(slot) = self.buckets[index].iter_mut().min_by_key(priority) {
            self.used += usize::from(slot.is_none());
            *slot = Some(Slot { key: halves(key), effort, value });
        }
    }

    fn grow(&mut self) {
        let larger = vec![[None; 2]; (self.buckets.len() * 4).min(self.most_buckets)];
        let old = std::mem::replace(&mut self.buckets, larger);
        self.used = 0;
        for Slot { key: [low, high], effort, value } in old.into_iter().flatten().flatten() {
            self.insert(u128::from(high) << 64 | u128::from(low), value, effort);
        }
    }

    fn index(&self, key: u128) -> usize {
        ((u128::from(hash(key)) * self.buckets.len() as u128) >> 64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_to_its_cap_and_never_gives_another_keys_value() {
        let mut table = TranspositionTable::new(100_000);
        table.insert(0, 0, u8::MAX);
        for key in 1..50_000_u32 {
            table.insert(u128::from(key) << 56, key, 0);
        }
        assert!(size_of_val(&table.buckets[..]) <= 100_000);
        assert_eq!(table.get(0), Some(0), "the costliest value stays");
        let found = |key| table.get(u128::from(key) << 56).inspect(|&value| assert_eq!(value, key));
        assert_eq!((0..60_000_u32).filter_map(found).count(), table.buckets.len() * 2);
    }
}
