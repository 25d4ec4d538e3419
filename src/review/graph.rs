//! A game's chances as a graph for the terminal.

use std::ops::Range;

use anstyle::{Ansi256Color, Style};

use super::game::GameReview;
use super::judgement::Judgement;
use crate::game::Seat;
use crate::view::phrase;

const MOST_COLUMNS: usize = 70;
const MOST_COLUMNS_A_MOVE: usize = 3;
/// On each side of the middle row.
const HALF_HEIGHT: i32 = 4;
const MARGIN: usize = 7;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const FILLED: u8 = 110;
const EMPTY: u8 = 237;
const EMPTY_MIDDLE: u8 = 239;

/// The first seat's chance after each move, then marks under the errors, then move numbers.
pub(super) fn lines(game: &GameReview, is_coloured: bool) -> Vec<String> {
    let (columns, chances) = (columns(game.moves.len()), game.chances());
    let (mut lines, even) = (Vec::new(), game.say(&phrase!("even")));
    for row in (-HALF_HEIGHT..=HALF_HEIGHT).rev() {
        let label = match row {
            0 => even.as_str(),
            HALF_HEIGHT => &game.sides[Seat::First],
            _ if row == -HALF_HEIGHT => &game.sides[Seat::Second],
            _ => "",
        };
        let cell = if is_coloured { block } else { bar };
        let cells: String = columns.iter().map(|moves| cell(chances[moves.end], row)).collect();
        let colour = |index| Some(Ansi256Color(index).into());
        let ground = if row == 0 { EMPTY_MIDDLE } else { EMPTY };
        let style = Style::new().fg_color(colour(FILLED)).bg_color(colour(ground));
        let style = if is_coloured { style } else { Style::new() };
        lines.push(format!("{label:>0$} {style}{cells}{style:#}", MARGIN - 1));
    }
    // A blunder's two question marks stand one above the other.
    for least in [Judgement::Mistake, Judgement::Blunder] {
        let marks = firsts(&columns).map(|moves| {
            let is_marked = game.moves[moves].iter().any(|review| review.judgement >= Some(least));
            if is_marked { '?' } else { ' ' }
        });
        let marks: String = marks.collect();
        lines.extend(marks.contains('?').then(|| " ".repeat(MARGIN) + &marks));
    }
    lines.push(format!(
        "{:>1$} {2}",
        game.say(&phrase!("move")),
        MARGIN - 1,
        numbers(game, &columns)
    ));
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

/// The moves that each column shows. A short game has several columns to a move.
fn columns(moves: usize) -> Vec<Range<usize>> {
    let width = match MOST_COLUMNS.checked_div(moves) {
        Some(0) => MOST_COLUMNS,
        each => moves * each.unwrap_or(0).min(MOST_COLUMNS_A_MOVE),
    };
    let first = |column| column * moves / width;
    (0..width).map(|column| first(column)..first(column + 1).max(first(column) + 1)).collect()
}

/// The same, with each move only in the first of its columns.
fn firsts(columns: &[Range<usize>]) -> impl Iterator<Item = Range<usize>> {
    let is_repeat = |index: usize| index > 0 && columns[index - 1] == columns[index];
    (0..columns.len())
        .map(move |index| if is_repeat(index) { 0..0 } else { columns[index].clone() })
}

/// An area that rises from the bottom.
fn block(chance: f64, row: i32) -> char {
    let rows_filled = chance * f64::from(2 * HALF_HEIGHT + 1) - f64::from(row + HALF_HEIGHT);
    EIGHTHS[(rows_filled.clamp(0.0, 1.0) * 8.0).round() as usize]
}

/// In plain ASCII, a bar up or down from the middle.
fn bar(chance: f64, row: i32) -> char {
    let height = ((chance - 0.5) * f64::from(2 * HALF_HEIGHT)).round() as i32;
    match row {
        0 => '-',
        _ if (height.min(0)..=height.max(0)).contains(&row) => '#',
        _ => ' ',
    }
}

/// Round move numbers, where there is room for them.
fn numbers(game: &GameReview, columns: &[Range<usize>]) -> String {
    let step = match game.moves.len() {
        ..=22 => 1,
        23..=130 => 5,
        _ => 10,
    };
    let mut text = String::new();
    for (column, moves) in firsts(columns).enumerate() {
        let mut places = game.moves[moves].iter().map(|review| review.number);
        let round = places.find(|it| it.seat == Seat::First && it.number.is_multiple_of(step));
        if let Some(place) = round.filter(|_| text.len() < column || column == 0) {
            text = format!("{text:column$}{}", place.number);
        }
    }
    text
}
