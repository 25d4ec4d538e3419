//! Lessons and practice for a player that learns.

use serde_json::{Value, json};

use super::limits;
use super::message::{Answer, Refusal};
use crate::game::{
    Control, Game, GameEntry, Learner, Limits, Outcome, Player, PlayerError, Record, Request, Seat,
    SolveRequest,
};
use crate::view::{Explanation, phrase};

/// The cells on all the lids that a page is sent: every box of a 3x3 game, fewer of a larger one.
const MOST_CELLS: usize = 6000;
/// Enough to solve the boards on which a learner can ever finish learning.
const FORESIGHT_NODES: u64 = 50_000;
const FORESIGHT_BYTES: usize = 4 << 20;

pub(super) fn learner<G: Game>(player: &mut dyn Player<G>) -> Result<&mut dyn Learner, Refusal> {
    player.as_learner().ok_or(Refusal(phrase!("this player has no memory")))
}

/// The result of best play from `start`, if it is quickly found.
pub(super) fn foresee<G: Game>(entry: &GameEntry<G>, start: &G) -> Option<Outcome> {
    let request = SolveRequest {
        nodes: Some(FORESIGHT_NODES),
        memory: FORESIGHT_BYTES,
        ..SolveRequest::new()
    };
    start.outcome().or_else(|| Some(entry.solver?(start, &request)?.outcome))
}

/// A learner's memory for the page to keep, and its shelf to draw. Null for other players.
pub(super) fn knowledge(learner: Option<&mut dyn Learner>) -> Answer {
    let Some(learner) = learner else { return Ok(Value::Null) };
    let mut shelf = learner.shelf();
    let cells = shelf.boxes.first().map_or(1, |first| first.board.cells.len());
    shelf.boxes.truncate(MOST_CELLS / cells);
    let memory = learner.memory()?;
    let is_full = memory.len() > limits::MOST_MEMORY_BYTES;
    Ok(json!({ "memory": memory, "shelf": shelf, "is_full": is_full }))
}

/// Teaches a finished game. The learner is first led through its own moves again, since the page
/// may have been reloaded, or moves taken back, after it drew them.
pub(super) fn learn<G: Game>(
    learner: &mut dyn Player<G>,
    record: &Record<G>,
    seats: &[Seat],
    has_resigned: bool,
) -> Answer {
    learner.new_game()?;
    let mut so_far = Record::new(record.start().clone());
    for &played in record.moves() {
        if seats.contains(&so_far.current().seat_to_move()) {
            let request = Request::new(&so_far, Limits::default());
            let request = Request { only_moves: &[played], is_replay: true, ..request };
            learner.choose(&request, &mut |_| {})?;
        }
        so_far.play(played);
    }
    if has_resigned {
        learner.choose(&Request::new(record, Limits::default()), &mut |_| {})?;
    }
    Ok(json!({ "explanation": learner.game_over(record)? }))
}

/// Plays a game in each of `seats`, and tells how the last one ended. It stops early if it resigns
/// before its first move, which leaves nothing to learn.
pub(super) fn practise<G: Game>(
    learner: &mut dyn Player<G>,
    start: &G,
    seats: Vec<Seat>,
    control: &Control,
) -> Answer {
    let (mut end, mut lesson) = (start.clone(), None);
    for seat in seats.into_iter().take_while(|_| !control.is_stopped()) {
        let record;
        (record, lesson) = play_against_random(learner, start, seat)?;
        end = record.current().clone();
        if record.moves().len() < 2 && end.outcome().is_none() {
            break;
        }
    }
    Ok(json!({ "board": end.view(), "explanation": lesson }))
}

fn play_against_random<G: Game>(
    learner: &mut dyn Player<G>,
    start: &G,
    seat: Seat,
) -> Result<(Record<G>, Option<Explanation>), PlayerError> {
    learner.new_game()?;
    let mut record = Record::new(start.clone());
    while record.current().outcome().is_none() {
        let next = if record.current().seat_to_move() == seat {
            let choice = learner.choose(&Request::new(&record, Limits::default()), &mut |_| {})?;
            (!choice.resigns).then_some(choice.best)
        } else {
            fastrand::choice(record.current().legal_moves())
        };
        let Some(next) = next else { break };
        record.play(next);
    }
    let lesson = learner.game_over(&record)?;
    Ok((record, lesson))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::players::testing::{seeded, start};
    use crate::tictactoe::{self, TicTacToe};

    #[test]
    fn a_shelf_is_said_to_be_full_just_when_practice_is_refused() {
        let mut player = seeded(&tictactoe::entry(), "matchbox", 1);
        let (start, control) = (start::<TicTacToe>("4"), Control::default());
        for (games, is_full) in [(10, false), (2500, true)] {
            practise(player.as_mut(), &start, vec![Seat::Second; games], &control).unwrap();
            let known = knowledge(player.as_learner()).unwrap();
            assert_eq!(known["is_full"], is_full);
            let more = limits::check_practice(1, known["memory"].as_str().unwrap());
            assert_eq!(more.is_err(), is_full);
        }
    }
}
