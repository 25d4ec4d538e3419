//! The board in the browser: a page, and a server that answers its questions.
//!
//! The page owns each game's tree, and each learner's memory. With every question it sends the
//! line or the memory that the question is about, so the server keeps nothing that a reload or a
//! restart could lose.
//!
//! Two transports carry the same messages to `dispatch`: a WebSocket (`server`, `tab`), and on the
//! static site a Web Worker (`worker`).

#[cfg(not(target_family = "wasm"))]
mod assets;
#[cfg(not(target_family = "wasm"))]
mod bundle;
mod dispatch;
mod games;
mod judging;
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
mod tree;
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
