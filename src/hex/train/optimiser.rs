//! The optimiser: AdamW, with orthogonalised steps (Muon) for the convolutions.

use crate::cpu::Cpu;
use crate::hex::policy_value::network::Network;
use crate::hex::policy_value::network::convolution::{CHANNELS, Channels, TAPS};
use crate::training::Adam;

const ADAM: Adam = Adam { square_decay: 0.99, epsilon: 1e-8 };
/// Decoupled weight decay, as a multiple of the learning rate.
const DECAY: f32 = 0.1;

/// Adam's moments for each weight.
pub(super) struct Moments {
    moments: Vec<[f32; 2]>,
    steps: u64,
}

impl Moments {
    pub fn new(count: usize) -> Self {
        Self { moments: vec![[0.0; 2]; count], steps: 0 }
    }

    /// Replaces each gradient with Adam's step at a learning rate of one.
    pub fn direct<'a>(&mut self, gradients: impl Iterator<Item = &'a mut f32>) {
        self.steps += 1;
        let step = ADAM.step(self.steps, 1.0);
        for (gradient, [mean, square]) in gradients.zip(&mut self.moments) {
            *gradient = step.advance(*gradient, mean, square);
        }
    }
}

/// Takes a step against `gradient`, and leaves it zero.
///
/// A convolution's step is made orthogonal (Muon), so that it learns in all directions alike and not
/// mostly in the steepest few. That saves about half of the examples.
pub(super) fn descend(
    cpu: impl Cpu,
    network: &mut Network,
    gradient: &mut Network,
    adam: &mut Moments,
    rate: f32,
) {
    adam.direct(gradient.numbers_mut());
    cpu.enter(
        #[inline(always)]
        || {
            for kernel in gradient.blocks.as_flattened_mut() {
                orthogonalise(cpu, kernel.weights.as_flattened_mut());
            }
        },
    );
    for (weight, step) in network.numbers_mut().zip(gradient.numbers_mut()) {
        *weight -= rate * (std::mem::take(step) + DECAY * *weight);
    }
}

/// Evens out the singular values of a matrix by the Newton-Schulz iteration, and leaves its
/// entries about as large as Adam's steps.
#[inline(always)]
fn orthogonalise(cpu: impl Cpu, rows: &mut [Channels]) {
    const ROUNDS: usize = 8;
    let mut squares = 1e-12;
    for row in rows.iter() {
        squares += row.dot(cpu, row);
    }
    // No singular value is more than one after this, and each round stretches them within (0, √3).
    let mut scale = squares.sqrt().recip();
    for round in 0..ROUNDS {
        scale *= if round + 2 < ROUNDS { 1.5 } else { 1.0 };
        let mut gram = [Channels::ZERO; CHANNELS];
        for (channel, gram) in gram.iter_mut().enumerate() {
            for row in rows.iter() {
                gram.add_scaled(cpu, row, row.values()[channel]);
            }
        }
        let size = if round + 1 == ROUNDS { 0.25 * ((TAPS * CHANNELS) as f32).sqrt() } else { 1.0 };
        for row in rows.iter_mut() {
            let mut next = Channels::ZERO;
            next.add_scaled(cpu, row, 1.5 * scale * size);
            for (gram, value) in gram.iter().zip(row.values()) {
                next.add_scaled(cpu, gram, -0.5 * scale.powi(3) * size * value);
            }
            *row = next;
        }
        scale = 1.0;
    }
}
