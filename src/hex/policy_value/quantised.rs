//! The network in integers: 7-bit activations, 8-bit weights and saturating 16-bit sums.
//!
//! The hot loops here and in `inference` go by index: `zip` is not always inlined, and a call in the
//! loop would keep the sums out of registers.

use std::array::from_fn;

use super::channels::{CHANNELS, Channels};
use super::features::{FEATURES, RegionKind};
use super::frame::{Frame, TAPS};
use super::network::{Dense, Layer, Network};
use crate::cpu::{BytePairs, Cpu, Shorts};

const WEIGHT_BITS: u32 = 7;
/// The steps in one unit of an activation, of a weight, and of a sum of their products.
pub(in crate::hex) const ACTIVATION_SCALE: f32 = 16.0;
const WEIGHT_SCALE: i16 = 1 << WEIGHT_BITS;
pub(super) const SUM_SCALE: f32 = ACTIVATION_SCALE * WEIGHT_SCALE as f32;
/// The largest weight that a block can hold.
pub(in crate::hex) const LARGEST_WEIGHT: f32 = i8::MAX as f32 / WEIGHT_SCALE as f32;
/// The ReLU is clipped here.
pub(in crate::hex) const CEILING: u8 = 127;

/// One cell's activations.
pub(in crate::hex) type Active = [u8; CHANNELS];

pub(in crate::hex) struct Quantised {
    pub(super) features: Box<[Shorts; FEATURES]>,
    pub(super) blocks: Vec<QuantisedBlock>,
    pub(super) prior: Shorts,
    /// The value head runs once a position, so it can stay in floats.
    pub(super) summary: Box<[Dense; 2]>,
    pub(super) value: Channels,
}

pub(super) struct QuantisedBlock {
    pub first: QuantisedLayer<TAPS>,
    pub second: QuantisedLayer<TAPS>,
    pub pools: [QuantisedLayer<1>; RegionKind::COUNT],
}

pub(super) struct QuantisedLayer<const N: usize> {
    /// For each pair of the input's channels.
    weights: [[BytePairs; N]; CHANNELS / 2],
    pub bias: Shorts,
}

impl Quantised {
    pub fn new(network: &Network) -> Self {
        let blocks = network.blocks.iter().map(|block| QuantisedBlock {
            first: QuantisedLayer::new(&block.first),
            second: QuantisedLayer::new(&block.second),
            pools: block.pools.each_ref().map(QuantisedLayer::new),
        });
        Self {
            features: Box::new(network.ends.features.each_ref().map(as_sums)),
            blocks: blocks.collect(),
            prior: as_sums(&network.ends.prior),
            summary: Box::new(network.ends.summary),
            value: network.ends.value,
        }
    }
}

/// The nearest whole number, within 16 bits. `round` would be a call on the baseline path.
#[inline]
pub(super) fn nearest(value: f32) -> i16 {
    (value + 0.5_f32.copysign(value)) as i16
}

fn as_sums(channels: &Channels) -> Shorts {
    Shorts(channels.values().map(|value| nearest(value * SUM_SCALE)))
}

impl<const N: usize> QuantisedLayer<N> {
    fn new(layer: &Layer<N>) -> Self {
        let interleave = |pair: usize, tap: usize| {
            let mut bytes = BytePairs([0; _]);
            for (index, byte) in bytes.0.iter_mut().enumerate() {
                let weight = layer.weights[2 * pair + index % 2][tap].values()[index / 2];
                *byte = nearest(weight * f32::from(WEIGHT_SCALE)).clamp(-127, 127) as i8;
            }
            bytes
        };
        let weights = from_fn(|pair| from_fn(|tap| interleave(pair, tap)));
        Self { weights, bias: as_sums(&layer.bias) }
    }
}

impl QuantisedLayer<1> {
    #[inline(always)]
    pub fn apply(&self, cpu: impl Cpu, input: &Active) -> Shorts {
        let mut sums = self.bias;
        for (pair, &[weights]) in self.weights.iter().enumerate() {
            sums = cpu.add_weighted_pair(sums, weights, [input[2 * pair], input[2 * pair + 1]]);
        }
        sums
    }
}

