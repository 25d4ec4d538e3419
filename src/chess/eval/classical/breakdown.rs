//! The evaluation term by term, for people.

use super::trace::{Totals, Trace, TraceEntry};
use super::{Phase, ScaledLead, Term, TermKind, trace};
use crate::chess::board::{Color, Position};
use crate::chess::eval::wdl_model::WdlModel;
use crate::cpu::Baseline;
use crate::view::pawns;

/// What one heading of the evaluation is worth to each side, in centipawns, before scaling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TermValue {
    pub name: &'static str,
    pub white: i32,
    pub black: i32,
}

impl TermValue {
    /// Whether it is the worth of having the move, and so says nothing of where the pieces stand.
    pub fn is_tempo(&self) -> bool {
        self.name == Term::Tempo.heading()
    }
}

/// Every heading, in a fixed order. More is better for the side that has it.
pub(crate) fn terms(position: &Position) -> Vec<TermValue> {
    let (entries, phase) = (trace(Baseline, position), Phase::of(position));
    let value = |name| {
        let [white, black] = Color::ALL.map(|side| {
            totals(&entries, |entry| entry.side == side && entry.term.heading() == name).lead(phase)
        });
        TermValue { name, white, black: -black }
    };
    let unscaled = Term::ALL.iter().filter(|term| term.kind() != TermKind::Scale);
    let mut names: Vec<_> = unscaled.map(|term| term.heading()).collect();
    names.dedup();
    names.into_iter().map(value).collect()
}

fn scaled_lead(position: &Position) -> ScaledLead {
    let entries = trace(Baseline, position);
    ScaledLead::of(position, totals(&entries, |entry| entry.term.kind() != TermKind::Scale))
}

/// White's lead in all the [`terms`] together.
pub(crate) fn sum_of_terms(position: &Position) -> i32 {
    scaled_lead(position).lead
}

/// The table that `eval` prints.
pub(crate) fn lines(position: &Position) -> Vec<String> {
    let row = |name: &str, [white, black, net]: [&str; 3]| {
        format!("{name:<18}{white:>8}{black:>8}{net:>8}")
    };
    let scaled = scaled_lead(position);
    let wdl_model = WdlModel::of(position);
    let pawns = |part| pawns(wdl_model.normalized_within(part, scaled.lead));
    let mut lines = vec![row("Term", ["White", "Black", "Net"])];
    for TermValue { name, white, black } in terms(position) {
        lines.push(row(name, [&pawns(white), &pawns(black), &pawns(white - black)]));
    }
    lines.push(row("Sum", ["", "", &pawns(scaled.lead)]));
    lines.push(row("Scaling", ["", "", &format!("{}%", scaled.percent)]));
    lines.push(format!(
        "Classical evaluation: {} for White ({:.0}% middlegame)",
        wdl_model.pawns(scaled.value()),
        100.0 * Phase::of(position).middlegame_share()
    ));
    lines
}

fn totals(entries: &[TraceEntry], is_wanted: impl Fn(&TraceEntry) -> bool) -> Totals {
    let mut totals = Totals::default();
    for entry in entries.iter().filter(|entry| is_wanted(entry)) {
        totals.add(entry.side, entry.term, entry.cell, entry.times);
    }
    totals
}
