//! Mates, draws and several lines at once.

use std::collections::HashSet;

use super::*;

fn is_drawn(search: &Search) -> bool {
    let centipawns = search.last().score.strip_prefix("cp ");
    centipawns.is_some_and(|centipawns| centipawns.parse::<i32>().unwrap().abs() <= 2)
}

#[test]
fn an_interrupted_search_announces_no_loss_that_it_has_not_proved() {
    let mut engine = engine();
    for (threads, step) in [(1, 7), (4, 101)] {
        engine.send(&format!("setoption name Threads value {threads}"));
        for nodes in (1..40).chain((40..=3000).step_by(step)) {
            let fen = "6k1/5ppp/8/8/8/8/5PPP/R5K1 b - - 0 1";
            let search = search(&mut engine, fen, "", &format!("nodes {nodes}"));
            assert!(search.infos.iter().all(|info| info.score != "mate -1"), "{search:#?}");
        }
    }
}

#[test]
fn mates_count_moves_and_their_lines_reach_the_mate() {
    let mut engine = engine();
    for (moves, score, plies) in [("", "mate 2", 3), ("f6g6", "mate -1", 2)] {
        let search = search(&mut engine, "7k/8/5K2/8/8/8/8/R7 w - - 0 1", moves, "depth 8");
        assert_eq!((search.last().score.as_str(), search.last().line.len()), (score, plies));
    }
}

#[test]
fn mate_on_the_hundredth_half_move_wins_and_a_later_one_does_not() {
    let mut engine = engine();
    let in_time = search(&mut engine, "7k/8/6K1/8/8/8/8/R7 w - - 99 80", "", "depth 5");
    assert_eq!((in_time.best.as_str(), in_time.last().score.as_str()), ("a1a8", "mate 1"));

    // The first search leaves a mate in the hash table, which the second must not believe.
    let fresh = search(&mut engine, "7k/8/5K2/8/8/8/8/R7 w - - 0 80", "", "depth 8");
    assert_eq!(fresh.last().score, "mate 2");
    for clock in [98, 99] {
        let late =
            search(&mut engine, &format!("7k/8/5K2/8/8/8/8/R7 w - - {clock} 80"), "", "depth 8");
        assert!(is_drawn(&late), "{late:#?}");
    }
}

#[test]
fn an_unusable_en_passant_square_hides_no_repetition() {
    let mut engine = engine();
    let shuffle = "e1e2 g8g7 e2e1 g7g8 e1e2 g8g7 e2e1";
    let fen = "4r1k1/8/8/3pP3/8/8/8/4K3 w - d6 0 2";
    let search = search(&mut engine, fen, shuffle, "depth 8 searchmoves g7g8");
    assert!(is_drawn(&search) && search.last().line == ["g7g8"], "{search:#?}");

    for (back_rank, result) in [("4r1k1", "response draw"), ("6k1", "response none")] {
        let fen = format!("{back_rank}/3p4/8/4P3/8/8/8/4K3 b - - 0 1");
        engine.send(&format!("position fen {fen} moves d7d5 {shuffle} g7g8"));
        assert_eq!(engine.ask("query result", "response"), [result]);
    }
}

#[test]
fn lines_stop_at_a_draw_that_the_games_past_brings_near() {
    let mut engine = engine();
    engine.send("setoption name MultiPV value 4");
    let perpetual = "6k1/6p1/8/7Q/8/rr6/qr4PP/7K w - - 0 1";
    let checks = ["h5e8", "g8h7", "e8h5", "h7g8", "h5e8", "g8h7", "e8h5"];
    for plies in 0..=checks.len() {
        search(&mut engine, perpetual, &checks[..plies].join(" "), "depth 7");
    }
    for clock in 94..100 {
        // Nothing can be taken, and no pawn can move.
        let fen = format!("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - {clock} 90");
        assert!(search(&mut engine, &fen, "", "depth 7").last().line.len() <= 100 - clock);
    }
}

#[test]
fn multipv_comes_in_whole_sets_of_one_depth() {
    let mut engine = engine();
    let few_moves = "7k/8/8/8/8/8/P7/K7 b - - 0 1";
    for (asked, fen, limits, lines) in [
        (10, few_moves, "depth 10", 3),
        (4, START, "nodes 1", 4),
        (4, START, "nodes 5000", 4),
        (4, START, "depth 3 searchmoves a2a3 h2h3", 2),
    ] {
        engine.send(&format!("setoption name MultiPV value {asked}"));
        let search = search(&mut engine, fen, "", limits);
        for set in search.infos.chunks(lines) {
            assert!(set.iter().map(|info| info.rank).eq(1..=lines), "{set:#?}");
            assert!(set.iter().all(|info| info.depth == set[0].depth), "{set:#?}");
            assert_eq!(set.iter().map(|info| &info.line[0]).collect::<HashSet<_>>().len(), lines);
        }
        assert!(search.infos.is_sorted_by_key(|info| info.depth));
        assert!(fen != few_moves || search.last().depth == 10);
    }
}
