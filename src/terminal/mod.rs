//! Boards and explanations as text, and games against a person at a terminal.

mod board;
mod explanation;
mod level;
mod machine;
mod play;
mod prompt;
mod save;
mod typed_move;

pub(crate) use board::{Drawing, wants_colour};
pub(crate) use explanation::explanation_lines;
pub(crate) use level::find_level;
pub(crate) use machine::Machine;
pub(crate) use play::{PlayError, Sitting};
pub(crate) use prompt::{Editor, Piped, Prompt};
