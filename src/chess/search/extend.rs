//! Searching deeper where little holds the position together.

use std::ops::ControlFlow::{Break, Continue};

use super::node::{Flow, Kind, Node, Question, Scout, Window};
use super::table::Bound;
use super::worker::Search;
use super::{Depth, margins, tunables};
use crate::cpu::Cpu;

impl<C: Cpu> Search<'_, C> {
    /// The plies to add to the hash move's search, found by a shallow search without that move.
    #[inline(always)]
    pub(super) fn extend_hash_move<K: Kind>(&mut self, node: &Node<'_>) -> Flow<Depth> {
        let known = &node.known;
        let Some(hash_move) = known.best_move else { return Continue(0) };
        let may_be_singular = !node.is_root::<K>()
            && node.depth >= tunables::shallowest_singular()
            && known.depth >= node.depth - tunables::singular_depth_shortfall()
            && known.bound.includes(Bound::Lower)
            && !known.score.is_decisive()
            && self.may_extend(node);
        if !may_be_singular {
            return Continue(0);
        }
        let target = known.score - margins::singular(node.depth);
        let question = node.again(Window::reaching(target), (node.depth - 1) / 2);
        let others = self.search::<Scout>(Question { excluded: Some(hash_move), ..question });
        self.watch.go_on()?;

        if others < target {
            let is_far_ahead = |margin| !K::IS_PRINCIPAL && others < target - margin;
            let double = is_far_ahead(tunables::double_extension());
            let triple =
                is_far_ahead(tunables::triple_extension()) && !node.position.is_noisy(hash_move);
            Continue(1 + Depth::from(double) + Depth::from(triple))
        } else if others >= node.beta && !others.is_decisive() {
            // A second move beats beta too. One of the two will hold.
            Break(others)
        } else if known.score >= node.beta || node.expects_cutoff {
            // The hash move has rivals, so less hangs on it.
            Continue(-tunables::negative_extension())
        } else {
            Continue(0)
        }
    }

    /// Whether a losing side has so few moves that another ply is cheap, and may well show a mate.
    #[inline(always)]
    pub(super) fn is_cornered(&self, node: &Node<'_>) -> bool {
        node.is_fending_off_mate()
            && self.may_extend(node)
            && node.position.count_moves(self.cpu) <= tunables::cornered_moves() as u32
    }

    /// Extensions that feed one another would keep the iteration from ending.
    #[inline(always)]
    fn may_extend(&self, node: &Node<'_>) -> bool {
        node.ply.count() < 2 * self.root.depth
    }
}
