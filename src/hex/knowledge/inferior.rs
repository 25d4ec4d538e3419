//! Inferior cell analysis (ICE): prunes dominated, vulnerable and reversible moves, which win only
//! if another does.

use super::bits::{Bits, Cell};
use super::graph::Graph;
use super::layout::BoardLayout;
use crate::game::Seat;

/// The moves that are left, and why the others are no better.
pub(super) struct Pruned<const W: usize> {
    pub candidates: Bits<W>,
    /// The opponent's answers to the moves that were left out for having one.
    pub answers: Bits<W>,
}

/// Prunes the `mustplay` cells of `mover`, given that every other move loses.
pub(super) fn prune<const W: usize>(
    layout: &BoardLayout<W>,
    graph: &mut Graph<W>,
    mover: Seat,
    mustplay: Bits<W>,
) -> Pruned<W> {
    let suspects = mustplay & graph.hemmed(layout);
    let killer = |graph: &Graph<W>, cell| graph.killers(cell, !mover).and_then(Bits::first);
    let vulnerable = suspects.cells().filter(|&cell| killer(graph, cell).is_some()).collect();
    let mut pruner = InferiorPruner { layout, graph, mover, suspects, dropped: Bits::NONE };
    let dominant = pruner.drop_dominated(vulnerable);
    let vulnerable = vulnerable - pruner.dropped;
    let killers = vulnerable.cells().filter_map(|cell| killer(pruner.graph, cell)).collect();
    pruner.dropped |= vulnerable;
    pruner.suspects -= dominant;
    let answers = pruner.drop_reversible(mustplay, killers);
    Pruned { candidates: mustplay - pruner.dropped, answers }
}

struct InferiorPruner<'a, const W: usize> {
    layout: &'a BoardLayout<W>,
    graph: &'a mut Graph<W>,
    mover: Seat,
    suspects: Bits<W>,
    dropped: Bits<W>,
}

impl<const W: usize> InferiorPruner<'_, W> {
    /// A move that kills or captures a cell is as good as a stone on both, so it *dominates* a move
    /// there. Returns the moves that others were dropped for, none of which is `vulnerable`.
    fn drop_dominated(&mut self, vulnerable: Bits<W>) -> Bits<W> {
        let mut dominant = Bits::NONE;
        for cell in self.suspects.cells() {
            let killers = self.graph.killers(cell, self.mover).unwrap_or_default();
            if let Some(better) = (killers - vulnerable - self.dropped).first() {
                self.dropped = self.dropped.with(cell);
                dominant = dominant.with(better);
            }
        }
        for better in (self.beside_suspects() - vulnerable).cells() {
            if !self.dropped.contains(better) {
                let (captured, _) = self.captured_after(better, self.mover);
                if !captured.is_empty() {
                    self.dropped |= captured;
                    dominant = dominant.with(better);
                }
            }
        }
        dominant
    }

    /// A move is *reversible* if the opponent has an answer after which the mover would have
    /// captured that cell anyway. No answer may break up a pair that another one relies on.
    fn drop_reversible(&mut self, mustplay: Bits<W>, mut answers: Bits<W>) -> Bits<W> {
        let mut relied_on = Bits::NONE;
        for answer in self.beside_suspects().cells() {
            if relied_on.contains(answer) {
                continue;
            }
            let (captured, pairs) = self.captured_after(answer, !self.mover);
            let leaves_a_move = !mustplay.is_within(self.dropped | captured);
            if !captured.is_empty() && !pairs.meets(answers) && leaves_a_move {
                self.dropped |= captured;
                relied_on |= pairs;
                answers = answers.with(answer);
            }
        }
        answers
    }

    fn beside_suspects(&self) -> Bits<W> {
        self.layout.spread(self.suspects - self.dropped) & self.graph.empty
    }

    /// The suspects beside `cell` that the mover has captured once `seat` plays there, and the
    /// same with their partners.
    fn captured_after(&mut self, cell: Cell, seat: Seat) -> (Bits<W>, Bits<W>) {
        let beside = self.layout.neighbours[cell] & (self.suspects - self.dropped);
        let (mut captured, mut partners) = (Bits::NONE, Bits::NONE);
        if !beside.is_empty() {
            self.graph.trial(cell, seat, |graph| {
                for suspect in beside.cells() {
                    let killers = graph.killers(suspect, self.mover).unwrap_or_default();
                    if let Some(partner) = graph.partner(suspect, killers, self.mover) {
                        captured = captured.with(suspect);
                        partners = partners.with(partner);
                    }
                }
            });
        }
        (captured, captured | partners)
    }
}
