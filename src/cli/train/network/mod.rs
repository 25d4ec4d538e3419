//! `CHESS train network`: trains a network on self-play games.

mod files;
mod options;
mod teacher;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use clap::Args;
use indicatif::{HumanCount, ProgressBar, ProgressFinish};

use super::{ThreadsOption, remark_on, say};
use crate::chess::Network;
use crate::chess::train::network::{Check, Checkpoint, DataSet, Losses, Recipe, Training};
use crate::cli::failure::bad_usage;
use crate::host::bar_style;
use files::Files;
use options::RecipeOptions;
use teacher::TeacherOption;

const EXAMPLES: &str = "\
Examples:
  CHESS train network *.games --out better.nnue               Goes on from the built-in network
  CHESS train network a.games --out small.nnue --hidden 32    Too narrow for that, so from scratch
  CHESS train network *.games --out wider.nnue --hidden 128 --from small.nnue

Beside NAME.nnue it keeps the loss curve in NAME.nnue.svg and, until the run is over, the state
after the last pass in NAME.nnue.checkpoint. If a run is stopped, repeat it with --resume.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct TrainNetwork {
    /// Files of self-play games
    #[arg(value_name = "GAMES", required = true)]
    games: Vec<PathBuf>,
    /// Write the network to this file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Start from this network, which may be narrower or have other buckets [default: the built-in
    /// one, unless --hidden is narrower, --threats is false or --imitate is given]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Start from random weights
    #[arg(long, conflicts_with = "from")]
    from_scratch: bool,
    /// Learn from this network's evaluations as well as from the games. Several teachers are
    /// averaged, each with the weight 1 unless another, from 0.001 to 1000, is given
    #[arg(long = "teacher", value_name = "FILE[=WEIGHT]")]
    teachers: Vec<TeacherOption>,
    /// Go on from the checkpoint of a run that was stopped
    #[arg(long)]
    resume: bool,
    /// Replace the network, loss curve or checkpoint of an earlier run
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    threads: ThreadsOption,
    #[command(flatten)]
    recipe: RecipeOptions,
}

impl TrainNetwork {
    pub fn run(&self) -> anyhow::Result<()> {
        self.threads.pool()?.install(|| self.train())
    }

    fn train(&self) -> anyhow::Result<()> {
        let files = Files::new(&self.out, self.force)?;
        let (data, mut training);
        if self.resume {
            let checkpoint = files.load_checkpoint()?;
            self.recipe.check_against(&checkpoint.recipe)?;
            data = self.load_games(&checkpoint.recipe, Some(&checkpoint))?;
            say(format!("Resuming after pass {}", checkpoint.history.len()));
            training = Training::resume(&data, checkpoint);
        } else {
            let earlier = self.start()?;
            let shape = earlier.as_deref().map(Network::shape);
            let mut recipe = self.recipe.recipe(shape, self.from.is_some())?;
            if !self.teachers.is_empty() {
                recipe.teacher_share.get_or_insert(Recipe::TEACHER_SHARE);
            }
            if !self.force {
                files.check_unused()?;
            }
            data = self.load_games(&recipe, None)?;
            match (&self.from, shape) {
                (Some(path), _) => say(format!("Starting from {}", path.display())),
                (None, Some(_)) => say("Starting from the built-in network"),
                (None, None) => {
                    say("Starting from scratch");
                    recipe = self.recipe.recipe_for(recipe, data.training_positions());
                }
            }
            training = Training::start(&data, recipe, earlier.as_deref())?;
        }
        say(format!("Recipe: {}", options::spelled(&training.checkpoint().recipe).join(" ")));
        run_passes(&mut training, data.training_positions(), &files)?;
        let (network, check) = training.network()?;
        files.finish(&network)?;
        report(&check, &training.checkpoint().history);
        say(format!("Wrote {}", files.written()));
        Ok(())
    }

    /// The network to go on from.
    fn start(&self) -> anyhow::Result<Option<Arc<Network>>> {
        if let Some(path) = &self.from {
            return Ok(Some(Arc::new(Network::load(path)?)));
        }
        let built_in = Network::built_in();
        Ok((!self.from_scratch && self.recipe.suits(built_in.shape())).then_some(built_in))
    }

    fn load_games(
        &self,
        recipe: &Recipe,
        checkpoint: Option<&Checkpoint>,
    ) -> anyhow::Result<DataSet> {
        if recipe.imitate > 0 && !self.teachers.is_empty() {
            return Err(bad_usage(
                "--imitate learns the classical evaluation, so it takes no --teacher",
            ));
        }
        let teachers = self.teachers.iter().map(TeacherOption::load).collect::<Result<_, _>>()?;
        let bar = progress_bar("{spinner} {human_pos} games read");
        let sources = checkpoint.map(|checkpoint| &checkpoint.sources);
        let data = DataSet::load(&self.games, recipe, teachers, sources, || bar.inc(1))?;
        bar.finish_and_clear();
        remark_on(&data.audit);
        let [training, held_out] = [data.training_positions(), data.held_out_positions()]
            .map(|count| HumanCount(count as u64));
        let games = HumanCount(data.games());
        say(format!("{games} games: {training} positions to train on, {held_out} held out"));
        self.teachers.iter().for_each(|teacher| say(format!("Teacher: {teacher}")));
        Ok(data)
    }
}

fn run_passes(training: &mut Training, positions: usize, files: &Files) -> anyhow::Result<()> {
    let (passes, done) = (training.checkpoint().recipe.passes, training.checkpoint().history.len());
    say("pass  training  held out  positions/s");
    let bar = progress_bar("{wide_bar} {percent}%, {eta} left");
    bar.set_length(u64::from(passes).saturating_sub(done as u64) * positions as u64);
    for pass in done + 1..=passes as usize {
        let start = Instant::now();
        let Losses { training: loss, held_out } = training.pass(|batch| bar.inc(batch as u64));
        let speed =
            HumanCount((positions as f64 / start.elapsed().as_secs_f64()) as u64).to_string();
        files.save_progress(training.checkpoint())?;
        bar.suspend(|| say(format!("{pass:4}  {loss:.6}  {held_out:.6}  {speed:>11}")));
    }
    Ok(())
}

fn report(check: &Check, history: &[Losses]) {
    let Check { mean_difference, largest_difference, float_loss, quantised_loss, .. } = check;
    say(format!(
        "Quantised against float, on {} held-out positions:\n  \
         difference {mean_difference:.2} centipawns on average, {largest_difference:.1} at most\n  \
         loss {quantised_loss:.6} against {float_loss:.6}\n\
         Evaluations are {:.2} times the size of the games' scores",
        HumanCount(check.positions as u64),
        check.size_ratio,
    ));
    // Less than a hundredth may be noise.
    if let Some(last) = history.last()
        && history.iter().any(|earlier| earlier.held_out < 0.99 * last.held_out)
    {
        say("The held-out loss rose again: try fewer passes, more decay or more games");
    }
}

/// On standard error, if that is a terminal.
fn progress_bar(template: &str) -> ProgressBar {
    let style = bar_style(template);
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}
