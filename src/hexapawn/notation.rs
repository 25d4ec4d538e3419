//! Hexapawn moves as people type them.

use super::rules::{Hexapawn, Move};
use crate::game::{Game, GameError};
use crate::view::phrase;

/// Reads `a1b2`, `A1-B2`, `a1xb2`, `axb2`, or just `b2` where only one pawn can go there.
pub(super) fn read(position: &Hexapawn, text: &str) -> Result<Move, GameError> {
    let is_filler = |character: char| character.is_whitespace() || "-x:".contains(character);
    let plain = text.to_lowercase().replace(is_filler, "");
    let abbreviates = |&Move { from, to }: &Move| {
        let origin = plain.strip_suffix(&to.to_string());
        origin.is_some_and(|origin| from.to_string().starts_with(origin))
    };
    let matching: Vec<Move> = position.legal_moves().into_iter().filter(abbreviates).collect();
    match matching[..] {
        [only] => Ok(only),
        [one, other, ..] => {
            let (one, other) = (position.move_text(one), position.move_text(other));
            Err(GameError::bad_move(
                text.trim(),
                phrase!("it could be {one} or {other}", one, other),
            ))
        }
        [] => position.parse_move(&plain).map_err(|error| match error {
            GameError::Move { reason, .. } => GameError::bad_move(text.trim(), reason),
            other => other,
        }),
    }
}
