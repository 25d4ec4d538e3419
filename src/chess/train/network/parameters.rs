//! A network in floats, and the way to and from the integers of inference.

use bytemuck::{cast_slice, cast_slice_mut};
use fastrand::Rng;

use super::example::Example;
use crate::chess::eval::nnue::{FEATURES, Network, NetworkError, Shape, Weights};
use crate::cpu::{Baseline, Cpu, Floats, Shorts};

/// The hidden biases are the weights of one more input, which is always on.
pub(super) const BIAS_ROW: usize = FEATURES;
pub(super) const ROWS: usize = FEATURES + 1;

/// The integer that stands for 1 in the hidden layer.
pub(super) const ONE: f32 = Weights::ONE as f32;
/// No weight may be further from zero, so that the integers cannot overflow.
pub(super) const LIMIT: f32 = Weights::LARGEST_INPUT as f32 / ONE;

/// No output weight may be further from zero. They share one 8-bit scale, on which a few outliers
/// would leave all the others only a handful of steps.
pub(super) fn output_limit(hidden: usize) -> f32 {
    10.0 / (hidden as f32).sqrt()
}

/// The floats that one line of [`Shorts`] stands for.
pub(super) type Pair = [Floats; 2];

/// One float for each weight of a network: the weight itself, or its gradient.
/// The order is that of [`Weights`]. The output is in units of log odds.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Parameters {
    pub shape: Shape,
    pub pairs: Vec<Pair>,
}

impl Parameters {
    pub fn zero(shape: Shape) -> Self {
        // The output biases share the last pair.
        let count = (ROWS + 2 * shape.buckets()) * shape.lines() + 1;
        Self { shape, pairs: vec![[Floats::ZERO; 2]; count] }
    }

    /// Small weights, with which most hidden units start in the range where they can learn.
    pub fn random(shape: Shape, random: &mut Rng) -> Self {
        let mut parameters = Self::zero(shape);
        let mut within = |limit: f32| (2.0 * random.f32() - 1.0) * limit;
        let (rows, outputs, _) = parameters.layers_mut();
        let (inputs, biases) = rows.split_at_mut(BIAS_ROW * shape.lines());
        floats_mut(inputs).fill_with(|| within(0.05));
        floats_mut(biases).fill(0.1);
        // All buckets start alike, and so does a unit's worth to either side.
        let ours: Vec<_> =
            (0..shape.hidden()).map(|_| within(1.0 / (shape.hidden() as f32).sqrt())).collect();
        let bucket = ours.iter().copied().chain(ours.iter().map(|weight| -weight));
        for (weight, value) in floats_mut(outputs).iter_mut().zip(bucket.cycle()) {
            *weight = value;
        }
        parameters
    }

    /// The input rows, the output rows and the output biases.
    #[inline(always)]
    pub fn layers(&self) -> (&[Pair], &[Pair], &[f32]) {
        let (rows, rest) = self.pairs.split_at(ROWS * self.shape.lines());
        let (outputs, biases) = rest.split_at(rest.len() - 1);
        (rows, outputs, &floats(biases)[..self.shape.buckets()])
    }

    #[inline(always)]
    pub fn layers_mut(&mut self) -> (&mut [Pair], &mut [Pair], &mut [f32]) {
        let (rows, rest) = self.pairs.split_at_mut(ROWS * self.shape.lines());
        let (outputs, biases) = rest.split_at_mut(rest.len() - 1);
        (rows, outputs, &mut floats_mut(biases)[..self.shape.buckets()])
    }

    /// What [`round`] makes of each pair.
    pub fn rounded(&self) -> Vec<Shorts> {
        self.pairs.iter().map(|&pair| round(Baseline, pair)).collect()
    }

    /// Takes over what a network that is no wider has learned. Hidden units that it lacks keep their inputs and
    /// start silent; a bucket starts as the one that judged the middle of its range.
    pub fn adopt(&mut self, network: &Network, scale: f32) {
        let (shape, old) = (self.shape, network.weights());
        let (hidden, old_hidden) = (shape.hidden(), old.shape.hidden());
        let copy = |to: &mut [f32], from: &[i16], unit: f32| {
            for (to, from) in to.chunks_mut(hidden).zip(from.chunks(old_hidden)) {
                for (to, &from) in to.iter_mut().zip(from) {
                    *to = (f32::from(from) * unit).clamp(-LIMIT, LIMIT);
                }
            }
        };
        let (rows, outputs, biases) = self.layers_mut();
        copy(floats_mut(rows), &[old.inputs, old.hidden_biases].concat(), 1.0 / ONE);
        floats_mut(outputs).fill(0.0);
        for (bucket, to) in floats_mut(outputs).chunks_mut(2 * hidden).enumerate() {
            let from = (2 * bucket + 1) * old.shape.buckets() / (2 * shape.buckets());
            let unit = old.scale as f32 / file_scale(scale);
            copy(to, &old.outputs[2 * from * old_hidden..], unit);
            biases[bucket] = (f32::from(old.output_biases[from]) / scale).clamp(-LIMIT, LIMIT);
        }
    }

    /// Rounds to integers, with the finest output weights that cannot overflow.
    pub fn quantise(&self, scale: f32) -> Result<Network, NetworkError> {
        let (rows, outputs, biases) = self.layers();
        let (inputs, hidden_biases) = rows.split_at(BIAS_ROW * self.shape.lines());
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
        let mut total = f64::from(biases[bucket]);
        for (side, features) in example.features().into_iter().enumerate() {
            let mut sums = vec![0.0; hidden];
            for number in features.iter().map(|feature| feature.0.into()).chain([BIAS_ROW]) {
                sums.iter_mut().zip(row(number)).for_each(|(sum, &it)| *sum += f64::from(it));
            }
            for (sum, &weight) in sums.iter().zip(&floats(outputs)[(2 * bucket + side) * hidden..])
            {
                total += sum.clamp(0.0, 1.0).powi(2) * f64::from(weight);
            }
        }
        total
    }
}

/// [`Weights::scale`], if an output weight's integer were its float.
fn file_scale(centipawns_per_log_odds: f32) -> f32 {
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
