//! A position from a game, with its targets.

use std::sync::Arc;

use super::games::Played;
use crate::game::Seat;
use crate::grid::Point;
use crate::hex::cells::CellSet;
use crate::hex::policy_value::Situation;

/// The λ of TD(λ): how much of a position's value target comes from the next one's. Later searches
/// know more, but they add the variance of the game.
const HINDSIGHT: f32 = 0.85;

#[derive(Clone)]
pub(crate) struct Example {
    pub(super) situation: Situation,
    /// The mover's chance of winning.
    pub chance: f32,
    /// The policy target: each move's share.
    pub shares: Vec<(Point, f32)>,
    /// Who won the game, and through which cells, if its file says so.
    pub(super) chain: Option<Arc<(Seat, CellSet)>>,
}

impl Example {
    /// The searched positions of a game.
    pub(super) fn all_in(game: &Played) -> Vec<Self> {
        let (mut situation, mut examples) = (Situation::empty_board(game.size()), Vec::new());
        let chain = game.chain.as_ref().map(|chain| {
            let winner = if chain.is_black { Seat::First } else { Seat::Second };
            Arc::new((winner, chain.cells.iter().map(|cell| cell.point(game.side)).collect()))
        });
        for ply in &game.plies {
            let total: f32 = ply.policy.iter().map(|&(_, weight)| weight as f32).sum();
            let shares = ply.policy.iter().map(|it| (it.0.point(game.side), it.1 as f32 / total));
            let (shares, chain) = (shares.collect(), chain.clone());
            examples.push(Self { situation, chance: ply.chance, shares, chain });
            situation.play(ply.cell.point(game.side));
        }
        // What follows a random move says nothing of the positions before it.
        for index in (1..examples.len()).rev() {
            if !examples[index].shares.is_empty() {
                let later = 1.0 - examples[index].chance;
                let chance = &mut examples[index - 1].chance;
                *chance += HINDSIGHT * (later - *chance);
            }
        }
        examples.retain(|example| !example.shares.is_empty());
        examples
    }
}
