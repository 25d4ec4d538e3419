//! `train import`.

use std::fs;
use std::io::Read;

use tempfile::tempdir;

use crate::support::{program_in, refusal, stdout_of};

const MATE: &str = "[Result \"0-1\"]\n\nf3 {book} e5 {+7.00/9} g4 {-M2/3} Qh4# {+M1/1} 0-1\n";
const DRAW: &str = "[Result \"1/2-1/2\"]\n\nd4 {0.00/9} 1/2-1/2\n";

fn bzip2(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    bzip2::read::BzEncoder::new(text.as_bytes(), Default::default())
        .read_to_end(&mut bytes)
        .unwrap();
    bytes
}

#[test]
fn the_games_of_a_match_are_imported_once() {
    let folder = tempdir().unwrap();
    let run = |words: &str| program_in(folder.path(), words);
    let engines = "--engine player=classical nodes=40 --engine player=classical nodes=60";
    run(&format!("match {engines} --games 2 --chess960 --out m")).assert().success();
    let import = "train import m/games.pgn --out a.games";
    assert!(stdout_of(&mut run(import), "").starts_with("Games added to a.games: 2\n"));
    let stored = fs::read(folder.path().join("a.games")).unwrap();
    assert!(stdout_of(&mut run(import), "").ends_with("Games skipped, already in the file: 2\n"));
    assert_eq!(fs::read(folder.path().join("a.games")).unwrap(), stored);

    run("train export a.games --all --out a.txt").assert().success();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("a.txt").lines().count(), read("m/games.pgn").matches("nps=").count());
}

#[test]
fn a_damaged_upload_or_game_in_a_tar_costs_no_other() {
    let folder = tempdir().unwrap();
    let mut archive = tar::Builder::new(Vec::new());
    for (name, bytes) in [
        ("1.1.0.pgn.bz2", &bzip2(MATE)[..]),
        ("1.2.0.pgn.bz2", &bzip2(DRAW)[..30]),
        ("1.3.0.pgn.bz2", &bzip2(&format!("1. e5 *\n{DRAW}"))),
    ] {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, name, bytes).unwrap();
    }
    fs::write(folder.path().join("1.pgn.tar"), archive.into_inner().unwrap()).unwrap();

    let import = program_in(folder.path(), "train import 1.pgn.tar --out a.games").assert().code(1);
    let errors = String::from_utf8_lossy(&import.get_output().stderr);
    assert!(errors.contains("Cannot read 1.2.0.pgn.bz2 in 1.pgn.tar"), "{errors}");
    assert!(errors.contains("1.3.0.pgn.bz2 in 1.pgn.tar: line 1: White's move 1"), "{errors}");
    program_in(folder.path(), "train export a.games --out a.txt").assert().success();
    let exported = fs::read_to_string(folder.path().join("a.txt")).unwrap();
    let labels = exported.lines().map(|line| line.split_once(" | ").unwrap().1);
    assert!(labels.eq(["-700 | 0.0", "0 | 0.5"]), "{exported}");
}

#[test]
fn mistaken_files_are_named_and_left_alone() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), MATE).unwrap();
    let refused = |words| refusal(&mut program_in(folder.path(), words), 1);
    assert!(refused("train import a.pgn --out a.pgn").contains("not a file of Matchbox self-play"));
    assert_eq!(fs::read_to_string(folder.path().join("a.pgn")).unwrap(), MATE);
    assert!(refused("train import a.pgn b.pgn --out a.games").contains("b.pgn"));
    assert!(!folder.path().join("a.games").exists());

    let mut unscored = program_in(folder.path(), "train import - --out a.games");
    let failure = unscored.write_stdin("1. e4 e5 1-0").assert().code(1);
    assert!(String::from_utf8_lossy(&failure.get_output().stderr).contains("has scores"));
    assert!(!folder.path().join("a.games").exists());
}
