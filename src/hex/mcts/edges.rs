//! The moves of one node and their statistics, laid out for SIMD in groups of sixteen.

use std::sync::Arc;

use super::Tuning;
use super::node::TreeNode;
use crate::hex::cells::{Cell, CellSet};

const LANES: usize = 16;
/// As a prior, it keeps a move from ever being chosen.
const CLOSED: f32 = f32::NEG_INFINITY;
/// The parent's value counts for this many results in each move's RAVE statistics.
const FIRST_RAVE_COUNT: f32 = 4.0;

/// What is known about one move. Chances are those of the side that makes it.
#[derive(Clone)]
pub(in crate::hex) struct MoveEdge {
    pub cell: Cell,
    pub visits: u32,
    pub chance: f32,
    pub(super) prior: f32,
    /// All moves as first (AMAF): the same for the simulations in which the side got the cell at
    /// any later turn.
    rave_count: f32,
    rave_chance: f32,
    pub(super) child: Option<Arc<TreeNode>>,
}

impl MoveEdge {
    pub(super) fn new(cell: Cell, prior: f32, chance: f32) -> Self {
        let (rave_count, rave_chance) = (FIRST_RAVE_COUNT, chance);
        Self { cell, visits: 0, chance, prior, rave_count, rave_chance, child: None }
    }

    /// Whether the move has been proved to lose.
    pub fn is_refuted(&self) -> bool {
        self.prior == CLOSED
    }
}

#[derive(Clone)]
struct Lanes {
    priors: [f32; LANES],
    visits: [u32; LANES],
    chances: [f32; LANES],
    rave_counts: [f32; LANES],
    rave_chances: [f32; LANES],
    cells: [Cell; LANES],
}

pub(super) struct Edges {
    lanes: Box<[Lanes]>,
    pub children: Box<[Option<Arc<TreeNode>>]>,
}

impl Edges {
    pub fn new(edges: Vec<MoveEdge>) -> Self {
        let unused = MoveEdge::new(Cell::NOWHERE, CLOSED, 0.0);
        let lanes = edges.chunks(LANES).map(|chunk| {
            let edges: [&MoveEdge; LANES] =
                std::array::from_fn(|at| chunk.get(at).unwrap_or(&unused));
            Lanes {
                priors: edges.map(|edge| edge.prior),
                visits: edges.map(|edge| edge.visits),
                chances: edges.map(|edge| edge.chance),
                rave_counts: edges.map(|edge| edge.rave_count),
                rave_chances: edges.map(|edge| edge.rave_chance),
                cells: edges.map(|edge| edge.cell),
            }
        });
        Self {
            lanes: lanes.collect(),
            children: edges.into_iter().map(|edge| edge.child).collect(),
        }
    }

