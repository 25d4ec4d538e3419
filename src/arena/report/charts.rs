//! The report's charts.

use maud::{Markup, html};

use crate::arena::standings::Snapshot;
use crate::arena::summary::{Engine, Summary};
use crate::arena::tally::Test;
use crate::statistics::Rating;
use crate::view::chart::{self, Interval, LineChart, Point, Series};

/// The engines that a chart shows. In a duel the second would only mirror the first.
fn engines_shown(summary: &Summary) -> &[Engine] {
    if summary.duel().is_some() { &summary.engines[..1] } else { &summary.engines }
}

/// Each engine's Elo and its interval. In a duel the second engine is the zero.
pub(super) fn ratings(summary: &Summary) -> Markup {
    let mut engines: Vec<_> = engines_shown(summary).iter().enumerate().collect();
    engines.retain(|(_, engine)| {
        let Rating { elo_low, elo_high, .. } = engine.performance.rating;
        elo_low.or(elo_high).is_some()
    });
    engines.sort_by(|(_, one), (_, other)| {
        other.performance.rating.rank_order(&one.performance.rating)
    });
    let rows = engines.into_iter().map(|(colour, Engine { name, performance, .. })| {
        let rating = performance.rating;
        let ends = [rating.elo_low, rating.elo_high];
        Interval { name, colour, text: rating.to_string(), value: rating.elo, ends }
    });
    let rows: Vec<_> = rows.collect();
    html! {
        @if !rows.is_empty() {
            (chart::intervals("Ratings with their 95% intervals", &rows))
            p.aside {
                "Each engine's Elo against "
                (summary.duel().map_or("the mean", |duel| &duel.opponent))
                ", with its 95% interval. An arrow means that the games set no bound on that side."
            }
        }
    }
}

/// Each engine's share of its points as the match went on.
pub(super) fn scores(summary: &Summary, curve: &[Snapshot]) -> Markup {
    let series = engines_shown(summary).iter().enumerate().map(|(index, engine)| {
        let point =
            |at: &Snapshot| Some(Point::new(at.games as f64, 100.0 * at.tallies[index].score()?));
        Series { name: &engine.name, points: curve.iter().filter_map(point).collect() }
    });
    let series: Vec<_> = series.collect();
    // The first few games swing too widely to set the scale.
    let settled = series.iter().flat_map(|series| &series.points[series.points.len() / 20..]);
    let chart = LineChart {
        title: "Score over time",
        x_title: "games",
        y_title: "score, %",
        y_range: Some(chart::range(settled.map(|point| point.y).chain([45.0, 55.0]))),
        levels: vec![(50.0, "")],
        series,
    };
    html! { @if !curve.is_empty() { (chart) } }
}

/// The LLR on its way between the SPRT's bounds.
pub(super) fn sprt(summary: &Summary, curve: &[Snapshot]) -> Markup {
    let Some(sprt) = &summary.sprt else { return html! {} };
    let test = Test { sprt: sprt.test, is_trinomial: sprt.is_trinomial };
    let llr =
        |at: &Snapshot| Point::new(at.games as f64, test.log_likelihood_ratio(&at.tallies[0]));
    let points = std::iter::once(Point::new(0.0, 0.0)).chain(curve.iter().map(llr)).collect();
    let chart = LineChart {
        title: "The log-likelihood ratio over time",
        x_title: "games",
        y_title: "LLR",
        series: vec![Series { name: "", points }],
        levels: vec![(sprt.bounds[0], "accept H0"), (sprt.bounds[1], "accept H1")],
        y_range: None,
    };
    html! { p { (sprt.text()) "." } (chart) }
}
