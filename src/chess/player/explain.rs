//! The last search, put into words.

use super::LastSearch;
use crate::chess::coach::{self, ChessCoach};
use crate::chess::eval::Evaluator;
use crate::chess::eval::classical::{self, TermValue};
use crate::chess::eval::nnue::Network;
use crate::chess::eval::wdl_model::{SMALLEST_CERTAINTY, WdlModel};
use crate::chess::notation::san;
use crate::chess::{Chess, Move, Position};
use crate::cpu::Baseline;
use crate::game::{Coach, Evaluation, Game, Line, Reason};
use crate::view::{Candidate, Explanation, Phrase, Table, pawns, phrase};

/// Smaller changes, in centipawns, are not worth a row.
const SMALLEST_CHANGE: i32 = 3;

pub(super) fn explanation(
    last_search: &LastSearch,
    evaluator: &Evaluator,
    network: Option<&Network>,
) -> Explanation {
    let LastSearch { record, report, rating, is_from_book, is_whole } = last_search;
    let game = record.current();
    let candidates: Vec<_> = report.lines.iter().map(|line| candidate(game, line)).collect();
    let (position, best) = (game.position(), &report.lines[0]);
    // Beside a proved result, no term matters.
    let changes = match best.evaluation {
        Evaluation::Centipawns(score) if score.abs() < SMALLEST_CERTAINTY => {
            changes_along(position, &best.moves)
        }
        _ => Vec::new(),
    };

    // A limited level's errors are on purpose, so only its move is to be trusted.
    let mut line = best.clone();
    if rating.is_some() && matches!(line.evaluation, Evaluation::Centipawns(_)) {
        line.moves.truncate(1);
    }
    let runner_up = report.lines.get(1).filter(|_| *is_whole && rating.is_none());
    let Reason { sentence, motifs, .. } =
        ChessCoach::new(evaluator.clone()).point(record, &line, runner_up);

    let label = candidates[0].label.clone();
    let book = is_from_book.then(|| phrase!("{label} comes from its opening book.", label));
    let mut summary: Vec<_> = book.into_iter().chain([sentence]).collect();
    summary.extend(coach::standing(position, best.evaluation));
    summary.push(
        Phrase::new("It searched {nodes} positions, to a depth of {depth}.")
            .with("nodes", report.nodes)
            .with("depth", report.depth),
    );
    summary.extend(rating.map(|rating| {
        Phrase::new("It was playing at about {rating} Elo, so it may have overlooked something.")
            .with("rating", rating)
    }));
    let mut tables = Vec::from_iter((!changes.is_empty()).then(|| change_table(&changes)));
    tables.extend(network.map(|network| network.worth_table(position)));
    Explanation { summary, motifs, candidates, tables, ..Explanation::default() }
}

fn candidate(game: &Chess, line: &Line<Move>) -> Candidate {
    let mut position = *game.position();
    let written = line.moves.iter().map(|&chosen| {
        let text = san(&position, chosen);
        position = position.after(chosen);
        text
    });
    let written: Vec<_> = written.collect();
    let (value, unit) = line.evaluation.value_and_unit();
    let mut candidate = Candidate {
        label: written[0].clone(),
        line: written,
        ..Candidate::new(game.move_text(line.moves[0]), value, unit)
    };
    coach::present(game, &mut candidate);
    candidate
}

/// A term of the classical evaluation at both ends of a line, for White.
struct TermChange {
    name: &'static str,
    before: i32,
    after: i32,
}

impl TermChange {
    fn gain(&self) -> i32 {
        self.after - self.before
    }
}

/// The terms that change along a line, the largest change first.
fn changes_along(start: &Position, moves: &[Move]) -> Vec<TermChange> {
    let end = end_of_line(start, moves);
    let wdl_model = WdlModel::of(start);
    let whole = classical::sum_of_terms(start);
    let lead = |term: &TermValue| wdl_model.normalized_within(term.white - term.black, whole);
    let mut changes: Vec<_> = (classical::terms(start).iter().zip(&classical::terms(&end)))
        // The turn passes back and forth, whatever the moves are.
        .filter(|(first, _)| !first.is_tempo())
        .map(|(first, last)| TermChange {
            name: first.name,
            before: lead(first),
            after: lead(last),
        })
        .filter(|change| change.gain().abs() >= SMALLEST_CHANGE)
        .collect();
    changes.sort_by_key(|change| -change.gain().abs());
    changes
}

/// Where a line leads. One that was cut off in the middle of an exchange gets its recaptures, or
/// it would seem to win or lose a piece.
fn end_of_line(start: &Position, moves: &[Move]) -> Position {
    let mut end = moves.iter().fold(*start, |position, &chosen| position.after(chosen));
    while let Some(&recapture) = (end.legal_moves().iter())
        .filter(|reply| moves.last().is_some_and(|last| last.to() == reply.to()))
        .filter(|&&reply| end.victim(reply).is_some() && end.see_at_least(Baseline, reply, 0))
        .min_by_key(|&&reply| end.mover(reply).role())
    {
        end = end.after(recapture);
    }
    end
}

fn change_table(changes: &[TermChange]) -> Table {
    let row = |change: &TermChange| {
        (Phrase::new(change.name), [change.before, change.after, change.gain()].map(pawns).to_vec())
    };
    Table {
        title: Phrase::new("Classical terms that change along the best line, for White"),
        columns: vec![Phrase::new("Now"), Phrase::new("At its end"), Phrase::new("Change")],
        rows: changes.iter().map(row).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_an_unfinished_exchange_nor_the_turn_counts_as_a_change() {
        let start: Position = "4k3/8/4p3/3n4/8/2N5/7P/4K3 w - -".parse().unwrap();
        let changes = changes_along(&start, &[start.parse_move("c3d5").unwrap()]);
        assert!(changes.iter().all(|change| change.gain().abs() < 150));
        let changes = changes_along(&start, &[start.parse_move("h2h3").unwrap()]);
        assert!(!changes.is_empty() && changes.iter().all(|change| change.name != "Tempo"));
    }
}
