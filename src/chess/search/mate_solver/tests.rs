//! The mate solver alone, checked by playing out every defence.

use super::MateSolver;
use crate::chess::Chess;
use crate::chess::board::Move;
use crate::chess::board::samples::random_positions;
use crate::chess::game::Ending;
use crate::chess::search::stop::{SharedState, StopCondition};
use crate::chess::search::tests::game;
use crate::chess::search::{Task, TimeManager};
use crate::cpu::Baseline;
use crate::game::{Control, Game, Limits};

/// Edward Lasker against Thomas, 1912: a queen sacrifice, and a king hunt of seven moves.
const KING_HUNT: &str = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ -";

fn solve(solver: &mut MateSolver, game: &Chess, nodes: u64) -> Option<Vec<Move>> {
    let time_manager = TimeManager::new(&Limits::default(), game, Default::default());
    let (moves, control, shared) = (&game.legal_moves(), &Control::new(), SharedState::default());
    let task = Task { game, moves, multi_pv: 1, time_manager, control };
    solver.begin_search(Baseline, game);
    solver.solve(Baseline, &mut StopCondition::new(&shared, &task, true), game, u32::MAX, nodes)
}

/// With no more nodes, the solver must mate within `plies` against every defence.
fn assert_carried_out(solver: &mut MateSolver, game: &Chess, plies: usize) {
    let line = solve(solver, game, 0).unwrap_or_else(|| panic!("{}", game.position()));
    assert!(line.len() <= plies, "{}", game.position());
    let mut attacked = game.clone();
    attacked.play(line[0]);
    assert_eq!(attacked.ending(), (line.len() == 1).then_some(Ending::Checkmate));
    for reply in attacked.legal_moves() {
        let mut defended = attacked.clone();
        defended.play(reply);
        assert_carried_out(solver, &defended, line.len() - 2);
    }
}

#[test]
fn a_sacrifice_is_followed_to_its_mate_and_carried_out() {
    let (game, mut solver) = (game(KING_HUNT, ""), MateSolver::default());
    let line = solve(&mut solver, &game, 20_000).unwrap();
    assert_eq!((game.move_text(line[0]).as_str(), line.len()), ("h5h7", 13));
    assert_carried_out(&mut solver, &game, 13);
}

#[test]
fn a_mate_is_carried_out_from_a_position_that_has_been_repeated() {
    let fen = "8/2K3p1/p3N3/rp2kP1N/1p2P3/1npPpp2/4P3/8 w - -";
    let (shuffle, mut solver) = ("c7d8 a5a4 d8c7 a4a5", MateSolver::default());
    let line = solve(&mut solver, &game(fen, shuffle), 20_000).unwrap();
    let two_plies_on = game(fen, &format!("{shuffle} e6d8 e5d4"));
    assert_carried_out(&mut solver, &two_plies_on, line.len() - 2);
}

#[test]
fn every_mate_holds_against_every_defence() {
    let mut long_mates = 0;
    for position in random_positions(9, 28).into_iter().step_by(9) {
        let (game, mut solver) = (Chess::new(position, true), MateSolver::default());
        if let Some(line) = solve(&mut solver, &game, 3000) {
            assert_carried_out(&mut solver, &game, line.len());
            long_mates += u32::from(line.len() > 3);
        }
    }
    assert!(long_mates > 5, "{long_mates}");
}

#[test]
fn a_mate_that_the_fifty_move_rule_forestalls_is_not_claimed_even_from_memory() {
    let mut solver = MateSolver::default();
    let mut plies = |clock| {
        let game = game(&format!("7k/8/5K2/8/8/8/8/R7 w - - {clock} 80"), "");
        solve(&mut solver, &game, 5000).map(|line| line.len())
    };
    assert_eq!([plies(0), plies(97), plies(98)], [Some(3), Some(3), None]);
}

#[test]
fn a_mate_that_would_pass_through_a_third_repetition_is_not_claimed() {
    // The smothered mate must begin 1. Nh6+ Kh8, and a third such position is a draw.
    let (start, shuffle) = ("4r1k1/5Npp/8/8/2Q5/q7/6PP/6K1 w - -", "f7h6 g8h8 h6f7 h8g8 ");
    let mut solver = MateSolver::default();
    assert_eq!(solve(&mut solver, &game(start, ""), 5000).map(|line| line.len()), Some(5));
    let repeated = game(start, &shuffle.repeat(2));
    let line = solve(&mut solver, &repeated, 5000);
    assert!(line.is_none_or(|line| repeated.move_text(line[0]) != "f7h6"));
}
