//! Reads games of Hex as HexGui and Little Golem write them.

use super::syntax::{Key, MainLine, Property, games, text_of};
use crate::game::{Game, GameError, OpeningSink, SavedGame, Seat, Settings, Size};
use crate::grid::Point;
use crate::hex::cells::{CellSet, LONGEST_SIDE};
use crate::hex::{FreePlay, Hex};
use crate::storage::{ReadError, TextFile};
use crate::view::{Phrase, excerpt, phrase};

/// Gives `sink` the main line of each game. One that has a swap has the swap rule too.
pub(super) fn read(
    file: &mut TextFile<'_>,
    settings: &Settings,
    sink: &mut OpeningSink<'_, Hex>,
) -> Result<(), ReadError> {
    let text = text_of(file)?;
    let _ = games(&text).try_for_each(|game| {
        let line = game.as_ref().map_or(0, |game| game.line);
        let board = game.and_then(|game| game.replay(settings, |_, _| {}));
        sink(line, board.map(|board| SavedGame::bare(&board.record(settings.swap))))
    });
    Ok(())
}

/// The board of the first game before each of its moves, and at its end.
pub(super) fn stages(file: &mut TextFile<'_>) -> Result<Vec<FreePlay>, ReadError> {
    let (text, mut stages) = (text_of(file)?, Vec::new());
    if let Some(game) = games(&text).next() {
        let end = game?.replay(&Settings::default(), |board, mover| {
            let mut stage = board.clone();
            stage.give_turn_to(mover);
            stages.push(stage);
        })?;
        stages.push(end);
    }
    Ok(stages)
}

/// The ways in which writers of SGF differ.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    /// It calls the first player W, though that player joins top and bottom, and its swap always
    /// moves the stone.
    LittleGolem,
    /// Up to version 0.9, and in the fork that calls itself 1.0, it wrote `swap-pieces` for a
    /// swap that leaves the stone where it is.
    OldHexGui,
    Standard,
}

impl Property<'_> {
    fn gives_up(&self) -> bool {
        let is_value = |word: &&str| self.value.eq_ignore_ascii_case(word);
        self.mover().is_some() && ["resign", "forfeit"].iter().any(is_value)
    }

    /// The side that the file says makes this move, if it is a move.
    fn mover(&self) -> Option<Seat> {
        match self.key {
            Key::BlackMove => Some(Seat::First),
            Key::WhiteMove => Some(Seat::Second),
            _ => None,
        }
    }

    fn fault(&self, cause: Phrase) -> ReadError {
        ReadError::at(self.line, cause)
    }
}

impl MainLine<'_> {
    /// The board at the end. `before_move` sees it before each move, with the side that makes it.
    fn replay(
        &self,
        settings: &Settings,
        mut before_move: impl FnMut(&FreePlay, Seat),
    ) -> Result<FreePlay, ReadError> {
        self.check_is_hex()?;
        let (mut board, dialect) = (FreePlay::new(self.start(settings)?), self.dialect());
        for (index, property) in self.properties.iter().enumerate() {
            if property.gives_up() {
                continue;
            }
            if let Some(mover) = property.mover() {
                before_move(&board, dialect.seat(mover));
            }
            let later = &self.properties[index + 1..];
            (dialect.apply(property, later, &mut board)).map_err(|cause| property.fault(cause))?;
        }
        Ok(board)
    }

    fn find(&self, key: Key) -> Option<&Property<'_>> {
        self.properties.iter().find(|property| property.key == key)
    }

    fn is_from_little_golem(&self) -> bool {
        self.find(Key::Source).is_some_and(|source| source.value.contains("littlegolem"))
    }

    /// Little Golem names the game only in the event, as in `hex.ch.32.2.1` or `ut.hex.7.1.1`.
    fn check_is_hex(&self) -> Result<(), ReadError> {
        let names_another_game = |event: &&Property<'_>| {
            let names_hex = event.value.split('.').any(|part| part.starts_with("hex"));
            self.is_from_little_golem() && event.value.contains('.') && !names_hex
        };
        let sign = match self.find(Key::Game) {
            Some(game) => (game.value != "11").then_some(("GM", game)),
            None => (self.find(Key::Event).filter(names_another_game).map(|event| ("EV", event)))
                .or_else(|| self.find(Key::Komi).map(|komi| ("KM", komi))),
        };
        sign.map_or(Ok(()), |(name, property)| {
            let quoted = excerpt(property.value);
            Err(property.fault(phrase!(
                "{name}[{quoted}] marks a game other than Hex",
                name,
                quoted
            )))
        })
    }

    fn start(&self, settings: &Settings) -> Result<Hex, ReadError> {
        let (size, line) = match self.find(Key::Size) {
            Some(property) => {
                let size = property.value.replace(':', "x").parse().map_err(|_| {
                    let quoted = excerpt(property.value);
                    property.fault(phrase!(
                        "SZ[{quoted}] is not a size from 1 to {most}",
                        quoted,
                        most = LONGEST_SIDE
                    ))
                })?;
                (Some(size), property.line)
            }
            // Only a file that says it is Hex has Hex's default size.
            None if settings.size.is_none() && self.find(Key::Game).is_none() => {
                let cause = phrase!("the game does not give its board's size, as in SZ[11]");
                return Err(ReadError::at(self.line, cause));
            }
            None => (settings.size, self.line),
        };
        Hex::start(&Settings { size, ..Settings::default() })
            .map_err(|error| ReadError::at(line, error.phrase()))
    }

    fn dialect(&self) -> Dialect {
        let places_stone = |property: &&Property<'_>| {
            property.mover().is_some() || matches!(property.key, Key::AddBlack | Key::AddWhite)
        };
        if let Some(first) = self.properties.iter().find(places_stone)
            && first.key == Key::WhiteMove
            && (self.is_from_little_golem() || letter_pair(first.value).is_some())
        {
            return Dialect::LittleGolem;
        }
        let application = self.find(Key::Application).map_or("", |property| property.value);
        let version = application.strip_prefix("HexGui:").unwrap_or_default();
        match version.split('.').collect::<Vec<_>>()[..] {
            ["0", minor, ..] if minor.len() == 1 => Dialect::OldHexGui,
            ["1", "0", ..] => Dialect::OldHexGui,
            _ => Dialect::Standard,
        }
    }
}

