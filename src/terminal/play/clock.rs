//! The two clocks of a game at the terminal.

use std::time::{Duration, Instant};

use crate::game::{BySeat, Clock, MoveNote, Seat, TimeControl};

pub(super) struct Clocks {
    pub control: TimeControl,
    /// The plies that the game started with, which took no time.
    opening_plies: usize,
    /// Who made each move since, and in what time. So taking a move back gives its time back.
    moves: Vec<(Seat, Duration)>,
    /// Whose clock runs, and since when.
    running: Option<(Seat, Instant)>,
    /// What was spent on a turn that ended the game without a move.
    unfinished: Option<(Seat, Duration)>,
}

impl Clocks {
    pub fn new(control: TimeControl, opening_plies: usize) -> Self {
        Self { control, opening_plies, moves: Vec::new(), running: None, unfinished: None }
    }

    /// Starts a seat's clock, unless it is running.
    pub fn run(&mut self, seat: Seat) {
        self.running.get_or_insert_with(|| (seat, Instant::now()));
    }

    /// Ends the turn with a move.
    pub fn press(&mut self) {
        self.moves.extend(self.running.take().map(|(seat, since)| (seat, since.elapsed())));
    }

    /// Ends the game.
    pub fn stop(&mut self) {
        self.unfinished = self.running.take().map(|(seat, since)| (seat, since.elapsed()));
    }

    /// Goes back to when the game had so many plies.
    pub fn truncate(&mut self, plies: usize) {
        self.opening_plies = self.opening_plies.min(plies);
        self.moves.truncate(plies - self.opening_plies);
        (self.running, self.unfinished) = (None, None);
    }

    pub fn reading(&self, seat: Seat) -> Clock {
        let own = self.moves.iter().filter(|(mover, _)| *mover == seat).map(|&(_, time)| time);
        let turn = self.running.map(|(seat, since)| (seat, since.elapsed())).or(self.unfinished);
        let turn = turn.filter(|(mover, _)| *mover == seat).map(|(_, time)| time);
        self.control.clock(own.clone().count() as u32, own.chain(turn).sum())
    }

    /// What a seat has left, as in `4:59` or, near the end, `0:08.3`.
    pub fn text(&self, seat: Seat) -> String {
        let time = self.reading(seat).remaining;
        let (minutes, seconds) = (time.as_secs() / 60, time.as_secs() % 60);
        let tenths = (time.as_secs() < 20).then(|| format!(".{}", time.subsec_millis() / 100));
        format!("{minutes}:{seconds:02}{}", tenths.unwrap_or_default())
    }

    /// Each move's time and clock, for the saved game.
    pub fn notes(&self) -> Vec<MoveNote> {
        let mut totals = BySeat::<(u32, Duration)>::default();
        let timed = self.moves.iter().map(|&(seat, time)| {
            let (moves, spent) = &mut totals[seat];
            (*moves, *spent) = (*moves + 1, *spent + time);
            let clock = Some(self.control.clock(*moves, *spent).remaining);
            MoveNote::Chosen { search: None, time, clock, details: String::new() }
        });
        std::iter::repeat_n(MoveNote::Book, self.opening_plies).chain(timed).collect()
    }
}
