//! Game pairs between two sets of weights, with no process or clock in the way.

use std::sync::Arc;

use fastrand::Rng;

use super::opening::Opening;
use crate::game::Size;
use crate::hex::knowledge::Analysis;
use crate::hex::mcts::{Tuning, Worker};
use crate::hex::policy_value::{Situation, Weights};

/// Weights, and their simulations for each move.
pub(super) type Entrant<'a> = (&'a Arc<Weights>, u64);

/// A game is over once both agree that a side's chance is beyond this.
const CLEAR_CHANCE: f32 = 0.97;

/// The first entrant's half points from one random opening, played with either colour.
pub(super) fn play_pair(entrants: [Entrant<'_>; 2], side: u8, random: &mut Rng) -> usize {
    let size = Size { columns: side, rows: side };
    let mut workers = entrants
        .map(|(weights, _)| Worker::new(Arc::clone(weights), Tuning::PLAY, size, random.fork()));
    let (judge, stones) = (random.usize(..2), random.u8(1..=3).min(side / 2));
    let start = Opening::balanced(&mut workers[judge], size, stones, random).situation;
    // Plays a move, and gives the mover's chance.
    let mut advance = |entrant: usize, situation: &mut Situation| {
        let (tree, analysis) = workers[entrant].build_tree(*situation, None);
        workers[entrant].simulate(&tree, entrants[entrant].1, usize::MAX);
        let best = &tree.ranking()[0];
        situation.play(best.cell);
        if matches!(analysis, Analysis::Lost { .. }) { 0.0 } else { best.chance }
    };

    let first_wins = |&opener: &usize| {
        let (mut situation, mut mover, mut last_chance) = (start, opener, 0.5);
        loop {
            let chance = advance(mover, &mut situation);
            // The game is over once both agree on it.
            let is_agreed = chance.min(1.0 - last_chance) > CLEAR_CHANCE;
            if is_agreed || situation.is_over() {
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
    use crate::hex::train::growth::untrained;

    #[test]
    fn trained_weights_beat_untrained_ones_from_either_place() {
        let mut random = Rng::with_seed(1);
        let weak = Arc::new(Weights::new(untrained(&mut random)));
        let [strong, weak] = [(&Weights::built_in(), 4), (&weak, 2)];
        let mut total =
            |entrants| (0..3).map(|_| play_pair(entrants, 7, &mut random)).sum::<usize>();
        assert!(total([strong, weak]) >= 10 && total([weak, strong]) <= 2);
    }
}
