//! The rules of Hex.

use super::cells::{CellSet, LONGEST_SIDE};
use crate::game::{BySeat, Game, GameError, Outcome, Seat, Settings, Size};
use crate::grid::{Diagram, Point};
use crate::view::{BoardView, Grid, MoveView, Phrase, PieceView, Shade, Shape, phrase};

pub(crate) const DIAGRAM: Diagram = Diagram {
    title: "Hex",
    columns: 1..=LONGEST_SIDE,
    rows: 1..=LONGEST_SIDE,
    grid: Grid::Hexagonal,
    pieces: BySeat {
        first: PieceView { shade: Shade::Dark, shape: Shape::Stone, letter: 'b' },
        second: PieceView { shade: Shade::Light, shape: Shape::Stone, letter: 'w' },
    },
    turns: BySeat { first: 'b', second: 'w' },
    sides: BySeat { first: "Black", second: "White" },
};

const DEFAULT_SIZE: Size = Size { columns: 11, rows: 11 };

/// A Hex position. A swap recolours the stone and not the players, so Black always has the
/// first seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hex {
    pub(super) size: Size,
    pub(super) swap_rule: bool,
    pub(super) stones: BySeat<CellSet>,
    pub(super) empty: CellSet,
    pub(super) to_move: Seat,
    winner: Option<Seat>,
}

/// A move in Hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Move {
    /// Puts a stone on an empty cell.
    Place(Point),
    /// Takes over the first stone, which is transposed and turns white.
    Swap,
}

impl Move {
    /// The cell that gets a stone, unless this is a swap.
    pub fn cell(self) -> Option<Point> {
        match self {
            Self::Place(point) => Some(point),
            Self::Swap => None,
        }
    }
}

impl Hex {
    fn new(size: Size, swap_rule: bool) -> Result<Self, GameError> {
        if swap_rule && size.columns != size.rows {
            return Err(GameError::Settings(phrase!(
                "swap needs a square board, not {size}",
                size
            )));
        }
        Ok(Self {
            size,
            swap_rule,
            stones: BySeat::default(),
            empty: CellSet::whole_board(size),
            to_move: Seat::First,
            winner: None,
        })
    }

    /// Puts a stone of `seat` on an empty cell, whoever's turn it was. The other side is next.
    pub(super) fn place(&mut self, point: Point, seat: Seat) {
        self.stones[seat].insert(point);
        self.empty = self.empty - point.into();
        self.to_move = !seat;
        if self.spans(self.stones[seat].joined_to(point.into()), seat) {
            self.winner = Some(seat);
        }
    }

    /// The same board with any stones on it, whether or not play could lead there.
    pub(super) fn set_up(&self, stones: BySeat<CellSet>, to_move: Seat) -> Self {
        let board = self.empty | self.stones.first | self.stones.second;
        let has_won = |&seat: &Seat| !stones[seat].spanning(self.size, seat).is_empty();
        let winner = Seat::ALL.into_iter().find(has_won);
        Self { stones, empty: board - stones.first - stones.second, to_move, winner, ..*self }
    }

    pub(super) fn owner(&self, point: Point) -> Option<Seat> {
        Seat::ALL.into_iter().find(|&seat| self.stones[seat].contains(point))
    }

    pub(super) fn can_swap(&self) -> bool {
        self.swap_rule
            && self.to_move == Seat::Second
            && self.stones.second.is_empty()
            && self.stones.first.len() == 1
            && self.winner.is_none()
    }

    /// Whether the opponent may swap the next stone.
    pub(super) fn invites_swap(&self) -> bool {
        let is_bare = (self.stones.first | self.stones.second).is_empty();
        self.swap_rule && is_bare && self.to_move == Seat::First
    }

    /// Whether some cells touch both edges of `seat`.
    fn spans(&self, cells: CellSet, seat: Seat) -> bool {
        CellSet::edges(self.size, seat).into_iter().all(|edge| !(edge & cells).is_empty())
    }

