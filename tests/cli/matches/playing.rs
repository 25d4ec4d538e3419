//! Matches between built-in players: schedules, openings, results and bad usage.

use std::collections::HashSet;

use serde_json::json;

use super::{Hall, RANDOM_PLAYERS};

/// With no random openings, whose check is slow in a test build.
const HEX: &str = "hex --size 7 --random-plies 0";

fn tags<'a>(games: &'a str, name: &str) -> Vec<&'a str> {
    let start = format!("[{name} \"");
    games.lines().filter_map(|line| line.strip_prefix(&start)?.strip_suffix("\"]")).collect()
}

#[test]
fn a_round_robin_has_every_pairing_and_a_gauntlet_only_the_first_engines() {
    let engines =
        format!("{HEX} --engine player=bridges {RANDOM_PLAYERS} --games 6 --concurrency 3");
    for (format, games) in [("", [12, 12, 12]), ("--gauntlet", [12, 6, 6])] {
        let hall = Hall::new();
        let summary = hall.play(&format!("{engines} {format}"));
        for (index, games) in games.into_iter().enumerate() {
            let count = |key: &str| summary["engines"][index][key].as_u64().unwrap();
            assert_eq!(count("wins") + count("losses"), games);
        }
        assert_eq!(summary["engines"][2]["name"], "random 2");
        assert_eq!(hall.read("out/games.sgf").matches("PB[bridges]").count(), 6);
        assert!(hall.read("out/report.html").contains("A tournament of 3 engines"));
    }
}

#[test]
fn with_no_file_each_pair_of_games_has_an_opening_of_its_own() {
    let openings = |seed: u32| {
        let hall = Hall::new();
        hall.play(&format!("tictactoe --size 5 {RANDOM_PLAYERS} --games 40 --seed {seed}"));
        let games = hall.read("out/games.txt");
        let moves = games.lines().filter_map(|line| line.split_once(" moves "));
        moves.map(|(_, moves)| moves[..5].to_owned()).collect::<Vec<_>>()
    };
    let first = openings(1);
    assert!(first.chunks(2).all(|pair| pair[0] == pair[1]));
    assert_eq!(first.iter().collect::<HashSet<_>>().len(), 20);
    assert_eq!(first, openings(1));
    assert_ne!(first, openings(2));
}

#[test]
fn random_chess_openings_are_balanced() {
    let hall = Hall::new();
    hall.play(&format!("{RANDOM_PLAYERS} --games 8 --maxmoves 1"));
    let games = hall.read("out/games.pgn").replace(" {book}", "");
    // The seed's second candidate allows mate in one, and its third gives away a pawn.
    assert!(!games.contains("1. c3 1... f6 2. Qc2 2... h6"), "{games}");
    assert!(!games.contains("1. Na3 1... b5 2. h3 2... h5"), "{games}");
    assert_eq!(hall.read("out/state.jsonl").matches("\"balanced\":true").count(), 8);
}

#[test]
fn random_hex_openings_are_balanced() {
    let hall = Hall::new();
    hall.play(&format!("hex --size 9 {RANDOM_PLAYERS} --random-plies 1 --games 12 --maxmoves 1"));
    let games = hall.read("out/games.sgf");
    let first_moves: Vec<_> =
        games.split("(;").skip(1).map(|game| game.split_once(";B[")).collect();
    assert_eq!(first_moves.len(), 12);
    for first in first_moves.into_iter().map(|split| &split.unwrap().1.as_bytes()[..2]) {
        let is_central = (b'c'..=b'g').contains(&first[0]) && (b'4'..=b'6').contains(&first[1]);
        assert!(!is_central && first != b"a1" && first != b"i9", "{games}");
    }
}

#[test]
fn where_no_opening_is_balanced_the_results_say_so() {
    let summary = Hall::new().play(&format!("hex --size 3 {RANDOM_PLAYERS} --games 4"));
    assert!(summary["warnings"][0].as_str().unwrap().contains("so 4 of the games started"));
}

