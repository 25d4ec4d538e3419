//! A node's use of the transposition table (TT): the probe, the cutoff and the store.

use std::ops::ControlFlow::{Break, Continue};

use crate::chess::board::FIFTY_MOVE_PLIES;
use crate::chess::search::node::{Best, Flow, Node, NodeType};
use crate::chess::search::thread::Search;
use crate::chess::search::tt::Bound;
use crate::cpu::Cpu;

/// The TT key leaves out the fifty-move count, so near the limit there are no TT cutoffs.
const LAST_TRUSTED_HALFMOVE: u16 = 89;

impl<C: Cpu> Search<'_, C> {
    /// TT probe and cutoff. A PV node takes no cutoff, so that its PV is whole.
    #[inline(always)]
    pub(super) fn probe_tt<N: NodeType>(&mut self, node: &mut Node<'_>) -> Flow {
        let position = node.position;
        let mut tt_entry = self.tt.probe(position.key(), node.ply);
        tt_entry.tt_pv |= N::IS_PV;
        let plies_left =
            i32::from(FIFTY_MOVE_PLIES - position.halfmove_clock().min(FIFTY_MOVE_PLIES));
        let proof_is_too_far = (tt_entry.score.plies_to_proof())
            .is_some_and(|plies| plies - node.ply.count() > plies_left);
        // The entry's score may rest on the very move that is excluded.
        if proof_is_too_far || node.excluded.is_some() || !self.is_selective {
            tt_entry.bound = Bound::None;
        }
        // A fail high where none was expected needs a ply more to be believed.
        let is_surprise = node.depth > 0 && !node.cut_node && tt_entry.score >= node.beta;
        if !N::IS_PV
            && tt_entry.depth >= node.depth + i32::from(is_surprise)
            && tt_entry.bound.settles(tt_entry.score, node.beta)
            && position.halfmove_clock() <= LAST_TRUSTED_HALFMOVE
        {
            self.update_history_on_tt_cutoff(node, &tt_entry);
            return Break(tt_entry.score);
        }
        if node.is_root::<N>() {
            tt_entry.best_move = self.root.pv_move.or(tt_entry.best_move);
        }
        if let Some(tt_move) = tt_entry.best_move {
            if position.is_legal(self.cpu, tt_move) {
                self.prefetch(node, tt_move);
            } else {
                tt_entry.best_move = None;
            }
        }
        node.tt_entry = tt_entry;
        Continue(())
    }

    #[inline(always)]
    pub(super) fn store_in_tt(&mut self, node: &Node<'_>, best: Best) {
        let entry = node.entry(best, best.bound(node.beta), node.depth);
        self.tt.store(node.position.key(), node.ply, entry);
    }
}
