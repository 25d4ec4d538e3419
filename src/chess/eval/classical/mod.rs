//! An evaluation made of terms that a person can read.

use crate::chess::board::{Position, Role};
use crate::cpu::Cpu;

#[derive(Clone, Default)]
pub(crate) struct Classical {}

impl Classical {
    /// The worth of `position` to the side to move, in centipawns.
    #[inline(always)]
    pub fn evaluate(&mut self, _cpu: impl Cpu, position: &Position) -> i32 {
        let us = position.side_to_move();
        let count = |color, role| position.pieces(color, role).count() as i32;
        Role::ALL
            .map(|role| (count(us, role) - count(!us, role)) * role.exchange_value())
            .iter()
            .sum()
    }
}
