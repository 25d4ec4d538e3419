//! A position in the tree. Threads share the tree, and lock one node at a time.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Tuning;
use super::edges::{MoveEdge, backed_up_chance, select_most_even, select_puct};
use crate::grid::Point;
use crate::hex::cells::CellSet;

pub(in crate::hex) struct TreeNode(Mutex<State>);

pub(super) struct State {
    pub edges: Box<[MoveEdge]>,
    /// The network's estimate of the mover's chance, and the search's.
    pub value: f32,
    pub chance: f32,
    pub visits: u32,
    pub breadth: Breadth,
    pub proof: Option<Proof>,
}

/// Which moves a node has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Breadth {
    /// Those that the network likes best.
    Likely,
    /// All that matter: if each of them loses, the position is lost.
    Complete,
    /// First stones that the opponent may take over, so that an even one is best.
    Swappable,
}

/// What has been proved for the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::hex) enum Proof {
    Won { by: Point },
    Lost,
}

/// How a position stands for its mover, which a simulation passes up the tree.
#[derive(Clone, Copy)]
pub(super) enum Standing {
    Proved(Proof),
    Estimated(f32),
}

/// The result of selection at a node.
pub(super) enum Descent {
    Stop(Proof),
    /// Runs H-search on the node, and then selects again.
    Analyse,
    /// Plays a move, which may have no node yet.
    Play(Point, Option<Arc<TreeNode>>),
}

impl TreeNode {
    pub(super) fn new(value: f32, edges: Vec<MoveEdge>, breadth: Breadth) -> Arc<Self> {
        let edges = edges.into_boxed_slice();
        let state = State { edges, value, chance: value, visits: 0, breadth, proof: None };
        Arc::new(Self(Mutex::new(state)))
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn child(&self, cell: Point) -> Option<Arc<Self>> {
        self.lock().edge(cell)?.child.clone()
    }

    /// The memory that it and all the nodes below it take.
    pub fn subtree_bytes(&self) -> usize {
        self.prune(0)
    }

    /// Drops the nodes below that have fewer than `least_visits`, and returns the bytes left.
    pub fn prune(&self, least_visits: u32) -> usize {
        let mut state = self.lock();
        let mut bytes = state.bytes();
        for MoveEdge { child, .. } in &mut state.edges {
            child.take_if(|child| {
                let child = child.lock();
                child.visits < least_visits && child.proof.is_none()
            });
            bytes += child.as_ref().map_or(0, |child| child.prune(least_visits));
        }
        bytes
    }
}

impl State {
    /// With what the allocator keeps for the node's two blocks.
    pub fn bytes(&self) -> usize {
        size_of::<TreeNode>() + size_of_val(&*self.edges) + 48
    }

    /// A move's edge, unless another thread has pruned it.
    pub fn edge(&mut self, cell: Point) -> Option<&mut MoveEdge> {
        self.edges.iter_mut().find(|edge| edge.cell == cell)
    }

    /// Chooses a move, or takes the `forced` one, and gives it a virtual loss.
    pub fn select(&mut self, tuning: &Tuning, forced: Option<Point>) -> Descent {
        if let Some(proof) = self.proof {
            return Descent::Stop(proof);
        }
        self.visits = self.visits.saturating_add(1);
        let best = match self.breadth {
            _ if forced.is_some() => self.edges.iter().position(|edge| Some(edge.cell) == forced),
            Breadth::Likely if self.visits == tuning.h_search_visits => None,
            Breadth::Swappable => select_most_even(&self.edges, self.visits),
            _ => select_puct(&self.edges, tuning, self.chance, self.visits),
        };
        let Some(edge) = best.map(|index| &mut self.edges[index]) else { return Descent::Analyse };
        edge.virtual_losses = edge.virtual_losses.saturating_add(1);
        Descent::Play(edge.cell, edge.child.clone())
    }

    /// Backpropagation: takes in how the position after a move stands, with any proof (MCTS-Solver),
    /// and says how this one does.
    pub fn update(&mut self, tuning: &Tuning, cell: Point, after: Standing) -> Standing {
        // The opponent would swap a winning first stone.
        let is_swappable = self.breadth == Breadth::Swappable;
        let (chance, is_refuted) = match after {
            Standing::Estimated(chance) => (1.0 - chance, false),
            Standing::Proved(Proof::Won { .. }) => (0.0, true),
            Standing::Proved(Proof::Lost) => {
                self.proof = self.proof.or((!is_swappable).then_some(Proof::Won { by: cell }));
                (1.0, is_swappable)
            }
        };
        if let Some(edge) = self.edge(cell) {
            edge.visits = edge.visits.saturating_add(1);
            edge.virtual_losses = edge.virtual_losses.saturating_sub(1);
            edge.chance = chance;
            edge.is_refuted |= is_refuted;
        }
        if is_refuted {
            self.notice_loss();
        }
        self.chance = backed_up_chance(&self.edges, tuning, self.value);
        self.proof.map_or(Standing::Estimated(self.chance), Standing::Proved)
    }

    /// A new node for the same position, which starts from what this one has found. It has no
    /// proof, since a proof needs the nodes below it to be played out.
    pub fn twin(&self) -> Arc<TreeNode> {
        let value = match self.proof {
            Some(Proof::Won { .. }) => 1.0,
            Some(Proof::Lost) => 0.0,
            None => self.chance,
        };
        let edges = self.edges.iter().map(|edge| MoveEdge::new(edge.cell, edge.prior, value));
        TreeNode::new(value, edges.collect(), self.breadth)
    }

    /// Changes the moves to all that matter. Those that it already had keep their statistics.
    pub fn complete(&mut self, mut edges: Vec<MoveEdge>) {
        for edge in &mut edges {
            if let Some(known) = self.edge(edge.cell) {
                *edge = MoveEdge { prior: edge.prior, ..known.clone() };
            }
        }
        (self.edges, self.breadth) = (edges.into_boxed_slice(), Breadth::Complete);
        self.notice_loss();
    }

    /// Edges for these cells, with no new evaluation. One that it lacks gets less than any prior.
    pub fn edges_for(&mut self, cells: CellSet) -> Vec<MoveEdge> {
        let least = self.edges.iter().map(|edge| edge.prior).fold(1.0, f32::min).max(1e-6) / 3.0;
        let value = self.value;
        let edge = |cell| MoveEdge::new(cell, self.edge(cell).map_or(least, |it| it.prior), value);
        let mut edges: Vec<_> = cells.points().map(edge).collect();
        let total = edges.iter().map(|edge| edge.prior).sum::<f32>().max(f32::MIN_POSITIVE);
        edges.iter_mut().for_each(|edge| edge.prior /= total);
        edges
    }

    fn notice_loss(&mut self) {
        if self.breadth != Breadth::Likely && self.edges.iter().all(|edge| edge.is_refuted) {
            self.proof.get_or_insert(Proof::Lost);
        }
    }
}
