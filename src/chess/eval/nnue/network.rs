//! A network's weights, the bounds that keep its arithmetic exact, and the evaluation itself.

use std::fmt;

use bytemuck::{cast_slice, cast_slice_mut};

use super::features::placements;
use super::threats::MOST_THREATS;
use super::{Feature, NetworkError, Perspective, Pieces, Shape, THREAT_LINES, Threats};
use crate::chess::board::{Color, Placement, Position};
use crate::cpu::{Baseline, Cpu, HugePages, Shorts, Sums, Vectors};

/// The numbers of a network, unchecked and in the order of its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Weights {
    pub shape: Shape,
    /// What one unit of the output's sum is worth, in 2⁻³² centipawns.
    pub scale: u32,
    /// The feature transformer: a row of hidden units for each input.
    pub inputs: Vec<i16>,
    pub hidden_biases: Vec<i16>,
    /// For each bucket, a row for the side to move and one for its opponent.
    pub outputs: Vec<i16>,
    /// Centipawns, for each bucket.
    pub output_biases: Vec<i16>,
    /// A row of the first hidden units for each threat input and side, if the shape has them.
    pub threats: Vec<i16>,
}

impl Weights {
    /// Where SCReLU clips a hidden unit: the integer that stands for 1.
    pub const ONE: i16 = 255;
    /// A bias and a full board of such weights fit in 16 bits.
    pub const LARGEST_INPUT: i16 = i16::MAX / (Shape::MOST_PIECES as i16 + 1);
    /// The most threats that there can be, with such weights, fit in 16 bits.
    pub const LARGEST_THREAT: i16 = i16::MAX / MOST_THREATS as i16;
    /// Such a weight times a clipped unit fits in 16 bits.
    pub const LARGEST_OUTPUT: i16 = i16::MAX / Self::ONE;
    /// If a bucket's weights of each sign total no more than this, its sum fits in 32 bits.
    pub const LARGEST_OUTPUT_TOTAL: i32 = i32::MAX / (Self::ONE as i32).pow(2);
    pub const SCALE_BITS: u32 = 32;

    fn could_overflow(&self) -> bool {
        let exceeds = |weights: &[i16], limit: i16| {
            weights.iter().any(|weight| !(-limit..=limit).contains(weight))
        };
        let total = |bucket: &[i16], sign: i32| -> i32 {
            bucket.iter().map(|&weight| (sign * i32::from(weight)).max(0)).sum()
        };
        exceeds(&self.inputs, Self::LARGEST_INPUT)
            || exceeds(&self.hidden_biases, Self::LARGEST_INPUT)
            || exceeds(&self.threats, Self::LARGEST_THREAT)
            || exceeds(&self.outputs, Self::LARGEST_OUTPUT)
            || (self.outputs.chunks(2 * self.shape.hidden()))
                .any(|bucket| total(bucket, 1).max(total(bucket, -1)) > Self::LARGEST_OUTPUT_TOTAL)
    }
}

/// Aligned weights with which no position overflows. Threads share one through an `Arc`.
pub(crate) struct Network {
    shape: Shape,
    scale: u32,
    inputs: HugePages<Shorts>,
    hidden_biases: Box<[Shorts]>,
    outputs: Box<[Shorts]>,
    output_biases: Box<[i16]>,
    threats: Box<[Shorts]>,
}

impl Network {
    /// No evaluation is further from zero, so none can pass for a mate.
    pub const LARGEST_EVALUATION: i32 = 10_000;

    pub fn new(weights: &Weights) -> Result<Self, NetworkError> {
        let Weights { shape, scale, inputs, hidden_biases, outputs, output_biases, threats } =
            weights;
        let parts = [inputs, hidden_biases, outputs, output_biases, threats];
        assert_eq!(parts.map(Vec::len), shape.counts());
        if weights.could_overflow() {
            return Err(NetworkError::Overflow);
        }
        let aligned = |numbers: &[i16]| {
            let mut lines = vec![Shorts::ZERO; numbers.len() / Shorts::LANES];
            cast_slice_mut(&mut lines).copy_from_slice(numbers);
            lines.into_boxed_slice()
        };
        let mut rows = HugePages::zeroed(inputs.len() / Shorts::LANES);
        cast_slice_mut(&mut rows).copy_from_slice(inputs);
        Ok(Self {
            shape: *shape,
            scale: *scale,
            inputs: rows,
            hidden_biases: aligned(hidden_biases),
            outputs: aligned(outputs),
            output_biases: output_biases.as_slice().into(),
            threats: aligned(threats),
        })
    }

