//! One thread's part in the search: simulations, and the nodes that they add.

use std::sync::Arc;

use fastrand::Rng;

use super::Tuning;
use super::edges::Edge;
use super::node::{Breadth, Node, Proof, Step, Turn};
use super::tree::Tree;
use crate::cpu::{Cpu, Tier, with_cpu};
use crate::game::{Seat, Size};
use crate::hex::cells::CellSet;
use crate::hex::judgement::network::{Activity, soften};
use crate::hex::judgement::{Board, Situation, Weights};
use crate::hex::knowledge::{Analysis, Analyst};

/// How many moves a node has until it is studied.
const LIKELY_MOVES: usize = 32;

pub(in crate::hex) struct Worker {
    pub weights: Arc<Weights>,
    pub tuning: Tuning,
    pub random: Rng,
    pub(super) analyst: Analyst,
    activity: Activity,
    path: Vec<(Arc<Node>, Turn)>,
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
        let activity = Activity::new(&Situation::empty_board(size));
        Self { weights, tuning, random, analyst: Analyst::new(size), activity, path: Vec::new() }
    }

    /// Runs some simulations. The tree grows only while it is smaller than `most_bytes`.
    pub fn simulate(&mut self, tree: &Tree, count: u64, most_bytes: usize) {
        with_cpu!(Tier::current(), |cpu| cpu.enter(
            #[inline(always)]
            || {
                for _ in 0..count {
                    let mut board = tree.board.clone();
                    match self.descend(tree, &mut board, tree.bytes() < most_bytes) {
                        Leaf::Proved(proof) => self.pass_up_proof(proof),
                        Leaf::Estimated(estimate) => self.play_out(tree, &mut board, estimate),
                    }
                }
            }
        ))
    }

    #[inline(always)]
    fn descend(&mut self, tree: &Tree, board: &mut Board, may_grow: bool) -> Leaf {
        let mut node = tree.root.clone();
        loop {
            let step = node.lock().step(&self.tuning);
            match step {
                Step::Stop(proof) => return Leaf::Proved(proof),
                Step::Study => self.study(tree, &node, &board.situation),
                Step::Descend(turn, child) => {
                    board.play(turn.cell);
                    self.path.push((std::mem::replace(&mut node, child), turn));
                }
                Step::Leave { turn, is_ripe } => {
                    let mut estimate = for_black(node.value, board.situation.to_move);
                    board.play(turn.cell);
                    // A full board cannot have a node, so its parent is left to be studied.
                    let is_ripe = is_ripe && !board.empties().is_empty();
                    if is_ripe && may_grow {
                        let value = self.expand(tree, &node, turn, &board.situation);
                        estimate = for_black(value, board.situation.to_move);
                    }
                    self.path.push((node, turn));
                    return Leaf::Estimated(estimate);
                }
            }
        }
    }

    #[inline(always)]
    fn play_out(&mut self, tree: &Tree, board: &mut Board, estimate: f32) {
        let winner = board.play_out(&self.weights.policy, &mut self.random);
        let share = self.tuning.network_share;
        let result = share * estimate + (1.0 - share) * f32::from(u8::from(winner == Seat::First));
        let mut mover = tree.board.situation.to_move;
        for (node, turn) in self.path.drain(..) {
            let (edges, result) = (&mut node.lock().edges, for_black(result, mover));
            if let Some(index) = edges.find(turn.cell, turn.index) {
                edges.credit(index, result);
            }
            edges.credit_later_turns(&board.situation.stones[mover], result);
            mover = !mover;
        }
    }

    /// Carries a proof up as far as it holds, and its result all the way.
    fn pass_up_proof(&mut self, proof: Proof) {
        let (mut result, mut proof) = (f32::from(u8::from(proof == Proof::Lost)), Some(proof));
        while let Some((node, turn)) = self.path.pop() {
            let mut state = node.lock();
            if let Some(index) = state.edges.find(turn.cell, turn.index) {
                state.edges.credit(index, result);
            }
            if let Some(proof) = proof {
                state.hear(turn, proof);
            }
            (result, proof) = (1.0 - result, state.proof);
        }
    }

    /// Gives a move its node, and returns the network's value of it.
    fn expand(&mut self, tree: &Tree, parent: &Node, turn: Turn, situation: &Situation) -> f32 {
        let (value, mut edges) = self.weigh(situation, situation.empty(), 0.0);
        if edges.len() > LIKELY_MOVES {
            edges.select_nth_unstable_by(LIKELY_MOVES, |one, other| {
                other.prior.total_cmp(&one.prior)
            });
            edges.truncate(LIKELY_MOVES);
        }
        let child = Node::new(value, edges, Breadth::Likely);
        tree.grow_by(child.lock().bytes());
        let edges = &mut parent.lock().edges;
        if let Some(index) = edges.find(turn.cell, turn.index) {
            edges.children[index].get_or_insert(child);
        }
        value
    }

    /// Proves a node won or lost by its connections, or else leaves it the moves that matter.
    fn study(&mut self, tree: &Tree, node: &Node, situation: &Situation) {
        match self.analyst.analyse(situation.stones, situation.to_move) {
            Analysis::Won { by, .. } => node.lock().proof = Some(Proof::Won { by: by.into() }),
            Analysis::Lost { .. } => node.lock().proof = Some(Proof::Lost),
            Analysis::Open { candidates, .. } => {
                let (_, edges) = self.weigh(situation, candidates, 0.0);
                let mut state = node.lock();
                let before = state.bytes();
                state.complete(edges);
                tree.grow_by(state.bytes().saturating_sub(before));
            }
        }
    }

    /// The network's value of a position, and new edges for some of its cells. The share `spread`
    /// of their priors is even.
    pub(super) fn weigh(
        &mut self,
        situation: &Situation,
        cells: CellSet,
        spread: f32,
    ) -> (f32, Vec<Edge>) {
        let (network, mut priors) =
            (&self.weights.network, Vec::with_capacity(cells.len() as usize));
        let value = with_cpu!(Tier::current(), |cpu| {
            let value = self.activity.evaluate(cpu, network, situation);
            cpu.enter(
                #[inline(always)]
                || {
                    for point in cells.points() {
                        priors.push(self.activity.preference(cpu, network, point));
                    }
                },
            );
            value
        });
        // The weights may come from any file, and a number that is none would stop all choosing.
        let value = if value.is_nan() { 0.5 } else { value };
        priors.iter_mut().filter(|prior| !prior.is_finite()).for_each(|prior| *prior = 0.0);
        soften(&mut priors);
        let even = spread / priors.len() as f32;
        let edge = |(point, prior): (_, f32)| {
            Edge::new(From::from(point), (1.0 - spread) * prior + even, value)
        };
        (value, cells.points().zip(priors).map(edge).collect())
    }
}

/// Turns the mover's chance into Black's, or back.
#[inline(always)]
fn for_black(chance: f32, mover: Seat) -> f32 {
    if mover == Seat::First { chance } else { 1.0 - chance }
}
