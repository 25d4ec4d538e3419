//! The search as a whole, on positions where a silent bug would give a wrong answer.

use super::score::Score;
use super::{SearchResult, Searcher, Task, TimeManager};
use crate::chess::board::samples::random_positions;
use crate::chess::eval::Evaluator;
use crate::chess::eval::classical::Classical;
use crate::chess::eval::nnue::Network;
use crate::chess::game::Ending;
use crate::chess::{Chess, Position};
use crate::cpu::Tier;
use crate::game::{Control, Evaluation, Game, Limits};

const MIDDLEGAME: &str = "r1bqrnk1/pp2bppp/2p2n2/3p2B1/3P4/2NBP3/PPQ1NPPP/R4RK1 w - - 8 11";

fn searcher() -> Searcher {
    let mut searcher = Searcher::new(Evaluator::Classical(Classical::default()));
    searcher.resize_tt(1).unwrap();
    searcher
}

pub(super) fn game(fen: &str, moves: &str) -> Chess {
    let mut game = Chess::new(fen.parse().unwrap(), false);
    moves.split_whitespace().for_each(|text| game.play(game.parse_move(text).unwrap()));
    game
}

fn depth(plies: u32) -> Limits {
    Limits { depth: Some(plies), ..Limits::default() }
}

fn nodes(count: u64) -> Limits {
    Limits { nodes: Some(count), ..Limits::default() }
}

/// Every report of a search, with its node count.
fn reports(
    searcher: &mut Searcher,
    game: &Chess,
    limits: Limits,
    lines: usize,
) -> Vec<(SearchResult, u64)> {
    let time_manager = TimeManager::new(&limits, game, Default::default());
    let (moves, control) = (&game.legal_moves(), &Control::new());
    let mut reports = Vec::new();
    let task = Task { game, moves, multi_pv: lines, time_manager, control };
    searcher.run(&task, &mut |progress| reports.push((progress.result.clone(), progress.nodes)));
    reports
}

fn answer_with(searcher: &mut Searcher, game: &Chess, limits: Limits) -> (String, Evaluation) {
    let (result, _) = reports(searcher, game, limits, 1).pop().unwrap();
    (game.move_text(result.best_move()), result.best().score.into())
}

fn answer(fen: &str, limits: Limits) -> (String, Evaluation) {
    answer_with(&mut searcher(), &game(fen, ""), limits)
}

/// Whether the side to move can force mate within `plies`, by trying everything.
fn can_mate(position: &Position, plies: u32) -> bool {
    position.legal_moves().iter().any(|&attack| {
        let position = position.after(attack);
        let defences = position.legal_moves();
        if defences.is_empty() {
            return position.in_check();
        }
        plies >= 3 && defences.iter().all(|&defence| can_mate(&position.after(defence), plies - 2))
    })
}

#[test]
fn a_search_that_ends_on_a_fail_high_keeps_the_rest_of_its_line() {
    // The score rises with each iteration, as the pawn runs.
    let game = game("8/7p/8/8/P5k1/8/8/6K1 w - - 0 1", "");
    for count in (2000..8000).step_by(100) {
        let (result, _) = reports(&mut searcher(), &game, nodes(count), 1).pop().unwrap();
        assert!(result.best().moves.len() >= 3, "{count} nodes: {:?}", result.best().moves);
    }
}

#[test]
fn a_node_limit_is_met_exactly_and_repeats_on_every_code_path() {
    let game = game(MIDDLEGAME, "");
    let mut searcher = searcher();
    let expected = reports(&mut searcher, &game, nodes(30_001), 1);
    assert_eq!(expected.last().unwrap().1, 30_001);
    for tier in Tier::available() {
        searcher.tier = tier;
        searcher.new_game();
        assert_eq!(reports(&mut searcher, &game, nodes(30_001), 1), expected, "{tier}");
    }
}

#[test]
fn what_one_search_learns_makes_the_next_cheaper() {
    let (game, mut searcher) = (game(MIDDLEGAME, ""), searcher());
    let mut cost = || reports(&mut searcher, &game, depth(9), 1).pop().unwrap().1;
    let first = cost();
    assert!(cost() < first);
}

