//! `CHESS train fit`: Texel tuning of the classical evaluation.

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::output::{ForceOption, Output};
use super::{ThreadsOption, remark_on, within};
use crate::chess::train::data::{Audit, read_games};
use crate::chess::train::fit::{self, Errors};

#[derive(Args)]
#[command(after_help = "The fit starts from the weights that this program was built with. \
                        To play with the new ones, write them to tables/classical.txt and build again.")]
pub(super) struct Fit {
    /// Files of self-play games
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write the table of weights to this file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: ForceOption,
    /// Epochs: times to go through the positions
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u16).range(1..))]
    passes: u16,
    /// The weight of the game's result (WDL) in each target, 0 to 1; the rest is the search's score
    #[arg(long, value_name = "SHARE", default_value_t = 0.5, value_parser = within(0.0..=1.0))]
    result_share: f32,
    /// Stop reading games at this many positions; a million take about 0.4 GB
    #[arg(long, value_name = "N", default_value_t = 8_000_000, value_parser = value_parser!(u32).range(10_000..))]
    positions: u32,
    #[command(flatten)]
    threads: ThreadsOption,
}

impl Fit {
    pub fn run(&self) -> anyhow::Result<()> {
        let output = self.force.output(&self.out)?;
        self.threads.pool()?.install(|| self.fit(&output))
    }

    fn fit(&self, output: &Output) -> anyhow::Result<()> {
        let mut audit = Audit::default();
        let games = read_games(&self.files, &mut audit);
        let fit = fit::Fit::new(games, self.positions as usize, self.result_share)?;
        remark_on(&audit);
        let (training, held_out) = fit.sizes();
        output.say(format!(
            "Learning from {training} positions. Errors on {held_out} from other games:"
        ));
        output.say(format!("{:>8}{:>12}{:>12}", "Pass", "Target", "Results"));
        let say_errors = |stage: &str, errors: Errors| {
            output.say(format!("{stage:>8}{:>12.6}{:>12.6}", errors.target, errors.results));
        };
        say_errors("start", fit.errors());
        let (weights, errors) =
            fit.run(self.passes, |pass, errors| say_errors(&pass.to_string(), errors))?;
        say_errors("rounded", errors);

        output.write(weights.to_string())
    }
}
