use std::collections::HashSet;

use super::chain::held_chain;
use super::{Hex, entry, solver};
use crate::game::{Game, Outcome, Seat, Settings, SolveRequest};
use crate::players::testing::{
    BruteForce, all_positions, all_texts, position, random_game, record, refusal, sized, solved,
    start,
};

fn with_swap(size: &str) -> Settings {
    Settings { swap: true, ..sized(size) }
}

#[test]
fn cells_touch_along_the_short_diagonal_only() {
    let outcome = |moves| record(start::<Hex>("3"), moves).current().outcome();
    assert_eq!(outcome("c1 a1 b2 b1 a3"), Some(Outcome::Win(Seat::First)));
    assert_eq!(outcome("a1 b1 b2 c1 c3"), None);
    assert_eq!(outcome("a1 a3 b1 b2 c3 c1"), Some(Outcome::Win(Seat::Second)));
}

#[test]
fn the_end_of_a_row_does_not_touch_the_next_row() {
    let rows = |first: &str, second: &str| format!("{first}/{second} b");
    assert_eq!(position::<Hex>(&rows("ww16b", "b18")).outcome(), None);
    assert_eq!(position::<Hex>(&rows("bww16", "18b")).outcome(), None);
}

#[test]
fn a_swap_transposes_and_recolours_the_first_stone() {
    let start = Hex::start(&with_swap("4")).unwrap();
    let swapped = *record(start, "d2 swap").current();
    assert_eq!(swapped.position_text(), "4/4/4/1w2 b");
    assert_eq!(swapped.seat_to_move(), Seat::First);
    for moves in ["", "d2 a1", "d2 swap", "d2 swap a1"] {
        let refusal = record(start, moves).current().parse_move("swap").unwrap_err();
        assert!(refusal.to_string().contains("only the second move"));
    }
    assert!(position::<Hex>("3b/4/4/4 w").parse_move("swap").is_err());
    assert!(Hex::start(&with_swap("4x3")).unwrap_err().to_string().contains("square"));
}

#[test]
fn exactly_the_positions_that_can_arise_are_accepted() {
    for settings in [sized("3"), with_swap("3")] {
        let is_accepted = |text: &String| Hex::from_position_text(text, &settings).is_ok();
        let accepted: HashSet<_> = all_texts(['b', 'w'], ['b', 'w']).filter(is_accepted).collect();
        let arising = all_positions(Hex::start(&settings).unwrap());
        assert_eq!(accepted, arising.iter().map(Game::position_text).collect());
    }
}

#[test]
fn a_refusal_names_its_cause() {
    for (text, cause) in [
        ("bb1/3/3 w", "2 black and 0 white"),
        ("w2/3/3 b", "unless swap is allowed"),
        ("bw1/bw1/bw1 b", "White moved after Black had won"),
        ("20/20 b", "more than 19 wide"),
    ] {
        assert!(refusal::<Hex>(text).contains(cause), "{}", refusal::<Hex>(text));
    }
    assert!(Hex::start(&sized("20")).unwrap_err().to_string().contains("to 19x19"));
}

#[test]
fn the_winning_first_moves_are_the_known_ones() {
    assert_eq!(solved(&entry(), &start("3")).1, "c1 a2 b2 c2 a3");
    assert_eq!(solved(&entry(), &start("4")).1, "d1 c2 b3 a4");
    assert_eq!(solved(&entry(), &start("5")).1, "e1 b2 c2 d2 e2 b3 c3 d3 a4 b4 c4 d4 a5");
    assert_eq!(
        solved(&entry(), &start("6")).1,
        "f1 b2 c2 d2 e2 f2 a3 b3 c3 d3 e3 f3 a4 b4 c4 d4 e4 f4 a5 b5 c5 d5 e5 a6"
    );
    assert_eq!(solved(&entry(), &Hex::start(&with_swap("3")).unwrap()).0, "p2win");
}

#[test]
fn the_solver_values_every_move_rightly_around_a_swap() {
    let mut truth = BruteForce::default();
    for size in ["1", "2", "3"] {
        let positions = all_positions(Hex::start(&with_swap(size)).unwrap());
        let is_early = |it: &&Hex| (it.stones.first | it.stones.second).len() < 3;
        for position in positions.iter().filter(is_early).filter(|it| it.outcome().is_none()) {
            for (all_moves, threads) in [(false, 1), (true, 1), (false, 2)] {
                let request = SolveRequest { all_moves, threads, ..SolveRequest::new() };
                let solution = solver::solve(position, &request).unwrap();
                let is_win = |outcome| outcome == Outcome::Win(position.to_move);
                assert_eq!(is_win(solution.outcome), truth.best(position) > 0);
                assert_eq!(solution.moves.iter().any(|it| is_win(it.1)), is_win(solution.outcome));
                for (legal_move, outcome) in solution.moves {
                    assert_eq!(is_win(outcome), truth.plies(position, legal_move) > 0);
                }
            }
        }
    }
}

#[test]
fn a_chain_of_bridges_wins_even_with_the_opponent_to_move() {
    let (mut truth, mut chains) = (BruteForce::default(), 0);
    let games = (0..60).flat_map(|seed| random_game(&start::<Hex>("4"), seed).split_off(7));
    for position in games.filter(|position| position.outcome().is_none()) {
        if held_chain(&position, !position.to_move).is_some() {
            assert!(truth.best(&position) < 0, "{}", position.position_text());
            chains += 1;
        }
    }
    assert!(chains > 10);
}

#[test]
fn a_chains_bridges_never_overlap() {
    let mut long_chains = 0;
    for position in (0..40).flat_map(|seed| random_game(&start::<Hex>("9"), seed)) {
        for chain in Seat::ALL.into_iter().filter_map(|seat| held_chain(&position, seat)) {
            let cells: HashSet<_> = chain.iter().flat_map(|bridge| bridge.carrier).collect();
            assert_eq!(cells.len(), 2 * chain.len(), "{}", position.position_text());
            assert!(cells.iter().all(|&cell| position.empty.contains(cell)));
            long_chains += usize::from(chain.len() > 2);
        }
    }
    assert!(long_chains > 10);
}
