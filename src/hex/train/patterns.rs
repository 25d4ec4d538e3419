//! Trains the playout policy by policy gradient, on its own results.
//!
//! Each turn of a playout draws a second option besides the one that it plays. Moving weight from
//! that one to the one played makes the playout, and so its result, more likely. Three terms say
//! how much to move:
//!
//! - REINFORCE: each side wants to win, which teaches it to keep its connections;
//! - simulation balancing: the playouts from a position should win as often as the search says;
//! - regularisation: the options should stay near even, unless there is a reason.

use fastrand::Rng;
use rayon::prelude::*;

use super::example::Example;
use super::optimiser::Moments;
use crate::game::Seat;
use crate::hex::policy_value::Board;
use crate::hex::policy_value::patterns::{Patterns, Policy, STEPS_PER_UNIT};
use crate::hex::policy_value::playout::RandomBits;

const POSITIONS_PER_STEP: usize = 512;
const PLAYOUTS_PER_POSITION: usize = 8;
const RATE: f32 = 0.08;
/// The weights of the three terms.
const WINNING: f32 = 0.2;
const AGREEMENT: f32 = 3.0;
const EVENNESS: f32 = 0.001;
/// Keeps the weights of rare patterns from wandering.
const DECAY: f32 = 0.01;

/// A turn at which the two draws differed.
struct Fork {
    mover: Seat,
    played: [usize; 2],
    passed_over: [usize; 2],
    /// The logarithm of the ratio of their weights.
    lead: f32,
}

/// Learns from about `playouts` playouts that start from the examples.
pub(super) fn train(
    patterns: &mut Patterns,
    examples: &[&Example],
    playouts: usize,
    random: &mut Rng,
    go_on: &dyn Fn(u64) -> bool,
) {
    let (places, mut adam) = (Patterns::places(), Moments::new(patterns.0.len()));
    let threads = rayon::current_num_threads().min(16);
    let mut parts: Vec<_> =
        (0..threads).map(|_| (random.fork(), vec![0.0; places.len()])).collect();
    let steps = playouts.div_ceil(POSITIONS_PER_STEP * PLAYOUTS_PER_POSITION);
    for step in (0..steps).take_while(|_| go_on(0)) {
        let policy = Policy::new(patterns, &places);
        parts.par_iter_mut().for_each(|(random, ascent)| {
            for _ in 0..POSITIONS_PER_STEP / threads {
                let example = examples[random.usize(..examples.len())];
                add_ascent(ascent, &policy, example, random);
            }
        });
        let mut total = vec![0.0; patterns.0.len()];
        for (_, ascent) in &mut parts {
            for (part, &place) in ascent.iter_mut().zip(&places) {
                total[place as usize] += std::mem::take(part);
            }
        }
        adam.direct(total.iter_mut());
        let rate = RATE * (1.0 - step as f32 / steps as f32);
        for (weight, step) in patterns.0.iter_mut().zip(total) {
            *weight = (*weight + rate * (step - DECAY * *weight)).clamp(-15.0, 15.0);
        }
    }
}

fn add_ascent(ascent: &mut [f32], policy: &Policy, example: &Example, random: &mut Rng) {
    let start = Board::new(example.situation);
    let playouts: [_; PLAYOUTS_PER_POSITION] =
        std::array::from_fn(|_| forked_playout(start.clone(), policy, random));
    let wins = playouts.iter().filter(|(winner, _)| *winner == example.situation.to_move).count();
    for (winner, forks) in playouts {
        let result = f32::from(u8::from(winner == example.situation.to_move));
        let others = (wins as f32 - result) / (PLAYOUTS_PER_POSITION - 1) as f32;
        let agreement =
            AGREEMENT * (example.chance - others) * (result - 0.5 * (others + example.chance));
        for Fork { mover, played, passed_over, lead } in forks {
            let side = if mover == example.situation.to_move { 1.0 } else { -1.0 };
            let pull = WINNING * side * (result - others) + agreement - EVENNESS * lead / 2.0;
            played.into_iter().for_each(|entry| ascent[entry] += pull);
            passed_over.into_iter().for_each(|entry| ascent[entry] -= pull);
        }
    }
}

fn forked_playout(mut board: Board, policy: &Policy, random: &mut Rng) -> (Seat, Vec<Fork>) {
    let mut forks = Vec::with_capacity(board.empties().len());
    while !board.empties().is_empty() {
        let bits = RandomBits::new(random);
        let (played, other) = (board.draw(policy, bits), board.draw(policy, bits.again(random)));
        if played.option != other.option {
            let lead = board.score(policy, played) - board.score(policy, other);
            forks.push(Fork {
                mover: board.situation.to_move,
                played: board.entries(played),
                passed_over: board.entries(other),
                lead: lead as f32 / STEPS_PER_UNIT,
            });
        }
        board.play(played.cell);
    }
    (board.winner(), forks)
}

/// The root mean square error of the playouts' win rates, against the examples' chances.
pub(super) fn validate(policy: &Policy, examples: &[&Example], random: &mut Rng) -> f32 {
    const PLAYOUTS: usize = 16;
    let squared_gap = |example: &Example| {
        let (start, mover) = (Board::new(example.situation), example.situation.to_move);
        // The product of two separate gaps is free of the playouts' own noise.
        let mut gap = || {
            let wins = (0..PLAYOUTS).filter(|_| start.clone().play_out(policy, random) == mover);
            wins.count() as f32 / PLAYOUTS as f32 - example.chance
        };
        gap() * gap()
    };
    (examples.iter().copied().map(squared_gap).sum::<f32>() / examples.len() as f32).max(0.0).sqrt()
}
