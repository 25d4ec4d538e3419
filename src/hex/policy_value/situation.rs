//! The board inside a search: cheap to copy and to play on, since a move does not test for a win.

use crate::game::{BySeat, Game, Seat, Settings, Size};
use crate::grid::Point;
use crate::hex::cells::CellSet;
use crate::hex::rules::Hex;

/// A position, with the last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::hex) struct Situation {
    pub size: Size,
    pub stones: BySeat<CellSet>,
    pub to_move: Seat,
    /// The opponent's last stone.
    pub last: Option<Point>,
}

impl Situation {
    pub fn new(position: &Hex, last: Option<Point>) -> Self {
        Self { size: position.size, stones: position.stones, to_move: position.to_move, last }
    }

    pub fn empty_board(size: Size) -> Self {
        Self { size, stones: BySeat::default(), to_move: Seat::First, last: None }
    }

    /// The same under the full rules, with no swap.
    pub fn position(&self) -> Hex {
        let start = Hex::start(&Settings { size: Some(self.size), ..Settings::default() });
        start.expect("its size came from a game").set_up(self.stones, self.to_move)
    }

    pub fn empty(&self) -> CellSet {
        CellSet::whole_board(self.size) - self.stones.first - self.stones.second
    }

    pub fn play(&mut self, cell: Point) {
        self.stones[self.to_move].insert(cell);
        self.to_move = !self.to_move;
        self.last = Some(cell);
    }

    /// The cells that would join the edges of `seat`, if it were given `extra` too.
    pub fn chain(&self, seat: Seat, extra: CellSet) -> CellSet {
        (self.stones[seat] | extra).spanning(self.size, seat)
    }

    /// Whether the mover's opponent has joined its edges.
    pub fn is_over(&self) -> bool {
        !self.chain(!self.to_move, CellSet::default()).is_empty()
    }
}