#[test]
fn a_game_that_the_ratings_leave_out_is_named() {
    let hall = Hall::new();
    let arguments = format!("tictactoe {RANDOM_PLAYERS} --games 3");
    let text = String::from_utf8(hall.run(&arguments, 0).stdout).unwrap();
    for shown in [text, hall.read("out/report.html")] {
        assert!(shown.contains("Elo, LOS and the pairs leave out game 3,"), "{shown}");
    }
    assert_eq!(hall.play(&arguments)["unpaired_games"], json!([3]));
    let even = hall.play(&arguments.replace('3', "4"));
    assert_eq!((&even["unpaired_games"], &even["warnings"]), (&json!([]), &json!([])));
}

#[test]
fn a_book_is_played_in_order_from_both_sides_however_it_was_saved() {
    let hall = Hall::new();
    let book = "4k3/8/8/3pP3/8/8/8/4K3 w - d6\n\n4k3/7r/8/8/8/8/8/R3K3 b Q - hmvc 3; fmvn 9;\n";
    hall.write("book.epd", book);
    let arguments = format!("{RANDOM_PLAYERS} --openings book.epd --maxmoves 1");
    hall.play(&format!("{arguments} --games 2"));
    let from_windows = format!("\u{feff}{}", book.replace('\n', "\r\n"));
    hall.write(
        "book.epd",
        from_windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    let summary = hall.play(&format!("{arguments} --games 4"));

    let games = hall.read("out/games.pgn");
    let (one, two) = ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "4k3/7r/8/8/8/8/8/R3K3 b Q - 3 9");
    assert_eq!(tags(&games, "FEN"), [one, one, two, two]);
    assert_eq!(tags(&games, "White"), ["random", "random 2", "random", "random 2"]);
    assert_eq!(tags(&games, "Termination"), ["adjudication"; 4]);
    assert_eq!(summary["endings"], json!({ "move limit": 4 }));
}

#[test]
fn remarks_may_follow_an_opening_and_repeated_openings_are_pointed_out() {
    for (game, book, distinct) in [
        ("chess", "e4 e5 Nf3 ; open\nNf3 e5 e4;the same, 1/2\nstartpos; c\nd4 // closed", 3),
        ("chess --opening-plies 1", "e4 e5\ne4 c5 % sharp\ne4 e6\ne4 c6\nd4", 1),
        ("hex --size 3", "3/3/3 b moves a1 ; corner\n3/3/3 b ; empty\na1\nb2", 3),
    ] {
        let hall = Hall::new();
        hall.write("book.txt", book);
        hall.assert_remarks(
            &format!("{game} {RANDOM_PLAYERS} --openings book.txt --maxmoves 1 --games 8"),
            &[&format!("Note: Different openings: only {distinct} of the 4 that")],
        );
    }
    let run = Hall::new().run(&format!("{RANDOM_PLAYERS} --games 8 --maxmoves 1"), 0);
    assert!(!String::from_utf8(run.stderr).unwrap().contains("Note"));
}

#[test]
fn limits_of_its_own_replace_all_the_shared_ones() {
    Hall::new().assert_remarks(
        &format!("tictactoe {RANDOM_PLAYERS} tc=60 --nodes 1 --each depth=2 --games 1"),
        &["  random: nodes=1 depth=2\n  random 2: tc=60\n"],
    );
}

#[test]
fn the_help_says_where_chess960_starts() {
    let help = crate::support::lines(&["match", "--help"], "");
    assert!(help.iter().any(|line| line.contains("Play Chess960")));
}

#[test]
fn a_bad_book_is_refused_before_the_first_game() {
    let hall = Hall::new();
    for (game, name, content, cause) in [
        (
            "chess",
            "b.pgn",
            "1. c4 *\n\n1. d4 d5 2. Ke3 *",
            "b.pgn: line 3: White's move 2: cannot play 'Ke3'",
        ),
        ("chess", "x.epd", "\x7fELF\x02\x01", "x.epd: line 1: this is not a text file"),
        ("chess", "x.epd", "# none\n", "x.epd: it has no openings"),
        (
            "chess",
            "x.epd",
            "R6k/8/6K1/8/8/8/8/8 b",
            "line 1: bad position: the game is already over",
        ),
        ("hex", "h.txt", "a1\nb2 b2", "h.txt: line 2: move 2: cannot play 'b2'"),
        (
            "hex",
            "h.txt",
            "3/3/3 b\n2/2 b",
            "line 2: this board is 2x2, but the match is played on 3x3",
        ),
    ] {
        hall.write(name, content);
        hall.assert_refused(&format!("{game} {RANDOM_PLAYERS} --openings {name}"), 1, cause);
        assert!(!hall.path("out").exists());
    }
}

