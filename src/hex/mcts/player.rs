//! The player's options, and the steps by which it chooses a move.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::allowance::Allowance;
use super::findings::{Certainty, Findings};
use super::node::{Breadth, Proof};
use super::proofs::Proofs;
use super::search::Search;
use super::tree::Tree;
use super::{Tuning, Worker, explain};
use crate::game::{
    Choice, Effort, Explanation, OptionKind, OptionSpec, OptionValue, Player, PlayerEntry,
    PlayerError, Report, Request, Size,
};
use crate::hex::cells::CellSet;
use crate::hex::judgement::{Stones, Weights};
use crate::hex::knowledge::Analysis;
use crate::hex::rules::{Hex, Move};
use crate::hex::solver::Verdict;
use crate::players::{Dice, NoMove};

const DEFAULT_MEGABYTES: u16 = 256;
const DEFAULT_OVERHEAD_MILLISECONDS: u16 = 10;
/// The solver's table gets one part in this many of the memory, and the tree the rest.
const SOLVER_PARTS: usize = 8;
/// Enough to give a forced move a chance of winning, or to pick a good try in a lost position.
const SIMULATIONS_FOR_NO_CHOICE: u64 = 400;

/// The player `mcts`, for the game's list of players.
pub(in crate::hex) fn entry() -> PlayerEntry<Hex> {
    PlayerEntry {
        name: "mcts",
        about: "simulates many games, and proves its connections",
        effort: Effort { time: true, depth: false },
        levels: Vec::new(),
        create: || Box::new(Mcts::default()),
    }
}

struct Mcts {
    weights: Option<Arc<Weights>>,
    bytes: usize,
    threads: usize,
    line_count: usize,
    overhead: Duration,
    dice: Dice,
    game: Option<Game>,
    last: Option<Findings>,
}

/// What is kept from one move to the next.
struct Game {
    size: Size,
    workers: Vec<Worker>,
    proofs: Proofs,
    tree: Option<Tree>,
}

impl Default for Mcts {
    fn default() -> Self {
        Self {
            weights: None,
            bytes: usize::from(DEFAULT_MEGABYTES) << 20,
            threads: 1,
            line_count: 1,
            overhead: Duration::from_millis(DEFAULT_OVERHEAD_MILLISECONDS.into()),
            dice: Dice::default(),
            game: None,
            last: None,
        }
    }
}

impl Mcts {
    fn take_game(&mut self, size: Size) -> Game {
        let mut game = self.game.take().filter(|game| game.size == size).unwrap_or_else(|| {
            let proofs = Proofs::new(size, self.bytes / SOLVER_PARTS);
            Game { size, workers: Vec::new(), proofs, tree: None }
        });
        let weights = self.weights.get_or_insert_with(Weights::built_in);
        let worker = || Worker::new(weights.clone(), Tuning::PLAY, size, self.dice.fork());
        game.workers.resize_with(self.threads, worker);
        game
    }

    fn think(
        &self,
        game: &mut Game,
        request: &Request<'_, Hex>,
        progress: &mut dyn FnMut(&Report<Move>),
    ) -> Findings {
        let (position, moves) = (request.record.current(), request.moves());
        let stones = Stones::new(position, request.record.moves().last().and_then(|it| it.cell()));
        let mut allowance = Allowance::new(request, self.overhead);
        let cells: CellSet = moves.iter().filter_map(|it| it.cell()).collect();
        let must_swap = cells.is_empty();
        let is_free = !position.invites_swap() && (cells == position.empty || must_swap);

        let (tree, mut verdict) = match (is_free, position.invites_swap()) {
            (true, _) => game.plant(stones, &allowance),
            (_, true) => (game.workers[0].plant_among(stones, cells, Breadth::Swappable), None),
            (_, false) => (game.workers[0].plant_among(stones, cells, Breadth::Complete), None),
        };
        if allowance.is_awaited() && (verdict.is_some() || tree.ranking().len() == 1) {
            allowance.simulations = allowance.simulations.min(SIMULATIONS_FOR_NO_CHOICE);
        }
        let search = Search::new(&tree, &allowance, self.bytes - self.bytes / SOLVER_PARTS);
        let read = |count, verdict| {
            let mut findings = Findings::new(position, &tree, search.simulations(), count);
            if let Some(Verdict::Lost { .. }) = verdict {
                findings.certainty = Certainty::Lost;
                findings.moves.iter_mut().for_each(|weighed| weighed.chance = 0.0);
            }
            if moves.contains(&Move::Swap) {
                findings.weigh_swap(must_swap);
            }
            findings
        };
        let mut report = |findings: &Findings| {
            let hash_full = Some((tree.bytes() / (search.most_bytes / 1000)).min(1000) as u32);
            progress(&Report {
                hash_full,
                ..findings.report(self.line_count, request.control.elapsed())
            });
        };
        let solver = (is_free && verdict.is_none()).then_some(&mut game.proofs);
        let solved =
            search.run(&mut game.workers, solver, &mut || report(&read(self.line_count, verdict)));
        verdict = verdict.or(solved);

        let won = if is_free { game.secure_win(&tree, verdict, &allowance) } else { None };
        let mut findings = read(usize::MAX, verdict);
        findings.certainty = won.unwrap_or(findings.certainty);
        report(&findings);
        game.tree = is_free.then_some(tree);
        findings
    }
}

