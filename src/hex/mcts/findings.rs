//! What a search found, in the moves of the game.

use std::time::Duration;

use super::allowance::depth_of;
use super::edges::Edge;
use super::node::Proof;
use super::tree::Tree;
use crate::game::{Evaluation, Game, Line, Report};
use crate::hex::cells::CellSet;
use crate::hex::rules::{Hex, Move};

pub(super) struct Findings {
    pub position: Hex,
    pub simulations: u64,
    /// Best first. There is at least one.
    pub moves: Vec<Weighed>,
    pub certainty: Certainty,
}

/// A move, with the play that is expected to follow it.
pub(super) struct Weighed {
    pub line: Vec<Move>,
    pub visits: u32,
    pub chance: f32,
}

/// What has been proved for the mover, leaving the swap aside.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Certainty {
    Open,
    /// With the cells that the win relies on, if they are known.
    Won(Option<CellSet>),
    Lost,
}

impl Findings {
    /// Reads the `count` best moves off a tree.
    pub fn new(position: &Hex, tree: &Tree, simulations: u64, count: usize) -> Self {
        let certainty = match tree.proof() {
            None => Certainty::Open,
            Some(Proof::Won { .. }) => Certainty::Won(None),
            Some(Proof::Lost) => Certainty::Lost,
        };
        let weighed = |edge: &Edge| {
            let (mut after, mut line) = (*position, Vec::new());
            for played in Tree::line(edge).into_iter().map(|cell| Move::Place(cell.point())) {
                if after.outcome().is_none() {
                    after.play(played);
                    line.push(played);
                }
            }
            Weighed { line, visits: edge.visits, chance: edge.chance }
        };
        let mut ranking = tree.ranking();
        let visited = ranking.split_off(1).into_iter().filter(|edge| edge.visits > 0);
        let moves = ranking.into_iter().chain(visited).take(count).map(|it| weighed(&it)).collect();
        Self { position: *position, simulations, moves, certainty }
    }

    /// Adds the swap, which gives the mover the chance that the opponent now has.
    pub fn weigh_swap(&mut self, is_forced: bool) {
        let visits = self.moves.iter().fold(0_u32, |sum, it| sum.saturating_add(it.visits));
        let swap = Weighed { line: vec![Move::Swap], visits, chance: 1.0 - self.moves[0].chance };
        if is_forced {
            self.moves.clear();
        }
        self.moves.insert(usize::from(!is_forced && swap.chance <= 0.5), swap);
    }

    pub fn best(&self) -> Move {
        self.moves[0].line[0]
    }

    pub fn report(&self, lines: usize, elapsed: Duration) -> Report<Move> {
        let line = |weighed: &Weighed| {
            let mut after = self.position;
            after.play(weighed.line[0]);
            let evaluation = match after.outcome() {
                Some(_) => Evaluation::WinIn(1),
                None => Evaluation::Centipawns((200.0 * weighed.chance - 100.0).round() as i32),
            };
            Line {
                visits: Some(weighed.visits.into()),
                ..Line::new(evaluation, weighed.line.clone())
            }
        };
        let lines = self.moves.iter().take(lines).map(line).collect();
        Report::new(depth_of(self.simulations), self.simulations, elapsed, lines)
    }
}
