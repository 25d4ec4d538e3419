//! Aspiration windows: the root is searched in a narrow window around the last score.

use crate::chess::board::Position;
use crate::chess::search::node::{Pv, SearchArgs, Window};
use crate::chess::search::ply::Ply;
use crate::chess::search::pv::PvLine;
use crate::chess::search::score::Score;
use crate::chess::search::thread::Search;
use crate::chess::search::{Depth, tunables};
use crate::cpu::Cpu;

impl<C: Cpu> Search<'_, C> {
    /// Searches in a narrow window around the earlier line's score, which widens until it holds.
    pub(super) fn aspiration_search(
        &mut self,
        position: &Position,
        depth: Depth,
        earlier: Option<&PvLine>,
    ) -> Option<PvLine> {
        self.root.pv_move = earlier.map(|line| line.moves[0]);
        let mut expected = earlier.map(|line| line.score);
        let mut width = tunables::aspiration_window();
        // The best line's window is around its running mean, and wider while its score swings.
        if let Some(last) = expected.filter(|_| self.root.taken_count() == 0) {
            let mean = last.pulled_toward(self.root.mean_score.unwrap_or(last), 2);
            width += (last - mean).abs().min(width * 4 / 3);
            (self.root.mean_score, expected) = (Some(mean), Some(mean));
        }
        let mut window = Window { alpha: Score::LOWEST, beta: Score::INFINITE };
        if let Some(expected) = expected.filter(|_| depth >= tunables::aspiration_min_depth()) {
            // Large scores move in large steps.
            width += expected.centipawns().abs().min(4000) / tunables::aspiration_score_divisor();
            window = Window { alpha: below(expected, width), beta: -below(-expected, width) };
        }
        self.root.best_line = None;
        let mut fail_high_reduction = 0;
        loop {
            let score = self.search_root(position, window, (depth - fail_high_reduction).max(1))?;
            if score <= window.alpha {
                let beta = window.beta.pulled_toward(window.alpha, 2);
                (window, fail_high_reduction) = (Window { alpha: below(score, width), beta }, 0);
                self.root.best_line = None;
            } else if score >= window.beta {
                // A move that fails high is nearly always played, so the re-search is reduced.
                window.beta = -below(-score, width);
                fail_high_reduction = if score.is_decisive() {
                    0
                } else {
                    (fail_high_reduction + 1).min(tunables::aspiration_max_reduction())
                };
            } else {
                return self.root.best_line.take();
            }
            width += width * tunables::aspiration_growth() / 16;
        }
    }

    pub(super) fn search_root(
        &mut self,
        position: &Position,
        window: Window,
        depth: Depth,
    ) -> Option<Score> {
        let (ply, cut_node, excluded) = (Ply::ROOT, false, None);
        let score =
            self.search::<Pv>(SearchArgs { position, ply, window, depth, cut_node, excluded });
        (!self.stop.is_stopped()).then_some(score)
    }
}

/// The lower end of a window. Next to a mate no width is natural, so it opens all the way.
fn below(score: Score, width: i32) -> Score {
    if (score - width).is_loss() { Score::LOWEST } else { score - width }
}
