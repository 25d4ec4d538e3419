//! The client's side of UCI and of UGI, which differ only in a few words.

use std::fmt::Write;
use std::time::{Duration, Instant};

use super::info::{declared_option, reported_error, score_and_depth};
use super::process::Process;
use super::{Program, Protocol, Started, Timeouts, failed_trial, trial_limits};
use crate::game::{
    Choice, Evaluation, Fault, Game, Limits, Line, OptionKind, OptionSpec, OptionValue, Player,
    PlayerError, Record, Report, Request, Seat, Settings, Termination,
};
use crate::view::{Explanation, excerpt};

/// How long an engine that is out of time has to answer `stop`, and so be late but not stalled.
const TIME_TO_STOP: Duration = Duration::from_secs(1);
/// A trial search is sent `stop` after this long. It tests the setup, and not the timekeeping.
const TRIAL_TIME: Duration = Duration::from_secs(1);

struct Engine<G: Game> {
    process: Process,
    protocol: Protocol,
    timeouts: Timeouts,
    /// The position that the engine takes `startpos` for, if we can be sure of it.
    start_text: Option<String>,
    shown: Option<Shown<G>>,
}

/// The game as last sent, so that each `position` line only adds to the one before.
struct Shown<G: Game> {
    record: Record<G>,
    line: String,
}

pub(super) fn start<G: Game>(
    process: Process,
    program: &Program,
    settings: &Settings,
    trial: Option<Limits>,
) -> Result<Started<G>, Fault> {
    let (protocol, timeouts) = (program.protocol, program.timeouts);
    let mut engine = Engine { process, protocol, timeouts, start_text: None, shown: None };
    program.first_lines.iter().try_for_each(|line| engine.process.send(line))?;
    let (mut name, mut declared) = (None, Vec::new());
    let greeting = engine.greeting();
    engine.ask_strictly(greeting, &format!("{greeting}ok"), "reported an error", |line| {
        name = line.strip_prefix("id name ").map(str::to_owned).or(name.take());
        declared.extend(declared_option(line));
    })?;
    engine.configure(&declared, program, settings)?;
    engine.ask_strictly("isready", "readyok", "refused its settings", |_| {})?;
    // Only chess engines speak UCI, but a UGI engine may be for any game.
    if let (Protocol::Ugi, Ok(start)) = (protocol, G::start(settings)) {
        let request = format!("position fen {}\nisready", start.position_text());
        let failure = format!("does not seem to play {}", G::NAME);
        engine.ask_strictly(&request, "readyok", &failure, |_| {})?;
    }
    if let (Some(limits), Ok(start)) = (trial, G::start(settings)) {
        engine.trial(&Record::new(start), &trial_limits(limits)).map_err(failed_trial)?;
    }
    Ok(Started { player: Box::new(engine), name, notes: untold_rules::<G>(&declared, settings) })
}

/// Notes on the rules that no position shows, and for which the engine has no option.
fn untold_rules<G: Game>(declared: &[OptionSpec], settings: &Settings) -> Vec<String> {
    let usual = G::start(&Settings { line: None, ..*settings });
    let is_usual_line = usual.is_ok_and(|usual| usual.settings().line == settings.line);
    [("Line", "--line", !is_usual_line), ("Swap", "--swap", settings.swap)]
        .into_iter()
        .filter(|&(name, _, is_set)| is_set && OptionSpec::find(declared, name).is_err())
        .map(|(name, flag, _)| format!("has no option {name}, so it is not told of {flag}"))
        .collect()
}

impl<G: Game> Engine<G> {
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

    /// As [`Engine::ask`], but an error that the engine reports is a fault, introduced by `failure`.
    fn ask_strictly(
        &mut self,
        request: &str,
        answer: &str,
        failure: &str,
        mut each: impl FnMut(&str),
    ) -> Result<(), Fault> {
        let mut first_error = None;
        let answered = self.ask(request, answer, |line| {
            first_error = first_error.take().or(reported_error(line).map(excerpt));
            each(line);
        });
        first_error.map_or(answered, |error| {
            Err(self.process.fault(Termination::Crash, format!("{failure}: {error}")))
        })
    }

