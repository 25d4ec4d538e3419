//! Backpropagation through each kind of layer, and the ReLU before it.

use crate::cpu::{Cpu, Floats};
use crate::hex::policy_value::channels::{CHANNELS, Channels};
use crate::hex::policy_value::frame::Frame;
use crate::hex::policy_value::network::{Convolution, Dense};
use crate::hex::policy_value::quantised::{ACTIVATION_SCALE, Active, CEILING};

/// The mean of a layer's inputs, by channel.
#[derive(Clone, Copy)]
pub(super) struct MeanInput {
    sum: Channels,
    count: usize,
}

impl MeanInput {
    pub const NONE: Self = Self { sum: Channels::ZERO, count: 0 };

    /// Adds the `sum` of `count` inputs.
    #[inline(always)]
    pub fn add(&mut self, cpu: impl Cpu, sum: &Channels, count: usize) {
        self.sum.add(cpu, sum);
        self.count += count;
    }

    /// Gives the mean, and starts again.
    pub fn take(&mut self) -> [f32; CHANNELS] {
        let Self { sum, count } = std::mem::replace(self, Self::NONE);
        sum.values().map(|sum| sum / count.max(1) as f32)
    }
}

/// Adds to a dense layer's gradient, and gives the gradient by its input.
#[inline(always)]
pub(super) fn through_dense(
    cpu: impl Cpu,
    layer: &Dense,
    sum: &mut Dense,
    input: &Channels,
    by_output: &Channels,
) -> Channels {
    let mut by_input = Channels::ZERO;
    sum.bias.add(cpu, by_output);
    for (channel, &value) in input.values().iter().enumerate() {
        sum.weights[channel][0].add_scaled(cpu, by_output, value);
        by_input.values_mut()[channel] = layer.weights[channel][0].dot(cpu, by_output);
    }
    by_input
}

/// Through max pooling over some `places`, which found `maxima`. Of equals, the first takes all.
#[inline(always)]
pub(super) fn add_at_maxima(
    plane: &[Active],
    places: &[u16],
    maxima: Active,
    by_maxima: &Channels,
    by_plane: &mut [Channels],
) {
    let mut winners = [0; CHANNELS];
    for &place in places.iter().rev() {
        let cell = &plane[usize::from(place)];
        for (channel, winner) in winners.iter_mut().enumerate() {
            *winner = if cell[channel] == maxima[channel] { place } else { *winner };
        }
    }
    for (channel, &slope) in by_maxima.values().iter().enumerate() {
        if maxima[channel] > 0 && passes(maxima[channel], slope) {
            by_plane[usize::from(winners[channel])].values_mut()[channel] += slope;
        }
    }
}

/// Whether a gradient passes an active ReLU. At the ceiling only one that would lower it does.
#[inline(always)]
fn passes(value: u8, slope: f32) -> bool {
    value < CEILING || slope > 0.0
}

/// The activations of a plane that are not zero, by channel. They are about a third of all, and no
/// other has a part in the gradient.
#[derive(Default)]
pub(super) struct ActiveCells {
    /// A row for each channel, of which the first `counts` are in use: a place, and its value.
    entries: Vec<(u16, u8)>,
    counts: [usize; CHANNELS],
    /// For each entry of one row, the gradient by it so far.
    slopes: Vec<Floats>,
}

impl ActiveCells {
    /// Lists those of a plane, and gives each channel's total.
    pub fn find(&mut self, plane: &[Active], places: &[u16]) -> Channels {
        let mut totals = Channels::ZERO;
        self.entries.resize(CHANNELS * places.len(), (0, 0));
        self.slopes.resize(places.len(), Floats::ZERO);
        for (channel, row) in self.entries.chunks_exact_mut(places.len()).take(CHANNELS).enumerate()
        {
            let (mut count, mut total) = (0, 0);
            for &place in places {
                let value = plane[usize::from(place)][channel];
                row[count] = (place, value);
                count += usize::from(value > 0);
                total += u32::from(value);
            }
            self.counts[channel] = count;
            totals.values_mut()[channel] = total as f32 / ACTIVATION_SCALE;
        }
        totals
    }

    /// Adds to the gradient of a convolution of the plane last listed, and to that by its input.
    #[inline(never)]
    pub fn through_convolution(
        &mut self,
        cpu: impl Cpu,
        frame: &Frame,
        (layer, sum): (&Convolution, &mut Convolution),
        by_output: &[Channels],
        by_input: &mut [Channels],
    ) {
        cpu.enter(
            #[inline(always)]
            || {
                let mut by_bias = sum.bias;
                for by_cell in by_output {
                    by_bias.add(cpu, by_cell);
                }
                sum.bias = by_bias;
                let offsets = frame.offsets();
                for channel in 0..CHANNELS {
                    let entries =
                        &self.entries[channel * self.slopes.len()..][..self.counts[channel]];
                    let slopes = &mut self.slopes[..entries.len()];
                    bytemuck::fill_zeroes(slopes);
                    let (weights, sums) = (&layer.weights[channel], &mut sum.weights[channel]);
                    let mut taps = Taps { weights, sums, offsets: &offsets, entries, slopes };
                    taps.through::<2>(cpu, 0, by_output);
                    taps.through::<2>(cpu, 2, by_output);
                    taps.through::<1>(cpu, 4, by_output);
                    taps.through::<2>(cpu, 5, by_output);
                    for (index, &(place, value)) in entries.iter().enumerate() {
                        let slope = cpu.float_total(slopes[index]);
                        if passes(value, slope) {
                            by_input[usize::from(place)].values_mut()[channel] += slope;
                        }
                    }
                }
            },
        );
    }
}

/// The work on one channel of a convolution's input.
struct Taps<'a> {
    weights: &'a [Channels],
    sums: &'a mut [Channels],
    offsets: &'a [isize],
    entries: &'a [(u16, u8)],
    slopes: &'a mut [Floats],
}

impl Taps<'_> {
    /// Takes `N` taps that lie side by side in a plane. Their sums stay in registers.
    #[inline(always)]
    fn through<const N: usize>(&mut self, cpu: impl Cpu, first: usize, by_output: &[Channels]) {
        let (weights, offset) = (&self.weights[first..][..N], self.offsets[first]);
        let mut sums = [Channels::ZERO; N];
        let slopes = &mut self.slopes[..self.entries.len()];
        for (index, &(place, value)) in self.entries.iter().enumerate() {
            let window = &by_output[usize::from(place).wrapping_add_signed(offset)..][..N];
            let (value, mut total) = (VALUES[usize::from(value)], slopes[index]);
            for tap in 0..N {
                sums[tap].add_scaled(cpu, &window[tap], value);
                total = window[tap].add_products(cpu, &weights[tap], total);
            }
            slopes[index] = total;
        }
        for (tap, sum) in sums.iter().enumerate() {
            self.sums[first + tap].add(cpu, sum);
        }
    }
}

/// Each activation as a float. A load leaves the multipliers free, as a conversion would not.
static VALUES: [f32; 256] = {
    let (mut values, mut value) = ([0.0; 256], 0);
    while value < values.len() {
        values[value] = value as f32 / ACTIVATION_SCALE;
        value += 1;
    }
    values
};
