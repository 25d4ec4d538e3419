//! A board as an editor treats it, where stones come and go in any order.

use super::cells::CellSet;
use super::rules::{DIAGRAM, Hex, Move};
use crate::game::{BySeat, Game, Record, Seat, Size};
use crate::grid::Point;
use crate::view::{Phrase, phrase};

/// Any arrangement of stones, with as much of its history as is a proper game.
#[derive(Clone)]
pub(crate) struct FreePlay {
    /// The moves made in turn since the last edit. They end where the game was won.
    record: Record<Hex>,
    /// The board, with any stones that came after the win.
    position: Hex,
    swap: Option<Swap>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Swap {
    Sides,
    Pieces,
}

impl FreePlay {
    pub fn new(start: Hex) -> Self {
        Self::after(Record::new(start))
    }

    pub(super) fn after(record: Record<Hex>) -> Self {
        let swap = record.moves().contains(&Move::Swap).then_some(Swap::Pieces);
        Self { position: *record.current(), record, swap }
    }

    /// Whether each player now has the colour that the other began with.
    pub fn has_swapped_sides(&self) -> bool {
        self.swap == Some(Swap::Sides)
    }

    pub fn position(&self) -> &Hex {
        &self.position
    }

    pub fn size(&self) -> Size {
        self.position.size
    }

    /// The moves made in turn since the last edit.
    pub(super) fn since_edit(&self) -> &Record<Hex> {
        &self.record
    }

    /// The game so far. It allows a swap if one was made, or if `may_swap` and one still can be.
    pub fn record(&self, may_swap: bool) -> Record<Hex> {
        let is_open = may_swap && self.swap.is_none() && self.is_square();
        let mut start = *self.record.start();
        start.swap_rule = is_open || self.record.moves().contains(&Move::Swap);
        let mut record = Record::new(start);
        self.record.moves().iter().for_each(|&played| record.play(played));
        record
    }

    /// Plays a stone of `seat`, in turn or not. The other side is next.
    pub fn play(&mut self, seat: Seat, cell: Point) -> Result<(), Phrase> {
        if let Some(owner) = self.position.owner(cell) {
            return Err(phrase!("{cell} is taken by {side}", cell, side = DIAGRAM.side(owner)));
        }
        self.give_turn_to(seat);
        if self.position.outcome().is_none() {
            self.record.play(Move::Place(cell));
        }
        self.position.place(cell, seat);
        Ok(())
    }

    pub fn give_turn_to(&mut self, seat: Seat) {
        if self.position.outcome().is_some() {
            self.position.to_move = seat;
        } else if self.position.to_move != seat {
            self.restart(self.position.stones, seat);
        }
    }

    /// Gives cells to a side, or empties them, whatever was on them.
    pub(super) fn set(&mut self, cells: CellSet, owner: Option<Seat>) {
        let mut stones = self.position.stones;
        for seat in Seat::ALL {
            stones[seat] =
                if owner == Some(seat) { stones[seat] | cells } else { stones[seat] - cells };
        }
        self.restart(stones, self.position.to_move);
    }

    /// The players exchange colours. The first stone stays, and the other colour answers it.
    pub fn swap_sides(&mut self) -> Result<(), Phrase> {
        let (opener, _) = self.stone_to_swap()?;
        self.give_turn_to(!opener);
        self.swap = Some(Swap::Sides);
        Ok(())
    }

    /// The first stone is transposed and changes colour, and its first owner moves again.
    pub(super) fn swap_pieces(&mut self) -> Result<(), Phrase> {
        let (opener, stone) = self.stone_to_swap()?;
        if !self.is_square() {
            return Err(phrase!(
                "swapping pieces needs a square board, not {size}",
                size = self.size()
            ));
        }
        self.give_turn_to(!opener);
        self.swap = Some(Swap::Pieces);
        if opener == Seat::First && self.position.outcome().is_none() {
            self.record.play(Move::Swap);
            self.position = *self.record.current();
        } else {
            let mut stones = BySeat::<CellSet>::default();
            stones[!opener].insert(stone.transposed());
            self.restart(stones, opener);
        }
        Ok(())
    }

    fn stone_to_swap(&self) -> Result<(Seat, Point), Phrase> {
        let stones_of = |seat| self.position.stones[seat].points().map(move |cell| (seat, cell));
        let mut stones = Seat::ALL.into_iter().flat_map(stones_of);
        match (stones.next(), stones.next()) {
            (Some(only), None) if self.swap.is_none() => Ok(only),
            _ => Err(phrase!("only the second move can be a swap")),
        }
    }

    fn is_square(&self) -> bool {
        self.size().columns == self.size().rows
    }

    fn restart(&mut self, stones: BySeat<CellSet>, to_move: Seat) {
        self.position = self.position.set_up(stones, to_move);
        self.record = Record::new(self.position);
    }
}
