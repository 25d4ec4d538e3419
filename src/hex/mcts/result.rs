//! What a search found, in the moves of the game.

use std::time::Duration;

use super::edges::MoveEdge;
use super::node::Proof;
use super::search::TreeSearch;
use super::timeman::depth_of;
use super::tree::Tree;
use crate::game::{Evaluation, Game, Line, Report, after};
use crate::hex::cells::CellSet;
use crate::hex::rules::{Hex, Move};
use crate::hex::solver::Verdict;

/// What a search chooses among.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// Every move.
    Free,
    /// First stones, which the opponent may swap.
    Opening,
    /// Only the moves that it was given.
    Given,
}

impl Scope {
    pub fn of(position: &Hex, cells: CellSet) -> Self {
        match cells == position.empty {
            _ if position.invites_swap() && position.empty.len() > 1 => Self::Opening,
            true => Self::Free,
            false => Self::Given,
        }
    }
}

pub(super) struct SearchResult {
    pub position: Hex,
    pub scope: Scope,
    pub simulations: u64,
    /// Whether a level's handicap chose the moves that were searched.
    pub is_hindered: bool,
    /// Best first. There is at least one.
    pub moves: Vec<RootMove>,
    /// What has been proved of the cells searched, leaving the swap aside.
    pub proof: Option<Proof>,
    /// The cells that a proved win relies on, if they are known.
    pub connection: Option<CellSet>,
    pub searched: CellSet,
    /// The tree's share of its memory, in thousandths.
    hashfull: u32,
}

/// A move, with the play that is expected to follow it.
pub(super) struct RootMove {
    pub line: Vec<Move>,
    pub visits: u32,
    pub chance: f32,
}

impl SearchResult {
    /// Reads the `count` best moves off a search's tree.
    pub fn new(
        position: &Hex,
        search: &TreeSearch<'_>,
        scope: Scope,
        is_hindered: bool,
        verdict: Option<Verdict>,
        count: usize,
    ) -> Self {
        let (proof, connection) = match verdict {
            Some(Verdict::Won { by, proof }) => (Some(Proof::Won { by }), Some(proof)),
            Some(Verdict::Lost { .. }) => (Some(Proof::Lost), None),
            None => (search.tree.proof(), None),
        };
        let root_move = |edge: MoveEdge| {
            let chance = match scope {
                _ if proof == Some(Proof::Lost) => 0.0,
                // The opponent takes whichever side is better.
                Scope::Opening => edge.chance.min(1.0 - edge.chance),
                _ => edge.chance,
            };
            RootMove {
                line: Tree::line(&edge).into_iter().map(Move::Place).collect(),
                visits: edge.visits,
                chance,
            }
        };
        let mut ranking = search.tree.ranking();
        let searched = ranking.iter().map(|edge| edge.cell).collect();
        let visited = ranking.split_off(1).into_iter().filter(|edge| edge.visits > 0);
        Self {
            position: *position,
            scope,
            simulations: search.simulations(),
            is_hindered,
            moves: ranking.into_iter().chain(visited).take(count).map(root_move).collect(),
            proof,
            connection,
            searched,
            hashfull: (search.tree.bytes() / (search.most_bytes / 1000)).min(1000) as u32,
        }
    }

    /// Adds the swap, which gives the mover the chance that the opponent now has. `estimate` is the
    /// network's value of the position, which serves where the search has not seen every cell.
    pub fn add_swap(&mut self, estimate: f32, is_forced: bool) {
        let has_seen_all = !self.is_hindered && (self.scope == Scope::Free || is_forced);
        let own = if has_seen_all { self.moves[0].chance } else { estimate };
        let visits = self.moves.iter().fold(0_u32, |sum, it| sum.saturating_add(it.visits));
        let swap = RootMove { line: vec![Move::Swap], visits, chance: 1.0 - own };
        // A level's own poor answer must not make it take a poor stone.
        let rival = if self.is_hindered { own } else { self.moves[0].chance };
        let is_best = is_forced || swap.chance > rival;
        if is_forced {
            self.moves.clear();
        }
        if is_best {
            (self.proof, self.connection) = (None, None);
        }
        self.moves.insert(usize::from(!is_best), swap);
    }

    pub fn best(&self) -> Move {
        self.moves[0].line[0]
    }

    pub fn report(&self, lines: usize, elapsed: Duration) -> Report<Move> {
        let line = |root_move: &RootMove| {
            let evaluation = match after(&self.position, root_move.line[0]).outcome() {
                Some(_) => Evaluation::WinIn(1),
                None => Evaluation::Centipawns((200.0 * root_move.chance - 100.0).round() as i32),
            };
            let visits = Some(root_move.visits.into());
            Line { visits, ..Line::new(evaluation, root_move.line.clone()) }
        };
        let lines = self.moves.iter().take(lines).map(line).collect();
        let plain = Report::new(depth_of(self.simulations), self.simulations, elapsed, lines);
        Report { hash_full: Some(self.hashfull), ..plain }
    }
}
