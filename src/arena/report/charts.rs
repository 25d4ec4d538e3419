//! The report's charts, as inline SVG.

use super::{each, escape};
use crate::arena::standings::Snapshot;
use crate::arena::statistics::Rating;
use crate::arena::summary::{SprtState, Summary};

const WIDTH: f64 = 860.0;
const RIGHT: f64 = WIDTH - 30.0;
const TOP: f64 = 10.0;
const CURVE_LEFT: f64 = 56.0;
const CURVE_BOTTOM: f64 = 240.0;
const NAME_WIDTH: f64 = 200.0;
const LONGEST_NAME: usize = 24;
const ROW_HEIGHT: f64 = 32.0;
/// The style sheet has this many colours for engines.
const COLOURS: usize = 8;

/// Maps a range of values onto a range of the picture.
#[derive(Clone, Copy)]
struct Axis {
    values: [f64; 2],
    places: [f64; 2],
}

impl Axis {
    /// An axis that shows all of `values`, with a little room at each end.
    fn around(values: impl Iterator<Item = f64> + Clone, places: [f64; 2]) -> Self {
        let low = values.clone().fold(f64::INFINITY, f64::min);
        let high = values.fold(f64::NEG_INFINITY, f64::max);
        let room = if high > low { (high - low) * 0.08 } else { 1.0 };
        Self { values: [low - room, high + room], places }
    }

    fn place(self, value: f64) -> f64 {
        let ([low, high], [start, end]) = (self.values, self.places);
        let share = ((value - low) / (high - low)).clamp(0.0, 1.0);
        ((start + share * (end - start)) * 10.0).round() / 10.0
    }

    /// A handful of whole, round values, with their places.
    fn ticks(self) -> impl Iterator<Item = (i64, f64)> {
        let [low, high] = self.values;
        let steps = (0..12).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let step = steps.into_iter().find(|&step| (high - low) / step as f64 <= 8.0).unwrap_or(1);
        let counts = (low / step as f64).ceil() as i64..=(high / step as f64).floor() as i64;
        counts.map(move |count| (count * step, self.place((count * step) as f64)))
    }
}

fn svg(label: &str, height: f64, body: &str) -> String {
    format!(
        "<div class=\"wide\"><svg viewBox=\"0 0 {WIDTH} {height}\" role=\"img\" \
         aria-label=\"{label}\">\n{body}</svg></div>\n"
    )
}

fn line(class: &str, (x1, y1): (f64, f64), (x2, y2): (f64, f64)) -> String {
    format!("<line class=\"{class}\" x1=\"{x1}\" y1=\"{y1}\" x2=\"{x2}\" y2=\"{y2}\"/>")
}

fn text(anchor: &str, (x, y): (f64, f64), content: impl std::fmt::Display) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" dy=\"4\" text-anchor=\"{anchor}\">{content}</text>\n")
}

fn colour(engine: usize) -> String {
    format!("style=\"color: var(--s{})\"", engine % COLOURS)
}

/// How many engines a chart shows. In a duel the second would only mirror the first.
fn engines_shown(summary: &Summary) -> usize {
    if summary.duel().is_some() { 1 } else { summary.engines.len() }
}

/// Each engine's Elo and its interval. In a duel the second engine is the zero.
pub(super) fn ratings(summary: &Summary) -> String {
    let mut rows: Vec<_> =
        summary.engines.iter().take(engines_shown(summary)).enumerate().collect();
    rows.retain(|(_, engine)| engine.performance.rating.los.is_some());
    rows.sort_by(|(_, one), (_, other)| {
        other.performance.score.unwrap_or(0.0).total_cmp(&one.performance.score.unwrap_or(0.0))
    });
    if rows.is_empty() {
        return String::new();
    }
    let ratings = rows.iter().map(|(_, engine)| engine.performance.rating);
    let values = ratings.flat_map(|rating| [rating.elo_low, rating.elo, rating.elo_high]).flatten();
    let axis = Axis::around(values.chain([-5.0, 5.0]), [NAME_WIDTH, RIGHT]);
    let bottom = TOP + ROW_HEIGHT * rows.len() as f64;
    let grid = each(axis.ticks(), |(elo, x)| {
        let class = if elo == 0 { "level" } else { "grid" };
        line(class, (x, TOP), (x, bottom)) + &text("middle", (x, bottom + 12.0), elo)
    });
    let bars = each(rows.iter().enumerate(), |(row, &(index, engine))| {
        let y = TOP + ROW_HEIGHT * (row as f64 + 0.5);
        let mut name: String = engine.name.chars().take(LONGEST_NAME).collect();
        name.extend((name.len() < engine.name.len()).then_some('…'));
        let rating = engine.performance.rating;
        format!(
            "<g {}><title>{}: {rating}</title><text class=\"name\" y=\"{y}\" dy=\"4\">{}</text>{}</g>\n",
            colour(index),
            escape(&engine.name),
            escape(&name),
            error_bar(&rating, axis, y)
        )
    });
    let zero = summary.duel().map_or("its opponents".to_owned(), |duel| escape(&duel.opponent));
    svg("Ratings with their 95% intervals", bottom + 24.0, &(grid + &bars))
        + &format!(
            "<p class=\"aside\">Each engine's Elo against {zero}, with its 95% interval. \
             An arrow means that the games set no bound on that side.</p>"
        )
}

