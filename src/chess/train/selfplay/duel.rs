//! Game pairs between two networks, with no process or clock in the way.

use std::ops::RangeInclusive;
use std::sync::Arc;

use fastrand::Rng;

use super::adjudication::Adjudicator;
use super::opening::{ATTEMPTS, wander};
use super::{Recipe, SelfPlayError, SelfPlayer, play_out};
use crate::chess::Chess;
use crate::chess::board::{Color, Position};
use crate::chess::eval::Evaluator;
use crate::chess::eval::nnue::Network;
use crate::game::Control;

/// An opening leaves a side this far ahead, in centipawns, so that few games are drawn.
const LEAD: RangeInclusive<u16> = 40..=200;

/// The first network's half points from one random opening, played with either colour. Each network
/// comes with its soft limit of nodes.
pub(crate) fn play_pair(
    networks: [(&Arc<Network>, u64); 2],
    seed: u64,
) -> Result<usize, SelfPlayError> {
    let mut players = networks.map(|(network, soft_nodes)| {
        let evaluator = Evaluator::network(Arc::clone(network));
        SelfPlayer::new(Recipe { soft_nodes, ..Recipe::DEFAULT }, evaluator)
    });
    let mut random = Rng::with_seed(seed);
    // Whichever network picks the opening may like it for its own sake, so they take turns.
    let judge = &mut players[random.usize(..2)];
    let start = (0..ATTEMPTS)
        .filter_map(|_| wander(Position::start(), Recipe::DEFAULT.opening_plies, &mut random))
        .map(|start| Chess::new(start, false))
        .find(|game| LEAD.contains(&judge.choose(game).score.unsigned_abs()))
        .ok_or(SelfPlayError::NoUnbalancedOpening)?;

    let half_points = Color::ALL.map(|first_color| {
        players.iter_mut().for_each(|player| player.searcher.new_game());
        let mut choose = |game: &Chess| {
            players[usize::from(game.position().side_to_move() != first_color)].choose(game)
        };
        let (first_move, adjudicator) = (choose(&start), Some(Adjudicator::PATIENT));
        let played = play_out(start.clone(), first_move, choose, adjudicator, &Control::new());
        let for_white = played.expect("nothing stops the game").1 as usize;
        if first_color == Color::White { for_white } else { 2 - for_white }
    });
    Ok(half_points.iter().sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equals_share_every_pair_and_more_nodes_win() {
        let network = Network::built_in();
        let total = |nodes: [u64; 2]| -> usize {
            (0..4).map(|seed| play_pair(nodes.map(|it| (&network, it)), seed).unwrap()).sum()
        };
        assert_eq!(total([30, 30]), 8);
        assert!(total([600, 10]) >= 14 && total([10, 600]) <= 2);
    }
}
