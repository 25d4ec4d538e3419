//! Searching at a limited level: few nodes, and the [`Lapses`] of a person.

use std::cmp::Reverse;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::lapses::{Lapses, is_drill};
use super::progress::Progress;
use super::root::Findings;
use super::searcher::{Searcher, Task};
use crate::chess::board::{Move, Square};
use crate::chess::eval::Evaluator;
use crate::chess::eval::graph::Graph;

const PREFACE: &str = "\
# The limited levels, and the ratings that they earned. See docs/levels.md.
# `CHESS train levels` measures the first column, and the next build reads this file.
#       rating         nodes     oversight  misjudgement
";

/// Room for the largest budget, and quick to clear.
const TABLE_MEGABYTES: u32 = 1;
/// The least that is spent on the true score of each line.
const SCORING_NODES: u64 = 2_000;
/// The least that is spent once a king is bare. With fewer, a rook often misses the fifty moves.
const DRILL_NODES: u64 = 3_000;

static BUILT_IN: LazyLock<Ladder> =
    LazyLock::new(|| Ladder(Graph::built_in(include_str!("../../../tables/levels.txt"))));

/// What holds a level back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Handicap {
    /// The nodes for each line of a move.
    pub nodes: u64,
    /// The chance of overlooking an ordinary reply, in thousandths.
    pub oversight: i32,
    /// The most centipawns by which a piece's square is misjudged.
    pub misjudgement: i32,
}

/// Handicaps by their ratings. It prints as `tables/levels.txt`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ladder(Graph<4>);

#[derive(Debug, thiserror::Error)]
#[error("{0} must be from {low} to {high}, not {2}", low = .1.start(), high = .1.end())]
pub(crate) struct RungError(&'static str, RangeInclusive<i32>, i32);

impl Ladder {
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    pub fn new(graph: Graph<4>) -> Result<Self, RungError> {
        let columns = [
            ("a rating", -10_000..=10_000),
            ("nodes", 1..=10_000_000),
            ("oversight", 0..=10_000),
            ("misjudgement", 0..=1_000),
        ];
        for (&value, (name, range)) in graph.rows().iter().flatten().zip(columns.iter().cycle()) {
            if !range.contains(&value) {
                return Err(RungError(name, range.clone(), value));
            }
        }
        Ok(Self(graph))
    }

    /// The rating of each rung, the lowest first.
    pub fn ratings(&self) -> Vec<i32> {
        self.0.rows().iter().map(|&[rating, ..]| rating).collect()
    }

    pub fn handicap(&self, rating: i32) -> Handicap {
        let [_, nodes, oversight, misjudgement] = self.0.at(rating);
        Handicap { nodes: nodes as u64, oversight, misjudgement }
    }

    /// The same rungs with other ratings, if those rise.
    pub fn rated(&self, ratings: &[i32]) -> Option<Self> {
        let mut rows = self.0.rows().to_vec();
        rows.iter_mut().zip(ratings).for_each(|(row, &rating)| row[0] = rating);
        Graph::new(rows).map(Self)
    }
}

impl fmt::Display for Ladder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{PREFACE}{}", self.0)
    }
}

/// One turn of a limited level.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub handicap: Handicap,
    /// Decides its lapses.
    pub seed: u64,
    /// Where the opponent has just moved to.
    pub last_target: Option<Square>,
}

/// Searches under a handicap. It has one thread and a table of its own, and starts each move with
/// an empty mind, so that neither the machine, nor options, nor pondering change how it plays.
pub(crate) struct LimitedSearcher(Searcher);

impl LimitedSearcher {
    pub fn new(evaluator: Evaluator) -> Self {
        let mut searcher = Searcher::new(evaluator);
        searcher.resize_table(TABLE_MEGABYTES).expect("a megabyte is to be had");
        Self(searcher)
    }

    /// Like [`Searcher::run`], but it reports only at the end. The scores are free of its lapses,
    /// while the depth and the nodes are those of the search that chose the move.
    pub fn run(
        &mut self,
        task: &Task<'_>,
        turn: Turn,
        report: &mut dyn FnMut(Progress<'_>),
    ) -> Findings {
        let (mut nodes, mut table_fullness) = (0, 0);
        let mut findings = self.choose(task, turn, &mut |progress| {
            (nodes, table_fullness) = (progress.nodes, progress.table_fullness);
        });
        self.score_truly(&mut findings, task, SCORING_NODES.max(turn.handicap.nodes / 2));
        let (tablebase_hits, current_move) = (None, None);
        report(Progress {
            findings: &findings,
            nodes,
            tablebase_hits,
            current_move,
            table_fullness,
        });
        findings
    }

    /// Finds the best moves by the level's own lights. Only the mates among its scores are true.
    pub fn choose(
        &mut self,
        task: &Task<'_>,
        turn: Turn,
        report: &mut dyn FnMut(Progress<'_>),
    ) -> Findings {
        let position = task.game.position();
        let lapses = Lapses::new(turn.handicap, position, turn.seed);
        let is_seen = |&chosen: &Move| !lapses.overlooks(position, chosen, 0, turn.last_target);
        let seen: Vec<_> = task.moves.iter().copied().filter(is_seen).collect();
        self.0.set_lapses(Some(lapses));

        let line_count = task.line_count.min(task.moves.len());
        let nodes = turn.handicap.nodes.max(if is_drill(position) { DRILL_NODES } else { 0 });
        let budget = task.budget.within_nodes(nodes * line_count as u64);
        let task = Task { budget, ..*task };
        let overlooks_some = seen.len() < task.moves.len();
        let sees_enough_for_its_lines = seen.len() >= line_count;
        if overlooks_some && sees_enough_for_its_lines {
            let findings = self.run_afresh(&Task { moves: &seen, ..task }, report);
            // Faced with mate, anybody looks round once more before saying so.
            if !findings.best().score.is_loss() {
                return findings;
            }
        }
        self.run_afresh(&task, report)
    }

    /// Searches the first move of each line again, without lapses. The chosen one stays first.
    fn score_truly(&mut self, findings: &mut Findings, task: &Task<'_>, nodes_each: u64) {
        let estimates = findings.variations.iter().filter(|found| !found.score.is_mate());
        let moves: Vec<_> = estimates.map(|found| found.moves[0]).collect();
        if moves.is_empty() {
            return;
        }
        let (line_count, is_proved) = (moves.len(), findings.best().score.is_mate());
        let budget = task.budget.within_nodes(nodes_each * line_count as u64);
        self.0.set_lapses(None);
        let task = Task { moves: &moves, line_count, budget, ..*task };
        let truths = self.run_afresh(&task, &mut |_| {}).variations;
        for variation in &mut findings.variations {
            if let Some(truth) = truths.iter().find(|truth| truth.moves[0] == variation.moves[0]) {
                variation.clone_from(truth);
            }
        }
        findings.variations[1..].sort_by_key(|found| Reverse(found.score));
        if !is_proved {
            findings.claim_no_loss();
        }
    }

    fn run_afresh(&mut self, task: &Task<'_>, report: &mut dyn FnMut(Progress<'_>)) -> Findings {
        self.0.new_game();
        self.0.run(task, report)
    }
}
