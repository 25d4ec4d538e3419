//! The network's shape, and its weights as they are learned.

use bytemuck::{Pod, Zeroable};

use super::channels::{CHANNELS, Channels};
use super::features::{FEATURES, RegionKind};
use super::frame::TAPS;

/// A linear layer, whose input at one cell adds to its output at `N` cells.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(in crate::hex) struct Layer<const N: usize> {
    /// What each channel of the input adds at each of those.
    pub weights: [[Channels; N]; CHANNELS],
    pub bias: Channels,
}

// SAFETY: both fields are made of `Channels`, which are plain numbers, so there is no padding.
unsafe impl<const N: usize> Pod for Layer<N> {}

/// A convolution over a cell and its six neighbours.
pub(in crate::hex) type Convolution = Layer<TAPS>;
pub(in crate::hex) type Dense = Layer<1>;

/// A residual block: two convolutions with a skip connection.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::hex) struct Block {
    pub first: Convolution,
    pub second: Convolution,
    /// Max pooling over each kind of region, which adds to the first convolution's output there.
    pub pools: [Dense; RegionKind::COUNT],
}

/// The input embedding, and the heads.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::hex) struct Ends {
    /// Embedding: what each feature adds to its cell.
    pub features: [Channels; FEATURES],
    /// Policy head: from a cell's channels to its logit.
    pub prior: Channels,
    /// Value head: from global mean and max pooling to its hidden layer, the summary.
    pub summary: [Dense; 2],
    /// Value head: from the summary to the log-odds that the mover wins.
    pub value: Channels,
    /// An auxiliary head, for training only: whether a cell will be in the mover's winning chain, and
    /// whether in the opponent's.
    pub chains: [Channels; 2],
}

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

    /// Each layer's weights, by channel of its input and then by tap, and its bias.
    pub fn layers_mut(&mut self) -> impl Iterator<Item = (&mut [Channels], &mut Channels)> {
        let blocks = self.blocks.iter_mut().flat_map(|Block { first, second, pools }| {
            [first.parts(), second.parts()].into_iter().chain(pools.iter_mut().map(Layer::parts))
        });
        self.ends.summary.iter_mut().map(Layer::parts).chain(blocks)
    }
}

impl<const N: usize> Layer<N> {
    fn parts(&mut self) -> (&mut [Channels], &mut Channels) {
        (self.weights.as_flattened_mut(), &mut self.bias)
    }
}
