//! Boards and explanations as text, and games against a person at a terminal.

mod board;
mod explanation;

pub(crate) use board::Drawing;
pub(crate) use explanation::explanation_lines;
