//! Stop, ponder, `isready`, `quit` and the end of the input: exactly one answer to each `go`.

use std::io::{Read, Write};
use std::process::Stdio;

use super::*;
use crate::support::{command, lines};

const ENDLESS: [&str; 3] = ["go infinite", "go ponder wtime 9000 btime 9000", "go"];

fn answers(said: &[String]) -> Vec<&[String]> {
    said.split_inclusive(|line| line.starts_with("bestmove")).collect()
}

#[test]
fn searches_sent_in_one_write_are_answered_in_order() {
    // The second position of each round leaves Black to move, so no answer fits both.
    let round = "position startpos moves d2d4 d7d5\ngo ponder wtime 9000 btime 9000\nstop\n\
                 position startpos moves d2d4\ngo movetime 20\n";
    let said = lines(&[], round.repeat(100));
    let answers = answers(&said);
    assert_eq!(answers.len(), 200);
    for (answer, moves) in answers.into_iter().zip(["d2d4 d7d5", "d2d4"].into_iter().cycle()) {
        Search::checked(START, moves, answer);
    }
}

#[test]
fn a_finished_search_holds_its_move_until_it_is_released() {
    let mut engine = engine();
    engine.send(&format!("position fen {MATE_IN_ONE}"));
    for (go, release) in [
        ("go ponder wtime 9000 btime 9000", "ponderhit"),
        ("go ponder depth 1", "stop"),
        ("go infinite", "stop"),
        ("go infinite depth 1\nponderhit", "stop"),
    ] {
        engine.send(go);
        engine.assert_thinking();
        assert_eq!(engine.ask(release, "bestmove").pop().unwrap(), "bestmove a1a8");
        assert_eq!(engine.ask("isready", "readyok"), ["readyok"]);
    }
}

#[test]
fn a_score_follows_a_ponder_hit_even_if_the_search_ended_before_it() {
    let mut engine = engine();
    engine.ask(&format!("position fen {MATE_IN_ONE}\ngo ponder depth 1"), "info depth 1");
    let answer = engine.ask("ponderhit", "bestmove");
    assert_eq!(Search::checked(MATE_IN_ONE, "", &answer).last().score, "mate 1");
}

#[test]
fn even_a_null_move_is_held_back() {
    let mut engine = engine();
    engine.send("position fen nonsense\ngo infinite");
    engine.assert_thinking();
    assert_eq!(engine.ask("stop", "bestmove").pop().unwrap(), "bestmove 0000");
}

#[test]
fn a_ponder_hit_starts_the_clock() {
    let mut engine = engine();
    engine.send("go ponder movetime 20");
    engine.assert_thinking();
    engine.ask("ponderhit", "bestmove");
    let at_once = engine.ask("go ponder wtime 200 btime 200\nponderhit", "bestmove");
    Search::checked(START, "", &at_once);
}

#[test]
fn an_idle_stop_or_ponder_hit_is_forgotten() {
    let mut engine = engine();
    assert_eq!(engine.ask("stop\nponderhit\nisready", "readyok"), ["readyok"]);
    for go in ENDLESS {
        engine.send(&format!("stop\nponderhit\nposition startpos\n{go}"));
        engine.assert_thinking();
        engine.ask("stop\nstop", "bestmove");
        assert_eq!(engine.ask("isready", "readyok"), ["readyok"]);
    }
}

#[test]
fn commands_wait_for_a_search_that_is_winding_down() {
    let mut engine = engine();
    engine.send("go infinite\nsetoption name MultiPV value 2");
    engine.assert_thinking();
    let said = engine.ask("stop\nposition startpos moves e2e4\nisready", "readyok");
    assert!(said[said.len() - 2].starts_with("bestmove"), "{said:#?}");
    let next = Search::checked(START, "e2e4", &engine.ask("go depth 2", "bestmove"));
    assert_eq!(next.infos.last().unwrap().rank, 2);
}

#[test]
fn a_new_go_ends_a_search_that_nothing_else_would() {
    let said = lines(&[], "go infinite\nposition startpos moves e2e4\ngo depth 3\n");
    assert_eq!(Search::checked(START, "e2e4", answers(&said)[1]).last().depth, 3);
}

#[test]
fn each_search_in_a_script_gets_its_whole_time() {
    let started = std::time::Instant::now();
    let said = lines(&[], "go movetime 150\n".repeat(3));
    assert_eq!(answers(&said).len(), 3);
    assert!(started.elapsed().as_millis() > 300);
}

#[test]
fn the_end_of_input_stops_only_an_endless_search() {
    assert_eq!(lines(&[], ""), [""; 0]);
    for go in ENDLESS {
        let mut engine = engine();
        engine.ask(go, "info");
        engine.hang_up();
        assert_eq!(after("bestmove", &engine.last_words()).len(), 1);
    }
    for script in ["go depth 9", "go ponder depth 9\nponderhit\n"] {
        assert_eq!(Search::checked(START, "", &lines(&[], script)).last().depth, 9);
    }
}

#[test]
fn quit_ends_any_search_with_its_move() {
    for go in ENDLESS.into_iter().chain(["go movetime 36000000"]) {
        let mut engine = engine();
        engine.send(&format!("{go}\nquit"));
        Search::checked(START, "", &engine.last_words());
    }
}

#[test]
fn perft_finishes_before_isready_and_quit_but_obeys_stop() {
    let said = lines(&[], "go perft 4\nisready\nquit\n");
    assert!(said[20].starts_with("197281 nodes ") && said[21] == "readyok", "{said:#?}");
    for ending in ["stop", "quit"] {
        let said = lines(&[], format!("go perft 40\n{ending}\n"));
        assert_eq!(after(ERROR, &said), ["perft was stopped before it had a count"]);
    }
}

#[test]
fn the_engine_leaves_when_nobody_reads_it() {
    let mut program = command(&[]);
    program.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = program.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    drop(child.stdout.take());
    input.write_all(b"go infinite\n").unwrap();
    let mut complaints = String::new();
    child.stderr.take().unwrap().read_to_string(&mut complaints).unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(complaints, "");
}

#[test]
fn a_long_search_names_its_current_move_and_fills_its_table() {
    let mut engine = engine();
    let mut said = engine.ask("setoption name Hash value 1\ngo infinite", "info depth");
    while !said.last().unwrap().contains(" currmove ") {
        said.extend(engine.ask("", "info depth"));
    }
    let line = said.last().unwrap().clone();
    let words: Vec<_> = line.split(' ').collect();
    let ["info", "depth", _, "currmove", text, "currmovenumber", number] = words[..] else {
        panic!("{line}")
    };
    Referee::new(START, "").play(text);
    assert!((1..=20).contains(&number.parse::<u32>().unwrap()));
    said.extend(engine.ask("stop", "bestmove"));
    Search::checked(START, "", &said);
    let (_, rest) = said[said.len() - 2].split_once(" hashfull ").unwrap();
    assert!((1..=1000).contains(&rest.split(' ').next().unwrap().parse::<u32>().unwrap()));
}
