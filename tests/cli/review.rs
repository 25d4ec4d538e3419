//! `CHESS review`: its outputs, and files of many games.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{program, refusal, stdout_of};

const MATE: &str = "[White \"Ann\"]\n[Black \"<b>Bob\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n";
const FAULTY: &str = "[White \"Ann\"]\n\n1. e5 *\n\n";
const SHORT: &str = "[White \"Cy\"]\n[Black \"Di\"]\n\n1. e4 *\n\n";

struct Folder(TempDir);

impl Folder {
    fn with(name: &str, text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), text).unwrap();
        Self(folder)
    }

    fn review(&self, arguments: &str) -> assert_cmd::Command {
        // A node of Hex takes far longer.
        let nodes = if arguments.starts_with("hex ") { "20" } else { "500" };
        let mut program = program(&["review", "--nodes", nodes]);
        program.args(arguments.split(' ')).current_dir(self.0.path());
        program
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn the_terminal_shows_a_graph_and_the_moves_that_mattered() {
    let said = stdout_of(&mut Folder::with("a.pgn", MATE).review("a.pgn"), "");
    for part in [
        "Game 1: Ann - <b>Bob\nBlack won\n",
        "  even ------------\n",
        " Black       ######\n",
        "2. g4??  Blunder, the turning point.",
        "Refutation: 2... Qh4#",
    ] {
        assert!(said.contains(part), "no {part} in {said}");
    }
}

#[test]
fn every_output_can_be_in_italian() {
    let folder = Folder::with("a.pgn", MATE);
    let said = stdout_of(&mut folder.review("a.pgn --lang it --out b.pgn"), "");
    let summary = stdout_of(&mut folder.review("a.pgn --lang it --player ann --out b.html"), "");
    let json = stdout_of(&mut folder.review("a.pgn --lang it --json"), "");
    let page = folder.read("b.html");
    for text in [&said, &folder.read("b.pgn"), &page, &json] {
        assert!(text.contains("g4 permette Qh4#.") && !text.contains("Blunder"), "{text}");
    }
    assert!(summary.contains("ann: 1 partita") && page.contains("lang=\"it\""), "{summary}");
}

#[test]
fn every_game_is_reviewed_as_json() {
    for (game, text, blunder) in [
        ("chess", MATE, 2),
        ("hexapawn", "b1b2 a3a2 b2c3", 1),
        ("tictactoe", "b2 a1 b1 a2 b3", 3),
        ("hex", "(;GM[11]SZ[3];B[a1];W[b2])", 0),
    ] {
        let said =
            stdout_of(&mut Folder::with("unused", "").review(&format!("{game} - --json")), text);
        let review = &serde_json::from_str::<Value>(&said).unwrap()["games"][0];
        let judged = &review["moves"][blunder];
        let is_lost = judged["chance_after"].as_f64().unwrap() < 0.1;
        assert!(is_lost && judged["motifs"].is_array() && judged["comment"].is_string(), "{said}");
        assert!(review["players"][1].is_string() && review["accuracy"][1].is_number(), "{said}");
        assert_eq!(judged["judgement"], "blunder", "{said}");
    }
}

#[test]
fn a_faulty_game_is_named_and_skipped() {
    let folder = Folder::with("a.pgn", &[MATE, FAULTY, SHORT].concat());
    let run = folder.review("a.pgn --json --out b.pgn").assert().success();
    let remark = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(remark.starts_with("Game 2 is skipped: line 8: White's move 1"), "{remark}");
    let said: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    assert_eq!([&said["games"][1]["number"], &said["skipped"][0]["number"]], [3, 2]);
    assert_eq!(folder.read("b.pgn").matches("[White ").count(), 2);
}

#[test]
fn one_players_games_are_summed_up() {
    let folder = Folder::with("a.pgn", &[MATE, SHORT, MATE].concat());
    let said = stdout_of(&mut folder.review("a.pgn --player ann --json"), "");
    let said: Value = serde_json::from_str(&said).unwrap();
    assert_eq!(said["games"].as_array().unwrap().len(), 2);
    assert_eq!(
        (&said["player"]["losses"], &said["player"]["counts"]["blunders"]),
        (&json!(2), &json!(2))
    );
    let said = stdout_of(&mut folder.review("a.pgn --player ann"), "");
    assert!(said.contains("2. g4?? in game 1, 2. g4?? in game 3"), "{said}");
}

#[test]
fn the_page_loads_nothing_and_names_stay_text() {
    let folder = Folder::with("a.pgn", MATE);
    stdout_of(&mut folder.review("a.pgn --out a.html"), "");
    let page = folder.read("a.html");
    assert!(page.contains("&lt;b&gt;Bob") && page.contains("id=\"g1m2\""), "{page}");
    assert!(!page.contains("<script") && !page.contains("http:") && !page.contains("src="));
    assert_eq!(page.matches("</html>").count(), 1);
}

#[test]
fn what_cannot_be_done_is_refused_and_no_file_is_lost() {
    let folder = Folder::with("a.pgn", MATE);
    fs::write(folder.0.path().join("b.pgn"), "mine").unwrap();
    for (arguments, status, cause) in [
        ("a.pgn --out b.pgn", 1, "--force"),
        ("a.pgn --out a.pgn --force", 2, "is being reviewed"),
        ("a.pgn --out b.sgf", 2, "ends in .pgn or .html"),
        ("a.pgn b.pgn", 2, "give one file"),
        ("go a.pgn", 2, "no game 'go'"),
        ("c.pgn", 1, "c.pgn"),
        ("b.pgn", 1, "no game of Chess could be read"),
        ("a.pgn --number 2", 1, "from 1 to 1"),
        ("a.pgn --player Zed --out b.pgn --force", 1, "are '<b>Bob', 'Ann'"),
    ] {
        let message = refusal(&mut folder.review(arguments), status);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
    assert_eq!([folder.read("a.pgn"), folder.read("b.pgn")], [MATE, "mine"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_finished_games() {
    use std::io::{BufRead, BufReader, Read};

    let folder = Folder::with("a.pgn", &MATE.repeat(20_000));
    let mut command =
        crate::support::command(&["review", "a.pgn", "--nodes", "500", "--json", "--out", "b.pgn"]);
    command.current_dir(folder.0.path()).stdout(std::process::Stdio::piped());
    let mut child = command.stderr(std::process::Stdio::null()).spawn().unwrap();
    let (mut output, mut said) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    output.read_line(&mut said).unwrap();
    crate::support::signal(&child, "INT");
    output.read_to_string(&mut said).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    let games = serde_json::from_str::<Value>(&said).unwrap()["games"].as_array().unwrap().len();
    assert!((1..20_000).contains(&games));
    assert_eq!(folder.read("b.pgn").matches("0-1\n").count(), games);
}
