//! Where a limited level's [`Noise`](crate::chess::search::noise::Noise) acts on the search. At
//! full strength each hook costs one predictable branch.

use crate::chess::board::{Move, Position};
use crate::chess::search::node::Node;
use crate::chess::search::score::Score;
use crate::chess::search::thread::Search;
use crate::cpu::Cpu;

/// The penalty, in centipawns, for a node where every move that was seen leads to mate.
const UNPROVED_LOSS: i32 = 1_500;

impl<C: Cpu> Search<'_, C> {
    #[inline(always)]
    pub(super) fn eval_noise(&self, position: &Position) -> i32 {
        self.noise.map_or(0, |noise| cold(|| noise.eval_error(position)))
    }

    /// Whether a move below the root is left out.
    #[inline(always)]
    pub(super) fn overlooks(&self, node: &Node<'_>, legal_move: Move) -> bool {
        let Some(noise) = self.noise else { return false };
        let (position, ply) = (node.position, node.ply);
        let last_target = self.stack[ply.back(1)].piece_to.map(|last| last.to);
        cold(move || noise.overlooks(position, legal_move, ply, last_target))
    }

    /// The score of a node whose moves all lose, if it overlooked some. That proves no mate, and
    /// no stalemate either.
    #[cold]
    pub(super) fn unproved_loss(&self, node: &Node<'_>) -> Option<Score> {
        let static_eval = node.static_eval?.corrected.centipawns();
        let moves = node.position.legal_moves();
        let has_overlooked = moves.iter().any(|&legal_move| self.overlooks(node, legal_move));
        has_overlooked.then(|| Score::from_eval(static_eval - UNPROVED_LOSS))
    }
}

/// Marks a call through the trait object as unlikely, which `#[cold]` on its method would not.
#[cold]
fn cold<T>(call: impl FnOnce() -> T) -> T {
    call()
}
