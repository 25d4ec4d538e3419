//! Every game over UGI.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::support::{ERROR, Engine, GAMES, after, lines};

fn players(game: &str) -> Vec<String> {
    let said = lines(&["engine", game], "ugi\n");
    let choices = after("option name Player type combo ", &said)[0].split(" var ");
    choices.skip(1).map(str::to_owned).collect()
}

/// The one word that follows `keyword`. cutegames skips a line that has more.
#[track_caller]
fn word(engine: &mut Engine, commands: &str, keyword: &str) -> String {
    let answer = engine.ask(commands, keyword);
    assert_eq!(after(ERROR, &answer), [""; 0]);
    let words: Vec<_> = answer.last().unwrap().split(' ').collect();
    assert_eq!(words.len(), 2, "{answer:#?}");
    words[1].to_owned()
}

/// Plays a game the way that cutegames asks for one, and returns its moves and its result.
fn play_out(engine: &mut Engine, limits: &str) -> (Vec<String>, String) {
    engine.ask("isready\nuginewgame", "readyok");
    let mut moves: Vec<String> = Vec::new();
    loop {
        let position = format!("position fen startpos moves {}", moves.join(" "));
        let turn = word(engine, &format!("{position}\nquery p1turn"), "response");
        assert_eq!(turn, moves.len().is_multiple_of(2).to_string());
        let is_over = word(engine, &format!("{position}\n{position}\nquery gameover"), "response");
        let result = word(engine, "query result", "response");
        assert_eq!(is_over, (result != "none").to_string());
        if result != "none" {
            return (moves, result);
        }
        moves.push(word(engine, &format!("go {limits}"), "bestmove"));
    }
}

#[test]
fn every_player_of_every_game_plays_to_a_result() {
    for game in GAMES {
        for player in players(game) {
            let mut engine = Engine::start(&["engine", game, "--player", &player]);
            engine.ask("ugi", "ugiok");
            let limits = "p1time 1000 p2time 1000 p1inc 10 p2inc 10 nodes 50";
            let (_, result) = play_out(&mut engine, limits);
            assert!(["p1win", "p2win", "draw"].contains(&result.as_str()), "{game}, {player}");
        }
    }
}

#[test]
fn every_player_waits_for_stop_on_its_largest_board_and_explains_its_move() {
    for (game, size) in [("chess", ""), ("hexapawn", "8"), ("tictactoe", "8"), ("hex", "19")] {
        let mut engine = Engine::start(&["engine", game]);
        engine.ask(&format!("setoption name Size value {size}\nisready"), "readyok");
        for player in players(game) {
            engine.send(&format!("setoption name Player value {player}\ngo infinite"));
            engine.assert_thinking();
            let best = word(&mut engine, "stop", "bestmove");
            let legal = engine.ask("query moves", "response").remove(0);
            assert!(legal.split(' ').any(|legal| legal == best), "{game}, {player}: {best}");
            let reasons = engine.ask("explain\nisready", "readyok");
            assert!(reasons.len() > 1 && after(ERROR, &reasons).is_empty(), "{reasons:#?}");
        }
    }
}

#[test]
fn a_seed_repeats_a_game_whether_it_comes_before_or_after_the_player() {
    let game = |arguments: &[&str], options: &str| {
        let mut engine = Engine::start(&[&["engine", "hex", "--size", "5"], arguments].concat());
        engine.send(options);
        play_out(&mut engine, "nodes 1")
    };
    let (seed, player) = ("setoption name Seed value 7", "setoption name Player value random");
    let expected = game(&["--player", "random", "--seed", "7"], "");
    assert_eq!(game(&[], &format!("{seed}\n{player}")), expected);
    assert_eq!(game(&[], &format!("{player}\n{seed}")), expected);
    assert_ne!(game(&["--seed", "8"], player), expected);
}

#[test]
fn each_game_declares_its_own_settings() {
    for (game, expected) in [
        ("chess", "Player Seed"),
        ("hexapawn", "Memory Player Seed Size"),
        ("tictactoe", "Line Memory Player Seed Size"),
        ("hex", "Player Seed Size Swap"),
    ] {
        let said = lines(&["engine", game], "ugi\n");
        let is_declared =
            |name: &&str| !after(&format!("option name {name} type"), &said).is_empty();
        let names = ["Line", "Memory", "Player", "Seed", "Size", "Swap"].into_iter();
        assert_eq!(names.filter(is_declared).collect::<Vec<_>>().join(" "), expected);
    }
}

#[test]
fn size_and_line_may_come_in_either_order() {
    let (size, line) = ("setoption name Size value 5x4\n", "setoption name Line value 4\n");
    let game = "position startpos moves a1 a2 b1 b2 c1 c2\nquery result\n\
                position startpos moves a1 a2 b1 b2 c1 c2 d1\nquery result\n";
    for options in [[size, line], [line, size]] {
        let said = lines(&["engine", "tictactoe"], options.concat() + game);
        assert_eq!(said, ["response none", "response p1win"]);
    }
    let said = lines(&["engine", "tictactoe"], format!("{line}go depth 1\n"));
    assert!(said[0].starts_with(ERROR) && said[1] == "bestmove 0000", "{said:#?}");
}

