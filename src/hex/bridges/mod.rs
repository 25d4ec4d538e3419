//! The player `bridges`: a strategy in five stages that a person can follow.

mod explain;
mod route;
mod stages;
#[cfg(test)]
mod tests;

use stages::{Decision, Stage};

use super::count::{Crossing, Joins};
use super::rules::{Hex, Move};
use crate::game::{
    Choice, Effort, Evaluation, Explanation, Line, OptionSpec, Player, PlayerEntry,
    PlayerError, Report, Request, after,
};
use crate::players::{Budget, Dice, NoMove};

/// A lead of one stone is reported as one pawn would be.
const CENTIPAWNS_PER_STONE: i32 = 100;

/// The player, for Hex's list of players.
pub(super) fn entry() -> PlayerEntry<Hex> {
    PlayerEntry {
        name: "bridges",
        about: "builds a chain of bridges, and follows an A* route when it cannot",
        effort: Effort::FIXED,
        levels: Vec::new(),
        create: || Box::new(Bridges::default()),
    }
}

#[derive(Default)]
struct Bridges {
    dice: Dice,
    last: Option<(Hex, Decision)>,
}

fn evaluation(position: &Hex, decision: &Decision) -> Evaluation {
    match decision.stage {
        Stage::Win => Evaluation::WinIn(1),
        Stage::Fork => Evaluation::WinIn(3),
        _ => {
            let next = after(position, decision.best);
            let missing = |seat| {
                let crossing = Crossing { position: &next, seat, joins: Joins::Solid };
                i32::from(crossing.missing().unwrap_or_default())
            };
            let lead = missing(next.to_move) - missing(position.to_move);
            Evaluation::Centipawns(lead * CENTIPAWNS_PER_STONE)
        }
    }
}

impl Player<Hex> for Bridges {
    fn options(&self) -> Vec<OptionSpec> {
        vec![Dice::option()]
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), PlayerError> {
        Ok(self.dice.set_option(name, value)?)
    }

    fn new_game(&mut self) -> Result<(), PlayerError> {
        self.last = None;
        Ok(())
    }

    fn choose(
        &mut self,
        request: &Request<'_, Hex>,
        progress: &mut dyn FnMut(&Report<Move>),
    ) -> Result<Choice<Move>, PlayerError> {
        let position = request.record.current();
        let mut budget = Budget::new(request);
        let decision =
            stages::decide(request.record, &request.moves(), &mut budget, &mut self.dice)
                .ok_or(NoMove)?;
        let best = decision.best;
        let line = Line::new(evaluation(position, &decision), vec![best]);
        progress(&Report::new(1, budget.nodes(), request.control.elapsed(), vec![line]));
        self.last = Some((*position, decision));
        Ok(Choice::new(best))
    }

    fn explain(&self) -> Option<Explanation> {
        self.last.as_ref().map(|(position, decision)| explain::explain(position, decision))
    }
}
