//! The loss of some examples, and its gradient by backpropagation.
//!
//! Nearly all the work is adding rows, and its speed is that of the cache. So every row that is
//! read often has 16-bit numbers, and every sum stays in registers: forwards, an example sums the
//! weights of its features; backwards, a feature sums the slopes of its examples.

use bytemuck::cast;

use super::Huber;
use super::example::Example;
use super::parameters::{ONE, Pair, Parameters, threats_start};
use crate::chess::eval::nnue::{Shape, THREAT_LINES, Threats};
use crate::cpu::{Cpu, Floats, Halves, Shorts};
use crate::statistics::logistic;

/// The examples that go through each stage together. Their accumulators should stay in the cache.
pub(super) const CHUNK: usize = 512;

/// The weights, and their hidden layer as inference rounds it. Learning through the rounded
/// weights is quicker, and lets the network allow for the rounding.
#[derive(Clone, Copy)]
pub(super) struct Model<'a> {
    pub weights: &'a Parameters,
    pub rounded: &'a [Shorts],
    pub huber: Huber,
}

/// One thread's sums and working space.
pub(super) struct Worker {
    pub gradient: Parameters,
    /// Two accumulators for each example. The way back replaces each with the loss's slopes by it.
    hidden: Vec<Shorts>,
    /// For each example.
    outputs: Vec<Output>,
    /// For each input row, the accumulators that it was added to.
    users: Vec<Users>,
    /// For each example.
    threats: Vec<Threats>,
}

#[derive(Clone, Copy, Default)]
struct Output {
    bucket: usize,
    log_odds: f32,
    /// Of the loss, by the log odds.
    slope: f32,
}

#[derive(Clone)]
#[repr(C)]
struct Users {
    count: u16,
    /// The spare room keeps the starts of the lists in different sets of the cache.
    accumulators: [u16; 2 * CHUNK + 31],
}

impl Users {
    #[inline(always)]
    fn push(&mut self, accumulator: usize) {
        self.accumulators[usize::from(self.count)] = accumulator as u16;
        self.count += 1;
    }
}

impl Worker {
    pub fn new(shape: Shape) -> Self {
        Self {
            gradient: Parameters::zero(shape),
            hidden: vec![Shorts::ZERO; 2 * CHUNK * shape.lines()],
            outputs: vec![Output::default(); CHUNK],
            users: vec![Users { count: 0, accumulators: [0; _] }; shape.inputs() + 1],
            threats: vec![Threats::NONE; CHUNK],
        }
    }

    /// The total loss of up to [`CHUNK`] examples. If it `learns`, adds its gradient to ours.
    pub fn run(&mut self, cpu: impl Cpu, model: Model, examples: &[Example], learns: bool) -> f32 {
        // A tile is the lines of a row that are summed at a time, and must fit in the registers.
        let is_tiled = model.weights.shape.lines().is_multiple_of(4);
        match is_tiled {
            true => self.forward::<4>(cpu, model, examples, learns),
            false => self.forward::<1>(cpu, model, examples, learns),
        }
        let mut loss = 0.0;
        for (output, example) in self.outputs.iter_mut().zip(examples) {
            let points = logistic(output.log_odds);
            let error = points - example.target;
            loss += model.huber.loss(error);
            output.slope = model.huber.slope(error) * points * (1.0 - points);
        }
        if learns {
            self.back_through_outputs(cpu, model.weights, examples.len());
            match is_tiled {
                true => self.back_through_inputs::<2>(cpu),
                false => self.back_through_inputs::<1>(cpu),
            }
            if model.weights.shape.has_threats() {
                self.back_through_threats(cpu, examples);
            }
        }
        loss
    }

    #[inline(never)]
    fn forward<const TILE: usize>(
        &mut self,
        cpu: impl Cpu,
        Model { weights, rounded, .. }: Model,
        examples: &[Example],
        learns: bool,
    ) {
        let (shape, lines) = (weights.shape, weights.shape.lines());
        let threat_rows = &rounded[threats_start(shape)..];
        let (tiles, rounded) = (lines / TILE, rounded.as_chunks::<TILE>().0);
        let ((_, output_rows, biases), bias_row) = (weights.layers(), shape.inputs());
        cpu.enter(
            #[inline(always)]
            || {
                for (index, example) in examples.iter().enumerate() {
                    let hidden = &mut self.hidden[2 * index * lines..][..2 * lines];
                    for (side, features) in example.features(shape).iter().enumerate() {
                        let features = &features[..example.piece_count()];
                        for tile in 0..tiles {
                            let mut sums = rounded[bias_row * tiles + tile];
                            for feature in features {
                                let row = usize::from(feature.0);
                                add_shorts(cpu, &mut sums, &rounded[row * tiles + tile]);
                            }
                            hidden.as_chunks_mut().0[side * tiles + tile] = sums;
                        }
                        if learns {
                            for feature in features {
                                self.users[usize::from(feature.0)].push(2 * index + side);
                            }
                            self.users[bias_row].push(2 * index + side);
                        }
                    }
                    if shape.has_threats() {
                        let threats = &mut self.threats[index];
                        example.find_threats(cpu, shape, threats);
                        let sums = threats.sums(cpu, threat_rows, example.side_to_move());
                        for (units, sums) in hidden.chunks_mut(lines).zip(sums) {
                            for (unit, sum) in units.iter_mut().zip(sums) {
                                *unit = cpu.saturating_add_shorts(*unit, sum);
                            }
                        }
                    }
                    let bucket = shape.bucket(example.piece_count());
                    let sum = weighted_squares(cpu, hidden, &output_rows[2 * bucket * lines..]);
                    self.outputs[index].bucket = bucket;
                    self.outputs[index].log_odds = biases[bucket] + sum * (1.0 / (ONE * ONE));
                }
            },
        );
    }