impl Dialect {
    /// The side that the file means by the colour of `named`.
    fn seat(self, named: Seat) -> Seat {
        if self == Self::LittleGolem { !named } else { named }
    }

    fn apply(
        self,
        property: &Property<'_>,
        later: &[Property<'_>],
        board: &mut FreePlay,
    ) -> Result<(), Phrase> {
        let (value, size) = (property.value.to_ascii_lowercase(), board.size());
        if let Some(mover) = property.mover() {
            return (self.play(mover, &value, later, board))
                .map_err(|cause| GameError::bad_move(&value, cause).phrase());
        }
        match (property.key, value.as_str()) {
            (Key::AddBlack, _) => board.set(cells(&value, size)?, Some(self.seat(Seat::First))),
            (Key::AddWhite, _) => board.set(cells(&value, size)?, Some(self.seat(Seat::Second))),
            (Key::AddEmpty, _) => board.set(cells(&value, size)?, None),
            (Key::Turn, "b" | "1") => board.give_turn_to(self.seat(Seat::First)),
            (Key::Turn, "w" | "2") => board.give_turn_to(self.seat(Seat::Second)),
            (Key::Turn, _) => {
                return Err(phrase!("PL takes B or W, not '{quoted}'", quoted = excerpt(&value)));
            }
            _ => {}
        }
        Ok(())
    }

    fn play(
        self,
        mover: Seat,
        text: &str,
        later: &[Property<'_>],
        board: &mut FreePlay,
    ) -> Result<(), Phrase> {
        match text {
            "pass" | "" => {
                board.give_turn_to(!self.seat(mover));
                Ok(())
            }
            "swap" | "swap-pieces" | "swap-sides" => {
                // The words are often mixed up, but who moves next tells the two apart.
                let next = later.iter().filter(|it| !it.gives_up()).find_map(Property::mover);
                let moves_stone = match (self, next) {
                    (Self::LittleGolem, _) => true,
                    (_, Some(next)) => next != mover,
                    (Self::OldHexGui, None) => false,
                    (Self::Standard, None) => text == "swap-pieces",
                };
                if moves_stone { board.swap_pieces() } else { board.swap_sides() }
            }
            _ => board.play(self.seat(mover), cell(text, board.size())?),
        }
    }
}

/// A cell in Go's spelling, where `cb` is c2.
fn letter_pair(text: &str) -> Option<Point> {
    match *text.to_ascii_lowercase().as_bytes() {
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            Some(Point { column: column - b'a', row: row - b'a' })
        }
        _ => None,
    }
}

fn cell(text: &str, size: Size) -> Result<Point, Phrase> {
    Point::parse(&letter_pair(text).map_or(text.to_owned(), |cell| cell.to_string()), size)
}

/// No cell, one cell, or the block between two corners, as in `a1:c2`.
fn cells(text: &str, size: Size) -> Result<CellSet, Phrase> {
    if text.is_empty() {
        return Ok(CellSet::default());
    }
    let (one, other) = text.split_once(':').unwrap_or((text, text));
    let corner = |corner: &str| {
        cell(corner.trim(), size).map_err(|cause| {
            phrase!("cannot set up '{quoted}': {cause}", quoted = excerpt(text), cause)
        })
    };
    let (one, other) = (corner(one)?, corner(other)?);
    let between = |one: u8, other: u8| one.min(other)..=one.max(other);
    let row = |row| between(one.column, other.column).map(move |column| Point { column, row });
    Ok(between(one.row, other.row).flat_map(row).collect())
}
