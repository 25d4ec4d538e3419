//! The search of a limited level: few nodes, with [`SkillNoise`].

use std::cmp::Reverse;

use super::ladder::Handicap;
use super::skill_noise::SkillNoise;
use crate::chess::board::{Move, Square};
use crate::chess::eval::Evaluator;
use crate::chess::search::noise::Noise;
use crate::chess::search::ply::Ply;
use crate::chess::search::progress::Progress;
use crate::chess::search::pv::SearchResult;
use crate::chess::search::searcher::Searcher;
use crate::chess::search::task::Task;

/// Enough for the largest node limit, and quick to clear.
const TABLE_MEGABYTES: u32 = 1;
/// The least that is spent on the true score of each line.
const SCORING_NODES: u64 = 2_000;
/// The least that is spent once a king is bare. With fewer, a rook often misses the fifty moves.
const BARE_KING_NODES: u64 = 3_000;

/// One turn of a limited level.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub handicap: Handicap,
    /// Seeds its noise.
    pub seed: u64,
    /// Where the opponent has just moved to.
    pub last_target: Option<Square>,
}

/// Searches under a handicap. It has one thread and a TT of its own, and clears its state before
/// each move, so that neither the machine, nor options, nor pondering change how it plays.
pub(crate) struct LimitedSearcher(Searcher);

impl LimitedSearcher {
    pub fn new(evaluator: Evaluator) -> Self {
        Self(Searcher::with_tt(evaluator, TABLE_MEGABYTES))
    }

    /// Like [`Searcher::run`], but it reports only at the end. The scores are free of noise, while
    /// the depth and the nodes are those of the search that chose the move.
    pub fn run(
        &mut self,
        task: &Task<'_>,
        turn: Turn,
        report: &mut dyn FnMut(Progress<'_>),
    ) -> SearchResult {
        let (mut nodes, mut hashfull) = (0, 0);
        let mut result = self.choose(task, turn, &mut |progress| {
            (nodes, hashfull) = (progress.nodes, (progress.hashfull)());
        });
        self.rescore(&mut result, task, SCORING_NODES.max(turn.handicap.nodes / 2));
        let (tablebase_hits, current_move, hashfull) = (None, None, &|| hashfull);
        report(Progress { result: &result, nodes, tablebase_hits, current_move, hashfull });
        result
    }

    /// Finds the best moves under noise. Only the mates among its scores are true.
    pub fn choose(
        &mut self,
        task: &Task<'_>,
        turn: Turn,
        report: &mut dyn FnMut(Progress<'_>),
    ) -> SearchResult {
        let position = task.game.position();
        let noise = SkillNoise::new(turn.handicap, position, turn.seed);
        let is_seen =
            |&chosen: &Move| !noise.overlooks(position, chosen, Ply::ROOT, turn.last_target);
        let seen: Vec<_> = task.moves.iter().copied().filter(is_seen).collect();

        let multi_pv = task.multi_pv.min(task.moves.len());
        let nodes =
            turn.handicap.nodes.max(if position.has_bare_king() { BARE_KING_NODES } else { 0 });
        let time_manager = task.time_manager.within_nodes(nodes * multi_pv as u64);
        let task = Task { time_manager, ..*task };
        let overlooks_some = seen.len() < task.moves.len();
        let sees_enough_for_its_lines = seen.len() >= multi_pv;
        if overlooks_some && sees_enough_for_its_lines {
            let result = self.run_afresh(&Task { moves: &seen, ..task }, Some(&noise), report);
            // A loss stands only once the overlooked moves have been searched too.
            if !result.best().score.is_loss() {
                return result;
            }
        }
        self.run_afresh(&task, Some(&noise), report)
    }

    /// Searches the first move of each line again, without noise. The chosen one stays first.
    fn rescore(&mut self, result: &mut SearchResult, task: &Task<'_>, nodes_each: u64) {
        let estimates = result.lines.iter().filter(|found| !found.score.is_mate());
        let moves: Vec<_> = estimates.map(|found| found.moves[0]).collect();
        if moves.is_empty() {
            return;
        }
        let (multi_pv, is_proved) = (moves.len(), result.best().score.is_mate());
        let time_manager = task.time_manager.within_nodes(nodes_each * multi_pv as u64);
        let task = Task { moves: &moves, multi_pv, time_manager, ..*task };
        let rescored = self.run_afresh(&task, None, &mut |_| {}).lines;
        for line in &mut result.lines {
            if let Some(clean) = rescored.iter().find(|clean| clean.moves[0] == line.moves[0]) {
                line.clone_from(clean);
            }
        }
        result.lines[1..].sort_by_key(|found| Reverse(found.score));
        if !is_proved {
            result.claim_no_loss();
        }
        // MultiPV lines descend from the move that is played. Playing a line that turned out better
        // would lift the level, so such a line's score is capped instead.
        let played = result.best().score;
        result.lines.iter_mut().for_each(|line| line.score = line.score.min(played));
    }

    fn run_afresh(
        &mut self,
        task: &Task<'_>,
        noise: Option<&dyn Noise>,
        report: &mut dyn FnMut(Progress<'_>),
    ) -> SearchResult {
        self.0.new_game();
        self.0.run_with_noise(task, noise, report)
    }
}
