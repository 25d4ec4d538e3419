//! A relevance zone: the part of the board that a proof relies on, as a pattern for other positions.

use crate::game::Seat;
use crate::hex::knowledge::{Bits, BoardLayout};

/// A virtual connection between a side's edges: with these stones, and none of the opponent's in
/// these cells, it wins even moving second.
#[derive(Clone, Copy)]
pub(super) struct Zone<const W: usize> {
    pub stones: Bits<W>,
    /// The stones, and the empty cells of the proof.
    pub cells: Bits<W>,
}

impl<const W: usize> Zone<W> {
    /// It keeps only those of the winner's `stones` that it needs, and so fits more positions.
    pub fn new(layout: &BoardLayout<W>, winner: Seat, stones: Bits<W>, proof: Bits<W>) -> Self {
        let parts = layout.groups(stones).map(|group| needed_part(layout, winner, group, proof));
        let stones = parts.fold(Bits::NONE, |stones, part| stones | part);
        Self { stones, cells: stones | proof }
    }

    /// Its 180° rotation.
    pub fn turned(self, layout: &BoardLayout<W>) -> Self {
        let [stones, cells] = [self.stones, self.cells].map(|it| it.reversed(layout.cells));
        Self { stones, cells }
    }
}

/// A part of a group that joins the same cells of `proof` to each other and to an edge.
fn needed_part<const W: usize>(
    layout: &BoardLayout<W>,
    seat: Seat,
    mut group: Bits<W>,
    proof: Bits<W>,
) -> Bits<W> {
    let edge = match layout.edges[seat].map(|edge| group.meets(edge).then_some(edge)) {
        [Some(_), Some(_)] => return group,
        [near, far] => near.or(far),
    };
    let liberties = (layout.spread(group) & proof) - edge.unwrap_or_default();
    let touches_the_rest = |cell| liberties.is_within(layout.spread(Bits::only(cell)));
    if edge.is_none() && liberties.cells().all(touches_the_rest) {
        return Bits::NONE;
    }
    for stone in group.cells() {
        let rest = group.without(stone);
        let seeds = edge.or(rest.first().map(Bits::only)).unwrap_or_default();
        let part = layout.group(rest, seeds);
        if liberties.is_within(layout.spread(part)) {
            group = part;
        }
    }
    group
}
