//! One `--engine`: from its keys to an entrant that can be started.

use std::time::Duration;

use super::DAY_IN_SECONDS;
use crate::arena::{EngineLimits, Entrant, Fingerprint, Starter, TimeControl};
use crate::cli::matches::keys::KeyValue;
use crate::game::{Effort, Fault, Game, GameEntry, OptionSpec, Player, Settings, Termination};
use crate::protocol::client::{Program, Protocol, Started, Timeouts};

const KEYS: &str =
    "cmd, player, name, arg, dir, proto, option.NAME, init, tc, movetime, nodes and depth";
const LIMIT_KEYS: [&str; 4] = ["tc", "movetime", "nodes", "depth"];
const PROTOCOLS: [(&str, Protocol); 3] =
    [("uci", Protocol::Uci), ("ugi", Protocol::Ugi), ("gtp", Protocol::Gtp)];
const DEFAULT_CLOCK: TimeControl = TimeControl {
    period: None,
    base: Duration::from_secs(10),
    increment: Duration::from_millis(100),
};

/// What the command line says of all engines.
pub(super) struct Shared {
    pub limits: EngineLimits,
    pub threads: Option<u16>,
    pub timeouts: Timeouts,
}

pub(in crate::cli::matches) struct Engine<G: Game> {
    name: Option<String>,
    built_in: Option<BuiltIn<G>>,
    /// For a built-in player, only the options and threads count.
    program: Program,
    limits: EngineLimits,
    notes: Vec<String>,
}

struct BuiltIn<G: Game> {
    name: &'static str,
    effort: Effort,
    create: fn() -> Box<dyn Player<G>>,
}

impl<G: Game> Engine<G> {
    pub(super) fn read(
        each: &[KeyValue],
        own: &[KeyValue],
        shared: &Shared,
        entry: &GameEntry<G>,
    ) -> Result<Self, String> {
        let protocol = if entry.speaks_uci() { Protocol::Uci } else { Protocol::Ugi };
        let program =
            Program { threads: shared.threads, ..Program::new(protocol, shared.timeouts) };
        let (limits, notes) = (shared.limits, Vec::new());
        let mut engine = Self { name: None, built_in: None, program, limits, notes };
        each.iter().try_for_each(|pair| engine.set(pair, entry))?;
        if has_any(own, &LIMIT_KEYS) {
            engine.limits = EngineLimits::default();
        }
        own.iter().try_for_each(|pair| engine.set(pair, entry))?;
        let keys: Vec<&str> = each.iter().chain(own).map(|pair| pair.key.as_str()).collect();
        if engine.limits == EngineLimits::default() && !keys.contains(&"tc") {
            engine.limits.time_control = Some(DEFAULT_CLOCK);
        }
        engine.check(&keys, entry)?;
        if engine.program.protocol == Protocol::Gtp {
            engine.fit_limits_to_gtp(own)?;
        }
        let speaks_ugi = engine.built_in.is_none() && engine.program.protocol == Protocol::Ugi;
        if speaks_ugi && engine.limits.count() > 1 {
            engine.notes.push("is sent several limits at once, where UGI provides for one".into());
        }
        Ok(engine)
    }

    fn fit_limits_to_gtp(&mut self, own: &[KeyValue]) -> Result<(), String> {
        if has_any(own, &["nodes", "depth"]) {
            return Err("GTP cannot limit nodes or depth; use arg= or init=".to_owned());
        }
        if (self.limits.nodes.take(), self.limits.depth.take()) != (None, None) {
            self.notes.push("speaks GTP, so no limit on nodes or depth applies to it".to_owned());
        }
        if !self.limits.is_in_plain_seconds() {
            self.notes.push(format!(
                "is held to {}, but GTP tells it only whole seconds, at least 1, and no increment",
                self.limits
            ));
        }
        Ok(())
    }

    fn set(&mut self, pair: &KeyValue, entry: &GameEntry<G>) -> Result<(), String> {
        let (program, limits, value) = (&mut self.program, &mut self.limits, pair.value.clone());
        match pair.key.as_str() {
            "cmd" => program.command = value.into(),
            "player" => {
                let player = entry.player(Some(&value)).map_err(|error| error.to_string())?;
                self.built_in = Some(BuiltIn {
                    name: player.name,
                    effort: player.effort,
                    create: player.create,
                });
            }
            "name" => self.name = Some(value).filter(|name| !name.trim().is_empty()),
            "arg" => program.arguments.push(value),
            "dir" => program.folder = Some(value.into()),
            "proto" => program.protocol = pair.choice(&PROTOCOLS)?,
            "init" => program.first_lines.push(value),
            "tc" if value == "inf" => (limits.time_control, limits.move_time) = (None, None),
            "tc" => {
                let clock = value.parse::<TimeControl>().map_err(|error| error.to_string())?;
                (limits.time_control, limits.move_time) = (Some(clock), None);
            }
            "movetime" => {
                let time = Duration::from_millis(pair.number(1..=1000 * DAY_IN_SECONDS)?);
                (limits.time_control, limits.move_time) = (None, Some(time));
            }
            "nodes" => limits.nodes = Some(pair.number(1..=u64::MAX)?),
            "depth" => limits.depth = Some(pair.number(1..=u32::MAX)?),
            key => {
                let name = key.strip_prefix("option.").ok_or_else(|| pair.unknown(KEYS))?;
                program.options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
                program.options.push((name.to_owned(), value));
            }
        }
        Ok(())
    }

