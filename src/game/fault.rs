//! What a player did wrong, in the detail that a referee records.

use super::Termination;
use crate::view::printable;

/// A [`PlayerError`](super::PlayerError) that costs the player its game.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{cause}")]
pub(crate) struct Fault {
    pub termination: Termination,
    /// What the player did, worded to follow its name: "exited with status 3".
    pub cause: String,
    /// The last lines exchanged with it, if it is an outside program.
    pub last_lines: Vec<String>,
}

impl Fault {
    /// A fault with no lines to show for it.
    pub fn new(termination: Termination, cause: impl ToString) -> Self {
        Self { termination, cause: printable(&cause.to_string()), last_lines: Vec::new() }
    }
}