impl Game {
    /// The tree for a position, and what is known of it without a search.
    fn plant(&mut self, stones: Stones, allowance: &Allowance) -> (Tree, Option<Verdict>) {
        let (tree, analysis) = self.workers[0].plant(stones, self.tree.take());
        let verdict = match (self.proofs.follow_up(&stones, allowance), analysis) {
            (Some((by, proof)), _) | (_, Analysis::Won { by, proof }) => {
                tree.declare_win(by);
                Some(Verdict::Won { by, proof })
            }
            (_, Analysis::Lost { proof }) => Some(Verdict::Lost { proof }),
            (_, Analysis::Open { .. }) => None,
        };
        (tree, verdict)
    }

    /// Makes sure that a win, by the solver or by the tree, is played and then followed up.
    fn secure_win(
        &mut self,
        tree: &Tree,
        verdict: Option<Verdict>,
        allowance: &Allowance,
    ) -> Option<Certainty> {
        let (by, cells) = match (verdict, tree.proof()) {
            (Some(Verdict::Won { by, proof }), _) => (by, Some(proof)),
            (_, Some(Proof::Won { by })) => (by.point(), None),
            _ => return None,
        };
        tree.declare_win(by);
        Some(Certainty::Won(self.proofs.hold(tree.board.stones, by, cells, allowance)))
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
            Dice::option(),
        ]
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), PlayerError> {
        let options = self.options();
        let option = OptionSpec::find(&options, name)?;
        if *option == Dice::option() {
            self.dice.set_option(name, value)?;
            self.game = None;
            return Ok(());
        }
        match (option.name.as_str(), option.parse(value)?) {
            ("Hash", OptionValue::Number(megabytes)) => {
                let bytes = (megabytes as usize).saturating_mul(1 << 20);
                self.game.take_if(|_| bytes != self.bytes);
                self.bytes = bytes;
            }
            ("Threads", OptionValue::Number(count)) => self.threads = count as usize,
            ("MultiPV", OptionValue::Number(count)) => self.line_count = count as usize,
            ("Move Overhead", OptionValue::Number(milliseconds)) => {
                self.overhead = Duration::from_millis(milliseconds as u64);
            }
            ("EvalFile", OptionValue::Text(path)) => {
                let loaded = (!path.is_empty()).then(|| Weights::load(Path::new(&path)));
                (self.weights, self.game) = (loaded.transpose()?.map(Arc::new), None);
            }
            (name, value) => unreachable!("{name} was declared to take {value:?}"),
        }
        Ok(())
    }

    fn new_game(&mut self) -> Result<(), PlayerError> {
        // Unpacking takes some milliseconds, which the first move should not have to pay.
        self.weights.get_or_insert_with(Weights::built_in);
        (self.game, self.last) = (None, None);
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
        let mut game = self.take_game(request.record.current().size);
        let findings = self.think(&mut game, request, progress);
        self.game = Some(game);
        let line = &self.last.insert(findings).moves[0].line;
        Ok(Choice { ponder: line.get(1).copied(), ..Choice::new(line[0]) })
    }

    fn explain(&self) -> Option<Explanation> {
        self.last.as_ref().map(explain::explain)
    }
}
