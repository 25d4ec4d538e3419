//! Turning a node's result into better move ordering and evaluation for the nodes to come.

use super::history::{QuietKey, Step};
use super::node::{Best, Node};
use super::table::Entry;
use super::worker::Search;
use super::{margins, tunables};
use crate::chess::board::{Move, MoveList};
use crate::cpu::Cpu;

/// The moves that were searched and did not raise alpha. Pruned moves are not among them.
pub(super) type Failures = MoveList;

impl<C: Cpu> Search<'_, C> {
    /// Rewards the best move, and penalises those that were tried in vain.
    #[inline(always)]
    pub(super) fn learn_from_moves(&mut self, node: &Node<'_>, best: Best, failures: &[Move]) {
        let position = node.position;
        let Some(chosen) = best.chosen else { return self.credit_opponent(node) };
        debug_assert!(!failures.contains(&chosen));
        let (bonus, penalty) =
            (margins::history_bonus(node.depth), margins::history_penalty(node.depth));
        let is_quiet = !position.is_noisy(chosen);
        if is_quiet {
            self.path[node.ply].killer = Some(chosen);
            self.reward_quiet(node, chosen, bonus);
        } else {
            self.experience.history.reward_noisy(position, chosen, bonus);
        }
        for &failure in failures {
            if position.is_noisy(failure) {
                self.experience.history.reward_noisy(position, failure, -penalty);
            } else if is_quiet {
                // Losing to a capture says nothing against a quiet move.
                self.reward_quiet(node, failure, -penalty);
            }
        }
    }

    /// Nothing here beat alpha, so the quiet move that led here was a good one.
    #[inline(always)]
    fn credit_opponent(&mut self, node: &Node<'_>) {
        let parent_ply = node.ply.back(1);
        let parent = &self.path[parent_ply];
        // Where a cutoff was expected the news is a surprise; elsewhere the parent learns it anyway.
        if let (Some(key), Some(step), None) = (parent.quiet, parent.step, node.excluded)
            && node.expects_cutoff
        {
            let (history, bonus) =
                (&mut self.experience.history, margins::history_bonus(node.depth));
            history.reward_quiet(key, bonus / 2);
            history.reward_continuation(self.path.recent_steps(parent_ply), step, bonus / 2);
        }
    }

    /// A quiet move that cuts off from the table earns what it would have earned by a search.
    #[inline(always)]
    pub(super) fn learn_from_table_cutoff(&mut self, node: &Node<'_>, known: &Entry) {
        if node.depth > 0
            && known.score >= node.beta
            && let Some(stored) = known.best_move
            && !node.position.is_noisy(stored)
            && node.position.is_legal(self.cpu, stored)
        {
            self.reward_quiet(node, stored, margins::history_bonus(node.depth) / 2);
        }
    }

    /// Judges the opponent's last quiet move by what it did to the evaluation.
    #[inline(always)]
    pub(super) fn learn_from_swing(&mut self, node: &Node<'_>) {
        let parent = &self.path[node.ply.back(1)];
        if let (Some(key), Some(before), Some(now)) =
            (parent.quiet, parent.evaluation, node.estimate)
            && node.excluded.is_none()
        {
            let bonus = tunables::swing_bonus() * (-now.corrected - before);
            let limit = tunables::swing_limit();
            self.experience.history.reward_quiet(key, bonus.clamp(-limit, limit));
        }
    }

    /// Learns from the gap between the search's score and the evaluation, where the bound shows
    /// it to be real. A gap that a capture opened is tactics, which no evaluation should foresee.
    #[inline(always)]
    pub(super) fn learn_correction(&mut self, node: &Node<'_>, best: Best) {
        if let Some(estimate) = node.estimate
            && !best.score.is_decisive()
            && best.chosen.is_none_or(|chosen| !node.position.is_noisy(chosen))
            && best.bound(node.beta).settles(best.score, estimate.corrected)
        {
            let (recent, error) =
                (self.path.recent_steps(node.ply), best.score - estimate.corrected);
            self.experience.corrections.learn(node.position, recent, error, node.depth);
        }
    }

    #[inline(always)]
    fn reward_quiet(&mut self, node: &Node<'_>, quiet: Move, bonus: i32) {
        let (history, step) = (&mut self.experience.history, Step::of(node.position, quiet));
        history.reward_quiet(QuietKey::of(node.position, quiet), bonus);
        history.reward_continuation(self.path.recent_steps(node.ply), step, bonus);
    }
}
