//! One position to learn from, in 32 bytes.

use bytemuck::{Pod, Zeroable};

use crate::chess::board::{Bitboard, Color, Piece, Placement, Role, Square};
use crate::chess::eval::nnue::{Feature, Network, Perspective, Pieces, Shape, Threats};
use crate::chess::train::data::Sample;
use crate::cpu::Cpu;

/// A position and the points that the network should expect for its side to move.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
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

    #[inline(always)]
    pub fn side_to_move(&self) -> Color {
        Color::ALL[usize::from(self.kings[0] >> 6)]
    }

    #[inline(always)]
    fn placements(&self) -> impl Iterator<Item = Placement> {
        let mut codes = u128::from(self.pieces[1]) << 64 | u128::from(self.pieces[0]);
        self.occupied.into_iter().map(move |square| {
            let code = codes as usize & 15;
            codes >>= 4;
            Placement { piece: Piece::new(Color::ALL[code % 2], Role::ALL[code / 2]), square }
        })
    }

    /// Puts its threat inputs in `threats`, if the shape has them.
    #[inline(always)]
    pub fn find_threats(&self, cpu: impl Cpu, shape: Shape, threats: &mut Threats) {
        if shape.has_threats() {
            threats.find(cpu, &Pieces::new(self.placements()));
        }
    }

    /// The network's centipawns for the side to move, outside the hot path.
    pub fn evaluate(&self, network: &Network) -> i32 {
        network.evaluate_pieces(self.side_to_move(), &self.placements().collect::<Vec<_>>())
    }
}
