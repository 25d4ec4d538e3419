//! Extensions: singular (with double, triple, negative and multi-cut), and for a cornered defender.

use std::ops::ControlFlow::{Break, Continue};

use crate::chess::search::node::{Flow, Node, NodeType, NonPv, SearchArgs, Window};
use crate::chess::search::thread::Search;
use crate::chess::search::tt::Bound;
use crate::chess::search::{Depth, margins, tunables};
use crate::cpu::Cpu;

impl<C: Cpu> Search<'_, C> {
    /// Singular extension (SE): the plies to add for the TT move, if a shallow search without it
    /// fails low.
    #[doc(alias("SE", "multicut"))]
    #[inline(always)]
    pub(super) fn singular_extension<N: NodeType>(&mut self, node: &Node<'_>) -> Flow<Depth> {
        let tt_entry = &node.tt_entry;
        let Some(tt_move) = tt_entry.best_move else { return Continue(0) };
        let may_be_singular = !node.is_root::<N>()
            && node.depth >= tunables::singular_min_depth()
            && tt_entry.depth >= node.depth - tunables::singular_tt_depth_margin()
            && tt_entry.bound.includes(Bound::Lower)
            && !tt_entry.score.is_decisive()
            && self.may_extend(node);
        if !may_be_singular {
            return Continue(Depth::from(self.seems_singular(node)));
        }
        let target = tt_entry.score - margins::singular(node.depth, tt_entry.tt_pv && !N::IS_PV);
        let args = node.same_position(Window::null(target), (node.depth - 1) / 2);
        let others = self.search::<NonPv>(SearchArgs { excluded: Some(tt_move), ..args });
        self.stop.check()?;

        if others < target {
            // Singular. By a wide margin it earns a double extension or a triple extension.
            let lead = target - others - tunables::pv_extension_margin() * i32::from(N::IS_PV);
            let double = lead > tunables::double_extension_margin();
            let triple = lead > tunables::triple_extension_margin()
                && !N::IS_PV
                && !node.position.is_noisy(tt_move);
            Continue(1 + Depth::from(double) + Depth::from(triple))
        } else if others >= node.beta && !others.is_decisive() {
            // Multi-cut: a second move beats beta too, and one of the two will hold. Its search
            // was shallow, so only half of its lead is believed.
            Break(others.pulled_toward(node.beta, 2))
        } else if tt_entry.score >= node.beta || node.cut_node {
            // Negative extension: the TT move is not singular, so less hangs on it.
            Continue(-tunables::negative_extension())
        } else {
            Continue(0)
        }
    }

    /// Low-depth singular extension: too near the leaves for a singular search, a TT move that
    /// failed high from well below alpha is taken to be the only one that does.
    #[inline(always)]
    fn seems_singular(&self, node: &Node<'_>) -> bool {
        node.cut_node
            && node.depth < tunables::singular_min_depth()
            && node.tt_entry.bound == Bound::Lower
            && (node.static_eval)
                .is_some_and(|eval| eval.corrected + tunables::low_singular_margin() <= node.alpha)
            && self.may_extend(node)
    }

    /// Few-replies extension: a losing side has so few moves that another ply is cheap, and may
    /// well show a mate.
    #[inline(always)]
    pub(super) fn is_cornered(&self, node: &Node<'_>) -> bool {
        self.is_fending_off_mate(node)
            && self.may_extend(node)
            && node.position.count_moves(self.cpu) <= tunables::cornered_moves() as u32
    }

    /// Extensions that feed one another would keep the iteration from ending.
    #[inline(always)]
    fn may_extend(&self, node: &Node<'_>) -> bool {
        node.ply.count() < 2 * self.root.depth
    }
}
