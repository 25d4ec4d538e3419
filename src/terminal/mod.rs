//! Boards and explanations as text, and games against a person at a terminal.

mod board;
mod explanation;
mod play;
mod prompt;
mod save;
mod typed_move;

pub(crate) use board::Drawing;
pub(crate) use explanation::explanation_lines;
pub(crate) use play::{Machine, PlayError, Sitting};
pub(crate) use prompt::{Editor, Piped, Prompt};
