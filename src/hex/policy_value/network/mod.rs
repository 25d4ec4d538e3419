//! The policy and value network: a small convolutional ResNet, for a board of any size.

pub(in crate::hex) mod convolution;
mod features;

use bytemuck::{Pod, Zeroable};
use convolution::{CHANNELS, Channels, Frame, Kernel};
use features::{Description, FEATURES, describe};

use super::Situation;
use crate::cpu::Cpu;
use crate::grid::Point;

/// The input embedding, and the policy and value heads.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::hex) struct Ends {
    /// Embedding: what each feature adds to its cell.
    pub features: [Channels; FEATURES],
    /// Policy head: from a cell's channels to its logit.
    pub prior: Channels,
    /// Value head: from global mean and max pooling to its hidden layer, the summary.
    pub pooling: [[Channels; CHANNELS]; 2],
    pub summary_bias: Channels,
    /// Value head: from the summary to the log-odds that the mover wins.
    pub value: Channels,
}

/// A residual block: two convolutions with a skip connection.
pub(in crate::hex) type Block = [Kernel; 2];

#[derive(Clone)]
pub(in crate::hex) struct Network {
    pub ends: Box<Ends>,
    pub blocks: Vec<Block>,
}

impl Network {
    pub fn zeroed(blocks: usize) -> Self {
        Self { ends: bytemuck::zeroed_box(), blocks: bytemuck::zeroed_vec(blocks) }
    }

    pub fn numbers(&self) -> impl Iterator<Item = &f32> {
        let ends: &[f32] = bytemuck::cast_slice(std::slice::from_ref(&*self.ends));
        ends.iter().chain(bytemuck::cast_slice::<_, f32>(&self.blocks))
    }

    pub fn numbers_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        let ends: &mut [f32] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut *self.ends));
        ends.iter_mut().chain(bytemuck::cast_slice_mut::<_, f32>(&mut self.blocks))
    }
}

/// The activations for one position. They are kept to save allocations, and for backpropagation.
pub(in crate::hex) struct Activations {
    pub frame: Frame,
    pub cells: Vec<Description>,
    /// The input of each convolution, and last the input of the two heads.
    pub planes: Vec<Vec<Channels>>,
    /// The means and the maxima of the last plane.
    pub pools: [Channels; 2],
    pub summary: Channels,
    stream: Vec<Channels>,
    scratch: Vec<Channels>,
}

impl Activations {
    pub fn new(situation: &Situation) -> Self {
        Self {
            frame: Frame::new(situation.size, situation.to_move),
            cells: Vec::new(),
            planes: Vec::new(),
            pools: [Channels::ZERO; 2],
            summary: Channels::ZERO,
            stream: Vec::new(),
            scratch: Vec::new(),
        }
    }

    /// The forward pass. Returns the value: the mover's chance of winning.
    pub fn evaluate(&mut self, cpu: impl Cpu, network: &Network, situation: &Situation) -> f32 {
        self.frame = Frame::new(situation.size, situation.to_move);
        self.planes.resize(2 * network.blocks.len() + 1, Vec::new());
        for plane in self.planes.iter_mut().chain([&mut self.stream, &mut self.scratch]) {
            plane.resize(self.frame.plane_length(), Channels::ZERO);
            plane[..self.frame.span().start].fill(Channels::ZERO);
        }
        cpu.enter(
            #[inline(always)]
            || {
                self.embed(cpu, &network.ends, situation);
                for (index, block) in network.blocks.iter().enumerate() {
                    self.run_block(cpu, block, 2 * index);
                }
                self.value_head(cpu, &network.ends)
            },
        )
    }

    /// A move's policy logit in the position last evaluated.
    #[inline(always)]
    pub fn policy_logit(&self, cpu: impl Cpu, network: &Network, point: Point) -> f32 {
        self.last_plane()[self.frame.place(point)].dot(cpu, &network.ends.prior)
    }

    #[inline(always)]
    pub fn last_plane(&self) -> &[Channels] {
        &self.planes[self.planes.len() - 1]
    }

    #[inline(always)]
    fn embed(&mut self, cpu: impl Cpu, ends: &Ends, situation: &Situation) {
        describe(situation, &self.frame, &mut self.cells);
        self.stream.fill(Channels::ZERO);
        for cell in &self.cells {
            let mut sum = Channels::ZERO;
            for feature in cell.features {
                sum.add(cpu, &ends.features[usize::from(feature)]);
            }
            self.stream[cell.place] = sum;
        }
        relu(cpu, &self.stream, &mut self.planes[0]);
    }

    #[inline(always)]
    fn run_block(&mut self, cpu: impl Cpu, [first, second]: &Block, input: usize) {
        first.apply(cpu, &self.frame, &self.planes[input], &mut self.scratch);
        relu(cpu, &self.scratch, &mut self.planes[input + 1]);
        second.apply(cpu, &self.frame, &self.planes[input + 1], &mut self.scratch);
        for (sum, change) in self.stream.iter_mut().zip(&self.scratch) {
            sum.add(cpu, change);
        }
        relu(cpu, &self.stream, &mut self.planes[input + 2]);
    }

    #[inline(always)]
    fn value_head(&mut self, cpu: impl Cpu, ends: &Ends) -> f32 {
        let ([mut means, mut maxima], share) = ([Channels::ZERO; 2], 1.0 / self.cells.len() as f32);
        for cell in &self.last_plane()[self.frame.span()] {
            means.add_scaled(cpu, cell, share);
            for (maximum, &value) in maxima.values_mut().iter_mut().zip(cell.values()) {
                *maximum = if value > *maximum { value } else { *maximum };
            }
        }
        self.pools = [means, maxima];
        let mut summary = ends.summary_bias;
        for (pool, weights) in self.pools.iter().zip(&ends.pooling) {
            for (&value, weights) in pool.values().iter().zip(weights) {
                summary.add_scaled(cpu, weights, value);
            }
        }
        self.summary = summary.rectified(cpu);
        1.0 / (1.0 + (-self.summary.dot(cpu, &ends.value)).exp())
    }
}

#[inline(always)]
fn relu(cpu: impl Cpu, input: &[Channels], output: &mut [Channels]) {
    for (output, input) in output.iter_mut().zip(input) {
        *output = input.rectified(cpu);
    }
}

/// Softmax, in place.
#[inline(always)]
pub(in crate::hex) fn softmax(values: &mut [f32]) {
    let largest = values.iter().copied().fold(f32::MIN, f32::max);
    values.iter_mut().for_each(|value| *value = (*value - largest).exp());
    let total: f32 = values.iter().sum();
    values.iter_mut().for_each(|value| *value /= total);
}
