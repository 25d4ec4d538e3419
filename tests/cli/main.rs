//! The `CHESS` program, as its users and their tools meet it.

mod install;
mod layering;
mod learn;
mod matches;
mod self_play;
mod solve;
mod support;
mod train_network;
mod ugi;
mod usage;
