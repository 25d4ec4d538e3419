//! Edge templates: known virtual connections from a stone to its edge.

use super::bits::Bits;
use super::layout::{BoardLayout, Reach};
use crate::game::Seat;
use crate::grid::Point;
use crate::hex::geometry::Edge;

/// A stone `o` and its carrier, above the edge. Each also holds in a mirror. The tests prove them.
#[rustfmt::skip]
pub(super) const TEMPLATES: &[&[&str]] = &[
    &["  . o",
      " . . .",
      ". . . ."],
    &["     . o",
      "  . . . . .",
      " . . . . . .",
      ". . . . . . ."],
    &["     . o .",
      "  . . . . . .",
      " . . .   . . .",
      ". . . . . . . ."],
    &["        . o .",
      "     . . . . .",
      "  . . . . . . . .",
      " . . . . . . . . .",
      ". . . . . . . . . ."],
];

/// The carrier's cells as steps from the stone: half cells along the edge, and rows towards it.
pub(super) fn steps(template: &[&str]) -> impl Iterator<Item = (i32, i32)> {
    let stone = template[0].find('o').expect("a stone in the first row") as i32;
    (0..).zip(template).flat_map(move |(down, row)| {
        row.match_indices('.').map(move |(along, _)| (along as i32 - stone, down))
    })
}

/// Every way to lay a template against one edge of `seat`.
pub(super) fn along<const W: usize>(
    layout: &BoardLayout<W>,
    seat: Seat,
    edge: Edge,
) -> Vec<Reach<W>> {
    let (columns, rows) = (i32::from(layout.size.columns), i32::from(layout.size.rows));
    let (width, height) = if seat == Seat::First { (columns, rows) } else { (rows, columns) };
    // Columns and rows are as Black sees them with the edge at the bottom.
    let cell = |column: i32, row: i32| {
        ((0..width).contains(&column) && row >= 0).then(|| {
            let point = Point { column: column as u8, row: row as u8 };
            let cell = layout.cell(if seat == Seat::First { point } else { point.transposed() });
            if edge == Edge::Near { layout.cells - 1 - cell } else { cell }
        })
    };
    let lay = |template: &[&str], column: i32, facing: i32| {
        let row = height - template.len() as i32;
        let carrier = steps(template)
            .map(|(along, down)| cell(column + (facing * along - down) / 2, row + down));
        Some((cell(column, row)?, carrier.collect::<Option<Bits<W>>>()?))
    };
    let mut laid = Vec::new();
    for template in TEMPLATES {
        for column in 0..width {
            laid.extend([1, -1].into_iter().filter_map(|facing| lay(template, column, facing)));
        }
    }
    laid.dedup();
    laid
}
