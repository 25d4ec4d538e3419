//! The losses of a run as an SVG picture.

use super::{Checkpoint, Losses};
use crate::view::chart::{LineChart, Point, Series, range};

/// Both losses against the passes so far.
pub(crate) fn loss_curve(Checkpoint { history, .. }: &Checkpoint) -> String {
    let series = |name, loss: fn(&Losses) -> f32| {
        let points = (1..).zip(history).map(|(pass, it)| Point::new(pass.into(), loss(it).into()));
        Series { name, points: points.collect() }
    };
    // The first training loss counts the untrained network's errors, and would flatten the rest.
    let losses = history.iter().flat_map(|losses| [losses.training, losses.held_out]);
    let chart = LineChart {
        title: "Loss curve",
        x_title: "Pass",
        y_title: "Loss",
        series: vec![series("training", |it| it.training), series("held out", |it| it.held_out)],
        y_range: Some(range(losses.skip(usize::from(history.len() > 1)).map(f64::from))),
        ..LineChart::default()
    };
    chart.svg_file()
}
