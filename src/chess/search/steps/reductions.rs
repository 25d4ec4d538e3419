//! Reductions: of a node (hindsight, IIR) and of a late move (LMR).

use crate::chess::board::Position;
use crate::chess::search::node::{MoveInfo, Node, NodeType};
use crate::chess::search::thread::Search;
use crate::chess::search::tt::Bound;
use crate::chess::search::{Depth, margins, tunables};
use crate::cpu::Cpu;

impl<C: Cpu> Search<'_, C> {
    /// Adjusts the node's depth, now that its static evaluation and TT entry are known.
    #[doc(alias = "IIR")]
    #[inline(always)]
    pub(super) fn adjust_depth<N: NodeType>(&mut self, node: &mut Node<'_>) {
        if node.is_root::<N>() || node.excluded.is_some() || !self.is_selective {
            return;
        }
        node.depth += Depth::from(self.is_cornered(node));
        // Hindsight extension and reduction: the evaluation shows whether the move that led here
        // was reduced too much or too little. The reduction is taken, so that a re-search does not
        // count it again.
        let parent = &mut self.stack[node.ply.back(1)];
        let reduction = std::mem::take(&mut parent.reduction);
        if let (Some(before), Some(now)) = (parent.static_eval, node.static_eval) {
            let our_gain = now.corrected - -before;
            if reduction >= tunables::hindsight_min_reduction() && our_gain < 0 {
                node.depth += 1;
            } else if reduction >= 1 && our_gain > tunables::hindsight_margin() {
                node.depth = (node.depth - 1).max(1);
            }
        }
        // Internal iterative reduction (IIR): without a TT move the ordering is poor, and a cheaper
        // search finds one for the next visit.
        let is_deep = N::IS_PV && node.depth >= tunables::iir_min_depth()
            || node.cut_node && node.depth >= tunables::iir_cut_node_min_depth();
        if is_deep && node.tt_move().is_none() {
            node.depth -= 1;
        }
    }

    /// Late move reductions (LMR): the plies to take off the first search of a move that is not the
    /// node's first.
    #[doc(alias = "LMR")]
    #[inline(always)]
    pub(super) fn late_move_reduction<N: NodeType>(
        &self,
        node: &Node<'_>,
        info: &MoveInfo,
        child: &Position,
    ) -> Depth {
        if node.depth < 2 || !self.is_selective {
            return 0;
        }
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let has_noisy_tt_move =
            node.tt_move().is_some_and(|tt_move| node.position.is_noisy(tt_move));
        let has_many_cutoffs =
            self.stack[node.ply.next()].cutoffs >= tunables::lmr_cutoff_count() as u32;
        let correction_size = node.static_eval.map_or(0, |static_eval| static_eval.correction_size);
        let deficit = node.static_eval.map_or(0, |eval| (node.alpha - eval.refined).clamp(-40, 80));
        let history_weight =
            if info.is_quiet { tunables::lmr_history() } else { tunables::lmr_noisy_history() };

        let more = when(node.cut_node, tunables::lmr_cut_node())
            + when(!node.is_improving, tunables::lmr_not_improving())
            + when(has_noisy_tt_move, tunables::lmr_noisy_tt_move())
            + when(has_many_cutoffs, tunables::lmr_many_cutoffs())
            + margins::refutation(tunables::lmr_refutation(), self.their_move_number(node))
            + when(N::IS_PV, node.alpha_raises * tunables::lmr_alpha_raise())
            + when(info.is_quiet, deficit * tunables::lmr_deficit() / 16);
        let less = when(!info.is_quiet, tunables::lmr_noisy())
            + when(N::IS_PV, tunables::lmr_pv())
            + when(node.is_root::<N>(), tunables::lmr_root())
            + when(node.tt_entry.tt_pv, tunables::lmr_tt_pv())
            + when(child.in_check(), tunables::lmr_gives_check())
            + when(Some(info.chosen) == self.stack[node.ply].killer, tunables::lmr_killer())
            + info.move_number * tunables::lmr_per_move()
            + info.history * history_weight / margins::PLY
            + correction_size * tunables::lmr_correction();
        let total = margins::lmr_base_reduction(node.depth, info.move_number) + more - less
            + reduction_by_tt_entry(node);
        // A ply is left, except for the least promising moves.
        let plies = total / margins::PLY;
        let is_hopeless = !N::IS_PV && plies >= node.depth + tunables::lmr_qsearch_excess();
        plies.clamp(0, node.depth - 2 + Depth::from(is_hopeless))
    }
}

/// What an earlier search of this node adds to the LMR of its late moves.
#[inline(always)]
fn reduction_by_tt_entry(node: &Node<'_>) -> i32 {
    let (entry, no_tt_move) = (&node.tt_entry, tunables::lmr_no_tt_move());
    let mut total = 0;
    if node.cut_node {
        total += if entry.best_move.is_none() { no_tt_move } else { -no_tt_move / 2 };
    }
    if entry.tt_pv && entry.bound != Bound::None {
        total += if entry.score > node.alpha { -1 } else { 1 } * tunables::lmr_tt_score();
    }
    if entry.tt_pv && entry.depth >= node.depth {
        total -= tunables::lmr_tt_depth();
    }
    total
}
