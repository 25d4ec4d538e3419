//! Chooses a route across the board with A*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::game::Seat;
use crate::grid::Point;
use crate::hex::cells::{ByCell, CellSet};
use crate::hex::geometry::{Edge, distance};
use crate::hex::rules::Hex;

/// What the heuristic adds for each enemy stone next to a cell.
const ENEMY_PENALTY: u32 = 3;

/// A route from the near edge of `seat` to the region of its far edge: that edge and the stones
/// joined to it. It is empty only if the opponent has won.
///
/// An own stone costs 0, an empty cell 1, and an enemy stone blocks. The heuristic overestimates
/// on purpose, to steer clear of enemy stones, so the route is often not the shortest.
pub(super) fn route(position: &Hex, seat: Seat) -> Vec<Point> {
    let passable = position.empty | position.stones[seat];
    let region = |edge| position.edge(seat, edge) & passable | position.edge_group(seat, edge);
    let goal = region(Edge::Far);
    let step = |cell, cost_before: u32, previous| {
        let cost = cost_before + u32::from(position.empty.contains(cell));
        let promise = cost + heuristic(position, seat, cell, goal);
        Reverse((promise, position.remoteness(cell), cell, cost, previous))
    };

    let mut open: BinaryHeap<_> = region(Edge::Near).points().map(|at| step(at, 0, None)).collect();
    let mut unvisited = passable;
    let mut came_from = ByCell::filled(None);
    while let Some(Reverse((_, _, cell, cost, previous))) = open.pop() {
        if !unvisited.contains(cell) {
            continue;
        }
        unvisited = unvisited - cell.into();
        came_from[cell] = previous;
        if goal.contains(cell) {
            let mut route: Vec<_> =
                std::iter::successors(Some(cell), |&at| came_from[at]).collect();
            route.reverse();
            return route;
        }
        let onward = position.neighbours(cell).filter(|&next| unvisited.contains(next));
        open.extend(onward.map(|next| step(next, cost, Some(cell))));
    }
    Vec::new()
}

fn heuristic(position: &Hex, seat: Seat, cell: Point, goal: CellSet) -> u32 {
    let to_goal = goal.points().map(|target| distance(cell, target)).min().unwrap_or(0);
    let enemies = position.neighbours(cell).filter(|&next| position.stones[!seat].contains(next));
    to_goal + ENEMY_PENALTY * enemies.count() as u32
}
