//! What `fuzz/run` does with the bytes that it makes up, for each kind of input.
//!
//! An input may be refused, but nothing may panic, hang or run out of memory. What is accepted is
//! then put to use, since a reader's faults mostly show in the code that trusts it.

mod any_game;
mod commands;
mod files;
mod notation;
mod tablebases;
#[cfg(test)]
mod tests;
mod weights;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::game::{Game, Limits, Player, Record, Request};

/// A kind of input.
pub struct Target {
    /// Its name for `fuzz/run`.
    pub name: &'static str,
    /// Sound inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Reads and uses an input, and says whether it was accepted.
    pub try_input: fn(&[u8]) -> bool,
}

/// Every kind of input.
pub const TARGETS: [Target; 12] = [
    commands::UCI_AND_UGI,
    commands::GTP,
    notation::POSITIONS_AND_MOVES,
    notation::CHESS_GAMES,
    notation::HEX_GAMES,
    files::BOOK,
    files::SELF_PLAY,
    files::HEX_SELF_PLAY,
    files::MEMORY,
    weights::NETWORK,
    weights::HEX_WEIGHTS,
    tablebases::TABLEBASE,
];

fn texts(texts: &[&str]) -> Vec<Vec<u8>> {
    texts.iter().map(|text| text.as_bytes().to_vec()).collect()
}

/// A file that lasts as long as its folder.
fn temporary_file(name: &str, bytes: &[u8]) -> (TempDir, PathBuf) {
    let folder = TempDir::new().expect("a temporary folder");
    let path = folder.path().join(name);
    fs::write(&path, bytes).expect("a temporary file");
    (folder, path)
}

/// Has `player` think briefly, and checks that it finds a legal move.
fn think<G: Game>(player: &mut dyn Player<G>, game: &G) {
    let record = Record::new(game.clone());
    let request = Request::new(&record, Limits { nodes: Some(8), ..Limits::default() });
    let choice = player.choose(&request, &mut |_| {}).expect("a move");
    assert!(game.legal_moves().contains(&choice.best));
    player.explain();
}

/// No fuzzer would guess a checksum, so it is given the right one.
fn with_checksum(content: &[u8]) -> Vec<u8> {
    [content, &crc32fast::hash(content).to_le_bytes()].concat()
}
