//! Fail-soft alpha-beta (negamax) at one node, as a list of steps. A step that settles the node
//! ends it with `?`.

use std::ops::ControlFlow::{Break, Continue};

use crate::chess::board::FIFTY_MOVE_PLIES;
use crate::chess::search::node::{Best, Flow, Node, NodeType, SearchArgs, StaticEval};
use crate::chess::search::ply::Ply;
use crate::chess::search::score::Score;
use crate::chess::search::thread::Search;
use crate::chess::search::tt::{Bound, TtEntry};
use crate::chess::search::tunables;
use crate::cpu::Cpu;

/// The TT key leaves out the fifty-move count, so near the limit there are no TT cutoffs.
const LAST_TRUSTED_HALFMOVE: u16 = 89;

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
            self.store(node, best);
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

    /// Transposition table (TT) probe and cutoff. A PV node takes no cutoff, so that its PV is
    /// whole.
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

    /// Static evaluation, and the improving flag. Also resets the stack for the plies below.
    #[inline(always)]
    fn evaluate(&mut self, node: &mut Node<'_>) {
        let ply = node.ply;
        node.static_eval = self.static_eval(node);
        node.refine_static_eval();
        let static_eval = node.static_eval.map(|eval| eval.corrected);
        let earlier = self.stack[ply.back(2)].static_eval.or(self.stack[ply.back(4)].static_eval);
        node.is_improving = static_eval > earlier;
        self.stack[ply].static_eval = static_eval;
        self.stack[ply].tt_pv = node.tt_entry.tt_pv;
        self.stack[ply.next()].killer = None;
        self.stack[ply.next().next()].cutoffs = 0;
    }

    /// The evaluator's score, or the TT's copy of it, with correction history. `None` in check.
    #[inline(always)]
    pub(super) fn static_eval(&mut self, node: &Node<'_>) -> Option<StaticEval> {
        let position = node.position;
        if position.in_check() {
            return None;
        }
        let raw = match node.tt_entry.raw_eval {
            Some(raw) => raw,
            None => {
                let error = self.eval_noise(position);
                let raw = Score::from_eval(self.evaluator.evaluate(self.cpu, position) + error);
                // Most nodes are pruned or stand pat, and so store nothing else. Many come again.
                let entry = TtEntry { raw_eval: Some(raw), ..TtEntry::MISS };
                self.tt.store(position.key(), node.ply, entry);
                raw
            }
        };
        let slots = self.stack[node.ply].correction_slots;
        let correction = self.histories.corrections.get(slots, position.side_to_move());
        let scaled = self.material_scale.apply(raw.centipawns(), position);
        // Fifty-move scaling: the evaluation fades as the draw comes nearer.
        let horizon = tunables::fifty_move_horizon();
        let plies_left = horizon - i32::from(position.halfmove_clock().min(FIFTY_MOVE_PLIES));
        let corrected = Score::from_eval(scaled * plies_left / horizon + correction);
        Some(StaticEval { raw, corrected, refined: corrected, correction_size: correction.abs() })
    }

    #[inline(always)]
    fn store(&mut self, node: &Node<'_>, best: Best) {
        let entry = node.entry(best, best.bound(node.beta), node.depth);
        self.tt.store(node.position.key(), node.ply, entry);
    }
}
