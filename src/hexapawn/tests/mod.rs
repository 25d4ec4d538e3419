mod learner;
mod memory;

use std::collections::HashSet;

use super::{Hexapawn, entry, notation};
use crate::game::{Game, Outcome, Record, Seat};
use crate::players::testing::{
    all_positions, all_texts, check_minimax, choice, count_games, leaves, position, refusal,
    seeded, sized, solved, start,
};

#[test]
fn the_game_tree_has_its_known_counts() {
    let start: Hexapawn = start("3");
    let counts: Vec<u64> = (1..=7).map(|depth| leaves(&start, depth)).collect();
    assert_eq!(counts, [3, 10, 28, 56, 70, 64, 20]);
    assert_eq!(count_games(&start), [64, 70, 0]);
    assert_eq!(all_positions(start).len(), 135);
}

#[test]
fn there_are_three_ways_to_win() {
    for (text, winner, ending) in [
        ("P1p/3/P1P b", Seat::First, "White reached the far row"),
        ("p1p/PpP/1P1 b", Seat::First, "Black cannot move"),
        ("2/2/1P/P1 b", Seat::First, "Black has no pawns left"),
    ] {
        let setup = super::rules::DIAGRAM.parse(text).unwrap();
        let pawns = crate::grid::small_board::sets_of(&setup);
        let end = Hexapawn { size: setup.size, pawns, to_move: setup.to_move };
        assert_eq!(end.outcome(), Some(Outcome::Win(winner)));
        assert_eq!(end.view().ending.unwrap().to_string(), ending);
    }
}

#[test]
fn exactly_the_positions_that_can_arise_are_accepted() {
    let is_accepted = |text: &String| Hexapawn::from_position_text(text, &sized("3")).is_ok();
    let accepted: HashSet<String> = all_texts(['P', 'p'], ['w', 'b']).filter(is_accepted).collect();
    assert_eq!(
        accepted,
        all_positions::<Hexapawn>(start("3")).iter().map(Game::position_text).collect()
    );
}

#[test]
fn a_refusal_names_its_cause() {
    for (text, cause) in [
        ("ppp/P2/PPP b", "White has more pawns"),
        ("Ppp/3/1PP w", "after a pawn of White reached the far row"),
        ("ppp/P2/PP1 b", "changed columns"),
        ("ppp/3/PPP b", "not taken turns"),
        ("ppp/PPP w", "from 1x3 to 8x8"),
    ] {
        assert!(refusal::<Hexapawn>(text).contains(cause), "{}", refusal::<Hexapawn>(text));
    }
    assert!(Hexapawn::start(&sized("9x3")).is_err());
}

#[test]
fn moves_are_read_as_people_type_them() {
    let position: Hexapawn = position("ppp/1P1/P1P b");
    let read = |text| notation::read(&position, text).map(|read| position.move_text(read));
    for text in ["a3b2", "A3-B2", " a3 x b2 ", "axb2"] {
        assert_eq!(read(text).unwrap(), "a3b2");
    }
    assert_eq!(read("a2").unwrap(), "a3a2");
    assert!(read("b2").unwrap_err().to_string().contains("a3b2 or c3b2"));
    assert!(read("b3b2").unwrap_err().to_string().contains("captures only diagonally"));
}

#[test]
fn other_boards_have_their_known_winners() {
    let winner = |columns| solved(&entry(), &start(&format!("{columns}x3"))).0;
    assert_eq!([1, 4, 5, 7, 8].map(winner), ["p1win"; 5]);
    assert_eq!([2, 3, 6].map(winner), ["p2win"; 3]);
    assert_eq!(solved(&entry(), &start("4")).0, "p1win");
}

#[test]
fn minimax_gives_the_true_value_of_every_move_and_reply() {
    for size in ["3", "4x3", "3x4"] {
        check_minimax(&entry(), all_positions(start(size)));
    }
}

#[test]
fn black_wins_in_six_plies() {
    let mut player = seeded(&entry(), "minimax", 1);
    choice(player.as_mut(), &Record::new(start("3")));
    let best = &player.explain().unwrap().candidates[0];
    assert_eq!((best.value, best.line.len()), (-6, 6));
}
