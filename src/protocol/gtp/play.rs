//! The commands that play a game.

use std::num::NonZeroUsize;
use std::path::Path;

use super::board::Turn;
use super::clock::{Clocks, Period};
use super::{Afterwards, Arguments, Engine, Reply, spaced};
use crate::game::{
    Choice, Control, Game, Limits, Outcome, PlayerError, Record, Request, Seat, Settings, Size,
    TextFile, excerpt,
};
use crate::hex::{DIAGRAM, Hex, Move};
use crate::terminal::Drawing;

impl Engine {
    pub(super) fn set_size(&mut self, mut arguments: Arguments<'_>) -> Reply {
        const SIDE: &str = "the length of a side, such as 11";
        let columns = arguments.number(SIDE)?;
        let rows = if arguments.is_empty() { columns } else { arguments.number(SIDE)? };
        arguments.end()?;
        let size = DIAGRAM.size_of(columns, rows);
        self.start_game(empty_board(size.map_err(|cause| format!("unacceptable size: {cause}"))?)?)
    }

    pub(super) fn clear_board(&mut self, arguments: Arguments<'_>) -> Reply {
        arguments.end()?;
        self.board.controller.clears_board = true;
        self.start_game(empty_board(self.board.size())?)
    }

    /// Sets up a file's first game: all of it, or the position before the move of some number.
    pub(super) fn load(&mut self, mut arguments: Arguments<'_>) -> Reply {
        let path = arguments.word("a file's name")?;
        let number = (!arguments.is_empty())
            .then(|| arguments.last(|last| last.number::<NonZeroUsize>("a move's number")))
            .transpose()?;
        let failure = |cause: &dyn ToString| {
            format!("cannot load file '{}': {}", excerpt(path), cause.to_string())
        };
        let picked = TextFile::open(Path::new(path)).and_then(|mut file| {
            self.options.entry.openings.pick(&mut file, &Settings::default(), 1)
        });
        let record = picked.map_err(|error| failure(&error))?.record;
        let mut record = record.ok_or_else(|| failure(&"there is no game in it"))?;
        record.truncate(number.map_or(usize::MAX, |number| number.get() - 1));
        self.start_game(record)
    }

    fn start_game(&mut self, record: Record<Hex>) -> Reply {
        self.options.player.new_game()?;
        self.board.load(record);
        self.clocks.restart();
        self.reasons = None;
        Ok(String::new())
    }

    pub(super) fn play(&mut self, mut arguments: Arguments<'_>) -> Reply {
        let seat = arguments.colour()?;
        let text = arguments.last(|last| last.word("a move, such as f6"))?;
        self.board.play(seat, Turn::parse(text, self.board.size())?)?;
        Ok(String::new())
    }

    pub(super) fn undo(&mut self, arguments: Arguments<'_>) -> Reply {
        arguments.end()?;
        self.board.undo()?;
        Ok(String::new())
    }

    pub(super) fn generate_move(&mut self, arguments: Arguments<'_>) -> Reply {
        let seat = arguments.last(Arguments::colour)?;
        let turn = self.choose_turn(seat)?;
        self.board.play_own(seat, turn)?;
        self.clocks.charge(seat, self.control.elapsed());
        if self.may_ponder && !matches!(turn, Turn::Resignation) {
            self.afterwards = Afterwards::Ponder;
        }
        Ok(turn.text())
    }

    pub(super) fn suggest_move(&mut self, arguments: Arguments<'_>) -> Reply {
        Ok(self.choose_turn(arguments.last(Arguments::colour)?)?.text())
    }

    fn choose_turn(&mut self, seat: Seat) -> Result<Turn, PlayerError> {
        // HexGui asks for an answer to the winning move too.
        if self.board.position().outcome() == Some(Outcome::Win(!seat)) {
            return Ok(Turn::Resignation);
        }
        self.board.check_unfinished()?;
        let record = self.board.record_for(seat, self.options.settings.swap);
        let choice = self.search(&record, self.clocks.bind(seat, self.limits))?;
        self.reasons = self.options.player.explain();
        Ok(match choice.best {
            _ if choice.resigns => Turn::Resignation,
            Move::Place(cell) => Turn::Stone(cell),
            Move::Swap => Turn::Swap,
        })
    }

    pub(super) fn search(
        &mut self,
        record: &Record<Hex>,
        limits: Limits,
    ) -> Result<Choice<Move>, PlayerError> {
        let request = Request { control: self.control.clone(), ..Request::new(record, limits) };
        self.options.player.choose(&request, &mut |_| {})
    }

    /// Searches for the opponent, so that the player has a tree to go on from.
    pub(super) fn ponder(&mut self, control: Control) {
        let position = self.board.position();
        if control.is_stopped() || position.outcome().is_some() {
            return;
        }
        let record = self.board.record_for(position.seat_to_move(), self.options.settings.swap);
        self.control = control;
        if let Err(error) = self.search(&record, Limits::default()) {
            log::warn!("cannot ponder: {error}");
        }
    }

    pub(super) fn set_clocks(&mut self, mut arguments: Arguments<'_>) -> Reply {
        let (main_time, time) = (arguments.seconds()?, arguments.seconds()?);
        let stones = arguments.last(stones)?;
        self.clocks = Clocks::new(main_time, Period { time, stones });
        Ok(String::new())
    }

    /// Scripts written for MoHex leave out the number of stones.
    pub(super) fn correct_clock(&mut self, mut arguments: Arguments<'_>) -> Reply {
        let (seat, time) = (arguments.colour()?, arguments.seconds()?);
        let stones = if arguments.is_empty() { 0 } else { arguments.last(stones)? };
        self.clocks.correct(seat, Period { time, stones });
        Ok(String::new())
    }

    pub(super) fn final_score(&mut self, arguments: Arguments<'_>) -> Reply {
        arguments.end()?;
        match self.board.position().outcome() {
            Some(Outcome::Win(Seat::First)) => Ok("B+".to_owned()),
            Some(Outcome::Win(Seat::Second)) => Ok("W+".to_owned()),
            _ => Err("cannot score: neither side has joined its edges".into()),
        }
    }

    pub(super) fn empty_cells(&mut self, arguments: Arguments<'_>) -> Reply {
        let (_, position) = (self.side(arguments)?, self.board.position());
        Ok(spaced(position.legal_moves().into_iter().filter_map(Move::cell)))
    }

    pub(super) fn show_board(&mut self, arguments: Arguments<'_>) -> Reply {
        arguments.end()?;
        let position = self.board.position();
        let drawing = Drawing::default().lines(&position.view()).join("\n");
        Ok(format!("\n{drawing}\nPosition: {}", position.position_text()))
    }

    /// The side that a command names, or else the one whose turn it is.
    pub(super) fn side(&self, arguments: Arguments<'_>) -> Result<Seat, String> {
        let to_move = self.board.position().seat_to_move();
        if arguments.is_empty() { Ok(to_move) } else { arguments.last(Arguments::colour) }
    }
}

fn empty_board(size: Size) -> Result<Record<Hex>, PlayerError> {
    Ok(Record::new(Hex::start(&Settings { size: Some(size), ..Settings::default() })?))
}

fn stones(arguments: &mut Arguments<'_>) -> Result<u32, String> {
    arguments.number("a number of stones")
}
