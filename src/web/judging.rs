//! Reviews one move. The page asks for a game's moves in turn, and adds up what it is told.

use serde_json::{Value, json};

use super::message::{Answer, Refusal};
use super::scene::ShownMove;
use crate::game::{Control, Evaluation, Game, GameEntry, GameError, GameTree, Record};
use crate::review::{Reviewer, turns};
use crate::view::phrase;

/// The review of a record's last move, or null if it is stopped. `is_last` says that the game went
/// no further.
pub(super) fn judge<G: Game>(
    entry: &GameEntry<G>,
    reviewer: &mut Reviewer<G>,
    record: &Record<G>,
    is_last: bool,
    control: &Control,
) -> Answer {
    let last = turns(entry, &GameTree::bare(record)).pop();
    let mut turn = last.ok_or(Refusal(phrase!("the game has no such move")))?;
    turn.is_last = is_last;
    let Some(review) = reviewer.judge(&turn, control)? else { return Ok(Value::Null) };
    let (before, score) =
        (turn.record.current(), review.evaluation_for_first().map(Evaluation::value_and_unit));
    let better = if review.is_fault() { &review.best.moves[..] } else { &[] };
    let refuted = if review.judgement.is_some() { &review.played.moves[..] } else { &[] };
    Ok(json!({
        "chance_before": review.chance_before,
        "chance_after": review.chance_after,
        "score": score.map(|(value, unit)| json!({ "value": value, "unit": unit })),
        "accuracy": review.accuracy(),
        "weight": review.weight(),
        "judgement": review.judgement,
        "is_best": review.best.moves[0] == review.played.moves[0],
        "is_only_move": review.is_only_move,
        "verdict": review.verdict(entry.analysis.has_mates),
        "reason": review.reason.sentence,
        "better": shown(entry, before, better)?,
        "refutation": shown(entry, before, refuted)?.get(1..).unwrap_or_default(),
    }))
}

fn shown<G: Game>(
    entry: &GameEntry<G>,
    start: &G,
    moves: &[String],
) -> Result<Vec<ShownMove>, GameError> {
    let mut game = start.clone();
    let show = |text: &String| {
        let played = game.parse_move(text)?;
        let shown = ShownMove::new(entry, &game, played);
        game.play(played);
        Ok(shown)
    };
    moves.iter().map(show).collect()
}
