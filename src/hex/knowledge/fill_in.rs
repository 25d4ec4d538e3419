//! Fill-in: colours dead and captured cells, which leaves a position's value as it was.

use super::bits::{Bits, Cell};
use super::graph::Graph;
use super::layout::{BoardLayout, Stones};
use crate::game::Seat;

/// Fills `graph` until nothing more can be, or a side has won. Returns the captured cells, which
/// their owner may still have to defend. The other new stones are on dead cells.
pub(super) fn fill_in<const W: usize>(layout: &BoardLayout<W>, graph: &mut Graph<W>) -> Stones<W> {
    let mut captured = Stones::default();
    let mut pending = graph.hemmed(layout);
    while let (Some(cell), None) = (pending.first(), graph.winner) {
        pending = pending.without(cell);
        let filled = fill_cell(graph, cell, &mut captured);
        if !filled.is_empty() {
            for side in [&graph.sides.first, &graph.sides.second] {
                pending = filled.cells().fold(pending, |cells, stone| cells | side.around[stone]);
            }
            pending &= graph.empty;
        }
    }
    captured
}

/// Returns the cells that it filled.
fn fill_cell<const W: usize>(
    graph: &mut Graph<W>,
    cell: Cell,
    captured: &mut Stones<W>,
) -> Bits<W> {
    for seat in Seat::ALL {
        let Some(killers) = graph.killers(cell, seat) else {
            graph.place(cell, !seat);
            return Bits::only(cell);
        };
        if let Some(partner) = graph.partner(cell, killers, seat) {
            let pair = Bits::only(cell).with(partner);
            graph.place(cell, seat);
            graph.place(partner, seat);
            captured[seat] |= pair;
            return pair;
        }
    }
    Bits::NONE
}