    fn check(&self, keys: &[&str], entry: &GameEntry<G>) -> Result<(), String> {
        let program = &self.program;
        if self.built_in.is_some() {
            if let Some(key) =
                keys.iter().find(|key| ["cmd", "arg", "dir", "proto", "init"].contains(key))
            {
                return Err(format!(
                    "{key}= does not go with player=; each engine needs its own --engine"
                ));
            }
            let has_limit = self.limits != EngineLimits::default();
            return if has_limit {
                Ok(())
            } else {
                Err("a built-in player needs a limit".to_owned())
            };
        }
        let cause = match program.protocol {
            _ if program.command.as_os_str().is_empty() => "it needs cmd=PROGRAM or player=NAME",
            Protocol::Uci if !entry.speaks_uci() => "UCI is only for chess",
            Protocol::Gtp if G::NAME != "hex" => "GTP is only for Hex",
            Protocol::Gtp if !program.options.is_empty() => "GTP has no options; use init=COMMAND",
            Protocol::Uci | Protocol::Ugi if self.limits == EngineLimits::default() => {
                "with tc=inf it needs nodes= or depth="
            }
            _ => return Ok(()),
        };
        Err(cause.to_owned())
    }

    /// Its keys in a fixed order, so that two spellings of one engine give one text.
    pub fn text(&self) -> String {
        let Program { arguments, folder, protocol, first_lines, options, threads, .. } =
            &self.program;
        let mut words = vec![self.source()];
        words.extend(arguments.iter().map(|argument| word("arg", argument)));
        words.extend(folder.iter().map(|folder| word("dir", &folder.to_string_lossy())));
        let spoken =
            PROTOCOLS.iter().filter(|(_, other)| self.built_in.is_none() && other == protocol);
        words.extend(spoken.map(|(name, _)| word("proto", name)));
        words.extend(first_lines.iter().map(|line| word("init", line)));
        let mut options: Vec<String> =
            options.iter().map(|(name, value)| word(&format!("option.{name}"), value)).collect();
        options.sort();
        words.extend(options);
        words.extend(threads.map(|threads| format!("threads={threads}")));
        words.push(self.limits.to_string());
        words.join(" ")
    }

    fn source(&self) -> String {
        match &self.built_in {
            Some(player) => word("player", player.name),
            None => word("cmd", &self.program.command.to_string_lossy()),
        }
    }

    /// `None` for an outside engine, and otherwise whether the player searches.
    pub fn built_in_searches(&self) -> Option<bool> {
        self.built_in.as_ref().map(|player| player.effort != Effort::FIXED)
    }

    pub fn entrant(self, settings: Settings) -> Entrant<G> {
        let source = self.source();
        let Self { name, built_in, program, limits, notes } = self;
        let sets_seed = program.options.iter().any(|(name, _)| name.eq_ignore_ascii_case("Seed"));
        let takes_seed = built_in.is_some() && !sets_seed;
        let reports_time = built_in.is_none();
        let files = program.files().into_iter();
        let files = files.filter_map(|(name, path)| Fingerprint::of(name, path)).collect();
        let start: Box<Starter<G>> = match built_in {
            Some(player) => Box::new(move |_, _| player.start(&program)),
            None => Box::new(move |trial, halt| {
                let started = program.start(&settings, trial, halt)?;
                let file = program.command.file_stem().unwrap_or_default().to_string_lossy();
                let name = started.name.filter(|name| !name.is_empty()).unwrap_or(file.into());
                Ok(Started { name: Some(name), ..started })
            }),
        };
        Entrant { name, source, limits, takes_seed, reports_time, files, notes, start }
    }
}

impl<G: Game> BuiltIn<G> {
    fn start(&self, program: &Program) -> Result<Started<G>, Fault> {
        let mut player = (self.create)();
        let threads =
            program.threads.filter(|_| OptionSpec::find(&player.options(), "Threads").is_ok());
        let threads = threads.map(|threads| ("Threads".to_owned(), threads.to_string()));
        for (name, value) in threads.iter().chain(&program.options) {
            let refusal = |error| Fault::new(Termination::Crash, format!("says that {error}"));
            player.set_option(name, value).map_err(refusal)?;
        }
        let notices = player.take_notices();
        let notes = notices.iter().map(|notice| format!("says: {}", notice.text())).collect();
        Ok(Started { player, name: Some(self.name.to_owned()), notes })
    }
}

fn has_any(pairs: &[KeyValue], keys: &[&str]) -> bool {
    pairs.iter().any(|pair| keys.contains(&pair.key.as_str()))
}

fn word(key: &str, value: &str) -> String {
    if value.contains([' ', '"']) { format!("{key}={value:?}") } else { format!("{key}={value}") }
}
