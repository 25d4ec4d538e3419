//! Plays one game against itself, and notes what the search found at each turn.
//!
//! With few simulations, visit counts say little. So, as in Gumbel AlphaZero, the search first tries
//! a sample of moves, and the policy target is the priors corrected by the chances that it found.

use std::sync::Arc;

use fastrand::Rng;

use super::games::{CellNumber, Chain, Played, Ply};
use super::opening::Opening;
use crate::game::{Seat, Size};
use crate::grid::Point;
use crate::hex::knowledge::Analysis;
use crate::hex::mcts::{MoveEdge, Tree, Tuning, Worker, gumbel};
use crate::hex::policy_value::{Situation, Weights, log_odds, softmax};

/// A game opens with one of these counts of stones placed at random.
const RANDOM_STONES: [u8; 12] = [1, 1, 1, 1, 1, 1, 2, 2, 3, 3, 4, 5];
/// One opening in this many need not be balanced, since the swap depends on the values of all.
const UNBALANCED_ONE_IN: u8 = 6;
/// One move in this many is a guess. The search meets such moves, so the network must know them.
const GUESS_ONE_IN: u8 = 40;
/// Beyond this chance a move gets a third of the simulations.
const CLEAR_CHANCE: f32 = 0.95;
/// One simulation in this many goes to a move of the sample.
const SAMPLED_ONE_IN: u64 = 4;
/// It flattens the priors, so that a move keeps its share only while the search goes on liking it.
const TEMPERATURE: f32 = 1.2;
/// The logits that a move gains in the target for each unit of its advantage, in log-odds.
const TRUST: f32 = 4.0;
/// How far behind the best an untried move is taken to be, in log-odds. That counts as one visit.
const UNTRIED_GAP: f32 = 0.3;
/// The target's weights add up to about this.
const TOTAL_WEIGHT: f32 = 250.0;
/// An early move is drawn from those within this much of the best chance, for variety.
const NEAR_BEST: f32 = 0.04;

pub(super) fn play(weights: &Arc<Weights>, side: u8, simulations: u64, mut random: Rng) -> Played {
    let (size, random) = (Size { columns: side, rows: side }, &mut random);
    let tuning = Tuning { temperature: TEMPERATURE, root_spread: 0.0, ..Tuning::PLAY };
    let mut worker = Worker::new(weights.clone(), tuning, size, random.fork());
    let stones = RANDOM_STONES[random.usize(..RANDOM_STONES.len())].min(side / 2);
    let Opening { cells, mut situation } = match random.u8(..UNBALANCED_ONE_IN) {
        0 => Opening::random(size, stones - random.u8(..=1).min(stones), random),
        _ => Opening::balanced(&mut worker, size, stones, random),
    };
    let unsearched =
        |cell| Ply { cell: CellNumber::new(cell, side), chance: 0.5, policy: Vec::new() };
    let mut plies: Vec<_> = cells.into_iter().map(unsearched).collect();
    let (mut known, mut is_clear) = (None, false);
    loop {
        let (tree, analysis) = worker.build_tree(situation, known);
        let chain = winning_chain(&situation, analysis);
        if chain.is_none() && random.u8(..GUESS_ONE_IN) == 0 {
            let cell = sample(&tree.ranking(), 2.0, random)[0].cell;
            plies.push(unsearched(cell));
            situation.play(cell);
            known = tree.find(&situation);
            continue;
        }
        if chain.is_none() {
            search(&mut worker, &tree, simulations / if is_clear { 3 } else { 1 }, random);
        }
        let ranking = tree.ranking();
        let chance =
            if matches!(analysis, Analysis::Lost { .. }) { 0.0 } else { ranking[0].chance };
        let shares = improved_policy(&ranking);
        let is_early = plies.len() < usize::from(side);
        let cell = if is_early { near_best(&ranking, &shares, random) } else { ranking[0].cell };
        // Rounding at random leaves the small shares right on average.
        let weight = |share: f32| (share * TOTAL_WEIGHT + random.f32()) as u32;
        let numbers = ranking.iter().map(|edge| CellNumber::new(edge.cell, side));
        let policy = numbers.zip(shares.into_iter().map(weight)).filter(|it| it.1 > 0).collect();
        plies.push(Ply { chance: (chance * 1000.0).round() / 1000.0, policy, ..unsearched(cell) });
        if chain.is_some() {
            return Played { side, plies, chain };
        }
        situation.play(cell);
        (known, is_clear) = (tree.find(&situation), chance.max(1.0 - chance) > CLEAR_CHANCE);
    }
}

/// A game ends once H-search proves it, which it does a move before the end at the latest.
fn winning_chain(situation: &Situation, analysis: Analysis) -> Option<Chain> {
    let (winner, proof) = match analysis {
        Analysis::Won { proof, .. } => (situation.to_move, proof),
        Analysis::Lost { proof } => (!situation.to_move, proof),
        Analysis::Open { .. } => return None,
    };
    let cells = situation.chain(winner, proof).points();
    let cells = cells.map(|cell| CellNumber::new(cell, situation.size.rows)).collect();
    Some(Chain { is_black: winner == Seat::First, cells })
}

fn search(worker: &mut Worker, tree: &Tree, simulations: u64, random: &mut Rng) {
    let (edges, mut left) = (tree.ranking(), simulations);
    let sampled = sample(&edges, 1.0, random).into_iter().take((left / SAMPLED_ONE_IN) as usize);
    for edge in sampled.filter(|edge| edge.visits == 0) {
        worker.simulate_move(tree, edge.cell);
        left -= 1;
    }
    worker.simulate(tree, left, usize::MAX);
}

/// The moves in the order of a draw from their priors, without replacement (Gumbel top-k).
fn sample<'a>(edges: &'a [MoveEdge], temperature: f32, random: &mut Rng) -> Vec<&'a MoveEdge> {
    let score = |edge: &'a MoveEdge| (edge.prior.ln() / temperature + gumbel(random), edge);
    let mut scored: Vec<_> = edges.iter().map(score).collect();
    scored.sort_by(|one, other| other.0.total_cmp(&one.0));
    scored.into_iter().map(|(_, edge)| edge).collect()
}

/// The policy target for some moves, of which the best is first.
fn improved_policy(ranking: &[MoveEdge]) -> Vec<f32> {
    let (best, is_won) = (log_odds(ranking[0].chance), ranking[0].chance == 1.0);
    let logit = |(rank, edge): (usize, &MoveEdge)| {
        let (visits, prior) = (edge.visits as f32, edge.prior.max(f32::MIN_POSITIVE).ln());
        if ranking[0].is_refuted {
            // In a lost position, the best move is the one that took longest to refute.
            return visits.ln_1p();
        } else if rank > 0 && (is_won || edge.is_refuted) {
            return f32::NEG_INFINITY;
        }
        prior + TRUST * (visits * (log_odds(edge.chance) - best) - UNTRIED_GAP) / (visits + 1.0)
    };
    let mut shares: Vec<_> = ranking.iter().enumerate().map(logit).collect();
    softmax(&mut shares);
    shares
}

fn near_best(ranking: &[MoveEdge], shares: &[f32], random: &mut Rng) -> Point {
    let is_near = |edge: &MoveEdge| edge.visits > 0 && edge.chance >= ranking[0].chance - NEAR_BEST;
    let near = ranking.iter().zip(shares).filter(|(edge, _)| is_near(edge));
    let scored = near.map(|(edge, share)| (share.ln() + gumbel(random), edge.cell));
    scored.max_by(|one, other| one.0.total_cmp(&other.0)).map_or(ranking[0].cell, |it| it.1)
}
