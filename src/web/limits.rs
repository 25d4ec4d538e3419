//! How much a page may ask for, and the refusal of more.

use std::time::Duration;

use super::message::Refusal;
use crate::view::Phrase;

/// Each open tab has one game and one thinking thread.
pub(super) const MOST_TABS: usize = 32;
/// Tasks that may wait for a tab's thread.
pub(super) const MOST_WAITING: usize = 16;
pub(super) const MOST_MESSAGE_BYTES: usize = 10 << 20;
/// Written as a list of numbers, a file of this size still fits in a message.
pub(super) const MOST_FILE_BYTES: usize = 2 << 20;
pub(super) const MOST_PLIES: usize = 2000;
/// The moves of a game with all its variations.
pub(super) const MOST_NODES: usize = 20_000;
/// The games of a file that are listed to choose from.
pub(super) const MOST_LISTED: usize = 20_000;
pub(super) const LONGEST_THOUGHT: Duration = Duration::from_secs(60);
/// Practice games for one task.
pub(super) const MOST_GAMES: u32 = 1000;
/// Practice ends with a memory of this size, well before a browser would refuse to keep it.
pub(super) const MOST_MEMORY_BYTES: usize = 1 << 20;

pub(super) fn too_many_tabs() -> Refusal {
    Refusal(Phrase::new("{most} boards are open already. Close one first.").with("most", MOST_TABS))
}

pub(super) fn too_many_questions() -> Refusal {
    Refusal(Phrase::new("{most} questions are waiting already.").with("most", MOST_WAITING))
}

pub(super) fn too_long_a_message() -> Refusal {
    Refusal(
        Phrase::new("A message may have at most {most} MB.").with("most", MOST_MESSAGE_BYTES >> 20),
    )
}

pub(super) fn check_file(bytes: usize) -> Result<(), Refusal> {
    let refusal = Phrase::new("A file may have at most {most} MB.");
    check(bytes <= MOST_FILE_BYTES, refusal.with("most", MOST_FILE_BYTES >> 20))
}

pub(super) fn check_plies(plies: usize) -> Result<(), Refusal> {
    let refusal = Phrase::new("A game may have at most {most} moves, counting both sides.");
    check(plies <= MOST_PLIES, refusal.with("most", MOST_PLIES))
}

pub(super) fn check_nodes(nodes: usize) -> Result<(), Refusal> {
    let refusal = Phrase::new("A game may have at most {most} moves, counting its variations.");
    // The root is no move.
    check(nodes <= MOST_NODES + 1, refusal.with("most", MOST_NODES))
}

pub(super) fn check_time(time: Duration) -> Result<(), Refusal> {
    let refusal = Phrase::new("A player may think for at most {most} seconds.");
    check(time <= LONGEST_THOUGHT, refusal.with("most", LONGEST_THOUGHT.as_secs()))
}

pub(super) fn check_practice(games: u32, memory: &str) -> Result<(), Refusal> {
    let refusal = Phrase::new("It practises at most {most} games at a time.");
    check(games <= MOST_GAMES, refusal.with("most", MOST_GAMES))?;
    check(
        memory.len() <= MOST_MEMORY_BYTES,
        Phrase::new("This shelf is as large as a page can keep. 'CHESS learn' can go further."),
    )
}

fn check(is_within: bool, refusal: Phrase) -> Result<(), Refusal> {
    if is_within { Ok(()) } else { Err(Refusal(refusal)) }
}
