//! Position text, cell names and views for games with one kind of piece a side.

use std::fmt;
use std::ops::RangeInclusive;

use crate::game::{BySeat, GameError, Seat, Size};
use crate::view::{BoardView, Grid, Phrase, PieceView, excerpt, phrase};

/// A cell by its column and row, both counted from 0 at a1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Point {
    pub column: u8,
    pub row: u8,
}

impl Point {
    /// Reads a name such as `b2`, in either case. The error is the reason for refusing it.
    pub fn parse(text: &str, size: Size) -> Result<Self, Phrase> {
        let last = Self { column: size.columns - 1, row: size.rows - 1 };
        let (letter, number) = match text.as_bytes() {
            [letter, digits @ ..]
                if letter.is_ascii_alphabetic()
                    && !digits.is_empty()
                    && digits.iter().all(u8::is_ascii_digit) =>
            {
                (letter.to_ascii_lowercase(), text[1..].parse().unwrap_or(u8::MAX))
            }
            _ => return Err(phrase!("a cell is a letter and a number, from a1 to {last}", last)),
        };
        if letter - b'a' >= size.columns || !(1..=size.rows).contains(&number) {
            return Err(phrase!(
                "{cell} is off the board, which runs from a1 to {last}",
                cell = excerpt(text),
                last
            ));
        }
        Ok(Self { column: letter - b'a', row: number - 1 })
    }

    /// The same cell with column and row exchanged.
    pub fn transposed(self) -> Self {
        Self { column: self.row, row: self.column }
    }
}

fn column_letter(column: u8) -> char {
    char::from(b'a' + column)
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", column_letter(self.column), self.row + 1)
    }
}

/// How one game writes and draws its board, and the sizes that it allows.
pub(crate) struct Diagram {
    pub title: &'static str,
    pub columns: RangeInclusive<u8>,
    pub rows: RangeInclusive<u8>,
    /// Hexagonal boards count their rows from the top, and the others from the bottom.
    pub grid: Grid,
    pub pieces: BySeat<PieceView>,
    /// The letter for each side to move.
    pub turns: BySeat<char>,
    /// What each side is called.
    pub sides: BySeat<&'static str>,
}

/// A position as its text gives it, before the rules have checked it.
pub(crate) struct Setup {
    pub size: Size,
    pub pieces: Vec<(Point, Seat)>,
    pub to_move: Seat,
}

impl Diagram {
    /// Refuses a size past the game's limits.
    pub fn check_size(&self, size: Size) -> Result<Size, GameError> {
        self.size_of(size.columns.into(), size.rows.into()).map_err(GameError::Settings)
    }

    /// The same for sides of any length. The error is the reason for refusing them.
    pub fn size_of(&self, columns: usize, rows: usize) -> Result<Size, Phrase> {
        let within = |count, range: &RangeInclusive<u8>| {
            u8::try_from(count).ok().filter(|count| range.contains(count))
        };
        match (within(columns, &self.columns), within(rows, &self.rows)) {
            (Some(columns), Some(rows)) => Ok(Size { columns, rows }),
            _ => Err(phrase!(
                "a {game} board is from {a}x{b} to {c}x{d} (columns by rows), not {columns}x{rows}",
                game = Phrase::new(self.title),
                a = *self.columns.start(),
                b = *self.rows.start(),
                c = *self.columns.end(),
                d = *self.rows.end(),
                columns,
                rows
            )),
        }
    }

    /// Reads rows from top to bottom, joined by `/`, and then the side to move.
    pub fn parse(&self, text: &str) -> Result<Setup, GameError> {
        self.read(text).map_err(GameError::Position)
    }

