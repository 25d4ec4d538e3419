//! Whatever chooses moves: a search, a learner, or another program behind a pipe.

use std::error::Error;

use super::{Control, Game, Learner, Limits, OptionError, OptionSpec, Record, Report};
use crate::view::{Explanation, excerpt};

/// The stack of a thread that calls players, which recurse. Only the pages that are touched take memory.
pub(crate) const PLAYER_STACK_BYTES: usize = 64 << 20;

/// Why a player could not do what it was asked.
pub type PlayerError = Box<dyn Error + Send + Sync>;

/// Chooses moves in the game `G`.
///
/// ```
/// use matchbox::chess::Chess;
/// use matchbox::game::{Choice, Evaluation, Game, Limits, Line, Player, PlayerError};
/// use matchbox::game::{Record, Report, Request, Settings};
///
/// /// Plays the move that comes first in the alphabet.
/// struct Alphabetical;
///
/// impl<G: Game> Player<G> for Alphabetical {
///     fn choose(
///         &mut self,
///         request: &Request<'_, G>,
///         progress: &mut dyn FnMut(&Report<G::Move>),
///     ) -> Result<Choice<G::Move>, PlayerError> {
///         let game = request.record.current();
///         let first = request.moves().into_iter().min_by_key(|&each| game.move_text(each));
///         let best = first.ok_or("there is no move")?;
///         let line = Line::new(Evaluation::Centipawns(0), vec![best]);
///         progress(&Report::new(1, 1, request.control.elapsed(), vec![line]));
///         Ok(Choice::new(best))
///     }
/// }
///
/// let record = Record::new(Chess::start(&Settings::default())?);
/// let choice = Alphabetical.choose(&Request::new(&record, Limits::default()), &mut |_| {})?;
/// assert_eq!(record.current().move_text(choice.best), "a2a3");
/// # Ok::<(), matchbox::game::PlayerError>(())
/// ```
pub trait Player<G: Game>: Send {
    /// The options that [`Player::set_option`] takes.
    fn options(&self) -> Vec<OptionSpec> {
        Vec::new()
    }

    /// Sets an option, named in any case. After an error the old value stays.
    fn set_option(&mut self, name: &str, _value: &str) -> Result<(), PlayerError> {
        Err(OptionError::Unknown(excerpt(name)).into())
    }

    /// Forgets the game so far. Calling it before the first game is optional.
    fn new_game(&mut self) -> Result<(), PlayerError> {
        Ok(())
    }

    /// Chooses a move for a position that has at least one.
    ///
    /// It calls `progress` at least once, the last time with the chosen move at the head of the
    /// first line. It may return early under any limits: holding a move back is the caller's job.
    fn choose(
        &mut self,
        request: &Request<'_, G>,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Choice<G::Move>, PlayerError>;

    /// Searches a position that has a legal move, and returns the last report: the best lines with
    /// their scores. No book is used.
    fn analyse(
        &mut self,
        record: &Record<G>,
        limits: Limits,
    ) -> Result<Report<G::Move>, PlayerError> {
        let (request, mut last) =
            (Request { is_analysis: true, ..Request::new(record, limits) }, None);
        self.choose(&request, &mut |report| last = Some(report.clone()))?;
        Ok(last.filter(|report| !report.lines.is_empty()).ok_or("the player reported no line")?)
    }

    /// Hands over what its user should hear about the last options or choice, each thing once.
    fn take_notices(&mut self) -> Vec<Notice> {
        Vec::new()
    }

    /// The reasons for the last choice, if there was one.
    fn explain(&self) -> Option<Explanation> {
        None
    }

    /// Its static evaluation of a position, as lines of text, if it has one.
    fn assess(&self, _game: &G) -> Option<Vec<String>> {
        None
    }

    /// The player's memory, if it learns from its games.
    fn as_learner(&mut self) -> Option<&mut dyn Learner> {
        None
    }

    /// Shows the player a game that is finished or resigned. It returns what it learned, if any.
    fn game_over(&mut self, _record: &Record<G>) -> Result<Option<Explanation>, PlayerError> {
        Ok(None)
    }
}

/// Something that did not stop a player, but that its user should know.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// News, such as how many files were found.
    Remark(String),
    /// Something is broken, and the player goes on without it.
    Fault(String),
}

impl Notice {
    /// Its words, as one line.
    pub fn text(&self) -> &str {
        let (Self::Remark(text) | Self::Fault(text)) = self;
        text
    }
}

/// What a player is asked to do.
///
/// ```
/// # use matchbox::chess::{self, Chess};
/// # use matchbox::game::{Game, Limits, Record, Request, Settings};
/// # let record = Record::new(Chess::start(&Settings::default())?);
/// # let mut limits = Limits::default();
/// # limits.depth = Some(3);
/// let game = record.current();
/// let rook_pawns = [game.parse_move("a2a3")?, game.parse_move("h2h3")?];
/// let mut request = Request::new(&record, limits);
/// request.only_moves = &rook_pawns;
/// let choice = chess::engine().choose(&request, &mut |_| {})?;
/// assert!(rook_pawns.contains(&choice.best));
/// # Ok::<(), matchbox::game::PlayerError>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Request<'a, G: Game> {
    /// The game so far.
    pub record: &'a Record<G>,
    /// How much it may think.
    pub limits: Limits,
    /// The legal moves to choose among, as in UCI's `searchmoves`; empty for all of them.
    pub only_moves: &'a [G::Move],
    /// Stops it early, and tells it the time.
    pub control: Control,
    /// Asks for the reports that only name a [`Report::current_move`].
    pub wants_current_move: bool,
    /// The move is not to be played, so a book's would be of no use.
    pub(crate) is_analysis: bool,
    /// The one move in `only_moves` has been played, and a learner must own it even if it would no
    /// longer choose it.
    pub(crate) is_replay: bool,
}

impl<'a, G: Game> Request<'a, G> {
    /// Asks for any legal move, with the clock starting now.
    pub fn new(record: &'a Record<G>, limits: Limits) -> Self {
        Self {
            record,
            limits,
            only_moves: &[],
            control: Control::new(),
            wants_current_move: false,
            is_analysis: false,
            is_replay: false,
        }
    }

    /// The moves to choose among.
    pub fn moves(&self) -> Vec<G::Move> {
        let mut moves = self.record.current().legal_moves();
        if !self.only_moves.is_empty() {
            moves.retain(|legal_move| self.only_moves.contains(legal_move));
        }
        moves
    }
}

/// A player's answer.
///
/// ```
/// # use matchbox::chess::{self, Chess};
/// # use matchbox::game::{Game, Limits, Record, Request, Settings};
/// # let record = Record::new(Chess::start(&Settings::default())?);
/// # let mut limits = Limits::default();
/// # limits.depth = Some(3);
/// let choice = chess::engine().choose(&Request::new(&record, limits), &mut |_| {})?;
/// let mut game = record.current().clone();
/// game.play(choice.best);
/// assert!(choice.ponder.is_some_and(|reply| game.legal_moves().contains(&reply)));
/// # Ok::<(), matchbox::game::PlayerError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice<M> {
    /// The move to play.
    pub best: M,
    /// The reply that the player expects, to ponder on.
    pub ponder: Option<M>,
    /// The player gives up. `best` is still legal, for protocols that have no resignation.
    pub resigns: bool,
}

impl<M> Choice<M> {
    /// A plain move.
    pub fn new(best: M) -> Self {
        Self { best, ponder: None, resigns: false }
    }
}
