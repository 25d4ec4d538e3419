//! Says in a player's words what a move does, or what is wrong with it. See docs/reasons.md.
//!
//! - [`point`] and [`fault`] choose the sentence.
//! - [`combination`] finds what a line wins, in the terms of [`material`], and [`tactics`], [`pins`]
//!   and [`mates`] find how. [`draws`], [`threats`] and [`quiet`] cover lines that win nothing,
//!   and [`perpetual`] proves a perpetual check.
//! - [`probe`] runs the small searches that confirm a claim, and turns a PV into [`step`]s.
//! - [`scores`] writes scores and lines.
//!
//! A *deed* is a phrase that continues a sentence about a move, such as "wins the rook".

mod combination;
mod draws;
mod fault;
mod material;
mod mates;
mod perpetual;
mod pins;
mod point;
mod probe;
mod quiet;
mod scores;
mod step;
mod tactics;
#[cfg(test)]
mod tests;
mod threats;

pub(super) use scores::{present, standing};

use super::eval::Evaluator;
use super::eval::nnue::Network;
use super::{Chess, Move};
use crate::game::{Coach, Line, Reason, Record};
use probe::Prober;
use step::Step;

pub(super) struct ChessCoach {
    prober: Prober,
}

impl ChessCoach {
    pub fn new(evaluator: Evaluator) -> Self {
        Self { prober: Prober::new(evaluator) }
    }

    pub fn with_built_in_network() -> Box<dyn Coach<Chess>> {
        Box::new(Self::new(Evaluator::network(Network::built_in())))
    }
}

impl Coach<Chess> for ChessCoach {
    fn point(
        &mut self,
        record: &Record<Chess>,
        line: &Line<Move>,
        runner_up: Option<&Line<Move>>,
    ) -> Reason {
        self.prober.forget();
        let runner_up = runner_up.map(|other| other.evaluation);
        point::point(&mut self.prober, record.current(), last_step(record), line, runner_up)
    }

    fn fault(&mut self, record: &Record<Chess>, played: &Line<Move>, best: &Line<Move>) -> Reason {
        self.prober.forget();
        fault::fault(&mut self.prober, record.current(), last_step(record), played, best)
    }
}

/// The opponent's last move, which tells a recapture from a gain.
fn last_step(record: &Record<Chess>) -> Option<Step> {
    let (&last, earlier) = record.moves().split_last()?;
    let before = earlier.iter().fold(*record.start().position(), |at, &played| at.after(played));
    Some(Step::new(&before, last))
}
