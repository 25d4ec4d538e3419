//! Game pairs between two sets of weights, with no process or clock in the way.

use std::sync::Arc;

use fastrand::Rng;

use super::self_play::CLEAR_CHANCE;
use crate::game::Size;
use crate::hex::knowledge::Analysis;
use crate::hex::mcts::{Tuning, Worker};
use crate::hex::policy_value::{Situation, Weights};

/// Weights, and their simulations for each move.
pub(super) type Entrant<'a> = (&'a Arc<Weights>, u64);

/// An opening leaves neither side a greater chance than this, if so many tries can find one.
const BALANCED: f32 = 0.7;
const ATTEMPTS: u32 = 20;

/// The first entrant's half points from one random opening, played with either colour.
pub(super) fn play_pair(entrants: [Entrant<'_>; 2], side: u8, random: &mut Rng) -> usize {
    let size = Size { columns: side, rows: side };
    let mut workers = entrants
        .map(|(weights, _)| Worker::new(Arc::clone(weights), Tuning::PLAY, size, random.fork()));
    // Plays a move, and gives the mover's chance.
    let mut advance = |entrant: usize, situation: &mut Situation| {
        let (tree, analysis) = workers[entrant].build_tree(*situation, None);
        workers[entrant].simulate(&tree, entrants[entrant].1, usize::MAX);
        let best = &tree.ranking()[0];
        situation.play(best.cell);
        if matches!(analysis, Analysis::Lost { .. }) { 0.0 } else { best.chance }
    };

    let mut start = Situation::empty_board(size);
    for _ in 0..ATTEMPTS {
        start = Situation::empty_board(size);
        for _ in 0..random.u8(1..=2) {
            let cells: Vec<_> = start.empty().points().collect();
            start.play(cells[random.usize(..cells.len())].into());
        }
        let chance = advance(random.usize(..2), &mut { start });
        if chance.max(1.0 - chance) <= BALANCED {
            break;
        }
    }

    let first_wins = |&opener: &usize| {
        let (mut situation, mut mover, mut last_chance) = (start, opener, 0.5);
        loop {
            let chance = advance(mover, &mut situation);
            // The game is over once both agree on it.
            let is_agreed = chance.min(1.0 - last_chance) > CLEAR_CHANCE;
            if is_agreed || situation.empty().is_empty() {
                return (chance > 0.5) == (mover == 0);
            }
            (mover, last_chance) = (1 - mover, chance);
        }
    };
    2 * [0, 1].into_iter().filter(first_wins).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hex::train::network::untrained;

    #[test]
    fn trained_weights_beat_untrained_ones_from_either_place() {
        let mut random = Rng::with_seed(1);
        let weak = Arc::new(Weights::new(untrained(&mut random), bytemuck::zeroed_box()));
        let [strong, weak] = [(&Weights::built_in(), 20), (&weak, 5)];
        let mut total =
            |entrants| (0..3).map(|_| play_pair(entrants, 7, &mut random)).sum::<usize>();
        assert!(total([strong, weak]) >= 10 && total([weak, strong]) <= 2);
    }
}
