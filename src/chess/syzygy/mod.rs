//! Syzygy endgame tablebases, in the format that Ronald de Man devised.
//!
//! From the outside in: [`root_rank`] ranks a game's moves, [`probe`] gets exact answers from the
//! files, [`table`] reads one file, [`layout`] gives a position its index, and [`compression`]
//! finds the value there. No file is trusted: one that makes no sense is reported and left out.

mod adjudication;
mod compression;
mod folders;
mod layout;
mod material;
mod numbering;
mod probe;
mod reader;
mod root_rank;
mod table;
#[cfg(test)]
mod tests;
mod value;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use once_cell::sync::OnceCell;

use super::board::{Color, Position};
use crate::game::Notice;
pub(crate) use adjudication::open_for_referee;
use layout::View;
pub(crate) use material::MOST_PIECES;
use material::Material;
use reader::Damage;
pub(crate) use root_rank::{RootRanks, TbRank};
use table::{Metric, SyzygyTable};
pub(crate) use value::Wdl;

/// A set of tables, which any number of threads may probe at once. The default has none.
#[derive(Default)]
pub(crate) struct Tablebases {
    sources: BTreeMap<(Material, Metric), Source>,
    most_pieces: u32,
    notices: Mutex<Vec<Notice>>,
}

/// A file, which is opened when it is first needed.
struct Source {
    path: PathBuf,
    table: OnceCell<SyzygyTable>,
    is_damaged: AtomicBool,
}

impl Source {
    fn new(path: PathBuf) -> Self {
        Self { path, table: OnceCell::new(), is_damaged: AtomicBool::new(false) }
    }

    fn open(&self, metric: Metric, material: Material) -> Result<&SyzygyTable, Damage> {
        self.table.get_or_try_init(|| SyzygyTable::open(&self.path, metric, material))
    }
}

impl Tablebases {
    /// The pieces in the largest ending, kings included; zero without tables.
    pub fn most_pieces(&self) -> u32 {
        self.most_pieces
    }

    /// What the user has not yet been told about the files.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(self.notices.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    /// Reads from the file for a position, if there is a sound one.
    fn look_up<T>(
        &self,
        position: &Position,
        metric: Metric,
        read: impl FnOnce(&SyzygyTable, View<'_>) -> Result<T, Damage>,
    ) -> Option<T> {
        let material = Material::of(position);
        let filed = material.as_filed();
        let source =
            self.sources.get(&(filed, metric)).filter(|source| !source.is_damaged.load(Relaxed))?;
        // Equal armies are filed with White to move.
        let is_flipped =
            filed != material || material.is_symmetric() && position.side_to_move() == Color::Black;
        let found =
            source.open(metric, filed).and_then(|table| read(table, View { position, is_flipped }));
        found.inspect_err(|damage| self.give_up(source, damage)).ok()
    }

    fn give_up(&self, source: &Source, damage: &Damage) {
        if !source.is_damaged.swap(true, Relaxed) {
            self.tell(Notice::Fault(format!(
                "Syzygy: cannot use '{}': {damage}",
                source.path.display()
            )));
        }
    }

    fn tell(&self, notice: Notice) {
        self.notices.lock().unwrap_or_else(PoisonError::into_inner).push(notice);
    }
}
