//! The player `bridges`: a strategy in five stages that a person can follow.

mod explain;
mod route;
mod stages;
#[cfg(test)]
mod tests;

use stages::{Decision, StrategyStage};

use super::count::{Crossing, Joins};
use super::rules::{Hex, Move};
use crate::game::{Choice, Effort, Evaluation, Line, PlayerEntry, Report, Request, after};
use crate::players::{NoMove, SeededRng, SimplePlayer, StopCondition};

/// A lead of one stone is reported as one pawn would be.
const CENTIPAWNS_PER_STONE: i32 = 100;

/// The player, for Hex's list of players.
pub(super) fn entry() -> PlayerEntry<Hex> {
    PlayerEntry {
        name: "bridges",
        about: "builds a chain of bridges, and follows an A* route when it cannot",
        effort: Effort::FIXED,
        levels: Vec::new(),
        create: || Box::new(SimplePlayer::new(choose, explain::explain)),
    }
}

fn choose(
    request: &Request<'_, Hex>,
    rng: &mut SeededRng,
    progress: &mut dyn FnMut(&Report<Move>),
) -> Result<(Choice<Move>, Decision), NoMove> {
    let mut stop = StopCondition::new(request);
    let decision =
        stages::decide(request.record, &request.moves(), &mut stop, rng).ok_or(NoMove)?;
    let line = Line::new(evaluation(&decision), vec![decision.best]);
    progress(&Report::new(1, stop.nodes(), request.control.elapsed(), vec![line]));
    Ok((Choice::new(decision.best), decision))
}

fn evaluation(decision: &Decision) -> Evaluation {
    match decision.stage {
        StrategyStage::Win => Evaluation::WinIn(1),
        StrategyStage::Fork => Evaluation::WinIn(3),
        _ => {
            let next = after(&decision.position, decision.best);
            let missing = |seat| {
                let crossing = Crossing { position: &next, seat, joins: Joins::Solid };
                i32::from(crossing.missing().unwrap_or_default())
            };
            let lead = missing(next.to_move) - missing(decision.position.to_move);
            Evaluation::Centipawns(lead * CENTIPAWNS_PER_STONE)
        }
    }
}
