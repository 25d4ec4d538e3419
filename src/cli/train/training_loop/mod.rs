//! `CHESS train loop`: plays, trains and promotes until it is stopped.

mod display;
mod options;

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::{ThreadsOption, say};
use crate::cli::interrupt::stopped_by_interrupt;
use crate::training::{Loop, Pipeline};
use display::Display;
use options::{RecipeOptions, ScheduleOptions};

const EXAMPLES: &str = "\
Examples:
  CHESS train loop --out run                    Until Ctrl-C; the same command goes on
  CHESS train loop hex --out hex-run --minutes 60

DIR/best.nnue (best.weights for Hex) is the strongest network so far, for the option EvalFile, and
DIR/report.html shows the progress. Files of games (*.games, or *.jsonl for Hex) that are put into
DIR are trained on too. With the defaults, chess takes up to 400 MB of memory and 90 MB of disk,
and Hex 650 MB and 350 MB. Both follow --window.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct TrainLoop {
    /// The game
    #[arg(value_name = "GAME", default_value = "chess", ignore_case = true)]
    game: TrainedGame,
    /// Keep the networks, the games and the report in this folder, and go on from what it holds
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Stop after this long, of which the last part is kept to train and test [default: until Ctrl-C]
    #[arg(long, value_name = "N", value_parser = minutes)]
    minutes: Option<Duration>,
    /// Start a new folder from this network [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadsOption,
    #[command(flatten)]
    schedule: ScheduleOptions,
    #[command(flatten)]
    recipe: RecipeOptions,
}

/// The games whose players have a network.
#[derive(Clone, Copy, ValueEnum)]
enum TrainedGame {
    Chess,
    Hex,
}

impl TrainLoop {
    pub fn run(&self) -> anyhow::Result<()> {
        self.threads.pool()?.install(|| match self.game {
            TrainedGame::Chess => self.run_with(self.recipe.chess()?),
            TrainedGame::Hex => self.run_with(self.recipe.hex()?),
        })
    }

    fn run_with<L: Pipeline>(&self, pipeline: L) -> anyhow::Result<()> {
        let (display, schedule) = (Display::new(), self.schedule.over(L::SCHEDULE));
        let listener = |event| display.show(event);
        let mut training =
            Loop::open(pipeline, schedule, &self.out, self.from.as_deref(), &listener)?;
        let control = stopped_by_interrupt()?;
        say(format!("The report is in {}. Ctrl-C stops.", self.out.join("report.html").display()));
        training.run(control, self.minutes)?;
        display.finish();
        let (path, generation) = training.best();
        say(match generation {
            0 => format!("Nothing is promoted yet: {} is the start.", path.display()),
            _ => format!("The best network is {}, of generation {generation}.", path.display()),
        });
        Ok(())
    }
}

fn minutes(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().map(|minutes: f64| 60.0 * minutes).ok();
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("give a number of minutes, such as 90 or 0.5")
}
