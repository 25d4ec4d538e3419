//! What a chess score means in a game between people, and the phases of a game.

use super::Chess;
use super::board::Role;
use crate::game::{Analysis, Phase};

/// The normalised score at which a person's odds are three to one.
///
/// The WDL model describes the engine's own games, in which +2 is nearly won. People throw away far
/// more, so their curve is flatter. See docs/review.md for the fit.
const THREE_TO_ONE: f64 = 275.0;
const LAST_OPENING_MOVE: u32 = 10;
/// Queens, rooks, bishops and knights, of both sides.
const MOST_ENDGAME_PIECES: u32 = 6;

pub(super) fn analysis() -> Analysis<Chess> {
    Analysis { player: "nnue", nodes: 20_000, chance, has_mates: true, phase }
}

/// A logistic curve over the normalised score, which keeps its meaning from network to network.
fn chance(score: i32) -> f64 {
    1.0 / (1.0 + 3_f64.powf(-f64::from(score) / THREE_TO_ONE))
}

fn phase(game: &Chess) -> Option<Phase> {
    let position = game.position();
    let roles = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
    let pieces: u32 = roles.into_iter().map(|role| position.role(role).count()).sum();
    Some(if pieces <= MOST_ENDGAME_PIECES {
        Phase::Endgame
    } else if position.fullmove_number() <= LAST_OPENING_MOVE {
        Phase::Opening
    } else {
        Phase::Middlegame
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::engine;
    use crate::game::{Game, Limits, Record, Settings};

    /// A new network that fails this has changed the scale, and needs a new WDL model or curve.
    #[test]
    fn material_odds_are_worth_what_people_expect() {
        for (black, expected) in [
            ("rnbqkbnr/pppppppp", 0.48..0.58),
            ("rnbqkbnr/p1pppppp", 0.55..0.72),
            ("r1bqkbnr/pppppppp", 0.76..0.95),
            ("rnb1kbnr/pppppppp", 0.89..1.0),
        ] {
            let fen = format!("{black}/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -");
            let record =
                Record::new(Chess::from_position_text(&fen, &Settings::default()).unwrap());
            let limits = Limits { nodes: Some(3000), ..Limits::default() };
            let chance = analysis()
                .chance_of(engine().analyse(&record, limits).unwrap().lines[0].evaluation);
            assert!(expected.contains(&chance), "{black}: {chance}");
        }
    }
}
