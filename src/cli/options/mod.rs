//! The groups of options that several verbs share.

mod file;
mod limits;
mod player;
mod position;
mod settings;

pub(super) use limits::LimitOptions;
pub(super) use player::{MEMORY, PlayerOptions, option_failure, print_notices};
pub(super) use position::PositionOptions;
pub(super) use settings::SettingsOptions;
