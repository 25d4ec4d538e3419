//! The network's losses on an example, and their gradient by backpropagation.
//!
//! The forward pass is the engine's own, in integers, and the gradient passes straight through its
//! rounding. So the network learns to live with that (quantisation-aware training).

use super::backward::{ActiveCells, MeanInput, add_at_maxima, through_dense};
use super::example::Example;
use crate::cpu::{Cpu, Tier, with_cpu};
use crate::hex::policy_value::channels::Channels;
use crate::hex::policy_value::features::RegionKind;
use crate::hex::policy_value::network::{Block, Network};
use crate::hex::policy_value::quantised::{CEILING, Quantised, as_floats, maxima};
use crate::hex::policy_value::{Activations, Rotation, softmax};
use crate::statistics::logistic;

/// The weights of the other losses beside the policy's.
const VALUE_WEIGHT: f32 = 3.0;
const CHAIN_WEIGHT: f32 = 0.5;
/// The log-odds that a cell is in one side's winning chain, before the network has its say.
const USUAL_CHAIN_ODDS: f32 = -2.0;
/// The layers of the value head, which come first, and of each block.
const HEAD_LAYERS: usize = 2;
const BLOCK_LAYERS: usize = 2 + RegionKind::COUNT;

/// The losses, as Kullback-Leibler (KL) divergences from an example's targets.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Losses {
    pub priors: f32,
    pub value: f32,
    /// For each cell.
    pub chains: f32,
}

impl Losses {
    pub(super) fn total(self) -> f32 {
        self.priors + VALUE_WEIGHT * self.value + CHAIN_WEIGHT * self.chains
    }
}

/// One thread's sum of gradients.
pub(super) struct Gradient {
    pub sum: Network,
    /// For each layer, in the order of [`Network::layers_mut`].
    pub inputs: Vec<MeanInput>,
    activations: Activations,
    active: ActiveCells,
    /// The gradient by the residual stream, and by the middle of a block or the last plane.
    by_stream: Vec<Channels>,
    by_plane: Vec<Channels>,
}

impl Gradient {
    pub fn new(blocks: usize) -> Self {
        let inputs = vec![MeanInput::NONE; HEAD_LAYERS + BLOCK_LAYERS * blocks];
        let (activations, active, by_stream, by_plane) = Default::default();
        Self { sum: Network::zeroed(blocks), inputs, activations, active, by_stream, by_plane }
    }

    /// An example's losses. It leaves their gradient by the last plane ready.
    pub fn losses(
        &mut self,
        (network, quantised): (&Network, &Quantised),
        example: &Example,
        view: Rotation,
    ) -> Losses {
        let (chance, wanted) =
            (self.activations.evaluate(quantised, &example.situation, view), example.chance);
        for plane in [&mut self.by_stream, &mut self.by_plane] {
            plane.clear();
            plane.resize(self.activations.frame.plane_length(), Channels::ZERO);
        }
        with_cpu!(Tier::current(), |cpu| cpu.enter(
            #[inline(always)]
            || {
                self.through_value(cpu, network, VALUE_WEIGHT * (chance - wanted));
                Losses {
                    priors: self.through_priors(cpu, (network, quantised), example),
                    value: surprise(wanted, chance) + surprise(1.0 - wanted, 1.0 - chance),
                    chains: self.through_chains(cpu, network, example),
                }
            }
        ))
    }

    /// Adds an example's gradient.
    pub fn add(&mut self, weights: (&Network, &Quantised), example: &Example, view: Rotation) {
        self.losses(weights, example, view);
        with_cpu!(Tier::current(), |cpu| cpu.enter(
            #[inline(always)]
            || {
                self.through_last_relu();
                for (index, block) in weights.0.blocks.iter().enumerate().rev() {
                    self.through_block(cpu, block, index);
                }
                let inputs = &self.activations.inputs;
                for (&place, features) in inputs.board().iter().zip(&inputs.features) {
                    for &feature in features {
                        let by_cell = &self.by_stream[usize::from(place)];
                        self.sum.ends.features[usize::from(feature)].add(cpu, by_cell);
                    }
                }
            }
        ));
    }

    #[inline(always)]
    fn through_priors(
        &mut self,
        cpu: impl Cpu,
        (network, quantised): (&Network, &Quantised),
        example: &Example,
    ) -> f32 {
        let (activations, cells): (_, Vec<_>) =
            (&self.activations, example.situation.empty().points().collect());
        let mut errors: Vec<_> =
            cells.iter().map(|&cell| activations.policy_logit(quantised, cell)).collect();
        softmax(&mut errors);
        let mut loss = 0.0;
        for &(cell, share) in &example.shares {
            let index = cells.partition_point(|it| (it.row, it.column) < (cell.row, cell.column));
            loss += surprise(share, errors[index]);
            errors[index] -= share;
        }
        for (cell, error) in cells.into_iter().zip(errors) {
            let place = activations.frame.place(cell);
            self.sum.ends.prior.add_scaled(
                cpu,
                &as_floats(&activations.last_plane()[place]),
                error,
            );
            self.by_plane[place].add_scaled(cpu, &network.ends.prior, error);
        }
        loss
    }

