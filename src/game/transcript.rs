//! A game that was played here, with how each move came about and how it ended.

use std::time::Duration;

use jiff::civil::Date;
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

use super::{BySeat, Evaluation, Game, Outcome, Record, Seat};
use crate::host;
use crate::view::{pawns, printable};

/// A game and its tags. Its texts may hold anything: writers must escape them.
pub(crate) struct Transcript<'a, G: Game> {
    pub record: &'a Record<G>,
    pub names: BySeat<String>,
    pub event: String,
    pub site: Option<String>,
    pub round: Option<String>,
    pub date: Date,
    /// Each seat's time control, as PGN spells it.
    pub time_controls: BySeat<Option<String>>,
    /// One for each move, or none at all.
    pub notes: &'a [MoveNote],
    /// `None` while the game goes on.
    pub ending: Option<Ending>,
}

impl<'a, G: Game> Transcript<'a, G> {
    /// A casual game played today, with the ending that the rules give it, if any.
    pub fn new(record: &'a Record<G>, names: BySeat<String>) -> Self {
        Self {
            record,
            names,
            event: "Casual game".to_owned(),
            site: None,
            round: None,
            date: today(),
            time_controls: BySeat::default(),
            notes: &[],
            ending: Ending::by_rules(record.current()),
        }
    }
}

/// The date in UTC.
pub(crate) fn today() -> Date {
    Offset::UTC.to_datetime(host::timestamp()).date()
}

/// How a move came to be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum MoveNote {
    /// It was part of the opening.
    Book,
    Chosen {
        /// What the mover made of the position, and at what depth.
        search: Option<(Evaluation, u32)>,
        time: Duration,
        /// What was left on the mover's clock afterwards.
        clock: Option<Duration>,
        /// More about the search, each after a comma: `, n=5120, nps=20480`.
        details: String,
    },
}

impl MoveNote {
    /// The customary `+0.31/12 0.250s`: score, depth and time. `+M5` is a win in five plies.
    pub fn text(&self) -> String {
        let Self::Chosen { search, time, details, .. } = self else { return "book".to_owned() };
        // Details may quote an engine, whose brackets must not end the comment.
        let details = printable(details).replace(['{', '['], "(").replace(['}', ']'], ")");
        let search = match *search {
            None => String::new(),
            Some((Evaluation::Centipawns(score), depth)) => {
                format!("{}/{depth} ", pawns(score))
            }
            Some((Evaluation::WinIn(plies), depth)) => format!("+M{plies}/{depth} "),
            Some((Evaluation::LossIn(plies), depth)) => format!("-M{plies}/{depth} "),
        };
        format!("{search}{}.{:03}s{details}", time.as_secs(), time.subsec_millis())
    }
}

/// A game's result, and how it came about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ending {
    pub outcome: Outcome,
    pub termination: Termination,
    /// In words, such as "checkmate".
    pub reason: String,
}

impl Ending {
    /// The ending of a game that its rules say is over.
    pub fn by_rules<G: Game>(game: &G) -> Option<Self> {
        let outcome = game.outcome()?;
        let reason = game.view().ending.map(|phrase| phrase.to_string()).unwrap_or_default();
        Some(Self { outcome, termination: Termination::Rules, reason })
    }

    /// A loss by resignation or forfeit. `cause` is worded to follow the side's name.
    pub fn loss<G: Game>(game: &G, loser: Seat, termination: Termination, cause: &str) -> Self {
        let reason = format!("{} {cause}", game.view().sides[loser]);
        Self { outcome: Outcome::Win(!loser), termination, reason }
    }

    /// A flag fall: a loss on time, or a draw if the opponent has no means to win.
    pub fn flag_fall<G: Game>(
        game: &G,
        flagged: Seat,
        cause: &str,
        can_win: fn(&G, Seat) -> bool,
    ) -> Self {
        let loss = Self::loss(game, flagged, Termination::Time, cause);
        if can_win(game, !flagged) {
            return loss;
        }
        let reason = format!("{}, but {} cannot win", loss.reason, game.view().sides[!flagged]);
        Self { outcome: Outcome::Draw, reason, ..loss }
    }
}

/// The ways in which a game can end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Termination {
    Rules,
    Resignation,
    Adjudication,
    Time,
    IllegalMove,
    Crash,
    Stall,
    Flood,
    NotText,
}

impl Termination {
    /// Whether a player's fault ended the game.
    pub fn is_forfeit(self) -> bool {
        !matches!(self, Self::Rules | Self::Resignation | Self::Adjudication)
    }
}
