//! The board inside a search: cheap to copy and to play on, and blind to the end of the game.

use super::patterns::Ring;
use crate::game::{BySeat, Seat, Size};
use crate::grid::Point;
use crate::hex::cells::{Cell, CellSet};
use crate::hex::geometry::{AROUND, step};
use crate::hex::rules::Hex;

/// A position, with the last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::hex) struct Situation {
    pub size: Size,
    pub stones: BySeat<CellSet>,
    pub to_move: Seat,
    /// The opponent's last stone, or [`Cell::NOWHERE`].
    pub last: Cell,
}

impl Situation {
    pub fn new(position: &Hex, last: Option<Point>) -> Self {
        Self {
            size: position.size,
            stones: position.stones,
            to_move: position.to_move,
            last: last.map_or(Cell::NOWHERE, Cell::from),
        }
    }

    pub fn empty_board(size: Size) -> Self {
        Self { size, stones: BySeat::default(), to_move: Seat::First, last: Cell::NOWHERE }
    }

    pub fn empty(&self) -> CellSet {
        CellSet::whole_board(self.size) - self.stones.first - self.stones.second
    }

    #[inline(always)]
    pub fn play(&mut self, cell: Cell) {
        self.stones[self.to_move].insert_cell(cell);
        self.to_move = !self.to_move;
        self.last = cell;
    }
}

/// A position, with what a playout needs to choose a move in constant time.
#[derive(Clone)]
pub(in crate::hex) struct Board {
    pub situation: Situation,
    /// What surrounds each empty cell. All others are [`Ring::TAKEN`].
    pub(super) rings: [Ring; Cell::COUNT],
    /// What surrounded the last stone.
    pub(super) last_ring: Ring,
    /// The empty cells come first, in no order.
    pub(super) empties: [Cell; Cell::COUNT],
    pub(super) empty_count: usize,
    /// Where each empty cell is in `empties`.
    places: [u16; Cell::COUNT],
    top_and_bottom: [CellSet; 2],
}

impl Board {
    pub fn new(situation: Situation) -> Self {
        let mut board = Self {
            situation,
            rings: [Ring::TAKEN; _],
            last_ring: Ring::TAKEN,
            empties: [Cell::NOWHERE; _],
            empty_count: 0,
            places: [0; _],
            top_and_bottom: CellSet::edges(situation.size, Seat::First),
        };
        let owner = |point| Seat::ALL.into_iter().find(|&it| situation.stones[it].contains(point));
        let ring_of =
            |point| Ring::new(AROUND.map(|way| step(point, way, situation.size).map(owner)));
        for point in situation.empty().points() {
            let cell = Cell::from(point);
            board.rings[cell.index()] = ring_of(point);
            board.empties[board.empty_count] = cell;
            board.places[cell.index()] = board.empty_count as u16;
            board.empty_count += 1;
        }
        if situation.last != Cell::NOWHERE {
            board.last_ring = ring_of(situation.last.point());
        }
        board
    }

    pub fn empties(&self) -> &[Cell] {
        &self.empties[..self.empty_count]
    }

    /// Plays on an empty cell.
    #[inline(always)]
    pub fn play(&mut self, cell: Cell) {
        let mover = self.situation.to_move;
        self.situation.play(cell);
        self.last_ring = std::mem::replace(&mut self.rings[cell.index()], Ring::TAKEN);
        for (direction, &way) in AROUND.iter().enumerate() {
            let opposite = (direction + 3) % AROUND.len();
            self.rings[cell.step(way).index()].add_stone(opposite, mover);
        }
        self.empty_count -= 1;
        let (moved, place) =
            (self.empties[self.empty_count % Cell::COUNT], self.places[cell.index()]);
        self.empties[usize::from(place) % Cell::COUNT] = moved;
        self.places[moved.index()] = place;
    }

    /// Who has won, on a full board.
    #[inline(always)]
    pub fn winner(&self) -> Seat {
        let [top, bottom] = self.top_and_bottom;
        let reached = self.situation.stones.first.joined_to(top);
        if (reached & bottom).is_empty() { Seat::Second } else { Seat::First }
    }
}
