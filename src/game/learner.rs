//! The optional ability of a player that learns from its games.

use std::path::PathBuf;

use super::{PlayerError, Settings};
use crate::view::Shelf;

/// What a player has learned. [`Player::as_learner`](super::Player::as_learner) asks for it.
///
/// ```
/// assert!(matchbox::chess::engine().as_learner().is_none());
/// ```
pub trait Learner {
    /// Its matchboxes, for drawing.
    fn shelf(&self) -> Shelf;

    /// The text of its memory file.
    fn memory(&self) -> Result<String, PlayerError>;

    /// Replaces what it knows by a text from [`Learner::memory`], and detaches it from any file.
    fn recall(&mut self, memory: &str) -> Result<(), PlayerError>;

    /// Adds what another learner knows, given as a text from [`Learner::memory`]. Both must be for
    /// these rules. It is then detached from any file.
    fn merge(&mut self, memory: &str, settings: Settings) -> Result<(), PlayerError>;

    /// Empties its shelf, and its memory file if it has one. Returns the copy that it kept of that.
    fn forget(&mut self) -> Result<Option<PathBuf>, PlayerError>;
}
