//! Plain data to draw: boards, explanations and phrases. Front ends show it without knowing the game.

mod board;
pub(crate) mod chart;
mod evaluation;
mod explanation;
pub(crate) mod html;
mod language;
mod motif;
mod phrase;
mod quote;
mod seat;
mod shelf;
pub(crate) mod text;

pub use board::{BoardView, Cell, Grid, MoveView, PieceView, Shade, Shape};
pub use evaluation::Evaluation;
pub(crate) use evaluation::pawns;
pub use explanation::{Candidate, Explanation, Link, Mark, Table, Unit};
pub(crate) use language::Language;
pub use motif::Motif;
pub use phrase::Phrase;
pub(crate) use phrase::phrase;
pub(crate) use quote::{excerpt, is_unprintable, printable};
pub use seat::{BySeat, Outcome, Seat};
pub use shelf::{BeadView, BoxView, OpenBox, Results, Shelf};