#[test]
fn lines_are_legal_and_a_mating_line_ends_in_mate_wherever_the_search_is_cut() {
    let (mut searcher, mut mates) = (searcher(), 0);
    for (index, position) in random_positions(11, 28).into_iter().enumerate().step_by(5) {
        let start = Chess::new(position, true);
        let limits = nodes(1000 + 3 * index as u64);
        for (result, _) in reports(&mut searcher, &start, limits, 1 + index % 3 / 2) {
            for line in &result.lines {
                let mut game = start.clone();
                for chosen in &line.moves {
                    assert!(game.legal_moves().contains(chosen), "{line:?} in {position}");
                    game.play(*chosen);
                }
                if let Some(plies) = line.score.plies_to_mate() {
                    assert_eq!(line.moves.len() as u32, plies, "{line:?} in {position}");
                    assert_eq!(game.ending(), Some(Ending::Checkmate), "{position}");
                    mates += 1;
                }
            }
        }
    }
    assert!(mates > 50);
}

#[test]
fn short_mates_agree_with_brute_force() {
    let (mut searcher, mut mates) = (searcher(), 0);
    for position in random_positions(5, 28).into_iter().step_by(7) {
        let limits = Limits { mate: Some(2), ..depth(4) };
        let (_, found) = answer_with(&mut searcher, &Chess::new(position, true), limits);
        let is_found = matches!(found, Evaluation::WinIn(..=3));
        assert_eq!(is_found, can_mate(&position, 3), "{position}");
        mates += u32::from(is_found);
    }
    assert!(mates > 3);
}

#[test]
fn a_mate_by_zugzwang_is_found_despite_the_null_move() {
    let morphy = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";
    let limits = Limits { mate: Some(2), ..Limits::default() };
    assert_eq!(answer(morphy, limits), ("a1a6".to_owned(), Evaluation::WinIn(3)));
    assert_eq!(answer(morphy, depth(24)).1, Evaluation::WinIn(3));
}

#[test]
fn a_side_that_is_far_ahead_finds_its_mate_at_once() {
    // With the usual pruning, each of these takes over 30,000 nodes.
    for fen in [
        "1n1k4/2qP3p/2p2N2/1p4Q1/1P4b1/2PB2PP/3KN3/1r6 w - -",
        "4k1n1/Q5b1/3r4/1P1pP1pp/p2KN2P/4r2N/PB4P1/R4B2 w - -",
        "2k2bbr/2n1pnp1/p7/2Q2q1p/P1K4P/3PPN2/1r3PR1/RNB5 b - -",
    ] {
        assert!(matches!(answer(fen, nodes(8000)).1, Evaluation::WinIn(_)), "{fen}");
    }
}

#[test]
fn the_mate_solver_finds_what_alpha_beta_prunes_and_a_shallow_search_keeps_it() {
    let mut game = game("rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ -", "");
    let (mut searcher, limits) = (searcher(), Limits { mate: Some(7), ..nodes(30_000) });
    let expected = ("h5h7".to_owned(), Evaluation::WinIn(13));
    assert_eq!(answer_with(&mut searcher, &game, limits), expected);
    for text in ["h5h7", "g8h7"] {
        game.play(game.parse_move(text).unwrap());
    }
    assert_eq!(answer_with(&mut searcher, &game, depth(1)).1, Evaluation::WinIn(11));
}

#[test]
fn a_pawn_ending_is_solved_through_the_table() {
    // Lasker and Reichhelm, 1901: only Kb1 wins, and it takes over twenty plies to see why.
    let (best, _) = answer("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - -", depth(32));
    assert_eq!(best, "a1b1");
}

#[test]
fn quiescence_sees_a_recapture_and_does_not_stand_pat_in_check() {
    assert_ne!(answer("4k3/8/4p3/3p4/8/8/8/3QK3 w - -", depth(1)).0, "d1d5");
    assert_eq!(answer("q3k3/8/8/3N4/8/8/7P/4K3 w - -", depth(1)).0, "d5c7");
}

#[test]
fn the_fifty_move_count_is_heeded_whatever_the_table_holds() {
    let mut searcher = searcher();
    let mut value = |fen| answer_with(&mut searcher, &game(fen, ""), depth(12)).1;
    assert_eq!(value("7k/8/5K2/8/8/8/8/R7 w - - 0 80"), Evaluation::WinIn(3));
    assert_eq!(value("7k/8/5K2/8/8/8/8/R7 w - - 99 80"), Evaluation::Centipawns(0));
    assert_eq!(value("7k/8/6K1/8/8/8/8/R7 w - - 99 80"), Evaluation::WinIn(1));
}

