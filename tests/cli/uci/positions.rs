//! Odd positions, refused positions, long games and Chess960.

use super::*;
use crate::support::lines;

#[test]
fn a_castling_right_without_its_rook_or_king_is_dropped() {
    let mut engine = engine();
    for (pieces, count) in [("4k3/8/8/8/8/8/4P3/4K3", 6), ("r3k3/8/8/8/8/8/4K3/7R", 22)] {
        assert_eq!(legal_moves(&mut engine, &format!("fen {pieces} w KQkq - 0 1")).len(), count);
        let answer = engine.ask("go depth 8", "bestmove");
        let rights = if pieces.starts_with('r') { "q" } else { "-" };
        Search::checked(&format!("{pieces} w {rights} - 0 1"), "", &answer);
    }
}

#[test]
fn in_ordinary_chess_a_king_that_has_moved_cannot_castle() {
    let moves = legal_moves(&mut engine(), "fen 3k4/8/8/8/8/8/1r6/R5K1 w KQkq -");
    assert!(moves.len() == 14 && !moves.contains(&"g1a1".to_owned()), "{moves:?}");
}

#[test]
fn a_refused_position_is_never_replaced_by_an_earlier_one() {
    let mut engine = engine();
    for (position, cause) in [
        ("fen 4k3/8/8/8/8/8/8/K3R3 w - - 0 1", "check"),
        ("fen 8/8/8/8/8/8/8/K7 w - - 0 1", "king"),
        ("fen 4k2P/8/8/8/8/8/8/K7 w - - 0 1", "pawn"),
        ("fen nonsense", "bad position"),
        ("startpos moves e2e4 e2e4", "move 2: cannot play 'e2e4'"),
        ("startpos moves e2e4 é", "'é'"),
        ("startpos e2e4", "'moves"),
        ("", "'startpos'"),
    ] {
        assert!(search(&mut engine, START, "", "depth 1").errors.is_empty());
        let refusal = engine.ask(&format!("position {position}"), ERROR).remove(0);
        assert!(refusal.contains(cause), "{refusal}");
        for _ in 0..2 {
            assert_eq!(engine.ask("go depth 5", "bestmove"), [&refusal, "bestmove 0000"]);
        }
        for question in ["d", "eval", "query moves", "go perft 1"] {
            assert_eq!(engine.ask(question, ERROR), [refusal.as_str()]);
        }
    }
}

#[test]
fn too_much_material_is_searched_or_refused() {
    let mut engine = engine();
    for fen in [
        "rnbqkbnr/pppppppp/8/8/8/PPP5/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        "QQQQQQnk/Q5pp/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1",
        "nnnnnnnk/nnnnnnnn/nnnnnnnn/8/8/NNNNNNNN/NNNNNNNN/KNNNNNNN w - - 0 1",
    ] {
        let answer = engine.ask(&format!("position fen {fen}\ngo depth 4 nodes 20000"), "bestmove");
        let best = answer.last().unwrap().split(' ').nth(1).unwrap().to_owned();
        if answer[0].starts_with(ERROR) {
            assert_eq!(best, "0000");
        } else {
            assert!(legal_moves(&mut engine, &format!("fen {fen}")).contains(&best));
        }
    }
}

#[test]
fn the_longest_move_lists_fit() {
    let mut engine = engine();
    for (fen, count) in [
        ("7k/QQ4pp/6Q1/4Q3/2Q4Q/R4Q2/3Q4/KR4Q1 w - - 0 1", 192),
        ("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1", 218),
    ] {
        assert_eq!(legal_moves(&mut engine, &format!("fen {fen}")).len(), count);
        assert_eq!(search(&mut engine, fen, "", "depth 3").last().score, "mate 1");
    }
}

#[test]
fn any_depth_ends_in_a_legal_move() {
    let locked = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1";
    let mut engine = engine();
    for fen in [locked, "7k/8/8/8/8/8/8/K7 w - - 0 1"] {
        assert!(search(&mut engine, fen, "", "depth 4294967295 nodes 300000").last().depth > 5);
    }
}

