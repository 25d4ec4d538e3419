//! The client's side of UCI and of UGI, which differ only in a few words.

mod commands;
mod setup;

use std::time::{Duration, Instant};

use regex_lite::Regex;

use self::commands::go_line;
pub(super) use self::setup::start;
use super::info::Info;
use super::process::Process;
use super::{Claims, Contestant, Program, Protocol, Timeouts};
use crate::game::{
    Choice, Fault, Game, Limits, Player, PlayerError, Record, Report, Request, Seat, Termination,
};
use crate::view::Explanation;

/// Of the lines that a user's pattern picks, each move keeps the last so many.
const MOST_KEPT_LINES: usize = 64;
/// How long an engine that is out of time has to answer `stop`, and so be late but not stalled.
const TIME_TO_STOP: Duration = Duration::from_secs(1);

struct Engine<G: Game> {
    process: Process,
    protocol: Protocol,
    timeouts: Timeouts,
    /// The position that the engine takes `startpos` for, if we can be sure of it.
    start_text: Option<String>,
    shown: Option<Shown<G>>,
    ponders: bool,
    /// The reply that its last `bestmove` named.
    expected_reply: Option<String>,
    /// The reply that it is pondering on.
    pondered: Option<G::Move>,
    scores_for_first_seat: bool,
    kept_lines: Vec<Regex>,
    claims: Claims,
}

/// The game as last sent, so that each `position` line only adds to the one before.
struct Shown<G: Game> {
    record: Record<G>,
    line: String,
}

impl<G: Game> Engine<G> {
    fn new(process: Process, program: &Program) -> Self {
        Self {
            process,
            protocol: program.protocol,
            timeouts: program.timeouts,
            start_text: None,
            shown: None,
            ponders: false,
            expected_reply: None,
            pondered: None,
            scores_for_first_seat: program.scores_for_first_seat,
            kept_lines: program.kept_lines.clone(),
            claims: Claims::default(),
        }
    }

    fn greeting(&self) -> &'static str {
        if self.protocol == Protocol::Uci { "uci" } else { "ugi" }
    }

    fn new_game_request(&self) -> String {
        format!("{}newgame\nisready", self.greeting())
    }

    /// Sends `request`, and passes the lines before `answer` to `each`.
    fn ask(
        &mut self,
        request: &str,
        answer: &str,
        mut each: impl FnMut(&str),
    ) -> Result<(), Fault> {
        self.process.send(request)?;
        let deadline = Instant::now() + self.timeouts.reply;
        while let Some(line) = self.process.receive(deadline)? {
            if line == answer {
                return Ok(());
            }
            each(&line);
        }
        Err(self.process.silence(answer, self.timeouts.reply))
    }

    fn position_line(&mut self, record: &Record<G>) -> &str {
        let earlier =
            self.shown.take().filter(|old| record.moves().starts_with(old.record.moves()));
        let mut shown = earlier.unwrap_or_else(|| {
            let text = record.start().position_text();
            let line = if self.start_text.as_ref() == Some(&text) {
                "position startpos".to_owned()
            } else {
                format!("position fen {text}")
            };
            Shown { record: Record::new(record.start().clone()), line }
        });
        for &played in &record.moves()[shown.record.moves().len()..] {
            shown.line.push_str(if shown.record.moves().is_empty() { " moves " } else { " " });
            shown.line.push_str(&shown.record.current().move_text(played));
            shown.record.play(played);
        }
        &self.shown.insert(shown).line
    }

    /// Sends the position and `go`, and returns the moment from which the engine's clock runs.
    fn go(&mut self, record: &Record<G>, limits: &Limits, ponders: bool) -> Result<Instant, Fault> {
        self.process.skip_pending()?;
        let mut lines = go_line(limits, record.current().seat_to_move(), self.protocol);
        if ponders {
            lines.insert_str("go".len(), " ponder");
        }
        if self.protocol == Protocol::Ugi {
            self.show(record)?;
        } else {
            lines = [self.position_line(record), &lines].join("\n");
        }
        let started = Instant::now();
        self.process.send(&lines).map(|()| started)
    }

    /// UGI promises an `isready` after each position.
    fn show(&mut self, record: &Record<G>) -> Result<(), Fault> {
        let lines = [self.position_line(record), "isready"].join("\n");
        self.ask(&lines, "readyok", |_| {})
    }

    /// Starts the search for a move, and returns the moment from which the engine's clock runs.
    /// Ending a search on the wrong reply is part of the move's time.
    fn begin(&mut self, request: &Request<'_, G>) -> Result<Instant, Fault> {
        let (now, record) = (Instant::now(), request.record);
        match self.pondered {
            None => self.go(record, &request.limits, false),
            Some(reply) if record.moves().last() == Some(&reply) => {
                self.pondered = None;
                self.process.send("ponderhit").map(|()| now)
            }
            Some(_) => {
                self.stop_pondering(self.timeouts.for_move(request))?;
                self.go(record, &request.limits, false).map(|_| now)
            }
        }
    }

    fn stop_pondering(&mut self, time: Duration) -> Result<(), Fault> {
        if self.pondered.take().is_none() {
            return Ok(());
        }
        self.process.send("stop")?;
        let deadline = Instant::now() + time;
        while let Some(line) = self.process.receive(deadline)? {
            if best_move(&line).is_some() {
                return Ok(());
            }
        }
        Err(self.process.silence("bestmove to end its pondering", time))
    }

    /// Waits for `bestmove`, and returns its line. `on_score` hears of each exact score.
    fn search(
        &mut self,
        time: Duration,
        info: &mut Info,
        mut on_score: impl FnMut(&Info),
    ) -> Result<String, Fault> {
        let deadline = Instant::now() + time;
        while let Some(line) = self.process.receive(deadline)? {
            if self.kept_lines.iter().any(|pattern| pattern.is_match(&line)) {
                let kept = &mut self.claims.lines;
                kept.drain(..kept.len().saturating_sub(MOST_KEPT_LINES - 1));
                kept.push(line.clone());
            }
            if best_move(&line).is_some() {
                return Ok(line);
            }
            if info.read(line, self.protocol) {
                on_score(info);
            }
        }
        let mut fault = self.process.silence("bestmove", time);
        if fault.termination == Termination::Stall && self.answers_stop() {
            fault.termination = Termination::Time;
            fault.cause = format!("was still thinking after {:.2} s", time.as_secs_f64());
        }
        Err(fault)
    }

    fn answers_stop(&mut self) -> bool {
        let deadline = Instant::now() + TIME_TO_STOP;
        self.process.send("stop").is_ok()
            && std::iter::from_fn(|| self.process.receive(deadline).ok()?)
                .any(|line| line.starts_with("bestmove"))
    }
}

