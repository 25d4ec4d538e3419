//! Small SVG charts, for HTML reports and for files of their own.

use maud::{Markup, PreEscaped, Render, html};

/// The colours of charts and pages, light and dark.
pub(super) const STYLE: &str = include_str!("chart.css");
/// The style sheet has this many colours for series.
const COLOURS: usize = 8;
const WIDTH: f64 = 860.0;
const RIGHT: f64 = WIDTH - 30.0;
const TOP: f64 = 10.0;
const PLOT_LEFT: f64 = 84.0;
const PLOT_BOTTOM: f64 = 240.0;
const NAME_WIDTH: f64 = 200.0;
const LONGEST_NAME: usize = 24;
const ROW_HEIGHT: f64 = 32.0;
const LEGEND_COLUMNS: usize = 4;
const LEGEND_ROW_HEIGHT: f64 = 20.0;
/// A longer series has a dot only at its end.
const MOST_DOTS: usize = 60;

/// Series of points joined by lines. Splice it into `html!`, or see [`LineChart::svg_file`].
#[derive(Default)]
pub(crate) struct LineChart<'a> {
    /// For screen readers and tooltips.
    pub title: &'a str,
    pub x_title: &'a str,
    pub y_title: &'a str,
    /// Those that have a name are listed in a legend.
    pub series: Vec<Series<'a>>,
    /// Dashed horizontal lines, each with a label.
    pub levels: Vec<(f64, &'a str)>,
    /// The values to show, if not all. Others are drawn at the edge.
    pub y_range: Option<[f64; 2]>,
}

pub(crate) struct Series<'a> {
    pub name: &'a str,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
    /// The ends of its error bar. An infinite one is drawn at the edge.
    pub interval: Option<[f64; 2]>,
}

impl Point {
    pub fn new(x: f64, y: f64) -> Self {
        Self { x, y, interval: None }
    }
}

impl LineChart<'_> {
    /// The text of an SVG file that needs no page around it.
    pub fn svg_file(&self) -> String {
        let paper =
            html! { style { (PreEscaped(STYLE)) } rect.paper width="100%" height="100%" {} };
        self.svg(paper).0 + "\n"
    }

    fn svg(&self, background: Markup) -> Markup {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let ends = points().filter_map(|point| point.interval).flatten();
        let levels = self.levels.iter().map(|&(value, _)| value);
        let all = points().map(|point| point.y).chain(ends).chain(levels);
        let y = Axis::around(self.y_range.unwrap_or_else(|| range(all)), [PLOT_BOTTOM, TOP]);
        let [first, last] = range(points().map(|point| point.x).chain([0.0]));
        let last = if last > first { last } else { 1.0 };
        let x = Axis { values: [first, last], places: [PLOT_LEFT, RIGHT] };
        let least_step = if points().all(|point| point.x.fract() == 0.0) { 1.0 } else { 0.0 };
        let named = self.series.iter().enumerate().filter(|(_, series)| !series.name.is_empty());
        let legend_height =
            named.clone().count().div_ceil(LEGEND_COLUMNS) as f64 * LEGEND_ROW_HEIGHT;
        let body = html! {
            (background)
            @for tick in y.ticks(0.0) {
                (line("grid", (PLOT_LEFT, tick.place), (RIGHT, tick.place)))
                (label("end", (PLOT_LEFT - 8.0, tick.place), &tick.label))
            }
            @for tick in x.ticks(least_step) {
                (label("middle", (tick.place, PLOT_BOTTOM + 14.0), &tick.label))
            }
            (label("middle", (PLOT_LEFT.midpoint(RIGHT), PLOT_BOTTOM + 32.0), self.x_title))
            g transform="rotate(-90)" {
                (label("middle", (-TOP.midpoint(PLOT_BOTTOM), 10.0), self.y_title))
            }
            @for &(value, text) in &self.levels {
                (line("level", (PLOT_LEFT, y.place(value)), (RIGHT, y.place(value))))
                (label("start", (PLOT_LEFT + 6.0, y.place(value) - 9.0), text))
            }
            @for (index, series) in self.series.iter().enumerate() {
                g style=(colour(index)) { (series.curve(x, y)) }
            }
            @for (slot, (index, series)) in named.enumerate() {
                @let left = PLOT_LEFT + (slot % LEGEND_COLUMNS) as f64 * 190.0;
                @let top = PLOT_BOTTOM + 52.0 + (slot / LEGEND_COLUMNS) as f64 * LEGEND_ROW_HEIGHT;
                g style=(colour(index)) { (line("line", (left, top), (left + 14.0, top))) }
                (label("start", (left + 20.0, top), &shortened(series.name)))
            }
        };
        svg(self.title, PLOT_BOTTOM + 42.0 + legend_height, body)
    }
}

