//! A network in floats, and the way to and from the integers of inference.

use bytemuck::{cast_slice, cast_slice_mut};
use fastrand::Rng;

use super::example::Example;
use crate::chess::eval::nnue::{
    FEATURES, Network, NetworkError, Shape, THREAT_LINES, THREAT_UNITS, Threats, Weights,
};
use crate::cpu::{Baseline, Cpu, Floats, Shorts};

/// The integer that stands for 1 in the hidden layer.
pub(super) const ONE: f32 = Weights::ONE as f32;
/// No weight may be further from zero, so that the integers cannot overflow.
pub(super) const LIMIT: f32 = Weights::LARGEST_INPUT as f32 / ONE;
pub(super) const THREAT_LIMIT: f32 = Weights::LARGEST_THREAT as f32 / ONE;

/// No output weight may be further from zero. They share one 8-bit scale, on which a few outliers
/// would leave all the others only a handful of steps.
pub(super) fn output_limit(hidden: usize) -> f32 {
    10.0 / (hidden as f32).sqrt()
}

/// The floats that one line of [`Shorts`] stands for.
pub(super) type Pair = [Floats; 2];

/// One float for each weight of a network: the weight itself, or its gradient.
/// The order is that of [`Weights`], so the hidden biases are the row of one more input, which is
/// always on. The output is in units of log odds.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Parameters {
    pub shape: Shape,
    pub pairs: Vec<Pair>,
}

impl Parameters {
    pub fn zero(shape: Shape) -> Self {
        let count = threats_start(shape) + shape.threat_rows() * THREAT_LINES;
        Self { shape, pairs: vec![[Floats::ZERO; 2]; count] }
    }

    /// Small weights, with which most hidden units start in the range where they can learn.
    pub fn random(shape: Shape, random: &mut Rng) -> Self {
        let mut parameters = Self::zero(shape);
        let mut within = |limit: f32| (2.0 * random.f32() - 1.0) * limit;
        let (rows, outputs, _) = parameters.layers_mut();
        let (inputs, biases) = rows.split_at_mut(shape.inputs() * shape.lines());
        let (first, others) = inputs.split_at_mut(FEATURES * shape.lines());
        floats_mut(first).fill_with(|| within(0.05));
        others.chunks_mut(first.len()).for_each(|king_bucket| king_bucket.copy_from_slice(first));
        floats_mut(biases).fill(0.1);
        // All output buckets start alike, and so does a unit's worth to either side.
        let ours: Vec<_> =
            (0..shape.hidden()).map(|_| within(1.0 / (shape.hidden() as f32).sqrt())).collect();
        let bucket = ours.iter().copied().chain(ours.iter().map(|weight| -weight));
        for (weight, value) in floats_mut(outputs).iter_mut().zip(bucket.cycle()) {
            *weight = value;
        }
        floats_mut(parameters.threats_mut()).fill_with(|| within(0.05));
        parameters
    }

    /// The input rows, the output rows and the output biases.
    #[inline(always)]
    pub fn layers(&self) -> (&[Pair], &[Pair], &[f32]) {
        let (rows, rest) = self.pairs.split_at((self.shape.inputs() + 1) * self.shape.lines());
        let (outputs, biases) = rest.split_at(2 * self.shape.buckets() * self.shape.lines());
        (rows, outputs, &floats(biases)[..self.shape.buckets()])
    }

    #[inline(always)]
    pub fn layers_mut(&mut self) -> (&mut [Pair], &mut [Pair], &mut [f32]) {
        let (rows, rest) = self.pairs.split_at_mut((self.shape.inputs() + 1) * self.shape.lines());
        let (outputs, biases) = rest.split_at_mut(2 * self.shape.buckets() * self.shape.lines());
        (rows, outputs, &mut floats_mut(biases)[..self.shape.buckets()])
    }

    pub fn threats(&self) -> &[Pair] {
        &self.pairs[threats_start(self.shape)..]
    }

    #[inline(always)]
    pub fn threats_mut(&mut self) -> &mut [Pair] {
        &mut self.pairs[threats_start(self.shape)..]
    }

    /// Takes each weight this share of the way to that of `other`.
    pub fn move_toward(&mut self, other: &Self, share: f32) {
        for (weight, goal) in floats_mut(&mut self.pairs).iter_mut().zip(floats(&other.pairs)) {
            *weight += share * (goal - *weight);
        }
    }

