//! A game as a file holds it.

use super::{Game, Record};

/// A game that was read from a file: its tags, and its main line with the comments.
#[derive(Clone, Debug)]
pub struct SavedGame<G: Game> {
    pub(crate) tags: Vec<(String, String)>,
    pub(crate) start: G,
    pub(crate) main_line: Vec<Ply<G>>,
}

/// One side's turn, with what the file says about it.
#[derive(Clone, Debug)]
pub(crate) struct Ply<G: Game> {
    pub action: Action<G>,
    /// The comments that follow it, joined by spaces.
    pub comment: String,
}

#[derive(Clone, Debug)]
pub(crate) enum Action<G: Game> {
    Move(G::Move),
    /// A null move. The rules have none, so it holds the position that it leads to.
    Pass(Box<G>),
}

impl<G: Game> SavedGame<G> {
    /// The value of a tag, such as `White` or `Result`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(other, _)| other.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// The length of the main line. A null move counts as a ply.
    pub fn plies(&self) -> usize {
        self.main_line.len()
    }

    /// The game after at most so many plies. A record holds only legal moves, so it starts after
    /// the last null move among them.
    pub fn record_at(&self, plies: usize) -> Record<G> {
        let mut record = Record::new(self.start.clone());
        for ply in self.main_line.iter().take(plies) {
            match &ply.action {
                Action::Move(played) => record.play(*played),
                Action::Pass(after) => record = Record::new(G::clone(after)),
            }
        }
        record
    }

    /// How many of so many plies come before the start of their record.
    pub(crate) fn plies_before_record(&self, plies: usize) -> usize {
        let mut taken = self.main_line.iter().take(plies);
        taken.rposition(|ply| matches!(ply.action, Action::Pass(_))).map_or(0, |last| last + 1)
    }

    /// The game at the end of its main line.
    pub(crate) fn record(&self) -> Record<G> {
        self.record_at(self.plies())
    }

    /// A game with no tags and no comments.
    pub(crate) fn bare(record: &Record<G>) -> Self {
        let ply = |&played| Ply { action: Action::Move(played), comment: String::new() };
        let main_line = record.moves().iter().map(ply).collect();
        Self { tags: Vec::new(), start: record.start().clone(), main_line }
    }
}
