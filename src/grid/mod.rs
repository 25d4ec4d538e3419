//! Helpers for the games that are played with one kind of piece a side, on a grid.

mod diagram;
pub(crate) mod small_board;

pub(crate) use diagram::{Diagram, Point, Setup};
