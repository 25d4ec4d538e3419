//! Transpositions: finds the node that a position has got by another order of moves.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::node::TreeNode;
use crate::hex::policy_value::Situation;

/// A table of this many takes under a megabyte. A full one is emptied, and the nodes that matter
/// come back with the next simulations that pass them.
const MOST_POSITIONS: usize = 28_000;

/// The most visited node of each position, by a hash of its stones.
#[derive(Default)]
pub(super) struct Transpositions(Mutex<HashMap<u64, Entry>>);

struct Entry {
    node: Weak<TreeNode>,
    visits: u32,
}

impl Transpositions {
    pub fn find(&self, situation: &Situation) -> Option<Arc<TreeNode>> {
        self.lock().get(&key(situation))?.node.upgrade()
    }

    /// Takes note of a node that now has so many `visits`.
    pub fn note(&self, situation: &Situation, node: &Arc<TreeNode>, visits: u32) {
        let (key, mut entries) = (key(situation), self.lock());
        if entries.len() == MOST_POSITIONS {
            entries.clear();
        }
        if entries.get(&key).is_none_or(|it| it.visits < visits || it.node.strong_count() == 0) {
            entries.insert(key, Entry { node: Arc::downgrade(node), visits });
        }
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<u64, Entry>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Within one tree, the stones tell whose turn it is.
fn key(situation: &Situation) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(situation.stones)
}
