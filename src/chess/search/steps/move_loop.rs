//! The move loop: pruning, extension, reduction and principal variation search (PVS) of each move.

use std::ops::ControlFlow::{Break, Continue};

use super::pruning::Pruning;
use crate::chess::board::{Move, MoveList, Position};
use crate::chess::search::history::{ButterflyIndex, PieceTo};
use crate::chess::search::movepick::MovePicker;
use crate::chess::search::node::{Best, Flow, MoveInfo, Node, NodeType, NonPv, Pv, Window};
use crate::chess::search::score::Score;
use crate::chess::search::thread::Search;
use crate::chess::search::{Depth, tunables};
use crate::cpu::Cpu;

impl<C: Cpu> Search<'_, C> {
    #[inline(always)]
    pub(super) fn move_loop<N: NodeType>(&mut self, node: &mut Node<'_>) -> Flow<Best> {
        let tt_move_extension = self.singular_extension::<N>(node)?;
        let mut picker = MovePicker::new(node.tt_move());
        // The moves that were searched and did not raise alpha. Pruned moves are not among them.
        let mut failures = MoveList::new();
        let mut best = Best::NOTHING;
        let mut move_number = 0;
        let threshold = self.futility_threshold(node);
        let are_quiets_futile = !N::IS_PV && self.are_quiets_futile(node, threshold);

        while let Some(chosen) = picker.next(self.cpu, node.position, self.ordering(node.ply)) {
            let is_seen = if node.is_root::<N>() {
                self.root.allows(chosen)
            } else {
                !self.overlooks(node, chosen)
            };
            if Some(chosen) == node.excluded || !is_seen {
                continue;
            }
            move_number += 1;
            if node.is_root::<N>() {
                self.report_move(chosen, move_number);
            }
            self.prefetch(node, chosen);
            let info = self.move_info(node, chosen, move_number, &picker);
            match self.prune_move::<N>(node, &info, threshold, best.score) {
                Pruning::Search => {}
                Pruning::Skip => {
                    // A pruned capture does not make the moves after it any later.
                    move_number -= i32::from(!info.is_quiet);
                    continue;
                }
                Pruning::SkipQuiets => {
                    picker.skip_quiets();
                    continue;
                }
            }
            // A TT entry takes longer to come from memory than its move takes to make.
            if let Some(next) = picker.peek() {
                self.prefetch(node, next);
            }
            let extension = if Some(chosen) == node.tt_move() { tt_move_extension } else { 0 };
            let score = self.pvs::<N>(node, &info, node.depth - 1 + extension, best)?;

            best.score = best.score.max(score);
            if score <= node.alpha {
                failures.push(chosen);
                if are_quiets_futile && !best.score.is_loss() {
                    picker.narrow_to_checks();
                }
                continue;
            }
            best.chosen = Some(chosen);
            self.raise_alpha::<N>(node, chosen, score);
            if score >= node.beta {
                self.stack[node.ply].cutoffs += 1;
                break;
            }
        }

        if !node.is_root::<N>()
            && self.noise.is_some()
            && best.score.is_loss()
            && let Some(score) = self.unproved_loss(node)
        {
            return Break(score);
        }
        if move_number == 0 {
            return Break(score_without_moves(node));
        }
        self.update_histories(node, best, &failures);
        // Fail-high blending: a reduced or pruned subtree overstates how far beta was beaten.
        if !N::IS_PV && best.score >= node.beta {
            best.score = best.score.pulled_toward(node.beta, node.depth + 1);
        }
        Continue(best)
    }

    #[inline(always)]
    fn move_info(
        &self,
        node: &Node<'_>,
        chosen: Move,
        move_number: i32,
        picker: &MovePicker,
    ) -> MoveInfo {
        let (position, history) = (node.position, &self.histories.moves);
        let is_quiet = !position.is_noisy(chosen);
        let history = if is_quiet {
            let (key, piece_to) =
                (ButterflyIndex::of(position, chosen), PieceTo::of(position, chosen));
            history.at(position, self.stack.recent_moves(node.ply)).score(key, piece_to)
        } else {
            history.noisy_score(position, chosen)
        };
        let (is_bad_capture, ordering_score) =
            (picker.has_only_bad_captures(), picker.last_score());
        MoveInfo { chosen, move_number, is_quiet, is_bad_capture, history, ordering_score }
    }

    /// Principal variation search (PVS): the first move is expected to be the best, so each of the
    /// others gets the full window only after a null-window search has beaten alpha.
    #[doc(alias("PVS", "NegaScout"))]
    #[inline(always)]
    fn pvs<N: NodeType>(
        &mut self,
        node: &Node<'_>,
        info: &MoveInfo,
        mut depth: Depth,
        best: Best,
    ) -> Flow<Score> {
        let nodes_before = self.stop.own_nodes();
        let mut child = *node.position;
        self.make(node, info.chosen, &mut child);
        self.stack[node.ply].move_number = info.move_number;

        let is_first = info.move_number == 1;
        let mut score = Score::INFINITE;
        if !(N::IS_PV && is_first) {
            let reduction =
                if is_first { 0 } else { self.late_move_reduction::<N>(node, info, &child) };
            score = self.null_window_search(node, info, &child, &mut depth, reduction, best.score);
        }
        if N::IS_PV && score > node.alpha {
            // Quiescence search would lose the rest of a mate that the TT knows of.
            if node.tt_entry.score.is_decisive() && node.tt_move() == Some(info.chosen) {
                depth = depth.max(1);
            }
            score = -self.search::<Pv>(node.child(&child, node.window(), depth, false));
        }

        self.unmake();
        if node.is_root::<N>() {
            self.root.add_nodes(info.chosen, self.stop.own_nodes() - nodes_before);
        }
        self.stop.check()?;
        Continue(score)
    }

    /// Null-window (zero-window) search: at the LMR depth first, with a re-search if it beats
    /// alpha.
    #[inline(always)]
    fn null_window_search(
        &mut self,
        node: &Node<'_>,
        info: &MoveInfo,
        child: &Position,
        depth: &mut Depth,
        reduction: Depth,
        best: Score,
    ) -> Score {
        let window = Window::null(node.alpha + 1);
        if reduction > 0 {
            let reduced = *depth - reduction;
            self.stack[node.ply].reduction = reduction;
            let score = -self.search::<NonPv>(node.child(child, window, reduced, true));
            self.stack[node.ply].reduction = 0;
            if score <= node.alpha {
                return score;
            }
            self.update_history_after_lmr(node, info);
            // Deeper or shallower re-search, by how far the move beat the best score.
            let surprise = tunables::lmr_deeper_base() + tunables::lmr_deeper_per_ply() * *depth;
            *depth += Depth::from(score > best + surprise);
            *depth -= Depth::from(score < best + tunables::lmr_shallower());
            if *depth <= reduced {
                return score;
            }
        }
        -self.search::<NonPv>(node.child(child, window, *depth, !node.cut_node))
    }

    /// Records a move that raised alpha, and updates the PV.
    #[inline(always)]
    pub(super) fn raise_alpha<N: NodeType>(
        &mut self,
        node: &mut Node<'_>,
        chosen: Move,
        score: Score,
    ) {
        if N::IS_PV {
            self.pv.update(node.ply, chosen);
            node.alpha = score;
            node.alpha_raises += 1;
        }
        if node.is_root::<N>() {
            self.root.set_best_line(score, self.pv.root_line(), node.beta);
        }
    }
}

#[inline(always)]
fn score_without_moves(node: &Node<'_>) -> Score {
    match node.excluded {
        // The one legal move was left out, which makes it singular and the position no mate.
        Some(_) => node.alpha,
        None if node.position.in_check() => Score::mated_at(node.ply),
        None => Score::DRAW,
    }
}
