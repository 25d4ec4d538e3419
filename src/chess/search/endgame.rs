//! What the search does with tablebases: it ranks the root's moves, and settles nodes.

use std::ops::ControlFlow::{Break, Continue};

use super::Depth;
use super::node::{Best, Flow, Kind, Node};
use super::path::Ply;
use super::root::{Findings, Variation};
use super::score::Score;
use super::searcher::Task;
use super::table::Bound;
use super::worker::Search;
use crate::chess::board::{Move, Position};
use crate::chess::syzygy::{Standing, Standings, Tablebases, Wdl};
use crate::cpu::Cpu;

/// A probe is exact and slow, so its result is stored as that of a deeper search.
const PROBE_DEPTH_BONUS: Depth = 6;

/// The tablebases as one search uses them.
pub(super) struct Endgame<'a> {
    tablebases: &'a Tablebases,
    position: Position,
    /// Nodes with more pieces than this are not looked up.
    pub piece_limit: u32,
    /// The root's moves, if it is in the tablebases itself.
    root: Option<Standings>,
    pub has_tables: bool,
}

impl<'a> Endgame<'a> {
    pub fn new(tablebases: &'a Tablebases, probe_limit: u32, task: &Task<'_>) -> Self {
        let piece_limit = tablebases.most_pieces().min(probe_limit);
        let position = task.game.position();
        let is_covered =
            position.occupied().count() <= piece_limit && position.castling_rooks().is_empty();
        let root = is_covered.then(|| tablebases.standings(task.game, task.moves)).flatten();
        // The result is then safe, and the evaluation finds more natural moves than probes would.
        let is_settled = root.as_ref().is_some_and(|standings| standings.are_exact);
        Self {
            tablebases,
            position: *position,
            piece_limit: if is_settled { 0 } else { piece_limit },
            root,
            has_tables: tablebases.most_pieces() > 0,
        }
    }

    pub fn root_hits(&self) -> u64 {
        self.root.as_ref().map_or(0, |standings| standings.moves.len() as u64)
    }

    pub fn standing(&self, chosen: Move) -> Standing {
        let mut moves = self.root.iter().flat_map(|standings| &standings.moves);
        moves
            .find(|(judged, _)| *judged == chosen)
            .map_or(Standing::UNKNOWN, |&(_, standing)| standing)
    }

    /// Orders lines, the best highest. The tables give the result, but know nothing of mates.
    pub fn rank(&self, variation: &Variation) -> impl Ord + use<> {
        let (standing, score) = (self.standing(variation.moves[0]), variation.score);
        (standing.wdl, if score.is_mate() { score } else { Score::DRAW }, standing, score)
    }

    /// The findings with the tablebases' results, wherever the search has not found a mate.
    pub fn overrule(&self, mut findings: Findings) -> Findings {
        for variation in findings.variations.iter_mut().filter(|found| !found.score.is_mate()) {
            if let Some(wdl) = self.sure_result(variation.moves[0]) {
                variation.score = Score::from_tablebases(wdl, Ply::ROOT);
                variation.is_tablebase_draw = !variation.score.is_decisive();
            } else {
                variation.is_tablebase_draw = self.ends_in_draw(variation);
            }
        }
        findings
    }

    /// Without distances, a win or loss may come too late unless the move zeroes the count.
    fn sure_result(&self, chosen: Move) -> Option<Wdl> {
        let (are_exact, wdl) = (self.root.as_ref()?.are_exact, self.standing(chosen).wdl);
        let is_zeroing = self.position.after(chosen).halfmove_clock() == 0;
        (are_exact || is_zeroing || !matches!(wdl, Wdl::Win | Wdl::Loss)).then_some(wdl)
    }

    /// Whether a line has its score from a draw that the search looked up.
    fn ends_in_draw(&self, variation: &Variation) -> bool {
        let is_level = variation.score.centipawns().abs() <= Wdl::CursedWin as i32;
        if !is_level || self.piece_limit == 0 {
            return false;
        }
        let end = variation.moves.iter().fold(self.position, |before, &next| before.after(next));
        end.occupied().count() <= self.piece_limit
            && self.wdl(&end).is_some_and(|wdl| !matches!(wdl, Wdl::Win | Wdl::Loss))
    }

    /// Kept out of line, since most searches never get here.
    #[cold]
    fn wdl(&self, position: &Position) -> Option<Wdl> {
        self.tablebases.wdl(position)
    }
}

impl<C: Cpu> Search<'_, C> {
    /// Looks up a position that a capture or pawn's move has just reached, since the results hold
    /// only for a fifty-move count of zero. A win or loss ends the node unless mates matter there.
    #[inline(always)]
    pub(super) fn consult_tablebases<K: Kind>(&mut self, node: &mut Node<'_>) -> Flow {
        let position = node.position;
        if node.is_root::<K>()
            || position.occupied().count() > self.piece_limit
            || position.halfmove_clock() > 0
            || node.excluded.is_some()
        {
            return Continue(());
        }
        let Some(wdl) = self.endgame.wdl(position) else { return Continue(()) };
        self.watch.count_tablebase_hit();
        let score = Score::from_tablebases(wdl, node.ply);
        let (bound, alpha, beta) = match wdl {
            Wdl::Win => (Bound::Lower, node.alpha.max(score), node.beta),
            Wdl::Loss => (Bound::Upper, node.alpha, node.beta.min(score)),
            _ => (Bound::Exact, score, score),
        };
        if alpha >= beta {
            let depth = (node.depth + PROBE_DEPTH_BONUS).min(Ply::DEEPEST.count());
            self.table.store(
                position.key(),
                node.ply,
                node.entry(Best { score, chosen: None }, bound, depth),
            );
            return Break(score);
        }
        (node.alpha, node.beta, node.proof) = (alpha, beta, Some(score));
        Continue(())
    }
}
