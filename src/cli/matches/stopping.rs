//! The options that end a game, or the whole match, early.

use clap::{Args, value_parser};

use super::keys::KeyValue;
use crate::arena::{Adjudication, DrawRule, ResignRule, TablebaseResults, TablebaseRule, Test};
use crate::cli::failure::bad_usage;
use crate::game::{Game, GameEntry, Notice, Tablebase};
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
    /// Take each game as a trial of the SPRT, and not each pair of games
    #[arg(long)]
    pub trinomial: bool,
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
    /// Adjudicate by the Syzygy tablebases in these folders, which are listed as in PATH
    #[arg(long, value_name = "PATH")]
    syzygy: Option<String>,
    /// Use them only with this many pieces or fewer
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(3..))]
    syzygy_pieces: Option<u32>,
    /// Count a win that the fifty-move rule would spoil
    #[arg(long)]
    syzygy_ignore_50: bool,
    /// The results that they may adjudicate
    #[arg(long, value_name = "WHICH", default_value = "all")]
    syzygy_results: TablebaseResults,
}

type Tables<G> = Option<(Box<dyn Tablebase<G>>, TablebaseRule)>;

impl StoppingOptions {
    pub fn adjudication(&self) -> anyhow::Result<Adjudication> {
        Ok(Adjudication {
            draw: read("--draw", &self.draw, draw_rule)?,
            resign: read("--resign", &self.resign, resign_rule)?,
            most_moves: self.maxmoves,
        })
    }

    pub fn test(&self) -> anyhow::Result<Option<Test>> {
        Ok(read("--sprt", &self.sprt, sprt)?
            .map(|sprt| Test { sprt, is_trinomial: self.trinomial }))
    }

    /// The tables, and notes on what was found.
    pub fn tablebase<G: Game>(
        &self,
        entry: &GameEntry<G>,
    ) -> anyhow::Result<(Tables<G>, Vec<String>)> {
        let Some(folders) = &self.syzygy else { return Ok((None, Vec::new())) };
        let refusal = || bad_usage(format!("--syzygy does not apply to {}", entry.title));
        let (tables, notices) = entry.tablebase.ok_or_else(refusal)?(folders);
        let texts = notices.iter().map(Notice::text);
        if tables.most_pieces() == 0 {
            anyhow::bail!(
                "no WDL table is in '{folders}'{}",
                texts.flat_map(|it| ["\n  ", it]).collect::<String>()
            );
        }
        let rule = TablebaseRule {
            most_pieces: self.syzygy_pieces.unwrap_or(u32::MAX).min(tables.most_pieces()),
            heeds_fifty_moves: !self.syzygy_ignore_50,
            results: self.syzygy_results,
        };
        Ok((Some((tables, rule)), texts.map(|text| format!("{text}.")).collect()))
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
            "score" => rule.score = pair.number(0..=LARGEST_VALUE)?,
            "twosided" => rule.is_two_sided = pair.flag()?,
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
