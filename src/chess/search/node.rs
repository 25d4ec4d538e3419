//! One position of the tree, and what the search has learned about it so far.

use std::ops::{ControlFlow, Neg};

use super::path::Ply;
use super::score::Score;
use super::table::{Bound, Entry};
use super::{Depth, tunables};
use crate::chess::board::{Move, Position};

/// What a step of the search returns: it may end the node with a score.
pub(super) type Flow<T = ()> = ControlFlow<Score, T>;

/// The part that a node plays, known at compile time. The root is one more principal node, since
/// each kind costs a copy of the search for every code path.
pub(super) trait Kind {
    /// Its window is open, so its exact score and best line matter.
    const IS_PRINCIPAL: bool;
}

pub(super) enum Principal {}
/// A node that is only asked whether it beats a score.
pub(super) enum Scout {}

impl Kind for Principal {
    const IS_PRINCIPAL: bool = true;
}

impl Kind for Scout {
    const IS_PRINCIPAL: bool = false;
}

/// The scores that matter are those strictly between alpha and beta.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    /// Asks only whether the score is at least `beta`.
    #[inline(always)]
    pub fn reaching(beta: Score) -> Self {
        Self { alpha: beta - 1, beta }
    }
}

/// The same window as the opponent sees it.
impl Neg for Window {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// What a node is asked.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub position: &'a Position,
    pub ply: Ply,
    pub window: Window,
    pub depth: Depth,
    /// It is expected to fail high.
    pub expects_cutoff: bool,
    /// A move to leave out, in order to see how good the others are.
    pub excluded: Option<Move>,
}

/// A position's worth before any search of it.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    /// What the evaluator said.
    pub raw: Score,
    /// The same, adjusted for the evaluator's recent errors and the fifty-move count.
    pub corrected: Score,
    /// The table's score, where its bound shows it to be nearer the truth.
    pub refined: Score,
    /// The size of the correction, which is a sign of how unclear the position is.
    pub doubt: i32,
}

pub(super) struct Node<'a> {
    pub position: &'a Position,
    pub ply: Ply,
    pub alpha: Score,
    pub beta: Score,
    pub depth: Depth,
    pub expects_cutoff: bool,
    pub excluded: Option<Move>,
    /// The table's entry. Once the node has probed, its move is legal.
    pub known: Entry,
    /// `None` in check, where a position cannot be judged as it stands.
    pub estimate: Option<Estimate>,
    /// The evaluation is higher than on our last turn.
    pub is_improving: bool,
    /// A win or loss in the tablebases, which only a mate can outdo.
    pub proof: Option<Score>,
}

impl<'a> Node<'a> {
    #[inline(always)]
    pub fn new<K: Kind>(question: Question<'a>) -> Self {
        let Question { position, ply, window, depth, expects_cutoff, excluded } = question;
        let Window { alpha, beta } = window;
        debug_assert!(-Score::INFINITE <= alpha && alpha < beta && beta <= Score::INFINITE);
        debug_assert!(if K::IS_PRINCIPAL { !expects_cutoff } else { beta - alpha == 1 });
        Self {
            position,
            ply,
            alpha,
            beta,
            depth: depth.clamp(0, Ply::DEEPEST.count()),
            expects_cutoff,
            excluded,
            known: Entry::UNKNOWN,
            estimate: None,
            is_improving: false,
            proof: None,
        }
    }

    #[inline(always)]
    pub fn is_root<K: Kind>(&self) -> bool {
        K::IS_PRINCIPAL && self.ply == Ply::ROOT
    }

    #[inline(always)]
    pub fn window(&self) -> Window {
        Window { alpha: self.alpha, beta: self.beta }
    }

    /// So far ahead that what is left to find is the mate, which a check may begin at any cost.
    #[inline(always)]
    pub fn is_hunting_mate(&self) -> bool {
        self.alpha > Score::DRAW + tunables::winning_lead()
    }

    /// The other side of that. Material that it is given, or a pass, says nothing of its safety.
    #[inline(always)]
    pub fn is_fending_off_mate(&self) -> bool {
        self.beta <= Score::DRAW - tunables::winning_lead()
    }

    /// Lets the table's score stand for the estimate, where its bound shows it to be nearer.
    #[inline(always)]
    pub fn refine_estimate(&mut self) {
        let Entry { score, bound, .. } = self.known;
        if let Some(estimate) = &mut self.estimate {
            let is_nearer = bound.settles(score, estimate.corrected) & !score.is_decisive();
            estimate.refined = if is_nearer { score } else { estimate.corrected };
        }
    }

    /// Keeps a search's score from falling short of what the tablebases have proved.
    #[inline(always)]
    pub fn within_proof(&self, score: Score) -> Score {
        match self.proof {
            Some(proof) if proof.is_win() => score.max(proof),
            Some(proof) => score.min(proof),
            None => score,
        }
    }

    /// A question about this same position.
    #[inline(always)]
    pub fn again(&self, window: Window, depth: Depth) -> Question<'a> {
        let Self { position, ply, expects_cutoff, .. } = *self;
        Question { position, ply, window, depth, expects_cutoff, excluded: None }
    }

    /// A question about the position after a move. `window` is as this node sees it.
    #[inline(always)]
    pub fn child<'b>(
        &self,
        position: &'b Position,
        window: Window,
        depth: Depth,
        expects_cutoff: bool,
    ) -> Question<'b> {
        let ply = self.ply.next();
        Question { position, ply, window: -window, depth, expects_cutoff, excluded: None }
    }

    /// The table entry for a result of this node.
    #[inline(always)]
    pub fn entry(&self, best: Best, bound: Bound, depth: Depth) -> Entry {
        Entry {
            best_move: best.chosen,
            score: best.score,
            bound,
            depth,
            raw_evaluation: self.estimate.map(|estimate| estimate.raw),
            was_principal: self.known.was_principal,
        }
    }
}

/// The best result among a node's moves.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub score: Score,
    /// Only a move that raised alpha. Among moves that fail low, the scores say nothing.
    pub chosen: Option<Move>,
}

impl Best {
    pub const NOTHING: Self = Self { score: Score::LOWEST, chosen: None };

    #[inline(always)]
    pub fn bound(self, beta: Score) -> Bound {
        match self.chosen {
            _ if self.score >= beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        }
    }
}
