//! The `CHESS` program, as its users and their tools meet it.

mod calibration;
mod documentation;
mod explain;
mod game_files;
mod gtp;
mod install;
mod layering;
mod learn;
mod matches;
mod openbench;
mod perft;
mod play;
mod review;
mod self_play;
mod solve;
mod support;
mod train_hex;
mod train_import;
mod train_loop;
mod train_network;
mod translations;
mod uci;
mod ugi;
mod usage;
mod users_files;
