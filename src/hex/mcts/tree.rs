//! The tree as a whole: its root, its size, and what it has found.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::edges::MoveEdge;
use super::node::{Breadth, Proof, TreeNode};
use super::transpositions::Transpositions;
use crate::grid::Point;
use crate::hex::policy_value::Situation;

/// A move may be preferred to the most visited one if it has one in this many of that one's visits.
const RIVAL_ONE_IN: u32 = 5;
/// How far a chance may be out after one visit. It shrinks with the root of the visits.
const MARGIN: f32 = 0.35;

pub(in crate::hex) struct Tree {
    pub(super) root: Arc<TreeNode>,
    pub(super) situation: Situation,
    pub(super) transpositions: Transpositions,
    bytes: AtomicUsize,
}

impl Tree {
    pub(super) fn new(root: Arc<TreeNode>, situation: Situation) -> Self {
        Self {
            bytes: root.subtree_bytes().into(),
            root,
            situation,
            transpositions: Transpositions::default(),
        }
    }

    /// The node for a position that follows from the root's in at most two moves.
    pub fn find(&self, target: &Situation) -> Option<Arc<TreeNode>> {
        let (mut node, mut situation) = (self.root.clone(), self.situation);
        for _ in 0..=2 {
            if (Situation { last: target.last, ..situation }) == *target {
                return Some(node);
            }
            let added = target.stones[situation.to_move] - situation.stones[situation.to_move];
            let cell = added.points().next()?;
            node = node.child(cell)?;
            situation.play(cell);
        }
        None
    }

    /// Frees the tree. A large one takes too long for that to happen on the clock.
    pub(super) fn discard(self) {
        if self.bytes() > 4 << 20 {
            // If no thread can be had, the tree is freed here after all.
            let _ = thread::Builder::new().spawn(move || drop(self));
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes.load(Ordering::Relaxed)
    }

    pub(super) fn grow_by(&self, bytes: usize) {
        self.bytes.fetch_add(bytes, Ordering::Relaxed);
    }

    /// Drops the least visited nodes until the tree takes at most `bytes`, or only proofs are left.
    pub(super) fn shrink_to(&self, bytes: usize) {
        for doublings in 4..u32::BITS {
            if self.bytes() > bytes {
                self.bytes.store(self.root.prune(1 << doublings), Ordering::Relaxed);
            }
        }
    }

    /// Takes a win that was proved outside the tree.
    pub(super) fn declare_win(&self, by: Point) {
        self.root.lock().proof = Some(Proof::Won { by });
    }

    pub fn proof(&self) -> Option<Proof> {
        self.root.lock().proof
    }

    /// The moves at the root, best first.
    pub fn ranking(&self) -> Vec<MoveEdge> {
        ranking(&self.root)
    }

    /// A move at the root and the play that is expected to follow it.
    pub(super) fn line(edge: &MoveEdge) -> Vec<Point> {
        let next = |edge: &MoveEdge| {
            let best = ranking(edge.child.as_ref()?).into_iter().next()?;
            (best.visits > 0).then_some(best)
        };
        std::iter::successors(Some(edge.clone()), next).map(|edge| edge.cell).collect()
    }
}

/// A proved win, then the moves that may not lose by their visits, then the others likewise.
/// Stones that can be swapped go by how surely they are even.
fn ranking(node: &TreeNode) -> Vec<MoveEdge> {
    let state = node.lock();
    let mut edges = state.edges.to_vec();
    let is_winner = |edge: &MoveEdge| state.proof == Some(Proof::Won { by: edge.cell });
    if let Some(Proof::Won { by }) = state.proof
        && !edges.iter().any(is_winner)
    {
        edges.push(MoveEdge::new(by, 1.0, 1.0));
    }
    for edge in &mut edges {
        if is_winner(edge) {
            edge.chance = 1.0;
        } else if edge.is_refuted && state.breadth != Breadth::Swappable {
            edge.chance = 0.0;
        }
    }
    edges.sort_by(|one, other| other.prior.total_cmp(&one.prior));
    edges.sort_by_key(|edge| (!is_winner(edge), edge.is_refuted, Reverse(edge.visits)));
    if state.breadth == Breadth::Swappable {
        let distance = |edge: &MoveEdge| {
            let margin = 0.2 / (edge.visits as f32 + 0.01).sqrt();
            (edge.chance - 0.5).abs() + margin + f32::from(u8::from(edge.is_refuted))
        };
        edges.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
    } else if state.proof.is_none() {
        promote_surest(&mut edges);
    }
    edges
}

/// Puts first the move with the best lower confidence bound (LCB), of some that are sorted by their
/// visits. Visits lag behind when the search has just found the favourite's flaw.
fn promote_surest(edges: &mut [MoveEdge]) {
    let Some(most) = edges.first().map(|edge| edge.visits) else { return };
    let is_rival = |edge: &&MoveEdge| !edge.is_refuted && edge.visits > most / RIVAL_ONE_IN;
    let bound = |edge: &MoveEdge| edge.chance - MARGIN / (edge.visits as f32).sqrt();
    let rivals = edges.iter().take_while(is_rival).map(bound).enumerate();
    if let Some((surest, _)) = rivals.min_by(|one, other| other.1.total_cmp(&one.1)) {
        edges[..=surest].rotate_right(1);
    }
}
