//! `report.html`: Elo and loss against the positions played.

use indicatif::HumanCount;
use maud::html;

use super::gating::{Match, Outcome};
use super::history::{Generation, History};
use crate::view::chart::{LineChart, Point, Series};
use crate::view::html::{self, definitions, row, section, table};

const X_TITLE: &str = "Positions played, in millions";

pub(super) fn page(history: &History) -> String {
    let body = html! {
        (definitions(&summary(history)))
        (section("Strength", html! {
            (elo_chart(history))
            p.aside {
                "Error bars are 95% intervals. The sum of the promotions runs high, since a match \
                 stops on a lead; the matches against the start do not. A candidate is drawn \
                 at that sum plus its result against the best."
            }
        }))
        (section("Held-out loss", html! {
            (loss_chart(history))
            p.aside {
                "Each generation is measured on the newest games that are never trained on. Those \
                 change as it learns, so only the fall from before its training to after it is a gain."
            }
        }))
        (section("Generations", table(
            &["Generation", "Positions", "Loss before", "Loss after", "Against the best", "Result",
              "Against the start"],
            history.generations.iter().enumerate().rev().map(generation_row),
        )))
    };
    html::page(&format!("Training loop: {}", history.game), body)
}

fn summary(history: &History) -> Vec<(String, String)> {
    let best = match history.best() {
        0 => "the one that the loop started from".to_owned(),
        number => format!("generation {number}"),
    };
    let entries = [
        ("Positions", HumanCount(history.positions).to_string()),
        ("Generations", history.generations.len().to_string()),
        ("Best network", best),
    ];
    entries.map(|(label, value)| (label.to_owned(), value)).into()
}

fn millions(generation: &Generation) -> f64 {
    generation.positions as f64 / 1e6
}

fn elo_chart(history: &History) -> LineChart<'static> {
    let [mut promotions, mut anchors, mut candidates] =
        [(); 3].map(|()| vec![Point::new(0.0, 0.0)]);
    let (mut sum, mut variance) = (0.0, 0.0);
    for generation in &history.generations {
        let point = |elo: f64, margin: f64| Point {
            interval: Some([elo - margin, elo + margin]),
            ..Point::new(millions(generation), elo)
        };
        if let Some((elo, margin)) = generation.gating.and_then(|test| test.elo()) {
            candidates.push(point(sum + elo, margin));
            if generation.is_promoted() {
                (sum, variance) = (sum + elo, variance + margin * margin);
                promotions.push(point(sum, variance.sqrt()));
            }
        }
        let anchor = generation.anchor.and_then(|test| test.elo());
        anchors.extend(anchor.map(|(elo, margin)| point(elo, margin)));
    }
    let series = vec![
        Series { name: "candidates", points: candidates },
        Series { name: "sum of the promotions", points: promotions },
        Series { name: "against the start", points: anchors },
    ];
    let (title, y_title) = ("Elo against positions played", "Elo above the start");
    LineChart { title, x_title: X_TITLE, y_title, series, ..LineChart::default() }
}

fn loss_chart(history: &History) -> LineChart<'static> {
    let series = |name, index: usize| {
        let point = |it: &Generation| Some(Point::new(millions(it), it.losses?[index].into()));
        Series { name, points: history.generations.iter().filter_map(point).collect() }
    };
    let series = vec![series("before training", 0), series("after training", 1)];
    let (title, y_title) = ("Loss against positions played", "Loss");
    LineChart { title, x_title: X_TITLE, y_title, series, ..LineChart::default() }
}

fn generation_row((index, generation): (usize, &Generation)) -> maud::Markup {
    let loss = |index: usize| generation.losses.map(|losses| format!("{:.6}", losses[index]));
    let result = |test: Match| match test.outcome {
        None => "unfinished",
        Some(Outcome::Stronger) => "promoted",
        Some(Outcome::Unclear) => "not promoted",
        Some(Outcome::Weaker) => "weaker",
    };
    let cells = [
        Some(HumanCount(generation.positions).to_string()),
        loss(0),
        loss(1),
        generation.gating.map(|test| test.to_string()),
        generation.gating.map(|test| result(test).to_owned()),
        generation.anchor.map(|test| test.to_string()),
    ];
    row(&(index + 1).to_string(), cells.map(Option::unwrap_or_default))
}
