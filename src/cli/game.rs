//! The GAME argument, which picks the type that a verb runs with.

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};

use super::failure::bad_usage;
use crate::catalog;
use crate::game::{Game, GameEntry, GameVisitor};

const DEFAULT_GAME: &str = "chess";

/// A verb that works for any game.
pub(super) trait GameVerb {
    fn run_with<G: Game>(&self, entry: GameEntry<G>) -> anyhow::Result<()>;
}

#[derive(Args)]
pub(super) struct GameArgument {
    /// The game
    #[arg(value_name = "GAME", default_value = DEFAULT_GAME, ignore_case = true, value_parser = names())]
    game: String,
}

impl Default for GameArgument {
    fn default() -> Self {
        Self { game: DEFAULT_GAME.to_owned() }
    }
}

impl GameArgument {
    /// For a verb that reads the name itself.
    pub fn named(game: &str) -> Self {
        Self { game: game.to_owned() }
    }

    /// Runs `verb` with the game that was named.
    pub fn dispatch(&self, verb: &impl GameVerb) -> anyhow::Result<()> {
        let mut dispatch = Dispatch { name: &self.game, verb, result: None };
        catalog::for_each_game(&mut dispatch);
        let unknown = || Err(bad_usage(format!("there is no game '{}'", self.game)));
        dispatch.result.unwrap_or_else(unknown)
    }
}

struct Dispatch<'a, V> {
    name: &'a str,
    verb: &'a V,
    result: Option<anyhow::Result<()>>,
}

impl<V: GameVerb> GameVisitor for Dispatch<'_, V> {
    fn visit<G: Game>(&mut self, entry: GameEntry<G>) {
        if G::NAME.eq_ignore_ascii_case(self.name) {
            self.result = Some(self.verb.run_with(entry));
        }
    }
}

/// Every game's name, with its players as the help text.
fn names() -> PossibleValuesParser {
    struct Names(Vec<PossibleValue>);

    impl GameVisitor for Names {
        fn visit<G: Game>(&mut self, entry: GameEntry<G>) {
            let help = format!("{}. Players: {}", entry.title, entry.player_names().join(", "));
            self.0.push(PossibleValue::new(G::NAME).help(help));
        }
    }

    let mut names = Names(Vec::new());
    catalog::for_each_game(&mut names);
    PossibleValuesParser::new(names.0)
}

/// What each player does, for the long help of a verb that takes one.
pub(super) fn players_help() -> String {
    struct Players(Vec<String>);

    impl GameVisitor for Players {
        fn visit<G: Game>(&mut self, entry: GameEntry<G>) {
            for player in &entry.players {
                let line = format!("  {:11}{}", player.name, player.about);
                if !self.0.contains(&line) {
                    self.0.push(line);
                }
            }
        }
    }

    let mut players = Players(Vec::new());
    catalog::for_each_game(&mut players);
    format!("Players:\n{}", players.0.join("\n"))
}
