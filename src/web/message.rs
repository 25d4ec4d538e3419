//! What the page asks, as JSON on its socket, and what it is told.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::limits;
use super::tree::Node;
use crate::game::{BySeat, Game, GameError, PlayerError, Record, Seat, Settings, Termination};
use crate::storage::ReadError;
use crate::view::Phrase;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Message {
    /// Has a quick answer, which never waits for a thinking player.
    Ask { id: u64, line: Line, question: Question },
    /// Takes its turn on the tab's thread.
    Start { id: u64, line: Line, task: Task },
    /// Makes that task answer at once.
    Stop { id: u64 },
}

/// The game that a message is about.
#[derive(Deserialize)]
pub(super) struct Line {
    pub game: String,
    #[serde(default)]
    pub settings: Settings,
    /// The first position, unless it is the usual one.
    start: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
}

impl Line {
    pub fn replay<G: Game>(&self) -> Result<Record<G>, Refusal> {
        limits::check_plies(self.moves.len())?;
        let mut record = Record::new(match &self.start {
            Some(text) => G::from_position_text(text, &self.settings)?,
            None => G::start(&self.settings)?,
        });
        for text in &self.moves {
            record.play(record.current().parse_move(text)?);
        }
        Ok(record)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Question {
    /// A tree with only a first position for these settings.
    Deal,
    /// The line as a tree.
    Spell,
    /// What there is to see at the end of the line.
    Look,
    /// Why this move cannot be played there.
    WhyNot(String),
    Read(Upload),
    /// The record of a game that starts where the line does.
    Write(Draft),
}

/// A file, or pasted text, that holds games or positions.
#[derive(Deserialize)]
pub(super) struct Upload {
    pub bytes: Vec<u8>,
    pub extension: String,
    /// Which of its games is wanted, counting from 1. With none, several games are only listed.
    pub number: Option<usize>,
}

/// A game to write.
#[derive(Deserialize)]
pub(super) struct Draft {
    /// Each comes after its parent and after its elder siblings. The root is first.
    pub nodes: Vec<Node>,
    /// The last node of the main line. Any that follow it are variations.
    pub end: usize,
    pub origin: Origin,
}

/// Where a game came from, and so where its tags do.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Origin {
    Played(RecordDetails),
    Loaded {
        tags: Vec<(String, String)>,
        /// The main line no longer has the result that the tags give.
        has_new_ending: bool,
    },
}

/// What is known of a game that was played on the page.
#[derive(Deserialize)]
pub(super) struct RecordDetails {
    /// Such as `2026-01-31`.
    pub date: String,
    pub names: BySeat<String>,
    pub time_control: Option<String>,
    pub forfeit: Option<Forfeit>,
}

/// A loss that the board does not show.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Forfeit {
    pub loser: Seat,
    pub termination: Termination,
}

/// Work for a player.
#[derive(Deserialize)]
pub(super) struct Task {
    pub player: String,
    /// What the player has learned so far, if it is a learner.
    pub memory: Option<String>,
    pub work: Work,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Work {
    /// Choose a move, and explain it.
    Think(ThinkLimits),
    /// Learn from the game, which it played in these seats and which is over.
    Learn { seats: Vec<Seat>, resigned: bool },
    /// Play whole games against random moves, in each of these seats in turn.
    Practise { seats: Vec<Seat>, games: u32 },
    /// Show all that it has learned.
    Shelf,
    /// Add the memory in this file to its own.
    Merge(Vec<u8>),
    /// Say who wins the game with best play, if a short search can tell.
    Foresee,
    /// Review the line's last move. The game's own reviewer does that, whoever is named.
    Judge { is_last: bool },
}

/// How much a player may think. Times are in milliseconds.
#[derive(Deserialize)]
pub(super) struct ThinkLimits {
    pub time: u32,
    pub depth: Option<u32>,
    /// A place in the player's list of levels. With none, it plays at full strength.
    pub level: Option<usize>,
    /// What is left on its clock, and its increment.
    pub clock: Option<(u32, u32)>,
}

/// Why a message was not carried out.
#[derive(Debug)]
pub(super) struct Refusal(pub Phrase);

impl From<GameError> for Refusal {
    fn from(error: GameError) -> Self {
        Self(error.phrase())
    }
}

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Self {
        Self(error.phrase())
    }
}

/// Apart from a file's faults, a player's errors are about things that the page never gets wrong.
impl From<PlayerError> for Refusal {
    fn from(error: PlayerError) -> Self {
        Self(error.downcast().map_or_else(Phrase::verbatim, |phrase| *phrase))
    }
}

pub(super) type Answer = Result<Value, Refusal>;

pub(super) fn answer_with(contents: &impl Serialize) -> Answer {
    Ok(json!(contents))
}

/// The final reply to a message. With no `id`, it is about the connection itself.
pub(super) fn reply(id: Option<u64>, answer: Answer) -> String {
    match answer {
        Ok(answer) => json!({ "id": id, "answer": answer }),
        Err(Refusal(phrase)) => json!({ "id": id, "refusal": phrase }),
    }
    .to_string()
}
