//! Where a match is kept, and what it may replace there.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::{Hall, RANDOM_PLAYERS};
use crate::support::{files_under, program};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/match-1");

#[test]
fn files_that_the_match_did_not_write_are_never_replaced() {
    for (name, text) in [
        ("report.html", "<!doctype html>\n<h1>My thesis</h1>\n"),
        ("summary.json", "{\"version\": 1}\n"),
        ("games.txt", "My games\n"),
        ("state.jsonl", "{\"sensor\": 1}"),
        ("state.jsonl", "{\"sensor\": 1}\n{\"sensor\": 2}\n"),
        ("state.jsonl", "{\"format\": \"other\", \"version\": 1}\n"),
    ] {
        let hall = Hall::new();
        let path = format!("out/{name}");
        fs::create_dir(hall.path("out")).unwrap();
        hall.write(&path, text);
        let cause = format!("{name}: it is not what this match wrote");
        hall.assert_refused(&format!("tictactoe {RANDOM_PLAYERS} --games 2"), 1, &cause);
        assert_eq!(hall.read(&path), text);
        assert_eq!(files_under(&hall.path("out")), [hall.path(&path)]);
    }
}

#[test]
fn a_report_that_was_edited_is_not_replaced() {
    let hall = Hall::new();
    hall.play(&format!("tictactoe {RANDOM_PLAYERS} --games 2"));
    let edited = hall.read("out/report.html") + "<p>My notes</p>";
    hall.write("out/report.html", &edited);
    let longer = format!("tictactoe {RANDOM_PLAYERS} --games 4");
    hall.assert_refused(&longer, 1, "report.html: it is not what this match wrote");
    assert_eq!(hall.read("out/report.html"), edited);
    fs::remove_file(hall.path("out/report.html")).unwrap();
    assert_eq!(hall.play(&longer)["games"], 4);
}

#[test]
fn with_no_out_each_match_names_a_new_folder_and_keeps_its_games() {
    let hall = Hall::new();
    let play = || {
        let mut run = program(&["match", "hexapawn", "--games", "2"]);
        let run = run.args(RANDOM_PLAYERS.split(' ')).current_dir(&hall.0).assert().success();
        let said = String::from_utf8(run.get_output().stderr.clone()).unwrap();
        said.lines().find_map(|line| line.strip_prefix("Games go to ")).unwrap().to_owned()
    };
    let (first, second) = (play(), play());
    assert_ne!(first, second);
    for games in [first, second] {
        assert!(games.starts_with("match-2"), "{games}");
        assert_eq!(hall.read(&games).matches("# Round 1").count(), 2);
        assert!(hall.path(&games).with_file_name("report.html").is_file());
    }
}

/// Another build: the program with a byte added.
#[cfg(target_os = "linux")]
#[test]
fn an_unfinished_match_of_built_in_players_does_not_go_on_with_another_build() {
    let hall = Hall::new();
    let arguments = format!("tictactoe {RANDOM_PLAYERS}");
    let summary = hall.play(&format!("{arguments} --games 2"));
    let state = hall.read("out/state.jsonl");
    let rebuilt = |games: u32| {
        let script = format!(
            "cp \"$0\" new; echo >> new; ./new match {arguments} --games {games} --json --out out"
        );
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", &script, crate::support::BINARY]).current_dir(&hall.0).output().unwrap()
    };
    let refused = rebuilt(4);
    assert_eq!(refused.status.code(), Some(1));
    assert!(String::from_utf8(refused.stderr).unwrap().contains("another build of Matchbox"));
    assert_eq!(hall.read("out/state.jsonl"), state);

    let reopened = rebuilt(2);
    assert!(reopened.status.success());
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&reopened.stdout).unwrap(), summary);
    assert_eq!(hall.play(&format!("{arguments} --games 4"))["games"], 4);
}

/// Three games of chess, with their reports, as the first release stored them.
fn hall_with_sample() -> Hall {
    let hall = Hall::new();
    fs::create_dir(hall.path("out")).unwrap();
    for file in files_under(Path::new(SAMPLE)) {
        let copy = hall.path("out").join(file.file_name().unwrap());
        fs::write(copy, fs::read(file).unwrap()).unwrap();
    }
    hall
}

#[test]
fn a_folder_of_format_version_1_goes_on_with_its_own_openings() {
    let hall = hall_with_sample();
    let stored = hall.read("out/games.pgn");
    let arguments = format!("{RANDOM_PLAYERS} --maxmoves 2");
    hall.play(&format!("{arguments} --games 5"));
    assert_eq!(hall.play(&format!("{arguments} --games 8"))["engines"][0]["pairs"][2], 4);
    let games = hall.read("out/games.pgn");
    assert!(games.starts_with(&stored));
    let games = games.replace(" {book}", "");
    for opening in [
        "1. c3 1... f6 2. Qc2 2... h6",
        "1. Na3 1... b5 2. h3 2... h5",
        "1. h3 1... d5 2. g4 2... c5",
    ] {
        assert_eq!(games.matches(opening).count(), 2, "{opening} in {games}");
    }
    assert!(hall.read("out/report.html").contains("8 games"));
}

#[test]
fn a_folder_of_format_version_1_with_searching_players_opens_but_does_not_grow() {
    let hall = hall_with_sample();
    let state = hall.read("out/state.jsonl").replace("player=random", "player=classical");
    hall.write("out/state.jsonl", &state);
    let arguments =
        "--each player=classical --engine name=random --engine name=random --maxmoves 2";
    hall.assert_refused(&format!("{arguments} --games 4"), 1, "another build of Matchbox");
    let summary = hall.play(&format!("{arguments} --games 3"));
    assert_eq!((&summary["games"], &summary["complete"]), (&json!(3), &json!(true)));
    assert_eq!(hall.read("out/state.jsonl"), state);
}

#[test]
fn a_refused_match_leaves_the_log_and_the_book_alone() {
    let hall = Hall::new();
    fs::write(hall.0.path().join("mine"), "a1\n").unwrap();
    let bad_test = "--log mine --overwrite log --sprt elo0=5 elo1=0";
    hall.assert_refused(&format!("tictactoe {RANDOM_PLAYERS} {bad_test}"), 2, "elo");
    let into_book = "--engine player=random --engine cmd=x stderr=mine --openings mine";
    hall.assert_refused(&format!("tictactoe {into_book}"), 2, "the book of openings");
    assert_eq!(hall.read("mine"), "a1\n");
}
