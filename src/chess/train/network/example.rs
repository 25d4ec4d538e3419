//! One position to learn from, in 32 bytes.

use bytemuck::{Pod, Zeroable};

use crate::chess::board::{Bitboard, Color, Square};
use crate::chess::eval::nnue::{Feature, Network, Perspective, Shape};
use crate::chess::train::data::Sample;

/// A position and the points that the network should expect for its side to move.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Example {
    occupied: Bitboard,
    /// Four bits for each occupied square, in two words.
    pieces: [u64; 2],
    pub target: f32,
    /// The search's centipawns for the side to move.
    pub score: i16,
    /// The kings of the side to move and its opponent: 64 times the colour, plus the square.
    kings: [u8; 2],
}

const _: () = assert!(size_of::<Example>() == 8 + 16 + 4 + 2 + 2);
// SAFETY: every field is a number or a wrapper of one, for which zero is a value.
unsafe impl Zeroable for Example {}
// SAFETY: so are any other bits, and the assertion above rules out padding.
unsafe impl Pod for Example {}

impl Example {
    pub(super) fn new(sample: &Sample, white_points: f32) -> Self {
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
            kings: [us, !us].map(|side| (side as u8) << 6 | position.king(side) as u8),
        }
    }

    #[inline(always)]
    pub fn piece_count(&self) -> usize {
        self.occupied.count() as usize
    }

    /// Of the side to move and its opponent.
    #[inline(always)]
    pub fn perspectives(&self, shape: Shape) -> [Perspective; 2] {
        self.kings.map(|king| {
            Perspective::new(shape, Color::ALL[usize::from(king >> 6)], Square::from_low_bits(king))
        })
    }

    /// The inputs that are on for the side to move and for its opponent. Only the first
    /// [`Example::piece_count`] of each mean anything.
    #[inline(always)]
    pub fn features(&self, shape: Shape) -> [[Feature; Shape::MOST_PIECES]; 2] {
        let [ours, theirs] = self.perspectives(shape);
        let mut features = [[Feature(0); Shape::MOST_PIECES]; 2];
        let mut pieces = u128::from(self.pieces[1]) << 64 | u128::from(self.pieces[0]);
        for (index, square) in self.occupied.into_iter().enumerate() {
            let feature = Feature::from_codes(pieces as u8 & 15, square);
            (features[0][index], features[1][index]) = (ours.turn(feature), theirs.turn(feature));
            pieces >>= 4;
        }
        features
    }

    /// The network's centipawns for the side to move, outside the hot path.
    pub fn evaluate(&self, network: &Network) -> i32 {
        let [ours, theirs] = self.features(network.shape());
        network.evaluate_features([&ours[..self.piece_count()], &theirs[..self.piece_count()]])
    }
}
