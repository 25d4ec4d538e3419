//! What the catalog knows about a game beyond its rules.

use super::{Game, GameError, OpeningSource, Player, RecordFormat, Setting, Solver, excerpt};

/// A game, its players, and small adapters for what only some games have.
pub(crate) struct GameEntry<G: Game> {
    /// Its name for people, such as "Tic-Tac-Toe".
    pub title: &'static str,
    /// The settings that it reads.
    pub settings: &'static [Setting],
    /// Its players, the default first.
    pub players: Vec<PlayerEntry<G>>,
    /// Moves as people write them.
    pub notation: Notation<G>,
    /// The format in which its games are saved.
    pub records: RecordFormat<G>,
    /// Where its openings come from.
    pub openings: OpeningSource<G>,
    /// Counts leaves faster than a walk through [`Game`] can.
    pub perft: Option<fn(&G, u32) -> u64>,
    /// Finds the exact value of a position.
    pub solver: Option<Solver<G>>,
}

impl<G: Game> GameEntry<G> {
    /// An entry with no adapters.
    pub fn new(
        title: &'static str,
        settings: &'static [Setting],
        players: Vec<PlayerEntry<G>>,
    ) -> Self {
        Self {
            title,
            settings,
            players,
            notation: Notation {
                write: G::move_text,
                read: |game, text| game.parse_move(&text.trim().to_lowercase()),
            },
            records: RecordFormat::plain(),
            openings: OpeningSource::plain(),
            perft: None,
            solver: None,
        }
    }

    /// The players' names, the default first.
    pub fn player_names(&self) -> Vec<&'static str> {
        self.players.iter().map(|player| player.name).collect()
    }

    /// The player of that name, in any case, or with no name the default one.
    pub fn player(&self, name: Option<&str>) -> Result<&PlayerEntry<G>, GameError> {
        let is_named = |player: &&PlayerEntry<G>| {
            name.is_none_or(|name| player.name.eq_ignore_ascii_case(name))
        };
        self.players.iter().find(is_named).ok_or_else(|| {
            GameError::Settings(format!(
                "{} has no player '{}'; its players are {}",
                self.title,
                excerpt(name.unwrap_or_default()),
                self.player_names().join(", ")
            ))
        })
    }
}

/// A built-in player. One that draws lots declares the option `Seed`.
pub(crate) struct PlayerEntry<G: Game> {
    pub name: &'static str,
    /// What it does, in a line.
    pub about: &'static str,
    pub create: fn() -> Box<dyn Player<G>>,
}

/// Writes and reads moves for people.
pub(crate) struct Notation<G: Game> {
    pub write: fn(&G, G::Move) -> String,
    /// Takes any usual way of typing a move.
    pub read: fn(&G, &str) -> Result<G::Move, GameError>,
}

/// Code that works for any game, which the catalog calls with each one.
pub(crate) trait GameVisitor {
    fn visit<G: Game>(&mut self, entry: GameEntry<G>);
}
