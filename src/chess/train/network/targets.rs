//! What a network should learn to expect in each position of a game.
//!
//! A small search's score misses all that lies past its horizon, and the game's result is mostly
//! the noise of much later moves. The scores that follow a position lie between the two: they have
//! seen further, and few mistakes have yet been made. This is the λ-return of TD(λ).

use super::Recipe;
use super::example::Example;
use crate::chess::eval::is_lone_king_ending;
use crate::chess::train::data::{GameResult, Sample, StoredGame};

/// The kept positions, less the endings that the network is never asked about.
pub(super) fn is_trainable(sample: &Sample) -> bool {
    sample.is_kept() && !is_lone_king_ending(&sample.position)
}

pub(super) fn examples(game: &StoredGame, recipe: &Recipe) -> Vec<Example> {
    let samples: Vec<_> = game.samples().collect();
    (samples.iter().zip(targets(&samples, game.result, recipe)))
        .filter(|(sample, _)| is_trainable(sample))
        .map(|(sample, white_points)| Example::new(sample, white_points))
        .collect()
}

/// White's points, for each position in which a move was played.
fn targets(samples: &[Sample], result: GameResult, recipe: &Recipe) -> Vec<f32> {
    let mix = |from: f32, to: f32, share: f32| from + share * (to - from);
    let result = result.white_points();
    let backwards = samples.iter().rev().scan(result, |later, sample| {
        let lambda = lambda(sample.position.occupied().count(), recipe);
        *later = mix(recipe.expected_points(sample.score.into()), *later, lambda);
        Some(mix(*later, result, recipe.result_share))
    });
    let mut targets: Vec<_> = backwards.collect();
    targets.reverse();
    targets
}

/// An endgame changes slowly: a fortress looks won for dozens of plies. So λ rises as pieces go.
fn lambda(pieces: u32, recipe: &Recipe) -> f32 {
    const OPENING_PIECES: f32 = 28.0;
    const ENDGAME_PIECES: f32 = 8.0;
    let phase = (OPENING_PIECES - pieces as f32) / (OPENING_PIECES - ENDGAME_PIECES);
    let horizon = f32::from(recipe.endgame_horizon).powf(phase.clamp(0.0, 1.0));
    recipe.hindsight.powf(horizon.recip())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::train::data::MATE_SCORE;
    use crate::chess::train::data::samples::stored_games;

    /// Of a draw that looked level twice, and then won for White.
    fn targets_with(hindsight: f32, result_share: f32) -> Vec<f32> {
        let mut game = stored_games(1, 1).remove(0);
        game.moves.truncate(3);
        for (scored, score) in game.moves.iter_mut().zip([0, 0, MATE_SCORE]) {
            scored.score = score;
        }
        let recipe = Recipe { hindsight, result_share, endgame_horizon: 1, ..Recipe::DEFAULT };
        targets(&game.samples().collect::<Vec<_>>(), GameResult::Draw, &recipe)
    }

    #[test]
    fn hindsight_reaches_further_as_the_pieces_go() {
        let recipe = Recipe { hindsight: 0.0625, endgame_horizon: 4, ..Recipe::DEFAULT };
        let lambdas = [32, 28, 18, 8, 3].map(|pieces| lambda(pieces, &recipe));
        assert_eq!(lambdas, [0.0625, 0.0625, 0.25, 0.5, 0.5]);
        assert_eq!(lambda(5, &Recipe { hindsight: 0.0, ..recipe }), 0.0);
    }

    #[test]
    fn a_score_is_mixed_with_the_result() {
        assert_eq!(targets_with(0.0, 0.0), [0.5, 0.5, 1.0]);
        assert_eq!(targets_with(0.0, 0.25), [0.5, 0.5, 0.875]);
    }

    #[test]
    fn a_later_score_counts_for_less_with_each_ply_and_the_result_follows_the_last() {
        assert_eq!(targets_with(0.5, 0.0), [0.5625, 0.625, 0.75]);
        assert_eq!(targets_with(1.0, 0.0), [0.5; 3]);
    }
}