    pub fn get(&self, index: usize) -> MoveEdge {
        let (lanes, lane) = (&self.lanes[index / LANES], index % LANES);
        MoveEdge {
            cell: lanes.cells[lane],
            visits: lanes.visits[lane],
            chance: lanes.chances[lane],
            prior: lanes.priors[lane],
            rave_count: lanes.rave_counts[lane],
            rave_chance: lanes.rave_chances[lane],
            child: self.children[index].clone(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = MoveEdge> {
        (0..self.children.len()).map(|index| self.get(index))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.lanes) + size_of_val(&*self.children)
    }

    /// Finds a move, which another thread may have moved or dropped since it was at `likely`.
    #[inline(always)]
    pub fn find(&self, cell: Cell, likely: usize) -> Option<usize> {
        let holds = |index: usize| {
            self.lanes.get(index / LANES).is_some_and(|lanes| lanes.cells[index % LANES] == cell)
        };
        if holds(likely) { Some(likely) } else { (0..self.children.len()).find(|&at| holds(at)) }
    }

    pub fn refute(&mut self, index: usize) {
        self.lanes[index / LANES].priors[index % LANES] = CLOSED;
    }

    pub fn are_all_refuted(&self) -> bool {
        self.lanes.iter().all(|lanes| lanes.priors == [CLOSED; LANES])
    }

    /// PUCT selection with RAVE: a move's mean result, blended with its AMAF value, plus an
    /// exploration bonus for a high prior and few visits.
    #[doc(alias("PUCT", "UCT"))]
    #[inline(always)]
    pub fn select_puct(&self, tuning: &Tuning, node_visits: u32) -> Option<usize> {
        let exploration = tuning.c_puct * (node_visits as f32 + 1.0).sqrt();
        self.best_by(
            #[inline(always)]
            |lanes, lane| {
                let (visits, rave_count) = (lanes.visits[lane] as f32, lanes.rave_counts[lane]);
                let rave = rave_count * tuning.rave_weight / (rave_count + tuning.rave_weight);
                let wins = visits * lanes.chances[lane] + rave * lanes.rave_chances[lane];
                let is_leaf = lanes.visits[lane] < tuning.expansion_visits;
                let fpu_reduction = tuning.fpu_reduction * f32::from(u8::from(is_leaf));
                wins / (visits + rave) - fpu_reduction
                    + exploration * lanes.priors[lane] / (visits + 4.0)
            },
        )
    }

    /// The move that may be the nearest to an even chance, for a first stone that can be swapped.
    pub fn select_most_even(&self, node_visits: u32) -> Option<usize> {
        let exploration = 0.015 * (node_visits as f32 + 2.0).ln();
        self.best_by(|lanes, lane| {
            let margin = (exploration / (lanes.visits[lane] as f32 + 0.01)).sqrt();
            margin - (lanes.chances[lane] - 0.5).abs() + lanes.priors[lane].min(0.0)
        })
    }

    #[inline(always)]
    fn best_by(&self, score: impl Fn(&Lanes, usize) -> f32) -> Option<usize> {
        // The bits of a positive float order as an integer does, and can carry an index at their
        // low end. So the search for the best is one maximum, with no branch.
        const INDEX: i32 = Cell::COUNT as i32 - 1;
        let mut best = [-1; LANES];
        for (block, lanes) in self.lanes.iter().enumerate() {
            for (lane, best) in best.iter_mut().enumerate() {
                let bits = (score(lanes, lane) + 1.0).to_bits() as i32;
                *best = (*best).max(bits & !INDEX | (block * LANES + lane) as i32);
            }
        }
        let best = best.into_iter().fold(-1, i32::max);
        (best >= 0).then_some((best & INDEX) as usize)
    }

    /// Counts a visit as it starts. Like a virtual loss, that turns other threads to other moves.
    #[inline(always)]
    pub fn visit(&mut self, index: usize) -> (Cell, u32) {
        let (lanes, lane) = (&mut self.lanes[index / LANES], index % LANES);
        lanes.visits[lane] = lanes.visits[lane].saturating_add(1);
        (lanes.cells[lane], lanes.visits[lane])
    }

    #[inline(always)]
    pub fn update(&mut self, index: usize, result: f32) {
        let (lanes, lane) = (&mut self.lanes[index / LANES], index % LANES);
        lanes.chances[lane] += (result - lanes.chances[lane]) / lanes.visits[lane].max(1) as f32;
    }

    /// Rapid action value estimation (RAVE): updates every move whose cell the mover owned at the
    /// end of the playout.
    #[doc(alias("RAVE", "AMAF"))]
    #[inline(always)]
    pub fn update_rave(&mut self, owned: &CellSet, result: f32) {
        for lanes in &mut self.lanes {
            let mut weights = [0.0; LANES];
            for (weight, &cell) in weights.iter_mut().zip(&lanes.cells) {
                *weight = f32::from(u8::from(owned.contains_cell(cell)));
            }
            for (lane, weight) in weights.into_iter().enumerate() {
                lanes.rave_counts[lane] += weight;
                let error = result - lanes.rave_chances[lane];
                lanes.rave_chances[lane] += weight * error / lanes.rave_counts[lane];
            }
        }
    }
}
