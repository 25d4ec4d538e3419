//! Interrupted matches, and what is stored of them.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::{Hall, ONE_MOVE, RANDOM_PLAYERS};
use crate::support::{BINARY, signal};

#[track_caller]
fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "still waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Starts a match, and waits until its engine hangs in the fifth game, with a child of its own.
fn start_and_hang(hall: &Hall, arguments: &str) -> Child {
    hall.fake_engine(
        "go*) asked=${asked}x
         if [ $asked = xxx ] && [ ! -e ids ]; then sleep 600 & echo $$ $! > ids; wait; fi
         echo bestmove c1;;",
    );
    let runner = hall.command(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    wait_until("the engine hangs", || {
        fs::read_to_string(hall.path("ids")).is_ok_and(|ids| ids.ends_with('\n'))
            && hall.read("out/games.txt").lines().count() == 8
    });
    runner.unwrap()
}

#[test]
fn after_a_signal_no_engine_is_left_and_the_same_command_continues() {
    let arguments = format!("{ONE_MOVE} --games 10 --tc 600");
    for (name, status) in [("INT", Some(1)), ("TERM", Some(1)), ("KILL", None)] {
        let hall = Hall::new();
        let mut runner = start_and_hang(&hall, &arguments);
        hall.assert_refused(&arguments, 1, "another match is using this folder");
        signal(&runner, name);
        assert_eq!(runner.wait().unwrap().code(), status);
        #[cfg(target_os = "linux")]
        for id in hall.read("ids").split_whitespace() {
            let state = || fs::read_to_string(format!("/proc/{id}/stat"));
            wait_until("the engine is gone", || !state().is_ok_and(|text| !text.contains(") Z ")));
        }

        let summary = hall.play(&arguments);
        assert_eq!((&summary["games"], &summary["engines"][0]["draws"]), (&10.into(), &10.into()));
        assert_eq!(hall.read("out/games.txt").lines().count(), 20);
        assert_eq!(hall.read("heard").matches("\ngo ").count(), 6, "one move is asked twice");
    }
}

#[test]
fn a_game_during_which_the_runner_was_suspended_is_played_again() {
    let hall = Hall::new();
    hall.fake_engine(
        "go*) if [ ! -e paused ]; then touch paused; kill -STOP $PPID; sleep 3; kill -CONT $PPID; fi
         echo bestmove c1;;",
    );
    let summary = hall.play(&format!("{ONE_MOVE} --games 1 --tc 2"));
    assert_eq!(summary["engines"][0]["draws"], 1, "{summary:#}");
    assert_eq!(hall.read("heard").matches("\ngo ").count(), 2);
}

#[test]
fn a_match_does_not_continue_with_another_program_network_or_book() {
    let hall = Hall::new();
    hall.fake_engine(r"ugi) printf 'option name %sFile type string\n' Eval Book; echo ugiok;;");
    hall.write("weights", "1");
    hall.write("book", "1");
    hall.write("log", "");
    // A child writes the program, since a file that a thread of ours holds open cannot be run.
    let script = r"printf '#!/bin/sh\n. ./$1\n' > program; chmod +x program";
    assert!(
        Command::new("sh").args(["-c", script]).current_dir(&hall.0).status().unwrap().success()
    );
    let arguments = format!("{ONE_MOVE} --games 2").replace(
        "cmd=sh arg=engine.sh",
        "cmd=./program arg=engine.sh arg=log option.EvalFile=weights option.BookFile=book",
    );
    hall.play(&arguments);
    hall.write("log", "what the engine writes may change");
    for name in ["weights", "book", "engine.sh", "./program"] {
        let old = hall.read(name);
        let rewrite = |text: &str| {
            let mut shell = Command::new("sh");
            shell.args(["-c", r#"printf %s "$1" > "$0""#, name, text]).current_dir(&hall.0);
            assert!(shell.status().unwrap().success());
        };
        rewrite(&format!("{old}\n"));
        hall.assert_refused(&arguments, 1, &format!("{name} of engine 1 has changed"));
        rewrite(&old);
    }
    hall.play(&arguments);
}

#[test]
fn a_stored_opening_is_kept_though_this_build_would_pick_another() {
    let hall = Hall::new();
    let arguments = format!("tictactoe {RANDOM_PLAYERS}");
    let (_, state, _) = reference(&format!("{arguments} --games 1"));
    fs::create_dir(hall.path("out")).unwrap();
    hall.write("out/state.jsonl", state.replace("\"candidate\":0", "\"candidate\":3"));
    hall.play(&format!("{arguments} --games 4"));
    let first_moves = |games: &str| -> Vec<String> {
        games.lines().filter_map(|line| Some(line.split_once(" moves ")?.1[..2].into())).collect()
    };
    let usual = first_moves(&reference(&format!("{arguments} --games 10")).2);
    assert_eq!(first_moves(&hall.read("out/games.txt"))[1..], usual[7..]);
}

#[test]
fn a_folder_with_no_game_takes_other_settings() {
    let hall = Hall::new();
    let (_, wrong, _) = reference(&format!("tictactoe {RANDOM_PLAYERS} --games 9 --seed 2"));
    fs::create_dir(hall.path("out")).unwrap();
    hall.write("out/state.jsonl", wrong.split_inclusive('\n').take(2).collect::<String>());
    let arguments = format!("tictactoe {RANDOM_PLAYERS} --games 2");
    hall.play(&arguments);
    assert_eq!(hall.read("out/state.jsonl"), reference(&arguments).1);
}

/// A whole match that chance decides, as its summary, state and games.
fn reference(arguments: &str) -> (serde_json::Value, String, String) {
    let hall = Hall::new();
    (hall.play(arguments), hall.read("out/state.jsonl"), hall.read("out/games.txt"))
}

#[test]
fn files_that_are_cut_anywhere_lead_to_the_same_match() {
    let arguments = format!("tictactoe {RANDOM_PLAYERS} --games 12");
    let (summary, state, games) = reference(&arguments);
    let mut random = fastrand::Rng::with_seed(1);
    let cuts = (0..20).map(|_| random.usize(..state.len()));
    for (index, cut) in [0, 1, state.len() - 1, state.len()].into_iter().chain(cuts).enumerate() {
        let hall = Hall::new();
        let stored = state[..cut].matches('\n').count().saturating_sub(2);
        let written: usize = games.split_inclusive('\n').take(2 * stored).map(str::len).sum();
        fs::create_dir(hall.path("out")).unwrap();
        hall.write("out/state.jsonl", &state[..cut]);
        hall.write("out/games.txt", &games[..written.saturating_sub(5 * index)]);
        assert_eq!(hall.play(&arguments), summary, "cut at {cut}");
        assert_eq!(hall.read("out/state.jsonl"), state);
        assert_eq!(hall.read("out/games.txt"), games);
    }
}

#[test]
fn a_write_that_fails_as_on_a_full_disk_loses_nothing() {
    let arguments = format!("tictactoe {RANDOM_PLAYERS} --games 300");
    let hall = Hall::new();
    let limited = format!("trap '' XFSZ; ulimit -f 32; exec \"$0\" match {arguments} --out out");
    let run =
        Command::new("sh").args(["-c", &limited, BINARY]).current_dir(&hall.0).output().unwrap();
    let message = String::from_utf8(run.stderr).unwrap();
    assert_eq!(run.status.code(), Some(1), "{message}");
    assert!(message.contains("state.jsonl") && message.contains("the same command continues"));

    let summary = hall.play(&arguments);
    assert_eq!(
        (summary, hall.read("out/state.jsonl"), hall.read("out/games.txt")),
        reference(&arguments)
    );
}

#[test]
fn only_the_number_of_games_may_change_and_only_upward() {
    let hall = Hall::new();
    let arguments = format!("tictactoe {RANDOM_PLAYERS}");
    hall.play(&format!("{arguments} --games 5"));
    let state = hall.read("out/state.jsonl");
    for (change, cause) in [
        ("--games 4", "a match of 5 games, and --games may only grow"),
        ("--games 5 --seed 2", "Seed: was '1', now '2'"),
        ("--games 5 --size 4", "Game: was"),
        ("--games 5 --nodes 9", "Engine 1: was"),
        ("name=Other --games 5", "Names: was"),
        ("--games 5 --maxmoves 3", "Move limit: was not set, now '3'"),
    ] {
        hall.assert_refused(&format!("{arguments} {change}"), 1, cause);
        assert_eq!(hall.read("out/state.jsonl"), state);
    }
    let longer = format!("{arguments} --games 40");
    assert_eq!(hall.play(&format!("{longer} --concurrency 3")), reference(&longer).0);
}

#[test]
fn files_that_are_damaged_newer_or_not_ours_are_left_alone() {
    let hall = Hall::new();
    let arguments = format!("tictactoe {RANDOM_PLAYERS} --games 4");
    hall.play(&arguments);
    let (state, games) = (hall.read("out/state.jsonl"), hall.read("out/games.txt"));
    for (state, games, cause) in [
        (&state.replace("\"version\":1", "\"version\":2"), &games, "needs a newer Matchbox"),
        (&state.replace("\"number\":1", "\"number\":"), &games, "line 4 is damaged"),
        (&state.replace("\"number\":1", "\"number\":0"), &games, "line 4 is damaged"),
        (&state, &format!("# My notes\n{games}"), "games.txt: it is not what this match wrote"),
        (&String::new(), &games, "games.txt: it is not what this match wrote"),
    ] {
        hall.write("out/state.jsonl", state);
        hall.write("out/games.txt", games);
        hall.assert_refused(&arguments, 1, cause);
        assert_eq!((&hall.read("out/state.jsonl"), &hall.read("out/games.txt")), (state, games));
    }
}

#[test]
fn a_match_stored_in_format_version_1_continues() {
    let hall = Hall::new();
    hall.fake_engine("");
    hall.write("book.txt", "xox/xoo/ox1 x\n");
    fs::create_dir(hall.path("out")).unwrap();
    hall.write("out/state.jsonl", include_str!("../../samples/match-1-tictactoe.jsonl"));
    let summary = hall.play(
        "tictactoe --engine cmd=sh arg=engine.sh dir=. init=hello --engine player=random \
         option.Seed=3 movetime=9000 nodes=5 depth=2 --tc 40/60+0.5 --nodes 5 --depth 2 --threads 1 --gauntlet \
         --openings book.txt --shuffle --opening-plies 4 --draw --resign --maxmoves 9 --sprt --games 8",
    );
    assert_eq!(summary["engines"][0]["pairs"], serde_json::json!([0, 1, 3, 0, 0]));
    assert_eq!(summary["forfeits"][0]["reason"], "X exited with status 3");
    assert_eq!(hall.read("heard").matches("uginewgame").count(), 2);
    assert_eq!(hall.read("out/games.txt").lines().count(), 16);
}
