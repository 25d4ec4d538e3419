//! Endgame tablebases, as a referee consults them.

use super::{Game, Notice, Outcome};

/// Opens the tables in a list of folders. Also returns what the user should know about them.
pub(crate) type OpenTablebase<G> = fn(&str) -> (Box<dyn Tablebase<G>>, Vec<Notice>);

pub(crate) trait Tablebase<G: Game>: Send + Sync {
    /// The pieces in its largest ending; zero if it has no tables.
    fn most_pieces(&self) -> u32;

    /// The result of best play, if there are at most so many pieces and the tables can tell.
    fn outcome(&self, game: &G, most_pieces: u32, heeds_fifty_moves: bool) -> Option<Outcome>;
}