#[test]
fn a_size_past_the_limits_is_refused_and_the_old_one_kept() {
    for size in ["20", "0", "300", "big", "3x"] {
        let said = lines(
            &["engine", "hex", "--size", "2"],
            format!("setoption name Size value {size}\nquery moves\n"),
        );
        assert!(said[0].starts_with(ERROR) && said[0].contains(size), "{said:#?}");
        assert_eq!(said[1..], ["response a1 b1 a2 b2"]);
    }
}

#[test]
fn swap_is_a_move_only_when_it_is_turned_on() {
    let game = "position startpos moves d2 swap\nquery p1turn\nd\n";
    assert!(lines(&["engine", "hex"], game)[0].starts_with(ERROR));
    let said =
        lines(&["engine", "hex", "--size", "4"], format!("setoption name Swap value true\n{game}"));
    assert_eq!([&said[0], said.last().unwrap()], ["response true", "Fen: 4/4/4/1w2 b"]);
}

#[test]
fn ugi_counts_mates_in_plies_and_uci_is_only_for_chess() {
    let search = "position fen 7k/8/5K2/8/8/8/8/R7 w - - 0 1\ngo depth 8\n";
    for (arguments, handshake, score) in [
        (&[][..], "", "mate 2"),
        (&[], "ugi\n", "mate 3"),
        (&["engine", "chess"], "", "mate 3"),
        (&["engine", "chess"], "uci\n", "mate 2"),
    ] {
        let said = lines(arguments, format!("{handshake}{search}"));
        assert!(said[said.len() - 2].contains(score), "{said:#?}");
    }
    assert_eq!(
        lines(&["engine", "hex"], "uci\n"),
        [format!("{ERROR}UCI is for chess; for Hex, send 'ugi'")]
    );
}

#[test]
fn a_finished_game_has_no_move_to_give() {
    let said =
        lines(&["engine", "tictactoe"], "position fen xxx/oo1/3 o\nquery moves\ngo depth 1\n");
    assert_eq!(said[0], "response");
    assert_eq!(said[2..], [&format!("{ERROR}the game is over"), "bestmove 0000"]);
}

#[test]
fn the_learner_learns_once_from_a_game_however_often_it_is_shown() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my beads.json");
    let mut engine = Engine::start(&["engine", "hexapawn"]);
    engine.send(&format!("setoption name Memory value {}", file.display()));
    let lost = "position startpos moves b1b2 a3a2 b2c3";
    engine.ask("position startpos moves b1b2\ngo searchmoves a3a2", "bestmove");
    engine.ask(&format!("{lost}\nisready"), "readyok");
    let learned = std::fs::read_to_string(&file).unwrap();
    let lesson = engine.ask(&format!("{lost}\n{lost}\nexplain\nisready"), "readyok").join("\n");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), learned);
    assert!(lesson.contains("away"), "{lesson}");
    for _ in 0..20 {
        let reply = word(&mut engine, "uginewgame\nposition startpos moves b1b2\ngo", "bestmove");
        assert!(reply.ends_with("b2"), "{reply}");
    }
}

fn any_line() -> impl Strategy<Value = String> {
    let commands = "uci|ugi|isready|stop|ponderhit|ucinewgame|d|eval|explain|query moves|query|\
                    position|position startpos moves|position fen|go|go ponder|go infinite|\
                    go searchmoves|setoption name Size value|setoption name Line value|\
                    setoption name Player value|setoption name MultiPV value|setoption name";
    let words = "depth nodes movetime wtime p2time movestogo mate -1 0 1 3 4x3 255 1e99 moves \
                 e2e4 b1b2 a1 b2 swap 0000 3/3/3 ppp/3/PPP 7k/8/8/8/8/8/8/K7 w x b random minimax";
    let word = prop_oneof![
        9 => select(words.split(' ').collect::<Vec<_>>()).prop_map(str::to_owned),
        1 => "[^\\sa-zA-Z]{1,4}",
    ];
    (select(commands.split('|').collect::<Vec<_>>()), prop::collection::vec(word, 0..3))
        .prop_map(|(command, words)| format!("{command} {}\n", words.join(" ")))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_script_gets_one_answer_to_each_go_and_isready(
        game in select(&GAMES[..]),
        script in prop::collection::vec(any_line(), 0..80),
    ) {
        let said = lines(&["engine", game], script.concat() + "stop\n");
        prop_assert_eq!(after("bestmove ", &said).len(), after("go ", &script).len());
        prop_assert_eq!(after("readyok", &said).len(), after("isready ", &script).len());
    }
}
