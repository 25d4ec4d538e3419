//! Reviews as JSON. Scripts rely on this shape, so it is spelled out here.

use serde_json::{Value, json};

use super::game::{GameReview, Tally};
use super::habits::{Example, Habit, Habits, Kind};
use super::moves::MoveReview;
use crate::game::{Evaluation, Phase, Seat};

pub(crate) fn game(game: &GameReview) -> Value {
    let tallies = Seat::ALL.map(|seat| game.tally(seat));
    json!({
        "number": game.number,
        "players": Seat::ALL.map(|seat| game.heading.players[seat].as_ref().unwrap_or(&game.sides[seat])),
        "result": game.heading.outcome.map(|outcome| outcome.to_string()),
        "event": game.heading.event,
        "date": game.heading.date,
        "accuracy": tallies.map(|tally| accuracy(&tally)),
        "counts": tallies.map(|tally| counts(&tally)),
        "turning_point": game.turning_point(),
        "moves": Value::from_iter(game.moves.iter().map(|review| one_move(game, review))),
    })
}

fn one_move(game: &GameReview, review: &MoveReview) -> Value {
    let score = review.evaluation_for_first().map(Evaluation::value_and_unit);
    json!({
        "number": review.number.number,
        "seat": review.seat(),
        "position": review.position,
        "move": review.played.moves[0],
        "label": review.played.labels[0],
        "best": review.best.moves[0],
        "best_line": review.best.labels,
        "refutation": if review.judgement.is_some() { &review.played.labels[1..] } else { &[] },
        "chance_before": review.chance_before,
        "chance_after": review.chance_after,
        "score": score.map(|(value, unit)| json!({ "value": value, "unit": unit })),
        "judgement": review.judgement,
        "missed_win": review.is_missed_win,
        "only_move": review.is_only_move,
        "motifs": review.reason.motifs,
        "comment": game.say(&review.reason.sentence),
    })
}

pub(crate) fn habits(habits: &Habits) -> Value {
    let [losses, draws, wins] = habits.results;
    let phase = |(phase, tally): (&Phase, &Tally)| json!({ "phase": phase.name(), "accuracy": accuracy(tally), "counts": counts(tally) });
    json!({
        "name": habits.name,
        "games": habits.games,
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "accuracy": accuracy(&habits.overall),
        "counts": counts(&habits.overall),
        "phases": Value::from_iter(habits.phases.iter().map(phase)),
        "kinds": Value::from_iter(habits.kinds().into_iter().map(kind)),
    })
}

fn kind((kind, habit): (Kind, &Habit)) -> Value {
    let example = |it: &Example| json!({ "game": it.game, "index": it.index, "label": it.title });
    json!({
        "motif": kind.motif,
        "missed": kind.is_missed,
        "material": kind.is_plain_material,
        "count": habit.count,
        "points_lost": (habit.points_lost * 1000.0).round() / 1000.0,
        "examples": Value::from_iter(habit.examples.iter().map(example)),
    })
}

fn accuracy(tally: &Tally) -> Option<f64> {
    tally.accuracy().map(|accuracy| (accuracy * 10.0).round() / 10.0)
}

fn counts(tally: &Tally) -> Value {
    let [inaccuracies, mistakes, blunders] = tally.errors;
    json!({
        "moves": tally.moves,
        "inaccuracies": inaccuracies,
        "mistakes": mistakes,
        "blunders": blunders,
        "missed_wins": tally.missed_wins,
        "only_moves": tally.only_moves,
    })
}
