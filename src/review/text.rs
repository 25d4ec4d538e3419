//! Reviews as text for the terminal.

use anstyle::{AnsiColor, Style};

use super::game::{GameReview, Tally};
use super::graph;
use super::habits::Habits;
use super::judgement::Judgement;
use super::moves::{MoveReview, percent};
use crate::game::Seat;

const MOST_MOMENTS: usize = 5;
const LINE_WIDTH: usize = 78;

/// The graph, each player's figures, and the few moves that mattered.
pub(crate) fn game(game: &GameReview, is_coloured: bool) -> String {
    let heading = [game.title(), game.details()].join("\n").trim_end().to_owned();
    if game.moves.is_empty() {
        return heading + "\nIt has no moves.\n";
    }
    let players = Seat::ALL.map(|seat| (game.name_and_side(seat), game.tally(seat)));
    let mut parts = vec![heading, graph::lines(game, is_coloured).join("\n"), table(&players)];
    let shown = moments(game);
    parts.extend(shown.iter().map(|&index| moment(game, index, is_coloured)));
    if shown.is_empty() {
        parts.push("No errors were found.".to_owned());
    }
    let listed = |label: &str, wanted: fn(&MoveReview) -> bool| {
        let others = game.moves.iter().enumerate().filter(|(index, _)| !shown.contains(index));
        let titles =
            others.filter(|(_, review)| wanted(review)).map(|(_, review)| review.title() + ",");
        let list = wrapped([format!("{label}:")].into_iter().chain(titles));
        list.strip_suffix(',').map(str::to_owned)
    };
    let missed = format!("Other missed {}s", game.forced_win);
    let lists = [
        listed("Other errors", |review| review.judgement.is_some()),
        listed(&missed, |review| review.is_missed_win),
        listed("Only moves that were found", |review| review.is_only_move),
    ];
    parts.push(lists.into_iter().flatten().collect::<Vec<_>>().join("\n"));
    parts.join("\n\n").trim_end().to_owned() + "\n"
}

/// A game in one line, for a list of a player's games.
pub(crate) fn brief(game: &GameReview, seats: &[Seat]) -> String {
    let figures = seats.iter().map(|&seat| {
        let [accuracy, inaccuracies, mistakes, blunders] = game.tally(seat).cells();
        format!(
            "As {}: {accuracy}, {inaccuracies} ?!, {mistakes} ?, {blunders} ??",
            game.sides[seat]
        )
    });
    format!("{}. {}\n", game.title(), figures.collect::<Vec<_>>().join(". "))
}

/// A player's figures, and their mistakes and blunders by kind.
pub(crate) fn habits(habits: &Habits) -> String {
    let mut text = format!("{}\n\n{}\n", habits.title(), table(&habits.rows()));
    let kinds = habits.kinds();
    let width = kinds.iter().map(|(kind, _)| kind.name().chars().count()).max();
    let Some(width) = width else { return text };
    text += &format!("\n{:width$}  Times  Points lost  The costliest\n", "Kind");
    for (kind, habit) in kinds {
        let examples = habit.examples.iter().map(|it| format!("{} in game {}", it.title, it.game));
        let (name, examples) = (kind.name(), examples.collect::<Vec<_>>().join(", "));
        text +=
            &format!("{name:width$}  {:5}  {:11.1}  {examples}\n", habit.count, habit.points_lost);
    }
    text
}

/// Pieces such as numbered moves, with lines broken only between them.
pub(crate) fn wrapped(pieces: impl IntoIterator<Item = String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        match lines.last_mut().filter(|line| line.len() + piece.len() < LINE_WIDTH) {
            Some(line) => line.extend([" ", &piece]),
            None => lines.push(piece),
        }
    }
    lines.join("\n")
}

/// The indexes of the turning point and the costliest faults, in the order of play. Inaccuracies are
/// among them only in a game with nothing worse.
fn moments(game: &GameReview) -> Vec<usize> {
    let (moves, turning_point) = (&game.moves, game.turning_point());
    let wanted = if moves.iter().any(MoveReview::is_serious) {
        MoveReview::is_serious
    } else {
        MoveReview::is_fault
    };
    let is_shown = |&index: &usize| wanted(&moves[index]) || turning_point == Some(index);
    let mut indexes: Vec<_> = (0..moves.len()).filter(is_shown).collect();
    let weight = |&index: &usize| moves[index].loss() + f64::from(turning_point == Some(index));
    indexes.sort_by(|one, other| weight(other).total_cmp(&weight(one)));
    indexes.truncate(MOST_MOMENTS);
    indexes.sort();
    indexes
}

fn moment(game: &GameReview, index: usize, is_coloured: bool) -> String {
    let review = &game.moves[index];
    let colour = match review.judgement {
        Some(Judgement::Blunder) => AnsiColor::Red,
        Some(Judgement::Mistake) => AnsiColor::Yellow,
        _ => AnsiColor::Cyan,
    };
    let style = if is_coloured { colour.on_default().bold() } else { Style::new() };
    let verdict = review.verdict(game.forced_win).unwrap_or_default();
    let mut text = format!("{style}{}  {verdict}{style:#}", review.title());
    text += if game.turning_point() == Some(index) { ", the turning point." } else { "." };
    if review.judgement.is_some() {
        let [before, after] = [review.chance_before, review.chance_after].map(percent);
        text += &format!(" {}'s chance fell from {before} to {after}.", game.sides[review.seat()]);
    }
    text += &format!("\n  {}", review.reason.sentence);
    text.extend(review.refutation().map(|line| format!("\n  Refutation: {line}")));
    text + &format!("\n  Better:     {}", review.best_line())
}

fn table(rows: &[(String, Tally)]) -> String {
    let width = rows.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
    let headings = Tally::headings();
    let line = |label: &str, cells: [String; 4]| {
        let cells = cells
            .iter()
            .zip(headings)
            .map(|(cell, heading)| format!("  {cell:>0$}", heading.len()));
        format!("{label:width$}{}", cells.collect::<String>())
    };
    let rows = rows.iter().map(|(label, tally)| line(label, tally.cells()));
    [line("", headings.map(str::to_owned))].into_iter().chain(rows).collect::<Vec<_>>().join("\n")
}
