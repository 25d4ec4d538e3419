//! One thread's whole search: the root again and again, each time one ply deeper.

use std::cmp::Reverse;

use super::budget::Stability;
use super::node::{Principal, Question, Window};
use super::path::Ply;
use super::root::{Findings, Variation};
use super::score::Score;
use super::searcher::Task;
use super::worker::Search;
use super::{Depth, tunables};
use crate::chess::board::Position;
use crate::cpu::Cpu;

impl<C: Cpu> Search<'_, C> {
    /// Deepens until the budget is spent or the search is stopped.
    pub(super) fn deepen(&mut self, task: &Task<'_>) -> Findings {
        let position = task.game.position();
        let mut findings = self.first_impression(task);
        let mut stability = Stability::default();
        for depth in 1..=task.budget.deepest() {
            if !self.iterate(task, depth, &mut findings) {
                return findings;
            }
            stability.observe(&findings, self.root.effort(findings.best_move()));
            if self.watch.is_satisfied(&findings, &stability, self.root.choice_count()) {
                return findings;
            }
            if depth < task.budget.deepest() {
                self.report_iteration(&findings);
            }
        }
        if let Some(plies) = task.budget.exhaustive_depth() {
            self.look_for_missed_mate(position, plies, &mut findings);
        }
        findings
    }

    /// The answer if not even the first iteration is finished.
    fn first_impression(&mut self, task: &Task<'_>) -> Findings {
        let score = Score::estimate(self.evaluator.evaluate(self.cpu, task.game.position()));
        let variations = vec![Variation::new(score, vec![self.root.first()])];
        Findings { depth: 0, selective_depth: 0, variations }
    }

    /// Finds the best few lines at one depth, and says whether it finished.
    fn iterate(&mut self, task: &Task<'_>, depth: Depth, findings: &mut Findings) -> bool {
        self.root.begin_iteration(depth);
        self.furthest = Ply::ROOT;
        let count = task.line_count.min(task.moves.len());
        let mut variations = Vec::with_capacity(count);
        for index in 0..count {
            let earlier = findings.variations.get(index).filter(|_| findings.depth > 0);
            let Some(variation) = self.find_line(task.game.position(), depth, earlier) else {
                // Lines of different depths are not shown together.
                if count == 1 || findings.depth == 0 && variations.is_empty() {
                    self.salvage(findings);
                } else if findings.depth == 0 {
                    findings.variations = variations;
                }
                return false;
            };
            self.root.take(variation.moves[0]);
            variations.push(variation);
        }
        variations.sort_by_key(|found| Reverse(self.endgame.rank(found)));
        let selective_depth = self.furthest.count() as u32;
        *findings = Findings { depth: depth as u32, selective_depth, variations };
        true
    }

    /// The best line among the moves that are not taken. The tablebases' favourites come first,
    /// and give way only to a better mate, or to an escape from one.
    fn find_line(
        &mut self,
        position: &Position,
        depth: Depth,
        earlier: Option<&Variation>,
    ) -> Option<Variation> {
        let preferred = self.aspire(position, depth, earlier)?;
        if !self.root.is_contested(preferred.score) {
            return Some(preferred);
        }
        self.root.admits_rivals = true;
        let rival = self.aspire(position, depth, earlier);
        self.root.admits_rivals = false;
        let Some(rival) = rival else {
            // A rival's unfinished line must not be salvaged.
            self.root.improvement = Some(preferred);
            return None;
        };
        let is_better = self.endgame.rank(&rival) > self.endgame.rank(&preferred);
        Some(if is_better { rival } else { preferred })
    }

    /// Searches in a narrow window around the earlier line's score, which widens until it holds.
    fn aspire(
        &mut self,
        position: &Position,
        depth: Depth,
        earlier: Option<&Variation>,
    ) -> Option<Variation> {
        self.root.favourite = earlier.map(|variation| variation.moves[0]);
        let expected = earlier.map(|variation| variation.score);
        let mut width = tunables::aspiration_window();
        let mut window = Window { alpha: Score::LOWEST, beta: Score::INFINITE };
        if let Some(expected) = expected.filter(|_| depth >= tunables::shallowest_aspiration()) {
            // Large scores move in large steps.
            width += expected.centipawns().abs().min(4000) / tunables::aspiration_score();
            window = Window { alpha: below(expected, width), beta: -below(-expected, width) };
        }
        self.root.improvement = None;
        let mut discount = 0;
        loop {
            let score = self.search_root(position, window, (depth - discount).max(1))?;
            if score <= window.alpha {
                let beta = window.beta.pulled_toward(window.alpha, 2);
                (window, discount) = (Window { alpha: below(score, width), beta }, 0);
                self.root.improvement = None;
            } else if score >= window.beta {
                // A move that fails high is nearly always played, so its score may come cheaper.
                window.beta = -below(-score, width);
                discount = if score.is_decisive() {
                    0
                } else {
                    (discount + 1).min(tunables::aspiration_discount())
                };
            } else {
                return self.root.improvement.take();
            }
            width += width * tunables::aspiration_growth() / 16;
        }
    }

    fn search_root(&mut self, position: &Position, window: Window, depth: Depth) -> Option<Score> {
        let (ply, expects_cutoff, excluded) = (Ply::ROOT, false, None);
        let score = self.search::<Principal>(Question {
            position,
            ply,
            window,
            depth,
            expects_cutoff,
            excluded,
        });
        (!self.watch.is_stopped()).then_some(score)
    }

    /// Keeps what an unfinished iteration proved. That is never a loss, since a move not yet tried
    /// may avoid it, and nothing replaces a mate already in hand but a faster one.
    fn salvage(&mut self, findings: &mut Findings) {
        let known = findings.best().score;
        if let Some(improvement) = self.root.improvement.take()
            && !improvement.score.is_loss()
            && (!known.is_decisive() || improvement.score > known)
        {
            findings.variations = vec![improvement];
        }
    }

    /// Looks at every line of `plies` for a mate that pruning may have hidden.
    fn look_for_missed_mate(&mut self, position: &Position, plies: Depth, findings: &mut Findings) {
        self.is_selective = false;
        self.root.begin_iteration(plies);
        self.root.admits_rivals = true;
        let window = Window { alpha: Score::mating_in(plies) - 1, beta: Score::INFINITE };
        if self.search_root(position, window, plies).is_some_and(|score| score > window.alpha)
            && let Some(mate) = self.root.improvement.take()
        {
            let count = findings.variations.len();
            findings.variations.retain(|variation| variation.moves[0] != mate.moves[0]);
            findings.variations.insert(0, mate);
            findings.variations.truncate(count);
        }
    }
}

/// The lower end of a window. Next to a mate no width is natural, so it opens all the way.
fn below(score: Score, width: i32) -> Score {
    if (score - width).is_loss() { Score::LOWEST } else { score - width }
}
