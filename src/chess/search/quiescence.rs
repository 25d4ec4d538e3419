//! Following captures until the position is quiet enough to be judged.

use std::ops::ControlFlow::{Break, Continue};

use super::node::{Best, Estimate, Flow, Kind, Node, Question};
use super::picker::Picker;
use super::score::Score;
use super::table::Bound;
use super::tunables;
use super::worker::Search;
use crate::chess::board::Move;
use crate::cpu::Cpu;

impl<C: Cpu> Search<'_, C> {
    /// Like [`Search::search`], with no depth left.
    #[inline(always)]
    pub(super) fn quiesce<K: Kind>(&mut self, question: Question<'_>) -> Score {
        self.cpu.enter(
            #[inline(always)]
            move || {
                let node = Node::new::<K>(Question { depth: 0, excluded: None, ..question });
                let (Break(score) | Continue(score)) = self.quiescence_steps::<K>(node);
                score
            },
        )
    }

    #[inline(always)]
    fn quiescence_steps<K: Kind>(&mut self, mut node: Node<'_>) -> Flow<Score> {
        let node = &mut node;
        self.exit_early::<K>(node)?;
        // Most of these nodes end on their evaluation, long before the table's entry has arrived.
        node.estimate = self.estimate(node);
        stand_pat_outright(node)?;
        self.probe::<K>(node)?;
        node.refine_estimate();
        let floor = stand_pat(node)?;
        let best = self.try_captures::<K>(node, floor)?;
        // Most moves were never tried, so the score is not exact even inside the window.
        let bound = if best.score >= node.beta { Bound::Lower } else { Bound::Upper };
        self.table.store(node.position.key(), node.ply, node.entry(best, bound, 0));
        Continue(best.score)
    }

    #[inline(always)]
    fn try_captures<K: Kind>(&mut self, node: &mut Node<'_>, floor: Score) -> Flow<Best> {
        let position = node.position;
        let hash_move = node.known.best_move;
        let mut picker = Picker::new(
            hash_move.filter(|&stored| position.in_check() || position.is_noisy(stored)),
        );
        let mut best = Best { score: floor, chosen: None };
        let mut tried = 0;
        loop {
            // In check every move counts, until one is found that avoids mate.
            let is_safe = !best.score.is_loss();
            if is_safe {
                picker.skip_quiets();
            }
            let Some(chosen) = picker.next(self.cpu, position, self.hints(node.ply)) else { break };
            if is_safe && (tried >= tunables::most_captures() || picker.has_only_bad_captures()) {
                break;
            }
            self.foresee(node, chosen);
            if is_safe && self.is_futile_capture(node, chosen) || self.overlooks(node, chosen) {
                continue;
            }
            tried += 1;

            let mut child = *position;
            self.make(node, chosen, &mut child);
            let score = -self.quiesce::<K>(node.child(&child, node.window(), 0, false));
            self.unmake();
            self.watch.go_on()?;

            best.score = best.score.max(score);
            if score > node.alpha {
                best.chosen = Some(chosen);
                self.raise_alpha::<K>(node, chosen, score);
                if score >= node.beta {
                    best.score = score.pulled_toward(node.beta, 2);
                    break;
                }
            }
        }
        Continue(best)
    }

    /// Whether a capture loses material, or wins too little to reach alpha.
    #[inline(always)]
    fn is_futile_capture(&self, node: &Node<'_>, noisy: Move) -> bool {
        let position = node.position;
        let hope =
            node.estimate.map(|estimate| estimate.corrected + tunables::quiescence_futility());
        let Some(hope) = hope.filter(|&hope| hope <= node.alpha) else {
            return !position.exchange_gains(self.cpu, noisy, -tunables::quiescence_exchange());
        };
        // The evaluation values material above its exchange value, by up to a half.
        let gain = tunables::quiescence_material() * position.material_gain(noisy) / 16;
        let falls_short = hope + gain <= node.alpha;
        falls_short && !position.checks_directly(self.cpu, noisy)
            || !position.exchange_gains(self.cpu, noisy, 1)
    }
}

/// Ends a node so far ahead that nothing in the table is likely to matter.
#[inline(always)]
fn stand_pat_outright(node: &Node<'_>) -> Flow {
    match node.estimate {
        Some(Estimate { corrected, .. })
            if corrected - tunables::outright_stand_pat() >= node.beta =>
        {
            Break(corrected.pulled_toward(node.beta, 2))
        }
        _ => Continue(()),
    }
}

/// The score of making no capture at all. In check there is no such choice, and mate is the floor.
#[inline(always)]
fn stand_pat(node: &mut Node<'_>) -> Flow<Score> {
    let Some(estimate) = node.estimate else { return Continue(Score::mated_at(node.ply)) };
    if estimate.refined >= node.beta {
        return Break(estimate.refined.pulled_toward(node.beta, 2));
    }
    node.alpha = node.alpha.max(estimate.refined);
    Continue(estimate.refined)
}
