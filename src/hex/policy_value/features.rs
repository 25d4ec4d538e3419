//! The network's inputs: each cell's features, and the regions that it pools over.
//!
//! A few convolutions cannot see across the board, so the features include each side's
//! *two-distances*. A cell is one further from an edge than its second-nearest neighbour, since the
//! opponent can always take the nearest.

use std::ops::Range;

use super::Situation;
use super::frame::Frame;
use crate::game::Size;
use crate::hex::cells::{CellSet, LONGEST_SIDE};
use crate::hex::knowledge::{Bits, for_width};

/// How many values each feature of a cell takes. Larger ones count as the last.
const RANGES: [u8; 13] = [
    4, // empty, the mover's, the opponent's, or just played
    6, 6, 6, 6, // rows and columns to each edge
    9, 9, 9, 9, // two-distances to each edge
    8, 8,          // for each side, the detour that its best crossing would make through this cell
    LEAD_RANGE, // how far the mover leads in the race to cross
    12,         // the length of the shorter crossing
];
const LEAD_RANGE: u8 = 11;
pub(in crate::hex) const FEATURES: usize = 103;
const UNREACHED: u8 = 60;
/// The bits of the largest board, with a gap after each row.
const MOST_BITS: usize = LONGEST_SIDE as usize * (LONGEST_SIDE as usize + 1);

/// Cells that share what they know in one step, however far apart they are.
pub(in crate::hex) struct Region {
    pub kind: RegionKind,
    members: Range<usize>,
}

/// A *chain* here is two or more stones that are joined by touching or by open bridges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::hex) enum RegionKind {
    Board,
    OwnChain,
    OtherChain,
}

impl RegionKind {
    pub const COUNT: usize = 3;
}

#[derive(Default)]
pub(in crate::hex) struct Inputs {
    /// The features that hold for each cell of the [`board`](Self::board), by number.
    pub features: Vec<[u8; RANGES.len()]>,
    /// The whole board is the first.
    pub regions: Vec<Region>,
    members: Vec<u16>,
}

impl Inputs {
    /// Where a region's cells are in a plane.
    #[inline(always)]
    pub fn places(&self, region: &Region) -> &[u16] {
        &self.members[region.members.clone()]
    }

    #[inline(always)]
    pub fn board(&self) -> &[u16] {
        self.places(&self.regions[0])
    }

    pub(super) fn describe(&mut self, situation: &Situation, frame: &Frame) {
        self.features.clear();
        self.regions.clear();
        self.members.clear();
        let with_gaps = Size { columns: frame.size.columns + 1, ..frame.size };
        for_width!(with_gaps, WORDS => self.describe_in::<WORDS>(situation, frame));
    }

    fn describe_in<const W: usize>(&mut self, situation: &Situation, frame: &Frame) {
        let (Size { columns, rows }, stride) = (frame.size, frame.stride());
        let bit = |point| frame.place(point) - stride;
        let pack = |cells: CellSet| cells.points().map(bit).collect::<Bits<W>>();
        let [own, other] =
            [situation.to_move, !situation.to_move].map(|it| pack(situation.stones[it]));
        let top: Bits<W> = (0..usize::from(columns)).collect();
        let left: Bits<W> = (0..usize::from(rows)).map(|row| row * stride).collect();
        let board =
            (0..usize::from(columns)).fold(Bits::NONE, |all, step| all | left.forward(step));
        let grid = Grid { stride, empty: board - own - other };
        let bottom = (1..rows).fold(top, |row, _| row.forward(stride));
        let right = left.forward(usize::from(columns) - 1);
        let (mover, opponent) =
            (grid.distances(own, [top, bottom]), grid.distances(other, [left, right]));

        let last = situation.last.map(bit);
        let lead = (opponent.shortest + LEAD_RANGE / 2).saturating_sub(mover.shortest);
        for row in 0..rows {
            for column in 0..columns {
                let cell = usize::from(row) * stride + usize::from(column);
                let is_other = other.contains(cell);
                let content = u8::from(own.contains(cell))
                    + 2 * u8::from(is_other)
                    + u8::from(is_other && last == Some(cell));
                let mut features = [
                    content,
                    row,
                    rows - 1 - row,
                    column,
                    columns - 1 - column,
                    mover.near[cell],
                    mover.far[cell],
                    opponent.near[cell],
                    opponent.far[cell],
                    mover.through(cell, content == 0).saturating_sub(mover.shortest),
                    opponent.through(cell, content == 0).saturating_sub(opponent.shortest),
                    lead,
                    mover.shortest.min(opponent.shortest),
                ];
                let mut first = 0;
                for index in 0..RANGES.len() {
                    features[index] = first + features[index].min(RANGES[index] - 1);
                    first += RANGES[index];
                }
                self.features.push(features);
            }
        }

        self.add_region(RegionKind::Board, board, stride);
        for (kind, stones) in [(RegionKind::OwnChain, own), (RegionKind::OtherChain, other)] {
            for chain in components(stones, |cells| grid.spread(cells) | grid.bridged(cells)) {
                if chain.has_several() {
                    self.add_region(kind, chain, stride);
                }
            }
        }
    }