    /// Sets the options that stand for the rules, then the user's.
    fn configure(
        &mut self,
        declared: &[OptionSpec],
        program: &Program,
        settings: &Settings,
    ) -> Result<(), Fault> {
        let has = |name| OptionSpec::find(declared, name).is_ok();
        let size = settings.size.map(|size| {
            if size.columns == size.rows { size.rows.to_string() } else { size.to_string() }
        });
        let wanted = [
            ("Size", size),
            ("Line", settings.line.map(|line| line.to_string())),
            ("Swap", settings.swap.then(|| true.to_string())),
            ("Threads", program.threads.map(|threads| threads.to_string())),
        ];
        let wanted = wanted.into_iter().filter(|(name, _)| has(name));
        let required = [("UCI_Chess960", settings.chess960.then(|| true.to_string()))];
        let ours = wanted.chain(required).filter_map(|(name, value)| Some((name.into(), value?)));
        for (name, value) in ours.chain(program.options.iter().cloned()) {
            let line = set_option_line(declared, &name, &value);
            self.process.send(&line.map_err(|cause| Fault::new(Termination::Crash, cause))?)?;
        }
        let known = Settings { size: settings.size.filter(|_| has("Size")), ..*settings };
        let start = G::start(&known).ok().filter(|_| !settings.chess960);
        self.start_text = start.map(|start| start.position_text());
        Ok(())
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
    fn go(&mut self, record: &Record<G>, limits: &Limits) -> Result<Instant, Fault> {
        self.process.skip_pending()?;
        let mut lines = go_line(limits, record.current().seat_to_move(), self.protocol);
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

    fn trial(&mut self, record: &Record<G>, limits: &Limits) -> Result<(), Fault> {
        self.ask_strictly(&self.new_game_request(), "readyok", "reported an error", |_| {})?;
        self.go(record, limits)?;
        if let Some(text) = self.trial_move(TRIAL_TIME)? {
            let parsed = record.current().parse_move(&text);
            return parsed.map(drop).map_err(|_| self.process.illegal_move(&text));
        }
        // A search that is stopped may have no move yet.
        self.process.send("stop")?;
        let answer = self.trial_move(self.timeouts.reply)?;
        answer.map(drop).ok_or_else(|| self.process.silence("bestmove", self.timeouts.reply))
    }

    /// The word after `bestmove`, if that comes in time and with no error before it.
    fn trial_move(&mut self, time: Duration) -> Result<Option<String>, Fault> {
        let deadline = Instant::now() + time;
        while let Some(line) = self.process.receive(deadline)? {
            if let Some(error) = reported_error(&line) {
                let cause = format!("reported an error: {}", excerpt(error));
                return Err(self.process.fault(Termination::Crash, cause));
            }
            if let Some(text) = best_move(&line) {
                return Ok(Some(text.to_owned()));
            }
        }
        Ok(None)
    }

    /// Waits for `bestmove`. Returns the word after it, and the last exact score with its depth.
    fn search(&mut self, time: Duration) -> Result<(String, Option<(Evaluation, u32)>), Fault> {
        let deadline = Instant::now() + time;
        let mut scored = None;
        while let Some(line) = self.process.receive(deadline)? {
            if let Some(text) = best_move(&line) {
                return Ok((text.to_owned(), scored));
            }
            scored = score_and_depth(&line, self.protocol).or(scored);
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
        let started = self.go(request.record, &request.limits)?;
        let (text, scored) = self.search(self.timeouts.for_move(request))?;
        let (game, elapsed) = (request.record.current(), started.elapsed());
        let best = game.parse_move(&text).map_err(|_| self.process.illegal_move(&text))?;
        let lines = Vec::from_iter(scored.map(|(evaluation, _)| Line::new(evaluation, vec![best])));
        progress(&Report::new(scored.map_or(0, |(_, depth)| depth), 0, elapsed, lines));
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

fn best_move(line: &str) -> Option<&str> {
    let mut words = line.split_ascii_whitespace();
    (words.next() == Some("bestmove")).then(|| words.next().unwrap_or_default())
}

/// A mistyped option would otherwise go unnoticed, and spoil the whole match.
fn set_option_line(declared: &[OptionSpec], name: &str, value: &str) -> Result<String, String> {
    let option = OptionSpec::find(declared, name).map_err(|_| {
        let names: Vec<String> = declared.iter().map(|option| excerpt(&option.name)).collect();
        let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        format!("has no option '{}' (it has {names})", excerpt(name))
    })?;
    let value = match option.parse(value).map_err(|error| format!("says that {error}"))? {
        OptionValue::Pressed => return Ok(format!("setoption name {}", option.name)),
        OptionValue::Flag(flag) => flag.to_string(),
        OptionValue::Text(choice) if matches!(option.kind, OptionKind::Combo(..)) => choice,
        OptionValue::Number(_) | OptionValue::Text(_) => value.trim().to_owned(),
    };
    Ok(format!("setoption name {} value {value}", option.name))
}

fn go_line(limits: &Limits, mover: Seat, protocol: Protocol) -> String {
    let mut line = "go".to_owned();
    let mut add = |prefix: &str, key: &str, value: Option<u128>| {
        if let Some(value) = value {
            // Writing to a string cannot fail.
            let _ = write!(line, " {prefix}{key} {value}");
        }
    };
    let prefixes = if protocol == Protocol::Uci { ["w", "b"] } else { ["p1", "p2"] };
    let own = limits.clocks[mover];
    // UGI needs both clocks, so an opponent that has none is given the mover's.
    let stand_in = own.filter(|_| protocol == Protocol::Ugi);
    let clocks = Seat::ALL.map(|seat| own.and(limits.clocks[seat]).or(stand_in));
    for (prefix, clock) in prefixes.into_iter().zip(clocks) {
        // Some engines take a time of 0 for no limit at all.
        add(prefix, "time", clock.map(|clock| clock.remaining.as_millis().max(1)));
    }
    for (prefix, clock) in prefixes.into_iter().zip(clocks) {
        add(prefix, "inc", clock.map(|clock| clock.increment.as_millis()));
    }
    if protocol == Protocol::Uci {
        add("", "movestogo", own.and_then(|clock| clock.moves_to_go).map(u128::from));
    }
    add("", "movetime", limits.move_time.map(|time| time.as_millis()));
    add("", "depth", limits.depth.map(u128::from));
    add("", "nodes", limits.nodes.map(u128::from));
    line
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{BySeat, Clock};

    #[test]
    fn an_engine_hears_of_clocks_only_if_it_has_one() {
        let (remaining, increment) = (Duration::from_secs(2), Duration::from_millis(10));
        let first = Some(Clock { remaining, increment, moves_to_go: Some(7) });
        let mut limits = Limits { clocks: BySeat { first, second: first }, ..Limits::default() };
        assert_eq!(
            go_line(&limits, Seat::First, Protocol::Uci),
            "go wtime 2000 btime 2000 winc 10 binc 10 movestogo 7"
        );
        limits.clocks.second = None;
        assert_eq!(
            go_line(&limits, Seat::First, Protocol::Ugi),
            "go p1time 2000 p2time 2000 p1inc 10 p2inc 10"
        );
        limits.nodes = Some(5);
        assert_eq!(go_line(&limits, Seat::Second, Protocol::Uci), "go nodes 5");
    }
}
