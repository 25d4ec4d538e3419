//! Trains the policy and value network on the search's visits and values.

use fastrand::Rng;
use rayon::prelude::*;

use super::example::Example;
use super::gradient::{Gradient, Losses, reverse};
use super::optimiser::{Moments, descend};
use crate::cpu::{Tier, with_cpu};
use crate::hex::policy_value::network::Network;
use crate::hex::policy_value::network::convolution::{CHANNELS, Channels, TAPS};

const BATCH: usize = 128;
/// Learning rate warm-up, in steps, while Adam's moments settle.
const WARM_UP_STEPS: f32 = 20.0;

/// Adds blocks until there are `blocks`. Each new one changes nothing until it has been trained.
pub(super) fn deepen(network: &mut Network, blocks: usize, random: &mut Rng) {
    while network.blocks.len() < blocks {
        let mut block = Network::zeroed(1).blocks[0];
        let spread = (6.0 / (TAPS * CHANNELS) as f32).sqrt();
        scatter(block[0].weights.as_flattened_mut(), spread, random);
        network.blocks.push(block);
    }
}

/// A newly initialised network, with uniform priors and an even chance.
pub(super) fn untrained(random: &mut Rng) -> Network {
    let mut network = Network::zeroed(0);
    scatter(&mut network.ends.features, 0.3, random);
    scatter(network.ends.pooling.as_flattened_mut(), 0.15, random);
    network
}

fn scatter(rows: &mut [Channels], spread: f32, random: &mut Rng) {
    for weight in rows.iter_mut().flat_map(Channels::values_mut) {
        *weight = spread * (2.0 * random.f32() - 1.0);
    }
}

/// Trains on `count` random examples, with a learning rate that decays to zero.
pub(super) fn train(
    network: &mut Network,
    examples: &[&Example],
    count: usize,
    rate: f32,
    random: &mut Rng,
    go_on: &dyn Fn(u64) -> bool,
) {
    let threads = rayon::current_num_threads().min(BATCH / 8);
    let mut parts: Vec<_> =
        (0..threads).map(|_| Gradient::new(network, &examples[0].situation)).collect();
    let (mut adam, steps) = (Moments::new(network.numbers().count()), count.div_ceil(BATCH));
    for step in (0..steps).take_while(|_| go_on(BATCH as u64)) {
        let draw = |_| {
            let example = examples[random.usize(..examples.len())];
            if random.bool() { example.turned() } else { example.clone() }
        };
        let (batch, reversed): (Vec<_>, _) = ((0..BATCH).map(draw).collect(), reverse(network));
        parts.par_iter_mut().zip(batch.par_chunks(BATCH.div_ceil(threads))).for_each(
            |(part, batch)| {
                for example in batch {
                    with_cpu!(Tier::current(), |cpu| part.add(cpu, network, &reversed, example));
                }
            },
        );
        let (total, others) = parts.split_first_mut().expect("a pool has a thread");
        for other in others {
            for (total, part) in total.sum.numbers_mut().zip(other.sum.numbers_mut()) {
                *total += std::mem::take(part);
            }
        }
        let rate = rate
            * (1.0 - step as f32 / steps as f32)
            * ((step + 1) as f32 / WARM_UP_STEPS).min(1.0);
        with_cpu!(Tier::current(), |cpu| descend(cpu, network, &mut total.sum, &mut adam, rate));
    }
}

/// The mean losses on some examples, of which there must be one.
pub(super) fn validate(network: &Network, examples: &[&Example]) -> Losses {
    let (mut gradient, reversed) =
        (Gradient::new(network, &examples[0].situation), reverse(network));
    let (mut mean, share) = (Losses::default(), 1.0 / examples.len() as f32);
    for example in examples {
        let losses =
            with_cpu!(Tier::current(), |cpu| gradient.add(cpu, network, &reversed, example));
        mean.priors += share * losses.priors;
        mean.value += share * losses.value;
    }
    mean
}
