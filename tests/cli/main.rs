//! The `CHESS` program, as its users and their tools meet it.

mod install;
mod layering;
mod support;
mod ugi;
mod usage;
