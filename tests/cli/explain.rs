//! `CHESS explain`.

use serde_json::Value;

use crate::support::{GAMES, lines, program, refusal};

fn text(arguments: &[&str]) -> String {
    lines(&[&["explain"], arguments].concat(), "").join("\n")
}

fn json(arguments: &[&str]) -> Value {
    serde_json::from_str(&text(&[arguments, &["--json"]].concat())).unwrap()
}

#[test]
fn every_game_gives_the_same_reasons_as_text_and_as_json() {
    for game in GAMES {
        let arguments = [game, "--nodes", "2000", "--seed", "1"];
        let (text, json) = (text(&arguments), json(&arguments));
        assert_eq!(json["game"], game);
        assert!(text.contains(&format!("plays {}.", json["label"].as_str().unwrap())), "{text}");
        assert!(text.contains(json["summary"][0].as_str().unwrap()), "{text}");
        assert!(!text.contains(['\x1b', '{']), "{text}");
    }
}

#[test]
fn chess_shows_its_best_few_lines_in_san_and_the_terms_that_change() {
    let arguments = ["--player", "classical", "--moves", "e4 e5 Nf3 Qh4", "--depth", "6"];
    let found = json(&arguments);
    assert_eq!([&found["move"], &found["label"]], ["f3h4", "Nxh4"]);
    assert_eq!(found["candidates"].as_array().unwrap().len(), 3);
    assert_eq!(
        [&found["candidates"][0]["line"][0], &found["candidates"][0]["unit"]],
        ["Nxh4", "centipawns"]
    );
    assert!(found["tables"][0]["rows"].to_string().to_lowercase().contains("material"));

    let more = json(&[&arguments[..], &["--option", "multipv=5"]].concat());
    assert_eq!(more["candidates"].as_array().unwrap().len(), 5);
}

#[test]
fn minimax_shows_each_moves_value_and_the_replies_behind_it() {
    let arguments = ["tictactoe", "--position", "ox1/1o1/xox x"];
    let found = json(&arguments);
    let candidates = found["candidates"].as_array().unwrap();
    assert_eq!(candidates.len(), 3);
    assert!(candidates.iter().all(|move_| move_["value"] == 0 && move_["replies"][1].is_object()));
    assert!(
        text(&arguments).contains("reply c2 draws; a2 loses in 2 plies"),
        "{}",
        text(&arguments)
    );
}

#[test]
fn a_finished_game_is_a_failure_that_says_how_it_ended() {
    let message = refusal(&mut program(&["explain", "--moves", "f3 e5 g4 Qh4"]), 1);
    assert!(message.contains("checkmate"), "{message}");
}

#[test]
fn hex_shows_the_chosen_stone_and_both_ends_of_each_bridge() {
    let arguments = ["hex", "--player", "bridges", "--size", "5", "--moves", "c3 b2"];
    let text = text(&arguments);
    assert!(text.contains("2 \\ . w b "), "{text}");
    assert!(text.contains("its bridges: c2 to the edge by c1 or d1"), "{text}");
}