    #[inline(always)]
    fn through_chains(&mut self, cpu: impl Cpu, network: &Network, example: &Example) -> f32 {
        let Some(&(winner, chain)) = example.chain.as_deref() else { return 0.0 };
        let (activations, situation) = (&self.activations, &example.situation);
        let (share, mut loss) = (1.0 / activations.inputs.board().len() as f32, 0.0);
        let board = situation.empty() | situation.stones.first | situation.stones.second;
        for cell in board.points() {
            let place = activations.frame.place(cell);
            let input = as_floats(&activations.last_plane()[place]);
            for (head, seat) in [situation.to_move, !situation.to_move].into_iter().enumerate() {
                let weights = &network.ends.chains[head];
                let wanted = f32::from(u8::from(seat == winner && chain.contains(cell)));
                let error = logistic(USUAL_CHAIN_ODDS + input.dot(cpu, weights)) - wanted;
                loss += share * surprise(1.0, 1.0 - error.abs());
                self.sum.ends.chains[head].add_scaled(cpu, &input, CHAIN_WEIGHT * share * error);
                self.by_plane[place].add_scaled(cpu, weights, CHAIN_WEIGHT * share * error);
            }
        }
        loss
    }

    #[inline(always)]
    fn through_value(&mut self, cpu: impl Cpu, network: &Network, error: f32) {
        let (activations, sum) = (&self.activations, &mut *self.sum.ends);
        sum.value.add_scaled(cpu, &activations.summary, error);
        let mut by_summary = Channels::ZERO;
        for (channel, by_unit) in by_summary.values_mut().iter_mut().enumerate() {
            let is_active = activations.summary.values()[channel] > 0.0;
            *by_unit = if is_active { error * network.ends.value.values()[channel] } else { 0.0 };
        }
        let mut by_pools = [Channels::ZERO; HEAD_LAYERS];
        for (pool, by_pool) in by_pools.iter_mut().enumerate() {
            let (layer, input) = (&network.ends.summary[pool], &activations.pools[pool]);
            *by_pool = through_dense(cpu, layer, &mut sum.summary[pool], input, &by_summary);
            self.inputs[pool].add(cpu, input, 1);
        }
        let (board, plane) = (activations.inputs.board(), activations.last_plane());
        for &place in board {
            self.by_plane[usize::from(place)].add_scaled(
                cpu,
                &by_pools[0],
                1.0 / board.len() as f32,
            );
        }
        add_at_maxima(plane, board, maxima(cpu, plane, board), &by_pools[1], &mut self.by_plane);
    }

    #[inline(always)]
    fn through_last_relu(&mut self) {
        for (place, &active) in self.activations.last_plane().iter().enumerate() {
            let (by_stream, by_plane) = (&mut self.by_stream[place], self.by_plane[place]);
            for (channel, &value) in active.iter().enumerate() {
                let slope = by_plane.values()[channel];
                let passes = (value > 0) & ((value < CEILING) | (slope > 0.0));
                by_stream.values_mut()[channel] = if passes { slope } else { 0.0 };
            }
        }
    }

    #[inline(always)]
    fn through_block(&mut self, cpu: impl Cpu, block: &Block, index: usize) {
        let Self { activations, active, by_stream, by_plane: by_middle, .. } = self;
        let (Activations { frame, inputs, .. }, sum) = (&*activations, &mut self.sum.blocks[index]);
        let (input, middle) = (&activations.planes[2 * index], &activations.planes[2 * index + 1]);
        let means = &mut self.inputs[HEAD_LAYERS + BLOCK_LAYERS * index..][..BLOCK_LAYERS];

        bytemuck::fill_zeroes(by_middle);
        means[1].add(cpu, &active.find(cpu, middle), inputs.board().len());
        active.through_convolution(
            cpu,
            frame,
            (&block.second, &mut sum.second),
            by_stream,
            by_middle,
        );
        means[0].add(cpu, &active.find(cpu, input), inputs.board().len());
        active.through_convolution(
            cpu,
            frame,
            (&block.first, &mut sum.first),
            by_middle,
            by_stream,
        );

        for region in &inputs.regions {
            let (places, kind, mut by_output) =
                (inputs.places(region), region.kind as usize, Channels::ZERO);
            for &place in places {
                by_output.add(cpu, &by_middle[usize::from(place)]);
            }
            let largest = maxima(cpu, input, places);
            let pooled = as_floats(&largest);
            let by_pooled =
                through_dense(cpu, &block.pools[kind], &mut sum.pools[kind], &pooled, &by_output);
            add_at_maxima(input, places, largest, &by_pooled, by_stream);
            means[2 + kind].add(cpu, &pooled, 1);
        }
    }
}

/// One term of the Kullback-Leibler divergence.
#[inline]
fn surprise(wanted: f32, given: f32) -> f32 {
    if wanted > 0.0 { wanted * (wanted / given.max(1e-9)).ln() } else { 0.0 }
}
