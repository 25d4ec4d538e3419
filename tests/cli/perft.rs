//! `CHESS perft`, and `go perft`.

use crate::support::{GAMES, lines};

/// The lines of a count, without the speed.
fn counts(mut said: Vec<String>) -> Vec<String> {
    let last = said.pop().unwrap();
    said.push(last[..last.find(" nodes ").unwrap()].to_owned());
    said
}

fn perft(arguments: &[&str]) -> Vec<String> {
    counts(lines(&[&["perft"], arguments].concat(), ""))
}

#[test]
fn every_game_has_its_known_counts_on_any_number_of_threads() {
    for (game, depth, total) in [
        ("chess", "0", "1"),
        ("chess", "5", "4865609"),
        ("hexapawn", "7", "20"),
        ("hexapawn", "8", "0"),
        ("tictactoe", "9", "127872"),
        ("hex", "3", "1727880"),
    ] {
        let alone = perft(&[game, "--depth", depth]);
        assert_eq!(alone.last().unwrap(), total, "{game}");
        assert_eq!(perft(&[game, "--depth", depth, "--threads", "3"]), alone);
    }
}

#[test]
fn each_move_has_a_line() {
    assert_eq!(perft(&["hexapawn", "--depth", "2"]), ["a1a2: 3", "b1b2: 4", "c1c2: 3", "10"]);
}

#[test]
fn the_count_starts_from_the_position_moves_and_rules_given() {
    let total = |arguments: &[&str]| perft(&[arguments, &["--depth", "1"]].concat()).pop().unwrap();
    assert_eq!(total(&["--moves", "e2e4 e7e5"]), "29");
    assert_eq!(total(&["--moves", "1. e4 e5 2.Nf3 2...Nc6"]), "27");
    assert_eq!(total(&["--position", "7k/8/8/8/8/8/8/K7 w - - 100 90"]), "3");
    assert_eq!(total(&["tictactoe", "--size", "4x3", "--moves", "D3"]), "11");
    assert_eq!(total(&["hex", "--size", "3", "--swap", "--moves", "a1"]), "9");
}

#[test]
fn the_protocol_prints_the_same() {
    for game in GAMES {
        assert_eq!(
            counts(lines(&["engine", game], "go perft 2\n")),
            perft(&[game, "--depth", "2"])
        );
    }
}