    fn read(&self, text: &str) -> Result<Setup, Phrase> {
        let choices =
            phrase!("'{one}' or '{other}'", one = self.turns.first, other = self.turns.second);
        let mut words = text.split_whitespace();
        let (Some(board), Some(turn), None) = (words.next(), words.next(), words.next()) else {
            return Err(phrase!(
                "'{quoted}' should be the rows joined by '/', a space, and {choices} for the side to move",
                quoted = excerpt(text),
                choices
            ));
        };
        let to_move = (Seat::ALL.into_iter())
            .find(|&seat| turn.eq_ignore_ascii_case(&self.turns[seat].to_string()))
            .ok_or_else(|| {
                phrase!(
                    "the side to move is {choices}, not '{quoted}'",
                    choices,
                    quoted = excerpt(turn)
                )
            })?;

        let rows: Vec<&str> = board.split('/').collect();
        let size = self.size_of(self.read_row(rows[0])?.len(), rows.len())?;
        let mut pieces = Vec::new();
        for (row, text) in self.rows_from_top(size).zip(rows) {
            let cells = self.read_row(text)?;
            if cells.len() != usize::from(size.columns) {
                let (number, width) = (row + 1, cells.len());
                let expected = size.columns;
                return Err(phrase!(
                    "row {number} is {width} wide, but the top row is {expected}",
                    number,
                    width,
                    expected
                ));
            }
            let owned = |(column, owner): (u8, Option<Seat>)| Some((Point { column, row }, owner?));
            pieces.extend((0..size.columns).zip(cells).filter_map(owned));
        }
        Ok(Setup { size, pieces, to_move })
    }

    fn read_row(&self, text: &str) -> Result<Vec<Option<Seat>>, Phrase> {
        let mut cells = Vec::new();
        let mut rest = text;
        while let Some(letter) = rest.chars().next() {
            let (owner, length, count) = if ('1'..='9').contains(&letter) {
                let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
                (None, digits, rest[..digits].parse().unwrap_or(usize::MAX))
            } else {
                (Some(self.owner_of(letter)?), 1, 1)
            };
            let widest = *self.columns.end();
            if count > usize::from(widest) - cells.len() {
                return Err(phrase!(
                    "the row '{quoted}' is more than {widest} wide",
                    quoted = excerpt(text),
                    widest
                ));
            }
            cells.resize(cells.len() + count, owner);
            rest = &rest[length..];
        }
        Ok(cells)
    }

    /// Case matters only where it is what tells the sides apart.
    fn owner_of(&self, letter: char) -> Result<Seat, Phrase> {
        let find = |letter| Seat::ALL.into_iter().find(|&seat| self.pieces[seat].letter == letter);
        find(letter).or_else(|| find(letter.to_ascii_lowercase())).ok_or_else(|| {
            phrase!(
                "a row holds '{first}', '{second}' and counts of empty cells, not '{quoted}'",
                first = self.pieces.first.letter,
                second = self.pieces.second.letter,
                quoted = excerpt(&letter.to_string())
            )
        })
    }

    fn rows_from_top(&self, size: Size) -> impl Iterator<Item = u8> {
        let counted_from_top = self.grid == Grid::Hexagonal;
        (0..size.rows).map(move |row| if counted_from_top { row } else { size.rows - 1 - row })
    }

    /// Writes what [`Diagram::parse`] reads.
    pub fn text(&self, size: Size, to_move: Seat, owner: impl Fn(Point) -> Option<Seat>) -> String {
        let mut text = String::new();
        for row in self.rows_from_top(size) {
            if !text.is_empty() {
                text.push('/');
            }
            let mut empty = 0;
            for column in 0..size.columns {
                let owner = owner(Point { column, row });
                empty += u8::from(owner.is_none());
                if empty > 0 && (owner.is_some() || column + 1 == size.columns) {
                    text += &std::mem::take(&mut empty).to_string();
                }
                text.extend(owner.map(|seat| self.pieces[seat].letter));
            }
        }
        text.extend([' ', self.turns[to_move]]);
        text
    }

    /// The board with nothing highlighted and no ending.
    pub fn view(&self, size: Size, owner: impl Fn(Point) -> Option<Seat>) -> BoardView {
        let sides = BySeat { first: self.side(Seat::First), second: self.side(Seat::Second) };
        let piece_at = |column, row| owner(Point { column, row }).map(|seat| self.pieces[seat]);
        BoardView::new(self.grid, size.columns, size.rows, sides, piece_at)
    }

    /// A side's name, for a gap in another phrase.
    pub fn side(&self, seat: Seat) -> Phrase {
        Phrase::new(self.sides[seat])
    }
}
