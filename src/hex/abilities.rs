//! What the general solver needs to know about Hex.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;

use super::cells::CellSet;
use super::chain::held_chain;
use super::count::{Crossing, Joins};
use super::rules::{Hex, Move};
use crate::game::{Point, Searchable, Verdict};

/// Ranking more cells than these by the race would make one position slow enough to delay a stop.
const MOST_RACED: usize = 64;

impl Hex {
    /// If one more stone would give the opponent a chain of bridges, only that cell and the cells
    /// of those bridges can stop it. Where nothing stops every such stone, any cell will do.
    fn defences(&self) -> CellSet {
        let opponent = !self.to_move;
        let mut defences = self.empty;
        for cell in self.empty.points() {
            let mut threatened = *self;
            threatened.place(cell, opponent);
            let Some(chain) = held_chain(&threatened, opponent) else { continue };
            let carriers = chain.iter().flat_map(|bridge| bridge.carrier);
            defences = defences & carriers.chain([cell]).collect();
            if defences.is_empty() {
                return cell.into();
            }
        }
        defences
    }

    /// How far behind a stone on `cell` leaves the side to move in the race for a chain.
    fn lag_after(&self, cell: Point) -> (bool, i32) {
        let mut next = *self;
        next.place(cell, self.to_move);
        let [own, opponent] = [self.to_move, !self.to_move].map(|seat| {
            let crossing = Crossing { position: &next, seat, joins: Joins::Bridged };
            i32::from(crossing.missing().unwrap_or(u16::MAX))
        });
        (own > 0, own - opponent)
    }
}

impl Searchable for Hex {
    /// A large board does not fit, so this is a 128-bit hash of it.
    fn key(&self) -> u128 {
        let mut hasher = DefaultHasher::new();
        (self.stones, self.to_move).hash(&mut hasher);
        let low = hasher.finish();
        hasher.write_u8(0);
        u128::from(hasher.finish()) << 64 | u128::from(low)
    }

    /// Any swap. Then a win, or else a forced block, or else the cells that meet every threat,
    /// the likeliest first. That keeps the verdict, though not always the slowest loss.
    fn extend_with_best_tries(&self, moves: &mut Vec<Move>) {
        moves.extend(self.can_swap().then_some(Move::Swap));
        let urgent = |seat| self.winning_cells(seat).points().next();
        let mut cells: Vec<_> = match urgent(self.to_move).or_else(|| urgent(!self.to_move)) {
            Some(cell) => vec![cell],
            None => self.defences().points().collect(),
        };
        cells.sort_by_key(|&cell| self.remoteness(cell));
        if cells.len() <= MOST_RACED {
            cells.sort_by_cached_key(|&cell| self.lag_after(cell));
        }
        moves.extend(cells.into_iter().map(Move::Place));
    }

    /// A chain of bridges wins, unless it can still be taken over by a swap.
    fn possible_verdicts(&self) -> RangeInclusive<Verdict> {
        if !self.can_swap() && held_chain(self, !self.to_move).is_some() {
            Verdict::Loss..=Verdict::Loss
        } else if held_chain(self, self.to_move).is_some() {
            Verdict::Win..=Verdict::Win
        } else {
            Verdict::Loss..=Verdict::Win
        }
    }
}
