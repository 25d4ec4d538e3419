//! Distillation of the classical evaluation: cheap positions to pretrain a network on.
//!
//! A search spends most of its time in odd positions that no game reaches. The classical evaluation
//! judges those sensibly, and hundreds of times faster than a search can label one.

use fastrand::Rng;

use crate::chess::board::{Color, Move, MoveList, Position, Selection};
use crate::chess::eval::classical::Classical;
use crate::chess::train::data::{Sample, StoredGame};
use crate::cpu::{Cpu, Tier, with_cpu};

/// A move is drawn up to this many times, until it is a capture, since a search favours those.
const DRAWS: u32 = 3;

/// Wanders `plies` random moves away from each position of a game, and scores where it passes.
pub(super) fn detours(game: &StoredGame, plies: u8, classical: &mut Classical) -> Vec<Sample> {
    let (mut rng, mut samples) = (game.origin.rng(), Vec::new());
    for Sample { mut position, .. } in game.samples() {
        with_cpu!(Tier::current(), |cpu| {
            let Some(mut played) = random_move(cpu, &position, &mut rng) else { continue };
            for _ in 0..plies {
                position = position.after(played);
                let Some(next) = random_move(cpu, &position, &mut rng) else { break };
                played = next;
                if !position.in_check() {
                    let value = classical.evaluate(cpu, &position) as i16;
                    let score =
                        if position.side_to_move() == Color::White { value } else { -value };
                    samples.push(Sample { position, played, score });
                }
            }
        });
    }
    samples
}

fn random_move(cpu: impl Cpu, position: &Position, rng: &mut Rng) -> Option<Move> {
    let mut moves = MoveList::new();
    cpu.enter(
        #[inline(always)]
        || position.generate(cpu, Selection::All, &mut moves),
    );
    let mut drawn = *rng.choice(moves.iter())?;
    for _ in 1..DRAWS {
        if !position.is_noisy(drawn) {
            drawn = *rng.choice(moves.iter())?;
        }
    }
    Some(drawn)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::train::data::samples::stored_games;
    use crate::cpu::Baseline;

    #[test]
    fn detours_repeat_leave_the_game_and_carry_whites_classical_score() {
        let (game, classical) = (&stored_games(1, 1)[0], &mut Classical::default());
        let keys = |samples: &[Sample]| Vec::from_iter(samples.iter().map(|it| it.position.key()));
        let samples = detours(game, 3, classical);
        assert_eq!(keys(&samples), keys(&detours(game, 3, classical)));

        let played = keys(&Vec::from_iter(game.samples()));
        let fresh = keys(&samples).into_iter().filter(|key| !played.contains(key)).count();
        assert!(fresh > 2 * played.len() && samples.len() <= 3 * played.len());
        for Sample { position, score, .. } in samples {
            let sign = if position.side_to_move() == Color::White { 1 } else { -1 };
            assert_eq!(sign * i32::from(score), classical.evaluate(Baseline, &position));
        }
    }
}
