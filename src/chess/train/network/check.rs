//! Comparing the network of integers with the floats that it was rounded from.

use super::Recipe;
use super::example::Example;
use super::parameters::Parameters;
use super::store::Store;
use crate::chess::eval::nnue::Network;

/// More positions would only take longer.
const MOST_POSITIONS: usize = 50_000;

/// Both networks' evaluations of held-out positions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Check {
    pub positions: usize,
    /// In centipawns.
    pub mean_difference: f64,
    pub largest_difference: f64,
    pub float_loss: f64,
    pub quantised_loss: f64,
    /// How large the evaluations are beside the scores of the games. Search margins depend on it.
    pub size_ratio: f64,
}

impl Check {
    pub(super) fn new(
        weights: &Parameters,
        network: &Network,
        recipe: &Recipe,
        examples: &Store,
    ) -> Self {
        let limit = f64::from(Network::LARGEST_EVALUATION);
        let evaluate = |example: &Example| {
            let float = (weights.log_odds(example) * f64::from(recipe.scale)).clamp(-limit, limit);
            (*example, float, f64::from(example.evaluate(network)))
        };
        let rows: Vec<_> = examples.spread(MOST_POSITIONS).map(evaluate).collect();
        let mean = |figure: &dyn Fn(&Example, f64, f64) -> f64| {
            let figures =
                rows.iter().map(|(example, float, whole)| figure(example, *float, *whole));
            figures.sum::<f64>() / rows.len() as f64
        };
        // Decided positions would swamp the others.
        let size = |centipawns: f64| centipawns.abs().min(recipe.scale.into());
        let differences = rows.iter().map(|(_, float, whole)| (float - whole).abs());
        Self {
            positions: rows.len(),
            mean_difference: mean(&|_, float, whole| (float - whole).abs()),
            largest_difference: differences.fold(0.0, f64::max),
            float_loss: mean(&|example, float, _| recipe.loss(float as f32, example)),
            quantised_loss: mean(&|example, _, whole| recipe.loss(whole as f32, example)),
            size_ratio: mean(&|_, _, whole| size(whole))
                / mean(&|example, _, _| size(example.score.into())).max(1.0),
        }
    }
}
