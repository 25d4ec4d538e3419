//! The groups of options that several verbs share.

mod file;
mod language;
mod limits;
mod move_number;
mod player;
mod position;
mod settings;

use clap::Args;
pub(super) use language::LanguageOption;
pub(super) use limits::LimitOptions;
pub(super) use player::{MEMORY, PlayerOptions, name_and_value, option_failure, print_notices};
pub(super) use position::PositionOptions;
pub(super) use settings::SettingsOptions;

// What a verb needs in order to have a built-in player search a position. Not a doc comment,
// which clap would take for the verb's own help.
#[derive(Args)]
pub(super) struct SearchOptions {
    #[command(flatten)]
    pub position: PositionOptions,
    #[command(flatten)]
    pub limits: LimitOptions,
    #[command(flatten)]
    pub player: PlayerOptions,
}
