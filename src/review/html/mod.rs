//! A review as one HTML page that loads nothing. It is made piece by piece, so that a file of any
//! number of games need not be held in memory: the opening, each game, any habits, and the closing.

mod diagram;
mod graph;

use maud::{Markup, PreEscaped, html};

use super::game::{GameReview, Tally};
use super::habits::Habits;
use super::judgement::Judgement;
use super::moves::{MoveReview, percent};
use crate::game::Seat;
use crate::view::html::{page_in, row, table};
use crate::view::{Language, Phrase, phrase, printable};

pub(crate) const CLOSING: &str = "</body></html>\n";

pub(crate) fn opening(title: &str, language: Language) -> String {
    let say = |phrase: Phrase| phrase.in_language(language);
    let body = html! {
        style { (PreEscaped(include_str!("review.css"))) }
        (PreEscaped(include_str!("shapes.svg")))
        p.aside {
            (say(phrase!("A chance is a player's expected points. The diagrams show"))) " "
            span.behind { (say(phrase!("the move that was played in red"))) } ", "
            span.ahead { (say(phrase!("the better one in green"))) } "."
        }
    };
    page_in(language, title, body).trim_end_matches(CLOSING).to_owned() + "\n"
}

/// One game. Its boards have `bottom` nearest.
pub(crate) fn game(game: &GameReview, bottom: Seat) -> String {
    let players = Seat::ALL.map(|seat| (game.name_and_side(seat), game.tally(seat)));
    let turning_point = game.turning_point();
    piece(html! {
        section {
            h2 { (game.title()) }
            p.aside { (game.details()) }
            @if game.moves.is_empty() {
                p { (game.say(&phrase!("It has no moves."))) }
            } @else {
                (graph::graph(game))
                (figures(&players, game.language))
                (move_list(game))
                .cards {
                    @for (index, review) in game.moves.iter().enumerate() {
                        @if review.is_fault() { (card(game, index, turning_point, bottom)) }
                    }
                }
            }
        }
    })
}

/// A player's summary, which the style sheet moves to the top.
pub(crate) fn habits(habits: &Habits) -> String {
    let kinds = habits.kinds().into_iter().map(|(kind, habit)| {
        let examples = html! {
            @for it in &habit.examples {
                @let game = habits.say(&phrase!("Game {number}", number = it.game));
                " " a href={ "#" (anchor(it.game, it.index)) } title=(game) { (it.title) }
            }
        };
        let lost = format!("{:.1}", habit.points_lost);
        row(&habits.say(&kind.name()), [html! { (habit.count) }, html! { (lost) }, examples])
    });
    let (kinds, headings) = (kinds.collect::<Vec<_>>(), habits.headings());
    piece(html! {
        section.habits {
            h2 { (habits.title()) }
            (figures(&habits.rows(), habits.language))
            @if !kinds.is_empty() { (table(&headings.each_ref().map(String::as_str), kinds)) }
        }
    })
}

fn piece(markup: Markup) -> String {
    markup.0.lines().map(|line| printable(line) + "\n").collect()
}

fn anchor(game: usize, index: usize) -> String {
    format!("g{game}m{index}")
}

/// The class that gives a move its colour.
fn class(review: &MoveReview) -> &'static str {
    match review.judgement {
        Some(Judgement::Blunder) => "blunder",
        Some(Judgement::Mistake) => "mistake",
        Some(Judgement::Inaccuracy) => "inaccuracy",
        None if review.is_missed_win => "missed",
        None if review.is_only_move => "only",
        None => "",
    }
}

fn figures(rows: &[(String, Tally)], language: Language) -> Markup {
    let names = Tally::headings(language);
    let headings = [&[""][..], &names.each_ref().map(String::as_str)].concat();
    table(&headings, rows.iter().map(|(label, tally)| row(label, tally.cells())))
}

/// Every move, with its sentence as a tooltip. A fault links to its card.
fn move_list(game: &GameReview) -> Markup {
    html! {
        p.moves {
            @for (index, review) in game.moves.iter().enumerate() {
                @let is_numbered = index == 0 || review.seat() == Seat::First;
                @let link = review.is_fault().then(|| format!("#{}", anchor(game.number, index)));
                "\n" a class=(class(review)) href=[link] title=(game.say(&review.reason.sentence)) {
                    @if is_numbered { small { (review.number) } " " }
                    (review.marked_label())
                }
            }
        }
    }
}

fn card(game: &GameReview, index: usize, turning_point: Option<usize>, bottom: Seat) -> Markup {
    let (review, say) = (&game.moves[index], |phrase: Phrase| game.say(&phrase));
    html! {
        "\n" article.card id=(anchor(game.number, index)) {
            (diagram::diagram(review, bottom, game.language))
            div {
                h3 class=(class(review)) {
                    (review.title()) " " small { (game.verdict(review).unwrap_or_default()) }
                }
                @if turning_point == Some(index) { p { strong { (say(phrase!("The turning point"))) } } }
                p { (game.say(&review.reason.sentence)) }
                dl {
                    dt { (say(phrase!("{side}'s chance", side = game.sides[review.seat()]))) }
                    dd { (percent(review.chance_before)) " → " (percent(review.chance_after)) }
                    @if let Some(line) = review.refutation() {
                        dt { (say(phrase!("Refutation"))) } dd { (line) }
                    }
                    dt { (say(phrase!("Better"))) } dd { (review.best_line()) }
                }
            }
        }
    }
}