impl<G: Game> Player<G> for Engine<G> {
    fn new_game(&mut self) -> Result<(), PlayerError> {
        self.shown = None;
        Ok(self.ask(&self.new_game_request(), "readyok", |_| {})?)
    }

    fn choose(
        &mut self,
        request: &Request<'_, G>,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Choice<G::Move>, PlayerError> {
        let (started, game) = (self.begin(request)?, request.record.current());
        let is_negated = self.scores_for_first_seat && game.seat_to_move() == Seat::Second;
        self.claims = Claims::default();
        let mut info = Info::new(is_negated);
        let answer = self.search(self.timeouts.for_move(request), &mut info, |info| {
            // In a game the clock is running, so only the last report is made.
            if request.is_analysis {
                progress(&info.report(game, started.elapsed()));
            }
        })?;
        let mut report = info.report(game, started.elapsed());
        let text = best_move(&answer).unwrap_or_default();
        let best = game.parse_move(text).map_err(|_| self.process.illegal_move(text))?;
        for line in report.lines.iter_mut().filter(|line| line.moves.first() != Some(&best)) {
            line.moves = vec![best];
        }
        let reply = answer.split_ascii_whitespace().skip_while(|word| *word != "ponder").nth(1);
        self.expected_reply = reply.filter(|_| self.ponders).map(str::to_owned);
        self.claims.time = info.milliseconds.map(Duration::from_millis);
        self.claims.nodes_per_second = info.nodes_per_second;
        progress(&report);
        Ok(Choice::new(best))
    }

    /// A UGI engine may learn from being shown the finished game.
    fn game_over(&mut self, record: &Record<G>) -> Result<Option<Explanation>, PlayerError> {
        if self.protocol == Protocol::Ugi && record.current().outcome().is_some() {
            self.show(record)?;
        }
        Ok(None)
    }
}

impl<G: Game> Contestant<G> for Engine<G> {
    fn rename(&mut self, name: &str) {
        self.process.rename(name);
    }

    fn ponder(&mut self, record: &Record<G>, limits: &Limits) -> Result<(), Fault> {
        let reply = self.expected_reply.take();
        let Some(reply) = reply.and_then(|text| record.current().parse_move(&text).ok()) else {
            return Ok(());
        };
        let mut expected = record.clone();
        expected.play(reply);
        if expected.current().outcome().is_none() {
            self.go(&expected, limits, true)?;
            self.pondered = Some(reply);
        }
        Ok(())
    }

    fn rest(&mut self) -> Result<(), Fault> {
        self.stop_pondering(self.timeouts.reply)
    }

    fn take_claims(&mut self) -> Claims {
        std::mem::take(&mut self.claims)
    }
}

fn best_move(line: &str) -> Option<&str> {
    let mut words = line.split_ascii_whitespace();
    (words.next() == Some("bestmove")).then(|| words.next().unwrap_or_default())
}
