//! Random starts, so that no two games are alike.

use fastrand::Rng;

use super::Recipe;
use crate::chess::Chess;
use crate::chess::board::{Move, Position};
use crate::chess::search::Searcher;
use crate::chess::train::starts::Starts;

/// How many openings a game tries before it gives up on finding a level one.
pub(crate) const ATTEMPTS: u32 = 10_000;

/// The chance that a quiet move is among those from which a natural move is chosen.
const OFFERED_SHARE: f32 = 0.25;

/// So that games from one position of a book differ. With the half that natural openings add, this
/// makes three or four moves.
const PLIES_AFTER_BOOK: u8 = 2;

/// One attempt at a game's opening, which fails if it ends the game.
pub(super) fn choose(
    recipe: &Recipe,
    is_natural: bool,
    book: Option<&Starts>,
    searcher: &mut Searcher,
    rng: &mut Rng,
) -> Option<Position> {
    if let Some(book) = book.filter(|_| is_natural) {
        return natural(book.draw(rng), PLIES_AFTER_BOOK, searcher, rng);
    }
    let is_chess960 = rng.u8(..100) < recipe.chess960_percent;
    let first = if is_chess960 { Position::random_chess960(rng) } else { Position::start() };
    if is_natural {
        natural(first, recipe.opening_plies, searcher, rng)
    } else {
        wander(first, recipe.opening_plies, rng)
    }
}

/// The position after some random moves, unless they ended the game.
pub(crate) fn wander(position: Position, plies: u8, rng: &mut Rng) -> Option<Position> {
    open(position, plies.into(), rng, |position, rng| rng.choice(&*position.legal_moves()).copied())
}

/// The same, but each move is the best of the captures and a random few of the rest. Wholly random
/// moves spoil the pawns and the king's shelter for good, and few real games look like that.
///
/// Such moves vary less, so there are half as many again.
fn natural(
    position: Position,
    plies: u8,
    searcher: &mut Searcher,
    rng: &mut Rng,
) -> Option<Position> {
    open(position, u32::from(plies) * 3 / 2, rng, |position, rng| {
        let legal = position.legal_moves();
        let sure = *rng.choice(&*legal)?;
        let offered: Vec<_> = (legal.iter().copied())
            .filter(|&it| it == sure || position.is_noisy(it) || rng.f32() < OFFERED_SHARE)
            .collect();
        Some(searcher.glance(&Chess::new(*position, false), &offered))
    })
}

fn open(
    mut position: Position,
    plies: u32,
    rng: &mut Rng,
    mut choose: impl FnMut(&Position, &mut Rng) -> Option<Move>,
) -> Option<Position> {
    // The extra move lets Black start as often as White.
    for _ in 0..plies + rng.u32(..2) {
        position = position.after(choose(&position, rng)?);
    }
    Chess::new(position, false).ending().is_none().then_some(position)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::chess::board::{Color, Role};
    use crate::chess::eval::Evaluator;
    use crate::chess::eval::classical::Classical;

    #[test]
    fn natural_openings_vary_and_develop_more_pieces_than_random_ones() {
        let (start, mut rng) = (Position::start(), Rng::with_seed(1));
        let mut searcher = Searcher::new(Evaluator::Classical(Classical::default()));
        let natural: Vec<_> =
            (0..100).filter_map(|_| natural(start, 8, &mut searcher, &mut rng)).collect();
        let random: Vec<_> = (0..100).filter_map(|_| wander(start, 12, &mut rng)).collect();
        let knights_out = |positions: &[Position]| -> u32 {
            let out = |it: &Position, side| it.pieces(side, Role::Knight) & !start.color(side);
            positions.iter().flat_map(|it| Color::ALL.map(|side| out(it, side).count())).sum()
        };
        assert!(2 * knights_out(&natural) > 3 * knights_out(&random));
        assert!(natural.iter().map(Position::key).collect::<HashSet<_>>().len() > 95);
    }
}
