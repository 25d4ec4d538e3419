//! The moves of one node and their statistics.

use std::sync::Arc;

use super::Tuning;
use super::node::TreeNode;
use crate::grid::Point;

/// The least share of its exploration that a node keeps when its result is nearly sure.
const LEAST_DOUBT: f32 = 0.4;
/// The exploration constant grows by half of itself each time these visits are multiplied by e.
const VISITS_FOR_GROWTH: f32 = 400.0;

/// What is known about one move.
#[derive(Clone)]
pub(in crate::hex) struct MoveEdge {
    pub cell: Point,
    pub visits: u32,
    /// For the side that makes it.
    pub chance: f32,
    pub prior: f32,
    /// Whether it has been proved to lose.
    pub is_refuted: bool,
    /// The threads that are below it now. Each counts as a lost visit, which turns the others away.
    pub(super) virtual_losses: u8,
    pub(super) child: Option<Arc<TreeNode>>,
}

impl MoveEdge {
    pub(super) fn new(cell: Point, prior: f32, chance: f32) -> Self {
        Self { cell, visits: 0, chance, prior, is_refuted: false, virtual_losses: 0, child: None }
    }
}

/// PUCT selection: a move's chance, plus an exploration bonus for a high prior and few visits.
/// `chance` and `visits` are the node's own.
#[doc(alias("PUCT", "UCT"))]
pub(super) fn select_puct(
    edges: &[MoveEdge],
    tuning: &Tuning,
    chance: f32,
    visits: u32,
) -> Option<usize> {
    // The chances of a nearly decided position lie close together, so less is needed to outweigh them.
    let doubt = (4.0 * chance * (1.0 - chance)).sqrt().max(LEAST_DOUBT);
    let growth = 1.0 + 0.5 * (visits as f32 / VISITS_FOR_GROWTH).ln_1p();
    let exploration = tuning.c_puct * doubt * growth * (visits as f32).sqrt();
    let tried: f32 = edges.iter().filter(|edge| edge.visits > 0).map(|edge| edge.prior).sum();
    let urgency = chance - tuning.fpu_reduction * doubt * tried.sqrt();
    best_by(edges, |edge| {
        let started = edge.visits as f32 + f32::from(edge.virtual_losses);
        let chance =
            if started == 0.0 { urgency } else { edge.chance * edge.visits as f32 / started };
        chance + exploration * edge.prior / (started + 1.0)
    })
}

/// The move that may be the nearest to an even chance, for a first stone that can be swapped.
pub(super) fn select_most_even(edges: &[MoveEdge], visits: u32) -> Option<usize> {
    let exploration = 0.004 * (visits as f32 + 2.0).ln();
    best_by(edges, |edge| {
        let started = edge.visits as f32 + f32::from(edge.virtual_losses);
        (exploration / (started + 0.001)).sqrt() - (edge.chance - 0.5).abs()
    })
}

#[inline]
fn best_by(edges: &[MoveEdge], score: impl Fn(&MoveEdge) -> f32) -> Option<usize> {
    let (mut best, mut highest) = (None, f32::NEG_INFINITY);
    for (index, edge) in edges.iter().enumerate().filter(|(_, edge)| !edge.is_refuted) {
        let score = score(edge);
        if score > highest {
            (best, highest) = (Some(index), score);
        }
    }
    best
}

/// A node's chance: the mean of the network's `value` and of its moves' chances, by their visits.
///
/// It is worked out afresh after each simulation. A running mean would remember the visits of a
/// move that has since been refuted or pruned, and show a lead until the loss was proved.
pub(super) fn backed_up_chance(edges: &[MoveEdge], tuning: &Tuning, value: f32) -> f32 {
    let open = edges.iter().filter(|edge| !edge.is_refuted);
    let lead = open.max_by_key(|edge| edge.visits).map_or(0.0, |edge| edge.chance);
    let (mut sum, mut weights) = (value, 1.0);
    for edge in edges.iter().filter(|edge| edge.visits > 0) {
        // A refutation still tells against the network, which expected better of the move.
        let (visits, chance) = if edge.is_refuted { (1, 0.0) } else { (edge.visits, edge.chance) };
        let gap = (lead - chance).max(0.0) / tuning.halving_gap;
        let weight = visits as f32 / (1.0 + gap * gap);
        sum += weight * chance;
        weights += weight;
    }
    (sum / weights).min(1.0)
}
