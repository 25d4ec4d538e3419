//! A position as each side sees it: a graph of the empty cells, in which the side's own stones
//! make neighbours of all that they touch and the opponent's stones are gone.
//!
//! A cell whose neighbours in either graph all touch each other is *dead*: no chain needs it, so
//! its colour cannot matter. Captured and inferior cells all follow from that one test.

use super::bits::{Bits, Cell};
use super::layout::{BoardLayout, Stones};
use crate::game::{BySeat, Seat};

/// One side's graph. Its sets keep cells that have since been taken.
#[derive(Default)]
pub(in crate::hex) struct Side<const W: usize> {
    /// Each empty cell with its neighbours.
    pub around: Vec<Bits<W>>,
    /// The neighbours of each edge.
    pub shores: [Bits<W>; 2],
}

impl<const W: usize> Side<W> {
    fn link_all(&mut self, cells: Bits<W>) {
        for cell in cells.cells() {
            self.around[cell] |= cells;
        }
    }

    /// Turns an empty cell into a stone of this side.
    fn absorb(&mut self, cell: Cell, empty: Bits<W>) {
        let neighbours = self.around[cell] & empty;
        self.link_all(neighbours);
        for shore in self.shores.iter_mut().filter(|shore| shore.contains(cell)) {
            *shore |= neighbours;
        }
    }

    /// The `others` that touch every neighbour of `cell`, so that a stone there takes its place.
    #[inline]
    fn substitutes(&self, cell: Cell, others: Bits<W>) -> Bits<W> {
        let (mut found, mut neighbours) = (others, self.around[cell] & others);
        for shore in self.shores.into_iter().filter(|shore| shore.contains(cell)) {
            found &= shore;
            neighbours -= shore;
        }
        for neighbour in neighbours.cells() {
            found &= self.around[neighbour];
            if found.is_empty() {
                break;
            }
        }
        found
    }

    /// The `others` without which `cell` would be dead, or `None` if it is dead already.
    #[inline]
    fn lifelines(&self, cell: Cell, others: Bits<W>) -> Option<Bits<W>> {
        let neighbours = self.around[cell] & others;
        let inland = match [self.shores[0].contains(cell), self.shores[1].contains(cell)] {
            [true, true] => return Some(Bits::NONE),
            [true, false] => neighbours - self.shores[0],
            [false, true] => neighbours - self.shores[1],
            [false, false] => return self.on_every_gap(neighbours),
        };
        (!inland.is_empty()).then(|| inland.if_single())
    }

    /// Those of `cells` that are in every pair of them that do not touch, if there is such a pair.
    #[inline]
    fn on_every_gap(&self, cells: Bits<W>) -> Option<Bits<W>> {
        let mut found = None;
        for cell in cells.cells() {
            let apart = cells - self.around[cell];
            if !apart.is_empty() {
                let left = found.unwrap_or(cells) & apart.if_single().with(cell);
                found = Some(left);
                if left.is_empty() {
                    break;
                }
            }
        }
        found
    }
}

/// Both sides' graphs.
#[derive(Default)]
pub(in crate::hex) struct Graph<const W: usize> {
    pub sides: BySeat<Side<W>>,
    pub stones: Stones<W>,
    pub empty: Bits<W>,
    /// The side whose stones join its edges.
    pub winner: Option<Seat>,
    /// What a trial has overwritten.
    saved: Vec<(Cell, Bits<W>)>,
}

impl<const W: usize> Graph<W> {
    pub(super) fn set_up(&mut self, layout: &BoardLayout<W>, stones: Stones<W>) {
        let empty = layout.empty(stones);
        (self.stones, self.empty, self.winner) = (stones, empty, None);
        for seat in Seat::ALL {
            let (side, edges) = (&mut self.sides[seat], layout.edges[seat]);
            side.around.resize(layout.cells, Bits::NONE);
            for cell in empty.cells() {
                side.around[cell] = layout.neighbours[cell].with(cell);
            }
            let moored = edges.map(|edge| layout.group(stones[seat], edge));
            if moored[0].meets(moored[1]) {
                self.winner = Some(seat);
            }
            for edge in 0..2 {
                side.shores[edge] = (layout.spread(moored[edge]) | edges[edge]) & empty;
                side.link_all(side.shores[edge]);
            }
            for group in layout.groups(stones[seat] - moored[0] - moored[1]) {
                side.link_all(layout.spread(group) & empty);
            }
        }
    }

    pub(super) fn place(&mut self, cell: Cell, seat: Seat) {
        if self.sides[seat].shores.iter().all(|shore| shore.contains(cell)) {
            self.winner = Some(seat);
        }
        self.stones[seat] = self.stones[seat].with(cell);
        self.empty = self.empty.without(cell);
        self.sides[seat].absorb(cell, self.empty);
    }

    /// What `look` sees with one more stone on the board.
    pub(super) fn trial<T>(&mut self, cell: Cell, seat: Seat, look: impl FnOnce(&Self) -> T) -> T {
        let side = &self.sides[seat];
        let before = (self.stones, self.empty, self.winner, side.shores);
        let changing = side.around[cell] & self.empty;
        self.saved.extend(changing.cells().map(|other| (other, side.around[other])));
        self.place(cell, seat);
        let seen = look(self);
        let side = &mut self.sides[seat];
        (self.stones, self.empty, self.winner, side.shores) = before;
        for (other, around) in self.saved.drain(..) {
            side.around[other] = around;
        }
        seen
    }

    /// The cells where a stone of `seat` would kill `cell`, or `None` if the other side has no use
    /// for it as it is.
    #[inline]
    pub(super) fn killers(&self, cell: Cell, seat: Seat) -> Option<Bits<W>> {
        let others = self.empty.without(cell);
        Some(
            self.sides[!seat].lifelines(cell, others)? | self.sides[seat].substitutes(cell, others),
        )
    }

    /// One of the `killers` of `cell` that `cell` kills in turn. Such a pair is *captured* by
    /// `seat`, which answers a stone on either with the other.
    #[inline]
    pub(super) fn partner(&self, cell: Cell, killers: Bits<W>, seat: Seat) -> Option<Cell> {
        killers.cells().find(|&other| self.killers(other, seat).is_none_or(|it| it.contains(cell)))
    }

    /// The empty cells beside a stone or an edge. The rest are too open to be worth testing.
    pub(super) fn hemmed(&self, layout: &BoardLayout<W>) -> Bits<W> {
        let BySeat { first: [top, bottom], second: [left, right] } = layout.edges;
        (layout.spread(layout.board - self.empty) | top | bottom | left | right) & self.empty
    }
}
