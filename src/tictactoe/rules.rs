//! The rules of Tic-Tac-Toe.

use std::hash::{Hash, Hasher};

use super::lines::winning_lines;
use crate::game::{BySeat, Game, GameError, Outcome, Seat, Settings, Size};
use crate::grid::small_board::{self, bit, points, whole_board};
use crate::grid::{Diagram, Point};
use crate::view::{BoardView, Grid, MoveView, Phrase, PieceView, Shade, Shape, phrase};

pub(super) const DIAGRAM: Diagram = Diagram {
    title: "Tic-Tac-Toe",
    columns: 1..=8,
    rows: 1..=8,
    grid: Grid::Lined,
    pieces: BySeat {
        first: PieceView { shade: Shade::Dark, shape: Shape::Cross, letter: 'x' },
        second: PieceView { shade: Shade::Light, shape: Shape::Nought, letter: 'o' },
    },
    turns: BySeat { first: 'x', second: 'o' },
    sides: BySeat { first: "X", second: "O" },
};

const DEFAULT_SIZE: Size = Size { columns: 3, rows: 3 };

/// A Tic-Tac-Toe position. X has the first seat.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct TicTacToe {
    pub(super) size: Size,
    pub(super) line_length: u8,
    pub(super) lines: &'static [u64],
    pub(super) marks: BySeat<u64>,
    pub(super) to_move: Seat,
    /// Whether the last move made a line.
    pub(super) won: bool,
}

/// The marks and the rules decide everything else.
impl PartialEq for TicTacToe {
    fn eq(&self, other: &Self) -> bool {
        (self.marks, self.size, self.line_length) == (other.marks, other.size, other.line_length)
    }
}

impl Hash for TicTacToe {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.marks.hash(hasher);
    }
}

impl TicTacToe {
    /// Unless told otherwise, a line spans the shorter side, kept between 3 and 5 marks.
    fn new(size: Size, line_length: Option<u8>) -> Result<Self, GameError> {
        let longest = size.columns.max(size.rows);
        let usual = size.columns.min(size.rows).clamp(3, 5).min(longest);
        let line_length = line_length.unwrap_or(usual);
        if !(1..=longest).contains(&line_length) {
            return Err(GameError::Settings(phrase!(
                "a line on a {size} board is from 1 to {longest} marks long, not {length}",
                size,
                longest,
                length = line_length
            )));
        }
        Ok(Self {
            size,
            line_length,
            lines: winning_lines(size, line_length),
            marks: BySeat::default(),
            to_move: Seat::First,
            won: false,
        })
    }

    pub(super) fn empty(&self) -> u64 {
        whole_board(self.size) & !(self.marks.first | self.marks.second)
    }

    fn owner(&self, point: Point) -> Option<Seat> {
        small_board::owner(self.marks, point)
    }

    fn finished_lines(&self, seat: Seat) -> impl Iterator<Item = u64> {
        let marks = self.marks[seat];
        self.lines.iter().copied().filter(move |line| line & !marks == 0)
    }

    fn check_reachable(&self) -> Result<(), Phrase> {
        let (crosses, noughts) = (self.marks.first.count_ones(), self.marks.second.count_ones());
        let (next, last) = (DIAGRAM.side(self.to_move), DIAGRAM.side(!self.to_move));
        if crosses != noughts + u32::from(self.to_move == Seat::Second) {
            return Err(phrase!(
                "X starts and turns alternate, so {next} cannot be to move with {crosses} X and \
                 {noughts} O on the board",
                next,
                crosses,
                noughts
            ));
        }
        if self.finished_lines(self.to_move).next().is_some() {
            return Err(phrase!("{last} moved after {next} had won", last, next));
        }
        if self.finished_lines(!self.to_move).reduce(|shared, line| shared & line) == Some(0) {
            return Err(phrase!(
                "{last} has lines that no single last move could have finished",
                last
            ));
        }
        Ok(())
    }

    fn check_move(&self, text: &str) -> Result<Point, Phrase> {
        if self.outcome().is_some() {
            return Err(phrase!("the game is over"));
        }
        let point = Point::parse(text, self.size)?;
        match self.owner(point) {
            Some(seat) => {
                Err(phrase!("{cell} is taken by {side}", cell = point, side = DIAGRAM.side(seat)))
            }
            None => Ok(point),
        }
    }
}

impl Game for TicTacToe {
    type Move = Point;

    const NAME: &'static str = "tictactoe";

    fn start(settings: &Settings) -> Result<Self, GameError> {
        Self::new(DIAGRAM.check_size(settings.size.unwrap_or(DEFAULT_SIZE))?, settings.line)
    }

    fn from_position_text(text: &str, settings: &Settings) -> Result<Self, GameError> {
        let setup = DIAGRAM.parse(text)?;
        let mut position = Self::new(setup.size, settings.line)?;
        position.marks = small_board::sets_of(&setup);
        position.to_move = setup.to_move;
        position.check_reachable().map_err(GameError::Position)?;
        position.won = position.finished_lines(!setup.to_move).count() > 0;
        Ok(position)
    }

    fn position_text(&self) -> String {
        DIAGRAM.text(self.size, self.to_move, |point| self.owner(point))
    }

    fn settings(&self) -> Settings {
        Settings { size: Some(self.size), line: Some(self.line_length), ..Settings::default() }
    }

    fn seat_to_move(&self) -> Seat {
        self.to_move
    }

    fn extend_with_moves(&self, moves: &mut Vec<Point>) {
        if !self.won {
            moves.extend(points(self.empty()));
        }
    }

    fn play(&mut self, point: Point) {
        self.marks[self.to_move] |= bit(point);
        let won = self.finished_lines(self.to_move).next().is_some();
        self.won = won;
        self.to_move = !self.to_move;
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.won {
            Some(Outcome::Win(!self.to_move))
        } else {
            (self.empty() == 0).then_some(Outcome::Draw)
        }
    }

    fn move_text(&self, point: Point) -> String {
        point.to_string()
    }

    fn parse_move(&self, text: &str) -> Result<Point, GameError> {
        self.check_move(text).map_err(|reason| GameError::bad_move(text, reason))
    }

    fn view(&self) -> BoardView {
        let in_a_line = self.finished_lines(!self.to_move).fold(0, |cells, line| cells | line);
        BoardView {
            highlighted: points(in_a_line).map(|point| point.to_string()).collect(),
            ending: self.outcome().map(|outcome| match outcome {
                Outcome::Win(seat) => Phrase::new("{side} has {count} in a line")
                    .with_phrase("side", DIAGRAM.side(seat))
                    .with("count", self.line_length),
                Outcome::Draw => Phrase::new("the board is full"),
            }),
            ..DIAGRAM.view(self.size, |point| self.owner(point))
        }
    }

    fn move_view(&self, point: Point) -> MoveView {
        MoveView { to: Some(point.to_string()), ..MoveView::default() }
    }
}
