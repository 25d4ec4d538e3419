//! A position from a game, with its policy and value targets.

use super::games::Played;
use crate::game::BySeat;
use crate::grid::Point;
use crate::hex::cells::{Cell, CellSet};
use crate::hex::geometry::turned;
use crate::hex::policy_value::Situation;

/// The λ of TD(λ): how much of a position's value target comes from the next one's. Later searches
/// know more, but they add the variance of the game.
const HINDSIGHT: f32 = 0.85;

#[derive(Clone)]
pub(crate) struct Example {
    pub(super) situation: Situation,
    /// The mover's chance of winning.
    pub chance: f32,
    /// Each move's share of the visits.
    pub shares: Vec<(Point, f32)>,
}

impl Example {
    /// The searched positions of a game.
    pub(super) fn all_in(game: &Played) -> Vec<Self> {
        let (mut situation, mut examples) = (Situation::empty_board(game.size()), Vec::new());
        for ply in &game.plies {
            let total: f32 = ply.visits.iter().map(|&(_, visits)| visits as f32).sum();
            let shares = ply.visits.iter().map(|it| (it.0.point(game.side), it.1 as f32 / total));
            examples.push(Self { situation, chance: ply.chance, shares: shares.collect() });
            situation.play(ply.cell.point(game.side).into());
        }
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

    /// The same rotated by 180°, for data augmentation.
    pub fn turned(&self) -> Self {
        let Situation { size, stones, last, .. } = self.situation;
        let turn = |point| turned(point, size);
        let turn_all = |cells: CellSet| cells.points().map(turn).collect();
        let stones = BySeat { first: turn_all(stones.first), second: turn_all(stones.second) };
        let last = if last == Cell::NOWHERE { last } else { turn(last.point()).into() };
        Self {
            situation: Situation { stones, last, ..self.situation },
            chance: self.chance,
            shares: self.shares.iter().map(|&(point, share)| (turn(point), share)).collect(),
        }
    }
}
