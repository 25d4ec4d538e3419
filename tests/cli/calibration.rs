//! `CHESS train levels` and `CHESS train wdl`, which write the tables of ratings and of chances.

use std::fs;
use std::path::Path;

use crate::support::{BINARY, program, refusal};

fn train(folder: &Path, arguments: &str) -> assert_cmd::Command {
    let mut program = program(&["train"]);
    program.args(arguments.split(' ')).current_dir(folder);
    program
}

fn rows(file: &Path) -> Vec<Vec<i32>> {
    let text = fs::read_to_string(file).unwrap();
    let row = |line: &str| line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    text.lines().filter(|line| !line.starts_with('#')).map(row).collect()
}

/// Rates a table of levels. Matchbox has the same options as Stockfish, so it stands in.
fn rate(folder: &Path, table: &str) -> assert_cmd::Command {
    fs::write(folder.join("in.txt"), table).unwrap();
    let mut program = train(folder, "levels --from in.txt --out out.txt --games 6 --anchors 1350");
    program.args(["--threads", "1", "--stockfish", BINARY]);
    program
}

#[test]
fn levels_keep_their_handicaps_and_get_the_ratings_that_they_earn() {
    let folder = tempfile::tempdir().unwrap();
    let run = rate(folder.path(), "1 1 10000 1000\n2 1500 0 5").assert().success();
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("this is 'Matchbox"));
    let rows = rows(&folder.path().join("out.txt"));
    assert_eq!([&rows[0][1..], &rows[1][1..]], [[1, 10_000, 1000], [1500, 0, 5]]);
    assert!(rows[0][0] < 1350 && 1350 < rows[1][0], "{rows:?}");
}

#[test]
fn a_ladder_that_is_malformed_or_does_not_rise_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (table, cause) in [("1 2 3\n", "in.txt: line 1"), ("1 0 0 0\n2 9 0 0", "nodes must be")] {
        assert!(refusal(&mut rate(folder.path(), table), 1).contains(cause), "{table}");
    }
    let run = rate(folder.path(), "1 1500 0 5\n2 1 10000 1000").assert().code(1);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("do not rise"));
    let mut missing = train(folder.path(), "levels --out out.txt --stockfish ./absent");
    assert!(refusal(&mut missing, 1).contains("cannot use ./absent"));
    assert!(!folder.path().join("out.txt").exists());
}

#[test]
fn chances_are_fitted_to_games_once_there_are_enough() {
    let folder = tempfile::tempdir().unwrap();
    let three_games = include_bytes!("../samples/self-play-1.games");
    let fit = |copies| {
        fs::write(folder.path().join("a.games"), three_games.repeat(copies)).unwrap();
        train(folder.path(), "wdl a.games --out wdl.txt")
    };
    assert!(refusal(&mut fit(1), 1).contains("has 2 and 1; play more"));
    let run = fit(5).assert().success();
    assert!(String::from_utf8_lossy(&run.get_output().stdout).contains(" positions of 15 games."));
    let rows = rows(&folder.path().join("wdl.txt"));
    assert!(rows.len() == 3 && rows.iter().all(|row| (11..1000).contains(&row[1])), "{rows:?}");
}
