//! Forward pruning: of a whole node (RFP, razoring, NMP, ProbCut) or of one move (LMP, futility
//! and SEE pruning).

use std::ops::ControlFlow::{Break, Continue};

use crate::chess::board::Role;
use crate::chess::search::movepick::MovePicker;
use crate::chess::search::node::{
    Best, Flow, MoveInfo, Node, NodeType, NonPv, SearchArgs, StaticEval, Window,
};
use crate::chess::search::score::Score;
use crate::chess::search::thread::Search;
use crate::chess::search::tt::Bound;
use crate::chess::search::{margins, tunables};
use crate::cpu::Cpu;

/// What to do with a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pruning {
    Search,
    Skip,
    /// Skip it, and the quiet moves after it, which can only be worse.
    SkipQuiets,
}

impl<C: Cpu> Search<'_, C> {
    /// Node pruning, the cheapest technique first.
    #[inline(always)]
    pub(super) fn prune_node<N: NodeType>(&mut self, node: &Node<'_>) -> Flow {
        // A static evaluation says nothing about a mate.
        if N::IS_PV || node.excluded.is_some() || node.beta.is_decisive() || !self.is_selective {
            return Continue(());
        }
        let Some(static_eval) = node.static_eval else { return Continue(()) };
        self.reverse_futility_pruning(node, static_eval)?;
        self.razoring(node, static_eval)?;
        self.null_move_pruning(node, static_eval)?;
        self.probcut(node, static_eval)
    }

    /// Reverse futility pruning (RFP), or static null move pruning: the evaluation is so far above
    /// beta, with so few plies left, that the opponent is unlikely to catch up.
    #[doc(alias = "RFP")]
    #[inline(always)]
    fn reverse_futility_pruning(&self, node: &Node<'_>, static_eval: StaticEval) -> Flow {
        let position = node.position;
        let pieces = position.color(position.side_to_move()) & !position.role(Role::Pawn);
        let is_calm = (pieces & position.threats()).is_empty();
        let margin = margins::reverse_futility(
            node.depth,
            node.is_improving,
            is_calm,
            static_eval.correction_size,
            self.their_move_number(node),
        );
        if node.depth <= tunables::rfp_max_depth()
            && !node.tt_entry.tt_pv
            && !self.is_fending_off_mate(node)
            && static_eval.refined - margin >= node.beta
        {
            return Break(static_eval.refined.pulled_toward(node.beta, 2));
        }
        Continue(())
    }

    /// Razoring: far below alpha only a capture could help, so drop into quiescence search.
    #[inline(always)]
    fn razoring(&mut self, node: &Node<'_>, static_eval: StaticEval) -> Flow {
        if node.depth <= tunables::razor_max_depth()
            && static_eval.refined + margins::razoring(node.depth) < node.alpha
            && !self.is_hunting_mate(node)
        {
            let score = self.qsearch::<NonPv>(node.same_position(node.window(), 0));
            if score <= node.alpha {
                return Break(score);
            }
        }
        Continue(())
    }

    /// Null move pruning (NMP): if passing still fails high, some real move surely does.
    #[doc(alias = "NMP")]
    #[inline(always)]
    fn null_move_pruning(&mut self, node: &Node<'_>, static_eval: StaticEval) -> Flow {
        let is_worth_trying = node.cut_node
            && static_eval.refined >= node.beta
            && static_eval.corrected
                >= node.beta + margins::null_move(node.depth, node.is_improving)
            && self.stack[node.ply.back(1)].piece_to.is_some()
            && node.ply.count() >= self.nmp_min_ply
            && has_pieces(node)
            && !self.is_fending_off_mate(node);
        if !is_worth_trying {
            return Continue(());
        }
        let depth =
            node.depth - margins::null_move_reduction(node.depth, static_eval.refined - node.beta);
        let mut child = *node.position;
        self.make_null(node, &mut child);
        let score = -self.search::<NonPv>(node.child(&child, node.window(), depth, false));
        if score < node.beta {
            return Continue(());
        }
        // Verification search: in zugzwang a pass is the best move, so deep nodes check without
        // NMP.
        if node.depth >= tunables::nmp_verification_depth() && self.nmp_min_ply == 0 {
            self.nmp_min_ply = node.ply.count() + 1 + 3 * depth / 4;
            let verified = self.search::<NonPv>(node.same_position(node.window(), depth));
            self.nmp_min_ply = 0;
            if verified < node.beta {
                return Continue(());
            }
        }
        // A mate that follows a pass is not proved.
        Break(if score.is_decisive() { node.beta } else { score })
    }

    /// ProbCut: a capture that beats beta by far in a shallow search will very likely beat it in a
    /// deep one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node<'_>, static_eval: StaticEval) -> Flow {
        let (position, tt_entry) = (node.position, &node.tt_entry);
        let margin = margins::probcut(node.is_improving);
        let target = node.beta + margin;
        let is_known_to_fail = tt_entry.bound != Bound::None && tt_entry.score < target;
        let depth = node.depth - tunables::probcut_reduction();
        if depth <= 0 || is_known_to_fail || target.is_decisive() {
            return Continue(());
        }
        let mut picker =
            MovePicker::new(tt_entry.best_move.filter(|&tt_move| position.is_noisy(tt_move)));
        picker.skip_quiets();
        while let Some(noisy) = picker.next(self.cpu, position, self.ordering(node.ply)) {
            if !position.see_at_least(self.cpu, noisy, target - static_eval.corrected)
                || self.overlooks(node, noisy)
            {
                continue;
            }
            self.prefetch(node, noisy);
            let mut child = *position;
            self.make(node, noisy, &mut child);
            let args = node.child(&child, Window::null(target), 0, !node.cut_node);
            let mut score = -self.qsearch::<NonPv>(args);
            if score >= target {
                score = -self.search::<NonPv>(SearchArgs { depth, ..args });
            }
            self.unmake();
            self.stop.check()?;
            if score >= target {
                let entry =
                    node.entry(Best { score, chosen: Some(noisy) }, Bound::Lower, depth + 1);
                self.tt.store(position.key(), node.ply, entry);
                return Break(if score.is_decisive() { score } else { score - margin });
            }
        }
        Continue(())
    }

    /// Futility pruning (FP): the ordering score that this node's quiet moves need to be searched,
    /// before LMP adds to it. In check there is no evaluation, and so no deficit.
    #[inline(always)]
    pub(super) fn futility_threshold(&self, node: &Node<'_>) -> i32 {
        let deficit = node.static_eval.map_or(0, |static_eval| {
            (3 * (node.alpha - static_eval.corrected) + (node.alpha - static_eval.refined)) / 4
        });
        // The deeper that an earlier search looked, the less is left to find.
        let searched = if node.tt_entry.bound == Bound::None { -1 } else { node.tt_entry.depth };
        margins::futility(node.depth, deficit)
            + tunables::futility_tt_depth() * (searched - node.depth).clamp(-4, 1)
            - margins::refutation(tunables::futility_refutation(), self.their_move_number(node))
            + tunables::futility_singular() * i32::from(node.excluded.is_some())
            - tunables::futility_improving() * i32::from(node.is_improving)
    }

    /// Futility pruning ahead of move generation: whether so few quiet moves reach the threshold
    /// that scoring them all would be wasted.
    #[inline(always)]
    pub(super) fn are_quiets_futile(&self, node: &Node<'_>, threshold: i32) -> bool {
        threshold > tunables::early_futility()
            && node.static_eval.is_some()
            && node.excluded.is_none()
            && self.is_selective
            && has_pieces(node)
            && !self.is_hunting_mate(node)
    }

    /// Move pruning: decides whether a move is worth making at all.
    #[doc(alias("LMP", "FP"))]
    #[inline(always)]
    pub(super) fn prune_move<N: NodeType>(
        &self,
        node: &Node<'_>,
        info: &MoveInfo,
        threshold: i32,
        best: Score,
    ) -> Pruning {
        // Until some move avoids mate, skipping one could announce a mate that is not there.
        if node.is_root::<N>() || best.is_loss() || !self.is_selective || !has_pieces(node) {
            return Pruning::Search;
        }
        let MoveInfo { chosen, move_number, history, .. } = *info;
        let (position, is_hunting_mate) = (node.position, self.is_hunting_mate(node));
        let depth = node.depth;
        let is_hopeless = if info.is_quiet {
            // Late move pruning (LMP): the later the move, the higher the threshold.
            info.ordering_score < threshold + margins::late_move(depth, move_number)
        } else {
            // Capture futility pruning: what this move takes cannot make up the deficit.
            let material = position.material_gain(chosen);
            let gain = margins::capture_futility(depth, material, history, info.is_bad_capture);
            depth <= tunables::capture_futility_max_depth() && falls_short(node, gain)
        };
        // A check may gain anything.
        let is_check =
            (is_hopeless || is_hunting_mate) && position.checks_directly(self.cpu, chosen);
        if is_check && is_hunting_mate {
            return Pruning::Search;
        }
        if is_hopeless && !is_check {
            // In a mate hunt, a check may be among the quiet moves that are left.
            return if info.is_quiet && !is_hunting_mate {
                Pruning::SkipQuiets
            } else {
                Pruning::Skip
            };
        }
        // SEE pruning: the move loses more material than this depth could win back.
        let affordable_loss = if info.is_quiet {
            margins::quiet_see(margins::pruning_depth(depth, move_number, history))
        } else {
            margins::noisy_see(depth, history)
        };
        let is_affordable = position.see_at_least(self.cpu, chosen, -affordable_loss);
        if is_affordable { Pruning::Search } else { Pruning::Skip }
    }
}

/// Whether the static evaluation stays at or below alpha even with this gain. Never in check.
#[inline(always)]
fn falls_short(node: &Node<'_>, gain: i32) -> bool {
    node.static_eval.is_some_and(|static_eval| static_eval.corrected + gain <= node.alpha)
}

/// With only king and pawns zugzwang is common, and a quiet move can change everything.
#[inline(always)]
fn has_pieces(node: &Node<'_>) -> bool {
    node.position.has_non_pawn_material(node.position.side_to_move())
}
