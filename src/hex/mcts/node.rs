//! A position in the tree. Threads share the tree, and lock one node at a time.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Tuning;
use super::edges::{Edges, MoveEdge};
use crate::hex::cells::Cell;

pub(in crate::hex) struct TreeNode {
    /// The network's estimate of the mover's chance.
    pub value: f32,
    state: Mutex<State>,
}

pub(super) struct State {
    pub edges: Edges,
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
    Won { by: Cell },
    Lost,
}

/// The result of selection at a node.
pub(super) enum Descent {
    Stop(Proof),
    /// Runs H-search on the node, and then selects again.
    Analyse,
    Descend(TreeMove, Arc<TreeNode>),
    /// Leaves the tree by a move that has no node.
    Leaf {
        tree_move: TreeMove,
        should_expand: bool,
    },
}

/// A move made in the tree.
#[derive(Clone, Copy)]
pub(super) struct TreeMove {
    pub cell: Cell,
    pub index: usize,
}

impl TreeNode {
    pub(super) fn new(value: f32, edges: Vec<MoveEdge>, breadth: Breadth) -> Arc<Self> {
        let state = State { edges: Edges::new(edges), visits: 0, breadth, proof: None };
        Arc::new(Self { value, state: Mutex::new(state) })
    }

    #[inline(always)]
    pub(super) fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn child(&self, cell: Cell) -> Option<Arc<Self>> {
        let state = self.lock();
        state.edges.children[state.edges.find(cell, 0)?].clone()
    }

    /// The memory that it and all the nodes below it take.
    pub fn subtree_bytes(&self) -> usize {
        self.prune(0)
    }

    /// Drops the nodes below that have fewer than `least_visits`, and returns the bytes left.
    pub fn prune(&self, least_visits: u32) -> usize {
        let mut state = self.lock();
        let mut bytes = state.bytes();
        for child in &mut state.edges.children {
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
    /// With what the allocator keeps for the node's three blocks.
    pub fn bytes(&self) -> usize {
        size_of::<TreeNode>() + self.edges.bytes() + 64
    }

    #[inline(always)]
    pub fn select(&mut self, tuning: &Tuning) -> Descent {
        if let Some(proof) = self.proof {
            return Descent::Stop(proof);
        }
        self.visits = self.visits.saturating_add(1);
        let best = match self.breadth {
            Breadth::Likely if self.visits == tuning.h_search_visits => None,
            Breadth::Swappable => self.edges.select_most_even(self.visits),
            _ => self.edges.select_puct(tuning, self.visits),
        };
        let Some(index) = best else { return Descent::Analyse };
        let (cell, visits) = self.edges.visit(index);
        let tree_move = TreeMove { cell, index };
        // A first stone's value is nothing like that of the empty board, so it cannot borrow that.
        let should_expand =
            self.breadth == Breadth::Swappable || visits.is_multiple_of(tuning.expansion_visits);
        match &self.edges.children[index] {
            Some(child) => Descent::Descend(tree_move, child.clone()),
            None => Descent::Leaf { tree_move, should_expand },
        }
    }

    /// MCTS-Solver: takes in a child's proved result.
    pub fn apply_child_proof(&mut self, tree_move: TreeMove, proof: Proof) {
        // The opponent would swap a winning first stone.
        if proof == Proof::Lost && self.breadth != Breadth::Swappable {
            self.proof = Some(Proof::Won { by: tree_move.cell });
        } else if let Some(index) = self.edges.find(tree_move.cell, tree_move.index) {
            self.edges.refute(index);
            self.notice_loss();
        }
    }

    /// Changes the moves to all that matter. Those that it already had keep their statistics.
    pub fn complete(&mut self, mut edges: Vec<MoveEdge>) {
        for edge in &mut edges {
            if let Some(known) = self.edges.find(edge.cell, 0).map(|at| self.edges.get(at)) {
                let prior = if known.is_refuted() { known.prior } else { edge.prior };
                *edge = known;
                edge.prior = prior;
            }
        }
        (self.edges, self.breadth) = (Edges::new(edges), Breadth::Complete);
        self.notice_loss();
    }

    fn notice_loss(&mut self) {
        if self.breadth != Breadth::Likely && self.edges.are_all_refuted() {
            self.proof.get_or_insert(Proof::Lost);
        }
    }
}