impl QuantisedLayer<TAPS> {
    /// Adds the convolution of a plane, without its bias, to `output`, whose gaps take rubbish.
    ///
    /// Most activations are zero. So each cell scatters to its neighbours, and skips the pairs of
    /// channels in which it has nothing. Its seven sums stay in registers meanwhile.
    #[inline(never)]
    pub fn scatter(&self, cpu: impl Cpu, frame: &Frame, input: &[Active], output: &mut [Shorts]) {
        /// The first bit of each pair in a mask of one cell's channels.
        const PAIRS: u32 = 0x5555_5555;
        cpu.enter(
            #[inline(always)]
            || {
                let offsets = frame.offsets();
                for (index, cells) in input.as_flattened().as_chunks::<64>().0.iter().enumerate() {
                    let active = cpu.differences(cells, &[0; _]);
                    let active = active | active >> 1;
                    for half in 0..2 {
                        let (place, mut left) =
                            (2 * index + half, (active >> (CHANNELS * half)) as u32 & PAIRS);
                        if left == 0 {
                            continue;
                        }
                        let pairs = input[place].as_chunks().0;
                        let mut sums = [Shorts::ZERO; TAPS];
                        for tap in 0..TAPS {
                            sums[tap] = output[place.wrapping_add_signed(offsets[tap])];
                        }
                        while left != 0 {
                            let pair = left.trailing_zeros() as usize / 2;
                            left &= left - 1;
                            let (weights, inputs) = (&self.weights[pair], pairs[pair]);
                            for tap in 0..TAPS {
                                sums[tap] = cpu.add_weighted_pair(sums[tap], weights[tap], inputs);
                            }
                        }
                        for tap in 0..TAPS {
                            output[place.wrapping_add_signed(offsets[tap])] = sums[tap];
                        }
                    }
                }
            },
        );
    }
}

/// The clipped ReLU, from a plane of sums to one of activations. The gaps are left alone.
#[inline(always)]
pub(super) fn rectify(frame: &Frame, sums: &[Shorts], output: &mut [Active]) {
    for row in 0..frame.size.rows {
        for place in frame.row(row) {
            let (sums, mut active) = (sums[place].0, [0; CHANNELS]);
            for channel in 0..CHANNELS {
                let rounded = sums[channel].saturating_add(WEIGHT_SCALE / 2) >> WEIGHT_BITS;
                active[channel] = rounded.clamp(0, CEILING as i16) as u8;
            }
            output[place] = active;
        }
    }
}

/// Max pooling over some places of a plane.
#[inline(always)]
pub(in crate::hex) fn maxima(cpu: impl Cpu, plane: &[Active], places: &[u16]) -> Active {
    let mut maxima = [0; CHANNELS];
    for &place in places {
        maxima = cpu.larger_bytes(maxima, plane[usize::from(place)]);
    }
    maxima
}

/// Each channel's sum over a plane, times `scale`. The gaps hold zeros, and add nothing.
#[inline(always)]
pub(in crate::hex) fn scaled_totals(plane: &[Active], scale: f32) -> Channels {
    let (mut totals, mut floats) = ([0_u16; CHANNELS], Channels::ZERO);
    for cell in plane {
        for channel in 0..CHANNELS {
            totals[channel] += u16::from(cell[channel]);
        }
    }
    for (channel, float) in floats.values_mut().iter_mut().enumerate() {
        *float = scale * f32::from(totals[channel]);
    }
    floats
}

#[inline(always)]
pub(in crate::hex) fn as_floats(active: &Active) -> Channels {
    let mut floats = Channels::ZERO;
    for (channel, float) in floats.values_mut().iter_mut().enumerate() {
        *float = f32::from(active[channel]) / ACTIVATION_SCALE;
    }
    floats
}
