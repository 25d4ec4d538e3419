//! The options that make up a recipe.

use std::fmt::Display;

use clap::{Args, value_parser};

use crate::chess::Shape;
use crate::chess::train::network::{Huber, Recipe};
use crate::cli::failure::bad_usage;
use crate::cli::train::{help, within};

const DEFAULT: Recipe = Recipe::DEFAULT;
const FROM_SCRATCH: Recipe = Recipe::FROM_SCRATCH;

/// Each is optional, since a checkpoint or an earlier network may stand in for the default.
#[derive(Args)]
#[command(next_help_heading = "Recipe")]
pub(super) struct RecipeOptions {
    #[arg(long, value_name = "N")]
    #[arg(help = help("Hidden units for each side: a multiple of 32, up to 1024", shaped(DEFAULT.hidden)))]
    hidden: Option<usize>,
    #[arg(long, value_name = "N")]
    #[arg(help = help("Output buckets, picked by the number of pieces: 1 to 8", shaped(DEFAULT.buckets)))]
    buckets: Option<usize>,
    #[arg(long, value_name = "N")]
    #[arg(help = help("King buckets, each with its own input weights: 1, 2, 4 or 8", shaped(both(|it| it.king_buckets))))]
    king_buckets: Option<usize>,
    #[arg(long, value_name = "BOOL")]
    #[arg(help = help("Threat inputs: attacks on pieces and kings, pins and passed pawns", shaped(both(|it| it.threats))))]
    threats: Option<bool>,
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    #[arg(help = help("Epochs: times to go through the positions", both(|it| it.passes)))]
    passes: Option<u32>,
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1 << 24))]
    #[arg(help = help("Batch size, in positions", both(|it| it.batch)))]
    batch: Option<u32>,
    #[arg(long, value_name = "X", value_parser = within(1e-7..=0.1))]
    #[arg(help = help("The highest learning rate, which then falls to zero", both(|it| it.rate)))]
    rate: Option<f32>,
    #[arg(long, value_name = "X", value_parser = within(0.0..=10.0))]
    #[arg(help = help("Weight decay, as a multiple of the rate", format!("{}; from scratch 3 million / positions", DEFAULT.decay)))]
    decay: Option<f32>,
    #[arg(long, value_name = "X", value_parser = within(0.0..=1.0))]
    #[arg(help = help("The weight of the game's result (WDL) in each target", DEFAULT.result_share))]
    result_share: Option<f32>,
    #[arg(long, value_name = "X", value_parser = within(0.0..=1.0))]
    #[arg(help = help("The λ of TD(λ): how much of a score gives way to those later in its game", both(|it| it.hindsight)))]
    hindsight: Option<f32>,
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    #[arg(help = help("How many times further that hindsight reaches in an endgame", DEFAULT.endgame_horizon))]
    endgame_horizon: Option<u8>,
    #[arg(long, value_name = "X", value_parser = within(0.001..=1.0))]
    #[arg(help = help("The Huber loss's threshold, in points; 1 gives the squared error", DEFAULT.huber.0))]
    huber: Option<f32>,
    #[arg(long, value_name = "CP", value_parser = within(50.0..=2000.0))]
    #[arg(help = help("Sigmoid scale, in centipawns", DEFAULT.scale))]
    scale: Option<f32>,
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..))]
    #[arg(help = help("Hold out one game in this many", DEFAULT.hold_out))]
    hold_out: Option<u32>,
    #[arg(long, value_name = "N")]
    #[arg(help = help("Decides the first weights and the shuffles", DEFAULT.seed))]
    seed: Option<u64>,
    /// Learn the classical evaluation in place of the games' scores and results, on detours of this
    /// many random moves from each position
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u8).range(..=16))]
    imitate: Option<u8>,
    #[arg(long, value_name = "X", requires = "teachers", value_parser = within(0.0..=1.0))]
    #[arg(help = help("The weight of the teachers in each target; the rest comes from the games", Recipe::TEACHER_SHARE))]
    teacher_share: Option<f32>,
}

