//! Clocks and the other limits of `go`.
//!
//! A busy machine makes any answer late, so these tests give clocks on which a misreading would
//! take minutes, or compare the best of several tries with the engine's own account.

use super::*;

const HOURS: u64 = 36_000_000;

#[test]
fn an_empty_or_overdrawn_clock_gets_a_move_at_once() {
    let mut engine = engine();
    for time in ["-40", "0", "1", "-9223372036854775808"] {
        for (moves, own, other) in [("", 'w', 'b'), ("e2e4", 'b', 'w')] {
            let clocks = format!("{own}time {time} {other}time {HOURS} winc {HOURS} binc {HOURS}");
            assert!(search(&mut engine, START, moves, &clocks).errors.is_empty());
        }
    }
}

#[test]
fn the_opponents_clock_does_not_hurry_the_engine() {
    let mut engine = engine();
    for other in ["-40", "0", "4294967295"] {
        let limits = format!("wtime {HOURS} btime {other} winc 100 binc 100 depth 7");
        assert_eq!(search(&mut engine, START, "", &limits).last().depth, 7);
    }
}

#[test]
fn one_sided_and_huge_clocks_are_understood() {
    let mut engine = engine();
    for limits in [
        "wtime 100",
        "btime 100",
        "wtime 100 btime 4294967295",
        "btime 100 binc 10 wtime 100 winc 10 movestogo 0",
        "wtime 9223372036854775807 winc 9223372036854775807 movestogo 4294967296 depth 2",
        "movetime 9223372036854775807 mate 4294967295 nodes 100",
    ] {
        assert!(search(&mut engine, START, "", limits).errors.is_empty(), "{limits}");
    }
}

#[test]
fn the_increment_is_not_spent_before_it_is_earned() {
    let mut engine = engine();
    let limits = format!("wtime 300 btime 300 winc {HOURS} binc {HOURS} movestogo 1");
    assert!((0..10).any(|_| search(&mut engine, START, "", &limits).last().time < 300));
}

#[test]
fn zero_is_a_limit() {
    let mut engine = engine();
    for limits in ["movetime 0", "wtime 0 btime 0", "nodes 0", "depth 0", "mate 0", "movetime -1"] {
        // A few milliseconds' worth, since the search does not read the clock at every node.
        assert!(search(&mut engine, START, "", limits).last().nodes < 20_000, "{limits}");
    }
}

#[test]
fn forced_moves_and_the_shortest_searches_have_a_score() {
    let mut engine = engine();
    for limits in ["movetime 1", "nodes 1", "wtime 1000 btime 1000", "depth 3"] {
        assert_eq!(search(&mut engine, "7k/7p/8/8/8/8/1r6/K7 w - - 0 1", "", limits).best, "a1b2");
    }
}

#[test]
fn a_search_for_mate_ends_with_or_without_one() {
    let mut engine = engine();
    let found = search(&mut engine, "7k/8/5K2/8/8/8/8/R7 w - - 0 1", "", "mate 2");
    assert_eq!(found.last().score, "mate 2");
    assert!(search(&mut engine, START, "", "mate 1").last().score.starts_with("cp"));
}

#[test]
fn a_mistyped_go_is_reported_and_still_answered() {
    let mut engine = engine();
    for limits in ["depth", "depth x", "movetime nodes 5", "fast", "nodes NaN"] {
        assert_eq!(search(&mut engine, START, "", limits).errors.len(), 1, "{limits}");
    }
}

#[test]
fn searchmoves_keeps_its_legal_moves_and_the_limits_after_it() {
    let mut engine = engine();
    let some = search(&mut engine, START, "", "searchmoves e2e5 h2h3 h2h3 depth 4");
    assert_eq!((some.best.as_str(), some.last().depth), ("h2h3", 4));
    assert!(some.errors[0].contains("e2e5"));

    let none = search(&mut engine, START, "", "depth 4 searchmoves 0000");
    assert!(none.errors[0].contains("every legal move"));
    assert_eq!(engine.ask("isready", "readyok"), ["readyok"]);
}
