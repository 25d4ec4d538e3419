//! The options that limit each move.

use std::time::Duration;

use clap::Args;

use crate::game::Limits;

#[derive(Args)]
#[command(next_help_heading = "Limits on each move")]
pub(in crate::cli) struct LimitOptions {
    /// Search this many plies deep
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Search this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Think for this many milliseconds [default: 1000, if no other limit is given]
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
}

impl LimitOptions {
    pub fn is_given(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some() || self.movetime.is_some()
    }

    /// The limits that were given, or else one second a move.
    pub fn limits(&self) -> Limits {
        let fallback = (self.depth.is_none() && self.nodes.is_none()).then_some(1000);
        let move_time = self.movetime.or(fallback).map(Duration::from_millis);
        Limits { depth: self.depth, nodes: self.nodes, move_time, ..Limits::default() }
    }
}
