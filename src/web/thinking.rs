//! Has a player choose a move, and passes on what it finds meanwhile.

use std::any::Any;
use std::collections::HashMap;
use std::time::Duration;

use serde_json::{Value, json};

use super::limits;
use super::message::{Answer, Refusal, ThinkLimits};
use crate::game::{
    Clock, Control, Evaluation, Game, GameEntry, Limits, Line, OptionKind, OptionSpec, Player,
    PlayerEntry, Record, Report, Request,
};
use crate::review::Reviewer;
use crate::view::{Candidate, Unit, phrase};

/// The option by which a player ranks several lines.
pub(super) const MULTI_PV: &str = "MultiPV";
/// Moves from cell to cell are drawn as arrows, of which a board has room for few.
const LINES_AS_ARROWS: i32 = 3;
/// Moves onto a cell are drawn as a heat map.
const LINES_AS_HEAT: i32 = 64;

/// Stops a task, and takes its progress reports.
pub(super) struct TaskHandle<'a> {
    pub control: &'a Control,
    pub progress: &'a dyn Fn(Value),
}

/// A tab's players, kept from move to move for their transposition tables and search trees.
#[derive(Default)]
pub(super) struct Players {
    /// Each is a `Box<dyn Player<G>>` for the game being played.
    by_name: HashMap<&'static str, Box<dyn Any>>,
    /// The game and its first position.
    kept_for: (&'static str, String),
    /// A `Reviewer<G>` for the game that was last reviewed.
    reviewer: Option<Box<dyn Any>>,
}

impl Players {
    /// The player, ready to go on with `record`.
    pub fn ready<G: Game>(
        &mut self,
        listed: &PlayerEntry<G>,
        record: &Record<G>,
    ) -> Result<&mut dyn Player<G>, Refusal> {
        let wanted = (G::NAME, record.start().position_text());
        if self.kept_for != wanted {
            *self = Self { kept_for: wanted, ..Self::default() };
        }
        let kept = self.by_name.entry(listed.name).or_insert_with(|| Box::new((listed.create)()));
        let player: &mut Box<dyn Player<G>> = kept.downcast_mut().expect("a player of this game");
        // The page announces no new game, so either seat's first turn stands for one.
        if record.moves().len() < 2 {
            player.new_game()?;
        }
        Ok(player.as_mut())
    }

    pub fn reviewer<G: Game>(&mut self, entry: &GameEntry<G>) -> &mut Reviewer<G> {
        self.reviewer.take_if(|kept| !kept.is::<Reviewer<G>>());
        let kept = self.reviewer.get_or_insert_with(|| Box::new(Reviewer::new(entry, None)));
        kept.downcast_mut().expect("a reviewer of this game")
    }
}

/// Sets how well the player plays, and with that how many lines it ranks. Both seats and the
/// hints may share one player, so this comes before every search.
pub(super) fn set_level<G: Game>(
    listed: &PlayerEntry<G>,
    player: &mut dyn Player<G>,
    game: &G,
    wanted: Option<usize>,
) -> Result<(), Refusal> {
    let full_strength = listed.levels.len().checked_sub(1);
    let level = wanted.or(full_strength);
    if let Some(level) = level {
        listed
            .levels
            .get(level)
            .ok_or(Refusal(phrase!("the player has no such level")))?
            .apply(player)?;
    }
    let options = player.options();
    let Ok(OptionSpec { kind: OptionKind::Spin(_, range), .. }) =
        OptionSpec::find(&options, MULTI_PV)
    else {
        return Ok(());
    };
    let lines = if level != full_strength {
        // A level's rating holds for a search of one line.
        1
    } else if game.legal_moves().into_iter().any(|each| game.move_view(each).from.is_some()) {
        LINES_AS_ARROWS
    } else {
        LINES_AS_HEAT
    };
    Ok(player.set_option(MULTI_PV, &lines.min(*range.end()).to_string())?)
}

pub(super) fn think<G: Game>(
    entry: &GameEntry<G>,
    player: &mut dyn Player<G>,
    record: &Record<G>,
    wanted: &ThinkLimits,
    handle: &TaskHandle<'_>,
) -> Answer {
    let game = record.current();
    // A record may go on from a draw that nobody claimed.
    if game.legal_moves().is_empty() {
        return Err(Refusal(phrase!("the game is over")));
    }
    let time = |milliseconds: u32| Duration::from_millis(milliseconds.into());
    limits::check_time(time(wanted.time))?;
    let mut limits =
        Limits { move_time: Some(time(wanted.time)), depth: wanted.depth, ..Limits::default() };
    limits.clocks[game.seat_to_move()] = wanted.clock.map(|(remaining, increment)| Clock {
        remaining: time(remaining),
        increment: time(increment),
        moves_to_go: None,
    });

    let request = Request { control: handle.control.clone(), ..Request::new(record, limits) };
    let choice = player.choose(&request, &mut |Report { depth, nodes, lines, .. }| {
        let candidates: Vec<_> =
            lines.iter().filter_map(|line| candidate(entry, game, line)).collect();
        (handle.progress)(json!({ "depth": depth, "nodes": nodes, "candidates": candidates }));
    })?;
    Ok(json!({
        "move": game.move_text(choice.best),
        "resigns": choice.resigns,
        "explanation": player.explain().unwrap_or_default(),
    }))
}

/// A line in the form in which explanations give one, so that the page draws both alike.
fn candidate<G: Game>(entry: &GameEntry<G>, game: &G, line: &Line<G::Move>) -> Option<Candidate> {
    let (value, unit) = line.evaluation.value_and_unit();
    let mut candidate = Candidate::new(game.move_text(*line.moves.first()?), value, unit);
    if let Some(visits) = line.visits {
        (candidate.value, candidate.unit) = (i64::try_from(visits).ok()?, Unit::Visits);
        candidate.chance = Some(chance(line.evaluation));
    }
    let mut reached = game.clone();
    for &played in &line.moves {
        candidate.line.push((entry.notation.write)(&reached, played));
        reached.play(played);
    }
    candidate.label.clone_from(&candidate.line[0]);
    (entry.present)(game, &mut candidate);
    Some(candidate)
}

/// What a tree search means by its score. See [`Line::visits`].
fn chance(evaluation: Evaluation) -> f32 {
    match evaluation {
        // Rounding must not pass a guess off as a proof.
        Evaluation::Centipawns(score) => (score.clamp(-99, 99) + 100) as f32 / 200.0,
        Evaluation::WinIn(_) => 1.0,
        Evaluation::LossIn(_) => 0.0,
    }
}
