//! The GAME argument, which picks the type that a verb runs with.

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, Args};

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
    #[arg(value_name = "GAME", default_value = DEFAULT_GAME, ignore_case = true, value_parser = names(None))]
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

/// What a verb needs, and only some games have.
#[derive(Clone, Copy)]
pub(super) enum Need {
    Solver,
    Player(&'static str),
}

impl Need {
    /// Makes GAME required, and its help list only the games that will do. The others still parse,
    /// so that the verb can say why it refuses them.
    pub fn narrow(self, game: Arg) -> Arg {
        game.default_value(None).required(true).value_parser(names(Some(self)))
    }

    fn is_met_by<G: Game>(self, entry: &GameEntry<G>) -> bool {
        match self {
            Self::Solver => entry.solver.is_some(),
            Self::Player(name) => entry.player(Some(name)).is_ok(),
        }
    }
}

/// Every game's name, with its players as the help text.
fn names(need: Option<Need>) -> PossibleValuesParser {
    struct Names(Vec<PossibleValue>, Option<Need>);

    impl GameVisitor for Names {
        fn visit<G: Game>(&mut self, entry: GameEntry<G>) {
            let help = format!("{}. Players: {}", entry.title, entry.player_names().join(", "));
            let is_hidden = self.1.is_some_and(|need| !need.is_met_by(&entry));
            self.0.push(PossibleValue::new(G::NAME).help(help).hide(is_hidden));
        }
    }

    let mut names = Names(Vec::new(), need);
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
