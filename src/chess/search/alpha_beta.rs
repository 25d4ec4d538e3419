//! The search of one node, as a list of steps. A step that settles the node ends it with `?`.

use std::ops::ControlFlow::{Break, Continue};

use super::node::{Best, Estimate, Flow, Kind, Node, Question};
use super::path::Ply;
use super::score::Score;
use super::table::Bound;
use super::tunables;
use super::worker::Search;
use crate::chess::board::FIFTY_MOVE_PLIES;
use crate::cpu::Cpu;

/// The table knows nothing of the fifty-move count, so near the limit its scores are not used.
const LAST_TRUSTED_HALFMOVE: u16 = 89;

impl<C: Cpu> Search<'_, C> {
    /// The position's score if it lies inside the window, and otherwise a bound on it.
    /// Once the search is stopped, the result means nothing.
    #[inline(always)]
    pub(super) fn search<K: Kind>(&mut self, question: Question<'_>) -> Score {
        if question.depth <= 0 {
            return self.quiesce::<K>(question);
        }
        self.cpu.enter(
            #[inline(always)]
            move || {
                let (Break(score) | Continue(score)) = self.steps::<K>(Node::new::<K>(question));
                score
            },
        )
    }

    #[inline(always)]
    fn steps<K: Kind>(&mut self, mut node: Node<'_>) -> Flow<Score> {
        let node = &mut node;
        self.exit_early::<K>(node)?;
        self.probe::<K>(node)?;
        self.consult_tablebases::<K>(node)?;
        self.evaluate(node);
        self.learn_from_swing(node);
        self.reconsider_depth::<K>(node);
        self.prune_node::<K>(node)?;
        let mut best = self.try_moves::<K>(node).map_break(|score| node.within_proof(score))?;
        best.score = node.within_proof(best.score);
        // With moves left out, the score is not the position's.
        if node.excluded.is_none() && (!node.is_root::<K>() || self.root.is_whole(node.position)) {
            self.learn_correction(node, best);
            self.store(node, best);
        }
        Continue(best.score)
    }

    /// Ends a node that the rules decide, or that cannot matter.
    #[inline(always)]
    pub(super) fn exit_early<K: Kind>(&mut self, node: &mut Node<'_>) -> Flow {
        let (position, ply) = (node.position, node.ply);
        if K::IS_PRINCIPAL {
            self.lines[ply.index()].clear();
            self.furthest = self.furthest.max(ply);
        }
        if node.is_root::<K>() {
            return Continue(());
        }
        if position.halfmove_clock() >= FIFTY_MOVE_PLIES {
            let is_mated = position.in_check() && position.legal_moves().is_empty();
            return Break(if is_mated { Score::mated_at(ply) } else { Score::DRAW });
        }
        if self.watch.is_stopped()
            || ply >= Ply::DEEPEST
            || position.has_insufficient_material()
            || self.path.repeats(ply)
        {
            return Break(Score::DRAW);
        }
        // No result here can beat a mate that was found nearer the root.
        node.alpha = node.alpha.max(Score::mated_at(ply));
        node.beta = node.beta.min(-Score::mated_at(ply.next()));
        if node.alpha < Score::DRAW
            && node.excluded.is_none()
            && self.path.can_repeat(self.cpu, ply, position)
        {
            node.alpha = Score::DRAW;
        }
        if node.alpha >= node.beta { Break(node.alpha) } else { Continue(()) }
    }

    /// Looks the position up, and ends the node if an earlier search answers the question.
    /// A principal node never ends here, so that its line is whole.
    #[inline(always)]
    pub(super) fn probe<K: Kind>(&mut self, node: &mut Node<'_>) -> Flow {
        let position = node.position;
        let mut known = self.table.probe(position.key(), node.ply);
        known.was_principal |= K::IS_PRINCIPAL;
        let plies_left = i32::from(FIFTY_MOVE_PLIES - position.halfmove_clock().min(100));
        let proof_is_too_far = (known.score.plies_to_proof())
            .is_some_and(|plies| plies - node.ply.count() > plies_left);
        // The entry's score may rest on the very move that is excluded.
        if proof_is_too_far || node.excluded.is_some() || !self.is_selective {
            known.bound = Bound::None;
        }
        if !K::IS_PRINCIPAL
            && known.depth >= node.depth
            && known.bound.settles(known.score, node.beta)
            && position.halfmove_clock() <= LAST_TRUSTED_HALFMOVE
        {
            self.learn_from_table_cutoff(node, &known);
            return Break(known.score);
        }
        if node.is_root::<K>() {
            known.best_move = self.root.favourite.or(known.best_move);
        }
        if let Some(stored) = known.best_move
            && !position.is_legal(self.cpu, stored)
        {
            known.best_move = None;
        }
        node.known = known;
        Continue(())
    }

    /// Judges the position as it stands, and whether it has got better since our last turn.
    #[inline(always)]
    fn evaluate(&mut self, node: &mut Node<'_>) {
        let ply = node.ply;
        node.estimate = self.estimate(node);
        node.refine_estimate();
        let evaluation = node.estimate.map(|estimate| estimate.corrected);
        let earlier = self.path[ply.back(2)].evaluation.or(self.path[ply.back(4)].evaluation);
        node.is_improving = evaluation > earlier;
        self.path[ply].evaluation = evaluation;
        self.path[ply.next()].killer = None;
        self.path[ply.next().next()].cutoffs = 0;
    }

    #[inline(always)]
    pub(super) fn estimate(&mut self, node: &Node<'_>) -> Option<Estimate> {
        let position = node.position;
        if position.in_check() {
            return None;
        }
        let correction =
            self.experience.corrections.get(position, self.path.recent_steps(node.ply));
        let raw = match node.known.raw_evaluation {
            Some(raw) => raw,
            None => {
                let error = self.lapses.map_or(0, |lapses| lapses.misjudgement(position));
                Score::estimate(self.evaluator.evaluate(self.cpu, position) + error)
            }
        };
        // An advantage that brings no capture or pawn's move fades as the draw comes nearer.
        let life = tunables::advantage_life();
        let life_left = life - i32::from(position.halfmove_clock().min(FIFTY_MOVE_PLIES));
        let corrected = Score::estimate(raw.centipawns() * life_left / life + correction);
        Some(Estimate { raw, corrected, refined: corrected, doubt: correction.abs() })
    }

    #[inline(always)]
    fn store(&mut self, node: &Node<'_>, best: Best) {
        let entry = node.entry(best, best.bound(node.beta), node.depth);
        self.table.store(node.position.key(), node.ply, entry);
    }
}
