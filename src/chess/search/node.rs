//! A node of the tree: its type, its arguments, and what the steps have found out about it.

use std::ops::{ControlFlow, Neg};

use super::Depth;
use super::ply::Ply;
use super::score::Score;
use super::tt::{Bound, TtEntry};
use crate::chess::board::{Move, Position};

/// What a step of the search returns: it may end the node with a score.
pub(super) type Flow<T = ()> = ControlFlow<Score, T>;

/// The type of a node, known at compile time. The root is a PV node, since each type costs a copy
/// of the search for every code path.
pub(super) trait NodeType {
    /// A PV node has an open window, so its exact score and its principal variation matter.
    const IS_PV: bool;
}

pub(super) enum Pv {}
/// A null-window node: a cut node or an all node.
pub(super) enum NonPv {}

impl NodeType for Pv {
    const IS_PV: bool = true;
}

impl NodeType for NonPv {
    const IS_PV: bool = false;
}

/// The scores that matter are those strictly between alpha and beta.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    /// The null window (zero window), which asks only whether the score is at least `beta`.
    #[inline(always)]
    pub fn null(beta: Score) -> Self {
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

/// The arguments of the search of one node.
#[derive(Clone, Copy)]
pub(super) struct SearchArgs<'a> {
    pub position: &'a Position,
    pub ply: Ply,
    pub window: Window,
    pub depth: Depth,
    /// An expected cut node: one that should fail high.
    pub cut_node: bool,
    /// The move that a singular search leaves out.
    pub excluded: Option<Move>,
}

/// The static evaluation of a position.
#[derive(Clone, Copy)]
pub(super) struct StaticEval {
    /// What the evaluator said.
    pub raw: Score,
    /// The same, after material scaling, fifty-move scaling and correction history.
    pub corrected: Score,
    /// The TT score, where its bound shows it to be nearer the truth.
    pub refined: Score,
    /// The size of the correction, which is a sign of how complex the position is.
    pub correction_size: i32,
}

pub(super) struct Node<'a> {
    pub position: &'a Position,
    pub ply: Ply,
    pub alpha: Score,
    pub beta: Score,
    pub depth: Depth,
    pub cut_node: bool,
    pub excluded: Option<Move>,
    /// Once the node has probed the TT, this entry's move is legal.
    pub tt_entry: TtEntry,
    /// `None` in check.
    pub static_eval: Option<StaticEval>,
    /// Improving: the static evaluation is higher than on our last turn. In the move loop, a lead
    /// over beta counts too.
    pub is_improving: bool,
    /// How many moves have raised alpha.
    pub alpha_raises: i32,
    /// A win or loss in the tablebases, which only a mate can outdo.
    pub tablebase_bound: Option<Score>,
}

impl<'a> Node<'a> {
    #[inline(always)]
    pub fn new<N: NodeType>(args: SearchArgs<'a>) -> Self {
        let SearchArgs { position, ply, window, depth, cut_node, excluded } = args;
        let Window { alpha, beta } = window;
        debug_assert!(-Score::INFINITE <= alpha && alpha < beta && beta <= Score::INFINITE);
        debug_assert!(if N::IS_PV { !cut_node } else { beta - alpha == 1 });
        Self {
            position,
            ply,
            alpha,
            beta,
            depth: depth.clamp(0, Ply::DEEPEST.count()),
            cut_node,
            excluded,
            tt_entry: TtEntry::MISS,
            static_eval: None,
            is_improving: false,
            alpha_raises: 0,
            tablebase_bound: None,
        }
    }

    #[inline(always)]
    pub fn is_root<N: NodeType>(&self) -> bool {
        N::IS_PV && self.ply == Ply::ROOT
    }

    #[inline(always)]
    pub fn tt_move(&self) -> Option<Move> {
        self.tt_entry.best_move
    }

    #[inline(always)]
    pub fn window(&self) -> Window {
        Window { alpha: self.alpha, beta: self.beta }
    }

    /// Uses the TT score as a better evaluation, where its bound allows.
    #[inline(always)]
    pub fn refine_static_eval(&mut self) {
        let TtEntry { score, bound, .. } = self.tt_entry;
        if let Some(static_eval) = &mut self.static_eval {
            let is_nearer = bound.settles(score, static_eval.corrected) & !score.is_decisive();
            static_eval.refined = if is_nearer { score } else { static_eval.corrected };
        }
    }

    /// Keeps a search's score from falling short of what the tablebases have proved.
    #[inline(always)]
    pub fn within_tablebase_bound(&self, score: Score) -> Score {
        match self.tablebase_bound {
            Some(tablebase_bound) if tablebase_bound.is_win() => score.max(tablebase_bound),
            Some(tablebase_bound) => score.min(tablebase_bound),
            None => score,
        }
    }

    /// The arguments for another search of this position.
    #[inline(always)]
    pub fn same_position(&self, window: Window, depth: Depth) -> SearchArgs<'a> {
        let Self { position, ply, cut_node, .. } = *self;
        SearchArgs { position, ply, window, depth, cut_node, excluded: None }
    }

    /// The arguments for the position after a move. `window` is as this node sees it.
    #[inline(always)]
    pub fn child<'b>(
        &self,
        position: &'b Position,
        window: Window,
        depth: Depth,
        cut_node: bool,
    ) -> SearchArgs<'b> {
        let ply = self.ply.next();
        SearchArgs { position, ply, window: -window, depth, cut_node, excluded: None }
    }

    /// The TT entry for a result of this node.
    #[inline(always)]
    pub fn entry(&self, best: Best, bound: Bound, depth: Depth) -> TtEntry {
        TtEntry {
            best_move: best.chosen,
            score: best.score,
            bound,
            depth,
            raw_eval: self.static_eval.map(|static_eval| static_eval.raw),
            tt_pv: self.tt_entry.tt_pv,
        }
    }
}

/// What pruning and LMR know about a move.
pub(super) struct MoveInfo {
    pub chosen: Move,
    /// Its place in the order, from one. Pruned captures are not counted.
    pub move_number: i32,
    pub is_quiet: bool,
    /// A capture that the move picker put last, since it loses material.
    pub is_bad_capture: bool,
    pub history: i32,
    /// The move picker's score, for a quiet move after the first. Among checks alone, it is
    /// only their history.
    pub ordering_score: i32,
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
