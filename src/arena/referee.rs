//! Plays one game between two players, under the game's own rules.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::adjudication::{Adjudicator, Turn};
use super::clock::GameClock;
use super::search_notes::{Search, SearchTotals};
use super::{Convention, Entrant, EntrantKind, Plan};
use crate::game::{
    BySeat, Control, Ending, Fault, Game, Limits, MoveNote, PlayerError, Record, Request, Seat,
    Termination,
};
use crate::protocol::client::Contestant;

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

    /// Waits, and says whether the match is still going on.
    pub fn outlasts(&self, pause: Duration) -> bool {
        const SLICE: Duration = Duration::from_millis(50);
        let began = Instant::now();
        while !self.halt.is_stopped() {
            match pause.checked_sub(began.elapsed()) {
                Some(left) => std::thread::sleep(left.min(SLICE)),
                None => return true,
            }
        }
        false
    }

    /// Starts the clock for a move, unless the game was aborted.
    fn start_move(&self) -> Option<Control> {
        let mut current = self.current_move.lock().unwrap_or_else(PoisonError::into_inner);
        *current = Control::new();
        (!self.halt.is_stopped()).then(|| current.clone())
    }
}

pub(super) struct Referee<'a, G: Game> {
    pub plan: &'a Plan<G>,
    pub entrants: BySeat<&'a Entrant<G>>,
    pub players: BySeat<&'a mut dyn Contestant<G>>,
    pub abort: &'a Abort,
    /// Hears of each move, between one clock's stop and the other's start.
    pub on_move: &'a dyn Fn(G::Move, &MoveNote),
    pub searches: BySeat<SearchTotals>,
}

/// A game that was played to its end.
pub(super) struct Played<G: Game> {
    pub record: Record<G>,
    pub notes: Vec<MoveNote>,
    pub searches: BySeat<SearchTotals>,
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
                let ending = Ending::flag_fall(game, seat, &cause, self.plan.can_win);
                (Ending { termination, ..ending }, Some(seat), last_lines)
            }
        };
        Some(Played { record, notes, searches: self.searches, ending, offender, last_lines })
    }

    fn play_moves(
        &mut self,
        record: &mut Record<G>,
        notes: &mut Vec<MoveNote>,
    ) -> Result<Ending, EarlyEnd> {
        for seat in Seat::ALL {
            self.players[seat].new_game().map_err(|error| EarlyEnd::of_error(seat, error))?;
        }
        let (plan, entrants) = (self.plan, self.entrants);
        let clock = |seat: Seat| {
            GameClock::new(entrants[seat].limits, entrants[seat].margin, plan.convention)
        };
        let mut clocks = BySeat { first: clock(Seat::First), second: clock(Seat::Second) };
        let mut adjudicator = Adjudicator::new(plan.adjudication, plan.convention);
        if plan.convention == Some(Convention::Fastchess)
            && let Some(ending) = self.probe(record.current())
        {
            return Ok(ending);
        }
        loop {
            let mover = record.current().seat_to_move();
            let (played, note) = self.ask_for_move(record, mover, &mut clocks)?;
            record.play(played);
            (self.on_move)(played, &note);
            let (game, evaluation) = match note {
                MoveNote::Chosen { search, .. } => (record.current(), search.map(|it| it.0)),
                MoveNote::Book => (record.current(), None),
            };
            notes.push(note);
            let turn = Turn {
                mover,
                evaluation,
                is_zeroing: (plan.was_zeroing)(game),
                recorded_plies: record.moves().len() as u32,
                move_number: (plan.move_number)(game),
            };
            let certain = Ending::by_rules(game).or_else(|| self.probe(game));
            if let Some(ending) = certain.or_else(|| adjudicator.after_move(turn)) {
                return Ok(ending);
            }
            let limits = self.limits(mover, &clocks);
            self.players[mover].ponder(record, &limits).map_err(|it| EarlyEnd::Loss(mover, it))?;
        }
    }

    /// The tablebases' verdict. fastchess asks for it only after a capture or a pawn's move.
    fn probe(&self, game: &G) -> Option<Ending> {
        let (tables, rule) = self.plan.tablebase.as_ref()?;
        let is_due =
            self.plan.convention != Some(Convention::Fastchess) || (self.plan.was_zeroing)(game);
        is_due.then(|| rule.apply(tables.as_ref(), game)).flatten()
    }

    fn limits(&self, mover: Seat, clocks: &BySeat<GameClock>) -> Limits {
        let clocks = BySeat { first: clocks.first.reading(), second: clocks.second.reading() };
        Limits { clocks, ..self.entrants[mover].limits.fixed_limits() }
    }

    fn ask_for_move(
        &mut self,
        record: &Record<G>,
        mover: Seat,
        clocks: &mut BySeat<GameClock>,
    ) -> Result<(G::Move, MoveNote), EarlyEnd> {
        let (limits, kind) = (self.limits(mover, clocks), self.entrants[mover].kind);
        let control = self.abort.start_move().ok_or(EarlyEnd::Abort)?;
        let request = Request { control, ..Request::new(record, limits) };
        let mut report = None;
        let choice = self.players[mover].choose(&request, &mut |it| report = Some(it.clone()));
        let reported = report.as_ref().filter(|_| kind == EntrantKind::Outside);
        let time = reported.map_or_else(|| request.control.elapsed(), |report| report.elapsed);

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
        let search = report.as_ref().and_then(|it| Some((it.lines.first()?.evaluation, it.depth)));
        let mut details = String::new();
        if let Some(report) = report.as_ref().filter(|_| kind != EntrantKind::Instant) {
            let claims = self.players[mover].take_claims();
            let search = Search { game: record.current(), report, claims, time, clock };
            self.searches[mover].add(search.totals());
            details = search.details(self.plan.style.details.as_deref().unwrap_or_default());
        }
        Ok((choice.best, MoveNote::Chosen { search, time, clock, details }))
    }
}
