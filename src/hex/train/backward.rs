//! Backpropagation through each kind of layer, and the ReLU before it.

use crate::cpu::{Baseline, Cpu, Floats};
use crate::hex::policy_value::channels::{CHANNELS, Channels};
use crate::hex::policy_value::frame::{Frame, TAPS};
use crate::hex::policy_value::network::{Convolution, Dense};
use crate::hex::policy_value::quantised::{ACTIVATION_SCALE, Active, CEILING, scaled_totals};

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

    /// Moves another thread's inputs into these.
    pub fn absorb(&mut self, other: &mut Self) {
        let Self { sum, count } = std::mem::replace(other, Self::NONE);
        self.add(Baseline, &sum, count);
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
    #[inline(always)]
    pub fn find(&mut self, cpu: impl Cpu, plane: &[Active]) -> Channels {
        let (length, mut counts) = (plane.len(), [0; CHANNELS]);
        self.entries.resize(CHANNELS * length, (0, 0));
        self.slopes.resize(length, Floats::ZERO);
        let entries = &mut self.entries[..];
        for (index, cells) in plane.as_flattened().as_chunks::<64>().0.iter().enumerate() {
            let mut left = cpu.differences(cells, &[0; _]);
            while left != 0 {
                let bit = left.trailing_zeros() as usize;
                let (place, channel) = (2 * index + bit / CHANNELS, bit % CHANNELS);
                left &= left - 1;
                entries[channel * length + counts[channel]] = (place as u16, cells[bit]);
                counts[channel] += 1;
            }
        }
        self.counts = counts;
        scaled_totals(plane, ACTIVATION_SCALE.recip())
    }

    /// Adds to the gradient of a convolution of the plane last listed, and to that by its input.
    #[inline(never)]
    pub fn through_convolution<C: Cpu>(
        &mut self,
        cpu: C,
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
                    let (weights, sums) = (&layer.weights[channel], &mut sum.weights[channel]);
                    let mut taps = Taps { weights, sums, offsets: &offsets, entries, slopes };
                    if C::REGISTER_LINES >= 32 {
                        taps.through::<0, 7>(cpu, by_output);
                    } else {
                        taps.through::<0, 2>(cpu, by_output);
                        taps.through::<2, 2>(cpu, by_output);
                        taps.through::<4, 1>(cpu, by_output);
                        taps.through::<5, 2>(cpu, by_output);
                    }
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
    weights: &'a [Channels; TAPS],
    sums: &'a mut [Channels; TAPS],
    offsets: &'a [isize; TAPS],
    entries: &'a [(u16, u8)],
    slopes: &'a mut [Floats],
}

impl Taps<'_> {
    /// Takes `N` taps, from the `FIRST`. Their sums stay in registers.
    #[inline(always)]
    fn through<const FIRST: usize, const N: usize>(
        &mut self,
        cpu: impl Cpu,
        by_output: &[Channels],
    ) {
        // A view of the plane for each tap, all of one length, so that one bounds check serves all.
        let reach = self.offsets[TAPS - 1];
        let length = by_output.len() - 2 * reach as usize;
        let (mut views, mut sums) = ([by_output; N], [Channels::ZERO; N]);
        for tap in 0..N {
            views[tap] = &by_output[(reach + self.offsets[FIRST + tap]) as usize..][..length];
        }
        let (weights, slopes) = (*self.weights, &mut self.slopes[..self.entries.len()]);
        for (index, &(place, value)) in self.entries.iter().enumerate() {
            let (place, value) = (usize::from(place) - reach as usize, VALUES[usize::from(value)]);
            // Two sums, since each has to wait for its last addition.
            let mut totals = [if FIRST == 0 { Floats::ZERO } else { slopes[index] }, Floats::ZERO];
            for tap in 0..N {
                let by_cell = &views[tap][place];
                sums[tap].add_scaled(cpu, by_cell, value);
                totals[tap % 2] = by_cell.add_products(cpu, &weights[FIRST + tap], totals[tap % 2]);
            }
            slopes[index] = cpu.add(totals[0], totals[1]);
        }
        for (tap, sum) in sums.iter().enumerate() {
            self.sums[FIRST + tap].add(cpu, sum);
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