    pub fn weights(&self) -> Weights {
        Weights {
            shape: self.shape,
            scale: self.scale,
            inputs: cast_slice(&self.inputs).to_vec(),
            hidden_biases: cast_slice(&self.hidden_biases).to_vec(),
            outputs: cast_slice(&self.outputs).to_vec(),
            output_biases: self.output_biases.to_vec(),
            threats: cast_slice(&self.threats).to_vec(),
        }
    }

    #[inline(always)]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The worth of `position` to the side to move in centipawns, outside the hot path.
    pub fn evaluate(&self, position: &Position) -> i32 {
        self.evaluate_pieces(position.side_to_move(), &placements(position).collect::<Vec<_>>())
    }

    /// The same from scratch, for any pieces that include both kings.
    pub fn evaluate_pieces(&self, us: Color, placements: &[Placement]) -> i32 {
        let (lines, pieces) = (self.shape.lines(), Pieces::new(placements.iter().copied()));
        let [ours, theirs] = [us, !us].map(|side| {
            let perspective = Perspective::new(self.shape, side, pieces.king(side));
            let mut sums = self.hidden_biases.to_vec();
            for &placement in placements {
                let row = self.row(perspective.see(placement), lines);
                for (sum, &weights) in sums.iter_mut().zip(row) {
                    *sum = Baseline.add_shorts(*sum, weights);
                }
            }
            sums
        });
        let mut threats = Threats::NONE;
        if self.shape.has_threats() {
            threats.find(Baseline, &pieces);
        }
        self.output(Baseline, us, [&ours, &theirs], &threats, placements.len(), lines)
    }

    /// The accumulator of an empty board.
    pub(super) fn hidden_biases(&self) -> &[Shorts] {
        &self.hidden_biases
    }

    /// `lines` is the shape's, and is passed in so that it can be a constant.
    #[inline(always)]
    pub(super) fn row(&self, feature: Feature, lines: usize) -> &[Shorts] {
        let start = usize::from(feature.0) * lines;
        &self.inputs[start..start + lines]
    }

    /// Centipawns, from the accumulators of `us`, the side to move, and of its opponent.
    #[inline(always)]
    pub(super) fn output(
        &self,
        cpu: impl Cpu,
        us: Color,
        [ours, theirs]: [&[Shorts]; 2],
        threats: &Threats,
        pieces: usize,
        lines: usize,
    ) -> i32 {
        let bucket = self.shape.bucket(pieces);
        let (for_ours, for_theirs) =
            self.outputs[bucket * 2 * lines..][..2 * lines].split_at(lines);
        let mut sums = Sums::ZERO;
        let [our_threats, their_threats] = threats.sums(cpu, &self.threats, us);
        for line in 0..lines {
            let (mut ours, mut theirs) = (ours[line], theirs[line]);
            if line < THREAT_LINES {
                // Saturation changes nothing, since the units are about to be clipped.
                ours = cpu.saturating_add_shorts(ours, our_threats[line]);
                theirs = cpu.saturating_add_shorts(theirs, their_threats[line]);
            }
            sums = cpu.add_weighted_squares(sums, ours, for_ours[line], Weights::ONE);
            sums = cpu.add_weighted_squares(sums, theirs, for_theirs[line], Weights::ONE);
        }
        let half = 1 << (Weights::SCALE_BITS - 1);
        let scaled =
            (i64::from(cpu.total(sums)) * i64::from(self.scale) + half) >> Weights::SCALE_BITS;
        let limit = i64::from(Self::LARGEST_EVALUATION);
        (scaled + i64::from(self.output_biases[bucket])).clamp(-limit, limit) as i32
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Network({})", self.shape)
    }
}
