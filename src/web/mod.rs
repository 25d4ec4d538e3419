//! The board in the browser: a page, and a server that answers its questions.
//!
//! The page owns each game, as a start and a list of moves, and each learner's memory. It sends
//! them along with every question. So the server keeps nothing that a reload or a restart could
//! lose, and tabs share nothing.

mod assets;
mod bundle;
mod games;
mod learning;
mod limits;
mod message;
mod records;
mod scene;
mod server;
mod tab;
mod thinking;

pub(crate) use games::Games;
pub(crate) use server::serve;
