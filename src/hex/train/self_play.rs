//! Plays one game against itself, and notes what the search found at each turn.

use std::sync::Arc;

use fastrand::Rng;

use super::games::{Number, Played, Ply};
use crate::game::Size;
use crate::hex::knowledge::Analysis;
use crate::hex::mcts::{Tuning, Worker};
use crate::hex::policy_value::{Situation, Weights};

/// A game is adjudicated once a side's chance has been beyond this for three turns running.
pub(super) const CLEAR_CHANCE: f32 = 0.97;
/// A game opens with one of these counts of stones placed at random.
const RANDOM_STONES: [u8; 12] = [0, 1, 1, 1, 1, 1, 2, 2, 2, 3, 4, 6];
/// Exploration at the root: flatter priors let the search find what the network has missed.
const TUNING: Tuning = Tuning { root_spread: 0.12, ..Tuning::PLAY };

pub(super) fn play(weights: &Arc<Weights>, side: u8, simulations: u64, mut random: Rng) -> Played {
    let size = Size { columns: side, rows: side };
    let mut worker = Worker::new(weights.clone(), TUNING, size, random.fork());
    let (mut situation, mut plies) = (Situation::empty_board(size), Vec::new());
    for _ in 0..RANDOM_STONES[random.usize(..RANDOM_STONES.len())].min(side / 2) {
        let cells: Vec<_> = situation.empty().points().collect();
        let point = cells[random.usize(..cells.len())];
        plies.push(Ply { cell: Number::new(point, side), chance: 0.5, visits: Vec::new() });
        situation.play(point.into());
    }
    let (mut known, mut clear_turns) = (None, 0);
    loop {
        let (tree, analysis) = worker.build_tree(situation, known);
        worker.simulate(&tree, simulations, usize::MAX);
        let mut ranking = tree.ranking();
        ranking.retain(|edge| !edge.is_refuted() || tree.proof().is_some());
        let is_lost = matches!(analysis, Analysis::Lost { .. });
        let chance = if is_lost { 0.0 } else { ranking[0].chance };
        if chance == 1.0 {
            ranking.truncate(1);
        }
        // Early moves are sampled by their visit counts, for variety.
        let mut played = ranking[0].cell;
        if plies.len() < usize::from(side) {
            let near_best = ranking.iter().filter(|edge| edge.chance >= chance - 0.04);
            let mut total = 0;
            for edge in near_best {
                total += u64::from(edge.visits) + 1;
                played = if random.u64(..total) <= edge.visits.into() { edge.cell } else { played };
            }
        }
        let least = ranking[0].visits / 100;
        let visited = ranking.iter().filter(|edge| edge.visits >= least);
        plies.push(Ply {
            cell: Number::new(played.point(), side),
            chance: (chance * 1000.0).round() / 1000.0,
            visits: visited
                .map(|it| (Number::new(it.cell.point(), side), it.visits.max(1)))
                .collect(),
        });
        situation.play(played);
        clear_turns = if chance.max(1.0 - chance) > CLEAR_CHANCE { clear_turns + 1 } else { 0 };
        if clear_turns == 3 || situation.empty().is_empty() {
            return Played { side, plies };
        }
        known = tree.find(&situation);
    }
}