    /// What [`round`] makes of each pair.
    pub fn rounded(&self) -> Vec<Shorts> {
        self.pairs.iter().map(|&pair| round(Baseline, pair)).collect()
    }

    /// Rounds to integers, with the finest output weights that cannot overflow.
    pub fn quantise(&self, scale: f32) -> Result<Network, NetworkError> {
        let (rows, outputs, biases) = self.layers();
        let (inputs, hidden_biases) = rows.split_at(self.shape.inputs() * self.shape.lines());
        let rounded = |weights: &[f32], unit: f32| -> Vec<_> {
            weights.iter().map(|weight| (weight / unit).round_ties_even() as i16).collect()
        };
        let unit = self.finest_output_unit();
        Network::new(&Weights {
            shape: self.shape,
            scale: (unit * file_scale(scale)).round() as u32,
            inputs: rounded(floats(inputs), 1.0 / ONE),
            hidden_biases: rounded(floats(hidden_biases), 1.0 / ONE),
            outputs: rounded(floats(outputs), unit),
            output_biases: rounded(biases, 1.0 / scale),
            threats: rounded(floats(self.threats()), 1.0 / ONE),
        })
    }

    fn finest_output_unit(&self) -> f32 {
        let (outputs, count) = (floats(self.layers().1), 2 * self.shape.hidden());
        // Rounding may add a half to each weight.
        let room = Weights::LARGEST_OUTPUT_TOTAL as f32 - count as f32;
        let totals = outputs.chunks(count).flat_map(|bucket| {
            [1.0, -1.0]
                .map(|sign| bucket.iter().map(|weight| (sign * weight).max(0.0)).sum::<f32>())
        });
        (outputs.iter().map(|weight| weight.abs() / f32::from(Weights::LARGEST_OUTPUT)))
            .chain(totals.map(|total| total / room))
            .fold(f32::EPSILON, f32::max)
    }

    /// The output by the network's definition, with no rounding and no haste.
    pub fn log_odds(&self, example: &Example) -> f64 {
        let (rows, outputs, biases) = self.layers();
        let (hidden, bucket) = (self.shape.hidden(), self.shape.bucket(example.piece_count()));
        let row = |number: usize| &floats(rows)[number * hidden..][..hidden];
        let (us, mut threats) = (example.side_to_move(), Threats::NONE);
        example.find_threats(Baseline, self.shape, &mut threats);
        let mut total = f64::from(biases[bucket]);
        for (side, features) in example.features(self.shape).into_iter().enumerate() {
            let mut sums = vec![0.0; hidden];
            let inputs = features[..example.piece_count()].iter().map(|feature| feature.0.into());
            let threat_rows = threats.iter().map(|threat| {
                &floats(self.threats())[threat.row([us, !us][side]) * THREAT_UNITS..]
                    [..THREAT_UNITS]
            });
            for row in inputs.chain([self.shape.inputs()]).map(row).chain(threat_rows) {
                sums.iter_mut().zip(row).for_each(|(sum, &it)| *sum += f64::from(it));
            }
            for (sum, &weight) in sums.iter().zip(&floats(outputs)[(2 * bucket + side) * hidden..])
            {
                total += sum.clamp(0.0, 1.0).powi(2) * f64::from(weight);
            }
        }
        total
    }
}

/// The pairs before the threat weights. The output biases share the last of them.
#[inline(always)]
pub(super) fn threats_start(shape: Shape) -> usize {
    (shape.inputs() + 1 + 2 * shape.buckets()) * shape.lines() + 1
}

/// [`Weights::scale`], if an output weight's integer were its float.
pub(super) fn file_scale(centipawns_per_log_odds: f32) -> f32 {
    centipawns_per_log_odds * (1_u64 << Weights::SCALE_BITS) as f32 / (ONE * ONE)
}

/// Hidden weights as inference will round them, in the order that `widen` undoes.
#[inline(always)]
pub(super) fn round(cpu: impl Cpu, [even, odd]: Pair) -> Shorts {
    cpu.narrow([cpu.multiply(even, Floats::splat(ONE)), cpu.multiply(odd, Floats::splat(ONE))])
}

#[inline(always)]
pub(super) fn floats(pairs: &[Pair]) -> &[f32] {
    cast_slice(pairs)
}

#[inline(always)]
pub(super) fn floats_mut(pairs: &mut [Pair]) -> &mut [f32] {
    cast_slice_mut(pairs)
}
