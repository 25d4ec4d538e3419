//! Syzygy probes inside the tree.

use std::ops::ControlFlow::{Break, Continue};

use crate::chess::search::Depth;
use crate::chess::search::node::{Best, Flow, Node, NodeType};
use crate::chess::search::ply::Ply;
use crate::chess::search::score::Score;
use crate::chess::search::thread::Search;
use crate::chess::search::tt::Bound;
use crate::chess::syzygy::Wdl;
use crate::cpu::Cpu;

/// A probe is exact and slow, so its result is stored as that of a deeper search.
const PROBE_DEPTH_BONUS: Depth = 6;

impl<C: Cpu> Search<'_, C> {
    /// WDL probe, only just after a capture or pawn's move, since the tables assume a fifty-move
    /// count of zero. A win or loss ends the node unless mates matter there.
    #[inline(always)]
    pub(super) fn probe_tablebases<N: NodeType>(&mut self, node: &mut Node<'_>) -> Flow {
        let position = node.position;
        if node.is_root::<N>()
            || position.occupied().count() > self.piece_limit
            || position.halfmove_clock() > 0
            || node.excluded.is_some()
        {
            return Continue(());
        }
        let Some(wdl) = self.prober.wdl(position) else { return Continue(()) };
        self.stop.count_tablebase_hit();
        let score = Score::from_tablebases(wdl, node.ply);
        let (bound, alpha, beta) = match wdl {
            Wdl::Win => (Bound::Lower, node.alpha.max(score), node.beta),
            Wdl::Loss => (Bound::Upper, node.alpha, node.beta.min(score)),
            _ => (Bound::Exact, score, score),
        };
        if alpha >= beta {
            let depth = (node.depth + PROBE_DEPTH_BONUS).min(Ply::DEEPEST.count());
            self.tt.store(
                position.key(),
                node.ply,
                node.entry(Best { score, chosen: None }, bound, depth),
            );
            return Break(score);
        }
        (node.alpha, node.beta, node.tablebase_bound) = (alpha, beta, Some(score));
        Continue(())
    }
}
