//! One thread's part in the search: simulations, and the nodes that they add.

use std::sync::Arc;

use fastrand::Rng;

use super::Tuning;
use super::edges::MoveEdge;
use super::node::{Breadth, Descent, Proof, TreeMove, TreeNode};
use super::tree::Tree;
use crate::cpu::{Cpu, Tier, with_cpu};
use crate::game::{Seat, Size};
use crate::hex::cells::CellSet;
use crate::hex::knowledge::{Analysis, Analyst};
use crate::hex::policy_value::network::{Activations, softmax};
use crate::hex::policy_value::{Board, Situation, Weights};

/// How many moves a node has until H-search has analysed it.
const LIKELY_MOVES: usize = 32;

pub(in crate::hex) struct Worker {
    pub weights: Arc<Weights>,
    pub tuning: Tuning,
    pub random: Rng,
    pub(super) analyst: Analyst,
    activations: Activations,
    path: Vec<(Arc<TreeNode>, TreeMove)>,
}

/// Where a simulation left the tree.
enum Leaf {
    /// For the side to move there.
    Proved(Proof),
    /// The network's latest estimate of Black's chance.
    Estimated(f32),
}

impl Worker {
    pub fn new(weights: Arc<Weights>, tuning: Tuning, size: Size, random: Rng) -> Self {
        let activations = Activations::new(&Situation::empty_board(size));
        Self { weights, tuning, random, analyst: Analyst::new(size), activations, path: Vec::new() }
    }

    /// Runs some simulations. The tree grows only while it is smaller than `most_bytes`.
    pub fn simulate(&mut self, tree: &Tree, count: u64, most_bytes: usize) {
        with_cpu!(Tier::current(), |cpu| cpu.enter(
            #[inline(always)]
            || {
                for _ in 0..count {
                    let mut board = tree.board.clone();
                    match self.descend(tree, &mut board, tree.bytes() < most_bytes) {
                        Leaf::Proved(proof) => self.backpropagate_proof(proof),
                        Leaf::Estimated(estimate) => self.play_out(tree, &mut board, estimate),
                    }
                }
            }
        ))
    }

    /// Selection, and expansion of the leaf.
    #[inline(always)]
    fn descend(&mut self, tree: &Tree, board: &mut Board, may_grow: bool) -> Leaf {
        let mut node = tree.root.clone();
        loop {
            let selection = node.lock().select(&self.tuning);
            match selection {
                Descent::Stop(proof) => return Leaf::Proved(proof),
                Descent::Analyse => self.analyse(tree, &node, &board.situation),
                Descent::Descend(tree_move, child) => {
                    board.play(tree_move.cell);
                    self.path.push((std::mem::replace(&mut node, child), tree_move));
                }
                Descent::Leaf { tree_move, should_expand } => {
                    let mut estimate = for_black(node.value, board.situation.to_move);
                    board.play(tree_move.cell);
                    // A full board cannot have a node, so its parent is left for H-search.
                    let should_expand = should_expand && !board.empties().is_empty();
                    if should_expand && may_grow {
                        let value = self.expand(tree, &node, tree_move, &board.situation);
                        estimate = for_black(value, board.situation.to_move);
                    }
                    self.path.push((node, tree_move));
                    return Leaf::Estimated(estimate);
                }
            }
        }
    }

    /// The playout, and backpropagation of its result blended with the network's value.
    #[inline(always)]
    fn play_out(&mut self, tree: &Tree, board: &mut Board, estimate: f32) {
        let winner = board.play_out(&self.weights.policy, &mut self.random);
        let share = self.tuning.network_share;
        let result = share * estimate + (1.0 - share) * f32::from(u8::from(winner == Seat::First));
        let mut mover = tree.board.situation.to_move;
        for (node, tree_move) in self.path.drain(..) {
            let (edges, result) = (&mut node.lock().edges, for_black(result, mover));
            if let Some(index) = edges.find(tree_move.cell, tree_move.index) {
                edges.update(index, result);
            }
            edges.update_rave(&board.situation.stones[mover], result);
            mover = !mover;
        }
    }