#[test]
fn a_game_may_be_of_any_length_and_already_drawn() {
    let mut engine = engine();
    for (repeats, limits) in [(2, "movetime 20"), (30, "nodes 1"), (1500, "depth 5")] {
        let moves = "b1c3 b8c6 c3b1 c6b8 ".repeat(repeats);
        assert_eq!(legal_moves(&mut engine, &format!("startpos moves {moves}")).len(), 20);
        assert_eq!(engine.ask("query result", "response"), ["response draw"]);
        assert!(search(&mut engine, START, &moves, limits).errors.is_empty());
    }
}

#[test]
fn an_endless_line_is_refused_as_what_it_began_as() {
    let moves = "b1c3 b8c6 c3b1 c6b8 ".repeat(1 << 20);
    let error = format!("{ERROR}the line is longer than 16 MiB");
    let said = lines(&[], format!("position startpos moves {moves}\ngo depth 1\n"));
    assert_eq!(said, [&error, &error, "bestmove 0000"]);
}

#[test]
fn a_finished_game_gets_a_score_and_no_move() {
    let mut engine = engine();
    for (fen, score) in [("R6k/8/6K1/8/8/8/8/8", "mate 0"), ("7k/5Q2/6K1/8/8/8/8/8", "cp 0")] {
        let answer = engine.ask(&format!("position fen {fen} b - - 0 1\ngo depth 3"), "bestmove");
        let info = format!("info depth 0 score {score} nodes 0 nps 0 time 0");
        assert_eq!(answer, [&info, "bestmove (none)"]);
    }
}

#[test]
fn the_position_outlasts_searches_new_games_and_options() {
    let mut engine = engine();
    let moves = "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1g1";
    search(&mut engine, START, moves, "depth 2");
    for between in ["", "ucinewgame", "setoption name UCI_Chess960 value true", "uci"] {
        engine.ask(&format!("{between}\nisready"), "readyok");
        Search::checked(START, moves, &engine.ask("go depth 2", "bestmove"));
    }
}

#[test]
fn legality_does_not_depend_on_the_chess960_option() {
    let mut engine = engine();
    for value in ["true", "false"] {
        engine.send(&format!("setoption name UCI_Chess960 value {value}"));
        let moves = legal_moves(&mut engine, "fen 7k/8/8/8/8/8/8/qR1K4 w B - 0 1");
        assert!(moves.len() == 7 && !moves.contains(&"d1b1".to_owned()), "{moves:?}");
    }
}

#[test]
fn a_king_may_castle_without_moving() {
    let mut engine = engine();
    engine.send("setoption name UCI_Chess960 value true");
    let moves = legal_moves(&mut engine, "fen 6kr/8/8/8/8/8/8/6KR w Hh - 0 1 moves g1h1");
    assert!(moves.len() == 10 && moves.contains(&"g8h8".to_owned()), "{moves:?}");
    assert_eq!(engine.ask("d", "Fen").pop().unwrap(), "Fen: 6kr/8/8/8/8/8/8/5RK1 b h - 1 1");
    let answer = engine.ask("go depth 5", "bestmove");
    assert!(moves.iter().any(|legal| answer.last().unwrap()[9..].starts_with(legal)));
}

#[test]
fn chess960_mode_plays_ordinary_chess_with_the_king_taking_its_rook() {
    let mut engine = engine();
    for (value, rights, castling) in [("true", "HAha", "e1h1"), ("false", "KQkq", "e1g1")] {
        engine.send(&format!("setoption name UCI_Chess960 value {value}"));
        let position = format!("fen r3k2r/8/8/8/8/8/8/R3K2R w {rights} - 0 1");
        assert_eq!(legal_moves(&mut engine, &position).len(), 26);
        let answer = engine.ask(&format!("go depth 2 searchmoves {castling}"), "bestmove");
        assert_eq!(answer.last().unwrap().split(' ').nth(1), Some(castling));
    }
}
