//! The line from the root to the current node, and the repetitions along it.

use std::ops::{Index, IndexMut};

use super::history::{QuietKey, Step};
use super::score::Score;
use crate::chess::board::{Bitboard, Key, Move, Position};
use crate::cpu::Cpu;

/// A distance from the root. One byte indexes 256 frames with no bounds check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ply(u8);

impl Ply {
    pub const ROOT: Self = Self(0);
    /// No move is made from here. The last frames stay blank, to be read as those before the root.
    pub const DEEPEST: Self = Self(245);

    #[cfg(test)]
    pub fn new(count: u8) -> Self {
        Self(count)
    }

    #[inline(always)]
    pub fn count(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }

    #[inline(always)]
    pub fn back(self, plies: u8) -> Self {
        Self(self.0.wrapping_sub(plies))
    }
}

/// What the search remembers about one position on the path.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    key: Key,
    occupied: Bitboard,
    /// Plies since the last capture, pawn's move or null move, before which nothing can recur.
    reversible_plies: u16,
    /// The corrected evaluation, unless in check.
    pub evaluation: Option<Score>,
    /// The move being searched from here; `None` for a null move.
    pub step: Option<Step>,
    /// That move's place in the history, if it is quiet.
    pub quiet: Option<QuietKey>,
    /// The plies by which that move's search is reduced.
    pub reduction: i32,
    /// How many nodes on this ply have failed high since their grandparent began.
    pub cutoffs: u32,
    /// The quiet move that last refuted a sibling.
    pub killer: Option<Move>,
}

pub(super) struct Path<'a> {
    frames: [Frame; 256],
    /// The keys of the game before the root, oldest first.
    earlier: &'a [Key],
}

impl<'a> Path<'a> {
    pub fn new(root: &Position, earlier: &'a [Key]) -> Self {
        let mut path = Self { frames: [Frame::default(); 256], earlier };
        path.set(Ply::ROOT, root, earlier.len() as u16);
        path
    }

    /// Records the position that the move in the frame before `ply` leads to.
    #[inline(always)]
    pub fn arrive(&mut self, ply: Ply, position: &Position) {
        let parent = &self[ply.back(1)];
        self.set(
            ply,
            position,
            if parent.step.is_some() { parent.reversible_plies + 1 } else { 0 },
        );
    }

    #[inline(always)]
    fn set(&mut self, ply: Ply, position: &Position, known_plies: u16) {
        let frame = &mut self[ply];
        frame.key = position.key();
        frame.occupied = position.occupied();
        frame.reversible_plies = known_plies.min(position.halfmove_clock());
    }

    /// The last moves before `ply`, that continuation history looks back on.
    #[inline(always)]
    pub fn recent_steps(&self, ply: Ply) -> [Option<Step>; 3] {
        [self[ply.back(1)].step, self[ply.back(2)].step, self[ply.back(4)].step]
    }

    /// Whether the position is drawn by repetition. After the root once is enough, since whoever
    /// chose to repeat it can do so again. The game's own past counts as the rules count it.
    #[inline(always)]
    pub fn repeats(&self, ply: Ply) -> bool {
        let Frame { key, reversible_plies, .. } = self[ply];
        let mut was_met = false;
        let mut distance = 4;
        while distance <= usize::from(reversible_plies) {
            let earlier_key = match ply.index().checked_sub(distance) {
                Some(index) => self.frames[index].key,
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

    /// Whether one move would bring back a position met since the root.
    #[inline(always)]
    pub fn can_repeat(&self, cpu: impl Cpu, ply: Ply, position: &Position) -> bool {
        let mut distance = 3;
        while u16::from(distance) <= self[ply].reversible_plies && distance < ply.0 {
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

impl Index<Ply> for Path<'_> {
    type Output = Frame;

    #[inline(always)]
    fn index(&self, ply: Ply) -> &Frame {
        &self.frames[ply.index()]
    }
}

impl IndexMut<Ply> for Path<'_> {
    #[inline(always)]
    fn index_mut(&mut self, ply: Ply) -> &mut Frame {
        &mut self.frames[ply.index()]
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
        let mut path = Path::new(&position, game.earlier_keys());
        for text in line.split_whitespace() {
            let chosen = position.parse_move(text).ok();
            path[ply].step = chosen.map(|chosen| Step::of(&position, chosen));
            match chosen {
                Some(chosen) => position = position.after(chosen),
                None => position.pass(Baseline),
            }
            ply = ply.next();
            path.arrive(ply, &position);
        }
        (path.repeats(ply), path.can_repeat(Baseline, ply, &position))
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
