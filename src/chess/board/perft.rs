//! Perft: counts the leaves of the tree of legal moves, to check and time the move generator.

use super::{MoveList, Position, Selection};
use crate::cpu::{Cpu, Tier, with_cpu};

impl Position {
    /// The number of lines of exactly `depth` legal moves.
    ///
    /// ```
    /// assert_eq!(matchbox::chess::Position::start().perft(3), 8902);
    /// ```
    pub fn perft(&self, depth: u32) -> u64 {
        self.perft_on(Tier::current(), depth)
    }

    pub(super) fn perft_on(&self, tier: Tier, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.legal_moves().len() as u64,
            _ => with_cpu!(tier, |cpu| leaves(cpu, self, depth)),
        }
    }
}

/// Perft of depth two or more, with bulk counting: the last ply's moves are not made.
fn leaves(cpu: impl Cpu, position: &Position, depth: u32) -> u64 {
    cpu.enter(
        #[inline(always)]
        move || {
            let mut moves = MoveList::new();
            position.generate(cpu, Selection::All, &mut moves);
            let mut total = 0;
            // Two loops, so that the depth is tested once and not for each move.
            if depth == 2 {
                for &legal_move in moves.iter() {
                    let mut child = *position;
                    child.play(cpu, legal_move);
                    total += u64::from(child.count_moves(cpu));
                }
            } else {
                for &legal_move in moves.iter() {
                    let mut child = *position;
                    child.play(cpu, legal_move);
                    total += leaves(cpu, &child, depth - 1);
                }
            }
            total
        },
    )
}
