//! What a player did wrong, in the detail that a referee records.

use super::Termination;

/// A [`PlayerError`](super::PlayerError) that costs the player its game.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{cause}")]
pub(crate) struct Fault {
    pub termination: Termination,
    /// What the player did, worded to follow its name: "exited with status 3".
    pub cause: String,
    /// The end of the conversation with it, if it is an outside program.
    pub last_lines: Vec<String>,
}

impl Fault {
    /// A fault with no lines to show for it.
    pub fn new(termination: Termination, cause: impl ToString) -> Self {
        Self { termination, cause: printable(&cause.to_string()), last_lines: Vec::new() }
    }
}

/// Text from outside, without the characters that would steer a terminal, break a line or
/// reorder the text around it.
pub(crate) fn printable(text: &str) -> String {
    let replace = |character: char| match character {
        '\t' => ' ',
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(replace).collect()
}
