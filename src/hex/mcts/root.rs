//! The root of a search, with tree reuse.

use std::sync::Arc;

use super::node::{Breadth, Proof, TreeNode};
use super::tree::Tree;
use super::worker::Worker;
use crate::hex::cells::CellSet;
use crate::hex::knowledge::Analysis;
use crate::hex::policy_value::Situation;

impl Worker {
    /// The tree for a position, and what its connections alone say about it. `known` is its node
    /// in an earlier tree.
    pub fn build_tree(
        &mut self,
        situation: Situation,
        known: Option<Arc<TreeNode>>,
    ) -> (Tree, Analysis) {
        let analysis = self.analyse(&situation);
        let cells = match analysis {
            Analysis::Won { by, .. } => by.into(),
            // Only a move inside the opponent's connection gives it a chance to go wrong.
            Analysis::Lost { proof } if !proof.is_empty() => proof,
            Analysis::Lost { .. } => situation.empty(),
            Analysis::Open { candidates, .. } => candidates,
        };
        let (value, edges) = self.evaluate(&situation, cells, self.tuning.root_spread);
        let root = known.unwrap_or_else(|| TreeNode::new(value, Vec::new(), Breadth::Likely));
        let mut state = root.lock();
        state.proof = match analysis {
            Analysis::Won { by, .. } => Some(Proof::Won { by }),
            Analysis::Lost { .. } => None,
            Analysis::Open { .. } => state.proof,
        };
        // A win that the tree proved keeps the nodes that prove it.
        if state.proof.is_none() || !matches!(analysis, Analysis::Open { .. }) {
            state.complete(edges);
        }
        drop(state);
        (Tree::new(root, situation), analysis)
    }

    /// A tree in which only some cells may be played. What it proves holds only for those.
    pub(super) fn build_tree_among(
        &mut self,
        situation: Situation,
        cells: CellSet,
        breadth: Breadth,
    ) -> Tree {
        let (value, edges) = self.evaluate(&situation, cells, self.tuning.root_spread);
        Tree::new(TreeNode::new(value, edges, breadth), situation)
    }
}
