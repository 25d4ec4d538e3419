//! What a network should learn to expect in each position of a game.
//!
//! A small search's score misses all that lies past its horizon, and the game's result is mostly
//! the noise of much later moves. The scores that follow a position lie between the two: they have
//! seen further, and few mistakes have yet been made. This is the λ-return of TD(λ).

use super::Recipe;
use super::example::Example;
use crate::chess::eval::is_lone_king_ending;
use crate::chess::train::data::{Sample, StoredGame};

/// The kept positions, less the endings that the network is never asked about.
pub(super) fn is_trainable(sample: &Sample) -> bool {
    sample.is_kept() && !is_lone_king_ending(&sample.position)
}

pub(super) fn examples(game: &StoredGame, recipe: &Recipe) -> Vec<Example> {
    (game.samples().zip(targets(game, recipe)))
        .filter(|(sample, _)| is_trainable(sample))
        .map(|(sample, white_points)| Example::new(&sample, white_points))
        .collect()
}

/// White's points, for each position in which a move was played.
fn targets(game: &StoredGame, recipe: &Recipe) -> Vec<f32> {
    let mix = |from: f32, to: f32, share: f32| from + share * (to - from);
    let result = game.result.white_points();
    let backwards = game.moves.iter().rev().scan(result, |later, scored| {
        *later = mix(recipe.expected_points(scored.score.into()), *later, recipe.hindsight);
        Some(mix(*later, result, recipe.result_share))
    });
    let mut targets: Vec<_> = backwards.collect();
    targets.reverse();
    targets
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::train::data::samples::stored_games;
    use crate::chess::train::data::{GameResult, MATE_SCORE};

    /// Of a draw that looked level twice, and then won for White.
    fn targets_with(hindsight: f32, result_share: f32) -> Vec<f32> {
        let mut game = StoredGame { result: GameResult::Draw, ..stored_games(1, 1).remove(0) };
        game.moves.truncate(3);
        for (scored, score) in game.moves.iter_mut().zip([0, 0, MATE_SCORE]) {
            scored.score = score;
        }
        targets(&game, &Recipe { hindsight, result_share, ..Recipe::DEFAULT })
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
