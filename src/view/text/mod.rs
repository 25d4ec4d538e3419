//! Boards and explanations as lines of text, for the terminal and the protocols.

mod board;
mod explanation;

pub(crate) use board::Drawing;
pub(crate) use explanation::explanation_lines;
