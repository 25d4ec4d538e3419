//! Reads a move as a person typed it, and suggests others when it cannot be played.

use crate::game::{Game, GameError, Notation};

/// As many moves as can be taken in at a glance.
const MOST_SUGGESTIONS: usize = 20;

pub(super) fn read<G: Game>(
    notation: &Notation<G>,
    game: &G,
    text: &str,
) -> Result<G::Move, GameError> {
    let without_spaces: String = text.split_whitespace().collect();
    (notation.read)(game, text).or_else(|_| (notation.read)(game, &without_spaces))
}

/// Whether `text`, which cannot be played, is plainly no try at a move. A move names a cell, unless
/// it castles or swaps.
pub(super) fn is_word(text: &str) -> bool {
    let text = text.to_lowercase();
    let names_cell = text.contains(|next: char| next.is_ascii_digit());
    let castles = text.starts_with("oo") || text.starts_with("o-o");
    !(names_cell
        || text.starts_with("swap")
        || castles && text.chars().all(|next| "o-+#".contains(next)))
}

/// The legal moves that `text` may have been meant for, or failing that any of them, unless
/// `refusal` offers some already.
pub(super) fn suggestions<G: Game>(
    notation: &Notation<G>,
    game: &G,
    text: &str,
    refusal: &str,
) -> Option<String> {
    let text = text.to_lowercase();
    let is_related = |&legal: &G::Move| {
        let view = game.move_view(legal);
        let label = (notation.write)(game, legal).to_lowercase();
        label.chars().next() == text.chars().next()
            || [view.from, view.to].into_iter().flatten().any(|cell| text.contains(&cell))
    };
    let all = game.legal_moves();
    let related: Vec<_> = all.iter().copied().filter(is_related).collect();
    let is_few = all.len() <= MOST_SUGGESTIONS / 2;
    let mut shown =
        labels(notation, game, if is_few || related.is_empty() { &all } else { &related });
    shown.truncate(MOST_SUGGESTIONS);
    let named: Vec<_> = refusal.split([' ', ',', ';', '.', '?']).collect();
    if shown.iter().any(|label| named.contains(&label.as_str()) && !text.contains(label)) {
        None
    } else if shown.len() == all.len() {
        Some(format!("Legal moves: {}", shown.join(" ")))
    } else {
        Some(format!("You could play {} ('moves' lists all {}).", shown.join(" "), all.len()))
    }
}

/// Moves as people write them, in the order in which they would look for them.
pub(super) fn labels<G: Game>(notation: &Notation<G>, game: &G, moves: &[G::Move]) -> Vec<String> {
    let mut labels: Vec<_> = moves.iter().map(|&legal| (notation.write)(game, legal)).collect();
    labels.sort_by_cached_key(|label| (label.chars().next(), label.len(), label.clone()));
    labels
}
