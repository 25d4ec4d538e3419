//! Fail-soft alpha-beta (negamax) at one node, as a list of steps. A step that settles the node
//! ends it with `?`.

use std::ops::ControlFlow::{Break, Continue};

use crate::chess::board::FIFTY_MOVE_PLIES;
use crate::chess::search::node::{Flow, Node, NodeType, SearchArgs};
use crate::chess::search::ply::Ply;
use crate::chess::search::score::Score;
use crate::chess::search::thread::Search;
use crate::chess::search::tunables;
use crate::cpu::Cpu;

impl<C: Cpu> Search<'_, C> {
    /// The position's score if it lies inside the window, and otherwise a bound on it.
    /// Once the search is stopped, the result means nothing.
    #[inline(always)]
    pub(super) fn search<N: NodeType>(&mut self, args: SearchArgs<'_>) -> Score {
        if args.depth <= 0 {
            return self.qsearch::<N>(args);
        }
        self.cpu.enter(
            #[inline(always)]
            move || {
                let (Break(score) | Continue(score)) = self.steps::<N>(Node::new::<N>(args));
                score
            },
        )
    }

    #[inline(always)]
    fn steps<N: NodeType>(&mut self, mut node: Node<'_>) -> Flow<Score> {
        let node = &mut node;
        self.exit_early::<N>(node)?;
        self.probe_tt::<N>(node)?;
        self.probe_tablebases::<N>(node)?;
        // The null move's entry can come from memory while the position is evaluated.
        if node.cut_node {
            self.tt.prefetch(node.position.likely_key_after_pass());
        }
        self.evaluate(node);
        self.update_history_from_eval(node);
        self.adjust_depth::<N>(node);
        self.prune_node::<N>(node)?;
        // For the moves, a lead over beta counts as improving.
        node.is_improving |= (node.static_eval)
            .is_some_and(|eval| eval.corrected - tunables::improving_lead() >= node.beta);
        let mut best =
            self.move_loop::<N>(node).map_break(|score| node.within_tablebase_bound(score))?;
        best.score = node.within_tablebase_bound(best.score);
        // With moves left out, the score is not the position's.
        if node.excluded.is_none()
            && (!node.is_root::<N>()
                || self.root.open_count() == node.position.count_moves(self.cpu))
        {
            self.update_correction_history(node, best);
            // A fail low below a former PV node is what keeps its move good.
            node.tt_entry.tt_pv |= best.chosen.is_none()
                && node.depth >= tunables::tt_pv_min_depth()
                && self.stack[node.ply.back(1)].tt_pv;
            self.store_in_tt(node, best);
        }
        Continue(best.score)
    }

    /// Ends a node that is drawn by rule, or that cannot matter.
    #[inline(always)]
    pub(super) fn exit_early<N: NodeType>(&mut self, node: &mut Node<'_>) -> Flow {
        let (position, ply) = (node.position, node.ply);
        if N::IS_PV {
            self.pv.clear(ply);
            self.seldepth = self.seldepth.max(ply);
        }
        if node.is_root::<N>() {
            return Continue(());
        }
        if position.halfmove_clock() >= FIFTY_MOVE_PLIES {
            let is_mated = position.in_check() && position.legal_moves().is_empty();
            return Break(if is_mated { Score::mated_at(ply) } else { Score::DRAW });
        }
        if self.stop.is_stopped()
            || ply >= Ply::DEEPEST
            || position.has_insufficient_material()
            || self.stack.is_repetition(ply)
        {
            return Break(Score::DRAW);
        }
        // Mate distance pruning: no result here can beat a mate found nearer the root.
        node.alpha = node.alpha.max(Score::mated_at(ply));
        node.beta = node.beta.min(-Score::mated_at(ply.next()));
        // Upcoming repetition: a side that can repeat the position has at least a draw.
        if node.alpha < Score::DRAW
            && node.excluded.is_none()
            && self.stack.has_upcoming_repetition(self.cpu, ply, position)
        {
            node.alpha = Score::DRAW;
        }
        if node.alpha >= node.beta { Break(node.alpha) } else { Continue(()) }
    }
}
