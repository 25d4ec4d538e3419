//! Names the stage that chose a move, and shows the route, the bridges and the missing stones.

use super::route::route;
use super::stages::{Decision, StrategyStage, Weighed};
use crate::game::{Game, Seat, after};
use crate::grid::Point;
use crate::hex::chain::held_chain;
use crate::hex::count::{Crossing, Joins};
use crate::hex::geometry::{Bridge, End};
use crate::hex::rules::Hex;
use crate::view::{Candidate, Explanation, Link, Mark, Phrase, Unit};

/// The bridges and the missing stones are as they stand after the move.
pub(super) fn explain(decision: &Decision) -> Explanation {
    let position = &decision.position;
    let seat = position.to_move;
    let next = after(position, decision.best);
    let crossing = |seat| Crossing { position: &next, seat, joins: Joins::Solid };
    let chain = held_chain(&next, seat).filter(|chain| !chain.is_empty());

    let about_move = |phrase: Phrase| phrase.with("move", position.move_text(decision.best));
    let mut summary = vec![about_move(reason(decision.stage, decision.blocks))];
    if let (Some(own), Some(opponent)) = (crossing(seat).missing(), crossing(!seat).missing()) {
        let counts =
            Phrase::new("Stones still missing: {own} for it, {opponent} for the opponent.");
        summary.push(counts.with("own", own).with("opponent", opponent));
    }
    if let Some(chain) = chain.as_ref().filter(|_| !next.can_swap()) {
        let promise = Phrase::new(
            "Its chain joins both edges and cannot be cut. Bridges left to fill: {count}.",
        );
        summary.push(promise.with("count", chain.len()));
    }

    // Stage 5 chose from the route as it was, which the new stone may change.
    let route = route(if decision.stage == StrategyStage::Route { position } else { &next }, seat);
    let bridges = chain.unwrap_or_else(|| standing_bridges(&next, seat));
    let mut marks = vec![
        Mark::Links {
            links: bridges.iter().map(link).collect(),
            meaning: Phrase::new("its bridges"),
        },
        Mark::Cells {
            cells: names(&crossing(seat).missing_cells()),
            meaning: Phrase::new("the fewest stones that would join its edges"),
        },
        Mark::Route { cells: names(&route), meaning: Phrase::new("its A* route") },
    ];
    marks.retain(|mark| !mark.cells().is_empty());
    let candidates = decision.weighed.iter().map(candidate).collect();
    Explanation { summary, candidates, marks, ..Explanation::default() }
}

fn reason(stage: StrategyStage, blocks: bool) -> Phrase {
    match stage {
        StrategyStage::FirstStone | StrategyStage::Build if blocks => {
            Phrase::new("Stage 1, build: {move} blocks a threat to win at once.")
        }
        StrategyStage::Route if blocks => {
            Phrase::new("Stage 5, route: {move} blocks a threat to win at once.")
        }
        StrategyStage::FirstStone => {
            Phrase::new("Stage 1, build: {move} is a first stone to build bridges from.")
        }
        StrategyStage::Swap => {
            Phrase::new("Stage 1, build: the first stone is a good one to build from, so it swaps.")
        }
        StrategyStage::Build => {
            Phrase::new("Stage 1, build: {move} makes a bridge on its way to both edges.")
        }
        StrategyStage::Repair(Bridge { from, to, .. }) => match to {
            End::Cell(to) => Phrase::new(
                "Stage 2, repair: the opponent has entered the bridge from {from} to {to}, so it \
                 takes the other cell, {move}.",
            )
            .with("to", to),
            End::Edge(_) => Phrase::new(
                "Stage 2, repair: the opponent has entered the bridge from {from} to the edge, so \
                 it takes the other cell, {move}.",
            ),
        }
        .with("from", from),
        StrategyStage::Shorten => Phrase::new(
            "Stage 3, shorten: it holds a chain of bridges, and {move} leaves the fewest stones \
             still needed.",
        ),
        StrategyStage::Fork => Phrase::new(
            "Stage 4, finish: {move} leaves two ways to win with one more stone, and only one can \
             be blocked.",
        ),
        StrategyStage::Win => Phrase::new("Stage 4, finish: {move} joins its edges and wins."),
        StrategyStage::Route => Phrase::new(
            "Stage 5, route: of the cells on its A* route, {move} does most to help its own way \
             across and hinder the opponent's.",
        ),
    }
}

fn candidate(weighed: &Weighed) -> Candidate {
    let note = |stones| Phrase::new("the opponent would lack {stones}").with("stones", stones);
    Candidate {
        note: weighed.opponent.map(note),
        ..Candidate::new(weighed.cell.to_string(), weighed.own.into(), Unit::Distance)
    }
}

/// Every bridge of `seat` that joins something, each once.
fn standing_bridges(position: &Hex, seat: Seat) -> Vec<Bridge> {
    (position.stones[seat].points().flat_map(|stone| position.open_bridges(stone, seat)))
        .filter(|bridge| !matches!(bridge.to, End::Cell(to) if to < bridge.from))
        .filter(|&bridge| position.needs(bridge, seat))
        .collect()
}

fn link(bridge: &Bridge) -> Link {
    let to = match bridge.to {
        End::Cell(cell) => Some(cell.to_string()),
        End::Edge(_) => None,
    };
    Link { from: bridge.from.to_string(), to, through: names(&bridge.carrier) }
}

fn names(cells: &[Point]) -> Vec<String> {
    cells.iter().map(Point::to_string).collect()
}
