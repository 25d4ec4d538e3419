//! Grows the network without changing what it knows.
//!
//! A new block's units never fire, and neither do those that training has killed. Each such *dead*
//! unit gets random inputs and no output, so that it changes nothing until it has been trained.

use fastrand::Rng;

use super::example::Example;
use crate::hex::policy_value::channels::{CHANNELS, Channels};
use crate::hex::policy_value::network::{Block, Layer, Network};
use crate::hex::policy_value::quantised::{Quantised, as_floats};
use crate::hex::policy_value::{Activations, Rotation};

/// The positions on which the units are watched.
const SAMPLE: usize = 200;
/// A unit is dead if it fires on less than this share of the cells, or of the positions.
const RARELY: f32 = 2e-4;
/// The standard deviation and the mean of a new unit's sum.
const SPREAD: f32 = 0.6;
const MEAN: f32 = -0.2;

/// A network with uniform priors and an even chance, of which only the embedding is alive.
pub(super) fn untrained(random: &mut Rng) -> Network {
    let mut network = Network::zeroed(0);
    for weight in network.ends.features.iter_mut().flat_map(Channels::values_mut) {
        *weight = 0.3 * (2.0 * random.f32() - 1.0);
    }
    network
}

/// Adds blocks until there are `blocks`, and revives every dead unit.
pub(super) fn grow(network: &mut Network, blocks: usize, examples: &[&Example], random: &mut Rng) {
    network.blocks.resize(blocks.max(network.blocks.len()), bytemuck::Zeroable::zeroed());
    let (quantised, mut activations) = (Quantised::new(network), Activations::default());
    let mut planes = vec![Statistics::default(); 2 * network.blocks.len()];
    let [mut means, mut maxima, mut summary] = [Statistics::default(); 3];
    for _ in 0..SAMPLE.min(examples.len()) {
        let example = examples[random.usize(..examples.len())];
        activations.evaluate(&quantised, &example.situation, Rotation::random(random));
        for (statistics, plane) in planes.iter_mut().zip(&activations.planes) {
            for &place in activations.inputs.board() {
                statistics.add(&as_floats(&plane[usize::from(place)]));
            }
        }
        means.add(&activations.pools[0]);
        maxima.add(&activations.pools[1]);
        summary.add(&activations.summary);
    }
    for (block, [input, middle]) in network.blocks.iter_mut().zip(planes.as_chunks().0) {
        let Block { first, second, pools } = block;
        for unit in middle.dead_units() {
            pools.iter_mut().for_each(|pool| reset(pool, unit, None, random));
            reset(first, unit, Some(input), random);
            second.weights[unit].fill(Channels::ZERO);
        }
    }
    for unit in summary.dead_units() {
        let [from_means, from_maxima] = &mut network.ends.summary;
        reset(from_means, unit, Some(&means), random);
        reset(from_maxima, unit, Some(&maxima), random);
        network.ends.value.values_mut()[unit] = 0.0;
    }
}

/// Gives one of a layer's outputs random weights that suit this `input`, or else none.
fn reset<const N: usize>(
    layer: &mut Layer<N>,
    unit: usize,
    input: Option<&Statistics>,
    random: &mut Rng,
) {
    // A uniform weight's variance is a third of the square of its bound.
    let bound =
        input.map_or(0.0, |it| (SPREAD * (3.0 / (N as f32 * it.variance())).sqrt()).min(0.5));
    let mut bias = input.map_or(0.0, |_| MEAN);
    for (channel, taps) in layer.weights.iter_mut().enumerate() {
        for tap in taps {
            let weight = bound * (2.0 * random.f32() - 1.0);
            tap.values_mut()[unit] = weight;
            bias -= weight * input.map_or(0.0, |it| it.sums[channel] / it.count);
        }
    }
    layer.bias.values_mut()[unit] = bias;
}

/// What some activations were like, by channel.
#[derive(Clone, Copy, Default)]
struct Statistics {
    count: f32,
    fired: [f32; CHANNELS],
    sums: [f32; CHANNELS],
    squares: [f32; CHANNELS],
}

impl Statistics {
    fn add(&mut self, activations: &Channels) {
        self.count += 1.0;
        for (channel, &value) in activations.values().iter().enumerate() {
            self.fired[channel] += f32::from(u8::from(value > 0.0));
            self.sums[channel] += value;
            self.squares[channel] += value * value;
        }
    }

    fn dead_units(&self) -> impl Iterator<Item = usize> {
        (0..CHANNELS).filter(|&unit| self.fired[unit] < RARELY * self.count)
    }

    /// The sum of the channels' variances.
    fn variance(&self) -> f32 {
        let variance =
            |(sum, squares): (&f32, f32)| (squares - sum * sum / self.count) / self.count;
        self.sums.iter().zip(self.squares).map(variance).sum::<f32>().max(1e-6)
    }
}
