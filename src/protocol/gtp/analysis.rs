//! The commands that show the player's analysis of a position.
//!
//! They leave swapping aside, since HexGui can show only what belongs to a cell.

use super::clock::bounded;
use super::{Arguments, Engine, Reply, spaced};
use crate::game::PlayerError;
use crate::view::text::{Wording, explanation_lines};
use crate::view::{Candidate, Explanation, Unit};

/// A search's result.
struct Analysis {
    best: String,
    explanation: Explanation,
}

impl Analysis {
    fn headline(&self) -> String {
        format!("Best: {}. {}", self.best, spaced(self.explanation.summary.first()))
    }
}

impl Engine {
    fn analyse(&mut self, arguments: Arguments<'_>) -> Result<Analysis, PlayerError> {
        let seat = self.side(arguments)?;
        self.board.check_unfinished()?;
        let record = self.board.record_for(seat, false);
        let choice = self.search(&record, bounded(self.limits))?;
        let best = (self.options.entry.notation.write)(record.current(), choice.best);
        Ok(Analysis { best, explanation: self.options.player.explain().unwrap_or_default() })
    }

    /// Each cell's heat, from 0 to 1.
    pub(super) fn heat_map(&mut self, arguments: Arguments<'_>) -> Reply {
        let analysis = self.analyse(arguments)?;
        let candidates = &analysis.explanation.candidates;
        let most_visits = candidates.iter().filter_map(visits).max().unwrap_or(0);
        let cells = candidates.iter().enumerate().map(|(rank, candidate)| {
            let heat = match visits(candidate) {
                // A search gives most visits to a few cells, and the root keeps the rest visible.
                Some(visits) if most_visits > 0 => (visits as f64 / most_visits as f64).sqrt(),
                _ => 1.0 - rank as f64 / candidates.len() as f64,
            };
            format!("{} {heat:.3}", candidate.move_text)
        });
        Ok(format!("INFLUENCE {}\nTEXT {}", spaced(cells), analysis.headline()))
    }

    /// HexGui asks for this when the solver refuses, and shows it in place of the refusal.
    pub(super) fn status_line(&mut self, arguments: Arguments<'_>) -> Reply {
        self.side(arguments)?;
        match self.unsolved.take() {
            Some((position, cause)) if position == *self.board.position() => {
                Ok(format!("Not solved: {cause}"))
            }
            _ => Ok(self.analyse(arguments)?.headline()),
        }
    }

    pub(super) fn chances(&mut self, arguments: Arguments<'_>) -> Reply {
        let percent = |candidate: &Candidate| Some(format!("{:.0}", candidate.chance? * 100.0));
        self.labels(arguments, "winning chances", percent)
    }

    pub(super) fn visits(&mut self, arguments: Arguments<'_>) -> Reply {
        self.labels(arguments, "visits", |candidate| Some(visits(candidate)?.to_string()))
    }

    /// Cells, best first, each followed by its label.
    fn labels(
        &mut self,
        arguments: Arguments<'_>,
        what: &str,
        label: impl Fn(&Candidate) -> Option<String>,
    ) -> Reply {
        let candidates = self.analyse(arguments)?.explanation.candidates;
        let pair = |cell: &Candidate| Some(format!("{} {}", cell.move_text, label(cell)?));
        let pairs = spaced(candidates.iter().filter_map(pair));
        if pairs.is_empty() { Err(format!("this player gave no {what}").into()) } else { Ok(pairs) }
    }

    pub(super) fn expected_line(&mut self, arguments: Arguments<'_>) -> Reply {
        let Analysis { best, explanation } = self.analyse(arguments)?;
        let leads = |candidate: &&Candidate| candidate.line.first() == Some(&best);
        let line = explanation.candidates.iter().find(leads).map(|leader| spaced(&leader.line));
        Ok(line.unwrap_or(best))
    }

    pub(super) fn explain(&mut self, arguments: Arguments<'_>) -> Reply {
        let Analysis { best, explanation } = self.analyse(arguments)?;
        Ok(format!("Best: {best}\n{}", explanation_lines(&explanation).join("\n")))
    }

    pub(super) fn why(&mut self, arguments: Arguments<'_>) -> Reply {
        let wording = Wording::from_words(arguments.text())?;
        let reasons =
            self.reasons.as_ref().ok_or("there is no move to explain; send genmove first");
        Ok(wording.lines(reasons?).join("\n"))
    }
}

fn visits(candidate: &Candidate) -> Option<i64> {
    (candidate.unit == Unit::Visits).then_some(candidate.value)
}