    fn add_region<const W: usize>(&mut self, kind: RegionKind, cells: Bits<W>, stride: usize) {
        let start = self.members.len();
        self.members.extend(cells.cells().map(|cell| (cell + stride) as u16));
        self.regions.push(Region { kind, members: start..self.members.len() });
    }
}

/// One side's two-distances to its edges.
struct TwoDistances {
    near: [u8; MOST_BITS],
    far: [u8; MOST_BITS],
    shortest: u8,
}

impl TwoDistances {
    /// The length of the best crossing through a cell. Both distances count an empty one.
    #[inline]
    fn through(&self, cell: usize, is_empty: bool) -> u8 {
        self.near[cell] + self.far[cell] - u8::from(is_empty)
    }
}

#[derive(Clone, Copy)]
struct Group<const W: usize> {
    stones: Bits<W>,
    /// The empty cells that it touches, which it makes neighbours of one another.
    liberties: Bits<W>,
}

/// Bitboards in the frame's layout. A step may lead into a gap, so intersect each result.
struct Grid<const W: usize> {
    stride: usize,
    empty: Bits<W>,
}

impl<const W: usize> Grid<W> {
    /// A step in one of the six directions, which are counted clockwise.
    #[inline(always)]
    fn step(&self, cells: Bits<W>, direction: usize) -> Bits<W> {
        match direction % 6 {
            0 => cells.back(self.stride),
            1 => cells.back(self.stride - 1),
            2 => cells.forward(1),
            3 => cells.forward(self.stride),
            4 => cells.forward(self.stride - 1),
            _ => cells.back(1),
        }
    }

    /// The cells that touch one of these at least, and those that touch two.
    #[inline(always)]
    fn touched(&self, cells: Bits<W>) -> (Bits<W>, Bits<W>) {
        let (mut once, mut twice) = (Bits::NONE, Bits::NONE);
        for direction in 0..6 {
            let stepped = self.step(cells, direction);
            twice |= once & stepped;
            once |= stepped;
        }
        (once, twice)
    }

    #[inline(always)]
    fn spread(&self, cells: Bits<W>) -> Bits<W> {
        cells | self.touched(cells).0
    }

    /// The far ends of the open bridges from these cells.
    #[inline(always)]
    fn bridged(&self, cells: Bits<W>) -> Bits<W> {
        let mut ends = Bits::NONE;
        for left in 0..6 {
            let by_way_of = |first, second| self.step(self.step(cells, first) & self.empty, second);
            ends |= by_way_of(left, left + 1) & by_way_of(left + 1, left);
        }
        ends
    }

    fn distances(&self, own: Bits<W>, [near, far]: [Bits<W>; 2]) -> TwoDistances {
        let group = |stones| Group { stones, liberties: self.spread(stones) & self.empty };
        let groups: Vec<_> = components(own, |cells| self.spread(cells)).map(group).collect();
        let (near, far) = (self.distances_to(near, groups.clone()), self.distances_to(far, groups));
        let mut crossing = TwoDistances { near, far, shortest: UNREACHED };
        for (cells, is_empty) in [(self.empty, true), (own, false)] {
            for cell in cells.cells() {
                crossing.shortest = crossing.shortest.min(crossing.through(cell, is_empty));
            }
        }
        crossing
    }

    fn distances_to(&self, edge: Bits<W>, mut groups: Vec<Group<W>>) -> [u8; MOST_BITS] {
        let (mut distances, mut reached) = ([UNREACHED; _], Bits::NONE);
        for distance in 0..UNREACHED - 1 {
            let mut next = edge | self.touched(reached).1;
            let mut index = 0;
            while let Some(&Group { stones, liberties }) = groups.get(index) {
                let met = liberties & reached;
                if met.has_several() || stones.meets(edge) {
                    next |= liberties;
                    stones.cells().for_each(|stone| distances[stone] = distance);
                    groups.swap_remove(index);
                    continue;
                }
                if !met.is_empty() {
                    next |= liberties & self.spread(reached - met);
                }
                index += 1;
            }
            let fresh = (next & self.empty) - reached;
            if fresh.is_empty() {
                break;
            }
            fresh.cells().for_each(|cell| distances[cell] = distance + 1);
            reached |= fresh;
        }
        distances
    }
}

/// The sets that `stones` fall into, when each holds whatever it can `reach`.
#[inline(always)]
fn components<const W: usize>(
    mut stones: Bits<W>,
    reach: impl Fn(Bits<W>) -> Bits<W>,
) -> impl Iterator<Item = Bits<W>> {
    std::iter::from_fn(move || {
        let (mut component, mut fresh) = (Bits::NONE, Bits::only(stones.first()?));
        while !fresh.is_empty() {
            component |= fresh;
            stones -= fresh;
            fresh = reach(fresh) & stones;
        }
        Some(component)
    })
}

const _: () = {
    let (mut total, mut index) = (0, 0);
    while index < RANGES.len() {
        total += RANGES[index] as usize;
        index += 1;
    }
    assert!(total == FEATURES);
};
