//! Writes any player's reasons as lines of text.

use std::iter::once;

use super::columns;
use crate::view::{
    Candidate, Explanation, Language, Link, Mark, Phrase, Table, Unit, pawns, phrase,
};

/// Every reply on the smallest boards, and the best ones on the others.
const MOST_REPLIES: usize = 8;

/// How reasons are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Wording {
    pub language: Language,
    /// Adds the tables of figures.
    pub has_details: bool,
}

/// [`Wording::lines`] in English, without the details.
pub(crate) fn explanation_lines(explanation: &Explanation) -> Vec<String> {
    Wording::default().lines(explanation)
}

impl Wording {
    /// Reads the words that follow a command, such as `details it`.
    pub fn from_words(words: &str) -> Result<Self, String> {
        words.split_whitespace().try_fold(Self::default(), |wording, word| {
            match word.eq_ignore_ascii_case("details") {
                true => Ok(Self { has_details: true, ..wording }),
                false => Ok(Self { language: word.parse()?, ..wording }),
            }
        })
    }

    pub fn say(self, phrase: &Phrase) -> String {
        phrase.in_language(self.language)
    }

    /// The sentences, the moves weighed, the cells that matter and the figures, a blank line apart.
    pub fn lines(self, explanation: &Explanation) -> Vec<String> {
        let summary = explanation.summary.iter().map(|sentence| self.say(sentence)).collect();
        let marks = explanation.marks.iter().filter_map(|mark| self.mark_line(mark)).collect();
        let mut parts = vec![summary, self.candidate_lines(&explanation.candidates), marks];
        let tables = explanation.tables.iter().filter(|_| self.has_details);
        parts.extend(tables.map(|table| self.table_lines(table)));
        parts.retain(|part| !part.is_empty());
        parts.join(&String::new())
    }

    fn candidate_lines(self, candidates: &[Candidate]) -> Vec<String> {
        let label_width = widest(candidates.iter().map(|candidate| candidate.label.clone()));
        let worth_width = widest(candidates.iter().map(|candidate| self.say(&worth(candidate))));
        let mut lines = Vec::new();
        for candidate in candidates {
            let Candidate { label, line, numbered_line, note, replies, .. } = candidate;
            let line =
                (line.len() > 1).then(|| numbered_line.clone().unwrap_or_else(|| line.join(" ")));
            let note = note.as_ref().map(|note| format!("({})", self.say(note)));
            let details = line.into_iter().chain(note).collect::<Vec<_>>().join("  ");
            let worth = self.say(&worth(candidate));
            let row = format!("  {label:label_width$}  {worth:worth_width$}  {details}");
            lines.push(row.trim_end().to_owned());
            if !replies.is_empty() {
                let replies =
                    self.say(&phrase!("reply {replies}", replies = self.replies(replies)));
                lines.push(format!("  {:label_width$}  {replies}", ""));
            }
        }
        lines
    }

    /// Replies of equal worth share a clause: "b2 draws; a1 or c3 loses in 2 plies".
    fn replies(self, replies: &[Candidate]) -> String {
        let (shown, others) = replies.split_at(replies.len().min(MOST_REPLIES));
        let alike = shown.chunk_by(|one, other| (one.value, one.unit) == (other.value, other.unit));
        let clauses = alike.map(|group| {
            let labels = self.either(group.iter().map(|reply| &reply.label));
            format!("{labels} {}", self.say(&worth(&group[0])))
        });
        let rest = (!others.is_empty()).then(|| phrase!("{count} more", count = others.len()));
        clauses.chain(rest.map(|rest| self.say(&rest))).collect::<Vec<_>>().join("; ")
    }

    fn either<'a>(self, choices: impl IntoIterator<Item = &'a String>) -> String {
        let or = |one, other| self.say(&phrase!("{one} or {other}", one, other));
        choices.into_iter().cloned().reduce(or).unwrap_or_default()
    }

    fn mark_line(self, mark: &Mark) -> Option<String> {
        let ends = |link: &Link| {
            let (from, cells) = (link.from.clone(), self.either(&link.through));
            self.say(&match link.to.clone() {
                Some(to) => phrase!("{from} to {to} by {cells}", from, to, cells),
                None => phrase!("{from} to the edge by {cells}", from, cells),
            })
        };
        let list = match mark {
            Mark::Links { links, .. } => links.iter().map(ends).collect::<Vec<_>>().join("; "),
            _ => mark.cells().join(" "),
        };
        (!mark.cells().is_empty()).then(|| format!("{}: {list}", self.say(mark.meaning())))
    }

    pub fn table_lines(self, table: &Table) -> Vec<String> {
        let headings = table.columns.iter().map(|heading| self.say(heading));
        let mut rows = vec![once("  ".to_owned()).chain(headings).collect::<Vec<_>>()];
        for (label, figures) in &table.rows {
            rows.push([&[format!("  {}", self.say(label))], &figures[..]].concat());
        }
        once(self.say(&table.title)).chain(columns(&rows)).collect()
    }
}

/// A candidate's value in words.
fn worth(candidate: &Candidate) -> Phrase {
    let count = candidate.value.unsigned_abs();
    let worth = match (candidate.unit, candidate.value) {
        (Unit::Centipawns, value) => Phrase::verbatim(pawns(value)),
        (Unit::PliesToEnd, 0) => phrase!("draws"),
        (Unit::PliesToEnd, 1) => phrase!("wins in 1 ply"),
        (Unit::PliesToEnd, -1) => phrase!("loses in 1 ply"),
        (Unit::PliesToEnd, 2..) => phrase!("wins in {count} plies", count),
        (Unit::PliesToEnd, _) => phrase!("loses in {count} plies", count),
        (Unit::Estimate, value) => phrase!("{value} (unproved)", value = format!("{value:+}")),
        (Unit::Beads, 1) => phrase!("1 bead"),
        (Unit::Beads, _) => phrase!("{count} beads", count),
        (Unit::Distance, 1) => phrase!("1 stone to go"),
        (Unit::Distance, _) => phrase!("{count} stones to go", count),
        (Unit::Visits, 1) => phrase!("1 visit"),
        (Unit::Visits, _) => phrase!("{count} visits", count),
    };
    match (&candidate.score, candidate.chance) {
        (Some(score), _) => score.clone(),
        (None, Some(chance)) => {
            phrase!(
                "{percent}% to win, {worth}",
                percent = format!("{:3.0}", 100.0 * chance),
                worth
            )
        }
        (None, None) => worth,
    }
}

fn widest(texts: impl Iterator<Item = String>) -> usize {
    texts.map(|text| text.chars().count()).max().unwrap_or(0)
}