    fn check_reachable(&self) -> Result<(), Phrase> {
        let (black, white) = (self.stones.first.len(), self.stones.second.len());
        let (next, last) = (self.to_move, !self.to_move);
        let (next_name, last_name) = (DIAGRAM.side(next), DIAGRAM.side(last));
        let expected = white + u32::from(next == Seat::Second);
        let swapped = white > 0 && black + 1 == expected && self.size.rows > 1;
        if black != expected && !(swapped && self.swap_rule) {
            let cause = phrase!(
                "{side} cannot be to move with {black} black and {white} white stones on the board",
                side = next_name,
                black,
                white
            );
            return Err(if swapped {
                phrase!("{cause}, unless swap is allowed", cause)
            } else {
                cause
            });
        }
        if !self.stones[next].spanning(self.size, next).is_empty() {
            return Err(phrase!(
                "{last} moved after {next} had won",
                last = last_name,
                next = next_name
            ));
        }
        let group = self.stones[last].spanning(self.size, last);
        let was_needed = |stone: Point| (group - stone.into()).spanning(self.size, last).is_empty();
        if !group.is_empty() && !group.points().any(was_needed) {
            return Err(phrase!("{side} had already won before its last move", side = last_name));
        }
        Ok(())
    }

    fn check_move(&self, text: &str) -> Result<Move, Phrase> {
        if self.winner.is_some() {
            return Err(phrase!("the game is over"));
        }
        if text.eq_ignore_ascii_case("swap-sides") {
            return Err(phrase!("a swap of sides changes nothing on the board, so leave it out"));
        }
        if text.eq_ignore_ascii_case("pass") {
            return Err(phrase!("Hex has no passes"));
        }
        if ["swap", "swap-pieces"].iter().any(|word| text.eq_ignore_ascii_case(word)) {
            return match (self.can_swap(), self.swap_rule) {
                (true, _) => Ok(Move::Swap),
                (false, true) => Err(phrase!("only the second move can be a swap")),
                (false, false) => Err(phrase!("this game is played without swap")),
            };
        }
        let point = Point::parse(text, self.size)?;
        match self.owner(point) {
            Some(seat) => {
                Err(phrase!("{cell} is taken by {side}", cell = point, side = DIAGRAM.side(seat)))
            }
            None => Ok(Move::Place(point)),
        }
    }
}

impl Game for Hex {
    type Move = Move;

    const NAME: &'static str = "hex";

    fn start(settings: &Settings) -> Result<Self, GameError> {
        Self::new(DIAGRAM.check_size(settings.size.unwrap_or(DEFAULT_SIZE))?, settings.swap)
    }

    fn from_position_text(text: &str, settings: &Settings) -> Result<Self, GameError> {
        let setup = DIAGRAM.parse(text)?;
        let mut position = Self::new(setup.size, settings.swap)?;
        for (point, seat) in setup.pieces {
            position.place(point, seat);
        }
        position.to_move = setup.to_move;
        position.check_reachable().map_err(GameError::Position)?;
        Ok(position)
    }

    fn position_text(&self) -> String {
        DIAGRAM.text(self.size, self.to_move, |point| self.owner(point))
    }

    fn settings(&self) -> Settings {
        Settings { size: Some(self.size), swap: self.swap_rule, ..Settings::default() }
    }

    fn seat_to_move(&self) -> Seat {
        self.to_move
    }

    fn extend_with_moves(&self, moves: &mut Vec<Move>) {
        if self.winner.is_none() {
            moves.extend(self.empty.points().map(Move::Place));
            moves.extend(self.can_swap().then_some(Move::Swap));
        }
    }

    fn play(&mut self, legal_move: Move) {
        match legal_move {
            Move::Place(point) => self.place(point, self.to_move),
            Move::Swap => {
                let opening = std::mem::take(&mut self.stones.first);
                self.empty |= opening;
                for stone in opening.points() {
                    self.place(stone.transposed(), Seat::Second);
                }
            }
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.winner.map(Outcome::Win)
    }

    fn move_text(&self, legal_move: Move) -> String {
        match legal_move {
            Move::Place(point) => point.to_string(),
            Move::Swap => "swap".to_owned(),
        }
    }

    fn parse_move(&self, text: &str) -> Result<Move, GameError> {
        self.check_move(text).map_err(|reason| GameError::bad_move(text, reason))
    }

    fn view(&self) -> BoardView {
        let mut view = DIAGRAM.view(self.size, |point| self.owner(point));
        if let Some(winner) = self.winner {
            let group = self.stones[winner].spanning(self.size, winner);
            view.highlighted = group.points().map(|stone| stone.to_string()).collect();
            view.ending = Some(match winner {
                Seat::First => Phrase::new("Black joined top and bottom"),
                Seat::Second => Phrase::new("White joined left and right"),
            });
        }
        view
    }

    fn move_view(&self, legal_move: Move) -> MoveView {
        MoveView { to: legal_move.cell().map(|cell| cell.to_string()), ..MoveView::default() }
    }
}
