//! Searching less deeply where little is expected.

use super::move_loop::Candidate;
use super::node::{Kind, Node};
use super::worker::Search;
use super::{Depth, margins, tunables};
use crate::chess::board::Position;
use crate::cpu::Cpu;

impl<C: Cpu> Search<'_, C> {
    /// Adjusts the node's depth, now that its evaluation and table entry are known.
    #[inline(always)]
    pub(super) fn reconsider_depth<K: Kind>(&mut self, node: &mut Node<'_>) {
        if node.is_root::<K>() || node.excluded.is_some() || !self.is_selective {
            return;
        }
        node.depth += Depth::from(self.is_cornered(node));
        // In hindsight, the move that led here may have been reduced too much, or too little.
        // The reduction is taken, so that a second search of this node does not count it again.
        let parent = &mut self.path[node.ply.back(1)];
        let reduction = std::mem::take(&mut parent.reduction);
        if let (Some(before), Some(now)) = (parent.evaluation, node.estimate) {
            let our_gain = now.corrected - -before;
            if reduction >= tunables::hindsight_reduction() && our_gain < 0 {
                node.depth += 1;
            } else if reduction >= 1 && our_gain > tunables::hindsight_gain() {
                node.depth = (node.depth - 1).max(1);
            }
        }
        // Without a hash move the order is poor. A cheaper search finds one for the next visit.
        if (K::IS_PRINCIPAL || node.expects_cutoff)
            && node.depth >= tunables::shallowest_unguided_reduction()
            && node.known.best_move.is_none()
        {
            node.depth -= 1;
        }
    }

    /// The plies to take off the first search of a move that is not the node's first.
    #[inline(always)]
    pub(super) fn reduction<K: Kind>(
        &self,
        node: &Node<'_>,
        candidate: &Candidate,
        child: &Position,
    ) -> Depth {
        if node.depth < 2 || !self.is_selective {
            return 0;
        }
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let has_noisy_hash_move =
            node.known.best_move.is_some_and(|stored| node.position.is_noisy(stored));
        let has_many_cutoffs =
            self.path[node.ply.next()].cutoffs >= tunables::many_cutoffs() as u32;
        let doubt = node.estimate.map_or(0, |estimate| estimate.doubt);

        let more = when(node.expects_cutoff, tunables::reduction_cut_node())
            + when(!node.is_improving, tunables::reduction_not_improving())
            + when(has_noisy_hash_move, tunables::reduction_noisy_hash_move())
            + when(has_many_cutoffs, tunables::reduction_many_cutoffs());
        let less = when(!candidate.is_quiet, tunables::reduction_noisy())
            + when(K::IS_PRINCIPAL, tunables::reduction_principal())
            + when(node.known.was_principal, tunables::reduction_was_principal())
            + when(child.in_check(), tunables::reduction_gives_check())
            + candidate.history * tunables::reduction_history() / margins::PLY
            + doubt * tunables::reduction_correction();
        let total = margins::late_move_reduction(node.depth, candidate.number) + more - less;
        (total / margins::PLY).clamp(0, node.depth - 2)
    }
}
