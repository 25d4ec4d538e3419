//! The network's losses on an example, and their gradient by backpropagation.

use super::example::Example;
use crate::cpu::Cpu;
use crate::hex::policy_value::Situation;
use crate::hex::policy_value::network::convolution::{CHANNELS, Channels, Frame, Kernel, TAPS};
use crate::hex::policy_value::network::{Activations, Block, Network, softmax};

/// The weight of the value loss beside the policy loss.
pub(super) const VALUE_WEIGHT: f32 = 2.0;

/// The policy and value losses, as Kullback-Leibler (KL) divergences from an example's targets.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Losses {
    pub priors: f32,
    pub value: f32,
}

/// One thread's sum of gradients.
pub(super) struct Gradient {
    pub sum: Network,
    activations: Activations,
    /// The gradient by the residual stream, and two planes to work in.
    planes: [Vec<Channels>; 3],
}

impl Gradient {
    pub fn new(network: &Network, situation: &Situation) -> Self {
        let sum = Network::zeroed(network.blocks.len());
        Self { sum, activations: Activations::new(situation), planes: Default::default() }
    }

    /// Adds an example's gradient. `reversed` is from [`reverse`].
    pub fn add(
        &mut self,
        cpu: impl Cpu,
        network: &Network,
        reversed: &[Block],
        example: &Example,
    ) -> Losses {
        let chance = self.activations.evaluate(cpu, network, &example.situation);
        for plane in &mut self.planes {
            plane.clear();
            plane.resize(self.activations.frame.plane_length(), Channels::ZERO);
        }
        cpu.enter(
            #[inline(always)]
            || {
                let priors = self.through_priors(cpu, network, example);
                self.through_value(cpu, network, VALUE_WEIGHT * (chance - example.chance));
                let [stream, by_input, _] = &mut self.planes;
                add_where_active(stream, by_input, self.activations.last_plane());
                for (index, reversed) in reversed.iter().enumerate().rev() {
                    self.through_block(cpu, index, reversed);
                }
                for cell in &self.activations.cells {
                    for feature in cell.features {
                        let by_cell = &self.planes[0][cell.place];
                        self.sum.ends.features[usize::from(feature)].add(cpu, by_cell);
                    }
                }
                let wanted = example.chance;
                let value = surprise(wanted, chance) + surprise(1.0 - wanted, 1.0 - chance);
                Losses { priors, value }
            },
        )
    }

    #[inline(always)]
    fn through_priors(&mut self, cpu: impl Cpu, network: &Network, example: &Example) -> f32 {
        let (activations, points): (_, Vec<_>) =
            (&self.activations, example.situation.empty().points().collect());
        let mut errors = vec![0.0; points.len()];
        for (error, &point) in errors.iter_mut().zip(&points) {
            *error = activations.policy_logit(cpu, network, point);
        }
        softmax(&mut errors);
        let mut loss = 0.0;
        for &(point, share) in &example.shares {
            let index =
                points.partition_point(|it| (it.row, it.column) < (point.row, point.column));
            loss += surprise(share, errors[index]);
            errors[index] -= share;
        }
        for (point, error) in points.into_iter().zip(errors) {
            let place = activations.frame.place(point);
            self.sum.ends.prior.add_scaled(cpu, &activations.last_plane()[place], error);
            self.planes[1][place].add_scaled(cpu, &network.ends.prior, error);
        }
        loss
    }

