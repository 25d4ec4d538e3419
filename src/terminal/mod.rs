//! Games against a person at a terminal.

mod level;
mod machine;
mod play;
mod prompt;
mod save;
mod typed_move;

pub(crate) use level::find_level;
pub(crate) use machine::Machine;
pub(crate) use play::{PlayError, Sitting};
pub(crate) use prompt::{Editor, Piped, Prompt, wants_colour};
