//! The rules of Hexapawn.

use super::reachable;
use crate::game::{BySeat, Game, GameError, Outcome, Seat, Settings, Size};
use crate::grid::small_board::{self, bit, points, whole_row};
use crate::grid::{Diagram, Point};
use crate::view::{BoardView, Grid, MoveView, Phrase, PieceView, Shade, Shape, phrase};

pub(super) const DIAGRAM: Diagram = Diagram {
    title: "Hexapawn",
    columns: 1..=8,
    rows: 3..=8,
    grid: Grid::Checkered,
    pieces: BySeat {
        first: PieceView { shade: Shade::Light, shape: Shape::Pawn, letter: 'P' },
        second: PieceView { shade: Shade::Dark, shape: Shape::Pawn, letter: 'p' },
    },
    turns: BySeat { first: 'w', second: 'b' },
    sides: BySeat { first: "White", second: "Black" },
};

const DEFAULT_SIZE: Size = Size { columns: 3, rows: 3 };
const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;

/// A Hexapawn position. White has the first seat and moves up the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Hexapawn {
    pub(super) size: Size,
    pub(super) pawns: BySeat<u64>,
    pub(super) to_move: Seat,
}

/// A step or a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Move {
    pub(super) from: Point,
    pub(super) to: Point,
}

/// Moves every cell of a set one row towards `seat`'s goal.
pub(super) fn forward(set: u64, seat: Seat) -> u64 {
    match seat {
        Seat::First => set << 8,
        Seat::Second => set >> 8,
    }
}

/// The cells to the left and right of a set.
pub(super) fn beside(set: u64) -> u64 {
    (set & !LEFT_COLUMN) >> 1 | (set << 1) & !LEFT_COLUMN
}

impl Hexapawn {
    pub(super) fn new(size: Size) -> Self {
        let pawns = BySeat { first: whole_row(size, 0), second: whole_row(size, size.rows - 1) };
        Self { size, pawns, to_move: Seat::First }
    }

    /// How many moves a pawn of `seat` has made to stand on `point`.
    pub(super) fn advance(&self, point: Point, seat: Seat) -> u8 {
        match seat {
            Seat::First => point.row,
            Seat::Second => self.size.rows - 1 - point.row,
        }
    }

    /// The pawns of `seat` that have reached the far row.
    pub(super) fn arrived(&self, seat: Seat) -> u64 {
        self.pawns[seat] & Self::new(self.size).pawns[!seat]
    }

    pub(super) fn occupied(&self) -> u64 {
        self.pawns.first | self.pawns.second
    }

    /// Where some pawns of the side to move can go.
    fn targets(&self, pawns: u64) -> u64 {
        if self.arrived(!self.to_move) != 0 {
            return 0;
        }
        let ahead = forward(pawns, self.to_move);
        ahead & !self.occupied() | beside(ahead) & self.pawns[!self.to_move]
    }

    fn owner(&self, point: Point) -> Option<Seat> {
        small_board::owner(self.pawns, point)
    }

    fn check_move(&self, text: &str) -> Result<Move, Phrase> {
        if self.outcome().is_some() {
            return Err(phrase!("the game is over"));
        }
        let (from, to) = (text.split_at_checked(2).filter(|(_, to)| !to.is_empty()))
            .ok_or(phrase!("a move is a pawn's square and then where it goes, such as a1a2"))?;
        let (from, to) = (Point::parse(from, self.size)?, Point::parse(to, self.size)?);
        let ahead = forward(bit(from), self.to_move);
        if self.targets(bit(from) & self.pawns[self.to_move]) & bit(to) != 0 {
            Ok(Move { from, to })
        } else if self.owner(from) != Some(self.to_move) {
            Err(phrase!(
                "{side} is to move and has no pawn on {from}",
                side = DIAGRAM.side(self.to_move),
                from
            ))
        } else if ahead == bit(to) {
            Err(phrase!("{to} is taken, and a pawn captures only diagonally", to))
        } else if beside(ahead) & bit(to) != 0 {
            Err(phrase!(
                "a pawn moves diagonally only to capture, and {to} holds no enemy pawn",
                to
            ))
        } else {
            Err(phrase!("a pawn moves one row forward: straight, or diagonally to capture"))
        }
    }

    fn ending(&self) -> Option<Phrase> {
        self.outcome()?;
        let (loser, winner) = (self.to_move, !self.to_move);
        Some(if self.arrived(winner) != 0 {
            Phrase::new("{side} reached the far row").with_phrase("side", DIAGRAM.side(winner))
        } else if self.pawns[loser] == 0 {
            Phrase::new("{side} has no pawns left").with_phrase("side", DIAGRAM.side(loser))
        } else {
            Phrase::new("{side} cannot move").with_phrase("side", DIAGRAM.side(loser))
        })
    }
}

impl Game for Hexapawn {
    type Move = Move;

    const NAME: &'static str = "hexapawn";

    fn start(settings: &Settings) -> Result<Self, GameError> {
        DIAGRAM.check_size(settings.size.unwrap_or(DEFAULT_SIZE)).map(Self::new)
    }

    fn from_position_text(text: &str, _settings: &Settings) -> Result<Self, GameError> {
        let setup = DIAGRAM.parse(text)?;
        let pawns = small_board::sets_of(&setup);
        let position = Self { size: setup.size, pawns, to_move: setup.to_move };
        reachable::check(&position).map_err(GameError::Position)?;
        Ok(position)
    }

    fn position_text(&self) -> String {
        DIAGRAM.text(self.size, self.to_move, |point| self.owner(point))
    }

    fn settings(&self) -> Settings {
        Settings { size: Some(self.size), ..Settings::default() }
    }

    fn seat_to_move(&self) -> Seat {
        self.to_move
    }

    fn extend_with_moves(&self, moves: &mut Vec<Move>) {
        for from in points(self.pawns[self.to_move]) {
            moves.extend(points(self.targets(bit(from))).map(|to| Move { from, to }));
        }
    }

    fn play(&mut self, Move { from, to }: Move) {
        self.pawns[self.to_move] ^= bit(from) | bit(to);
        self.to_move = !self.to_move;
        self.pawns[self.to_move] &= !bit(to);
    }

    /// All three ways to win leave the loser to move, without a move.
    fn outcome(&self) -> Option<Outcome> {
        (self.targets(self.pawns[self.to_move]) == 0).then_some(Outcome::Win(!self.to_move))
    }

    fn move_text(&self, Move { from, to }: Move) -> String {
        format!("{from}{to}")
    }

    fn parse_move(&self, text: &str) -> Result<Move, GameError> {
        self.check_move(text).map_err(|reason| GameError::bad_move(text, reason))
    }

    fn view(&self) -> BoardView {
        BoardView {
            highlighted: points(self.arrived(!self.to_move)).map(|at| at.to_string()).collect(),
            ending: self.ending(),
            ..DIAGRAM.view(self.size, |point| self.owner(point))
        }
    }

    fn move_view(&self, Move { from, to }: Move) -> MoveView {
        MoveView { from: Some(from.to_string()), to: Some(to.to_string()), becomes: None }
    }
}
