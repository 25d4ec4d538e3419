//! Trying a node's moves, one after another.

use std::ops::ControlFlow::{Break, Continue};

use super::history::{QuietKey, Step};
use super::learn::Failures;
use super::node::{Best, Flow, Kind, Node, Principal, Scout, Window};
use super::picker::Picker;
use super::prune::Fate;
use super::score::Score;
use super::worker::Search;
use super::{Depth, tunables};
use crate::chess::board::{Move, Position};
use crate::cpu::Cpu;

/// A move whose turn has come.
pub(super) struct Candidate {
    pub chosen: Move,
    /// Its place in the order, from one.
    pub number: i32,
    pub is_quiet: bool,
    pub history: i32,
}

impl<C: Cpu> Search<'_, C> {
    #[inline(always)]
    pub(super) fn try_moves<K: Kind>(&mut self, node: &mut Node<'_>) -> Flow<Best> {
        let hash_extension = self.extend_hash_move::<K>(node)?;
        let mut picker = Picker::new(node.known.best_move);
        let mut failures = Failures::new();
        let mut best = Best::NOTHING;
        let mut number = 0;

        while let Some(chosen) = picker.next(self.cpu, node.position, self.hints(node.ply)) {
            let is_seen = if node.is_root::<K>() {
                self.root.allows(chosen)
            } else {
                !self.overlooks(node, chosen)
            };
            if Some(chosen) == node.excluded || !is_seen {
                continue;
            }
            number += 1;
            if node.is_root::<K>() {
                self.report_move(chosen, number);
            }
            self.foresee(node, chosen);
            let candidate = self.candidate(node, chosen, number);
            match self.prune_move::<K>(node, &candidate, best.score) {
                Fate::Search => {}
                Fate::Skip => continue,
                Fate::SkipQuiets => {
                    picker.skip_quiets();
                    continue;
                }
            }
            let extension = if Some(chosen) == node.known.best_move { hash_extension } else { 0 };
            let score = self.try_move::<K>(node, &candidate, node.depth - 1 + extension, best)?;

            best.score = best.score.max(score);
            if score <= node.alpha {
                failures.push(chosen);
                continue;
            }
            best.chosen = Some(chosen);
            self.raise_alpha::<K>(node, chosen, score);
            if score >= node.beta {
                self.path[node.ply].cutoffs += 1;
                break;
            }
        }

        if !node.is_root::<K>()
            && self.lapses.is_some()
            && best.score.is_loss()
            && let Some(score) = self.unproved_loss(node)
        {
            return Break(score);
        }
        if number == 0 {
            return Break(score_without_moves(node));
        }
        self.learn_from_moves(node, best, &failures);
        // A score from a reduced or pruned subtree overstates how far beta was beaten.
        if !K::IS_PRINCIPAL && best.score >= node.beta {
            best.score = best.score.pulled_toward(node.beta, node.depth + 1);
        }
        Continue(best)
    }

    #[inline(always)]
    fn candidate(&self, node: &Node<'_>, chosen: Move, number: i32) -> Candidate {
        let (position, history) = (node.position, &self.experience.history);
        let is_quiet = !position.is_noisy(chosen);
        let history = if is_quiet {
            let (key, step) = (QuietKey::of(position, chosen), Step::of(position, chosen));
            history.after(self.path.recent_steps(node.ply)).score(key, step)
        } else {
            history.noisy_score(position, chosen)
        };
        Candidate { chosen, number, is_quiet, history }
    }

    /// Principal variation search. The first move is expected to be the best, so each of the
    /// others gets a full search only after a scout has shown that it beats alpha.
    #[inline(always)]
    fn try_move<K: Kind>(
        &mut self,
        node: &Node<'_>,
        candidate: &Candidate,
        mut depth: Depth,
        best: Best,
    ) -> Flow<Score> {
        let nodes_before = self.watch.own_nodes();
        let mut child = *node.position;
        self.make(node, candidate.chosen, &mut child);

        let is_first = candidate.number == 1;
        let mut score = Score::INFINITE;
        if !(K::IS_PRINCIPAL && is_first) {
            let reduction = if is_first { 0 } else { self.reduction::<K>(node, candidate, &child) };
            score = self.scout(node, &child, &mut depth, reduction, best.score);
        }
        if K::IS_PRINCIPAL && score > node.alpha {
            // Quiescence would lose the rest of a mate that the table knows of.
            if node.known.score.is_decisive() && node.known.best_move == Some(candidate.chosen) {
                depth = depth.max(1);
            }
            score = -self.search::<Principal>(node.child(&child, node.window(), depth, false));
        }

        self.unmake();
        if node.is_root::<K>() {
            self.root.charge(candidate.chosen, self.watch.own_nodes() - nodes_before);
        }
        self.watch.go_on()?;
        Continue(score)
    }

    /// Asks whether a move beats alpha: at a reduced depth first, and again in full if it seems to.
    #[inline(always)]
    fn scout(
        &mut self,
        node: &Node<'_>,
        child: &Position,
        depth: &mut Depth,
        reduction: Depth,
        best: Score,
    ) -> Score {
        let window = Window::reaching(node.alpha + 1);
        if reduction > 0 {
            let reduced = *depth - reduction;
            self.path[node.ply].reduction = reduction;
            let score = -self.search::<Scout>(node.child(child, window, reduced, true));
            self.path[node.ply].reduction = 0;
            if score <= node.alpha {
                return score;
            }
            // A big surprise deserves a closer look than a narrow one.
            let surprise =
                tunables::deeper_research() + tunables::deeper_research_per_ply() * *depth;
            *depth += Depth::from(score > best + surprise);
            *depth -= Depth::from(score < best + tunables::shallower_research());
            if *depth <= reduced {
                return score;
            }
        }
        -self.search::<Scout>(node.child(child, window, *depth, !node.expects_cutoff))
    }

    /// Takes note of a move that is better than any before it.
    #[inline(always)]
    pub(super) fn raise_alpha<K: Kind>(&mut self, node: &mut Node<'_>, chosen: Move, score: Score) {
        if K::IS_PRINCIPAL {
            self.adopt_line(node.ply, chosen);
            node.alpha = score;
        }
        if node.is_root::<K>() {
            self.root.improve(score, &self.lines[0], node.beta);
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
