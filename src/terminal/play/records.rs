//! The commands that show, save and review the game so far.

use std::io;
use std::num::NonZeroUsize;

use super::{Machine, Session, sentence};
use crate::game::{BySeat, Control, Game, GameTree, PlayerError, Seat, Transcript, today};
use crate::review::{Document, GameReview, Pool, Reviewer, numbered_moves, text};
use crate::terminal::save::{Saver, typed_path};
use crate::view::printable;

impl<G: Game> Session<'_, G> {
    pub(super) fn list_played(&mut self) -> io::Result<()> {
        let list = text::wrapped(numbered_moves(&self.sitting.entry, &self.record));
        writeln!(
            self.output,
            "{}",
            if list.is_empty() { "No move has been played." } else { &list }
        )
    }

    pub(super) fn save(&mut self, file: &str) -> io::Result<()> {
        let format = &self.sitting.entry.records;
        let (stem, text) = (format!("{}-{}", G::NAME, today()), (format.write_tree)(&self.tree()));
        let news = match self.saver.save(file, (&stem, format.extension), &text) {
            Ok(path) => format!("Saved as {}", path.display()),
            Err(error) => format!("Not saved: {error}. Try another name, as in 'save NAME'."),
        };
        writeln!(self.output, "{}", printable(&news))
    }

    /// Shows the review, or writes it to `file`.
    pub(super) fn review(&mut self, file: &str) -> io::Result<()> {
        if self.record.moves().is_empty() {
            return writeln!(self.output, "There is no move to review.");
        }
        let named =
            (!file.is_empty()).then(|| Document::named(&self.sitting.entry, &typed_path(file)));
        let document = match named.transpose() {
            Ok(document) => document,
            Err(cause) => return writeln!(self.output, "{}", sentence(cause)),
        };
        writeln!(self.output, "Looking at every move...")?;
        self.output.flush()?;
        let (tree, review) = match self.reviewed() {
            Ok(reviewed) => reviewed,
            Err(error) => return writeln!(self.output, "{}", sentence(error)),
        };
        let Some(document) = document else {
            let text = text::game(&review, self.sitting.is_coloured);
            return writeln!(
                self.output,
                "\n{text}\nType 'review game.html' for a page with diagrams."
            );
        };
        let bottom = if self.is_flipped { Seat::Second } else { Seat::First };
        let game = document.game(&self.sitting.entry, tree, &review, bottom);
        let text = [document.opening(None, review.language), game, document.closing(None)].concat();
        let news = match Saver::default().save(file, ("", ""), &text) {
            Ok(path) => format!("The review is in {}", path.display()),
            Err(error) => format!("Not saved: {error}. Try another name."),
        };
        writeln!(self.output, "{}", printable(&news))
    }

    fn reviewed(&self) -> Result<(GameTree<G>, GameReview), PlayerError> {
        let entry = &self.sitting.entry;
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let reviewers = (0..cores).map(|_| Reviewer::new(entry, None)).collect();
        let mut pool = Pool::new(reviewers, Control::new(), || {})?;
        pool.submit(entry, self.tree(), 1, self.sitting.language);
        Ok(pool.next_finished()?.expect("nothing stops it"))
    }

    /// The game so far, with its tags and any clock times.
    fn tree(&self) -> GameTree<G> {
        let names = BySeat::from_fn(|seat| match &self.sitting.machines[seat] {
            Some(Machine { name, level: Some(level), .. }) => {
                format!("Matchbox {name} ({})", level.name)
            }
            Some(machine) => format!("Matchbox {}", machine.name),
            None => "Human".to_owned(),
        });
        let notes = self.clocks.as_ref().map(|clocks| clocks.notes()).unwrap_or_default();
        let control = self.sitting.time_control.map(|control| control.to_string());
        (self.sitting.entry.records.tree)(&Transcript {
            time_controls: BySeat { first: control.clone(), second: control },
            notes: &notes,
            ending: self.ending.clone(),
            ..Transcript::new(&self.record, names)
        })
    }
}
