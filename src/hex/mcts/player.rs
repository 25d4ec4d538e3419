//! The player and its options.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::engine::Engine;
use super::level::{self, Handicap, SKILL_LEVEL};
use super::result::SearchResult;
use super::{Tuning, Worker, explain};
use crate::game::{
    Choice, Effort, OptionKind, OptionSpec, OptionValue, Player, PlayerEntry, PlayerError, Report,
    Request, Size, unquoted,
};
use crate::hex::policy_value::Weights;
use crate::hex::rules::{Hex, Move};
use crate::host;
use crate::players::{NoMove, SeededRng};
use crate::view::Explanation;

const DEFAULT_MEGABYTES: u16 = host::default_megabytes(256);
const DEFAULT_OVERHEAD_MILLISECONDS: u16 = 10;

/// The player `mcts`, for the game's list of players.
pub(in crate::hex) fn entry() -> PlayerEntry<Hex> {
    PlayerEntry {
        name: "mcts",
        about: "searches with a network, and proves its connections",
        effort: Effort { time: true, depth: false },
        levels: level::levels(),
        create: || Box::new(Mcts::default()),
    }
}

struct Mcts {
    weights: Option<Arc<Weights>>,
    bytes: usize,
    threads: usize,
    multi_pv: usize,
    overhead: Duration,
    handicap: Option<Handicap>,
    random: SeededRng,
    engine: Option<Engine>,
    last: Option<SearchResult>,
}

impl Default for Mcts {
    fn default() -> Self {
        Self {
            weights: None,
            bytes: usize::from(DEFAULT_MEGABYTES) << 20,
            threads: 1,
            multi_pv: 1,
            overhead: Duration::from_millis(DEFAULT_OVERHEAD_MILLISECONDS.into()),
            handicap: None,
            random: SeededRng::default(),
            engine: None,
            last: None,
        }
    }
}

impl Mcts {
    fn engine(&mut self, size: Size) -> &mut Engine {
        self.engine.take_if(|engine| engine.size != size);
        let weights = self.weights.get_or_insert_with(Weights::built_in);
        let engine = self.engine.get_or_insert_with(|| Engine::new(size, self.bytes));
        let worker = || Worker::new(weights.clone(), Tuning::PLAY, size, self.random.fork());
        engine.workers.resize_with(if self.handicap.is_some() { 1 } else { self.threads }, worker);
        engine.workers[0].handicap = self.handicap;
        engine
    }
}

impl Player<Hex> for Mcts {
    fn options(&self) -> Vec<OptionSpec> {
        let spin = |name, default: u16, range| {
            OptionSpec::new(name, OptionKind::Spin(default.into(), range))
        };
        vec![
            spin("Hash", DEFAULT_MEGABYTES, 1..=1 << 20),
            spin("Threads", 1, 1..=256),
            spin("MultiPV", 1, 1..=362),
            spin("Move Overhead", DEFAULT_OVERHEAD_MILLISECONDS, 0..=10_000),
            OptionSpec::new("EvalFile", OptionKind::Text(String::new())),
            level::option(),
            SeededRng::option(),
        ]
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), PlayerError> {
        let options = self.options();
        let option = OptionSpec::find(&options, name)?;
        if *option == SeededRng::option() {
            self.random.set_option(name, value)?;
            self.engine = None;
            return Ok(());
        }
        match (option.name.as_str(), option.parse(value)?) {
            ("Hash", OptionValue::Number(megabytes)) => {
                let bytes = (megabytes as usize).saturating_mul(1 << 20);
                self.engine.take_if(|_| bytes != self.bytes);
                self.bytes = bytes;
            }
            ("Threads", OptionValue::Number(count)) => self.threads = count as usize,
            ("MultiPV", OptionValue::Number(count)) => self.multi_pv = count as usize,
            ("Move Overhead", OptionValue::Number(milliseconds)) => {
                self.overhead = Duration::from_millis(milliseconds as u64);
            }
            (SKILL_LEVEL, OptionValue::Number(skill)) => {
                let handicap = Handicap::of(skill);
                self.engine.take_if(|_| handicap != self.handicap);
                self.handicap = handicap;
            }
            ("EvalFile", OptionValue::Text(path)) => {
                let path = unquoted(&path);
                let loaded = (!path.is_empty()).then(|| Weights::load(Path::new(path)));
                (self.weights, self.engine) = (loaded.transpose()?.map(Arc::new), None);
            }
            (name, value) => unreachable!("{name} was declared to take {value:?}"),
        }
        Ok(())
    }

    fn new_game(&mut self) -> Result<(), PlayerError> {
        // Unpacking takes some milliseconds, which the first move should not have to pay.
        self.weights.get_or_insert_with(Weights::built_in);
        (self.engine, self.last) = (None, None);
        Ok(())
    }

    fn choose(
        &mut self,
        request: &Request<'_, Hex>,
        progress: &mut dyn FnMut(&Report<Move>),
    ) -> Result<Choice<Move>, PlayerError> {
        if request.moves().is_empty() {
            return Err(NoMove.into());
        }
        let (multi_pv, overhead) = (self.multi_pv, self.overhead);
        let mut report = |result: &SearchResult| {
            progress(&result.report(multi_pv, request.control.elapsed()));
        };
        let engine = self.engine(request.record.current().size);
        let result = engine.think(request, multi_pv, overhead, &mut report);
        report(&result);
        let line = &self.last.insert(result).moves[0].line;
        Ok(Choice { ponder: line.get(1).copied(), ..Choice::new(line[0]) })
    }

    fn explain(&self) -> Option<Explanation> {
        self.last.as_ref().map(explain::explain)
    }
}
