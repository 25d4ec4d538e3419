//! Distillation from an ensemble: the mean evaluation of other networks, as a part of each target.
//!
//! A teacher stands in for the games that it was trained on. Networks that saw different games make
//! partly independent errors, so their mean judges better than any of them.

use std::sync::Arc;

use super::Recipe;
use super::example::Example;
use super::targets::labelled;
use crate::chess::board::Position;
use crate::chess::eval::nnue::{Accumulators, Network};
use crate::chess::train::data::{Sample, StoredGame};
use crate::cpu::{Tier, with_cpu};
use crate::storage::Stamp;

/// A network, and its weight in an ensemble's mean.
pub(crate) struct Teacher {
    accumulators: Accumulators,
    weight: f32,
}

impl Teacher {
    /// The weight must be positive.
    pub fn new(network: Network, weight: f32) -> Self {
        Self { accumulators: Accumulators::new(Arc::new(network)), weight }
    }

    /// Tells it from other teachers.
    pub(super) fn checksum(&self) -> u32 {
        let network = self.accumulators.network().to_bytes();
        Stamp::of(&network).checksum() ^ self.weight.to_bits()
    }

    /// Its weight times the centipawns for the side to move.
    fn weighted_score(&mut self, position: &Position) -> f32 {
        self.accumulators.reset(position);
        let score = with_cpu!(Tier::current(), |cpu| self.accumulators.evaluate(cpu, position));
        self.weight * score as f32
    }
}

/// A game's examples, with each target moved toward the mean evaluation of the teachers, if any.
pub(super) fn examples(
    game: &StoredGame,
    teachers: &mut [Teacher],
    recipe: &Recipe,
) -> Vec<Example> {
    let total: f32 = teachers.iter().map(|teacher| teacher.weight).sum();
    let share = recipe.teacher_share.filter(|_| !teachers.is_empty());
    let taught = |(Sample { position, .. }, mut example): (Sample, Example)| {
        if let Some(share) = share {
            let sum: f32 = teachers.iter_mut().map(|it| it.weighted_score(&position)).sum();
            example.target += share * (recipe.expected_points(sum / total) - example.target);
        }
        example
    };
    labelled(game, recipe).map(taught).collect()
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::super::parameters::Parameters;
    use super::*;
    use crate::chess::train::data::samples::stored_games;

    const RECIPE: Recipe = Recipe { hidden: 32, ..Recipe::FROM_SCRATCH };

    fn network(seed: u64) -> Network {
        let weights = Parameters::random(RECIPE.shape().unwrap(), &mut Rng::with_seed(seed));
        weights.quantise(2000.0).unwrap()
    }

    #[test]
    fn a_target_mixes_the_games_with_the_teachers_weighted_mean() {
        let teachers = &mut [Teacher::new(network(1), 3.0), Teacher::new(network(2), 1.0)];
        let game = &stored_games(1, 1)[0];
        let examples = examples(game, teachers, &Recipe { teacher_share: Some(0.8), ..RECIPE });
        let scores = |example: &Example| [1, 2].map(|seed| example.evaluate(&network(seed)) as f32);
        assert!(examples.iter().map(scores).any(|[first, second]| (first - second).abs() > 10.0));
        for (example, (_, plain)) in examples.iter().zip(labelled(game, &RECIPE)) {
            let [first, second] = scores(example);
            let taught = RECIPE.expected_points(0.75 * first + 0.25 * second);
            assert!((example.target - (0.8 * taught + 0.2 * plain.target)).abs() < 1e-6);
        }
    }

    #[test]
    fn another_network_or_weight_is_another_teacher() {
        let checksum = |seed, weight| Teacher::new(network(seed), weight).checksum();
        assert_eq!(checksum(1, 1.0), checksum(1, 1.0));
        assert_ne!(checksum(1, 1.0), checksum(2, 1.0));
        assert_ne!(checksum(1, 1.0), checksum(1, 2.0));
    }
}
