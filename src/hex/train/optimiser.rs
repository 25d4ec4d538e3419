//! The optimiser: AdamW, with centred and orthogonalised steps (Muon) for the layers.

use super::backward::MeanInput;
use super::gradient::Gradient;
use crate::cpu::{Cpu, Tier, with_cpu};
use crate::hex::policy_value::channels::{CHANNELS, Channels};
use crate::hex::policy_value::network::Network;
use crate::hex::policy_value::quantised::LARGEST_WEIGHT;
use crate::training::Adam;

const ADAM: Adam = Adam { square_decay: 0.99, epsilon: 1e-8 };
/// Decoupled weight decay, as a multiple of the learning rate.
const DECAY: f32 = 0.1;

pub(super) struct Optimiser {
    /// Adam's moments for each weight.
    moments: Vec<[f32; 2]>,
    steps: u64,
}

impl Optimiser {
    pub fn new(network: &Network) -> Self {
        Self { moments: vec![[0.0; 2]; network.numbers().count()], steps: 0 }
    }

    /// Takes a step against `gradient`, and leaves it zero.
    ///
    /// A layer learns as if its inputs had a mean of zero, with its bias making up for that. They
    /// are all positive, so a plain step would shift a unit's sum everywhere at once, and soon leave
    /// it dead. The step is also made orthogonal, so that the layer learns in all directions alike.
    pub fn descend(&mut self, network: &mut Network, gradient: &mut Gradient, rate: f32) {
        let means: Vec<_> = gradient.inputs.iter_mut().map(MeanInput::take).collect();
        let steps = &mut gradient.sum;
        self.steps += 1;
        let adam = ADAM.step(self.steps, 1.0);
        with_cpu!(Tier::current(), |cpu| cpu.enter(
            #[inline(always)]
            || {
                for ((rows, bias), means) in steps.layers_mut().zip(&means) {
                    let taps = rows.len() / CHANNELS;
                    for (index, row) in rows.iter_mut().enumerate() {
                        row.add_scaled(cpu, bias, -means[index / taps]);
                    }
                }
                for (step, [mean, square]) in steps.numbers_mut().zip(&mut self.moments) {
                    *step = adam.advance(*step, mean, square);
                }
                for ((rows, bias), means) in steps.layers_mut().zip(&means) {
                    orthogonalise(cpu, rows);
                    for (index, row) in rows.iter().enumerate() {
                        bias.add_scaled(cpu, row, -means[index / (rows.len() / CHANNELS)]);
                    }
                }
            }
        ));
        for (weight, step) in network.numbers_mut().zip(steps.numbers_mut()) {
            *weight -= rate * (std::mem::take(step) + DECAY * *weight);
        }
        let in_floats = network.ends.summary.len();
        for row in network.layers_mut().skip(in_floats).flat_map(|(rows, _)| rows) {
            row.values_mut()
                .iter_mut()
                .for_each(|it| *it = it.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT));
        }
    }
}

/// Evens out the singular values of a matrix by the Newton-Schulz iteration, and leaves its
/// entries about as large as Adam's steps.
#[inline(always)]
fn orthogonalise(cpu: impl Cpu, rows: &mut [Channels]) {
    const ROUNDS: usize = 8;
    // The floor keeps a layer with no gradient from taking a full step.
    let mut squares = 1e-4;
    for row in rows.iter() {
        squares += row.dot(cpu, row);
    }
    // No singular value is more than one after this, and each round stretches them within (0, √3).
    let mut scale = squares.sqrt().recip();
    for round in 0..ROUNDS {
        scale *= if round + 2 < ROUNDS { 1.5 } else { 1.0 };
        let mut gram = [Channels::ZERO; CHANNELS];
        // Two sums at a time, since each has to wait for its last addition.
        for (pair, sums) in gram.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            let [mut even, mut odd] = *sums;
            for row in rows.iter() {
                even.add_scaled(cpu, row, row.values()[2 * pair]);
                odd.add_scaled(cpu, row, row.values()[2 * pair + 1]);
            }
            *sums = [even, odd];
        }
        let size = if round + 1 == ROUNDS { 0.25 * (rows.len() as f32).sqrt() } else { 1.0 };
        for row in rows.iter_mut() {
            let [mut even, mut odd, mut next] = [Channels::ZERO; 3];
            for pair in 0..CHANNELS / 2 {
                even.add_scaled(cpu, &gram[2 * pair], row.values()[2 * pair]);
                odd.add_scaled(cpu, &gram[2 * pair + 1], row.values()[2 * pair + 1]);
            }
            even.add(cpu, &odd);
            next.add_scaled(cpu, row, 1.5 * scale * size);
            next.add_scaled(cpu, &even, -0.5 * scale.powi(3) * size);
            *row = next;
        }
        scale = 1.0;
    }
}
