//! What the catalog knows about a game beyond its rules.

use serde::Serialize;

use super::{
    Analysis, Coach, Game, GameError, Level, OpenTablebase, OpeningSource, PlainCoach, Player,
    Record, RecordFormat, Seat, Setting, Settings, Solver,
};
use crate::view::{Candidate, Phrase, excerpt, phrase};

/// A game, its players, and small adapters for what only some games have.
pub(crate) struct GameEntry<G: Game> {
    /// Its name for people, such as "Tic-Tac-Toe".
    pub title: &'static str,
    /// Its rules for a newcomer, a sentence or two each.
    #[cfg_attr(not(feature = "web"), allow(dead_code))]
    pub rules: &'static [&'static str],
    /// The settings that it reads.
    pub settings: &'static [Setting],
    /// The rules that suit somebody who has never played it.
    #[cfg_attr(not(feature = "web"), allow(dead_code))]
    pub first_settings: Settings,
    /// Its players, the default first.
    pub players: Vec<PlayerEntry<G>>,
    /// The players that UCI offers as values of `Evaluator`. Empty for a game that UCI is not for.
    pub uci_players: &'static [&'static str],
    /// Moves as people write them.
    pub notation: Notation<G>,
    /// The format in which its games are saved.
    pub records: RecordFormat<G>,
    /// Where its openings come from.
    pub openings: OpeningSource<G>,
    /// The address of a public board that shows a game. [`openings`](Self::openings) reads it too.
    pub link: Option<fn(&Record<G>) -> String>,
    /// The moves in one word, for a game whose players write them without spaces.
    pub split_moves: fn(&str) -> Vec<&str>,
    /// The number that people give the next move.
    pub move_number: fn(&G) -> u32,
    /// Whether a seat still has the means to win, as it must for a win on time.
    pub can_win: fn(&G, Seat) -> bool,
    /// Whether its rules have draws, and so a draw may be agreed.
    pub has_draws: bool,
    /// How its games are reviewed.
    pub analysis: Analysis<G>,
    /// Whether the last move reset the count towards a draw, as a capture or a pawn's move does.
    pub was_zeroing: fn(&G) -> bool,
    /// Opens its endgame tablebases, for adjudication.
    pub tablebase: Option<OpenTablebase<G>>,
    /// `None` for a game that has no balanced openings.
    pub balance: Option<Balance>,
    /// A perft that is faster than a walk through [`Game`].
    pub perft: Option<fn(&G, u32) -> u64>,
    /// Finds the exact value of a position.
    pub solver: Option<Solver<G>>,
    /// Adds the score and the line that people read to a candidate for this position.
    #[cfg_attr(not(feature = "web"), allow(dead_code))]
    pub present: fn(&G, &mut Candidate),
    /// Makes a coach that knows the game's own ideas.
    pub own_coach: Option<CreateCoach<G>>,
}

type CreateCoach<G> = fn() -> Box<dyn Coach<G>>;

impl<G: Game> GameEntry<G> {
    /// An entry with no adapters.
    pub fn new(
        title: &'static str,
        settings: &'static [Setting],
        players: Vec<PlayerEntry<G>>,
    ) -> Self {
        Self {
            title,
            rules: &[],
            settings,
            first_settings: Settings::default(),
            players,
            uci_players: &[],
            notation: Notation {
                write: G::move_text,
                read: |game, text| game.parse_move(&text.trim().to_lowercase()),
            },
            records: RecordFormat::plain(),
            openings: OpeningSource::plain(),
            link: None,
            split_moves: |word| vec![word],
            move_number: |_| 1,
            can_win: |_, _| true,
            has_draws: true,
            analysis: Analysis::by_proofs(),
            was_zeroing: |_| false,
            tablebase: None,
            balance: None,
            perft: None,
            solver: None,
            present: |_, _| {},
            own_coach: None,
        }
    }

    /// What puts this game's searches into words.
    pub fn coach(&self) -> Box<dyn Coach<G>> {
        match self.own_coach {
            Some(create) => create(),
            None => Box::new(PlainCoach { write: self.notation.write }),
        }
    }

    pub fn speaks_uci(&self) -> bool {
        !self.uci_players.is_empty()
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
            GameError::Settings(phrase!(
                "{game} has no player '{quoted}'; its players are {names}",
                game = Phrase::new(self.title),
                quoted = excerpt(name.unwrap_or_default()),
                names = self.player_names().join(", ")
            ))
        })
    }
}

/// How a match checks a random opening: the default player searches this many nodes, and its
/// score must be within `limit` centipawns of zero.
#[derive(Clone, Copy)]
pub(crate) struct Balance {
    pub nodes: u64,
    pub limit: u32,
}

/// A built-in player. One that makes random choices declares the option `Seed`.
pub(crate) struct PlayerEntry<G: Game> {
    pub name: &'static str,
    /// What it does, in a line.
    pub about: &'static str,
    #[cfg_attr(not(feature = "web"), allow(dead_code))]
    pub effort: Effort,
    /// Its strengths, the weakest first. Empty for a player that has only one.
    pub levels: Vec<Level>,
    pub create: fn() -> Box<dyn Player<G>>,
}

/// Which limits make a player stronger or weaker, and so are worth offering to people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Effort {
    pub time: bool,
    pub depth: bool,
}

impl Effort {
    /// No limit makes it stronger or weaker.
    pub const FIXED: Self = Self { time: false, depth: false };
    /// Iterative deepening: it searches deeper for as long as it may.
    pub const DEEPENING: Self = Self { time: true, depth: true };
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
