//! The steps of choosing a move, and what is kept from one move to the next.

use std::time::Duration;

use super::Worker;
use super::node::{Breadth, Proof};
use super::proofs::Proofs;
use super::result::{Scope, SearchResult};
use super::search::TreeSearch;
use super::timeman::TimeManager;
use super::tree::Tree;
use crate::game::{Request, Size};
use crate::hex::cells::CellSet;
use crate::hex::geometry::turned;
use crate::hex::knowledge::Analysis;
use crate::hex::policy_value::Situation;
use crate::hex::rules::{Hex, Move};
use crate::hex::solver::Verdict;

/// The solver's table gets one part in this many of the memory, and the tree the rest.
const SOLVER_PARTS: usize = 8;
/// Enough to give a forced move its chance of winning.
const SIMULATIONS_FOR_A_FORCED_MOVE: u64 = 100;

pub(super) struct Engine {
    pub size: Size,
    pub workers: Vec<Worker>,
    proofs: Proofs,
    tree_bytes: usize,
    /// The last tree, and before it the one to go back to if that was pondered in vain.
    trees: Vec<Tree>,
}

impl Engine {
    pub fn new(size: Size, bytes: usize) -> Self {
        let proofs = Proofs::new(size, bytes / SOLVER_PARTS);
        let tree_bytes = bytes - bytes / SOLVER_PARTS;
        Self { size, workers: Vec::new(), proofs, tree_bytes, trees: Vec::new() }
    }

    /// Calls `progress` now and then with the best `multi_pv` moves.
    pub fn think(
        &mut self,
        request: &Request<'_, Hex>,
        multi_pv: usize,
        overhead: Duration,
        progress: &mut dyn FnMut(&SearchResult),
    ) -> SearchResult {
        let (position, moves) = (request.record.current(), request.moves());
        let situation =
            Situation::new(position, request.record.moves().last().and_then(|it| it.cell()));
        let mut time_manager = TimeManager::new(request, overhead);
        let cells: CellSet = moves.iter().filter_map(|it| it.cell()).collect();
        let scope = Scope::of(position, cells);
        let (tree, known) = self.build_tree(situation, scope, cells, &time_manager);
        if time_manager.is_on_a_clock() && tree.ranking().len() == 1 {
            time_manager.simulations = time_manager.simulations.min(SIMULATIONS_FOR_A_FORCED_MOVE);
        }

        let handicap = self.workers[0].handicap;
        if let Some(handicap) = handicap {
            // No first stone can be called even before each has had a look.
            let least = if scope == Scope::Opening { tree.ranking().len() as u64 } else { 0 };
            time_manager.simulations =
                time_manager.simulations.min(handicap.simulations.max(least));
        }
        // A level starts each move afresh, with no solver, so that only its simulations count.
        let is_hindered = handicap.is_some();

        let estimate = tree.root.lock().value;
        let kept_bytes: usize = self.trees.iter().map(Tree::bytes).sum();
        let search = TreeSearch::new(&tree, &time_manager, self.tree_bytes - kept_bytes);
        let read = |count, verdict| {
            let mut result =
                SearchResult::new(position, &search, scope, is_hindered, verdict, count);
            if moves.contains(&Move::Swap) {
                result.add_swap(estimate, cells.is_empty());
            }
            result
        };
        let solver = (scope == Scope::Free && !is_hindered).then_some(&mut self.proofs);
        let mut report = |verdict| progress(&read(multi_pv, verdict));
        let mut verdict = search.run(&mut self.workers, solver, known, &mut report);
        if scope != Scope::Opening && !is_hindered {
            verdict = self.secure_win(&tree, verdict, &time_manager).or(verdict);
        }
        let result = read(usize::MAX, verdict);
        if scope == Scope::Free && !is_hindered {
            self.trees.push(tree);
        } else {
            tree.discard();
        }
        result
    }

    /// The tree for a position, and what is known of it without a search.
    fn build_tree(
        &mut self,
        situation: Situation,
        scope: Scope,
        cells: CellSet,
        time_manager: &TimeManager,
    ) -> (Tree, Option<Verdict>) {
        let known = self.trees.iter().rev().find_map(|tree| tree.find(&situation));
        let is_pondering = time_manager.control.is_pondering();
        let kept = self.trees.pop_if(|last| is_pondering && last.bytes() < self.tree_bytes / 2);
        self.trees.drain(..).for_each(Tree::discard);
        self.trees.extend(kept);

        let worker = &mut self.workers[0];
        let (tree, analysis) = match scope {
            Scope::Free => worker.build_tree(situation, known),
            Scope::Opening => {
                let cells = one_of_each(cells, situation.size);
                return (worker.build_tree_among(situation, cells, Breadth::Swappable), None);
            }
            Scope::Given => {
                let cells = if cells.is_empty() { situation.empty() } else { cells };
                return (worker.build_tree_among(situation, cells, Breadth::Complete), None);
            }
        };
        let has_other_proof = tree.proof().is_some();
        let verdict =
            match (self.proofs.follow_up(&situation, has_other_proof, time_manager), analysis) {
                (Some((by, proof)), _) | (_, Analysis::Won { by, proof }) => {
                    tree.declare_win(by);
                    Some(Verdict::Won { by, proof })
                }
                (_, Analysis::Lost { proof }) => Some(Verdict::Lost { proof }),
                (_, Analysis::Open { .. }) => None,
            };
        (tree, verdict)
    }

    /// Makes sure that a win, by the solver or by the tree, is played and then followed up.
    fn secure_win(
        &mut self,
        tree: &Tree,
        verdict: Option<Verdict>,
        time_manager: &TimeManager,
    ) -> Option<Verdict> {
        let (by, cells) = match (verdict, tree.proof()) {
            (Some(Verdict::Won { by, proof }), _) => (by, Some(proof)),
            (_, Some(Proof::Won { by })) => (by, None),
            _ => return None,
        };
        tree.declare_win(by);
        let proof = self.proofs.hold(tree.situation, by, cells, time_manager)?;
        Some(Verdict::Won { by, proof })
    }
}

/// Leaves out each cell that is another's 180° rotation, which is as good on an empty board.
fn one_of_each(cells: CellSet, size: Size) -> CellSet {
    let has_twin = |point| turned(point, size) < point && cells.contains(turned(point, size));
    cells.points().filter(|&point| !has_twin(point)).collect()
}