impl RecipeOptions {
    /// Whether a run can start from the built-in network, which has this shape.
    pub fn suits(&self, built_in: Shape) -> bool {
        self.imitate.unwrap_or(0) == 0
            && self.hidden.is_none_or(|it| it >= built_in.hidden())
            && self.threats.is_none_or(|it| it || !built_in.has_threats())
    }

    /// The recipe of a new run from a network of the `earlier` shape, or from scratch. A network
    /// that the user has named keeps its shape, and the built-in one grows to the default.
    pub fn recipe(&self, earlier: Option<Shape>, keeps_shape: bool) -> anyhow::Result<Recipe> {
        let default = match earlier {
            None => FROM_SCRATCH,
            Some(shape) if keeps_shape => DEFAULT.with_shape(shape),
            Some(shape) => DEFAULT.at_least(shape),
        };
        let recipe = self.over(&default);
        recipe.shape_after(earlier).map_err(bad_usage)?;
        Ok(recipe)
    }

    /// The same from scratch, once the number of positions is known.
    pub fn recipe_for(&self, recipe: Recipe, positions: usize) -> Recipe {
        self.over(&Recipe { decay: Recipe::decay_for(positions), ..recipe })
    }

    /// Refuses options that differ from those of the run that is resumed.
    pub fn check_against(&self, stored: &Recipe) -> anyhow::Result<()> {
        let mut pairs = spelled(stored).into_iter().zip(spelled(&self.over(stored)));
        match pairs.find(|(stored, given)| stored != given) {
            Some((stored, given)) => {
                Err(bad_usage(format!("the checkpoint was made with {stored}, not {given}")))
            }
            None => Ok(()),
        }
    }

    fn over(&self, base: &Recipe) -> Recipe {
        Recipe {
            hidden: self.hidden.unwrap_or(base.hidden),
            buckets: self.buckets.unwrap_or(base.buckets),
            king_buckets: self.king_buckets.unwrap_or(base.king_buckets),
            threats: self.threats.unwrap_or(base.threats),
            passes: self.passes.unwrap_or(base.passes),
            batch: self.batch.map_or(base.batch, |batch| batch as usize),
            rate: self.rate.unwrap_or(base.rate),
            decay: self.decay.unwrap_or(base.decay),
            result_share: self.result_share.unwrap_or(base.result_share),
            hindsight: self.hindsight.unwrap_or(base.hindsight),
            endgame_horizon: self.endgame_horizon.unwrap_or(base.endgame_horizon),
            huber: self.huber.map_or(base.huber, Huber),
            scale: self.scale.unwrap_or(base.scale),
            hold_out: self.hold_out.unwrap_or(base.hold_out),
            seed: self.seed.unwrap_or(base.seed),
            imitate: self.imitate.unwrap_or(base.imitate),
            teacher_share: self.teacher_share.or(base.teacher_share),
        }
    }
}

/// The options that give this recipe.
pub(super) fn spelled(recipe: &Recipe) -> Vec<String> {
    let mut options = vec![
        format!("--hidden {}", recipe.hidden),
        format!("--buckets {}", recipe.buckets),
        format!("--king-buckets {}", recipe.king_buckets),
        format!("--threats {}", recipe.threats),
        format!("--passes {}", recipe.passes),
        format!("--batch {}", recipe.batch),
        format!("--rate {}", recipe.rate),
        format!("--decay {}", recipe.decay),
        format!("--result-share {}", recipe.result_share),
        format!("--hindsight {}", recipe.hindsight),
        format!("--endgame-horizon {}", recipe.endgame_horizon),
        format!("--huber {}", recipe.huber.0),
        format!("--scale {}", recipe.scale),
        format!("--hold-out {}", recipe.hold_out),
        format!("--seed {}", recipe.seed),
        format!("--imitate {}", recipe.imitate),
    ];
    options.extend(recipe.teacher_share.map(|share| format!("--teacher-share {share}")));
    options
}

fn both<T: Display>(setting: fn(Recipe) -> T) -> String {
    format!("{}; from scratch {}", setting(DEFAULT), setting(FROM_SCRATCH))
}

fn shaped(default: impl Display) -> String {
    format!("as in --from, or else {default}")
}
