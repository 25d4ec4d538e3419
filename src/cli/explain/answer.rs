//! What `explain` prints, as text and as JSON.

use serde_json::{Value, json};

use crate::game::{Choice, Game, GameEntry, after, expected_points};
use crate::terminal::wants_colour;
use crate::view::text::{Drawing, Wording};
use crate::view::{Candidate, Explanation, Mark, Phrase, Table, phrase};

/// A player's move and its reasons.
pub(super) struct Answer<'a, G: Game> {
    pub entry: &'a GameEntry<G>,
    pub game: &'a G,
    pub player: &'static str,
    pub choice: Choice<G::Move>,
    pub explanation: Explanation,
    pub opinions: Vec<Opinion>,
    pub wording: Wording,
}

/// The judgement of another move, which is the first of its candidates.
pub(super) struct Opinion {
    /// It comes from the file's game, and not from a question.
    pub is_played: bool,
    pub explanation: Explanation,
}

impl<G: Game> Answer<'_, G> {
    fn label(&self) -> String {
        (self.entry.notation.write)(self.game, self.choice.best)
    }

    pub fn text(&self) -> String {
        let Self { game, player, choice, explanation, wording, .. } = self;
        let (marks, view) = (&explanation.marks, game.view());
        let side = view.sides[game.seat_to_move()].clone();
        let heading = match choice.resigns {
            true => phrase!("{side} ({player}) resigns.", side, player = *player),
            false => {
                phrase!(
                    "{side} ({player}) plays {label}.",
                    side,
                    player = *player,
                    label = self.label()
                )
            }
        };
        // Marks describe the position after the move.
        let board = if marks.is_empty() { view } else { after(*game, choice.best).view() };
        let mut lines =
            Drawing { is_coloured: wants_colour(), marks, ..Drawing::default() }.lines(&board);
        let opinions = self.opinions.iter().map(|Opinion { is_played, explanation }| {
            let label = explanation.candidates[0].label.clone();
            match is_played {
                true => (phrase!("The game went on with {label}.", label), explanation),
                false => (phrase!("Why not {label}?", label), explanation),
            }
        });
        for (heading, explanation) in [(heading, explanation)].into_iter().chain(opinions) {
            lines.push(format!("\n{}", wording.say(&heading)));
            lines.extend(wording.lines(explanation));
        }
        lines.join("\n")
    }

    /// Scripts rely on this shape, so it is spelled out here, with every phrase as plain text.
    pub fn json(&self) -> String {
        let Explanation { summary, motifs, candidates, marks, tables, .. } = &self.explanation;
        let opinions = |is_played| {
            let chosen = self.opinions.iter().filter(move |opinion| opinion.is_played == is_played);
            chosen.map(|opinion| self.opinion_json(&opinion.explanation))
        };
        let object = json!({
            "summary": self.texts(summary),
            "motifs": motifs,
            "candidates": Value::from_iter(candidates.iter().map(|it| self.candidate_json(it))),
            "marks": Value::from_iter(marks.iter().map(|mark| self.mark_json(mark))),
            "tables": Value::from_iter(tables.iter().map(|table| self.table_json(table))),
            "played": opinions(true).next(),
            "why_not": Value::from_iter(opinions(false)),
            "game": G::NAME,
            "position": self.game.position_text(),
            "player": self.player,
            "move": self.game.move_text(self.choice.best),
            "label": self.label(),
            "resigns": self.choice.resigns,
        });
        format!("{object:#}")
    }

    fn opinion_json(&self, opinion: &Explanation) -> Value {
        let mut object = self.candidate_json(&opinion.candidates[0]);
        object["summary"] = json!(self.texts(&opinion.summary));
        object["motifs"] = json!(opinion.motifs);
        object
    }

    fn candidate_json(&self, candidate: &Candidate) -> Value {
        let thousandths = |chance: f32| (1000.0 * f64::from(chance)).round() / 1000.0;
        json!({
            "move": candidate.move_text,
            "label": candidate.label,
            "value": candidate.value,
            "unit": candidate.unit,
            "chance": expected_points(self.entry, candidate).map(thousandths),
            "line": candidate.line,
            "note": candidate.note.as_ref().map(|note| self.wording.say(note)),
            "replies": Value::from_iter(candidate.replies.iter().map(|it| self.candidate_json(it))),
        })
    }

    fn mark_json(&self, mark: &Mark) -> Value {
        let mut object = json!(mark);
        object["cells"] = json!(mark.cells());
        object["meaning"] = json!(self.wording.say(mark.meaning()));
        object
    }

    fn table_json(&self, table: &Table) -> Value {
        let row = |(label, figures): &(Phrase, _)| json!({ "label": self.wording.say(label), "figures": figures });
        json!({
            "title": self.wording.say(&table.title),
            "columns": self.texts(&table.columns),
            "rows": Value::from_iter(table.rows.iter().map(row)),
        })
    }

    fn texts(&self, phrases: &[Phrase]) -> Vec<String> {
        phrases.iter().map(|phrase| self.wording.say(phrase)).collect()
    }
}
