//! The network's input features.
//!
//! A few convolutions cannot see across the board, so the features include each side's
//! *two-distances*. A cell is one further from an edge than its second-nearest neighbour, since the
//! opponent can always take the nearest.

use super::convolution::Frame;
use crate::game::Seat;
use crate::grid::Point;
use crate::hex::cells::{ByCell, Cell, CellSet};
use crate::hex::policy_value::Situation;

/// How many values each feature of a cell takes. Larger ones count as the last.
const RANGES: [u8; 13] = [
    4, // empty, the mover's, the opponent's, or just played
    6, 6, 6, 6, // rows and columns to each edge
    9, 9, 9, 9, // two-distances to each edge
    8, 8,  // for each side, the detour that its best crossing would make through this cell
    11, // how far the mover leads in the race to cross
    12, // the length of the shorter crossing
];
pub(super) const FEATURES: usize = 103;
const UNREACHED: u8 = 60;

/// The features that hold for one cell, by number.
#[derive(Clone, Copy)]
pub(in crate::hex) struct Description {
    /// Where the cell is in a plane.
    pub place: usize,
    pub features: [u8; RANGES.len()],
}

/// Describes every cell, as if the mover were Black.
#[inline(always)]
pub(super) fn describe(situation: &Situation, frame: &Frame, descriptions: &mut Vec<Description>) {
    let (mover, empty) =
        (situation.to_move, frame.board - situation.stones.first - situation.stones.second);
    let own = TwoDistances::new(situation, mover, empty);
    let other = TwoDistances::new(situation, !mover, empty);
    descriptions.clear();
    for point in frame.board.points() {
        let content = if empty.contains(point) {
            0
        } else if situation.stones[mover].contains(point) {
            1
        } else {
            2 + u8::from(Cell::from(point) == situation.last)
        };
        let Point { column, row } = frame.as_seen(point);
        let mut features = [
            content,
            row,
            frame.size.rows - 1 - row,
            column,
            frame.size.columns - 1 - column,
            own.near[point],
            own.far[point],
            other.near[point],
            other.far[point],
            own.through(point, content == 0).saturating_sub(own.shortest),
            other.through(point, content == 0).saturating_sub(other.shortest),
            (other.shortest + RANGES[11] / 2).saturating_sub(own.shortest),
            own.shortest.min(other.shortest),
        ];
        let mut first = 0;
        for (feature, range) in features.iter_mut().zip(RANGES) {
            *feature = first + (*feature).min(range - 1);
            first += range;
        }
        descriptions.push(Description { place: frame.place(point), features });
    }
}

/// One side's two-distances to its edges.
struct TwoDistances {
    near: ByCell<u8>,
    far: ByCell<u8>,
    shortest: u8,
}

impl TwoDistances {
    #[inline(always)]
    fn new(situation: &Situation, seat: Seat, empty: CellSet) -> Self {
        let (own, mut groups) = (situation.stones[seat], Vec::with_capacity(32));
        let mut ungrouped = own;
        while let Some(stone) = ungrouped.points().next() {
            let stones = own.joined_to(stone.into());
            groups.push(StoneGroup { stones, liberties: stones.with_neighbours() & empty });
            ungrouped = ungrouped - stones;
        }
        let [near, far] = CellSet::edges(situation.size, seat);
        let near = two_distances(near, empty, groups.clone());
        let far = two_distances(far, empty, groups);
        let mut crossing = Self { near, far, shortest: UNREACHED };
        for point in (empty | own).points() {
            crossing.shortest =
                crossing.shortest.min(crossing.through(point, empty.contains(point)));
        }
        crossing
    }

    /// The length of the best crossing through a cell. Both distances count an empty one.
    #[inline(always)]
    fn through(&self, point: Point, is_empty: bool) -> u8 {
        self.near[point] + self.far[point] - u8::from(is_empty)
    }
}

#[derive(Clone, Copy)]
struct StoneGroup {
    stones: CellSet,
    /// The empty cells that it touches, which it makes neighbours of one another.
    liberties: CellSet,
}

#[inline(always)]
fn two_distances(edge: CellSet, empty: CellSet, mut groups: Vec<StoneGroup>) -> ByCell<u8> {
    let (mut distances, mut reached) = (ByCell::filled(UNREACHED), CellSet::default());
    for distance in 0..UNREACHED - 1 {
        let mut next = edge | reached.touched_twice();
        let mut index = 0;
        while let Some(&StoneGroup { stones, liberties }) = groups.get(index) {
            let met = liberties & reached;
            if met.len() > 1 || !(stones & edge).is_empty() {
                next |= liberties;
                stones.points().for_each(|stone| distances[stone] = distance);
                groups.swap_remove(index);
                continue;
            }
            if !met.is_empty() {
                next |= liberties & (reached - met).with_neighbours();
            }
            index += 1;
        }
        let fresh = (next & empty) - reached;
        if fresh.is_empty() {
            break;
        }
        fresh.points().for_each(|point| distances[point] = distance + 1);
        reached |= fresh;
    }
    distances
}

const _: () = {
    let (mut total, mut index) = (0, 0);
    while index < RANGES.len() {
        total += RANGES[index] as usize;
        index += 1;
    }
    assert!(total == FEATURES);
};
