//! Random starts, so that no two games are alike.

use fastrand::Rng;

use super::Recipe;
use crate::chess::Chess;
use crate::chess::board::Position;

/// How many openings a game tries before it gives up on finding a level one.
pub(crate) const ATTEMPTS: u32 = 10_000;

/// The position after some random moves, unless they ended the game.
pub(super) fn random(recipe: &Recipe, rng: &mut Rng) -> Option<Position> {
    let is_chess960 = rng.u8(..100) < recipe.chess960_percent;
    let start = if is_chess960 { chess960_start(rng) } else { Position::start() };
    wander(start, recipe.opening_plies, rng)
}

/// The same from any position.
pub(crate) fn wander(mut position: Position, plies: u8, rng: &mut Rng) -> Option<Position> {
    // The extra move lets Black start as often as White.
    for _ in 0..u32::from(plies) + rng.u32(..2) {
        position = position.after(*rng.choice(position.legal_moves().iter())?);
    }
    Chess::new(position, false).ending().is_none().then_some(position)
}

/// Shuffles the back rank until the bishops differ in shade and the king is between the rooks.
fn chess960_start(rng: &mut Rng) -> Position {
    let mut pieces: Vec<char> = "rnbqkbnr".chars().collect();
    loop {
        rng.shuffle(&mut pieces);
        let rank = String::from_iter(&pieces);
        let even_bishops = rank.match_indices('b').filter(|(file, _)| file % 2 == 0).count();
        if even_bishops == 1 && rank.replace(['n', 'b', 'q'], "") == "rkr" {
            let fen = format!("{rank}/pppppppp/8/8/8/8/PPPPPPPP/{} w KQkq", rank.to_uppercase());
            return fen.parse().expect("every such back rank gives a legal position");
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn there_are_960_starts_each_with_all_castling_rights() {
        let mut rng = Rng::with_seed(1);
        let starts: Vec<_> = (0..12_000).map(|_| chess960_start(&mut rng)).collect();
        assert!(starts.iter().all(|start| start.castling_rooks().count() == 4));
        assert_eq!(starts.iter().map(Position::key).collect::<HashSet<_>>().len(), 960);
    }
}
