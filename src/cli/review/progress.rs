//! The progress bar of a review, which counts moves.

use std::ops::ControlFlow;
use std::path::Path;
use std::thread;

use indicatif::ProgressBar;

use super::Selection;
use crate::game::{Action, Game, GameEntry};
use crate::host::bar_style;
use crate::storage::TextFile;

/// A file with more games, such as a month of lichess, would take too long to count.
const MOST_COUNTED_GAMES: usize = 200_000;

/// It is hidden unless standard error is a terminal. It gets its length once a second reading of the
/// file has counted the moves, which a pipe does not allow.
pub(super) fn bar<G: Game>(
    entry: &GameEntry<G>,
    path: &Path,
    selection: &Selection,
) -> ProgressBar {
    let bar =
        ProgressBar::no_length().with_style(bar_style("{spinner} {pos} moves in {elapsed}{msg}"));
    if bar.is_hidden() || !path.is_file() {
        return bar;
    }
    let (scan, heading) = (entry.openings.scan, entry.records.heading);
    let (counted, path, selection) = (bar.downgrade(), path.to_owned(), selection.clone());
    let count = move || {
        let (mut games, mut moves) = (0, 0);
        let read = scan(&mut TextFile::open(&path).ok()?, &selection.settings, &mut |_, game| {
            games += 1;
            if let Ok(tree) = game
                && selection.has_number(games)
                && selection.has_player(&heading(&tree))
            {
                let is_move = |&id: &_| matches!(tree.node(id).action, Action::Move(_));
                moves += tree.main_line().filter(is_move).count() as u64;
            }
            let is_done = games > MOST_COUNTED_GAMES || selection.number == Some(games);
            if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let bar = counted.upgrade().filter(|_| read.is_ok() && games <= MOST_COUNTED_GAMES)?;
        bar.set_length(moves);
        bar.set_style(bar_style("{wide_bar} {pos}/{len} moves{msg}, {eta} left"));
        Some(())
    };
    // Without the thread, the bar only lacks its length.
    let _ = thread::Builder::new().spawn(count);
    bar
}
