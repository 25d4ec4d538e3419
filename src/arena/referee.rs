//! Plays one game between two players, under the game's own rules.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::adjudication::{Adjudication, Adjudicator};
use super::clock::{Allowance, Timer};
use crate::game::{
    BySeat, Control, Ending, Fault, Game, Limits, MoveNote, Outcome, Player, PlayerError, Record,
    Request, Seat, Termination,
};

/// Lets another thread end the game that a referee is running.
pub(super) struct Whistle {
    halt: Control,
    current_move: Mutex<Control>,
}

impl Whistle {
    pub fn new(halt: Control) -> Self {
        Self { halt, current_move: Mutex::default() }
    }

    pub fn halt(&self) -> &Control {
        &self.halt
    }

    pub fn blow(&self) {
        self.halt.stop();
        self.current_move.lock().unwrap_or_else(PoisonError::into_inner).stop();
    }

    /// Starts the clock for a move, unless the whistle has gone.
    fn start_move(&self) -> Option<Control> {
        let mut current = self.current_move.lock().unwrap_or_else(PoisonError::into_inner);
        *current = Control::new();
        (!self.halt.is_stopped()).then(|| current.clone())
    }
}

pub(super) struct Referee<'a, G: Game> {
    pub players: BySeat<&'a mut dyn Player<G>>,
    pub allowances: BySeat<Allowance>,
    /// See [`Entrant::reports_time`](super::Entrant::reports_time).
    pub reports_time: BySeat<bool>,
    pub margin: Duration,
    pub adjudication: Adjudication,
    pub whistle: &'a Whistle,
}

/// A game that was played to its end.
pub(super) struct Played<G: Game> {
    pub record: Record<G>,
    pub notes: Vec<MoveNote>,
    pub ending: Ending,
    /// The last lines of a player that forfeited.
    pub last_lines: Vec<String>,
}

/// What ends a game before its rules or an adjudication do.
enum Stoppage {
    Loss(Seat, Fault),
    Whistle,
}

impl Stoppage {
    fn loss(seat: Seat, termination: Termination, cause: impl ToString) -> Self {
        Self::Loss(seat, Fault::new(termination, cause))
    }

    fn of_error(seat: Seat, error: PlayerError) -> Self {
        match error.downcast::<Fault>() {
            Ok(fault) => Self::Loss(seat, *fault),
            Err(error) => Self::loss(seat, Termination::Crash, format!("failed: {error}")),
        }
    }
}

impl<G: Game> Referee<'_, G> {
    /// Plays on from an opening. Returns `None` if the whistle ended the game.
    pub fn play(&mut self, mut record: Record<G>) -> Option<Played<G>> {
        let mut notes = vec![MoveNote::Book; record.moves().len()];
        let (ending, last_lines) = match self.play_moves(&mut record, &mut notes) {
            // A move that was hurried by the whistle may have decided the game.
            _ if self.whistle.halt.is_stopped() => return None,
            Err(Stoppage::Whistle) => return None,
            Ok(ending) => (ending, Vec::new()),
            Err(Stoppage::Loss(loser, Fault { termination, cause, last_lines })) => {
                let reason = format!("{} {cause}", record.current().view().sides[loser]);
                (Ending { outcome: Outcome::Win(!loser), termination, reason }, last_lines)
            }
        };
        Some(Played { record, notes, ending, last_lines })
    }

    fn play_moves(
        &mut self,
        record: &mut Record<G>,
        notes: &mut Vec<MoveNote>,
    ) -> Result<Ending, Stoppage> {
        for seat in Seat::ALL {
            self.players[seat].new_game().map_err(|error| Stoppage::of_error(seat, error))?;
        }
        let timer = |seat| Timer::new(self.allowances[seat], self.margin);
        let mut timers = BySeat { first: timer(Seat::First), second: timer(Seat::Second) };
        let mut adjudicator = Adjudicator::new(self.adjudication);
        loop {
            let mover = record.current().seat_to_move();
            let (played, note) = self.ask_for_move(record, mover, &mut timers)?;
            record.play(played);
            notes.push(note);
            let evaluation = match note {
                MoveNote::Chosen { search: Some((evaluation, _)), .. } => Some(evaluation),
                _ => None,
            };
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
        timers: &mut BySeat<Timer>,
    ) -> Result<(G::Move, MoveNote), Stoppage> {
        let clocks = BySeat { first: timers.first.reading(), second: timers.second.reading() };
        let limits = Limits { clocks, ..self.allowances[mover].fixed_limits() };
        let control = self.whistle.start_move().ok_or(Stoppage::Whistle)?;
        let request = Request { control, ..Request::new(record, limits) };
        let (mut search, mut reported_time) = (None, None);
        let choice = self.players[mover].choose(&request, &mut |report| {
            search = report.lines.first().map(|line| (line.evaluation, report.depth));
            reported_time = self.reports_time[mover].then_some(report.elapsed);
        });
        let time = reported_time.unwrap_or_else(|| request.control.elapsed());

        let choice = choice.map_err(|error| Stoppage::of_error(mover, error))?;
        timers[mover].charge(time).map_err(|late| {
            let cause = format!("ran out of time by {} ms", late.as_micros().div_ceil(1000));
            Stoppage::loss(mover, Termination::Time, cause)
        })?;
        if choice.resigns {
            return Err(Stoppage::loss(mover, Termination::Resignation, "resigned"));
        }
        if !record.current().legal_moves().contains(&choice.best) {
            return Err(Stoppage::loss(mover, Termination::IllegalMove, "played an illegal move"));
        }
        let clock = timers[mover].reading().map(|clock| clock.remaining);
        Ok((choice.best, MoveNote::Chosen { search, time, clock }))
    }
}
