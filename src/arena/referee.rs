//! Plays one game between two players, under the game's own rules.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::adjudication::{Adjudication, Adjudicator};
use super::clock::{EngineLimits, GameClock};
use crate::game::{
    BySeat, Control, Ending, Fault, Game, Limits, MoveNote, Player, PlayerError, Record, Request,
    Seat, Termination,
};

/// Lets another thread end the game that a referee is running.
pub(super) struct Abort {
    halt: Control,
    current_move: Mutex<Control>,
}

impl Abort {
    pub fn new(halt: Control) -> Self {
        Self { halt, current_move: Mutex::default() }
    }

    pub fn halt(&self) -> &Control {
        &self.halt
    }

    pub fn trigger(&self) {
        self.halt.stop();
        self.current_move.lock().unwrap_or_else(PoisonError::into_inner).stop();
    }

    /// Starts the clock for a move, unless the game was aborted.
    fn start_move(&self) -> Option<Control> {
        let mut current = self.current_move.lock().unwrap_or_else(PoisonError::into_inner);
        *current = Control::new();
        (!self.halt.is_stopped()).then(|| current.clone())
    }
}

pub(super) struct Referee<'a, G: Game> {
    pub players: BySeat<&'a mut dyn Player<G>>,
    pub limits: BySeat<EngineLimits>,
    /// See [`Entrant::reports_time`](super::Entrant::reports_time).
    pub reports_time: BySeat<bool>,
    pub margin: Duration,
    pub can_win: fn(&G, Seat) -> bool,
    pub adjudication: Adjudication,
    pub abort: &'a Abort,
}

/// A game that was played to its end.
pub(super) struct Played<G: Game> {
    pub record: Record<G>,
    pub notes: Vec<MoveNote>,
    pub ending: Ending,
    /// The player whose fault ended it, and the last lines of the conversation with it.
    pub offender: Option<Seat>,
    pub last_lines: Vec<String>,
}

/// What ends a game before its rules or an adjudication do.
enum EarlyEnd {
    Loss(Seat, Fault),
    /// The player was late with its move, or never made one.
    FlagFall(Seat, Fault),
    Abort,
}

impl EarlyEnd {
    fn loss(seat: Seat, termination: Termination, cause: impl ToString) -> Self {
        Self::Loss(seat, Fault::new(termination, cause))
    }

    fn of_failed_move(seat: Seat, error: PlayerError) -> Self {
        match Self::of_error(seat, error) {
            Self::Loss(seat, fault)
                if matches!(fault.termination, Termination::Time | Termination::Stall) =>
            {
                Self::FlagFall(seat, fault)
            }
            other => other,
        }
    }

    fn of_error(seat: Seat, error: PlayerError) -> Self {
        match error.downcast::<Fault>() {
            Ok(fault) => Self::Loss(seat, *fault),
            Err(error) => Self::loss(seat, Termination::Crash, format!("failed: {error}")),
        }
    }
}

impl<G: Game> Referee<'_, G> {
    /// Plays on from an opening. Returns `None` if the game was aborted.
    pub fn play(&mut self, mut record: Record<G>) -> Option<Played<G>> {
        let mut notes = vec![MoveNote::Book; record.moves().len()];
        let ended = self.play_moves(&mut record, &mut notes);
        let game = record.current();
        let (ending, offender, last_lines) = match ended {
            // A move that was hurried by the abort may have decided the game.
            _ if self.abort.halt.is_stopped() => return None,
            Err(EarlyEnd::Abort) => return None,
            Ok(ending) => (ending, None, Vec::new()),
            Err(EarlyEnd::Loss(seat, Fault { termination, cause, last_lines })) => {
                let offender = termination.is_forfeit().then_some(seat);
                (Ending::loss(game, seat, termination, &cause), offender, last_lines)
            }
            Err(EarlyEnd::FlagFall(seat, Fault { termination, cause, last_lines })) => {
                let ending = Ending::flag_fall(game, seat, &cause, self.can_win);
                (Ending { termination, ..ending }, Some(seat), last_lines)
            }
        };
        Some(Played { record, notes, ending, offender, last_lines })
    }

    fn play_moves(
        &mut self,
        record: &mut Record<G>,
        notes: &mut Vec<MoveNote>,
    ) -> Result<Ending, EarlyEnd> {
        for seat in Seat::ALL {
            self.players[seat].new_game().map_err(|error| EarlyEnd::of_error(seat, error))?;
        }
        let clock = |seat| GameClock::new(self.limits[seat], self.margin);
        let mut clocks = BySeat { first: clock(Seat::First), second: clock(Seat::Second) };
        let mut adjudicator = Adjudicator::new(self.adjudication);
        loop {
            let mover = record.current().seat_to_move();
            let (played, note) = self.ask_for_move(record, mover, &mut clocks)?;
            record.play(played);
            let evaluation = match note {
                MoveNote::Chosen { search: Some((evaluation, _)), .. } => Some(evaluation),
                _ => None,
            };
            notes.push(note);
            let by_rules = Ending::by_rules(record.current());
            if let Some(ending) = by_rules.or_else(|| adjudicator.after_move(mover, evaluation)) {
                return Ok(ending);
            }
        }
    }

    fn ask_for_move(
        &mut self,
        record: &Record<G>,
        mover: Seat,
        clocks: &mut BySeat<GameClock>,
    ) -> Result<(G::Move, MoveNote), EarlyEnd> {
        let readings = BySeat { first: clocks.first.reading(), second: clocks.second.reading() };
        let limits = Limits { clocks: readings, ..self.limits[mover].fixed_limits() };
        let control = self.abort.start_move().ok_or(EarlyEnd::Abort)?;
        let request = Request { control, ..Request::new(record, limits) };
        let (mut search, mut reported_time) = (None, None);
        let choice = self.players[mover].choose(&request, &mut |report| {
            search = report.lines.first().map(|line| (line.evaluation, report.depth));
            reported_time = self.reports_time[mover].then_some(report.elapsed);
        });
        let time = reported_time.unwrap_or_else(|| request.control.elapsed());

        let choice = choice.map_err(|error| EarlyEnd::of_failed_move(mover, error))?;
        clocks[mover].charge(time).map_err(|late| {
            let cause = format!("ran out of time by {} ms", late.as_micros().div_ceil(1000));
            EarlyEnd::FlagFall(mover, Fault::new(Termination::Time, cause))
        })?;
        if choice.resigns {
            return Err(EarlyEnd::loss(mover, Termination::Resignation, "resigned"));
        }
        if !record.current().legal_moves().contains(&choice.best) {
            return Err(EarlyEnd::loss(mover, Termination::IllegalMove, "played an illegal move"));
        }
        let clock = clocks[mover].reading().map(|clock| clock.remaining);
        Ok((choice.best, MoveNote::Chosen { search, time, clock, details: String::new() }))
    }
}
