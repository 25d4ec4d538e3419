//! Syzygy tablebases in the search: ranking the root moves, and the scores that are shown.

use super::ply::Ply;
use super::pv::{PvLine, SearchResult};
use super::score::Score;
use super::task::Task;
use crate::chess::board::{Move, Position};
use crate::chess::syzygy::{RootRanks, Tablebases, TbRank, Wdl};

/// The tablebases as one search uses them.
pub(super) struct TablebaseProber<'a> {
    tablebases: &'a Tablebases,
    position: Position,
    /// Nodes with more pieces than this are not looked up.
    pub piece_limit: u32,
    /// The root's moves, if it is in the tablebases itself.
    root: Option<RootRanks>,
    pub has_tables: bool,
}

impl<'a> TablebaseProber<'a> {
    pub fn new(tablebases: &'a Tablebases, probe_limit: u32, task: &Task<'_>) -> Self {
        let piece_limit = tablebases.most_pieces().min(probe_limit);
        let position = task.game.position();
        let is_covered =
            position.occupied().count() <= piece_limit && position.castling_rooks().is_empty();
        let root = is_covered.then(|| tablebases.root_ranks(task.game, task.moves)).flatten();
        // The result is then safe, and the evaluation finds more natural moves than probes would.
        let is_settled = root.as_ref().is_some_and(|root_ranks| root_ranks.are_exact);
        Self {
            tablebases,
            position: *position,
            piece_limit: if is_settled { 0 } else { piece_limit },
            root,
            has_tables: tablebases.most_pieces() > 0,
        }
    }

    pub fn root_hits(&self) -> u64 {
        self.root.as_ref().map_or(0, |root_ranks| root_ranks.moves.len() as u64)
    }

    pub fn tb_rank(&self, chosen: Move) -> TbRank {
        let mut moves = self.root.iter().flat_map(|root_ranks| &root_ranks.moves);
        moves.find(|(judged, _)| *judged == chosen).map_or(TbRank::UNKNOWN, |&(_, tb_rank)| tb_rank)
    }

    /// Orders lines, the best highest. The tables give the result, but know nothing of mates.
    pub fn rank(&self, line: &PvLine) -> impl Ord + use<> {
        let (tb_rank, score) = (self.tb_rank(line.moves[0]), line.score);
        (tb_rank.wdl, if score.is_mate() { score } else { Score::DRAW }, tb_rank, score)
    }

    /// The result with the tablebases' scores, wherever the search has not found a mate.
    pub fn apply_to(&self, mut result: SearchResult) -> SearchResult {
        for line in result.lines.iter_mut().filter(|found| !found.score.is_mate()) {
            if let Some(wdl) = self.sure_result(line.moves[0]) {
                line.score = Score::from_tablebases(wdl, Ply::ROOT);
                line.is_tablebase_draw = !line.score.is_decisive();
            } else {
                line.is_tablebase_draw = self.ends_in_draw(line);
            }
        }
        result
    }

    /// Without distances, a win or loss may come too late unless the move zeroes the count.
    fn sure_result(&self, chosen: Move) -> Option<Wdl> {
        let (are_exact, wdl) = (self.root.as_ref()?.are_exact, self.tb_rank(chosen).wdl);
        let is_zeroing = self.position.after(chosen).halfmove_clock() == 0;
        (are_exact || is_zeroing || !matches!(wdl, Wdl::Win | Wdl::Loss)).then_some(wdl)
    }

    /// Whether a line has its score from a draw that the search looked up.
    fn ends_in_draw(&self, line: &PvLine) -> bool {
        let is_level = line.score.centipawns().abs() <= Wdl::CursedWin as i32;
        if !is_level || self.piece_limit == 0 {
            return false;
        }
        let end = line.moves.iter().fold(self.position, |before, &next| before.after(next));
        end.occupied().count() <= self.piece_limit
            && self.wdl(&end).is_some_and(|wdl| !matches!(wdl, Wdl::Win | Wdl::Loss))
    }

    /// Kept out of line, since most searches never get here.
    #[cold]
    pub fn wdl(&self, position: &Position) -> Option<Wdl> {
        self.tablebases.wdl(position)
    }
}