fn error_bar(rating: &Rating, axis: Axis, y: f64) -> String {
    let ends = [(rating.elo_low, axis.places[0], 8), (rating.elo_high, axis.places[1], -8)];
    let [(left, left_cap), (right, right_cap)] = ends.map(|(elo, edge, inward)| match elo {
        Some(elo) => (axis.place(elo), format!("M{} {y}m0 -6v12", axis.place(elo))),
        None => (edge, format!("M{edge} {y}m{inward} -6L{edge} {y}l{inward} 6")),
    });
    let dot =
        each(rating.elo, |elo| format!("<circle cx=\"{}\" cy=\"{y}\" r=\"5\"/>", axis.place(elo)));
    format!("<path class=\"line\" d=\"M{left} {y}H{right}{left_cap}{right_cap}\"/>{dot}")
}

/// A chart of values against the number of games.
struct Plot {
    games: Axis,
    values: Axis,
}

impl Plot {
    fn new(curve: &[Snapshot], values: impl Iterator<Item = f64> + Clone) -> Self {
        let last = curve.last().map_or(1.0, |point| point.games as f64);
        let games = Axis { values: [0.0, last], places: [CURVE_LEFT, RIGHT] };
        Self { games, values: Axis::around(values, [CURVE_BOTTOM, TOP]) }
    }

    fn points(&self, points: impl IntoIterator<Item = (u64, f64)>) -> String {
        each(points, |(games, value)| {
            format!("{},{} ", self.games.place(games as f64), self.values.place(value))
        })
    }

    fn curve(&self, engine: usize, points: &[(u64, f64)]) -> String {
        let end = each(points.last(), |&(games, value)| {
            let (x, y) = (self.games.place(games as f64), self.values.place(value));
            format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"3\"/>")
        });
        let points = self.points(points.iter().copied());
        format!("<g {}><polyline class=\"line\" points=\"{points}\"/>{end}</g>\n", colour(engine))
    }

    fn level(&self, value: f64, label: &str) -> String {
        let y = self.values.place(value);
        line("level", (CURVE_LEFT, y), (RIGHT, y))
            + &text("start", (CURVE_LEFT + 6.0, y - 9.0), label)
    }

    fn draw(&self, label: &str, unit: &str, body: &str) -> String {
        let across = each(self.values.ticks(), |(value, y)| {
            line("grid", (CURVE_LEFT, y), (RIGHT, y))
                + &text("end", (CURVE_LEFT - 8.0, y), format!("{value}{unit}"))
        });
        let along =
            each(self.games.ticks(), |(games, x)| text("middle", (x, CURVE_BOTTOM + 14.0), games));
        let caption = text("middle", (CURVE_LEFT.midpoint(RIGHT), CURVE_BOTTOM + 32.0), "games");
        svg(label, CURVE_BOTTOM + 42.0, &[&across, &along, &caption, body].concat())
    }
}

/// Each engine's share of its points as the match went on.
pub(super) fn scores(summary: &Summary, curve: &[Snapshot]) -> String {
    if curve.is_empty() {
        return String::new();
    }
    let engines = 0..engines_shown(summary);
    let series = |engine: usize| -> Vec<(u64, f64)> {
        let point = |point: &Snapshot| Some((point.games, 100.0 * point.tallies[engine].score()?));
        curve.iter().filter_map(point).collect()
    };
    let all: Vec<_> = engines.clone().map(series).collect();
    // The first few games swing too widely to set the scale.
    let settled = all.iter().flat_map(|points| &points[points.len() / 20..]).map(|point| point.1);
    let mut plot = Plot::new(curve, settled.chain([45.0, 55.0]));
    plot.values.values = plot.values.values.map(|percent| percent.clamp(-1.0, 101.0));
    let curves = each(engines.clone(), |engine| plot.curve(engine, &all[engine]));
    let legend = each(engines, |engine| {
        format!("<li {}>{}</li>", colour(engine), escape(&summary.engines[engine].name))
    });
    plot.draw("Score over time", "%", &(plot.level(50.0, "") + &curves))
        + &format!("<ul class=\"legend\">{legend}</ul>")
}

/// The log-likelihood ratio on its way between the bounds.
pub(super) fn sprt(sprt: &SprtState, curve: &[Snapshot]) -> String {
    let ratio =
        |point: &Snapshot| (point.games, sprt.test.log_likelihood_ratio(&point.tallies[0].pairs));
    let points: Vec<_> = std::iter::once((0, 0.0)).chain(curve.iter().map(ratio)).collect();
    let plot = Plot::new(curve, points.iter().map(|point| point.1).chain(sprt.bounds));
    let bounds = plot.level(sprt.bounds[0], "accept H0") + &plot.level(sprt.bounds[1], "accept H1");
    format!("<p>{}.</p>\n", sprt.text())
        + &plot.draw("The log-likelihood ratio over time", "", &(bounds + &plot.curve(0, &points)))
}