impl Render for LineChart<'_> {
    fn render(&self) -> Markup {
        html! { .wide { (self.svg(html! {})) } }
    }
}

impl Series<'_> {
    fn curve(&self, x: Axis, y: Axis) -> Markup {
        let points: Vec<_> = self.points.iter().filter(|point| point.y.is_finite()).collect();
        let dotted = if points.len() > MOST_DOTS { &points[points.len() - 1..] } else { &points };
        html! {
            polyline.line points={
                @for point in &points { (x.place(point.x)) "," (y.place(point.y)) " " }
            } {}
            @for point in &self.points {
                @if let Some([low, high]) = point.interval {
                    @let (x, low, high) = (x.place(point.x), y.place(low), y.place(high));
                    path.line.error d={ "M" (x) " " (low) "h-4h8h-4V" (high) "h-4h8" } {}
                }
            }
            @for point in dotted {
                circle cx=(x.place(point.x)) cy=(y.place(point.y)) r="3" {
                    title { (self.name) " " (point.x as f32) ": " (point.y as f32) }
                }
            }
        }
    }
}

/// One row of [`intervals`].
pub(crate) struct Interval<'a> {
    pub name: &'a str,
    /// The index of the series whose colour it takes.
    pub colour: usize,
    /// The figures in words, for a tooltip.
    pub text: String,
    pub value: Option<f64>,
    /// An end that is missing is drawn as an arrow.
    pub ends: [Option<f64>; 2],
}

/// A forest plot: named values with their error bars, one below another, around a line at zero.
pub(crate) fn intervals(title: &str, rows: &[Interval<'_>]) -> Markup {
    let values = rows.iter().flat_map(|row| [row.ends[0], row.value, row.ends[1]]).flatten();
    let axis = Axis::around(range(values.chain([-5.0, 5.0])), [NAME_WIDTH, RIGHT]);
    let bottom = TOP + ROW_HEIGHT * rows.len() as f64;
    let body = html! {
        @for tick in axis.ticks(1.0) {
            @let class = if tick.label == "0" { "level" } else { "grid" };
            (line(class, (tick.place, TOP), (tick.place, bottom)))
            (label("middle", (tick.place, bottom + 12.0), &tick.label))
        }
        @for (index, row) in rows.iter().enumerate() {
            @let y = TOP + ROW_HEIGHT * (index as f64 + 0.5);
            g style=(colour(row.colour)) {
                title { (row.name) ": " (row.text) }
                text.name y=(y) dy="4" { (shortened(row.name)) }
                path.line d=(row.error_bar(axis, y)) {}
                @if let Some(value) = row.value { circle cx=(axis.place(value)) cy=(y) r="5" {} }
            }
        }
    };
    html! { .wide { (svg(title, bottom + 24.0, body)) } }
}

impl Interval<'_> {
    fn error_bar(&self, axis: Axis, y: f64) -> String {
        let ends = [(self.ends[0], axis.places[0], 8), (self.ends[1], axis.places[1], -8)];
        let [(left, left_cap), (right, right_cap)] = ends.map(|(end, edge, inward)| match end {
            Some(end) => (axis.place(end), format!("M{} {y}m0 -6v12", axis.place(end))),
            None => (edge, format!("M{edge} {y}m{inward} -6L{edge} {y}l{inward} 6")),
        });
        format!("M{left} {y}H{right}{left_cap}{right_cap}")
    }
}