    #[inline(always)]
    fn through_value(&mut self, cpu: impl Cpu, network: &Network, error: f32) {
        let (activations, sum) = (&self.activations, &mut *self.sum.ends);
        sum.value.add_scaled(cpu, &activations.summary, error);
        let (mut by_rectified, mut by_summary) = (Channels::ZERO, [Channels::ZERO]);
        by_rectified.add_scaled(cpu, &network.ends.value, error);
        add_where_active(&mut by_summary, &[by_rectified], &[activations.summary]);
        sum.summary_bias.add(cpu, &by_summary[0]);
        let mut by_pools = [Channels::ZERO; 2];
        for (pool, by_pool) in by_pools.iter_mut().enumerate() {
            for (channel, by_pool) in by_pool.values_mut().iter_mut().enumerate() {
                let pooled = activations.pools[pool].values()[channel];
                sum.pooling[pool][channel].add_scaled(cpu, &by_summary[0], pooled);
                *by_pool = network.ends.pooling[pool][channel].dot(cpu, &by_summary[0]);
            }
        }
        let ([by_means, mut by_maxima], share) = (by_pools, 1.0 / activations.cells.len() as f32);
        for cell in &activations.cells {
            let by_cell = &mut self.planes[1][cell.place];
            by_cell.add_scaled(cpu, &by_means, share);
            let (values, maxima) =
                (activations.last_plane()[cell.place].values(), activations.pools[1].values());
            for channel in 0..CHANNELS {
                // Of several equal maxima, the first takes all.
                let left = by_maxima.values()[channel];
                let taken = if values[channel] == maxima[channel] { left } else { 0.0 };
                by_cell.values_mut()[channel] += taken;
                by_maxima.values_mut()[channel] -= taken;
            }
        }
    }

    #[inline(always)]
    fn through_block(&mut self, cpu: impl Cpu, index: usize, reversed: &Block) {
        let (frame, inputs) = (&self.activations.frame, &self.activations.planes[2 * index..]);
        let ([stream, by_input, by_middle], sums) = (&mut self.planes, &mut self.sum.blocks[index]);
        add_to_kernel(cpu, &mut sums[1], frame, &inputs[1], stream);
        reversed[1].apply(cpu, frame, stream, by_input);
        by_middle.fill(Channels::ZERO);
        add_where_active(by_middle, by_input, &inputs[1]);
        add_to_kernel(cpu, &mut sums[0], frame, &inputs[0], by_middle);
        reversed[0].apply(cpu, frame, by_middle, by_input);
        add_where_active(stream, by_input, &inputs[0]);
    }
}

/// The convolutions that carry a gradient from each one's output back to its input.
pub(super) fn reverse(network: &Network) -> Vec<Block> {
    let mut reversed: Vec<Block> = bytemuck::zeroed_vec(network.blocks.len());
    for (back, forth) in reversed.as_flattened_mut().iter_mut().zip(network.blocks.as_flattened()) {
        for (tap, weights) in forth.weights.iter().enumerate() {
            for (input, weights) in weights.iter().enumerate() {
                for (output, &weight) in weights.values().iter().enumerate() {
                    back.weights[TAPS - 1 - tap][output].values_mut()[input] = weight;
                }
            }
        }
    }
    reversed
}

/// Backpropagates through a ReLU, whose output was `rectified`.
#[inline(always)]
fn add_where_active(sums: &mut [Channels], gradient: &[Channels], rectified: &[Channels]) {
    for ((sums, gradient), rectified) in sums.iter_mut().zip(gradient).zip(rectified) {
        for channel in 0..CHANNELS {
            let (passed, is_active) =
                (gradient.values()[channel], rectified.values()[channel] > 0.0);
            sums.values_mut()[channel] += if is_active { passed } else { 0.0 };
        }
    }
}

#[inline(always)]
fn add_to_kernel(
    cpu: impl Cpu,
    sum: &mut Kernel,
    frame: &Frame,
    input: &[Channels],
    by_output: &[Channels],
) {
    /// This many rows of sums stay in registers.
    const ROWS: usize = 8;
    let by_output = &by_output[frame.span()];
    for by_cell in by_output {
        sum.bias.add(cpu, by_cell);
    }
    for (rows, offset) in sum.weights.iter_mut().zip(frame.offsets()) {
        let input = &input[frame.span().start.wrapping_add_signed(offset)..];
        for (chunk, rows) in rows.as_chunks_mut::<ROWS>().0.iter_mut().enumerate() {
            let mut sums = *rows;
            for (input, by_cell) in input.iter().zip(by_output) {
                for (row, sum) in sums.iter_mut().enumerate() {
                    sum.add_scaled(cpu, by_cell, input.values()[chunk * ROWS + row]);
                }
            }
            *rows = sums;
        }
    }
}

/// One term of the Kullback-Leibler divergence.
fn surprise(wanted: f32, given: f32) -> f32 {
    if wanted > 0.0 { wanted * (wanted / given.max(1e-9)).ln() } else { 0.0 }
}
