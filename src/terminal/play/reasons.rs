//! Hints, and the answers to `why`.

use std::io;

use super::{Machine, Session};
use crate::game::{Finding, Game, PlayerError, Request};
use crate::terminal::typed_move;
use crate::view::text::Wording;
use crate::view::{Explanation, phrase, printable};

impl<G: Game> Session<'_, G> {
    pub(super) fn wording(&self) -> Wording {
        Wording { language: self.sitting.language, has_details: false }
    }

    pub(super) fn hint(&mut self) -> io::Result<()> {
        let (request, wording) = (Request::new(&self.record, self.sitting.limits), self.wording());
        let choice = self.sitting.adviser.player.choose(&request, &mut |_| {});
        self.sitting.adviser.write_notices(self.output)?;
        let Machine { name, player, .. } = &self.sitting.adviser;
        let best = match choice {
            Ok(choice) => choice.best,
            Err(error) => {
                let cause = printable(&error.to_string());
                return writeln!(self.output, "There is no hint: {cause}.");
            }
        };
        let label = (self.sitting.entry.notation.write)(self.record.current(), best);
        let advice = wording.say(&phrase!("Hint: {name} would play {label}.", name = *name, label));
        let explanation = player.explain().unwrap_or_default();
        writeln!(self.output, "{advice} {}", wording.say(&phrase!("Type 'why' for more.")))?;
        if let Some(reason) = explanation.summary.first() {
            writeln!(self.output, "{}", wording.say(reason))?;
        }
        self.reasons = Some((advice, explanation));
        Ok(())
    }

    /// `why`, `why details`, `why MOVE` and `why not MOVE`.
    pub(super) fn why(&mut self, question: &str) -> io::Result<()> {
        let question = question.trim_end_matches('?').trim();
        if question.is_empty() || question.eq_ignore_ascii_case("details") {
            return self.explain_last(!question.is_empty());
        }
        if self.ending.is_some() {
            return writeln!(self.output, "This game is over. Type 'undo' to ask about a move.");
        }
        match self.second_opinion(question.strip_prefix("not ").unwrap_or(question)) {
            Ok(opinion) => writeln!(self.output, "{}\n", self.wording().lines(&opinion).join("\n")),
            Err(error) => writeln!(self.output, "No answer: {}", printable(&error.to_string())),
        }
    }

    fn explain_last(&mut self, has_details: bool) -> io::Result<()> {
        let Some((heading, explanation)) = self.reasons.clone() else {
            let advice = if self.ending.is_some() { "" } else { " Try 'hint' first." };
            return writeln!(self.output, "There is no move to explain.{advice}");
        };
        if !explanation.marks.is_empty() {
            self.draw(&explanation.marks)?;
        }
        // Tables come first, so that on a small screen it is they that scroll away.
        for table in explanation.tables.iter().filter(|_| has_details) {
            writeln!(self.output, "{}\n", self.wording().table_lines(table).join("\n"))?;
        }
        writeln!(self.output, "{heading}\n{}\n", self.wording().lines(&explanation).join("\n"))
    }

    /// What the adviser thinks of a move that the person could play now.
    fn second_opinion(&mut self, text: &str) -> Result<Explanation, PlayerError> {
        let (entry, record, limits) = (&self.sitting.entry, &self.record, self.sitting.limits);
        let asked = typed_move::read(&entry.notation, record.current(), text)?;
        let adviser = self.sitting.adviser.player.as_mut();
        Finding::search(adviser, record, limits, &[])?
            .compare(asked, entry, adviser, record, limits)
    }
}
