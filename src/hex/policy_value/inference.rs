//! The forward pass. It gives the same numbers on every code path, and the trainer runs it too.

use super::Situation;
use super::channels::{CHANNELS, Channels};
use super::features::Inputs;
use super::frame::{Frame, Rotation};
use super::quantised::{
    ACTIVATION_SCALE, Active, Quantised, QuantisedBlock, SUM_SCALE, as_floats, maxima, rectify,
    scaled_totals,
};
use crate::cpu::{Cpu, Shorts, Tier, with_cpu};
use crate::game::{Seat, Size};
use crate::grid::Point;
use crate::statistics::logistic;

/// The activations for one position. They are kept to save allocations, and for backpropagation.
pub(in crate::hex) struct Activations {
    pub frame: Frame,
    pub inputs: Inputs,
    /// The input of each convolution, and last the input of the heads.
    pub planes: Vec<Vec<Active>>,
    /// The means and the maxima of the last plane.
    pub pools: [Channels; 2],
    pub summary: Channels,
    /// The residual stream, and the sums in the middle of a block.
    stream: Vec<Shorts>,
    middle: Vec<Shorts>,
}

impl Default for Activations {
    fn default() -> Self {
        Self {
            frame: Frame::new(Size { columns: 1, rows: 1 }, Seat::First, Rotation::Upright),
            inputs: Inputs::default(),
            planes: Vec::new(),
            pools: [Channels::ZERO; 2],
            summary: Channels::ZERO,
            stream: Vec::new(),
            middle: Vec::new(),
        }
    }
}

impl Activations {
    /// Returns the value: the mover's chance of winning.
    pub fn evaluate(&mut self, network: &Quantised, situation: &Situation, view: Rotation) -> f32 {
        self.evaluate_on(Tier::current(), network, situation, view)
    }

    pub(super) fn evaluate_on(
        &mut self,
        tier: Tier,
        network: &Quantised,
        situation: &Situation,
        view: Rotation,
    ) -> f32 {
        let (frame, planes) =
            (Frame::new(situation.size, situation.to_move, view), 2 * network.blocks.len() + 1);
        if frame.size != self.frame.size || planes != self.planes.len() {
            self.planes = vec![vec![[0; _]; frame.plane_length()]; planes];
            self.stream.resize(frame.plane_length(), Shorts::ZERO);
            self.middle.resize(frame.plane_length(), Shorts::ZERO);
        }
        self.frame = frame;
        self.inputs.describe(situation, &frame);
        with_cpu!(tier, |cpu| cpu.enter(
            #[inline(always)]
            || {
                self.embed(cpu, network);
                for (index, block) in network.blocks.iter().enumerate() {
                    self.run_block(cpu, block, 2 * index);
                }
                self.value_head(cpu, network)
            }
        ))
    }

    /// A move's policy logit in the position last evaluated.
    #[inline]
    pub fn policy_logit(&self, network: &Quantised, cell: Point) -> f32 {
        let (active, mut sum) = (self.last_plane()[self.frame.place(cell)], 0);
        for (channel, &weight) in network.prior.0.iter().enumerate() {
            sum += i32::from(active[channel]) * i32::from(weight);
        }
        sum as f32 / (ACTIVATION_SCALE * SUM_SCALE)
    }

    #[inline(always)]
    pub fn last_plane(&self) -> &[Active] {
        &self.planes[self.planes.len() - 1]
    }

    #[inline(always)]
    fn embed(&mut self, cpu: impl Cpu, network: &Quantised) {
        for (index, &place) in self.inputs.board().iter().enumerate() {
            let mut sum = Shorts::ZERO;
            for &feature in &self.inputs.features[index] {
                sum = cpu.saturating_add_shorts(sum, network.features[usize::from(feature)]);
            }
            self.stream[usize::from(place)] = sum;
        }
        rectify(&self.frame, &self.stream, &mut self.planes[0]);
    }

    #[inline(always)]
    fn run_block(&mut self, cpu: impl Cpu, block: &QuantisedBlock, input: usize) {
        let Self { frame, inputs, planes, stream, middle, .. } = self;
        let (stream, middle) = (&mut stream[..], &mut middle[..]);
        middle.fill(block.first.bias);
        for sum in stream.iter_mut() {
            *sum = cpu.saturating_add_shorts(*sum, block.second.bias);
        }
        for region in &inputs.regions {
            let places = inputs.places(region);
            let pooled =
                block.pools[region.kind as usize].apply(cpu, &maxima(cpu, &planes[input], places));
            for &place in places {
                let sum = &mut middle[usize::from(place)];
                *sum = cpu.saturating_add_shorts(*sum, pooled);
            }
        }
        block.first.scatter(cpu, frame, &planes[input], middle);
        rectify(frame, middle, &mut planes[input + 1]);
        block.second.scatter(cpu, frame, &planes[input + 1], stream);
        rectify(frame, stream, &mut planes[input + 2]);
    }

    /// It has no fused multiplication, whose rounding would differ from one path to another.
    #[inline(always)]
    fn value_head(&mut self, cpu: impl Cpu, network: &Quantised) -> f32 {
        let share = 1.0 / (ACTIVATION_SCALE * self.inputs.board().len() as f32);
        let means = scaled_totals(self.last_plane(), share);
        self.pools = [means, as_floats(&maxima(cpu, self.last_plane(), self.inputs.board()))];
        let mut summary = [0.0; CHANNELS];
        for (pool, layer) in network.summary.iter().enumerate() {
            add_scaled(&mut summary, &layer.bias, 1.0);
            for (channel, [weights]) in layer.weights.iter().enumerate() {
                add_scaled(&mut summary, weights, self.pools[pool].values()[channel]);
            }
        }
        let mut odds = 0.0;
        for (channel, sum) in summary.into_iter().enumerate() {
            self.summary.values_mut()[channel] = sum.max(0.0);
            odds += sum.max(0.0) * network.value.values()[channel];
        }
        logistic(odds)
    }
}

#[inline(always)]
fn add_scaled(sums: &mut [f32; CHANNELS], row: &Channels, scale: f32) {
    for (channel, sum) in sums.iter_mut().enumerate() {
        *sum += scale * row.values()[channel];
    }
}

/// The log-odds of a chance. Beyond 2% and 98% the network tells little apart, so they stop there.
pub(in crate::hex) fn log_odds(chance: f32) -> f32 {
    let chance = chance.clamp(0.02, 0.98);
    (chance / (1.0 - chance)).ln()
}

/// Softmax, in place.
pub(in crate::hex) fn softmax(values: &mut [f32]) {
    let largest = values.iter().copied().fold(f32::MIN, f32::max);
    values.iter_mut().for_each(|value| *value = (*value - largest).exp());
    let total: f32 = values.iter().sum();
    values.iter_mut().for_each(|value| *value /= total);
}
