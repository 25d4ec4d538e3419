use std::collections::HashSet;

use super::{TicTacToe, entry};
use crate::game::{
    Game, Limits, Outcome, Player, Record, Request, Searchable, Seat, Settings, Verdict, after,
};
use crate::players::testing::{
    all_positions, all_texts, check_minimax, choice, count_games, leaves, position, practise,
    random_game, record, refusal, seeded, sentences, shelf_of, sized, solved, start,
};
use crate::view::Unit;

fn with_line(size: &str, line: u8) -> TicTacToe {
    TicTacToe::start(&Settings { line: Some(line), ..sized(size) }).unwrap()
}

#[test]
fn the_game_tree_has_its_known_counts() {
    let start: TicTacToe = start("3");
    let counts: Vec<u64> = (1..=9).map(|depth| leaves(&start, depth)).collect();
    assert_eq!(counts, [9, 72, 504, 3024, 15_120, 54_720, 148_176, 200_448, 127_872]);
    assert_eq!(count_games(&start), [131_184, 77_904, 46_080]);
    let positions = all_positions(start);
    assert_eq!(positions.len(), 5478);
    assert_eq!(positions.iter().map(Searchable::key).collect::<HashSet<_>>().len(), 765);
}

#[test]
fn exactly_the_positions_that_can_arise_are_accepted() {
    let is_accepted = |text: &String| TicTacToe::from_position_text(text, &sized("3")).is_ok();
    let accepted: HashSet<String> = all_texts(['x', 'o'], ['x', 'o']).filter(is_accepted).collect();
    assert_eq!(
        accepted,
        all_positions::<TicTacToe>(start("3")).iter().map(Game::position_text).collect()
    );
}

#[test]
fn a_refusal_names_its_cause() {
    for (text, cause) in [
        ("xx1/3/3 o", "2 X and 0 O"),
        ("xxx/oo1/o2 x", "O moved after X had won"),
        ("xxxoo/oo1o1/xxx2 o", "no single last move"),
        ("9/9/9 x", "more than 8 wide"),
        ("3/2/3 x", "row 2 is 2 wide"),
        ("3/3/3", "side to move"),
    ] {
        assert!(refusal::<TicTacToe>(text).contains(cause), "{}", refusal::<TicTacToe>(text));
    }
    let refused = |settings| TicTacToe::start(&settings).unwrap_err().to_string();
    assert!(refused(sized("9")).contains("to 8x8"));
    assert!(refused(Settings { line: Some(5), ..sized("4x3") }).contains("from 1 to 4"));
}

#[test]
fn larger_boards_have_their_known_values() {
    for (size, line, result) in [
        ("3", 3, "draw"),
        ("4x3", 3, "p1win"),
        ("4", 3, "p1win"),
        ("4", 4, "draw"),
        ("5x4", 4, "draw"),
    ] {
        assert_eq!(solved(&entry(), &with_line(size, line)).0, result, "{size}, lines of {line}");
    }
}

/// Tries every move against `player`, and returns how many games that made.
fn games_without_loss(player: &mut dyn Player<TicTacToe>, seat: Seat, position: &TicTacToe) -> u32 {
    let moves = match position.outcome() {
        Some(outcome) => {
            assert_ne!(outcome, Outcome::Win(!seat), "{}", position.position_text());
            return 1;
        }
        None if position.seat_to_move() == seat => {
            let choice = choice(player, &Record::new(*position));
            assert!(!choice.resigns, "{}", position.position_text());
            vec![choice.best]
        }
        None => position.legal_moves(),
    };
    moves.into_iter().map(|it| games_without_loss(player, seat, &after(position, it))).sum()
}

#[test]
fn no_line_beats_minimax_in_either_seat() {
    for seat in Seat::ALL {
        let mut player = seeded(&entry(), "minimax", 1);
        assert!(games_without_loss(player.as_mut(), seat, &start("3")) > 50);
    }
}

#[test]
fn minimax_gives_the_true_value_of_every_move_and_reply() {
    check_minimax(&entry(), all_positions(start("3")));
    let wider = with_line("4x3", 3);
    check_minimax(&entry(), (0..20).flat_map(|seed| random_game(&wider, seed).split_off(4)));
}

#[test]
fn among_equal_moves_minimax_leaves_a_way_to_go_wrong() {
    let record = Record::new(position::<TicTacToe>("ox1/1o1/xox x"));
    let chosen =
        |seed| choice(seeded(&entry(), "minimax", seed).as_mut(), &record).best.to_string();
    assert_eq!((0..20).map(chosen).collect::<HashSet<_>>(), ["c2", "c3"].map(String::from).into());
}

#[test]
fn on_a_large_board_minimax_says_that_its_values_are_unproved_and_still_blocks() {
    let mut player = seeded(&entry(), "minimax", 1);
    let record = record(with_line("8", 5), "a1 h8 b1 h6 c1 f8 d1");
    let limits = Limits { depth: Some(2), ..Limits::default() };
    let best = player.choose(&Request::new(&record, limits), &mut |_| {}).unwrap().best;
    let explanation = player.explain().unwrap();
    assert_eq!(best.to_string(), "e1");
    assert_eq!(explanation.candidates[0].unit, Unit::Estimate);
    assert!(sentences(&explanation).contains("unproved"));
}

#[test]
fn the_learner_has_three_beads_for_the_empty_board() {
    let mut learner = seeded(&entry(), "matchbox", 1);
    choice(learner.as_mut(), &Record::new(start("3")));
    let labels = learner.explain().unwrap().candidates.into_iter().map(|bead| bead.label);
    assert_eq!(
        labels.collect::<HashSet<_>>(),
        ["a1/c1/a3/c3", "b1/a2/c2/b3", "b2"].map(String::from).into()
    );
}

#[test]
fn in_the_end_the_learner_never_loses() {
    let (start, mut rng) = (start("3"), fastrand::Rng::with_seed(1));
    let mut learner = seeded(&entry(), "matchbox", 1);
    for seat in Seat::ALL {
        let is_proved_after_more_games = |_| {
            for _ in 0..2000 {
                practise(learner.as_mut(), seat, &start, &mut rng);
            }
            shelf_of(learner.as_mut()).unbeatable[seat]
        };
        assert!((0..100).any(is_proved_after_more_games));
        assert!(games_without_loss(learner.as_mut(), seat, &start) > 50);
        assert!(
            (0..1000)
                .all(|_| practise(learner.as_mut(), seat, &start, &mut rng).0 != Verdict::Loss)
        );
    }
}
