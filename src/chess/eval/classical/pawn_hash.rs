//! The pawn hash table: caches the terms of pawns and kings, which most moves leave as they are.

use super::pawns;
use super::trace::Totals;
use super::weight::Weight;
use crate::chess::board::{Color, Position, Role};

const INDEX_BITS: u32 = 13;

#[derive(Clone)]
pub(super) struct PawnHashTable(Box<[PawnEntry; 1 << INDEX_BITS]>);

#[derive(Clone, Copy, Debug, Default)]
struct PawnEntry {
    /// The whole key and not a hash, so a hit is never wrong and the cache is never cleared.
    key: [u64; 2],
    score: Weight,
    attack: [Weight; 2],
}

impl Default for PawnHashTable {
    /// An empty entry says that both kings are on a1, so it matches nothing.
    fn default() -> Self {
        Self(
            vec![PawnEntry::default(); 1 << INDEX_BITS].try_into().expect("the length is the same"),
        )
    }
}

impl PawnHashTable {
    #[inline(always)]
    pub fn totals(&mut self, position: &Position) -> Totals {
        let key = [side_key(position, Color::White), side_key(position, Color::Black)];
        let hash = (key[0].wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32) ^ key[1])
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let entry = &mut self.0[(hash >> (64 - INDEX_BITS)) as usize];
        if entry.key != key {
            let mut totals = Totals::default();
            pawns::add_terms(position, &mut totals);
            *entry = PawnEntry { key, score: totals.score, attack: totals.attack };
        }
        Totals { score: entry.score, attack: entry.attack, ..Totals::default() }
    }
}

/// No pawn stands on the first rank, which leaves its bits free for the king's square.
#[inline(always)]
fn side_key(position: &Position, side: Color) -> u64 {
    position.pieces(side, Role::Pawn).0 | position.king(side) as u64
}
