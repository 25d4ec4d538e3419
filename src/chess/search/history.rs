//! The history heuristic for move ordering: butterfly, capture, continuation and pawn history.

use bytemuck::{Pod, Zeroable};

use super::board_half::BoardHalf;
use super::tunables;
use crate::chess::board::{Move, Piece, Position, Role, Square};
use crate::cpu::{Cpu, Shorts};

/// A history score with history gravity: the nearer it is to its limit, the less a bonus moves it.
#[doc(alias = "gravity")]
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct HistoryEntry(i16);

impl HistoryEntry {
    pub const LIMIT: i32 = 1 << 14;

    #[inline(always)]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    pub fn update(&mut self, bonus: i32) {
        debug_assert!(bonus.abs() <= Self::LIMIT);
        self.update_beside(self.get(), bonus);
    }

    /// The same, with gravity by what is already `known` of the move, here and in other entries.
    #[inline(always)]
    fn update_beside(&mut self, known: i32, bonus: i32) {
        let moved = self.get() + bonus - known * bonus.abs() / Self::LIMIT;
        self.0 = moved.clamp(-Self::LIMIT, Self::LIMIT) as i16;
    }
}

/// A move as its piece and destination. It is taken before the move is made.
#[derive(Clone, Copy, Debug)]
pub(super) struct PieceTo {
    pub piece: Piece,
    pub to: Square,
}

impl PieceTo {
    #[inline(always)]
    pub fn of(position: &Position, legal_move: Move) -> Self {
        Self { piece: position.mover(legal_move), to: legal_move.to() }
    }
}

/// A value for each [`PieceTo`]. It is aligned, so that a [`BoardHalf`] is one cache line.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(64))]
pub(super) struct PieceToTable<T>([[T; 64]; 12]);

impl<T> std::ops::Index<PieceTo> for PieceToTable<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, piece_to: PieceTo) -> &T {
        &self.0[piece_to.piece][piece_to.to]
    }
}

impl<T> std::ops::IndexMut<PieceTo> for PieceToTable<T> {
    #[inline(always)]
    fn index_mut(&mut self, piece_to: PieceTo) -> &mut T {
        &mut self.0[piece_to.piece][piece_to.to]
    }
}

/// The index of butterfly history: side, from and to, and whether each square is threatened, since
/// a move that flees or enters an attack behaves quite differently.
#[derive(Clone, Copy, Debug)]
pub(super) struct ButterflyIndex(u16);

impl ButterflyIndex {
    const ROWS: usize = 1 << 9;

    #[inline(always)]
    pub fn of(position: &Position, quiet: Move) -> Self {
        Self::new(position, quiet.from(), quiet.to())
    }

    #[inline(always)]
    pub fn new(position: &Position, from: Square, to: Square) -> Self {
        let threats = position.threats();
        Self(
            to as u16
                | u16::from(threats.contains(to)) << 6
                | (from as u16) << 7
                | u16::from(threats.contains(from)) << 13
                | (position.side_to_move() as u16) << 14,
        )
    }

    #[inline(always)]
    fn to(self) -> Square {
        Square::from_low_bits(self.0 as u8)
    }

    /// All but the target. Its lowest bit is whether the target is threatened.
    #[inline(always)]
    fn row(self) -> usize {
        usize::from(self.0 >> 6) % Self::ROWS
    }
}

#[derive(Zeroable)]
#[repr(align(64))]
struct Butterfly([[HistoryEntry; 64]; ButterflyIndex::ROWS]);

/// One thread's move histories.
#[derive(Zeroable)]
pub(super) struct MoveHistory {
    /// Butterfly history (main history).
    quiet: Butterfly,
    /// Capture history: by piece-to, victim, and whether the victim is defended.
    noisy: PieceToTable<[[HistoryEntry; 2]; 6]>,
    /// Continuation history: by an earlier move's piece-to, then by the move's own. One ply back it
    /// is counter-move history, and two plies back follow-up history.
    continuation: PieceToTable<PieceToTable<HistoryEntry>>,
    /// Pawn history: by a hash of the pawn structure, then by piece-to.
    pawns: [PieceToTable<HistoryEntry>; 256],
}

/// The parts of the history that apply to the quiet moves of one node.
pub(super) struct QuietHistory<'a> {
    quiet: &'a Butterfly,
    continuations: [&'a PieceToTable<HistoryEntry>; 3],
    pawns: &'a PieceToTable<HistoryEntry>,
}

