//! Quiescence search (qsearch): captures and check evasions, until the position is quiet.

use std::ops::ControlFlow::{Break, Continue};

use crate::chess::board::Move;
use crate::chess::search::movepick::MovePicker;
use crate::chess::search::node::{Best, Flow, Node, NodeType, SearchArgs};
use crate::chess::search::score::Score;
use crate::chess::search::thread::Search;
use crate::chess::search::tt::Bound;
use crate::chess::search::tunables;
use crate::cpu::Cpu;

impl<C: Cpu> Search<'_, C> {
    /// Like [`Search::search`], with no depth left.
    #[doc(alias("quiescence", "QS"))]
    #[inline(always)]
    pub(super) fn qsearch<N: NodeType>(&mut self, args: SearchArgs<'_>) -> Score {
        self.cpu.enter(
            #[inline(always)]
            move || {
                let node = Node::new::<N>(SearchArgs { depth: 0, excluded: None, ..args });
                let (Break(score) | Continue(score)) = self.qsearch_steps::<N>(node);
                score
            },
        )
    }

    #[inline(always)]
    fn qsearch_steps<N: NodeType>(&mut self, mut node: Node<'_>) -> Flow<Score> {
        let node = &mut node;
        self.exit_early::<N>(node)?;
        self.probe_tt::<N>(node)?;
        node.static_eval = self.static_eval(node);
        node.refine_static_eval();
        let floor = stand_pat(node)?;
        let best = self.qsearch_move_loop::<N>(node, floor)?;
        // Most moves were never tried, so the score is not exact even inside the window.
        let bound = if best.score >= node.beta { Bound::Lower } else { Bound::Upper };
        self.tt.store(node.position.key(), node.ply, node.entry(best, bound, 0));
        Continue(best.score)
    }

    #[inline(always)]
    fn qsearch_move_loop<N: NodeType>(&mut self, node: &mut Node<'_>, floor: Score) -> Flow<Best> {
        let position = node.position;
        let tt_move = node.tt_move();
        let mut picker = MovePicker::new(
            tt_move.filter(|&tt_move| position.in_check() || position.is_noisy(tt_move)),
        );
        let mut best = Best { score: floor, chosen: None };
        let mut tried = 0;
        loop {
            // In check every move counts, until one is found that avoids mate.
            let is_safe = !best.score.is_loss();
            if is_safe {
                picker.skip_quiets();
            }
            let Some(chosen) = picker.next(self.cpu, position, self.ordering(node.ply)) else {
                break;
            };
            if is_safe && (tried >= tunables::qsearch_max_moves() || picker.has_only_bad_captures())
            {
                break;
            }
            self.prefetch(node, chosen);
            if is_safe && self.is_futile_capture(node, chosen) || self.overlooks(node, chosen) {
                continue;
            }
            tried += 1;

            let mut child = *position;
            self.make(node, chosen, &mut child);
            let score = -self.qsearch::<N>(node.child(&child, node.window(), 0, false));
            self.unmake();
            self.stop.check()?;

            best.score = best.score.max(score);
            if score > node.alpha {
                best.chosen = Some(chosen);
                self.raise_alpha::<N>(node, chosen, score);
                if score >= node.beta {
                    best.score = score.pulled_toward(node.beta, 2);
                    break;
                }
            }
        }
        Continue(best)
    }

    /// Delta (futility) pruning and SEE pruning: whether a capture wins too little to reach alpha,
    /// or loses material.
    #[inline(always)]
    fn is_futile_capture(&self, node: &Node<'_>, noisy: Move) -> bool {
        let position = node.position;
        let hope = node
            .static_eval
            .map(|static_eval| static_eval.corrected + tunables::qsearch_futility());
        let Some(hope) = hope.filter(|&hope| hope <= node.alpha) else {
            return !position.see_at_least(self.cpu, noisy, -tunables::qsearch_see());
        };
        // The evaluation values material well above its SEE value.
        let gain = tunables::qsearch_material() * position.material_gain(noisy) / 16;
        let falls_short = hope + gain <= node.alpha;
        falls_short && !position.checks_directly(self.cpu, noisy)
            || !position.see_at_least(self.cpu, noisy, 1)
    }
}

/// Stand pat: the score of making no capture at all. In check there is no such choice, and mate is
/// the floor.
#[inline(always)]
fn stand_pat(node: &mut Node<'_>) -> Flow<Score> {
    let Some(static_eval) = node.static_eval else { return Continue(Score::mated_at(node.ply)) };
    if static_eval.refined >= node.beta {
        return Break(static_eval.refined.pulled_toward(node.beta, 2));
    }
    node.alpha = node.alpha.max(static_eval.refined);
    Continue(static_eval.refined)
}
