//! A game's chances as an SVG graph, whose dots lead to the errors.

use maud::{Markup, html};

use super::{anchor, class};
use crate::game::Seat;
use crate::review::game::GameReview;
use crate::review::moves::percent;
use crate::view::phrase;

const WIDTH: f64 = 860.0;
const LEFT: f64 = 52.0;
const RIGHT: f64 = WIDTH - 12.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 192.0;
const MOST_NUMBERS: usize = 16;

pub(super) fn graph(game: &GameReview) -> Markup {
    let chances = game.chances();
    let x = |point: usize| (LEFT + (RIGHT - LEFT) * point as f64 / game.moves.len() as f64).round();
    let y = |chance: f64| (BOTTOM - (BOTTOM - TOP) * chance).round();
    let points =
        chances.iter().enumerate().map(|(point, &chance)| format!("{},{} ", x(point), y(chance)));
    let (points, middle) = (points.collect::<String>(), y(0.5));
    let least_step = game.moves.len().div_ceil(2 * MOST_NUMBERS) as u32;
    let step = if least_step == 1 { 1 } else { least_step.next_multiple_of(5) };
    let label = game.say(&phrase!("{side}'s chance after each move", side = game.sides.first));
    let even = game.say(&phrase!("even"));
    html! {
        .wide { svg.graph viewBox={ "0 0 " (WIDTH) " " (BOTTOM + 28.0) } role="group" aria-label=(label) {
            @for (chance, name) in [(1.0, &*game.sides.first), (0.5, &even), (0.0, &game.sides.second)] {
                line.grid x1=(LEFT) x2=(RIGHT) y1=(y(chance)) y2=(y(chance)) {}
                text x=(LEFT - 8.0) y=(y(chance)) dy="4" text-anchor="end" { (name) }
            }
            polygon.area points={ (LEFT) "," (middle) " " (points) (RIGHT) "," (middle) } {}
            polyline.line points=(points) {}
            @if let Some(index) = game.turning_point() {
                line.level x1=(x(index + 1)) x2=(x(index + 1)) y1=(TOP) y2=(BOTTOM) {}
            }
            @for (index, review) in game.moves.iter().enumerate() {
                @if review.seat() == Seat::First && review.number.number.is_multiple_of(step) {
                    text x=(x(index + 1)) y=(BOTTOM + 20.0) text-anchor="middle" { (review.number.number) }
                }
                @if review.is_fault() {
                    a class=(class(review)) href={ "#" (anchor(game.number, index)) } {
                        circle cx=(x(index + 1)) cy=(y(chances[index + 1]))
                            r=(if review.is_serious() { 6 } else { 4 }) {
                            title {
                                (review.title()) " " (percent(review.chance_before)) " → "
                                (percent(review.chance_after))
                            }
                        }
                    }
                }
            }
        } }
    }
}
