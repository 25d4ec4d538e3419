//! Updates of the move histories, the killer move and correction history from a node's result.

use crate::chess::board::{Move, Role};
use crate::chess::search::history::{ButterflyIndex, PieceTo};
use crate::chess::search::node::{Best, MoveInfo, Node};
use crate::chess::search::score::Score;
use crate::chess::search::thread::Search;
use crate::chess::search::tt::TtEntry;
use crate::chess::search::{margins, tunables};
use crate::cpu::Cpu;

impl<C: Cpu> Search<'_, C> {
    /// History bonus for the best move, and malus for the `failures` searched before or after it.
    #[inline(always)]
    pub(super) fn update_histories(&mut self, node: &Node<'_>, best: Best, failures: &[Move]) {
        let position = node.position;
        let Some(chosen) = best.chosen else { return self.reward_previous_move(node, best) };
        debug_assert!(!failures.contains(&chosen));
        // A move that beats the evaluation, or beta by far, teaches as much as a deeper search.
        let depth = node.depth
            + i32::from(node.static_eval.is_some_and(|eval| eval.corrected < node.beta))
            + i32::from(best.score > node.beta + tunables::history_surprise());
        let (bonus, mut malus) = (margins::history_bonus(depth), margins::history_malus(depth));
        self.punish_previous_move(node);
        let is_quiet = !position.is_noisy(chosen);
        if is_quiet {
            self.stack[node.ply].killer = Some(chosen);
            self.update_quiet(node, chosen, bonus);
        } else {
            self.histories.moves.update_noisy(position, chosen, bonus);
        }
        for &failure in failures {
            if position.is_noisy(failure) {
                self.histories.moves.update_noisy(
                    position,
                    failure,
                    -malus * tunables::noisy_malus() / 16,
                );
            } else if is_quiet {
                // Losing to a capture says nothing against a quiet move.
                self.update_quiet(node, failure, -malus);
                // The later a move was tried, the less was expected of it.
                malus = malus * tunables::history_malus_decay() / 16;
            }
        }
    }

    /// Fail-low bonus: nothing here beat alpha, so the quiet move that led here was a good one.
    #[inline(always)]
    fn reward_previous_move(&mut self, node: &Node<'_>, best: Best) {
        let parent_ply = node.ply.back(1);
        let parent = &self.stack[parent_ply];
        // Only at a cut node is that news; elsewhere the parent gives the bonus anyway.
        if let (Some(key), Some(piece_to), None) =
            (parent.butterfly, parent.piece_to, node.excluded)
            && node.cut_node
        {
            // The less that was expected of the move, the more there is to learn.
            let falls_short_of = |eval: Score| best.score < eval - tunables::fail_low_surprise();
            let is_below_ours = node.static_eval.is_some_and(|eval| falls_short_of(eval.corrected));
            let is_below_theirs = parent.static_eval.is_some_and(|eval| falls_short_of(-eval));
            let sixteenths = tunables::fail_low_base()
                + tunables::fail_low_late_move() * i32::from(parent.move_number > 6)
                + tunables::fail_low_below_eval() * i32::from(is_below_ours)
                + tunables::fail_low_below_parent() * i32::from(is_below_theirs);
            let bonus = margins::history_bonus(node.depth) * sixteenths / 16;
            let history = &mut self.histories.moves;
            history.update_quiet(key, bonus);
            history.update_continuation(self.stack.recent_moves(parent_ply), piece_to, bonus);
        }
    }

    /// Refutation malus: the quiet move that led here was among the first, and is refuted.
    #[inline(always)]
    fn punish_previous_move(&mut self, node: &Node<'_>) {
        let parent_ply = node.ply.back(1);
        let parent = &self.stack[parent_ply];
        if let (Some(_), Some(piece_to), 1..=2, None) =
            (parent.butterfly, parent.piece_to, parent.move_number, node.excluded)
        {
            let malus = margins::history_malus(node.depth + 1) * tunables::refutation_malus() / 16;
            let recent = self.stack.recent_moves(parent_ply);
            self.histories.moves.update_continuation(recent, piece_to, -malus);
        }
    }

    /// Post-LMR bonus: a quiet move beat alpha although it was reduced.
    #[inline(always)]
    pub(super) fn update_history_after_lmr(&mut self, node: &Node<'_>, info: &MoveInfo) {
        if info.is_quiet {
            let (recent, piece_to) =
                (self.stack.recent_moves(node.ply), PieceTo::of(node.position, info.chosen));
            self.histories.moves.update_continuation(recent, piece_to, tunables::lmr_bonus());
        }
    }

    /// A quiet TT move that cuts off gets half the bonus that a search would have given it.
    #[inline(always)]
    pub(super) fn update_history_on_tt_cutoff(&mut self, node: &Node<'_>, tt_entry: &TtEntry) {
        if node.depth <= 0 || tt_entry.score < node.beta {
            return;
        }
        self.punish_previous_move(node);
        if let Some(tt_move) = tt_entry.best_move
            && !node.position.is_noisy(tt_move)
            && node.position.is_legal(self.cpu, tt_move)
        {
            self.update_quiet(node, tt_move, margins::history_bonus(node.depth) / 2);
        }
    }

    /// Evaluation history: scores the opponent's last quiet move by the change in static
    /// evaluation.
    #[inline(always)]
    pub(super) fn update_history_from_eval(&mut self, node: &Node<'_>) {
        let parent = &self.stack[node.ply.back(1)];
        if let (Some(key), Some(piece_to), Some(before), Some(now)) =
            (parent.butterfly, parent.piece_to, parent.static_eval, node.static_eval)
            && node.excluded.is_none()
        {
            let bonus = tunables::eval_history_bonus()
                * (-now.corrected - before + tunables::eval_history_tempo());
            let limit = tunables::eval_history_max();
            let (history, bonus) = (&mut self.histories.moves, bonus.clamp(-limit, limit));
            history.update_quiet(key, bonus);
            // After a pawn's move, this is no longer the structure in which it was played.
            if piece_to.piece.role() != Role::Pawn {
                let bonus = bonus * tunables::eval_history_pawns() / 16;
                history.update_pawn_history(node.position, piece_to, bonus);
            }
        }
    }

    /// Correction history update, by the gap between the score and the static evaluation, where the
    /// bound shows it to be real. A gap that a capture opened is tactics, and is left out.
    #[inline(always)]
    pub(super) fn update_correction_history(&mut self, node: &Node<'_>, best: Best) {
        if let Some(static_eval) = node.static_eval
            && !best.score.is_decisive()
            && best.chosen.is_none_or(|chosen| !node.position.is_noisy(chosen))
            && best.bound(node.beta).settles(best.score, static_eval.corrected)
        {
            let (slots, side) =
                (self.stack[node.ply].correction_slots, node.position.side_to_move());
            let error = best.score - static_eval.corrected;
            self.histories.corrections.update(slots, side, error, node.depth);
        }
    }

    #[inline(always)]
    fn update_quiet(&mut self, node: &Node<'_>, quiet: Move, bonus: i32) {
        let (history, piece_to) = (&mut self.histories.moves, PieceTo::of(node.position, quiet));
        history.update_quiet(ButterflyIndex::of(node.position, quiet), bonus);
        history.update_continuation(self.stack.recent_moves(node.ply), piece_to, bonus);
        history.update_pawn_history(node.position, piece_to, bonus);
    }
}
