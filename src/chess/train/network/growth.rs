//! Starting from an earlier network, in its own shape or a larger one, without losing what it knows.

use fastrand::Rng;

use super::parameters::{LIMIT, ONE, Parameters, file_scale, floats_mut};
use crate::chess::eval::nnue::{FEATURES, Network, Shape, THREAT_UNITS};

/// The most noise that a split unit's input weight gets. With none, its copies would never part.
const SPLIT_NOISE: f32 = 0.03;
/// Just under half of a rounding step, so that a dithered weight still rounds to itself.
const DITHER: f32 = 0.49 / ONE;
/// A fresh unit's bias, the most that its threat weights start at, and the same for its outputs.
const FRESH_BIAS: f32 = 0.3;
const FRESH_THREAT: f32 = 0.05;
const FRESH_OUTPUT: f32 = 0.15;

/// Where the hidden units of a grown network come from.
struct Lineage {
    /// The leading units that start afresh, to learn the new threat inputs.
    fresh: usize,
    /// For each old unit, the units that it becomes.
    copies: Vec<Vec<usize>>,
}

impl Lineage {
    fn new(old: Shape, new: Shape) -> Self {
        // Units that have learned other things take to threats less well.
        let has_room = new.hidden() >= old.hidden() + THREAT_UNITS;
        let fresh = THREAT_UNITS * usize::from(new.has_threats() && !old.has_threats() && has_room);
        // The copy of a threat unit would have no threat inputs.
        let unsplit = THREAT_UNITS * usize::from(old.has_threats());
        let sources = (0..old.hidden()).chain((unsplit..old.hidden()).cycle());
        let mut copies = vec![Vec::new(); old.hidden()];
        (fresh..new.hidden()).zip(sources).for_each(|(unit, source)| copies[source].push(unit));
        Self { fresh, copies }
    }

    /// What to add to one input's row. Over the copies of a split unit it sums to nothing, and so
    /// leaves the output nearly as it was. The dither lets small steps carry some weights past a
    /// rounding edge.
    fn noise(&self, hidden: usize, random: &mut Rng) -> Vec<f32> {
        let mut row = vec![0.0; hidden];
        for copies in &self.copies {
            // Whole rounding steps, so that rounding does not undo the cancelling.
            for &copy in &copies[1..] {
                row[copy] = (within(SPLIT_NOISE, random) * ONE).round() / ONE;
                row[copies[0]] -= row[copy];
            }
            copies.iter().for_each(|&copy| row[copy] += within(DITHER, random));
        }
        row
    }

    /// Sets the copies of each old unit in `row` to `value(old unit, number of copies)`.
    fn inherit(&self, row: &mut [f32], value: impl Fn(usize, f32) -> f32) {
        for (source, copies) in self.copies.iter().enumerate() {
            copies.iter().for_each(|&unit| row[unit] = value(source, copies.len() as f32));
        }
    }
}

impl Parameters {
    /// Weights that evaluate as `network` does, which must be no wider than `shape`, and have no
    /// threat inputs that it lacks. Fewer buckets than it has lose what sets them apart.
    ///
    /// New hidden units come from splitting the old ones (Net2Net). A new king bucket starts as the
    /// mean of those that it covers, and an output bucket as the one that had the middle of its range.
    pub fn grown_from(network: &Network, shape: Shape, scale: f32, random: &mut Rng) -> Self {
        let (mut grown, old) = (Self::zero(shape), network.weights());
        let (hidden, old_hidden) = (shape.hidden(), old.shape.hidden());
        let (kings, old_kings) = (shape.king_buckets(), old.shape.king_buckets());
        let lineage = Lineage::new(old.shape, shape);
        let (rows, outputs, biases) = grown.layers_mut();
        let (inputs, hidden_biases) = floats_mut(rows).split_at_mut(shape.inputs() * hidden);

        // All king buckets get the same noise, since they are to differ only where games say so.
        let noise: Vec<_> = (0..FEATURES).map(|_| lineage.noise(hidden, random)).collect();
        for (input, row) in inputs.chunks_mut(hidden).enumerate() {
            let (bucket, feature) = (input / FEATURES, input % FEATURES);
            let sources = bucket * old_kings / kings..((bucket + 1) * old_kings).div_ceil(kings);
            lineage.inherit(row, |unit, _| {
                let old_weight = |it| old.inputs[(it * FEATURES + feature) * old_hidden + unit];
                let total: f32 = sources.clone().map(old_weight).map(f32::from).sum();
                total / sources.len() as f32 / ONE
            });
            for (weight, noise) in row.iter_mut().zip(&noise[feature]) {
                *weight = (*weight + noise).clamp(-LIMIT, LIMIT);
            }
        }
        lineage.inherit(hidden_biases, |unit, _| f32::from(old.hidden_biases[unit]) / ONE);

        let output_unit = old.scale as f32 / file_scale(scale);
        for (index, row) in floats_mut(outputs).chunks_mut(hidden).enumerate() {
            let (bucket, side) = (index / 2, index % 2);
            let source = (2 * bucket + 1) * old.shape.buckets() / (2 * shape.buckets());
            let old_row = &old.outputs[(2 * source + side) * old_hidden..][..old_hidden];
            lineage.inherit(row, |unit, copies| {
                (f32::from(old_row[unit]) * output_unit / copies).clamp(-LIMIT, LIMIT)
            });
            biases[bucket] = (f32::from(old.output_biases[source]) / scale).clamp(-LIMIT, LIMIT);
        }
        for (weight, &old_weight) in floats_mut(grown.threats_mut()).iter_mut().zip(&old.threats) {
            *weight = f32::from(old_weight) / ONE + within(DITHER, random);
        }
        (0..lineage.fresh).step_by(2).for_each(|unit| grown.start_twins(unit, random));
        grown
    }

    /// Gives two fresh units the same inputs and opposite outputs. They cancel until they learn, and
    /// learn at once, which silent units would not.
    fn start_twins(&mut self, first: usize, random: &mut Rng) {
        let (hidden, bias_row) = (self.shape.hidden(), self.shape.inputs());
        for row in floats_mut(self.threats_mut()).chunks_mut(THREAT_UNITS) {
            row[first..][..2].fill(within(FRESH_THREAT, random));
        }
        let (rows, outputs, _) = self.layers_mut();
        floats_mut(rows)[bias_row * hidden + first..][..2].fill(FRESH_BIAS);
        let by_side = [FRESH_OUTPUT, -FRESH_OUTPUT * (0.3 + within(0.7, random))];
        for (row, &output) in floats_mut(outputs).chunks_mut(hidden).zip(by_side.iter().cycle()) {
            (row[first], row[first + 1]) = (output, -output);
        }
    }
}

fn within(limit: f32, random: &mut Rng) -> f32 {
    (2.0 * random.f32() - 1.0) * limit
}
