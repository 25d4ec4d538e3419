//! The accumulator refresh table (Finny table), for when a king move changes its side's perspective.

use super::{Network, Perspective};
use crate::chess::board::{Bitboard, Change, Piece, Placement, Position, SideEffect, Square};
use crate::cpu::{Cpu, Shorts};

/// What stands on each square.
#[derive(Clone, Copy)]
pub(super) struct Layout([Option<Piece>; 64]);

impl Layout {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let mut layout = Self([None; 64]);
        for index in 0..64 {
            let square = Square::from_low_bits(index);
            layout.0[square] = position.piece_on(square);
        }
        layout
    }

    #[inline(always)]
    pub fn take_back(&mut self, Change { left, arrived, side_effect }: Change) {
        self.0[arrived.square] = None;
        match side_effect {
            SideEffect::None => {}
            SideEffect::Captured(victim) => self.0[victim.square] = Some(victim.piece),
            SideEffect::RookCastled { left, arrived } => {
                self.0[arrived.square] = None;
                self.0[left.square] = Some(left.piece);
            }
        }
        self.0[left.square] = Some(left.piece);
    }

    #[inline(always)]
    fn bytes(&self) -> &[u8; 64] {
        // SAFETY: an optional piece is one initialised byte, as asserted below.
        unsafe { std::mem::transmute::<&[Option<Piece>; 64], &[u8; 64]>(&self.0) }
    }
}

const _: () = assert!(size_of::<Layout>() == 64);

/// The accumulator that was last made for one perspective. Positions of a search are much alike, so
/// changing it takes far fewer rows than summing every piece.
#[derive(Clone)]
pub(super) struct RefreshEntry {
    layout: Layout,
    sums: Box<[Shorts]>,
}

impl RefreshEntry {
    pub fn empty_board(network: &Network) -> Self {
        Self { layout: Layout([None; 64]), sums: network.hidden_biases().into() }
    }

    /// The accumulator of `layout`. The network and the perspective must be the same at every call.
    #[inline(always)]
    pub fn refresh(
        &mut self,
        cpu: impl Cpu,
        network: &Network,
        perspective: Perspective,
        layout: &Layout,
    ) -> &[Shorts] {
        let lines = self.sums.len();
        for square in Bitboard(cpu.differences(self.layout.bytes(), layout.bytes())) {
            if let Some(piece) = self.layout.0[square] {
                let row = network.row(perspective.see(Placement { piece, square }), lines);
                for (sum, &weights) in self.sums.iter_mut().zip(row) {
                    *sum = cpu.subtract_shorts(*sum, weights);
                }
            }
            if let Some(piece) = layout.0[square] {
                let row = network.row(perspective.see(Placement { piece, square }), lines);
                for (sum, &weights) in self.sums.iter_mut().zip(row) {
                    *sum = cpu.add_shorts(*sum, weights);
                }
            }
        }
        self.layout = *layout;
        &self.sums
    }
}