#[test]
fn an_sprt_stops_at_its_verdict_and_stays_stopped() {
    for (one, other, verdict) in [("bridges", "random", "H1"), ("random", "bridges", "H0")] {
        let hall = Hall::new();
        let arguments =
            format!("{HEX} --engine player={one} --engine player={other} --sprt elo1=50");
        let summary = hall.play(&arguments);
        assert_eq!(
            (&summary["sprt"]["accepted"], &summary["complete"]),
            (&json!(verdict), &json!(true))
        );
        assert!(summary["games"].as_u64().unwrap() < 100);
        assert_eq!(hall.play(&arguments), summary);
        assert!(hall.read("out/report.html").contains("accept H1"));
    }
}

#[test]
fn sweeps_draws_and_single_games_print_something_true() {
    for (arguments, result) in [
        (
            "hex --random-plies 0 --engine player=bridges --engine player=random --games 20",
            "+20 =0 -0, Elo at least +155",
        ),
        (
            "tictactoe --engine player=minimax --engine player=minimax --games 20",
            "=20 -0, Elo +0.0 ± 104.2",
        ),
        ("hexapawn --engine player=minimax --engine player=random --games 1 --sprt", "Elo unknown"),
    ] {
        let hall = Hall::new();
        let text = String::from_utf8(hall.run(arguments, 0).stdout).unwrap();
        assert!(text.contains(result), "{text}");
        let all = text + &hall.read("out/report.html");
        assert!(
            !all.split(|next: char| !next.is_alphabetic())
                .any(|word| ["NaN", "inf"].contains(&word))
        );
    }
}

#[test]
fn a_side_that_knows_it_is_lost_is_adjudicated() {
    let summary = Hall::new().play(
        "--engine player=classical --engine player=classical --depth 2 --games 2 \
         --position 4k3/8/8/8/8/8/PPPP4/RQ2K3~w --resign movecount=2 twosided=true",
    );
    assert_eq!(summary["endings"], json!({ "adjudicated as won": 2 }));
    assert_eq!(summary["engines"][0]["pairs"], json!([0, 0, 1, 0, 0]));
}

#[test]
fn bad_usage_names_its_cause() {
    let hall = Hall::new();
    for (arguments, cause) in [
        ("", "from 2 to 256 engines"),
        ("--engine name=x", "engine 2: it needs cmd=PROGRAM or player=NAME"),
        ("--engine cmd=x player=random", "cmd= does not go with player="),
        ("--engine player=nobody", "has no player 'nobody'"),
        ("--engine cmd=x colour=red", "there is no key 'colour'"),
        ("--engine cmd=x nodes=0", "nodes= takes a number from 1"),
        ("--engine cmd=x proto=xboard", "takes uci or ugi or gtp"),
        ("--engine cmd=x proto=gtp", "GTP is only for Hex"),
        ("--engine cmd=x tc=inf", "it needs nodes= or depth="),
        ("--engine cmd=x --tc fast", "'fast' is not a time control"),
        ("--engine cmd=x --sprt elo0=5 elo1=0", "elo0 (5) must be less than elo1 (0)"),
        ("--engine cmd=x --sprt alpha=nan", "alpha= takes a number"),
        ("--engine cmd=x --engine cmd=y --sprt", "--sprt compares two engines"),
        ("--engine cmd=x --swap", "--swap does not apply"),
    ] {
        hall.assert_refused(&format!("--engine player=random {arguments}"), 2, cause);
    }
}

#[test]
fn a_built_in_player_skips_a_bad_option_when_asked() {
    let arguments = format!("tictactoe {RANDOM_PLAYERS} --each option.Hash=16 --games 2");
    Hall::new().assert_refused(&arguments, 1, "no option 'Hash'");
    let said = Hall::new().run(&format!("{arguments} --skip-bad-options"), 0).stderr;
    assert!(String::from_utf8(said).unwrap().contains("so that is skipped"));
}
