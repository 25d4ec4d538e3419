//! The board in the browser: a page, and a server that answers its questions.
//!
//! The page owns each game, as a start and a list of moves, and each learner's memory. It sends
//! them along with every question. So the server keeps nothing that a reload or a restart could
//! lose, and tabs share nothing.
//!
//! Two transports carry the same messages to `dispatch`: a WebSocket (`server`, `tab`), and on the
//! static site a Web Worker (`worker`).

#[cfg(not(target_family = "wasm"))]
mod assets;
#[cfg(not(target_family = "wasm"))]
mod bundle;
mod dispatch;
mod games;
mod learning;
mod limits;
mod message;
mod records;
mod scene;
#[cfg(not(target_family = "wasm"))]
mod server;
#[cfg(not(target_family = "wasm"))]
mod tab;
mod thinking;
#[cfg(not(target_family = "wasm"))]
mod watch;
#[cfg(target_family = "wasm")]
mod worker;

pub(crate) use games::Games;
#[cfg(not(target_family = "wasm"))]
pub(crate) use server::serve;
#[cfg(not(target_family = "wasm"))]
pub(crate) use watch::{Broadcast, Feed};
#[cfg(target_family = "wasm")]
pub(crate) use worker::Worker;