impl QuietHistory<'_> {
    /// The bits that each term drops, so that their sum takes less than a quarter of the range of
    /// 16 bits. The bonuses of move ordering must fit in the rest.
    const COARSE_SHIFT: u32 = 3;
    /// A term of half the weight drops one more.
    const HALVED_SHIFT: u32 = Self::COARSE_SHIFT + 1;

    /// The score for LMR and SEE pruning, which pawn history does not help.
    #[inline(always)]
    pub fn score(&self, key: ButterflyIndex, piece_to: PieceTo) -> i32 {
        let [counter_move, follow_up, four_plies_back] = self.continuations;
        self.quiet.0[key.row()][key.to()].get()
            + counter_move[piece_to].get()
            + follow_up[piece_to].get()
            + four_plies_back[piece_to].get() / 2
    }

    /// The score for move ordering.
    #[inline(always)]
    pub fn coarse_score(&self, key: ButterflyIndex, piece_to: PieceTo) -> i32 {
        let mut total = self.quiet.0[key.row()][key.to()].get() >> Self::HALVED_SHIFT;
        for (table, shift) in self.by_piece_to() {
            total += table[piece_to].get() >> shift;
        }
        total
    }

    /// The same for a piece's move to each square of one half of the board.
    #[inline(always)]
    pub fn coarse_scores(
        &self,
        cpu: impl Cpu,
        position: &Position,
        piece: Piece,
        from: Square,
        half: BoardHalf,
    ) -> Shorts {
        let row = ButterflyIndex::new(position, from, from).row();
        let (threatened, safe) =
            (half.of(&self.quiet.0[row | 1]), half.of(&self.quiet.0[row & !1]));
        let butterfly = cpu.select_shorts(half.mask(position.threats()), threatened, safe);
        let mut total = cpu.shift_shorts_right(butterfly, Self::HALVED_SHIFT);
        for (table, shift) in self.by_piece_to() {
            total = cpu.add_shorts(total, cpu.shift_shorts_right(half.of(&table.0[piece]), shift));
        }
        total
    }

    /// The other tables, each with the shift that gives it its weight.
    #[inline(always)]
    fn by_piece_to(&self) -> [(&PieceToTable<HistoryEntry>, u32); 4] {
        let [counter_move, follow_up, four_plies_back] = self.continuations;
        let (whole, halved) = (Self::COARSE_SHIFT, Self::HALVED_SHIFT);
        [(counter_move, whole), (follow_up, whole), (four_plies_back, halved), (self.pawns, halved)]
    }
}

impl MoveHistory {
    #[inline(always)]
    pub fn at(&self, position: &Position, recent: [Option<PieceTo>; 3]) -> QuietHistory<'_> {
        let [first, second, third] = recent;
        let continuations = [self.following(first), self.following(second), self.following(third)];
        QuietHistory { quiet: &self.quiet, continuations, pawns: &self.pawns[pawn_index(position)] }
    }

    #[inline(always)]
    fn following(&self, earlier: Option<PieceTo>) -> &PieceToTable<HistoryEntry> {
        static EMPTY: PieceToTable<HistoryEntry> = PieceToTable([[HistoryEntry(0); 64]; 12]);
        match earlier {
            Some(earlier) => &self.continuation[earlier],
            None => &EMPTY,
        }
    }

    #[inline(always)]
    pub fn noisy_score(&self, position: &Position, noisy: Move) -> i32 {
        let (victim, defended) = noisy_key(position, noisy);
        self.noisy[PieceTo::of(position, noisy)][victim][defended].get()
    }

    #[inline(always)]
    pub fn update_noisy(&mut self, position: &Position, noisy: Move, bonus: i32) {
        let (victim, defended) = noisy_key(position, noisy);
        self.noisy[PieceTo::of(position, noisy)][victim][defended].update(bonus);
    }

    #[inline(always)]
    pub fn update_quiet(&mut self, key: ButterflyIndex, bonus: i32) {
        self.quiet.0[key.row()][key.to()].update(bonus);
    }

    #[inline(always)]
    pub fn update_pawn_history(&mut self, position: &Position, piece_to: PieceTo, bonus: i32) {
        self.pawns[pawn_index(position)][piece_to].update(bonus);
    }

    #[inline(always)]
    pub fn update_continuation(
        &mut self,
        recent: [Option<PieceTo>; 3],
        piece_to: PieceTo,
        bonus: i32,
    ) {
        // Spelt out, since `flatten` is not always inlined here.
        let mut total = 0;
        for &earlier in &recent {
            total += self.following(earlier)[piece_to].get();
        }
        let bonus = bonus * tunables::continuation_bonus() / 16;
        for &earlier in &recent {
            let Some(earlier) = earlier else { continue };
            let entry = &mut self.continuation[earlier][piece_to];
            let others = (total - entry.get()) * tunables::continuation_gravity() / 16;
            entry.update_beside(entry.get() + others, bonus);
        }
    }

    /// History ageing: what the last search learnt of quiet moves counts for less in the next.
    pub fn age(&mut self) {
        let kept = tunables::history_kept();
        for entry in self.quiet.0.as_flattened_mut() {
            entry.0 = (entry.get() * kept / 16) as i16;
        }
    }
}

/// Fibonacci hashing: the multiplier is 2⁶⁴ divided by the golden ratio.
#[inline(always)]
fn pawn_index(position: &Position) -> usize {
    (position.role(Role::Pawn).0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize
}

/// No king is ever taken, so its place serves the promotions that take nothing.
#[inline(always)]
fn noisy_key(position: &Position, noisy: Move) -> (Role, usize) {
    (position.victim(noisy).unwrap_or(Role::King), position.threats().contains(noisy.to()).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gravity_keeps_an_entry_within_its_limit() {
        for bonus in [HistoryEntry::LIMIT, 2000, -2000, -HistoryEntry::LIMIT] {
            let mut entry = HistoryEntry(0);
            for _ in 0..1000 {
                entry.update(bonus);
                assert!(entry.get().abs() <= HistoryEntry::LIMIT);
            }
            assert_eq!(entry.get(), HistoryEntry::LIMIT * bonus.signum());
        }
    }
}
