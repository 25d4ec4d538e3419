//! Opening books.

use std::collections::BTreeSet;
use std::fs;

use super::*;
use crate::support::program;

const START_KEY: u128 = 0x463b_9618_1691_fc9c;

#[test]
fn explain_uses_no_book() {
    let folder = tempfile::tempdir().unwrap();
    let entry = START_KEY << 64 | 0o1020 << 48 | 1 << 32;
    fs::write(folder.path().join("book"), entry.to_be_bytes()).unwrap();
    let command =
        "explain --depth 2 --option MultiPV=1 --option OwnBook=true --option BookFile=book";
    let mut program = program(&command.split(' ').collect::<Vec<_>>());
    let run = program.current_dir(folder.path()).assert().success().stderr("");
    assert!(!String::from_utf8_lossy(&run.get_output().stdout).contains("opening book"));
}

#[test]
fn a_book_is_played_by_its_weights_in_games_and_not_in_analysis() {
    // a2a3, h2h3, and g2g4 with no weight. No search would choose them.
    let entries = [(0o1020, 2), (0o1727, 1), (0o1636, 0)].map(|(packed, weight): (u128, u128)| {
        (START_KEY << 64 | packed << 48 | weight << 32).to_be_bytes()
    });
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my book.bin");
    fs::write(&path, entries.as_flattened()).unwrap();
    let mut engine = engine();
    let is_book_move = |engine: &mut Engine, moves, limits: &str| {
        let said = engine.ask(&format!("position startpos moves {moves}\ngo {limits}"), "bestmove");
        Search::checked(START, moves, &said);
        said.contains(&"info string book move".to_owned())
    };

    assert_eq!(set(&mut engine, "BookFile", path.to_str().unwrap()), [""; 0]);
    assert!(!is_book_move(&mut engine, "", "depth 2"));
    set(&mut engine, "OwnBook", "true");
    assert!(set(&mut engine, "BookFile", "Cargo.lock")[0].starts_with(ERROR));
    set(&mut engine, "Seed", "1");
    let mut played = BTreeSet::new();
    for _ in 0..20 {
        engine.send("ucinewgame");
        let [first, again] = [(); 2].map(|()| search(&mut engine, START, "", "depth 1").best);
        assert_eq!(first, again);
        played.insert(first);
    }
    assert_eq!(Vec::from_iter(played), ["a2a3", "h2h3"]);
    assert!(is_book_move(&mut engine, "", "movetime 600000"));
    assert!(is_book_move(&mut engine, "", "depth 2 searchmoves h2h3 e2e4"));
    assert!(!is_book_move(&mut engine, "", "depth 2 searchmoves g2g4 e2e4"));
    assert!(!is_book_move(&mut engine, "", "infinite\nstop"));
    assert!(!is_book_move(&mut engine, "", "infinite depth 4\nstop"));
    assert!(!is_book_move(&mut engine, "e2e4", "depth 2"));

    fs::write(&path, "").unwrap();
    assert_eq!(search(&mut engine, START, "", "depth 2").errors.len(), 1);
    assert_eq!(search(&mut engine, START, "", "depth 2").errors.len(), 0);
}
