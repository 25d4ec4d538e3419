//! Static evaluation within the search: cached in the TT, scaled, and corrected.

use crate::chess::board::FIFTY_MOVE_PLIES;
use crate::chess::search::node::{Node, StaticEval};
use crate::chess::search::score::Score;
use crate::chess::search::thread::Search;
use crate::chess::search::tt::TtEntry;
use crate::chess::search::tunables;
use crate::cpu::Cpu;

impl<C: Cpu> Search<'_, C> {
    /// Static evaluation, and the improving flag. Also resets the stack for the plies below.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, node: &mut Node<'_>) {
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
}
