//! What a player may look up instead of thinking: an opening book, and endgame tablebases.

use std::path::Path;

use fastrand::Rng;

use super::SearchPlayer;
use crate::chess::book::Book;
use crate::chess::syzygy::{MOST_PIECES, Tablebases};
use crate::chess::{Chess, Move};
use crate::game::{
    Limits, Notice, OptionKind, OptionSpec, OptionValue, PlayerError, Request, unquoted,
};

/// A book move is searched this much, for a score to show and a reply to ponder on.
pub(super) const BOOK_MOVE_NODES: u64 = 2000;

const OWN_BOOK: &str = "OwnBook";
const BOOK_FILE: &str = "BookFile";
const SYZYGY_PATH: &str = "SyzygyPath";
const SYZYGY_PROBE_LIMIT: &str = "SyzygyProbeLimit";

pub(super) fn options() -> [OptionSpec; 4] {
    let most_pieces = MOST_PIECES as i32;
    [
        OptionSpec::new(OWN_BOOK, OptionKind::Check(false)),
        OptionSpec::new(BOOK_FILE, OptionKind::Text(String::new())),
        OptionSpec::new(SYZYGY_PATH, OptionKind::Text(String::new())),
        OptionSpec::new(SYZYGY_PROBE_LIMIT, OptionKind::Spin(most_pieces, 0..=most_pieces)),
    ]
}

#[derive(Default)]
pub(super) struct References {
    book: Option<Book>,
    uses_book: bool,
    /// Where the searcher's tablebases come from.
    syzygy_path: String,
    notices: Vec<Notice>,
}

impl SearchPlayer {
    /// Sets one of [`options`].
    pub(super) fn set_reference(
        &mut self,
        name: &str,
        value: OptionValue,
    ) -> Result<(), PlayerError> {
        match (name, value) {
            (OWN_BOOK, OptionValue::Flag(uses_book)) => self.references.uses_book = uses_book,
            (BOOK_FILE, OptionValue::Text(path)) => {
                let path = Some(unquoted(&path)).filter(|path| !path.is_empty());
                self.references.book = path.map(|path| Book::open(Path::new(path))).transpose()?;
            }
            (SYZYGY_PATH, OptionValue::Text(path)) => self.open_tablebases(path),
            (SYZYGY_PROBE_LIMIT, OptionValue::Number(pieces)) => {
                self.searcher.probe_limit = pieces as u32
            }
            (name, value) => unreachable!("{name} was declared to take {value:?}"),
        }
        Ok(())
    }

    /// Clients repeat the path before each game. Only one that gave no tables is looked at again.
    fn open_tablebases(&mut self, path: String) {
        let had_tables = self.searcher.tablebases.most_pieces() > 0;
        if path != self.references.syzygy_path || !had_tables {
            self.searcher.tablebases = Tablebases::open(&path);
            self.references.syzygy_path = path;
            if had_tables {
                // The hash table holds what the old ones said.
                self.searcher.new_game();
            }
        }
    }

    /// One of the book's moves, by chance in proportion to its weight. Analysis gets none.
    pub(super) fn book_move(&mut self, request: &Request<'_, Chess>, mut rng: Rng) -> Option<Move> {
        let References { book, uses_book, notices, .. } = &mut self.references;
        let is_analysis = request.is_analysis
            || request.limits == Limits::default()
            || request.limits.mate.is_some()
            || self.multi_pv > 1;
        let found = book.as_ref().filter(|_| *uses_book && !is_analysis)?.moves(request.record);
        let mut moves = found.unwrap_or_else(|error| {
            notices.push(Notice::Fault(error.to_string()));
            *book = None;
            Vec::new()
        });
        // A book knows nothing of the game so far, and could go round in a circle.
        let (game, allowed) = (request.record.current(), request.moves());
        let is_new = |chosen| !game.earlier_keys().contains(&game.position().after(chosen).key());
        moves.retain(|&(chosen, _)| allowed.contains(&chosen) && is_new(chosen));

        let total: u32 = moves.iter().map(|&(_, weight)| u32::from(weight)).sum();
        let (drawn, mut reached) = (rng.u32(..total.max(1)), 0);
        let &(chosen, _) = moves.iter().find(|&&(_, weight)| {
            reached += u32::from(weight);
            drawn < reached
        })?;
        notices.push(Notice::Remark("book move".to_owned()));
        Some(chosen)
    }

    pub(super) fn reference_notices(&mut self) -> Vec<Notice> {
        let mut notices = std::mem::take(&mut self.references.notices);
        notices.extend(self.searcher.tablebases.take_notices());
        notices
    }
}
