//! Starting an engine: the handshake, its options and its trial search.

use std::time::{Duration, Instant};

use super::commands::set_option_line;
use super::{Engine, best_move};
use crate::game::{Fault, Game, Limits, OptionKind, OptionSpec, Record, Settings, Termination};
use crate::protocol::client::info::{declared_option, reported_error};
use crate::protocol::client::process::Process;
use crate::protocol::client::{Program, Protocol, Started, failed_trial, trial_limits};
use crate::view::excerpt;

/// A trial search is sent `stop` after this long. It tests the setup, and not the timekeeping.
const TRIAL_TIME: Duration = Duration::from_secs(1);

pub(in crate::protocol::client) fn start<G: Game>(
    process: Process,
    program: &Program,
    settings: &Settings,
    trial: Option<Limits>,
) -> Result<Started<G>, Fault> {
    let (protocol, mut engine) = (program.protocol, Engine::new(process, program));
    program.first_lines.iter().try_for_each(|line| engine.process.send(line))?;
    let (mut name, mut declared) = (None, Vec::new());
    let greeting = engine.greeting();
    engine.ask_strictly(greeting, &format!("{greeting}ok"), "reported an error", |line| {
        name = line.strip_prefix("id name ").map(str::to_owned).or(name.take());
        declared.extend(declared_option(line));
    })?;
    let mut notes = engine.configure(&declared, program, settings)?;
    notes.extend(untold_rules::<G>(&declared, settings));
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
    Ok(Started { player: Box::new(engine), name, notes })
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

    /// Sets the options that stand for the rules, then the user's. Returns notes on those skipped.
    fn configure(
        &mut self,
        declared: &[OptionSpec],
        program: &Program,
        settings: &Settings,
    ) -> Result<Vec<String>, Fault> {
        let has = |name| OptionSpec::find(declared, name).is_ok();
        let size = settings.size.map(|size| {
            if size.columns == size.rows { size.rows.to_string() } else { size.to_string() }
        });
        let wanted = [
            ("Size", size),
            ("Line", settings.line.map(|line| line.to_string())),
            ("Swap", settings.swap.then(|| true.to_string())),
            ("Threads", program.threads.map(|threads| threads.to_string())),
            ("Ponder", program.ponders.then(|| true.to_string())),
        ];
        let wanted = wanted.into_iter().filter(|(name, _)| has(name));
        let required = [("UCI_Chess960", settings.chess960.then(|| true.to_string()))];
        let ours = wanted.chain(required).filter_map(|(name, value)| Some((name, value?, false)));
        let is_unpressed = |(name, value): &&(String, String)| {
            value == "false"
                && OptionSpec::find(declared, name).is_ok_and(|it| it.kind == OptionKind::Button)
        };
        let users = program.options.iter().filter(|option| !is_unpressed(option));
        let users =
            users.map(|(name, value)| (&name[..], value.clone(), program.skips_bad_options));
        let mut notes = Vec::new();
        for (name, value, may_skip) in ours.chain(users) {
            match set_option_line(declared, name, &value) {
                Ok(line) => self.process.send(&line)?,
                Err(cause) if may_skip => notes.push(format!("{cause}, so that is skipped")),
                Err(cause) => return Err(Fault::new(Termination::Crash, cause)),
            }
        }
        self.ponders = program.ponders && has("Ponder");
        if self.ponders != program.ponders {
            notes.push("has no option Ponder, so it does not ponder".to_owned());
        }
        let known = Settings { size: settings.size.filter(|_| has("Size")), ..*settings };
        let start = G::start(&known).ok().filter(|_| !settings.chess960);
        self.start_text = start.map(|start| start.position_text());
        Ok(notes)
    }

    fn trial(&mut self, record: &Record<G>, limits: &Limits) -> Result<(), Fault> {
        self.ask_strictly(&self.new_game_request(), "readyok", "reported an error", |_| {})?;
        self.go(record, limits, false)?;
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
}
