//! Chess as people and their files write it: SAN, typed moves, EPD and PGN.

mod epd;
mod objection;
mod openings;
mod pattern;
mod pgn;
mod san;
mod typed;

pub(crate) use openings::opening_source;
pub(crate) use pgn::record_format;
pub(crate) use san::san;
pub(crate) use typed::read_move;
