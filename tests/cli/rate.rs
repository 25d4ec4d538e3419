//! `CHESS rate`.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{program, refusal, stdout_of};

fn pgn(games: &[(&str, &str, &str, usize)]) -> String {
    let text = |&(white, black, result, count): &(&str, &str, &str, usize)| {
        format!(
            "[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n\n1. e4 {result}\n\n"
        )
        .repeat(count)
    };
    games.iter().map(text).collect()
}

fn list(options: &[&str], games: impl Into<Vec<u8>>) -> Value {
    let printed = stdout_of(program(&["rate", "-", "--json"]).args(options), games);
    serde_json::from_str(&printed).unwrap()
}

/// Each player's name, wins, draws and losses, by name.
fn tallies(games: impl Into<Vec<u8>>) -> Value {
    let list = list(&[], games);
    let tally = |it: &Value| {
        (it["name"].as_str().unwrap().to_owned(), json!([it["wins"], it["draws"], it["losses"]]))
    };
    list["players"].as_array().unwrap().iter().map(tally).collect()
}

#[test]
fn an_anchor_sets_the_scale_and_a_perfect_score_gets_a_bound() {
    let games = pgn(&[
        ("A", "B", "1-0", 30),
        ("A", "B", "0-1", 10),
        ("B", "A", "0-1", 30),
        ("B", "A", "1-0", 10),
        ("C", "B", "0-1", 20),
        ("X", "Y", "1/2-1/2", 1),
        ("X", "Y", "*", 2),
    ]);
    let list = list(&["--anchor", "B=2000"], games.clone());
    let [best, anchor, last, ..] = &list["players"].as_array().unwrap()[..] else { panic!() };
    assert!((best["elo"].as_f64().unwrap() - 2190.85).abs() < 0.01 && best["games"] == 80);
    assert_eq!(
        [&anchor["elo_error"], &last["elo"], &last["elo_error"]],
        [&json!(0.0), &json!(null), &json!(null)]
    );
    let text = stdout_of(&mut program(&["rate", "-", "--anchor", "B=2000"]), games);
    for part in ["at most 1723", "cannot be compared: A, B, C; X, Y.", "with no result: 2."] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn tags_are_found_however_the_games_are_laid_out() {
    let games = "\u{feff}Games from the club\r\n\
        [Event \"?\"] [White \"A \\\"1\\\"\"] [Black \"B\"] [Result \"1-0\"] 1. e4 1-0 [Black \"A \"1\"\"]\r\n\
        [White\r\n\"B\"]\r\n\r\n1. e4 {a comment\r\n[White \"C\"]\r\n[%clk 0:01:00]} e5 ; {\r\n½-½\r\n\
        [white \"B\"]\n[Black \"A \\\"1\\\"\"]\n[Result \"1-0\"]\n\n1. e4 {never closed 1-0\n\n\
        [Event \"?\"]\n[White \"B\"]\n[Black \"A \\\"1\\\"\"]\n[Result \"1-0\"]\n\
        [White \"B\"]\n[Black \"?\"]\n[Result \"1-0\"]\n";
    assert_eq!(tallies(games), json!({ "A \"1\"": [1, 1, 2], "B": [2, 1, 1] }));
}

#[test]
fn sgf_is_read_in_the_encoding_that_it_names() {
    let games =
        b"(;GM[11]CA[windows-1251]PB[\xc0\\]]PW[B]RE[B+R]C[RE[W+\\] (;)];B[a1](;W[b1])(;W[b2]))\n\
                  (;GM[11]AB[a1][a2]\nPW[\xc0\\]] PB[B]\nRE[W+])";
    assert_eq!(tallies(&games[..]), json!({ "А]": [2, 0, 0], "B": [0, 0, 2] }));
}

#[test]
fn bad_input_names_its_cause() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("a.pgn"), pgn(&[("A", "B", "1-0", 1)])).unwrap();
    std::fs::write(folder.path().join("notes.txt"), "Buy milk\n").unwrap();
    for (arguments, status, cause) in [
        (&["a.pgn", "--anchor", "C=0"][..], 2, "'C' is in none of the games"),
        (&["a.pgn", "--anchor", "A=nan"], 2, "an Elo is a number"),
        (&["a.pgn", "notes.txt"], 1, "notes.txt: there is no game"),
        (&["."], 1, "it has no games.pgn"),
        (&["absent.pgn"], 1, "absent.pgn: "),
    ] {
        let message = refusal(program(&["rate"]).args(arguments).current_dir(&folder), status);
        assert!(message.contains(cause), "{message}");
    }
    let twice = stdout_of(program(&["rate", "a.pgn", "./a.pgn"]).current_dir(&folder), "");
    assert!(twice.contains("Games: 1.") && twice.contains("counts once"), "{twice}");
}

#[test]
fn a_sweep_and_a_given_advantage_claim_no_error_of_zero() {
    let games = pgn(&[("A", "B", "1-0", 10), ("B", "A", "0-1", 10)]);
    assert_eq!(list(&[], games.clone())["players"][0]["elo_error"], Value::Null);
    let text = stdout_of(&mut program(&["rate", "-", "--advantage", "0"]), games);
    for part in ["0.0  reference", "at most -277", "advantage: +0.0, as given"] {
        assert!(text.contains(part), "{text}");
    }
}