    #[inline(never)]
    fn back_through_outputs(&mut self, cpu: impl Cpu, weights: &Parameters, examples: usize) {
        let both = 2 * weights.shape.lines();
        let (_, output_rows, _) = weights.layers();
        let (_, row_gradients, bias_gradients) = self.gradient.layers_mut();
        cpu.enter(
            #[inline(always)]
            || {
                for (index, &Output { bucket, slope, .. }) in
                    self.outputs[..examples].iter().enumerate()
                {
                    bias_gradients[bucket] += slope;
                    let per_square = Floats::splat(slope * (1.0 / (ONE * ONE)));
                    let per_unit = Floats::splat(slope * (2.0 / ONE));
                    let hidden = &mut self.hidden[index * both..][..both];
                    let weights = &output_rows[bucket * both..][..both];
                    let gradients = &mut row_gradients[bucket * both..][..both];
                    for line in 0..both {
                        let mut values = cpu.widen(hidden[line]);
                        for (half, value) in values.iter_mut().enumerate() {
                            let clipped = cpu.clip(*value, 0.0, ONE);
                            let (square, sum) =
                                (cpu.multiply(clipped, clipped), &mut gradients[line][half]);
                            *sum = cpu.multiply_add(square, per_square, *sum);
                            let factor = cpu.multiply(weights[line][half], per_unit);
                            *value = cpu.multiply(cpu.keep_below(clipped, ONE), factor);
                        }
                        hidden[line] = cast(cpu.pack(values));
                    }
                }
            },
        );
    }

    #[inline(never)]
    fn back_through_inputs<const TILE: usize>(&mut self, cpu: impl Cpu) {
        let tiles = self.gradient.shape.lines() / TILE;
        let slopes = bytemuck::cast_slice::<_, Halves>(&self.hidden).as_chunks::<TILE>().0;
        let gradients = self.gradient.layers_mut().0.as_chunks_mut::<TILE>().0;
        cpu.enter(
            #[inline(always)]
            || {
                for (row, users) in self.users.iter_mut().enumerate() {
                    let accumulators = &users.accumulators[..users.count.into()];
                    if accumulators.is_empty() {
                        continue;
                    }
                    for tile in 0..tiles {
                        let mut sums = gradients[row * tiles + tile];
                        for &accumulator in accumulators {
                            let slopes = &slopes[usize::from(accumulator) * tiles + tile];
                            add_halves(cpu, &mut sums, slopes);
                        }
                        gradients[row * tiles + tile] = sums;
                    }
                    users.count = 0;
                }
            },
        );
    }

    /// Their rows are short and few, so each example adds to them in the cache.
    #[inline(never)]
    fn back_through_threats(&mut self, cpu: impl Cpu, examples: &[Example]) {
        let lines = self.gradient.shape.lines();
        let slopes = bytemuck::cast_slice::<_, Halves>(&self.hidden);
        let gradients = self.gradient.threats_mut().as_chunks_mut::<THREAT_LINES>().0;
        cpu.enter(
            #[inline(always)]
            || {
                for (index, example) in examples.iter().enumerate() {
                    let us = example.side_to_move();
                    for (accumulator, side) in [(2 * index, us), (2 * index + 1, !us)] {
                        let slopes = slopes[accumulator * lines..].as_chunks().0[0];
                        for threat in self.threats[index].iter() {
                            add_halves(cpu, &mut gradients[threat.row(side)], &slopes);
                        }
                    }
                }
            },
        );
    }
}

#[inline(always)]
fn add_shorts<const TILE: usize>(cpu: impl Cpu, sums: &mut [Shorts; TILE], row: &[Shorts; TILE]) {
    for line in 0..TILE {
        sums[line] = cpu.add_shorts(sums[line], row[line]);
    }
}

#[inline(always)]
fn add_halves<const TILE: usize>(cpu: impl Cpu, sums: &mut [Pair; TILE], row: &[Halves; TILE]) {
    for line in 0..TILE {
        let [first, second] = cpu.unpack(row[line]);
        sums[line] = [cpu.add(sums[line][0], first), cpu.add(sums[line][1], second)];
    }
}

#[inline(always)]
fn weighted_squares(cpu: impl Cpu, hidden: &[Shorts], weights: &[Pair]) -> f32 {
    let mut sums = [Floats::ZERO; 2];
    for (&line, weights) in hidden.iter().zip(weights) {
        let values = cpu.widen(line);
        for half in 0..2 {
            let clipped = cpu.clip(values[half], 0.0, ONE);
            sums[half] =
                cpu.multiply_add(cpu.multiply(clipped, clipped), weights[half], sums[half]);
        }
    }
    cpu.float_total(cpu.add(sums[0], sums[1]))
}
