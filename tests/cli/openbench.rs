//! What OpenBench's client asks of an engine, in the very form that it asks.

use std::collections::HashSet;
use std::fs;

use cozy_chess::{Board, GameStatus};

use crate::support::{after, lines, program, refusal, stdout_of};

const PREFIX: &str = "info string genfens ";

fn openings(command: &str) -> Vec<String> {
    let said = lines(&[command, "quit"], "");
    let fens = after(PREFIX, &said);
    assert_eq!(fens.len(), said.len());
    fens.into_iter().map(str::to_owned).collect()
}

/// The openings made from a book with this text, or the complaint about it.
fn from_book(name: &str, text: &str, status: i32) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("Books")).unwrap();
    fs::write(folder.path().join("Books").join(name), text).unwrap();
    let mut program = program(&[&format!("genfens 12 seed 7 book Books/{name} plies 0"), "quit"]);
    program.current_dir(folder.path());
    if status == 0 { stdout_of(&mut program, "") } else { refusal(&mut program, status) }
}

#[test]
fn genfens_gives_as_many_playable_openings_as_asked_for_and_the_same_for_a_seed() {
    let fens = openings("genfens 20 seed 2147483647 book None ");
    assert_eq!(fens.iter().collect::<HashSet<_>>().len(), 20);
    for fen in &fens {
        assert_eq!(fen.split(' ').count(), 6);
        assert_eq!(fen.parse::<Board>().unwrap().status(), GameStatus::Ongoing);
    }
    assert!([" w ", " b "].iter().all(|side| fens.iter().any(|fen| fen.contains(side))));
    assert_eq!(openings("genfens 3 seed 2147483647 book None "), fens[..3]);
    assert!(!fens.contains(&openings("genfens 1 seed 18446744073709551615 book None ")[0]));
}

#[test]
fn genfens_starts_from_a_book_in_any_form() {
    let board = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -";
    let said = from_book("a.epd", &format!("{board} 0 2\n"), 0);
    assert!(said.contains(&format!("{PREFIX}{board} 0 2\n")) && said.lines().count() == 12);
    assert_eq!(from_book("a.epd", &format!("\u{feff}# one\r\n{board} hmvc 0; fmvn 2;"), 0), said);
    assert_eq!(from_book("a.pgn", "[Event \"a\"]\r\n\r\n1. e4 c5 *", 0), said);
    let chess960 = "bqnb1rkr/pppppppp/8/8/8/8/PPPPPPPP/BQNB1RKR w HFhf - 0 1";
    assert!(from_book("960.epd", chess960, 0).contains("/BQNB1RKR w KQkq - 0 1"));
}

#[test]
fn genfens_reads_castling_rights_by_the_rules_of_the_book() {
    let board = "3rk2r/pp3ppp/8/8/8/8/PP3PPP/R4RK1 b";
    let book = format!("{board} q -");
    let said = from_book("a.epd", &book, 0);
    assert!(said.contains(&format!("{board} - - 0 1")) && !said.contains('q'), "{said}");
    assert!(from_book("dfrc.epd", &book, 0).contains(&format!("{board} q - 0 1")));
    let shuffled = "bqnbnrkr/pppppppp/8/8/8/8/PPPPPPPP/BQNBNRKR w KQkq - 0 1";
    assert!(from_book("a.epd", shuffled, 0).contains(shuffled));
}

#[test]
fn genfens_names_what_is_wrong() {
    let board = "4k3/p7/8/8/8/8/P7/4K3 w - -";
    assert!(from_book("a.epd", &format!("{board}\n\n8/8/8/8/8/8/8/8 w - -"), 1).contains("line 3"));
    assert!(from_book("a.epd", "", 1).contains("no openings"));
    for (command, status, cause) in [
        ("genfens 1 seed 1 book absent.epd ", 1, "absent.epd"),
        ("genfens 1 seed 1 book None depth 3", 2, "no setting 'depth'"),
        ("genfens 1 seed x", 2, "'x'"),
        ("genfens 1 seed", 2, "needs a value"),
    ] {
        let message = refusal(&mut program(&[command, "quit"]), status);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
#[cfg(unix)]
fn make_hands_the_network_to_cargo_and_leaves_the_binary_under_the_name_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).display().to_string();
    fs::create_dir(path("release")).unwrap();
    fs::write(path("cargo"), format!("echo \"$EVALFILE $*\" > '{}'", path("release/CHESS")))
        .unwrap();
    let mut make = assert_cmd::Command::new("make");
    make.current_dir(env!("CARGO_MANIFEST_DIR")).env_remove("MAKEFLAGS");
    make.env("CARGO_TARGET_DIR", folder.path()).arg(format!("CARGO=sh '{}'", path("cargo")));
    make.args([
        "-j",
        &format!("EXE={}", path("Matchbox-1A2B")),
        "EVALFILE=/Networks/9F",
        "FEATURES=tune",
    ]);
    make.assert().success();
    let built = fs::read_to_string(path("Matchbox-1A2B")).unwrap();
    assert!(
        built.starts_with("/Networks/9F build --release") && built.contains("--features tune"),
        "{built}"
    );
}

#[test]
#[cfg(feature = "tune")]
fn every_line_of_the_spsa_input_is_an_option_and_its_bounds_can_be_searched_with() {
    let (input, declared) = (stdout_of(&mut program(&["spsa"]), ""), lines(&[], "uci\n"));
    let mut scripts = [String::new(), String::new(), String::new()];
    for line in input.split('\n') {
        let [name, "int", start, low, high, _, _] = line.split(", ").collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        assert!(declared.contains(&format!(
            "option name {name} type spin default {start} min {low} max {high}"
        )));
        for (script, value) in scripts.iter_mut().zip([low, start, high]) {
            script.push_str(&format!("setoption name {name} value {value}\n"));
        }
    }
    let nodes = |script: &String| {
        let said = lines(&[], format!("{script}go depth 9 wtime 1000000\n"));
        said[said.len() - 2].split(" nps ").next().unwrap().to_owned()
    };
    let [lowest, usual, highest] = scripts.each_ref().map(nodes);
    assert!(lowest != usual && highest != usual && usual == nodes(&String::new()));
}