    /// Backpropagates a proof as far as it holds, and its result all the way.
    fn backpropagate_proof(&mut self, proof: Proof) {
        let (mut result, mut proof) = (f32::from(u8::from(proof == Proof::Lost)), Some(proof));
        while let Some((node, tree_move)) = self.path.pop() {
            let mut state = node.lock();
            if let Some(index) = state.edges.find(tree_move.cell, tree_move.index) {
                state.edges.update(index, result);
            }
            if let Some(proof) = proof {
                state.apply_child_proof(tree_move, proof);
            }
            (result, proof) = (1.0 - result, state.proof);
        }
    }

    /// Expansion: gives a move its node, and returns the network's value of it.
    fn expand(
        &mut self,
        tree: &Tree,
        parent: &TreeNode,
        tree_move: TreeMove,
        situation: &Situation,
    ) -> f32 {
        let (value, mut edges) = self.evaluate(situation, situation.empty(), 0.0);
        if edges.len() > LIKELY_MOVES {
            edges.select_nth_unstable_by(LIKELY_MOVES, |one, other| {
                other.prior.total_cmp(&one.prior)
            });
            edges.truncate(LIKELY_MOVES);
        }
        let child = TreeNode::new(value, edges, Breadth::Likely);
        tree.grow_by(child.lock().bytes());
        let edges = &mut parent.lock().edges;
        if let Some(index) = edges.find(tree_move.cell, tree_move.index) {
            edges.children[index].get_or_insert(child);
        }
        value
    }

    /// Proves a node won or lost by its virtual connections, or else prunes it to its mustplay less
    /// the inferior cells.
    fn analyse(&mut self, tree: &Tree, node: &TreeNode, situation: &Situation) {
        match self.analyst.analyse(situation.stones, situation.to_move) {
            Analysis::Won { by, .. } => node.lock().proof = Some(Proof::Won { by: by.into() }),
            Analysis::Lost { .. } => node.lock().proof = Some(Proof::Lost),
            Analysis::Open { candidates, .. } => {
                let (_, edges) = self.evaluate(situation, candidates, 0.0);
                let mut state = node.lock();
                let before = state.bytes();
                state.complete(edges);
                tree.grow_by(state.bytes().saturating_sub(before));
            }
        }
    }

    /// The network's value of a position, and new edges for some of its cells. The share `spread`
    /// of their priors is even.
    pub(super) fn evaluate(
        &mut self,
        situation: &Situation,
        cells: CellSet,
        spread: f32,
    ) -> (f32, Vec<MoveEdge>) {
        let (network, mut priors) =
            (&self.weights.network, Vec::with_capacity(cells.len() as usize));
        let value = with_cpu!(Tier::current(), |cpu| {
            let value = self.activations.evaluate(cpu, network, situation);
            cpu.enter(
                #[inline(always)]
                || {
                    for point in cells.points() {
                        priors.push(self.activations.policy_logit(cpu, network, point));
                    }
                },
            );
            value
        });
        // The weights may come from any file, and a NaN would break selection.
        let value = if value.is_nan() { 0.5 } else { value };
        priors.iter_mut().filter(|prior| !prior.is_finite()).for_each(|prior| *prior = 0.0);
        softmax(&mut priors);
        let even = spread / priors.len() as f32;
        let edge = |(point, prior): (_, f32)| {
            MoveEdge::new(From::from(point), (1.0 - spread) * prior + even, value)
        };
        (value, cells.points().zip(priors).map(edge).collect())
    }
}

/// Turns the mover's chance into Black's, or back.
#[inline(always)]
fn for_black(chance: f32, mover: Seat) -> f32 {
    if mover == Seat::First { chance } else { 1.0 - chance }
}
