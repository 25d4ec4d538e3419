//! The scoring of captures and promotions, done as they are generated.

use super::scored_moves::{MoveSource, MoveWriter};
use crate::chess::board::{Move, MoveSink, Position, Role, Selection};
use crate::chess::search::history::MoveHistory;
use crate::chess::search::tunables;
use crate::cpu::Cpu;

/// The score of an underpromotion, which is hardly ever better than a queen.
pub(super) const UNDERPROMOTION: i32 = i16::MIN as i32;

/// Captures and promotions, by most valuable victim (MVV) and capture history, which takes the
/// place of MVV-LVA's attacker.
pub(super) struct NoisyMoves<'a, C>(pub C, pub &'a Position, pub &'a MoveHistory);

impl<C: Cpu> MoveSource for NoisyMoves<'_, C> {
    #[inline(always)]
    fn generate(self, writer: &mut MoveWriter<'_>) {
        let Self(cpu, position, history) = self;
        position.generate(cpu, Selection::Noisy, &mut Scorer { position, history, writer });
    }
}

struct Scorer<'a, 'b> {
    position: &'a Position,
    history: &'a MoveHistory,
    writer: &'a mut MoveWriter<'b>,
}

impl MoveSink for Scorer<'_, '_> {
    #[inline(always)]
    fn single(&mut self, noisy: Move) {
        let score = match noisy.promotion() {
            None | Some(Role::Queen) => {
                let is_attacked = self.position.threats().contains(noisy.from());
                tunables::order_mvv() * self.position.material_gain(noisy)
                    + (self.history.noisy_score(self.position, noisy) >> 2)
                    + tunables::order_capture_escape() * i32::from(is_attacked)
            }
            Some(_) => UNDERPROMOTION,
        };
        self.writer.add(noisy, score);
    }
}
