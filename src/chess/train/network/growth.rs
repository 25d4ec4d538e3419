//! Starting from an earlier network, in its own shape or a larger one, without losing what it knows.

use fastrand::Rng;

use super::parameters::{LIMIT, ONE, Parameters, file_scale, floats_mut};
use crate::chess::eval::nnue::{FEATURES, Network, Shape};

/// The most noise that a split unit's input weight gets. With none, its copies would never part.
const SPLIT_NOISE: f32 = 0.03;
/// Just under half of a rounding step, so that a dithered weight still rounds to itself.
const DITHER: f32 = 0.49 / ONE;

impl Parameters {
    /// Weights that evaluate as `network` does, which must be no wider than `shape`.
    ///
    /// New hidden units come from splitting the old ones (Net2Net). A new king bucket starts as the
    /// mean of those that it covers, and an output bucket as the one that had the middle of its range.
    pub fn grown_from(network: &Network, shape: Shape, scale: f32, random: &mut Rng) -> Self {
        let (mut grown, old) = (Self::zero(shape), network.weights());
        let (hidden, old_hidden) = (shape.hidden(), old.shape.hidden());
        let (kings, old_kings) = (shape.king_buckets(), old.shape.king_buckets());
        let (rows, outputs, biases) = grown.layers_mut();
        let (inputs, hidden_biases) = floats_mut(rows).split_at_mut(shape.inputs() * hidden);

        // All king buckets get the same noise, since they are to differ only where games say so.
        let noise: Vec<_> = (0..FEATURES).map(|_| noise(hidden, old_hidden, random)).collect();
        for (input, row) in inputs.chunks_mut(hidden).enumerate() {
            let (bucket, feature) = (input / FEATURES, input % FEATURES);
            let sources = bucket * old_kings / kings..((bucket + 1) * old_kings).div_ceil(kings);
            for (unit, weight) in row.iter_mut().enumerate() {
                let old_weight = |source: usize| {
                    old.inputs[(source * FEATURES + feature) * old_hidden + unit % old_hidden]
                };
                let total: f32 = sources.clone().map(old_weight).map(f32::from).sum();
                let mean = total / sources.len() as f32 / ONE;
                *weight = (mean + noise[feature][unit]).clamp(-LIMIT, LIMIT);
            }
        }
        for (bias, &old_bias) in hidden_biases.iter_mut().zip(old.hidden_biases.iter().cycle()) {
            *bias = f32::from(old_bias) / ONE;
        }

        let output_unit = old.scale as f32 / file_scale(scale);
        for (index, row) in floats_mut(outputs).chunks_mut(hidden).enumerate() {
            let (bucket, side) = (index / 2, index % 2);
            let source = (2 * bucket + 1) * old.shape.buckets() / (2 * shape.buckets());
            let old_row = &old.outputs[(2 * source + side) * old_hidden..][..old_hidden];
            for (unit, weight) in row.iter_mut().enumerate() {
                let copies = (hidden - unit % old_hidden).div_ceil(old_hidden);
                let whole = f32::from(old_row[unit % old_hidden]) * output_unit;
                *weight = (whole / copies as f32).clamp(-LIMIT, LIMIT);
            }
            biases[bucket] = (f32::from(old.output_biases[source]) / scale).clamp(-LIMIT, LIMIT);
        }
        grown
    }
}

/// What to add to one input's row. Over the copies of a split unit it sums to nothing, and so leaves
/// the output nearly as it was. The dither lets small steps carry some weights past a rounding edge.
fn noise(hidden: usize, old_hidden: usize, random: &mut Rng) -> Vec<f32> {
    let mut within = |limit: f32| (2.0 * random.f32() - 1.0) * limit;
    let mut row = vec![0.0; hidden];
    for original in 0..old_hidden {
        let copies = (original..hidden).step_by(old_hidden);
        // Whole rounding steps, so that rounding does not undo the cancelling.
        for copy in copies.clone().skip(1) {
            row[copy] = (within(SPLIT_NOISE) * ONE).round() / ONE;
            row[original] -= row[copy];
        }
        copies.for_each(|copy| row[copy] += within(DITHER));
    }
    row
}
