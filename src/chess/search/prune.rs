//! Giving up a whole node, or one move, that is very unlikely to change the result.

use std::ops::ControlFlow::{Break, Continue};

use super::move_loop::Candidate;
use super::node::{Best, Estimate, Flow, Kind, Node, Question, Scout, Window};
use super::picker::Picker;
use super::score::Score;
use super::table::Bound;
use super::worker::Search;
use super::{margins, tunables};
use crate::chess::board::{Position, Role};
use crate::cpu::Cpu;

/// What to do with a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Search,
    Skip,
    /// Skip it, and the quiet moves after it, which can only be worse.
    SkipQuiets,
}

impl<C: Cpu> Search<'_, C> {
    /// Tries the cheap ways of settling a node, the cheapest first.
    #[inline(always)]
    pub(super) fn prune_node<K: Kind>(&mut self, node: &Node<'_>) -> Flow {
        // An estimate can say nothing about a mate.
        if K::IS_PRINCIPAL
            || node.excluded.is_some()
            || node.beta.is_decisive()
            || !self.is_selective
        {
            return Continue(());
        }
        let Some(estimate) = node.estimate else { return Continue(()) };
        reverse_futility(node, estimate)?;
        self.razor(node, estimate)?;
        self.null_move(node, estimate)?;
        self.probcut(node, estimate)
    }

    /// So far behind that only a capture could help: see whether one does.
    #[inline(always)]
    fn razor(&mut self, node: &Node<'_>, estimate: Estimate) -> Flow {
        if node.depth <= tunables::deepest_razoring()
            && estimate.refined + margins::razoring(node.depth) < node.alpha
            && !node.is_hunting_mate()
        {
            let score = self.quiesce::<Scout>(node.again(node.window(), 0));
            if score <= node.alpha {
                return Break(score);
            }
        }
        Continue(())
    }

    /// If we are still ahead after passing, some real move is surely better yet.
    #[inline(always)]
    fn null_move(&mut self, node: &Node<'_>, estimate: Estimate) -> Flow {
        let is_worth_trying = node.depth >= tunables::shallowest_null_move()
            && estimate.refined >= node.beta
            && estimate.corrected >= node.beta + margins::null_move(node.depth)
            && self.path[node.ply.back(1)].step.is_some()
            && node.ply.count() >= self.null_moves_from
            && has_pieces(node.position)
            && !node.is_fending_off_mate();
        if !is_worth_trying {
            return Continue(());
        }
        let depth =
            node.depth - margins::null_move_reduction(node.depth, estimate.refined - node.beta);
        let mut child = *node.position;
        self.make_null(node, &mut child);
        let score = -self.search::<Scout>(node.child(&child, node.window(), depth, false));
        if score < node.beta {
            return Continue(());
        }
        // In zugzwang passing is the best move of all. Deep nodes check with real moves.
        if node.depth >= tunables::shallowest_verification() && self.null_moves_from == 0 {
            self.null_moves_from = node.ply.count() + 1 + 3 * depth / 4;
            let verified = self.search::<Scout>(node.again(node.window(), depth));
            self.null_moves_from = 0;
            if verified < node.beta {
                return Continue(());
            }
        }
        // A mate that follows a pass is not proved.
        Break(if score.is_decisive() { node.beta } else { score })
    }

    /// A capture that beats beta by far in a shallow search will very likely beat it in a deep one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node<'_>, estimate: Estimate) -> Flow {
        let (position, known) = (node.position, &node.known);
        let margin = margins::probcut(node.is_improving);
        let target = node.beta + margin;
        let is_known_to_fail = known.bound != Bound::None && known.score < target;
        let depth = node.depth - tunables::probcut_reduction();
        if depth <= 0 || is_known_to_fail || target.is_decisive() {
            return Continue(());
        }
        let mut picker = Picker::new(known.best_move.filter(|&stored| position.is_noisy(stored)));
        picker.skip_quiets();
        while let Some(noisy) = picker.next(self.cpu, position, self.hints(node.ply)) {
            if !position.exchange_gains(self.cpu, noisy, target - estimate.corrected)
                || self.overlooks(node, noisy)
            {
                continue;
            }
            self.foresee(node, noisy);
            let mut child = *position;
            self.make(node, noisy, &mut child);
            let question = node.child(&child, Window::reaching(target), 0, !node.expects_cutoff);
            let mut score = -self.quiesce::<Scout>(question);
            if score >= target {
                score = -self.search::<Scout>(Question { depth, ..question });
            }
            self.unmake();
            self.watch.go_on()?;
            if score >= target {
                let entry =
                    node.entry(Best { score, chosen: Some(noisy) }, Bound::Lower, depth + 1);
                self.table.store(position.key(), node.ply, entry);
                return Break(if score.is_decisive() { score } else { score - margin });
            }
        }
        Continue(())
    }

    /// Decides whether a move is worth making at all.
    #[inline(always)]
    pub(super) fn prune_move<K: Kind>(
        &self,
        node: &Node<'_>,
        candidate: &Candidate,
        best: Score,
    ) -> Fate {
        // Until some move avoids mate, skipping one could announce a mate that is not there.
        if node.is_root::<K>() || best.is_loss() || !self.is_selective || !has_pieces(node.position)
        {
            return Fate::Search;
        }
        let Candidate { chosen, number, history, .. } = *candidate;
        if node.is_hunting_mate() && node.position.checks_directly(self.cpu, chosen) {
            return Fate::Search;
        }
        // A check may be among the quiet moves that are left.
        let hopeless = if node.is_hunting_mate() { Fate::Skip } else { Fate::SkipQuiets };
        let affordable_loss = if candidate.is_quiet {
            if number > margins::late_move_count(node.depth, node.is_improving) {
                return hopeless;
            }
            let reduction = margins::late_move_reduction(node.depth, number) / margins::PLY;
            let depth = (node.depth - reduction).max(0);
            if let Some(estimate) = node.estimate
                && depth <= tunables::deepest_futility()
                && estimate.corrected + margins::futility(depth, history) <= node.alpha
                && !node.position.checks_directly(self.cpu, chosen)
            {
                return hopeless;
            }
            if history < -tunables::history_pruning_per_ply() * node.depth {
                return Fate::Skip;
            }
            margins::quiet_sacrifice(depth)
        } else {
            margins::noisy_sacrifice(node.depth, history)
        };
        let is_affordable = node.position.exchange_gains(self.cpu, chosen, -affordable_loss);
        if is_affordable { Fate::Search } else { Fate::Skip }
    }
}

/// So far ahead, with so few plies left, that the opponent is unlikely to catch up.
#[inline(always)]
fn reverse_futility(node: &Node<'_>, estimate: Estimate) -> Flow {
    let margin = margins::reverse_futility(node.depth, node.is_improving, estimate.doubt);
    if node.depth <= tunables::deepest_reverse_futility()
        && !node.known.was_principal
        && !node.is_fending_off_mate()
        && estimate.refined - margin >= node.beta
    {
        return Break(estimate.refined.pulled_toward(node.beta, 2));
    }
    Continue(())
}

/// With only king and pawns zugzwang is common, and a quiet move can change everything.
#[inline(always)]
fn has_pieces(position: &Position) -> bool {
    (position.color(position.side_to_move()) & !position.role(Role::Pawn)).has_several()
}
