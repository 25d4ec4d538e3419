//! The board that the controller and the engine both keep, and the way back for `undo`.

use crate::game::{Game, Record, Seat, Size};
use crate::grid::Point;
use crate::hex::{FreePlay, Hex};
use crate::view::excerpt;

/// Only passes can make a game this long.
const MOST_MOVES: usize = 10_000;

/// A move as GTP knows it.
#[derive(Clone, Copy)]
pub(super) enum Turn {
    Stone(Point),
    /// The players exchange colours and the stone stays, which is what Benzene's engines and
    /// scripts mean by `swap-pieces`.
    Swap,
    Pass,
    Resignation,
}

impl Turn {
    pub fn parse(text: &str, size: Size) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "swap" | "swap-pieces" | "swap-sides" => Ok(Self::Swap),
            "pass" => Ok(Self::Pass),
            "resign" | "forfeit" => Ok(Self::Resignation),
            _ => (Point::parse(text, size).map(Self::Stone))
                .map_err(|cause| format!("illegal move '{}': {cause}", excerpt(text))),
        }
    }

    fn text(self) -> String {
        match self {
            Self::Stone(cell) => cell.to_string(),
            Self::Swap => "swap-pieces".to_owned(),
            Self::Pass => "pass".to_owned(),
            Self::Resignation => "resign".to_owned(),
        }
    }
}

pub(super) struct Board {
    now: FreePlay,
    earlier: Vec<FreePlay>,
    /// The side whose resignation was the last move.
    pub resigned: Option<Seat>,
    pub controller: Controller,
}

/// What the controller has sent, as far as that tells which program it is.
#[derive(Clone, Copy, Default)]
pub(super) struct Controller {
    pub is_hexgui: bool,
    pub clears_board: bool,
}

impl Controller {
    /// Selinger's HexGui is the one that sends `clear_board`.
    fn is_selingers(self) -> bool {
        self.is_hexgui && self.clears_board
    }

    /// A move of the engine's, in this controller's words. Selinger's HexGui alone would move the
    /// stone on `swap-pieces`.
    pub fn text(self, turn: Turn) -> String {
        match turn {
            Turn::Swap if self.is_selingers() => "swap-sides".to_owned(),
            _ => turn.text(),
        }
    }
}

impl Board {
    pub fn new(start: Hex) -> Self {
        let (earlier, resigned, controller) = Default::default();
        Self { now: FreePlay::new(start), earlier, resigned, controller }
    }

    /// Replaces the game with another, which `undo` takes back through its `earlier` stages.
    pub fn load(&mut self, now: FreePlay, earlier: Vec<FreePlay>) {
        (self.now, self.earlier, self.resigned) = (now, earlier, None);
    }

    pub fn position(&self) -> &Hex {
        self.now.position()
    }

    pub fn has_swapped_sides(&self) -> bool {
        self.now.has_swapped_sides()
    }

    pub fn size(&self) -> Size {
        self.now.size()
    }

    /// The game so far, with `seat` to move whether or not it is that side's turn.
    pub fn record_for(&self, seat: Seat, may_swap: bool) -> Record<Hex> {
        let mut game = self.now.clone();
        game.give_turn_to(seat);
        game.record(may_swap)
    }

    /// Refuses a board on which there is nothing left to think about.
    pub fn check_unfinished(&self) -> Result<(), String> {
        self.position().view().ending.map_or(Ok(()), |how| Err(format!("the game is over: {how}")))
    }

    pub fn play(&mut self, seat: Seat, turn: Turn) -> Result<(), String> {
        if self.earlier.len() >= MOST_MOVES {
            return Err(format!("a game may have at most {MOST_MOVES} moves"));
        }
        let mut next = self.now.clone();
        let illegal = |cause| format!("illegal move '{}': {cause}", turn.text());
        match turn {
            Turn::Stone(cell) => next.play(seat, cell).map_err(illegal)?,
            Turn::Swap => next.swap_sides().map_err(illegal)?,
            Turn::Pass => next.give_turn_to(!seat),
            Turn::Resignation => {}
        }
        self.resigned = matches!(turn, Turn::Resignation).then_some(seat);
        self.earlier.push(std::mem::replace(&mut self.now, next));
        Ok(())
    }

    /// Plays a move that the engine chose.
    pub fn play_own(&mut self, seat: Seat, turn: Turn) -> Result<(), String> {
        self.play(seat, turn)?;
        // That HexGui steps back over a swap or a resignation without an `undo`.
        if self.controller.is_selingers() && !matches!(turn, Turn::Stone(_)) {
            self.earlier.pop();
        }
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), &'static str> {
        self.now = self.earlier.pop().ok_or("cannot undo: no move has been played")?;
        self.resigned = None;
        Ok(())
    }
}