#[test]
fn the_losing_side_claims_a_repetition_from_the_games_past() {
    let shuffle = "e1e2 h8g8 e2e1 g8h8 e1e2 h8g8 e2e1";
    let game = game("7k/8/8/8/8/8/1P6/R3K3 w - -", shuffle);
    let expected = ("g8h8".to_owned(), Evaluation::Centipawns(0));
    assert_eq!(answer_with(&mut searcher(), &game, depth(8)), expected);
}

#[test]
fn perpetual_check_and_stalemate_save_lost_positions() {
    for fen in ["6k1/6p1/8/7Q/8/1r6/rq4PP/7K w - -", "7k/7p/8/8/8/8/2q5/K5R1 w - -"] {
        assert_eq!(answer(fen, depth(18)).1, Evaluation::Centipawns(0), "{fen}");
    }
}

#[test]
fn two_knights_can_still_mate() {
    assert_eq!(answer("7k/4N3/6K1/6N1/8/8/8/8 w - -", depth(3)).1, Evaluation::WinIn(1));
}

#[test]
fn several_lines_come_as_whole_sorted_sets_of_distinct_moves() {
    for (result, _) in reports(&mut searcher(), &game(MIDDLEGAME, ""), nodes(40_000), 4) {
        let firsts: std::collections::HashSet<_> =
            result.lines.iter().map(|line| line.moves[0]).collect();
        assert_eq!(firsts.len(), 4);
        assert!(result.lines.is_sorted_by_key(|line| -line.score));
    }
}

#[test]
fn helper_threads_add_their_nodes_and_survive_being_resized() {
    let mut searcher = searcher();
    for threads in [3, 2, 1] {
        searcher.set_threads(threads).unwrap();
        let (result, count) =
            reports(&mut searcher, &game(MIDDLEGAME, ""), nodes(20_000), 1).pop().unwrap();
        assert!((20_000..20_000 + 2048 * threads as u64).contains(&count), "{count}");
        assert!(result.depth >= 4);
    }
}

#[test]
fn the_deepest_search_ends_within_a_small_stack() {
    let search = || {
        reports(
            &mut searcher(),
            &game("k7/8/8/p1p1p1p1/P1P1P1P1/8/8/K7 w - - 90 99", ""),
            depth(999),
            1,
        )
    };
    let thread = std::thread::Builder::new().stack_size(4 << 20).spawn(search).unwrap();
    let (result, _) = thread.join().unwrap().pop().unwrap();
    assert_eq!(result.depth, 245);
    assert!(!result.best().score.is_mate());
}

#[test]
fn a_position_full_of_captures_is_cut_off_even_in_the_first_iteration() {
    let game = game("1qqqqqqk/qqqqqqqq/8/8/8/8/QQQQQQQQ/KQQQQQQ1 w - -", "");
    let (result, count) = reports(&mut searcher(), &game, nodes(0), 1).pop().unwrap();
    assert!(count <= 1024 && result.best().score > Score::LOWEST);
}

#[test]
fn a_small_node_limit_is_met_exactly_once_the_first_iteration_is_over() {
    let (game, mut searcher) = (game(MIDDLEGAME, ""), searcher());
    for limit in [300, 600, 1000] {
        assert_eq!(reports(&mut searcher, &game, nodes(limit), 1).pop().unwrap().1, limit);
    }
}

#[test]
fn many_lines_finish_their_first_iteration_under_any_limit() {
    let game = game("r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq -", "");
    let (result, _) = reports(&mut searcher(), &game, nodes(0), 40).pop().unwrap();
    assert_eq!(result.lines.len(), 40);
    assert_eq!(game.move_text(result.best_move()), "h5f7");
}

#[test]
fn the_network_knows_dead_draws_and_mates_a_lone_king() {
    let mut searcher = Searcher::new(Evaluator::network(Network::built_in()));
    for fen in ["8/8/8/4k3/8/8/8/KNN5 w - -", "7k/8/8/8/8/8/7P/KB6 w - -"] {
        let (_, value) = answer_with(&mut searcher, &game(fen, ""), depth(8));
        assert!(matches!(value, Evaluation::Centipawns(-40..=40)), "{value:?} in {fen}");
    }
    let mut game = game("8/8/8/4k3/8/8/8/KR6 w - -", "");
    while game.ending().is_none() {
        game.play(searcher.think(&game, 5000).best);
    }
    assert_eq!(game.ending(), Some(Ending::Checkmate));
}
