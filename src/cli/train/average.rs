//! `CHESS train average`: averages the weights of two networks.

use std::path::PathBuf;

use clap::Args;

use super::output::ForceOption;
use super::within;
use crate::chess::Network;
use crate::chess::train::network::average;

#[derive(Args)]
pub(super) struct Average {
    /// A network
    #[arg(value_name = "FILE")]
    first: PathBuf,
    /// A network of the same shape, trained from the first or from the same ancestor
    #[arg(value_name = "OTHER")]
    second: PathBuf,
    /// The weight of OTHER in the average, 0 to 1
    #[arg(long, value_name = "X", default_value_t = 0.5, allow_negative_numbers = true, value_parser = within(0.0..=1.0))]
    share: f32,
    /// Write the network to this file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: ForceOption,
}

impl Average {
    pub fn run(&self) -> anyhow::Result<()> {
        let output = self.force.output(&self.out)?;
        let (first, second) = (Network::load(&self.first)?, Network::load(&self.second)?);
        output.write(average([&first, &second], self.share)?.to_bytes())
    }
}
