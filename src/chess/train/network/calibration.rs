//! Calibration: the size that a network's evaluations should have, for its targets.
//!
//! Weight decay and averaging each shrink the evaluations by a few percent. In the loop they label
//! the next games, so without this they would shrink again with every generation.

use super::Recipe;
use super::example::Example;
use crate::chess::eval::nnue::Network;

const ITERATIONS: usize = 4;
/// A larger error is not one of size, and is left to training.
const LARGEST_CHANGE: f32 = 1.2;

/// The factor for the network's evaluations that gives the least loss.
pub(super) fn best_factor(network: &Network, examples: &[&Example], recipe: &Recipe) -> f32 {
    let rows: Vec<_> = examples.iter().map(|it| (it.evaluate(network) as f32, it.target)).collect();
    fit(&rows, recipe)
}

/// The Gauss-Newton method, on pairs of centipawns and target.
fn fit(rows: &[(f32, f32)], recipe: &Recipe) -> f32 {
    (0..ITERATIONS).fold(1.0, |factor, _| {
        let (mut gradient, mut curvature) = (0.0, f32::EPSILON);
        for &(centipawns, target) in rows {
            let points = recipe.expected_points(factor * centipawns);
            let rise = points * (1.0 - points) * centipawns / recipe.scale;
            gradient += recipe.huber.slope(points - target) * rise;
            curvature += 2.0 * rise * rise;
        }
        (factor - gradient / curvature).clamp(LARGEST_CHANGE.recip(), LARGEST_CHANGE)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn factor_for(truth: f32) -> f32 {
        let recipe = Recipe::DEFAULT;
        let row = |centipawns| (centipawns, recipe.expected_points(truth * centipawns));
        fit(&[-300.0, -40.0, 0.0, 120.0, 900.0].map(row), &recipe)
    }

    #[test]
    fn a_small_error_of_size_is_undone_and_a_large_one_in_part() {
        for truth in [0.9, 1.0, 1.06] {
            assert!((factor_for(truth) - truth).abs() < 1e-3, "{truth}");
        }
        assert_eq!(factor_for(3.0), LARGEST_CHANGE);
        assert_eq!(fit(&[], &Recipe::DEFAULT), 1.0);
    }
}
