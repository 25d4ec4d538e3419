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

const SCHOLAR: &str = "e4 e5 Bc4 Nc6 Qh5";

#[test]
fn scores_are_for_white_and_lines_have_numbers_and_tables_wait_for_details() {
    let arguments = ["--moves", "e4 e5 Qg4 Nf6 Qxd7+", "--nodes", "30000"];
    let (said, found) = (text(&arguments), json(&arguments));
    let best = &found["candidates"][0];
    let score = format!("Black is winning (-{:.2}).", best["value"].as_f64().unwrap() / 100.0);
    assert!(said.contains(&score) && said.contains(" 3... "), "{said}");
    assert!(said.contains("wins the queen for a pawn"), "{said}");
    assert!(best["chance"].as_f64().unwrap() > 0.9);
    assert!(!said.contains("Material") && !said.contains("pawns"), "{said}");
    assert!(text(&[&arguments[..], &["--details"]].concat()).contains("Material"));
}

#[test]
fn another_move_gets_its_value_and_its_refutation_in_either_language() {
    let arguments = ["--moves", SCHOLAR, "--why-not", "Nf6", "--nodes", "3000"];
    let said = text(&arguments);
    assert!(said.contains("Why not Nf6?\nNf6 allows Qxf7#.\n\n  Nf6  White mates in 1"), "{said}");
    let opinion = &json(&[&arguments[..], &["--lang", "it"]].concat())["why_not"][0];
    assert_eq!([&opinion["summary"][0], &opinion["motifs"][0]], ["Nf6 permette Qxf7#.", "mate"]);
    assert_eq!(opinion["chance"], 0.0);

    let by_another = text(&["tictactoe", "--player", "random", "--moves", "b2", "--why-not", "a2"]);
    assert!(by_another.contains("which wins by force"), "{by_another}");
    assert!(refusal(&mut program(&["explain", "--why-not", "e5"]), 2).contains("--why-not"));
}

#[test]
fn a_move_number_finds_a_place_in_a_game_and_the_played_move_is_judged() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    std::fs::write(&path, format!("{SCHOLAR} Nf6 Qxf7# 1-0")).unwrap();
    let at = |place| ["--file", path.to_str().unwrap(), "--nodes", "3000", "--move", place];
    assert_eq!(json(&at("3b"))["played"]["summary"][0], "Nf6 allows Qxf7#.");
    assert_eq!(json(&at("4"))["played"]["summary"][0], "Qxf7# is the best move.");
    for (place, cause) in [("9w", "from 1w to 4b"), ("3x", "w or b"), ("Nf6", "such as 23w")] {
        let message = refusal(&mut program(&[&["explain"], &at(place)[..]].concat()), 2);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn the_terminal_and_the_protocol_give_the_same_reasons() {
    let arguments = ["play", "--moves", SCHOLAR, "--first", "human", "--second", "human"];
    let arguments = [&arguments[..], &["--nodes", "3000", "--lang", "it"]].concat();
    let said = lines(&arguments, "hint\nwhy not Nf6?\nwhy Ke3\n").join("\n");
    for words in ["para Qxf7#", "Nf6 permette Qxf7#.", "No answer: cannot play"] {
        assert!(said.contains(words), "{said}");
    }
    let commands = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w\ngo depth 2\nexplain\nexplain it\n";
    let said = lines(&[], commands).join("\n");
    assert!(said.contains("a back-rank mate.") && said.contains("del corridoio."), "{said}");
}

#[test]
fn a_hex_position_may_be_a_string_of_moves_or_a_link_in_brackets() {
    let explained = |option, value| {
        let found = json(&["hex", "--size", "4", "--nodes", "50", "--seed", "1", option, value]);
        found["candidates"].clone()
    };
    let expected = explained("--moves", "a3 d1");
    assert_eq!(explained("--position", "a3d1"), expected);
    assert_eq!(explained("--position", "(https://hexworld.org/board/#4c1,a3d1)"), expected);
}

#[test]
fn hex_moves_that_cannot_be_played_get_their_true_cause() {
    for (option, value, cause) in [
        ("--moves", "https://hexworld.org/board/#4c1,a3d1", "--position"),
        ("--moves", "a3:sd1", "add --swap"),
        ("--moves", "a3:pd1", "Hex has no passes"),
        ("--position", "w1b1 b", "White moved after Black had won"),
    ] {
        let said = refusal(&mut program(&["explain", "hex", option, value]), 2);
        assert!(said.contains(cause), "{said}");
    }
}
