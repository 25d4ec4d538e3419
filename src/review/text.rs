//! Reviews as text for the terminal.

use anstyle::{AnsiColor, Style};

use super::game::{GameReview, Tally};
use super::graph;
use super::habits::Habits;
use super::judgement::Judgement;
use super::moves::{MoveReview, percent};
use crate::game::Seat;
use crate::view::{Language, Phrase, phrase};

const MOST_MOMENTS: usize = 5;
const LINE_WIDTH: usize = 78;

/// The graph, each player's figures, and the few moves that mattered.
pub(crate) fn game(game: &GameReview, is_coloured: bool) -> String {
    let heading = [game.title(), game.details()].join("\n").trim_end().to_owned();
    if game.moves.is_empty() {
        return format!("{heading}\n{}\n", game.say(&phrase!("It has no moves.")));
    }
    let players = Seat::ALL.map(|seat| (game.name_and_side(seat), game.tally(seat)));
    let mut parts =
        vec![heading, graph::lines(game, is_coloured).join("\n"), table(&players, game.language)];
    let shown = moments(game);
    parts.extend(shown.iter().map(|&index| moment(game, index, is_coloured)));
    if shown.is_empty() {
        parts.push(game.say(&phrase!("No errors were found.")));
    }
    let listed = |label: Phrase, wanted: fn(&MoveReview) -> bool| {
        let others = game.moves.iter().enumerate().filter(|(index, _)| !shown.contains(index));
        let titles =
            others.filter(|(_, review)| wanted(review)).map(|(_, review)| review.title() + ",");
        let list = wrapped([game.say(&label) + ":"].into_iter().chain(titles));
        list.strip_suffix(',').map(str::to_owned)
    };
    let missed =
        if game.has_mates { phrase!("Other missed mates") } else { phrase!("Other missed wins") };
    let lists = [
        listed(phrase!("Other errors"), |review| review.judgement.is_some()),
        listed(missed, |review| review.is_missed_win),
        listed(phrase!("Only moves that were found"), |review| review.is_only_move),
    ];
    parts.push(lists.into_iter().flatten().collect::<Vec<_>>().join("\n"));
    parts.join("\n\n").trim_end().to_owned() + "\n"
}

/// A game in one line, for a list of a player's games.
pub(crate) fn brief(game: &GameReview, seats: &[Seat]) -> String {
    let figures = seats.iter().map(|&seat| {
        let [accuracy, inaccuracies, mistakes, blunders] = game.tally(seat).cells();
        let side = game.say(&phrase!("As {side}", side = game.sides[seat]));
        format!("{side}: {accuracy}, {inaccuracies} ?!, {mistakes} ?, {blunders} ??")
    });
    format!("{}. {}\n", game.title(), figures.collect::<Vec<_>>().join(". "))
}

/// A player's figures, and their mistakes and blunders by kind.
pub(crate) fn habits(habits: &Habits) -> String {
    let mut text = format!("{}\n\n{}\n", habits.title(), table(&habits.rows(), habits.language));
    let kinds = habits.kinds();
    let names = Vec::from_iter(kinds.iter().map(|(kind, _)| habits.say(&kind.name())));
    let [kind, times, lost, costliest] = habits.headings();
    let Some(width) = names.iter().map(|name| name.chars().count()).max() else { return text };
    let (width, times_width, lost_width) = (width.max(kind.len()), times.len(), lost.len());
    text += &format!("\n{kind:width$}  {times}  {lost}  {costliest}\n");
    for (name, (_, habit)) in names.iter().zip(kinds) {
        let examples = habit.examples.iter().map(|it| {
            habits.say(&phrase!("{label} in game {number}", label = it.title, number = it.game))
        });
        let (count, lost) = (habit.count, habit.points_lost);
        let examples = examples.collect::<Vec<_>>().join(", ");
        text += &format!("{name:width$}  {count:times_width$}  {lost:lost_width$.1}  {examples}\n");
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
    let verdict = game.verdict(review).unwrap_or_default();
    let mut text = format!("{style}{}  {verdict}{style:#}", review.title());
    if game.turning_point() == Some(index) {
        text.extend([", ", &game.say(&phrase!("the turning point"))]);
    }
    text += ".";
    if review.judgement.is_some() {
        let [before, after] = [review.chance_before, review.chance_after].map(percent);
        let side = game.sides[review.seat()].clone();
        let fall = phrase!("{side}'s chance fell from {before} to {after}.", side, before, after);
        text.extend([" ", &game.say(&fall)]);
    }
    text += &format!("\n  {}", game.say(&review.reason.sentence));
    let [refutation, better] =
        [phrase!("Refutation"), phrase!("Better")].map(|it| game.say(&it) + ":");
    text.extend(review.refutation().map(|line| format!("\n  {refutation} {line}")));
    text + &format!("\n  {better:0$} {1}", refutation.len(), review.best_line())
}

fn table(rows: &[(String, Tally)], language: Language) -> String {
    let width = rows.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
    let headings = Tally::headings(language);
    let line = |label: &str, cells: [String; 4]| {
        let cells = cells
            .iter()
            .zip(&headings)
            .map(|(cell, heading)| format!("  {cell:>0$}", heading.len()));
        format!("{label:width$}{}", cells.collect::<String>())
    };
    let rows = rows.iter().map(|(label, tally)| line(label, tally.cells()));
    [line("", headings.clone())].into_iter().chain(rows).collect::<Vec<_>>().join("\n")
}
