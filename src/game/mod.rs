//! The traits that all games share, and what they pass: rules, players, limits and records.
//!
//! A [`Game`] holds the rules, and a [`Record`] the moves so far. A [`Player`] answers a
//! [`Request`] with a [`Choice`], sends a [`Report`] now and then while it thinks, and gives an
//! [`Explanation`] afterwards.

mod abilities;
mod analysis;
mod coach;
mod control;
mod entry;
mod fault;
mod learner;
mod level;
mod limits;
mod move_number;
mod nag;
mod openings;
mod options;
mod perft;
mod player;
mod record;
mod record_format;
mod remarks;
mod report;
mod rules;
mod second_opinion;
mod settings;
mod solver;
mod tablebase;
mod time_control;
mod transcript;
mod tree;

pub(crate) use abilities::Symmetric;
pub use abilities::{Searchable, Verdict};
pub(crate) use analysis::{Analysis, Phase};
pub(crate) use coach::{Coach, PlainCoach, Reason, allows, does, is_weaker, misses};
pub use control::Control;
pub(crate) use entry::{Balance, Effort, GameEntry, GameVisitor, Notation, PlayerEntry};
pub(crate) use fault::Fault;
pub use learner::Learner;
pub(crate) use level::Level;
pub use limits::{Clock, Limits};
pub(crate) use move_number::MoveNumber;
pub(crate) use nag::Nag;
pub(crate) use openings::{
    OpeningSink, OpeningSource, Picked, is_comment, read_opening_list, read_plain_list,
};
pub(crate) use options::unquoted;
pub use options::{OptionError, OptionKind, OptionSpec, OptionValue};
pub(crate) use perft::Perft;
pub(crate) use player::PLAYER_STACK_BYTES;
pub use player::{Choice, Notice, Player, PlayerError, Request};
pub use record::Record;
pub(crate) use record_format::{Heading, RecordFormat};
pub use report::{Chances, CurrentMove, Line, Report};
pub(crate) use rules::after;
pub use rules::{Game, GameError};
pub(crate) use second_opinion::{Finding, expected_points};
pub(crate) use settings::Setting;
pub use settings::{Settings, Size};
pub(crate) use solver::{Solution, SolveProgress, SolveRequest, Solver};
pub(crate) use tablebase::{OpenTablebase, Tablebase};
pub(crate) use time_control::TimeControl;
pub(crate) use transcript::{Ending, MoveNote, Termination, Transcript, today};
pub use tree::GameTree;
pub(crate) use tree::{Action, NodeId, Notes};

pub use crate::view::{
    BeadView, BoardView, BoxView, BySeat, Candidate, Cell, Evaluation, Explanation, Grid, Link,
    Mark, Motif, MoveView, OpenBox, Outcome, Phrase, PieceView, Results, Seat, Shade, Shape, Shelf,
    Table, Unit,
};
