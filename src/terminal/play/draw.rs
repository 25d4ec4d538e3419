//! Offers of a draw.

use super::{PlayError, Session, is_yes};
use crate::game::{Ending, Evaluation, Game, Limits, Outcome, Seat, Termination};
use crate::terminal::Prompt;

/// A machine agrees at any time if its chance is no more than this.
const WORSE: f64 = 0.42;
/// Once the game is this old, in plies, it also agrees if its chance is no more than `LEVEL`.
const LONG_GAME: usize = 60;
const LEVEL: f64 = 0.53;

impl<G: Game> Session<'_, G> {
    /// The person who is to move offers a draw.
    pub(super) fn offer_draw(&mut self, prompt: &mut dyn Prompt) -> Result<(), PlayError> {
        if !self.sitting.entry.has_draws {
            return Ok(writeln!(self.output, "{} has no draws.", self.sitting.entry.title)?);
        }
        let seat = self.record.current().seat_to_move();
        let is_accepted = if self.sitting.machines[!seat].is_some() {
            self.suits_machine()?
        } else {
            let question = format!(
                "{} offers a draw. Does {} accept? (yes/no)> ",
                self.side(seat),
                self.side(!seat)
            );
            is_yes(prompt.ask(&question, self.output)?)
        };
        if !is_accepted {
            return Ok(writeln!(self.output, "{} declines the draw.", self.who(!seat))?);
        }
        let reason = "the players agreed".to_owned();
        self.end_game(Ending { outcome: Outcome::Draw, termination: Termination::Rules, reason })
    }

    /// The adviser judges for it, so that neither a weak level nor a learner gives a won game away.
    fn suits_machine(&mut self) -> Result<bool, PlayError> {
        let (analysis, adviser) = (self.sitting.entry.analysis, &mut self.sitting.adviser);
        let limits = Limits { nodes: Some(analysis.nodes), ..Limits::default() };
        let report = adviser.player.analyse(&self.record, limits);
        let evaluation =
            report.map_err(|error| PlayError::Player(adviser.name, error))?.lines[0].evaluation;
        let chance = 1.0 - analysis.chance_of(evaluation);
        let is_played_out =
            self.plies_played() >= LONG_GAME || evaluation == Evaluation::Centipawns(0);
        Ok(chance <= if is_played_out { LEVEL } else { WORSE })
    }

    /// A game that was set up from a position may be older than its record.
    fn plies_played(&self) -> usize {
        let game = self.record.current();
        let numbered = 2 * (self.sitting.entry.move_number)(game).saturating_sub(1) as usize;
        self.record.moves().len().max(numbered + usize::from(game.seat_to_move() == Seat::Second))
    }
}
