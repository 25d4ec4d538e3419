//! Board representation (bitboards with a mailbox) and move generation. Nothing here knows of
//! evaluation or search.

mod attack_map;
pub(crate) mod attacks;
mod bitboard;
mod checks;
mod epd;
mod fen;
mod generate;
mod key;
mod legality;
mod move_list;
mod move_text;
mod moves;
mod perft;
mod piece;
mod play;
mod position;
#[cfg(test)]
pub(crate) mod samples;
mod see;
mod setup;
mod setwise;
mod square;
mod survey;
mod tables;
#[cfg(test)]
mod tests;

pub(crate) use attack_map::{AttackMap, RoleMap};
pub(crate) use bitboard::Bitboard;
pub(crate) use fen::START_FEN;
pub(crate) use generate::{MoveSink, Selection};
pub(crate) use key::Key;
pub(crate) use move_list::{MOST_MOVES, MoveList};
pub use moves::Move;
pub(crate) use moves::MoveKind;
pub use piece::{Color, Piece, Role};
pub(crate) use play::{Change, Placement, SideEffect};
pub(crate) use position::FIFTY_MOVE_PLIES;
pub use position::Position;
pub(crate) use setup::Setup;
pub use square::Square;
pub(crate) use square::{File, Rank};
