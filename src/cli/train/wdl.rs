//! `CHESS train wdl`: fits the win-draw-loss (WDL) model.

use std::path::PathBuf;

use clap::Args;

use super::output::ForceOption;
use super::remark_on;
use crate::chess::train::data::{Audit, read_games};
use crate::chess::train::wdl::Tally;

#[derive(Args)]
#[command(
    after_help = "To report scores by the new model, write it to tables/wdl.txt and build again."
)]
pub(super) struct Wdl {
    /// Files of self-play games, played by the evaluation that the model is for
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write the model to this file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: ForceOption,
}

impl Wdl {
    pub fn run(&self) -> anyhow::Result<()> {
        let output = self.force.output(&self.out)?;
        let mut audit = Audit::default();
        let tally = Tally::of(read_games(&self.files, &mut audit))?;
        remark_on(&audit);
        let model = tally.fit();
        let source =
            format!("Fitted to {} positions of {} games.", tally.positions(), tally.games());
        output.say(format!("{source} The leader's wins, draws and losses, in percent:"));
        output.say(tally.compare(&model));

        output.write(format!("{model}# {source}\n"))
    }
}
