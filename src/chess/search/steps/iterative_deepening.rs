//! Iterative deepening with MultiPV: one thread's whole search.

use std::cmp::Reverse;

use crate::chess::board::Position;
use crate::chess::search::Depth;
use crate::chess::search::ply::Ply;
use crate::chess::search::pv::{PvLine, SearchResult};
use crate::chess::search::score::Score;
use crate::chess::search::task::Task;
use crate::chess::search::thread::Search;
use crate::chess::search::timeman::Stability;
use crate::cpu::Cpu;

impl<C: Cpu> Search<'_, C> {
    /// Deepens until a limit is reached or the search is stopped.
    pub fn iterative_deepening(&mut self, task: &Task<'_>) -> SearchResult {
        let position = task.game.position();
        let mut result = self.fallback_result(task);
        let mut stability = Stability::default();
        let uses_mate_solver = self.uses_mate_solver(task);
        if uses_mate_solver {
            self.mate_solver.begin_search(self.cpu, task.game);
        }
        for depth in self.purpose.depths(task.time_manager.max_depth()) {
            if !self.iterate(task, depth, &mut result) {
                return result;
            }
            if uses_mate_solver {
                self.take_mate_solver_turn(task, &mut result);
            }
            let node_share = self.root.node_share(result.best_move());
            stability.observe(&result, node_share, self.root.best_move_changes);
            if self.stop.ends_after_iteration(&result, &stability, self.root.choice_count()) {
                return result;
            }
            if depth < task.time_manager.max_depth() {
                self.report_iteration(&result);
            }
        }
        if let Some(plies) = task.time_manager.exhaustive_depth() {
            self.look_for_missed_mate(position, plies, &mut result);
        }
        result
    }

    /// The answer if not even the first iteration is finished.
    fn fallback_result(&mut self, task: &Task<'_>) -> SearchResult {
        let score = Score::from_eval(self.evaluator.evaluate(self.cpu, task.game.position()));
        let lines = vec![PvLine::new(score, vec![self.root.first()])];
        SearchResult { depth: 0, seldepth: 0, lines }
    }

    /// One iteration: finds the MultiPV lines at one depth, and says whether it finished.
    fn iterate(&mut self, task: &Task<'_>, depth: Depth, result: &mut SearchResult) -> bool {
        self.root.begin_iteration(depth);
        self.seldepth = Ply::ROOT;
        let count = task.multi_pv.min(task.moves.len());
        let mut lines = Vec::with_capacity(count);
        for index in 0..count {
            let earlier = result.lines.get(index).filter(|_| result.depth > 0);
            let Some(line) = self.find_line(task.game.position(), depth, earlier) else {
                // Lines of different depths are not shown together.
                if count == 1 || result.depth == 0 && lines.is_empty() {
                    self.keep_partial_iteration(result);
                } else if result.depth == 0 {
                    result.lines = lines;
                }
                return false;
            };
            self.root.take(line.moves[0]);
            lines.push(line);
        }
        lines.sort_by_key(|found| Reverse(self.prober.rank(found)));
        let seldepth = self.seldepth.count() as u32;
        *result = SearchResult { depth: depth as u32, seldepth, lines };
        true
    }

    /// The best line among the moves that are not taken. The moves that the tablebases rank highest
    /// come first, and give way only to a better mate, or to an escape from one.
    fn find_line(
        &mut self,
        position: &Position,
        depth: Depth,
        earlier: Option<&PvLine>,
    ) -> Option<PvLine> {
        let preferred = self.aspiration_search(position, depth, earlier)?;
        if !self.root.is_contested(preferred.score) {
            return Some(preferred);
        }
        self.root.admits_rivals = true;
        let rival = self.aspiration_search(position, depth, earlier);
        self.root.admits_rivals = false;
        let Some(rival) = rival else {
            // A rival's unfinished line must not be kept.
            self.root.best_line = Some(preferred);
            return None;
        };
        let is_better = self.prober.rank(&rival) > self.prober.rank(&preferred);
        Some(if is_better { rival } else { preferred })
    }

    /// Keeps what an unfinished iteration proved. That is never a loss, since a move not yet tried
    /// may avoid it, and nothing replaces a mate already in hand but a faster one.
    fn keep_partial_iteration(&mut self, result: &mut SearchResult) {
        let previous = result.best().score;
        if let Some(mut best_line) = self.root.best_line.take()
            && !best_line.score.is_loss()
            && (!previous.is_decisive() || best_line.score > previous)
        {
            // A line that fails high breaks off early. The last one may know how it goes on.
            let known = &result.best().moves;
            let is_proof = previous.is_decisive() || best_line.score.is_decisive();
            if known.starts_with(&best_line.moves) && !is_proof {
                best_line.moves.clone_from(known);
            }
            result.lines = vec![best_line];
        }
    }
}
