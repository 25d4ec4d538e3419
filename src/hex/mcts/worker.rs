//! One thread's part in the search: simulations, and the nodes that they add.

use std::sync::Arc;

use fastrand::Rng;

use super::Tuning;
use super::edges::MoveEdge;
use super::level::Handicap;
use super::node::{Breadth, Descent, Proof, Standing, TreeNode};
use super::tree::Tree;
use crate::game::Size;
use crate::grid::Point;
use crate::hex::cells::CellSet;
use crate::hex::knowledge::{Analysis, Analyst};
use crate::hex::policy_value::{Activations, Rotation, Situation, Weights, softmax};

/// How many moves a node has until H-search has analysed it.
const LIKELY_MOVES: usize = 20;

pub(in crate::hex) struct Worker {
    pub(super) tuning: Tuning,
    pub(super) handicap: Option<Handicap>,
    weights: Arc<Weights>,
    random: Rng,
    analyst: Analyst,
    activations: Activations,
    path: Vec<(Arc<TreeNode>, Point)>,
}

impl Worker {
    pub fn new(weights: Arc<Weights>, tuning: Tuning, size: Size, random: Rng) -> Self {
        let analyst = Analyst::new(size);
        let (activations, path) = Default::default();
        Self { tuning, handicap: None, weights, random, analyst, activations, path }
    }

    /// Runs some simulations. The tree grows only while it is smaller than `most_bytes`.
    pub fn simulate(&mut self, tree: &Tree, count: u64, most_bytes: usize) {
        (0..count).for_each(|_| self.run(tree, None, most_bytes));
    }

    /// Runs a simulation that starts with one of the root's moves.
    pub fn simulate_move(&mut self, tree: &Tree, cell: Point) {
        self.run(tree, Some(cell), usize::MAX);
    }

    /// The network's value of a position.
    pub fn value(&mut self, situation: &Situation) -> f32 {
        let view = Rotation::random(&mut self.random);
        self.activations.evaluate(&self.weights.quantised, situation, view)
    }

    /// Selection, expansion and backpropagation.
    fn run(&mut self, tree: &Tree, mut forced: Option<Point>, most_bytes: usize) {
        let (mut node, mut situation) = (tree.root.clone(), tree.situation);
        let mut standing = loop {
            let mut state = node.lock();
            let (descent, visits) = (state.select(&self.tuning, forced.take()), state.visits);
            drop(state);
            tree.transpositions.note(&situation, &node, visits);
            match descent {
                Descent::Stop(proof) => break Standing::Proved(proof),
                Descent::Analyse => self.analyse_node(tree, &node, &situation),
                Descent::Play(cell, Some(child)) => {
                    situation.play(cell);
                    self.path.push((std::mem::replace(&mut node, child), cell));
                }
                Descent::Play(cell, None) => {
                    situation.play(cell);
                    let standing = self.expand(tree, (&node, cell), &situation, most_bytes);
                    self.path.push((node, cell));
                    break standing;
                }
            }
        };
        while let Some((node, cell)) = self.path.pop() {
            standing = node.lock().update(&self.tuning, cell, standing);
        }
    }

    /// Evaluates the position after a node's move, and gives it a node if there is room. A
    /// transposition needs no network.
    fn expand(
        &mut self,
        tree: &Tree,
        (parent, cell): (&TreeNode, Point),
        situation: &Situation,
        most_bytes: usize,
    ) -> Standing {
        if situation.is_over() {
            return Standing::Proved(Proof::Lost);
        }
        let twin = tree.transpositions.find(situation).map(|known| known.lock().twin());
        let child = twin.unwrap_or_else(|| self.new_node(situation));
        let value = child.lock().value;
        if tree.bytes() < most_bytes {
            tree.grow_by(child.lock().bytes());
            tree.transpositions.note(situation, &child, 0);
            if let Some(edge) = parent.lock().edge(cell) {
                edge.child.get_or_insert(child);
            }
        }
        Standing::Estimated(value)
    }

    fn new_node(&mut self, situation: &Situation) -> Arc<TreeNode> {
        let (value, mut edges) = self.evaluate(situation, situation.empty(), 0.0);
        if edges.len() > LIKELY_MOVES {
            edges.select_nth_unstable_by(LIKELY_MOVES, |a, b| b.prior.total_cmp(&a.prior));
            edges = edges[..LIKELY_MOVES].to_vec();
        }
        TreeNode::new(value, edges, Breadth::Likely)
    }

    /// Proves a node won or lost by its virtual connections, or else prunes it to its mustplay less
    /// the inferior cells.
    fn analyse_node(&mut self, tree: &Tree, node: &TreeNode, situation: &Situation) {
        let (analysis, mut state) = (self.analyse(situation), node.lock());
        match analysis {
            Analysis::Won { by, .. } => state.proof = Some(Proof::Won { by }),
            Analysis::Lost { .. } => state.proof = Some(Proof::Lost),
            Analysis::Open { candidates, .. } => {
                let (before, edges) = (state.bytes(), state.edges_for(candidates));
                state.complete(edges);
                tree.grow_by(state.bytes().saturating_sub(before));
            }
        }
    }

    /// H-search and inferior cell analysis, as far as its level can follow them.
    pub(super) fn analyse(&mut self, situation: &Situation) -> Analysis {
        let analysis = self.analyst.analyse(situation.stones, situation.to_move);
        self.handicap.map_or(analysis, |handicap| handicap.noticed(analysis, situation))
    }

    /// The network's value of a position, and new edges for some of its cells. The share `spread`
    /// of their priors is even.
    pub(super) fn evaluate(
        &mut self,
        situation: &Situation,
        cells: CellSet,
        spread: f32,
    ) -> (f32, Vec<MoveEdge>) {
        let (value, network) = (self.value(situation), &self.weights.quantised);
        let mut priors = Vec::with_capacity(cells.len() as usize);
        for cell in cells.points() {
            priors.push(self.activations.policy_logit(network, cell) / self.tuning.temperature);
        }
        if let Some(handicap) = self.handicap {
            handicap.misjudge(situation, cells, &mut priors, &mut self.random);
        }
        softmax(&mut priors);
        let even = spread / priors.len() as f32;
        let edge =
            |(prior, cell): (f32, _)| MoveEdge::new(cell, (1.0 - spread) * prior + even, value);
        let mut edges = Vec::with_capacity(priors.len());
        edges.extend(priors.into_iter().zip(cells.points()).map(edge));
        (value, edges)
    }
}

/// Gumbel noise. Adding it to logits and taking the largest samples their softmax.
pub(in crate::hex) fn gumbel(random: &mut Rng) -> f32 {
    -(-random.f32().max(f32::MIN_POSITIVE).ln()).ln()
}
