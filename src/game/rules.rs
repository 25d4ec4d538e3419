//! The rules of a game, as front ends and general players see them.

use std::fmt::Debug;
use std::hash::Hash;

use super::{Outcome, Seat, Settings};
use crate::view::{BoardView, MoveView, Phrase, excerpt, phrase};

/// A two-seat game of perfect information, at one moment of play.
///
/// A value holds whatever its rules need from the past, such as repeated positions.
///
/// ```
/// use matchbox::chess::Chess;
/// use matchbox::game::{Game, Outcome, Settings};
///
/// /// A move that wins at once, in any game.
/// fn winning_move<G: Game>(game: &G) -> Option<G::Move> {
///     game.legal_moves().into_iter().find(|&candidate| {
///         let mut after = game.clone();
///         after.play(candidate);
///         after.outcome() == Some(Outcome::Win(game.seat_to_move()))
///     })
/// }
///
/// let game = Chess::from_position_text("7k/8/6K1/8/8/8/8/R7 w - -", &Settings::default())?;
/// assert_eq!(winning_move(&game), Some(game.parse_move("a1a8")?));
/// # Ok::<(), matchbox::game::GameError>(())
/// ```
pub trait Game: Clone + Send + Sync + 'static {
    /// One move. It has a meaning only in the position it was made for.
    type Move: Copy + Eq + Hash + Debug + Send + Sync + 'static;

    /// The game's name on the command line, such as `hex`.
    const NAME: &'static str;

    /// The starting position. Settings that the game does not have are ignored.
    fn start(settings: &Settings) -> Result<Self, GameError>;

    /// Reads a position. The text gives the board's size, and `settings` the other rules.
    fn from_position_text(text: &str, settings: &Settings) -> Result<Self, GameError>;

    /// The text that [`Game::from_position_text`] reads.
    fn position_text(&self) -> String;

    /// The settings in force, with the game's defaults filled in.
    fn settings(&self) -> Settings;

    /// Whose turn it is.
    fn seat_to_move(&self) -> Seat;

    /// Adds every legal move to `moves`. A draw that a referee declares, such as a
    /// repetition, leaves the moves legal.
    fn extend_with_moves(&self, moves: &mut Vec<Self::Move>);

    /// Every legal move.
    fn legal_moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        self.extend_with_moves(&mut moves);
        moves
    }

    /// Makes a move, which must be legal.
    fn play(&mut self, legal_move: Self::Move);

    /// The result, once the game is over.
    fn outcome(&self) -> Option<Outcome>;

    /// A move as the protocols spell it.
    fn move_text(&self, legal_move: Self::Move) -> String;

    /// Reads the protocols' spelling of a legal move.
    fn parse_move(&self, text: &str) -> Result<Self::Move, GameError>;

    /// The board, for drawing.
    fn view(&self) -> BoardView;

    /// The cells that a move touches, for drawing and for picking it with a pointer.
    fn move_view(&self, legal_move: Self::Move) -> MoveView;
}

/// The position that a legal move leads to.
pub(crate) fn after<G: Game>(position: &G, legal_move: G::Move) -> G {
    let mut next = position.clone();
    next.play(legal_move);
    next
}

/// Why a game refused some input. It prints in English, and its [`Phrase`] can be translated.
///
/// ```
/// use matchbox::chess::Chess;
/// use matchbox::game::{Game, GameError, Settings};
///
/// let error = Chess::start(&Settings::default())?.parse_move("e2e5").unwrap_err();
/// assert!(matches!(error, GameError::Move { .. }));
/// assert!(error.to_string().starts_with("cannot play 'e2e5'"));
/// # Ok::<(), matchbox::game::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.phrase())]
#[non_exhaustive]
pub enum GameError {
    /// The settings describe no game that can be played.
    Settings(Phrase),
    /// The position is malformed or cannot arise.
    Position(Phrase),
    /// The move is malformed, ambiguous or against the rules.
    Move {
        /// The move as it was given.
        text: String,
        /// What is wrong with it.
        reason: Phrase,
    },
}

impl GameError {
    /// Refuses the move `text`, of which it keeps an excerpt that is safe to print.
    pub fn bad_move(text: &str, reason: Phrase) -> Self {
        Self::Move { text: excerpt(text), reason }
    }

    /// The whole message.
    pub fn phrase(&self) -> Phrase {
        match self.clone() {
            Self::Settings(cause) => cause,
            Self::Position(cause) => phrase!("bad position: {cause}", cause),
            Self::Move { text, reason } => {
                phrase!("cannot play '{quoted}': {cause}", quoted = text, cause = reason)
            }
        }
    }
}
