//! Writes any player's reasons as lines of text.

use crate::view::{Candidate, Explanation, Link, Mark, Table, Unit};

/// Every reply on the smallest boards, and the best ones on the others.
const MOST_REPLIES: usize = 8;

/// The sentences, the moves weighed, the cells that matter and the figures, a blank line apart.
pub(crate) fn explanation_lines(explanation: &Explanation) -> Vec<String> {
    let summary = explanation.summary.iter().map(ToString::to_string).collect();
    let marks = explanation.marks.iter().filter_map(mark_line).collect();
    let mut parts = vec![summary, candidate_lines(&explanation.candidates), marks];
    parts.extend(explanation.tables.iter().map(table_lines));
    parts.retain(|part| !part.is_empty());
    parts.join(&String::new())
}

/// A candidate's value in words.
fn worth(candidate: &Candidate) -> String {
    let counted =
        |count: u64, one, many| format!("{count} {}", if count == 1 { one } else { many });
    let size = candidate.value.unsigned_abs();
    let worth = match (candidate.unit, candidate.value) {
        (Unit::Centipawns, value) => format!("{:+.2}", value as f64 / 100.0),
        (Unit::PliesToEnd, 0) => "draws".to_owned(),
        (Unit::PliesToEnd, 1..) => format!("wins in {}", counted(size, "ply", "plies")),
        (Unit::PliesToEnd, _) => format!("loses in {}", counted(size, "ply", "plies")),
        (Unit::Estimate, value) => format!("{value:+} (unproved)"),
        (Unit::Beads, _) => counted(size, "bead", "beads"),
        (Unit::Distance, _) => format!("{} to go", counted(size, "stone", "stones")),
        (Unit::Visits, _) => counted(size, "visit", "visits"),
    };
    match candidate.chance {
        Some(chance) => format!("{:3.0}% to win, {worth}", 100.0 * chance),
        None => worth,
    }
}

fn candidate_lines(candidates: &[Candidate]) -> Vec<String> {
    let label_width = widest(candidates.iter().map(|candidate| candidate.label.clone()));
    let worth_width = widest(candidates.iter().map(worth));
    let mut lines = Vec::new();
    for candidate in candidates {
        let line = (candidate.line.len() > 1).then(|| candidate.line.join(" "));
        let note = candidate.note.as_ref().map(|note| format!("({note})"));
        let details = line.into_iter().chain(note).collect::<Vec<_>>().join("  ");
        let (label, worth) = (&candidate.label, worth(candidate));
        let row = format!("  {label:label_width$}  {worth:worth_width$}  {details}");
        lines.push(row.trim_end().to_owned());
        if !candidate.replies.is_empty() {
            lines.push(format!("  {:label_width$}  reply {}", "", replies(&candidate.replies)));
        }
    }
    lines
}

/// Replies of equal worth share a clause: "b2 draws; a1 or c3 loses in 2 plies".
fn replies(replies: &[Candidate]) -> String {
    let (shown, others) = replies.split_at(replies.len().min(MOST_REPLIES));
    let alike = shown.chunk_by(|one, other| (one.value, one.unit) == (other.value, other.unit));
    let clauses = alike.map(|group| {
        let labels: Vec<_> = group.iter().map(|reply| reply.label.as_str()).collect();
        format!("{} {}", labels.join(" or "), worth(&group[0]))
    });
    let rest = (!others.is_empty()).then(|| format!("{} more", others.len()));
    clauses.chain(rest).collect::<Vec<_>>().join("; ")
}

fn mark_line(mark: &Mark) -> Option<String> {
    let (cells, meaning) = (mark.cells(), mark.meaning());
    let ends = |Link { from, to, through }: &Link| {
        format!("{from} to {} by {}", to.as_deref().unwrap_or("the edge"), through.join(" or "))
    };
    let list = match mark {
        Mark::Links { links, .. } => links.iter().map(ends).collect::<Vec<_>>().join("; "),
        _ => cells.join(" "),
    };
    (!cells.is_empty()).then(|| format!("{meaning}: {list}"))
}

fn table_lines(table: &Table) -> Vec<String> {
    let headings: Vec<_> = table.columns.iter().map(ToString::to_string).collect();
    let mut rows = vec![(String::new(), &headings)];
    rows.extend(table.rows.iter().map(|(label, figures)| (label.to_string(), figures)));
    let label_width = widest(rows.iter().map(|(label, _)| label.clone()));
    let column_width = |column| widest(rows.iter().filter_map(|(_, row)| row.get(column).cloned()));

    let mut lines = vec![table.title.to_string()];
    for (label, figures) in &rows {
        let mut line = format!("  {label:label_width$}");
        for (column, figure) in figures.iter().enumerate() {
            line += &format!("  {figure:>0$}", column_width(column));
        }
        lines.push(line.trim_end().to_owned());
    }
    lines
}

fn widest(texts: impl Iterator<Item = String>) -> usize {
    texts.map(|text| text.chars().count()).max().unwrap_or(0)
}
