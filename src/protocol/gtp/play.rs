//! The commands that play a game.

use std::num::NonZeroUsize;
use std::path::Path;

use super::board::Turn;
use super::clock::{Clocks, Period};
use super::{Afterwards, Arguments, Engine, Reply, spaced};
use crate::game::{
    Choice, Control, Game, Limits, Outcome, PlayerError, Record, Request, Seat, Settings, Size,
};
use crate::hex::{DIAGRAM, FreePlay, Hex, Move, stages_of_first_game};
use crate::storage::TextFile;
use crate::view::excerpt;
use crate::view::text::Drawing;

impl Engine {
    pub(super) fn set_size(&mut self, mut arguments: Arguments<'_>) -> Reply {
        const SIDE: &str = "the length of a side, such as 11";
        let columns = arguments.number(SIDE)?;
        let rows = if arguments.is_empty() { columns } else { arguments.number(SIDE)? };
        arguments.end()?;
        let size = DIAGRAM.size_of(columns, rows);
        self.start_empty(size.map_err(|cause| format!("unacceptable size: {cause}"))?)
    }

    pub(super) fn clear_board(&mut self, arguments: Arguments<'_>) -> Reply {
        arguments.end()?;
        self.board.controller.clears_board = true;
        self.start_empty(self.board.size())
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
        // Standard input carries the commands, so here `-` is an ordinary name.
        let mut stages = (TextFile::open(&Path::new(".").join(path)))
            .and_then(|mut file| stages_of_first_game(&mut file))
            .map_err(|error| failure(&error))?;
        stages.truncate(number.map_or(usize::MAX, NonZeroUsize::get));
        let now = stages.pop().ok_or_else(|| failure(&"there is no game in it"))?;
        self.start_game(now, stages)
    }

    fn start_empty(&mut self, size: Size) -> Reply {
        let start = Hex::start(&Settings { size: Some(size), ..Settings::default() })?;
        self.start_game(FreePlay::new(start), Vec::new())
    }

    fn start_game(&mut self, now: FreePlay, earlier: Vec<FreePlay>) -> Reply {
        self.options.player.new_game()?;
        self.board.load(now, earlier);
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
        Ok(self.board.controller.text(turn))
    }

    pub(super) fn suggest_move(&mut self, arguments: Arguments<'_>) -> Reply {
        let turn = self.choose_turn(arguments.last(Arguments::colour)?)?;
        Ok(self.board.controller.text(turn))
    }

    fn choose_turn(&mut self, seat: Seat) -> Result<Turn, PlayerError> {
        // HexGui asks for an answer to the winning move too.
        if self.board.position().outcome() == Some(Outcome::Win(!seat)) {
            return Ok(Turn::Resignation);
        }
        self.board.check_unfinished()?;
        let record = self.board.record_for(seat, self.options.settings.swap);
        let choice = self.search(&record, self.clocks.bind(seat, self.limits))?;
        self.owes_reasons = true;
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
        let (seat, time) = (arguments.colour()?, arguments.seconds_left()?);
        let stones = if arguments.is_empty() { 0 } else { arguments.last(stones)? };
        self.clocks.correct(seat, Period { time, stones });
        Ok(String::new())
    }

    pub(super) fn final_score(&mut self, arguments: Arguments<'_>) -> Reply {
        arguments.end()?;
        let by_resignation = self.board.resigned.map(|loser| Outcome::Win(!loser));
        match self.board.position().outcome().or(by_resignation) {
            Some(Outcome::Win(Seat::First)) => Ok("B+".to_owned()),
            Some(Outcome::Win(Seat::Second)) => Ok("W+".to_owned()),
            _ => Err("cannot score: neither side has joined its edges".into()),
        }
    }

    pub(super) fn link(&mut self, arguments: Arguments<'_>) -> Reply {
        arguments.end()?;
        let record = self.board.record_for(self.board.position().seat_to_move(), false);
        Ok(self.options.entry.link.ok_or("there are no links")?(&record))
    }

    pub(super) fn empty_cells(&mut self, arguments: Arguments<'_>) -> Reply {
        // A colour is allowed, and makes no difference.
        self.side(arguments)?;
        Ok(spaced(self.board.position().legal_moves().into_iter().filter_map(Move::cell)))
    }

    pub(super) fn show_board(&mut self, arguments: Arguments<'_>) -> Reply {
        arguments.end()?;
        let position = self.board.position();
        let mut lines = Drawing::default().lines(&position.view());
        if position.outcome().is_none() {
            lines.push(format!("{} is to move.", DIAGRAM.sides[position.seat_to_move()]));
        }
        lines.extend(position_line(position));
        Ok(format!("\n{}", lines.join("\n")))
    }

    /// The side that a command names, or else the one whose turn it is.
    pub(super) fn side(&self, arguments: Arguments<'_>) -> Result<Seat, String> {
        let to_move = self.board.position().seat_to_move();
        if arguments.is_empty() { Ok(to_move) } else { arguments.last(Arguments::colour) }
    }
}

/// The text for `--position`, which takes only what a game can lead to.
fn position_line(position: &Hex) -> Option<String> {
    let text = position.position_text();
    let is_taken =
        |swap| Hex::from_position_text(&text, &Settings { swap, ..Settings::default() }).is_ok();
    if is_taken(false) {
        return Some(format!("Position: {text}"));
    }
    is_taken(true).then(|| format!("Position, with --swap: {text}"))
}

fn stones(arguments: &mut Arguments<'_>) -> Result<u32, String> {
    arguments.number("a number of stones")
}
