//! The options that end a game, or the whole match, early.

use clap::{Args, value_parser};

use super::keys::KeyValue;
use crate::arena::{Adjudication, DrawRule, ResignRule};
use crate::cli::failure::bad_usage;
use crate::statistics::{EloModel, Sprt};

/// For any count of moves, and any score.
const LARGEST_VALUE: u32 = 100_000;

#[derive(Args)]
#[command(next_help_heading = "Stopping early")]
pub(super) struct StoppingOptions {
    /// Run an SPRT: play until it is clear whether the first engine leads by elo1 or only by elo0
    /// [default: elo0=0 elo1=5 alpha=0.05 beta=0.05 model=normalized]
    #[arg(long, value_name = "KEY=VALUE", num_args = 0..)]
    sprt: Option<Vec<KeyValue>>,
    /// Adjudicate a draw once both scores stay near zero
    /// [default: movenumber=40 movecount=8 score=10]
    #[arg(long, value_name = "KEY=VALUE", num_args = 0..)]
    draw: Option<Vec<KeyValue>>,
    /// Adjudicate a loss once a score stays far below zero
    /// [default: movecount=3 score=600 twosided=false]
    #[arg(long, value_name = "KEY=VALUE", num_args = 0..)]
    resign: Option<Vec<KeyValue>>,
    /// Adjudicate a draw this many moves after its opening
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    maxmoves: Option<u32>,
}

impl StoppingOptions {
    pub fn adjudication(&self) -> anyhow::Result<Adjudication> {
        Ok(Adjudication {
            draw: read("--draw", &self.draw, draw_rule)?,
            resign: read("--resign", &self.resign, resign_rule)?,
            most_moves: self.maxmoves,
        })
    }

    pub fn sprt(&self) -> anyhow::Result<Option<Sprt>> {
        read("--sprt", &self.sprt, sprt)
    }
}

fn read<T>(
    flag: &str,
    pairs: &Option<Vec<KeyValue>>,
    rule: fn(&[KeyValue]) -> Result<T, String>,
) -> anyhow::Result<Option<T>> {
    pairs.as_deref().map(rule).transpose().map_err(|cause| bad_usage(format!("{flag}: {cause}")))
}

fn draw_rule(pairs: &[KeyValue]) -> Result<DrawRule, String> {
    let mut rule = DrawRule { from_move: 40, moves: 8, score: 10 };
    for pair in pairs {
        match pair.key.as_str() {
            "movenumber" => rule.from_move = pair.number(0..=LARGEST_VALUE)?,
            "movecount" => rule.moves = pair.number(1..=LARGEST_VALUE)?,
            "score" => rule.score = pair.number(0..=LARGEST_VALUE)?,
            _ => return Err(pair.unknown("movenumber, movecount and score")),
        }
    }
    Ok(rule)
}

fn resign_rule(pairs: &[KeyValue]) -> Result<ResignRule, String> {
    let mut rule = ResignRule { moves: 3, score: 600, is_two_sided: false };
    for pair in pairs {
        match pair.key.as_str() {
            "movecount" => rule.moves = pair.number(1..=LARGEST_VALUE)?,
            "score" => rule.score = pair.number(1..=LARGEST_VALUE)?,
            "twosided" => rule.is_two_sided = pair.choice(&[("true", true), ("false", false)])?,
            _ => return Err(pair.unknown("movecount, score and twosided")),
        }
    }
    Ok(rule)
}

fn sprt(pairs: &[KeyValue]) -> Result<Sprt, String> {
    let mut test =
        Sprt { elo0: 0.0, elo1: 5.0, alpha: 0.05, beta: 0.05, model: EloModel::Normalized };
    let models = [("normalized", EloModel::Normalized), ("logistic", EloModel::Logistic)];
    let (leads, chances) = (-Sprt::LARGEST_ELO..=Sprt::LARGEST_ELO, 0.000_001..=0.49);
    for pair in pairs {
        match pair.key.as_str() {
            "elo0" => test.elo0 = pair.number(leads.clone())?,
            "elo1" => test.elo1 = pair.number(leads.clone())?,
            "alpha" => test.alpha = pair.number(chances.clone())?,
            "beta" => test.beta = pair.number(chances.clone())?,
            "model" => test.model = pair.choice(&models)?,
            _ => return Err(pair.unknown("elo0, elo1, alpha, beta and model")),
        }
    }
    if test.elo0 >= test.elo1 {
        return Err(format!("elo0 ({}) must be less than elo1 ({})", test.elo0, test.elo1));
    }
    Ok(test)
}
