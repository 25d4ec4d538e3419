//! Lessons and practice for a player that learns.

use serde_json::{Value, json};

use super::message::Answer;
use crate::game::{Control, Game, Learner, Limits, Player, PlayerError, Record, Request, Seat};
use crate::view::Explanation;

/// The cells on all the lids that a page is sent: every box of a 3x3 game, fewer of a larger one.
const MOST_CELLS: usize = 6000;

/// A learner's memory for the page to keep, and its shelf to draw. Null for other players.
pub(super) fn knowledge(learner: Option<&mut dyn Learner>) -> Answer {
    let Some(learner) = learner else { return Ok(Value::Null) };
    let mut shelf = learner.shelf();
    let cells = shelf.boxes.first().map_or(1, |first| first.board.cells.len());
    shelf.boxes.truncate(MOST_CELLS / cells);
    Ok(json!({ "memory": learner.memory()?, "shelf": shelf }))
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
            learner.choose(&Request { only_moves: &[played], ..request }, &mut |_| {})?;
        }
        so_far.play(played);
    }
    if has_resigned {
        learner.choose(&Request::new(record, Limits::default()), &mut |_| {})?;
    }
    Ok(json!({ "explanation": learner.game_over(record)? }))
}

/// Plays a game in each of `seats`, and tells how the last one ended.
pub(super) fn practise<G: Game>(
    learner: &mut dyn Player<G>,
    start: &G,
    seats: Vec<Seat>,
    control: &Control,
) -> Answer {
    let (mut end, mut lesson) = (start.clone(), None);
    for seat in seats.into_iter().take_while(|_| !control.is_stopped()) {
        (end, lesson) = play_against_random(learner, start, seat)?;
    }
    Ok(json!({ "board": end.view(), "explanation": lesson }))
}

fn play_against_random<G: Game>(
    learner: &mut dyn Player<G>,
    start: &G,
    seat: Seat,
) -> Result<(G, Option<Explanation>), PlayerError> {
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
    Ok((record.current().clone(), learner.game_over(&record)?))
}
