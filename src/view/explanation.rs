//! A player's reasons as plain data, which front ends show without knowing the game.

use serde::Serialize;

use super::{Evaluation, Motif, OpenBox, Phrase};

/// Why a player chose its move, or what it learned from a game.
///
/// ```
/// # use matchbox::chess::{self, Chess};
/// # use matchbox::game::{Game, Limits, Record, Request, Settings};
/// # let record = Record::new(Chess::start(&Settings::default())?);
/// # let mut limits = Limits::default();
/// # limits.depth = Some(3);
/// let mut engine = chess::engine();
/// let choice = engine.choose(&Request::new(&record, limits), &mut |_| {})?;
/// let explanation = engine.explain().ok_or("it has just chosen a move")?;
/// for sentence in &explanation.summary {
///     println!("{sentence}");
/// }
/// assert_eq!(explanation.candidates[0].label, record.current().san(choice.best));
/// # Ok::<(), matchbox::game::PlayerError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The reasons in sentences, the most important first.
    pub summary: Vec<Phrase>,
    /// The ideas of the whole combination that the move begins, the most telling first.
    pub motifs: Vec<Motif>,
    /// The moves that it weighed, best first.
    pub candidates: Vec<Candidate>,
    /// Things to point at on the board.
    pub marks: Vec<Mark>,
    /// Figures behind the choice.
    pub tables: Vec<Table>,
    /// The matchbox that a learner used. The fields above tell the same in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub open_box: Option<OpenBox>,
}

/// A move that a player weighed.
///
/// ```
/// use matchbox::game::{Candidate, Unit};
///
/// let mut candidate = Candidate::new("g1f3".to_owned(), 25, Unit::Centipawns);
/// assert_eq!(candidate.label, "g1f3");
/// candidate.label = "Nf3".to_owned();
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The move as the protocols spell it.
    #[serde(rename = "move")]
    pub move_text: String,
    /// The move as people write it.
    pub label: String,
    /// Its score for the mover, in `unit`.
    pub value: i64,
    /// What `value` counts.
    pub unit: Unit,
    /// The mover's chance of winning after it, from 0 to 1, if the player estimates one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<f32>,
    /// The principal variation (PV), from this move on, as people write it.
    pub line: Vec<String>,
    /// The value as people read it, where the game has a custom. In chess it is for White.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<Phrase>,
    /// The line with move numbers, where the game has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub numbered_line: Option<String>,
    /// A remark on it.
    pub note: Option<Phrase>,
    /// The opponent's answers, each valued for the opponent.
    pub replies: Vec<Candidate>,
}

impl Candidate {
    /// A move that people and protocols spell alike, with only its score.
    pub fn new(move_text: String, value: i64, unit: Unit) -> Self {
        Self {
            label: move_text.clone(),
            move_text,
            value,
            unit,
            chance: None,
            line: Vec::new(),
            score: None,
            numbered_line: None,
            note: None,
            replies: Vec::new(),
        }
    }
}

/// What a candidate's value counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Unit {
    /// Hundredths of a pawn.
    Centipawns,
    /// A proved result: plies to a win if positive, to a loss if negative, and 0 for a draw.
    PliesToEnd,
    /// An unproved guess on the game's own scale, where 0 is level and more is better.
    Estimate,
    /// Beads in a matchbox.
    Beads,
    /// Stones still missing.
    Distance,
    /// Simulated games that began with the move.
    Visits,
}

impl Evaluation {
    /// As a [`Candidate`] gives it.
    pub(crate) fn value_and_unit(self) -> (i64, Unit) {
        match self {
            Self::Centipawns(centipawns) => (centipawns.into(), Unit::Centipawns),
            Self::WinIn(plies) => (plies.into(), Unit::PliesToEnd),
            Self::LossIn(plies) => (-i64::from(plies), Unit::PliesToEnd),
        }
    }
}

/// Something to point at on the board.
///
/// ```
/// use matchbox::game::{Mark, Phrase};
///
/// let cells = vec!["a1".to_owned(), "a2".to_owned()];
/// let mark = Mark::Route { cells, meaning: Phrase::new("the shortest way") };
/// assert_eq!(mark.cells(), ["a1", "a2"]);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mark {
    /// Cells that belong together, and what they are.
    Cells {
        /// Their names.
        cells: Vec<String>,
        /// What they are.
        meaning: Phrase,
    },
    /// Cells to join with a line.
    Route {
        /// Their names, from one end to the other.
        cells: Vec<String>,
        /// What the route is.
        meaning: Phrase,
    },
    /// Pieces that are as good as joined, such as the bridges of Hex.
    Links {
        /// Each link.
        links: Vec<Link>,
        /// What they are.
        meaning: Phrase,
    },
}

impl Mark {
    /// What the mark shows.
    pub fn meaning(&self) -> &Phrase {
        let (Self::Cells { meaning, .. }
        | Self::Route { meaning, .. }
        | Self::Links { meaning, .. }) = self;
        meaning
    }

    /// The cells to point at, for a front end that cannot draw lines.
    pub fn cells(&self) -> Vec<&str> {
        match self {
            Self::Cells { cells, .. } | Self::Route { cells, .. } => {
                cells.iter().map(String::as_str).collect()
            }
            Self::Links { links, .. } => {
                links.iter().flat_map(|link| &link.through).map(String::as_str).collect()
            }
        }
    }
}

/// A piece that is as good as joined to another, or to an edge of the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Link {
    /// The piece's cell.
    pub from: String,
    /// The other piece's cell, or `None` for the edge that `through` lies on.
    pub to: Option<String>,
    /// The empty cells that the link relies on.
    pub through: Vec<String>,
}

/// Labelled figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Table {
    /// What the figures are.
    pub title: Phrase,
    /// The headings of the columns of figures.
    pub columns: Vec<Phrase>,
    /// Each row's label and figures.
    pub rows: Vec<(Phrase, Vec<String>)>,
}
