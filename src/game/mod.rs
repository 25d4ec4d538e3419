//! The only things that all games share: rules, players, limits, and plain data to draw.
//!
//! A [`Game`] holds the rules, and a [`Record`] the moves so far. A [`Player`] answers a
//! [`Request`] with a [`Choice`], sends a [`Report`] now and then while it thinks, and gives an
//! [`Explanation`] afterwards.

mod abilities;
mod binary_file;
mod control;
mod date;
mod diagram;
mod entry;
mod explanation;
mod fault;
mod level;
mod limits;
mod openings;
mod options;
mod perft;
mod phrase;
mod player;
mod quote;
mod record;
mod report;
mod rules;
mod seat;
mod settings;
mod shelf;
pub(crate) mod small_board;
mod solver;
mod text_file;
mod transcript;
mod view;

pub(crate) use abilities::{Searchable, Symmetric, Verdict};
pub(crate) use binary_file::read_ordinary_file;
pub use control::Control;
pub(crate) use diagram::{Diagram, Point, Setup};
pub(crate) use entry::{Effort, GameEntry, GameVisitor, Notation, PlayerEntry};
pub use explanation::{Candidate, Explanation, Link, Mark, Table, Unit};
pub(crate) use fault::Fault;
pub(crate) use level::Level;
pub use limits::{Clock, Limits};
pub(crate) use openings::{OpeningSink, OpeningSource, Picked, is_comment, read_opening_list};
pub use options::{OptionError, OptionKind, OptionSpec, OptionValue};
pub(crate) use perft::Perft;
pub use phrase::Phrase;
pub use player::{Choice, Notice, Player, PlayerError, Request};
pub(crate) use quote::{excerpt, printable};
pub use record::Record;
pub(crate) use report::Chances;
pub use report::{CurrentMove, Evaluation, Line, Report};
pub(crate) use rules::after;
pub use rules::{Game, GameError};
pub use seat::{BySeat, Outcome, Seat};
pub(crate) use settings::Setting;
pub use settings::{Settings, Size};
pub use shelf::{BeadView, BoxView, OpenBox, Results, Shelf};
pub(crate) use solver::{Solution, SolveProgress, SolveRequest, Solver};
pub(crate) use text_file::{ReadError, TextFile, from_latin1};
pub(crate) use transcript::{Ending, MoveNote, RecordFormat, Termination, Transcript};
pub use view::{BoardView, Cell, Grid, MoveView, PieceView, Shade, Shape};
