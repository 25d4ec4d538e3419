//! What the rules of every game must do.

use std::collections::HashSet;

use super::starts;
use crate::game::{Game, GameEntry, Outcome, Setting, SolveRequest, Verdict};
use crate::players::testing::{BruteForce, random_game, sized};

for_every_game!(
    every_game_ends_with_a_result_and_a_reason,
    position_text_round_trips,
    move_text_round_trips,
    illegal_moves_are_refused,
    a_mangled_position_is_refused_or_playable,
    sizes_past_the_limits_are_refused,
    views_name_only_cells_on_the_board,
    the_solver_agrees_with_brute_force,
);

fn games<G: Game>(entry: &GameEntry<G>) -> impl Iterator<Item = Vec<G>> {
    starts(entry).into_iter().flat_map(|start| (0..3).map(move |seed| random_game(&start, seed)))
}

fn move_texts<G: Game>(position: &G) -> HashSet<String> {
    position.legal_moves().into_iter().map(|legal_move| position.move_text(legal_move)).collect()
}

fn every_game_ends_with_a_result_and_a_reason<G: Game>(entry: &GameEntry<G>) {
    for game in games(entry) {
        let (last, earlier) = game.split_last().unwrap();
        assert!(last.outcome().is_some() && last.view().ending.is_some());
        for (position, next) in earlier.iter().zip(&game[1..]) {
            assert_eq!(position.view().ending, None, "{}", position.position_text());
            assert_eq!(next.seat_to_move(), !position.seat_to_move());
        }
    }
}

fn position_text_round_trips<G: Game>(entry: &GameEntry<G>) {
    for position in games(entry).flatten() {
        let text = position.position_text();
        let read = G::from_position_text(&text, &position.settings()).expect(&text);
        assert_eq!(read.position_text(), text);
        assert_eq!(read.settings(), position.settings(), "{text}");
        assert_eq!(read.seat_to_move(), position.seat_to_move(), "{text}");
        assert_eq!(move_texts(&read), move_texts(&position), "{text}");
        // The text has no history, so it may miss a draw by repetition.
        let has_history = position.outcome() == Some(Outcome::Draw) && read.outcome().is_none();
        assert!(has_history || read.outcome() == position.outcome(), "{text}");
    }
}

fn move_text_round_trips<G: Game>(entry: &GameEntry<G>) {
    for position in games(entry).flatten().step_by(3) {
        assert_eq!(move_texts(&position).len(), position.legal_moves().len());
        for legal_move in position.legal_moves() {
            let text = position.move_text(legal_move);
            assert!(!text.is_empty() && !text.contains(char::is_whitespace));
            assert_eq!(position.parse_move(&text), Ok(legal_move));
            for typed in [format!(" {text} "), (entry.notation.write)(&position, legal_move)] {
                assert_eq!((entry.notation.read)(&position, &typed), Ok(legal_move));
            }
        }
    }
}

fn illegal_moves_are_refused<G: Game>(entry: &GameEntry<G>) {
    let junk = ["", "a", "1", "a0", "z1", "a99", "a256", "a1a1", "é1", "aé", "0000", "\0"];
    for game in games(entry) {
        let elsewhere: HashSet<String> = game.iter().step_by(7).flat_map(move_texts).collect();
        for position in game.iter().rev().step_by(5) {
            let legal = position.legal_moves();
            for text in junk {
                assert!(position.parse_move(text).is_err(), "{text}");
                assert!((entry.notation.read)(position, text).is_err(), "{text}");
            }
            // A move may have a second spelling, as castling has.
            for text in elsewhere.difference(&move_texts(position)) {
                match position.parse_move(text) {
                    Ok(read) => assert!(legal.contains(&read), "{text}"),
                    Err(error) => assert!(error.to_string().contains(text), "{error}"),
                }
            }
        }
    }
}

fn a_mangled_position_is_refused_or_playable<G: Game>(entry: &GameEntry<G>) {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for position in games(entry).flatten().step_by(2) {
        let mut letters: Vec<char> = position.position_text().chars().collect();
        let (at, other) = (rng.usize(..letters.len()), rng.usize(..letters.len()));
        match rng.u8(..4) {
            0 => letters.swap(at, other),
            1 => letters[at] = letters[other],
            2 => letters.insert(at, rng.choice(['0', '9', '/', ' ', '-', 'é']).unwrap()),
            _ => letters.truncate(at),
        }
        match G::from_position_text(&String::from_iter(letters), &position.settings()) {
            Ok(read) => assert!(read.outcome().is_some() || !move_texts(&read).is_empty()),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 0);
}

fn sizes_past_the_limits_are_refused<G: Game>(entry: &GameEntry<G>) {
    if entry.settings.contains(&Setting::Size) {
        for size in ["0x0", "3x0", "0x3", "255x3", "3x255"] {
            let refusal = G::start(&sized(size)).err().expect(size).to_string();
            assert!(refusal.contains(size), "{refusal}");
        }
    }
}

fn views_name_only_cells_on_the_board<G: Game>(entry: &GameEntry<G>) {
    for position in games(entry).flat_map(|game| game.into_iter().rev().step_by(5)) {
        let view = position.view();
        let names: HashSet<&String> = view.cells.iter().map(|cell| &cell.name).collect();
        assert_eq!(names.len(), view.row_labels.len() * view.column_labels.len());
        assert!(view.highlighted.iter().all(|cell| names.contains(cell)));
        for legal_move in position.legal_moves() {
            let cells = position.move_view(legal_move);
            assert!(cells.from.iter().chain(&cells.to).all(|cell| names.contains(cell)));
        }
    }
}

fn the_solver_agrees_with_brute_force<G: Game>(entry: &GameEntry<G>) {
    let Some(solve) = entry.solver else { return };
    let is_small = |position: &G| {
        let cells = position.view().cells;
        cells.len() <= 16 && cells.iter().filter(|cell| cell.piece.is_none()).count() <= 9
    };
    let mut checked = 0;
    for start in starts(entry).into_iter().filter(|start| start.view().cells.len() <= 16) {
        let mut truth = BruteForce::default();
        let positions = (0..6).flat_map(|seed| random_game(&start, seed));
        for position in positions.filter(|it| it.outcome().is_none() && is_small(it)) {
            let outcome = |plies: i64| {
                let verdicts = [Verdict::Loss, Verdict::Draw, Verdict::Win];
                verdicts[(plies.signum() + 1) as usize].outcome(position.seat_to_move())
            };
            // With no memory to speak of, the table is forever forgetting.
            for (all_moves, memory, threads) in [(true, 1 << 20, 1), (true, 0, 2), (false, 0, 1)] {
                let request = SolveRequest { all_moves, memory, threads, ..SolveRequest::new() };
                let (solution, text) =
                    (solve(&position, &request).unwrap(), position.position_text());
                assert_eq!(solution.outcome, outcome(truth.best(&position)), "{text}");
                let expected = if all_moves { position.legal_moves().len() } else { 1 };
                assert_eq!(solution.moves.len(), expected, "{text}");
                for (legal_move, reached) in solution.moves {
                    assert_eq!(reached, outcome(truth.plies(&position, legal_move)), "{text}");
                }
            }
            checked += 1;
        }
    }
    assert!(checked > 0, "the game needs a board small enough to check its solver on");
}
