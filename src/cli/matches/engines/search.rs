//! The options for each search, which `match` and `suite` share.

use std::time::Duration;

use clap::{Args, value_parser};

use super::DAY_IN_SECONDS;
use crate::arena::EngineLimits;

#[derive(Args)]
pub(in crate::cli) struct EngineSearchOptions {
    /// Milliseconds for each move
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=1000 * DAY_IN_SECONDS))]
    movetime: Option<u64>,
    /// Nodes to search for each move
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Plies to search for each move
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Threads for each engine that has the option
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    pub threads: Option<u16>,
}

impl EngineSearchOptions {
    pub fn limits(&self) -> EngineLimits {
        let move_time = self.movetime.map(Duration::from_millis);
        EngineLimits { time_control: None, move_time, nodes: self.nodes, depth: self.depth }
    }
}
