//! `CHESS learn`, and the memory file between runs.

use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::path::Path;
use std::process::{Child, ChildStdout, Stdio};

use serde_json::Value;

use crate::support::{command, files_under, lines, program, refusal, stdout_of};

fn learn(arguments: &[&str]) -> String {
    lines(&[&["learn"], arguments].concat(), "").join("\n")
}

fn stored(file: &Path) -> Value {
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

fn games_in(file: &Path) -> u64 {
    let results = &stored(file)["results"];
    ["won", "drawn", "lost"].iter().map(|key| results[key].as_u64().unwrap()).sum()
}

/// The curve's rows, each as its last game and its losses.
fn rows(text: &str) -> Vec<(u64, u64)> {
    let row = |line: &str| {
        let mut words = line.split_whitespace();
        Some((words.next()?.split_once('-')?.1.parse().ok()?, words.next()?.parse().ok()?))
    };
    text.lines().filter_map(row).collect()
}

/// A learner that will not finish by itself, once it has played `games`.
fn busy_learner(file: &Path, games: u64) -> (Child, Lines<BufReader<ChildStdout>>) {
    let mut learner = command(&["learn", "tictactoe", "--games", "1000000", "--memory"]);
    let mut learner =
        learner.arg(file).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(learner.stdout.take().unwrap()).lines();
    assert!(said.any(|line| rows(&line.unwrap()).first().is_some_and(|row| row.0 >= games)));
    (learner, said)
}

#[test]
fn the_curve_falls_to_nothing_and_a_seed_repeats_it() {
    let arguments = ["hexapawn", "--games", "2345", "--seed", "1", "--lessons"];
    let text = learn(&arguments);
    let (ends, losses): (Vec<u64>, Vec<u64>) = rows(&text).into_iter().unzip();
    assert_eq!(ends, [10, 20, 30, 50, 70, 100, 200, 300, 500, 700, 1000, 2000, 2345]);
    let lost: u64 = losses.iter().sum();
    assert!((9..=16).contains(&lost) && losses[0] > 0 && losses[12] == 0, "{text}");
    assert_eq!(text.matches("throws away the last bead").count() as u64, lost);
    assert!(text.contains("As Black it is unbeatable") && !text.contains('\x1b'), "{text}");
    assert_eq!(learn(&arguments), text);
}

#[test]
fn it_takes_the_seats_that_are_not_lost_unless_told_otherwise() {
    for (arguments, sides) in [
        (&["hexapawn"][..], "as Black, against random"),
        (&["hexapawn", "--size", "4"], "as White,"),
        (&["hexapawn", "--seat", "first", "--opponent", "matchbox"], "as White, against matchbox"),
        (&["tictactoe", "--opponent", "minimax"], "as X and O, against minimax"),
    ] {
        assert!(learn(&[arguments, &["--games", "4"]].concat()).contains(sides), "{sides}");
    }
}

#[test]
fn without_a_memory_file_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let mut learner = program(&["learn", "hexapawn"]);
    learner.current_dir(&folder).env("HOME", folder.path()).env_remove("XDG_DATA_HOME");
    assert!(stdout_of(&mut learner, "").contains("add --memory FILE"));
    assert_eq!(files_under(folder.path()).len(), 0);
}

#[test]
fn it_names_the_file_that_it_really_saved_in() {
    let folder = tempfile::tempdir().unwrap();
    let last_line = |options: &[&str]| {
        let mut learner = program(&[&["learn", "hexapawn", "--games", "3"], options].concat());
        stdout_of(learner.current_dir(&folder), "").lines().last().unwrap().to_owned()
    };
    let saved = last_line(&["--option", "memory=beads.json"]);
    assert_eq!(saved, "Saved in beads.json. Games in its memory: 3.");
    let unsaved = last_line(&["--memory", "beads.json", "--option", "Memory=<empty>"]);
    assert!(unsaved.contains("add --memory FILE"), "{unsaved}");
    assert_eq!(games_in(&folder.path().join("beads.json")), 3);
}

#[test]
fn it_goes_on_from_a_file_of_version_1_and_leaves_one_for_other_rules_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("memory.json");
    let sample = include_str!("../samples/memory-1-tictactoe.json");
    fs::write(&file, sample).unwrap();
    let (before, memory) = (stored(&file), ["--memory", file.to_str().unwrap()]);

    for rules in [&["hexapawn"][..], &["tictactoe"], &["tictactoe", "--size", "4x3", "--line", "4"]]
    {
        let message = refusal(&mut program(&[&["learn"], rules, &memory].concat()), 1);
        assert!(message.contains("is for tictactoe"), "{message}");
        assert_eq!(fs::read_to_string(&file).unwrap(), sample);
    }
    learn(&[&["tictactoe", "--size", "4x3", "--games", "1", "--seed", "1"], &memory[..]].concat());
    assert_eq!(games_in(&file), 5);
    let lids = |memory: &Value| -> Vec<Value> {
        memory["boxes"].as_array().unwrap().iter().map(|it| it["position"].clone()).collect()
    };
    assert!(lids(&stored(&file)).starts_with(&lids(&before)));
}

#[test]
fn two_programs_learning_into_one_file_lose_no_game() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("memory.json");
    let arguments = ["tictactoe", "--games", "100", "--memory", file.to_str().unwrap()];
    let texts = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| learn(&arguments))).map(|thread| thread.join().unwrap())
    });
    assert_eq!(games_in(&file), 200);
    let losses: u64 = rows(&texts.join("\n")).iter().map(|row| row.1).sum();
    assert_eq!(stored(&file)["results"]["lost"], losses);
}

#[test]
fn a_kill_leaves_a_whole_file_with_every_game_that_was_reported() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("memory.json");
    for round in 1..=5 {
        let (mut learner, _said) = busy_learner(&file, 20);
        learner.kill().unwrap();
        learner.wait().unwrap();
        assert!(games_in(&file) >= 20 * round);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_the_curve_with_every_game_saved() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("memory.json");
    let (learner, said) = busy_learner(&file, 10);
    crate::support::signal(&learner, "INT");
    assert!(said.last().unwrap().unwrap().starts_with("Saved in"));
    let message = String::from_utf8(learner.wait_with_output().unwrap().stderr).unwrap();
    assert_eq!(message, format!("error: interrupted after {} of 1000000 games\n", games_in(&file)));
}

#[test]
fn a_game_with_no_learner_or_no_such_opponent_is_bad_usage() {
    assert!(refusal(&mut program(&["learn", "hex"]), 2).contains("no matchbox player"));
    let unknown = refusal(&mut program(&["learn", "hexapawn", "--opponent", "me"]), 2);
    assert!(unknown.contains("matchbox, minimax, random"), "{unknown}");
}
