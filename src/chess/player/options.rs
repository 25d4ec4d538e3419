//! The options of the searching players.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::game_rng::GameRng;
use super::strength::Strength;
use super::{SearchPlayer, references};
use crate::chess::eval::Evaluator;
use crate::chess::eval::nnue::Network;
#[cfg(feature = "tune")]
use crate::chess::search::tunables;
use crate::chess::search::{DEFAULT_MEGABYTES, MOST_MEGABYTES};
use crate::game::{OptionKind, OptionSpec, OptionValue, PlayerError, unquoted};

pub(super) const DEFAULT_OVERHEAD_MILLISECONDS: u16 = 10;

const HASH: &str = "Hash";
const THREADS: &str = "Threads";
const MULTI_PV: &str = "MultiPV";
const MOVE_OVERHEAD: &str = "Move Overhead";
const EVAL_FILE: &str = "EvalFile";
const SHOW_WDL: &str = "UCI_ShowWDL";
const CLEAR_HASH: &str = "Clear Hash";

fn search_options() -> Vec<OptionSpec> {
    let spin = |name, default, range| OptionSpec::new(name, OptionKind::Spin(default, range));
    let options = [
        spin(HASH, DEFAULT_MEGABYTES as i32, 1..=MOST_MEGABYTES as i32),
        spin(THREADS, 1, 1..=1024),
        spin(MULTI_PV, 1, 1..=256),
        spin(MOVE_OVERHEAD, DEFAULT_OVERHEAD_MILLISECONDS.into(), 0..=10_000),
        OptionSpec::new(CLEAR_HASH, OptionKind::Button),
        OptionSpec::new(SHOW_WDL, OptionKind::Check(false)),
    ]
    .into_iter();
    #[cfg(feature = "tune")]
    let options = options.chain(
        tunables::ALL
            .iter()
            .map(|tunable| spin(tunable.name, tunable.default, tunable.range.clone())),
    );
    options.collect()
}

impl SearchPlayer {
    pub(super) fn declared_options(&self) -> Vec<OptionSpec> {
        let mut options = search_options();
        options.extend(Strength::options());
        options.push(GameRng::option());
        options.extend(references::options());
        if let Evaluator::Network(_) = self.searcher.evaluator() {
            options.push(OptionSpec::new(EVAL_FILE, OptionKind::Text(String::new())));
        }
        options
    }

    /// No path means the built-in network.
    fn load_network(&mut self, path: &str) -> Result<(), PlayerError> {
        let network = match unquoted(path) {
            "" => Network::built_in(),
            path => Arc::new(Network::load(Path::new(path))?),
        };
        self.searcher.set_evaluator(Evaluator::network(network));
        self.strength.forget_evaluator();
        Ok(())
    }

    pub(super) fn apply_option(&mut self, name: &str, value: &str) -> Result<(), PlayerError> {
        let options = self.declared_options();
        let option = OptionSpec::find(&options, name)?;
        if Strength::options().contains(option) {
            return Ok(self.strength.set_option(option, value)?);
        }
        if *option == GameRng::option() {
            return Ok(self.game_rng.set_seed(value)?);
        }
        if references::options().contains(option) {
            return self.set_reference(&option.name, option.parse(value)?);
        }
        match (option.name.as_str(), option.parse(value)?) {
            (HASH, OptionValue::Number(megabytes)) => self.searcher.resize_tt(megabytes as u32)?,
            (THREADS, OptionValue::Number(count)) => (self.searcher.set_threads(count as usize))
                .map_err(|cause| format!("cannot start {count} threads: {cause}"))?,
            (MULTI_PV, OptionValue::Number(count)) => self.multi_pv = count as usize,
            (MOVE_OVERHEAD, OptionValue::Number(milliseconds)) => {
                self.overhead = Duration::from_millis(milliseconds as u64);
            }
            (SHOW_WDL, OptionValue::Flag(shows_chances)) => self.shows_chances = shows_chances,
            (EVAL_FILE, OptionValue::Text(path)) => self.load_network(&path)?,
            (CLEAR_HASH, _) => self.searcher.new_game(),
            #[cfg(feature = "tune")]
            (name, OptionValue::Number(value)) => (tunables::ALL.iter())
                .filter(|tunable| tunable.name == name)
                .for_each(|tunable| tunable.set(value)),
            (name, value) => unreachable!("{name} was declared to take {value:?}"),
        }
        Ok(())
    }
}
