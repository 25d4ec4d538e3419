//! What SGF's properties do to a board, as HexGui and Little Golem mean them.

use super::syntax::{GameText, Key, Property, Token, games, line_of, text_of};
use crate::game::{Action, Game, GameError, GameTree, Seat, Settings, Size};
use crate::grid::Point;
use crate::hex::cells::{CellSet, LONGEST_SIDE};
use crate::hex::{FreePlay, Hex};
use crate::storage::{ReadError, TextFile};
use crate::view::{Phrase, excerpt, phrase};

/// The board of the first game before each of its moves, and at its end.
pub(super) fn stages(file: &mut TextFile<'_>) -> Result<Vec<FreePlay>, ReadError> {
    let (text, mut stages) = (text_of(file)?, Vec::new());
    let Some(game) = games(&text).next().transpose()? else { return Ok(stages) };
    let (mut board, dialect) = (FreePlay::new(game.start(&Settings::default())?), game.dialect());
    let main_line = game.tokens.iter().take_while(|token| !matches!(token, Token::Close));
    for (index, token) in main_line.enumerate() {
        let Some(property) = token.property() else { continue };
        if let Some(mover) = property.mover().filter(|_| !property.gives_up()) {
            let mut stage = board.clone();
            stage.give_turn_to(dialect.seat(mover));
            stages.push(stage);
        }
        dialect.apply(property, &game.tokens[index + 1..], &mut board)?;
    }
    stages.push(board);
    Ok(stages)
}

/// The ways in which writers of SGF differ.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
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
    pub fn mover(&self) -> Option<Seat> {
        match self.key? {
            Key::BlackMove => Some(Seat::First),
            Key::WhiteMove => Some(Seat::Second),
            _ => None,
        }
    }

    pub fn sets_up(&self) -> bool {
        matches!(self.key, Some(Key::AddBlack | Key::AddWhite | Key::AddEmpty | Key::Turn))
    }

    fn fault(&self, cause: Phrase) -> ReadError {
        ReadError::at(self.line, cause)
    }
}

impl GameText<'_> {
    fn find(&self, key: Key) -> Option<&Property<'_>> {
        line_of(&self.tokens).find(|property| property.key == Some(key))
    }

    /// Whether its rules are named as `RU[Swap]`, which tells of a swap that was not used.
    pub fn allows_swap(&self) -> bool {
        line_of(&self.tokens).any(|it| it.value.eq_ignore_ascii_case("swap") && it.name() == "RU")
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

    /// The empty board.
    pub fn start(&self, settings: &Settings) -> Result<Hex, ReadError> {
        self.check_is_hex()?;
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

    pub fn dialect(&self) -> Dialect {
        let places_stone = |property: &&Property<'_>| {
            property.mover().is_some()
                || matches!(property.key, Some(Key::AddBlack | Key::AddWhite))
        };
        if let Some(first) = line_of(&self.tokens).find(places_stone)
            && first.key == Some(Key::WhiteMove)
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
    /// The dialect in which to add moves to a tree: Little Golem's if its first move has that colour.
    pub fn of_tree(tree: &GameTree<Hex>) -> Self {
        let mut position = tree.start;
        for node in tree.main_line().map(|id| tree.node(id)) {
            if let Action::Move(_) = node.action {
                let other = if position.to_move == Seat::First { "W" } else { "B" };
                let is_reversed = node.notes.properties.iter().any(|(name, _)| name == other);
                return if is_reversed { Self::LittleGolem } else { Self::Standard };
            }
            node.action.apply(&mut position);
        }
        Self::Standard
    }

    /// The side that the file means by the colour of `named`, and the other way round.
    pub fn seat(self, named: Seat) -> Seat {
        if self == Self::LittleGolem { !named } else { named }
    }

    /// Carries out a property, which the tokens `later` follow.
    pub fn apply(
        self,
        property: &Property<'_>,
        later: &[Token<'_>],
        board: &mut FreePlay,
    ) -> Result<(), ReadError> {
        let Some(key) = property.key.filter(|_| !property.gives_up()) else { return Ok(()) };
        self.change(key, property, later, board).map_err(|cause| property.fault(cause))
    }

    fn change(
        self,
        key: Key,
        property: &Property<'_>,
        later: &[Token<'_>],
        board: &mut FreePlay,
    ) -> Result<(), Phrase> {
        let (value, size) = (property.value.to_ascii_lowercase(), board.size());
        if let Some(mover) = property.mover() {
            return (self.play(mover, &value, later, board))
                .map_err(|cause| GameError::bad_move(&value, cause).phrase());
        }
        match (key, value.as_str()) {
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
        later: &[Token<'_>],
        board: &mut FreePlay,
    ) -> Result<(), Phrase> {
        match text {
            "pass" | "" => {
                board.give_turn_to(!self.seat(mover));
                Ok(())
            }
            "swap" | "swap-pieces" | "swap-sides" => {
                // The words are often mixed up, but who moves next tells the two apart.
                let next = line_of(later).filter(|it| !it.gives_up()).find_map(Property::mover);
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