/// The least and the greatest of the finite values, or zeros if there are none.
pub(crate) fn range(values: impl Iterator<Item = f64>) -> [f64; 2] {
    let ranges = values.filter(|value| value.is_finite()).map(|value| [value; 2]);
    ranges.reduce(|[low, high], [value, _]| [low.min(value), high.max(value)]).unwrap_or_default()
}

/// Maps a range of values onto a range of the picture.
#[derive(Clone, Copy)]
struct Axis {
    values: [f64; 2],
    places: [f64; 2],
}

struct Tick {
    label: String,
    place: f64,
}

impl Axis {
    /// An axis with a little room at each end of a range.
    fn around([low, high]: [f64; 2], places: [f64; 2]) -> Self {
        let room = if high > low { (high - low) * 0.08 } else { 1.0 };
        Self { values: [low - room, high + room], places }
    }

    fn place(self, value: f64) -> f64 {
        let ([low, high], [start, end]) = (self.values, self.places);
        let share = ((value - low) / (high - low)).clamp(0.0, 1.0);
        ((start + share * (end - start)) * 10.0).round() / 10.0
    }

    /// A handful of round values, at least `least_step` apart.
    fn ticks(self, least_step: f64) -> impl Iterator<Item = Tick> {
        let [low, high] = self.values;
        let least = ((high - low) / 8.0).max(least_step);
        let unit = 10_f64.powf(least.log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|digit| digit * unit);
        let step = steps.into_iter().find(|&step| step >= least).unwrap_or(10.0 * unit);
        let decimals = (-step.log10() - 1e-9).ceil().max(0.0) as usize;
        ((low / step).ceil() as i64..=(high / step).floor() as i64).map(move |count| {
            let value = count as f64 * step;
            Tick { label: format!("{value:.decimals$}"), place: self.place(value) }
        })
    }
}

fn svg(title: &str, height: f64, body: Markup) -> Markup {
    html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (WIDTH) " " (height) }
            role="img" aria-label=(title) { (body) }
    }
}

fn line(class: &str, (x1, y1): (f64, f64), (x2, y2): (f64, f64)) -> Markup {
    html! { line class=(class) x1=(x1) y1=(y1) x2=(x2) y2=(y2) {} }
}

fn label(anchor: &str, (x, y): (f64, f64), text: &str) -> Markup {
    html! { text x=(x) y=(y) dy="4" text-anchor=(anchor) { (text) } }
}

fn colour(series: usize) -> String {
    format!("color: var(--s{})", series % COLOURS)
}

fn shortened(name: &str) -> String {
    let mut short: String = name.chars().take(LONGEST_NAME).collect();
    short.extend((short.len() < name.len()).then_some('…'));
    short
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_at_any_scale() {
        let labels = |values, least_step| {
            let ticks = Axis { values, places: [0.0, 1.0] }.ticks(least_step);
            ticks.map(|tick| tick.label).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(labels([-130.0, 240.0], 0.0), "-100 -50 0 50 100 150 200");
        assert_eq!(labels([0.0115, 0.0175], 0.0), "0.012 0.013 0.014 0.015 0.016 0.017");
        assert_eq!(labels([0.0, 2.0], 1.0), "0 1 2");
    }

    #[test]
    fn missing_and_infinite_values_leave_a_sound_picture() {
        let unbounded = Point { x: 2.0, y: f64::INFINITY, interval: Some([3.0, f64::INFINITY]) };
        for points in
            [vec![], vec![Point::new(1.0, 5.0)], vec![Point::new(1.0, f64::NAN), unbounded]]
        {
            let series = vec![Series { name: "<a>", points }];
            let file = LineChart { series, ..LineChart::default() }.svg_file();
            assert!(file.starts_with("<svg xmlns=") && file.contains("&lt;a&gt;"), "{file}");
            assert!(!file.contains("NaN") && !file.contains("inf"), "{file}");
        }
    }
}
