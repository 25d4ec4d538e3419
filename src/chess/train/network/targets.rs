//! What a network should learn to expect in each position of a game.
//!
//! A small search's score misses all that lies past its horizon, and the game's result is mostly
//! the noise of much later moves. The scores that follow a position lie between the two: they have
//! seen further, and few mistakes have yet been made. This is the λ-return of TD(λ).

use fastrand::Rng;

use super::Recipe;
use super::example::Example;
use crate::chess::board::Position;
use crate::chess::eval::is_lone_king_ending;
use crate::chess::train::data::{GameResult, Sample, StoredGame};

/// The kept positions, less the endings that the network is never asked about, and thinned by their
/// [`novelty`].
pub(super) fn is_trainable(sample: &Sample) -> bool {
    let position = &sample.position;
    let roll = Rng::with_seed(position.key().0 ^ u64::from(position.halfmove_clock())).f32();
    sample.is_kept() && roll < novelty(position) && !is_lone_king_ending(position)
}

/// How much a position counts, from 0 to 1. While no pawn moves and nothing is taken, a game shows
/// nearly the same position again and again, and one game's luck would pass for a hundred's.
fn novelty(position: &Position) -> f32 {
    const FRESH_PLIES: f32 = 3.0;
    FRESH_PLIES / f32::from(position.halfmove_clock()).max(FRESH_PLIES)
}

/// The trainable positions, each with its example.
pub(super) fn labelled(
    game: &StoredGame,
    recipe: &Recipe,
) -> impl Iterator<Item = (Sample, Example)> {
    let samples: Vec<_> = game.samples().collect();
    let targets = targets(&samples, game.result, recipe);
    (samples.into_iter().zip(targets))
        .filter(|(sample, _)| is_trainable(sample))
        .map(|(sample, white_points)| (sample, Example::new(&sample, white_points)))
}

/// White's points, for each position in which a move was played.
fn targets(samples: &[Sample], result: GameResult, recipe: &Recipe) -> Vec<f32> {
    let mix = |from: f32, to: f32, share: f32| from + share * (to - from);
    let result = result.white_points();
    // Hindsight ends at the last score, since an adjudicated result overstates it.
    let last = samples.last().map_or(result, |last| recipe.expected_points(last.score.into()));
    let backwards = samples.iter().rev().scan(last, |later, sample| {
        let position = &sample.position;
        let lambda = lambda(position.occupied().count(), recipe).powf(novelty(position));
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
        targets_at_clock(0, hindsight, result_share)
    }

    fn targets_at_clock(clock: u16, hindsight: f32, result_share: f32) -> Vec<f32> {
        let sample = with_clock(stored_games(1, 1)[0].samples().next().unwrap(), clock);
        let samples = [0, 0, MATE_SCORE].map(|score| Sample { score, ..sample });
        let recipe = Recipe { hindsight, result_share, endgame_horizon: 1, ..Recipe::DEFAULT };
        targets(&samples, GameResult::Draw, &recipe)
    }

    fn with_clock(sample: Sample, clock: u16) -> Sample {
        let fen = sample.position.to_string();
        let fields: Vec<_> = fen.split(' ').take(3).collect();
        Sample { position: format!("{} - {clock} 99", fields.join(" ")).parse().unwrap(), ..sample }
    }

    #[test]
    fn hindsight_reaches_further_as_the_pieces_go() {
        let recipe = Recipe { hindsight: 0.0625, endgame_horizon: 4, ..Recipe::DEFAULT };
        let lambdas = [32, 28, 18, 8, 3].map(|pieces| lambda(pieces, &recipe));
        assert_eq!(lambdas, [0.0625, 0.0625, 0.25, 0.5, 0.5]);
        assert_eq!(lambda(5, &Recipe { hindsight: 0.0, ..recipe }), 0.0);
    }

    #[test]
    fn a_long_shuffle_counts_as_few_positions() {
        let games = stored_games(1, 20);
        let kept: Vec<_> = games.iter().flat_map(StoredGame::kept_samples).collect();
        let trained_at = |clock| {
            kept.iter().map(|&sample| with_clock(sample, clock)).filter(is_trainable).count() as f32
        };
        assert_eq!(trained_at(3), trained_at(0));
        assert!((0.05..0.15).contains(&(trained_at(30) / trained_at(0))));
        assert_eq!(targets_at_clock(6, 0.25, 0.0), targets_with(0.5, 0.0));
    }

    #[test]
    fn a_score_is_mixed_with_the_result() {
        assert_eq!(targets_with(0.0, 0.0), [0.5, 0.5, 1.0]);
        assert_eq!(targets_with(0.0, 0.25), [0.5, 0.5, 0.875]);
    }

    #[test]
    fn a_later_score_counts_for_less_with_each_ply() {
        assert_eq!(targets_with(0.5, 0.0), [0.625, 0.75, 1.0]);
        assert_eq!(targets_with(1.0, 0.0), [1.0; 3]);
    }
}
