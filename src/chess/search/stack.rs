//! The search stack, with an entry for each ply, and repetition detection along it.

use std::ops::{Index, IndexMut};

use super::Depth;
use super::correction_history::CorrectionSlots;
use super::history::{ButterflyIndex, PieceTo};
use super::ply::Ply;
use super::score::Score;
use crate::chess::board::{Bitboard, Key, Move, Position};
use crate::cpu::Cpu;

/// What the search remembers about one ply.
#[derive(Clone, Copy, Default)]
pub(super) struct StackEntry {
    key: Key,
    occupied: Bitboard,
    /// Plies since the last capture, pawn's move or null move, before which nothing can recur.
    reversible_plies: u16,
    pub correction_slots: CorrectionSlots,
    /// The corrected static evaluation, unless in check.
    pub static_eval: Option<Score>,
    /// The position is or has been a PV node.
    pub tt_pv: bool,
    /// The move being searched from here; `None` for a null move.
    pub piece_to: Option<PieceTo>,
    /// That move's index in butterfly history, if it is quiet.
    pub butterfly: Option<ButterflyIndex>,
    /// That move's place in the move loop's order, from one; 0 for a move made elsewhere.
    pub move_number: i32,
    /// That move's LMR reduction, in plies.
    pub reduction: Depth,
    /// Cutoff count: how many nodes on this ply have failed high since their grandparent began.
    pub cutoffs: u32,
    /// Killer move: the quiet move that last caused a cutoff on this ply.
    pub killer: Option<Move>,
}

pub(super) struct SearchStack<'a> {
    entries: [StackEntry; Ply::COUNT],
    /// The keys of the game before the root, oldest first.
    earlier: &'a [Key],
}

impl<'a> SearchStack<'a> {
    pub fn new(root: &Position, earlier: &'a [Key]) -> Self {
        let mut stack = Self { entries: [StackEntry::default(); Ply::COUNT], earlier };
        stack.set(Ply::ROOT, root, earlier.len() as u16);
        stack
    }

    /// Records the position that the previous ply's move leads to.
    #[inline(always)]
    pub fn arrive(&mut self, ply: Ply, position: &Position) {
        let parent = &self[ply.back(1)];
        self.set(
            ply,
            position,
            if parent.piece_to.is_some() { parent.reversible_plies + 1 } else { 0 },
        );
    }

    #[inline(always)]
    fn set(&mut self, ply: Ply, position: &Position, known_plies: u16) {
        // Spelt out, since `array::map` is not inlined here.
        let recent =
            [self[ply.back(1)].piece_to, self[ply.back(2)].piece_to, self[ply.back(3)].piece_to];
        let correction_slots = CorrectionSlots::new(position, recent);
        let entry = &mut self[ply];
        entry.correction_slots = correction_slots;
        entry.key = position.key();
        entry.occupied = position.occupied();
        entry.reversible_plies = known_plies.min(position.halfmove_clock());
    }

    /// The moves one, two and four plies back, which index continuation history.
    #[inline(always)]
    pub fn recent_moves(&self, ply: Ply) -> [Option<PieceTo>; 3] {
        [self[ply.back(1)].piece_to, self[ply.back(2)].piece_to, self[ply.back(4)].piece_to]
    }

    /// Whether the position is drawn by repetition. After the root once is enough, since whoever
    /// chose to repeat it can do so again. The game's own past counts as the rules count it.
    #[inline(always)]
    pub fn is_repetition(&self, ply: Ply) -> bool {
        let StackEntry { key, reversible_plies, .. } = self[ply];
        let mut was_met = false;
        let mut distance = 4;
        while distance <= usize::from(reversible_plies) {
            let earlier_key = match ply.index().checked_sub(distance) {
                Some(index) => self.entries[index].key,
                None => self.earlier[self.earlier.len() + ply.index() - distance],
            };
            if earlier_key == key {
                if was_met || distance < ply.index() {
                    return true;
                }
                was_met = true;
            }
            distance += 2;
        }
        false
    }

    /// Upcoming repetition: whether one move would bring back a position met since the root.
    #[inline(always)]
    pub fn has_upcoming_repetition(&self, cpu: impl Cpu, ply: Ply, position: &Position) -> bool {
        let mut distance = 3;
        while u16::from(distance) <= self[ply].reversible_plies
            && usize::from(distance) < ply.index()
        {
            let ancestor = &self[ply.back(distance)];
            let left = position.occupied() & !ancestor.occupied;
            if left.count() == 1 {
                let entered = ancestor.occupied & !position.occupied();
                let way_back = Move::normal(left.lowest(), entered.lowest());
                if position.likely_key_after(way_back) == ancestor.key
                    && position.is_legal(cpu, way_back)
                {
                    return true;
                }
            }
            distance += 2;
        }
        false
    }
}

impl Index<Ply> for SearchStack<'_> {
    type Output = StackEntry;

    #[inline(always)]
    fn index(&self, ply: Ply) -> &StackEntry {
        &self.entries[ply.index()]
    }
}

impl IndexMut<Ply> for SearchStack<'_> {
    #[inline(always)]
    fn index_mut(&mut self, ply: Ply) -> &mut StackEntry {
        &mut self.entries[ply.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Chess;
    use crate::cpu::Baseline;
    use crate::game::Game;

    const THERE_AND_BACK: &str = "g1f3 g8f6 f3g1 f6g8";

    /// Whether the end of `line` repeats, and whether it could, after a game of `played`.
    fn repetition(played: &str, line: &str) -> (bool, bool) {
        let mut game = Chess::new(Position::start(), false);
        played.split_whitespace().for_each(|text| game.play(game.parse_move(text).unwrap()));
        let (mut position, mut ply) = (*game.position(), Ply::ROOT);
        let mut stack = SearchStack::new(&position, game.earlier_keys());
        for text in line.split_whitespace() {
            let chosen = position.parse_move(text).ok();
            stack[ply].piece_to = chosen.map(|chosen| PieceTo::of(&position, chosen));
            match chosen {
                Some(chosen) => position = position.after(chosen),
                None => position.pass(Baseline),
            }
            ply = ply.next();
            stack.arrive(ply, &position);
        }
        (stack.is_repetition(ply), stack.has_upcoming_repetition(Baseline, ply, &position))
    }

    #[test]
    fn one_repetition_is_a_draw_only_after_the_root() {
        assert!(!repetition("", THERE_AND_BACK).0);
        assert!(repetition("", "g1f3 g8f6 f3g1 f6g8 g1f3").0);
        assert!(repetition(THERE_AND_BACK, THERE_AND_BACK).0);
        assert!(!repetition(THERE_AND_BACK, "g1f3").0);
    }

    #[test]
    fn no_repetition_is_seen_across_a_null_move() {
        assert_eq!(repetition("", "b1c3 b8c6 g1f3 null f3g1 null"), (false, false));
    }

    #[test]
    fn a_repetition_is_seen_one_move_ahead_unless_it_is_of_the_root() {
        assert!(repetition("", "e2e4 g8f6 g1f3 f6g8").1);
        assert!(!repetition("", "g1f3 g8f6 f3g1").1);
        assert!(!repetition("", "e2e4 g8f6 g1f3 f6h5").1);
    }
}
