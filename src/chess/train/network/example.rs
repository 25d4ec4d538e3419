//! One position to learn from, in 32 bytes.

use bytemuck::{Pod, Zeroable};

use crate::chess::board::{Bitboard, Color};
use crate::chess::eval::nnue::{Feature, View};
use crate::chess::train::data::Sample;

/// A position and the points that the network should expect for its side to move.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Example {
    occupied: Bitboard,
    /// Four bits for each occupied square, in two words.
    pieces: [u64; 2],
    pub target: f32,
    /// The search's centipawns for the side to move.
    pub score: i16,
    /// Of the side to move and its opponent.
    pub views: [View; 2],
}

const _: () = assert!(size_of::<Example>() == 8 + 16 + 4 + 2 + 2);
// SAFETY: every field is a number or a wrapper of one, for which zero is a value.
unsafe impl Zeroable for Example {}
// SAFETY: so are any other bits, and the assertion above rules out padding.
unsafe impl Pod for Example {}

impl Example {
    pub fn new(sample: &Sample, white_points: f32) -> Self {
        let position = &sample.position;
        let us = position.side_to_move();
        let (score, target) = match us {
            Color::White => (sample.score, white_points),
            Color::Black => (sample.score.saturating_neg(), 1.0 - white_points),
        };
        let mut pieces = [0; 2];
        let on_board = position.occupied().into_iter().filter_map(|each| position.piece_on(each));
        for (index, piece) in on_board.enumerate() {
            pieces[index / 16] |= (piece as u64) << (index % 16 * 4);
        }
        Self {
            occupied: position.occupied(),
            pieces,
            target,
            score,
            views: [us, !us].map(|side| View::of(position, side)),
        }
    }

    #[inline(always)]
    pub fn piece_count(&self) -> usize {
        self.occupied.count() as usize
    }

    /// Calls `visit` with what the side to move and its opponent see of each piece.
    #[inline(always)]
    pub fn for_each_piece(&self, mut visit: impl FnMut([Feature; 2])) {
        let mut pieces = u128::from(self.pieces[1]) << 64 | u128::from(self.pieces[0]);
        for square in self.occupied {
            let feature = Feature::from_codes(pieces as u8 & 15, square);
            visit([self.views[0].turn(feature), self.views[1].turn(feature)]);
            pieces >>= 4;
        }
    }

    /// All that the side to move sees, and all that its opponent sees.
    pub fn features(&self) -> [Vec<Feature>; 2] {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        self.for_each_piece(|[our, their]| {
            ours.push(our);
            theirs.push(their);
        });
        [ours, theirs]
    }
}
