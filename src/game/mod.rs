//! The only things that all games share: rules, players, limits, and plain data to draw.

mod control;
mod diagram;
mod entry;
mod explanation;
mod limits;
mod options;
mod perft;
mod phrase;
mod player;
mod record;
mod rules;
mod seat;
mod settings;
pub(crate) mod small_board;
mod view;

pub use control::Control;
pub(crate) use diagram::{Diagram, Point, Setup};
pub(crate) use entry::{GameEntry, GameVisitor, Notation, PlayerEntry};
pub use explanation::{Candidate, Explanation, Mark, Table, Unit};
pub use limits::{Clock, Limits};
pub use options::{OptionError, OptionKind, OptionSpec, OptionValue};
pub(crate) use perft::Perft;
pub use phrase::Phrase;
pub use player::{Choice, Evaluation, Line, Player, PlayerError, Report, Request};
pub use record::Record;
pub(crate) use rules::excerpt;
pub use rules::{Game, GameError};
pub use seat::{BySeat, Outcome, Seat};
pub(crate) use settings::Setting;
pub use settings::{Settings, Size};
pub use view::{BoardView, Cell, Grid, MoveView, PieceView, Shade, Shape};
