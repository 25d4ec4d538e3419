//! Boards and explanations as lines of text, for the terminal and the protocols.

mod board;
mod explanation;

pub(crate) use board::Drawing;
pub(crate) use explanation::{Wording, explanation_lines};

/// Rows as aligned lines: the first column to the left, and the others to the right.
pub(crate) fn columns<Row: AsRef<[String]>>(rows: &[Row]) -> Vec<String> {
    let mut widths = Vec::new();
    for row in rows.iter().map(Row::as_ref) {
        widths.resize(widths.len().max(row.len()), 0);
        widths
            .iter_mut()
            .zip(row)
            .for_each(|(width, cell)| *width = cell.chars().count().max(*width));
    }
    let cell = |(index, (text, &width)): (usize, (&String, &usize))| {
        if index == 0 { format!("{text:width$}") } else { format!("  {text:>width$}") }
    };
    let line =
        |row: &Row| row.as_ref().iter().zip(&widths).enumerate().map(cell).collect::<String>();
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect()
}
