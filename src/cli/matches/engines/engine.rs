//! One `--engine`: its keys, and whether they make sense together.

use std::path::PathBuf;
use std::time::Duration;

use super::DAY_IN_SECONDS;
use crate::arena::{EngineLimits, TimeControl};
use crate::cli::matches::keys::KeyValue;
use crate::game::{Effort, Game, GameEntry, Player};
use crate::protocol::client::{Program, Protocol, Timeouts};

const KEYS: &str = "cmd, player, name, arg, dir, proto, option.NAME, init, tc, movetime, nodes, \
                    depth, margin, ponder, restart, whitepov and stderr";
const OUTSIDE_KEYS: [&str; 7] = ["cmd", "arg", "dir", "proto", "init", "whitepov", "stderr"];
const LIMIT_KEYS: [&str; 4] = ["tc", "movetime", "nodes", "depth"];
const PROTOCOLS: [(&str, Protocol); 3] =
    [("uci", Protocol::Uci), ("ugi", Protocol::Ugi), ("gtp", Protocol::Gtp)];
const DEFAULT_CLOCK: TimeControl = TimeControl {
    period: None,
    base: Duration::from_secs(10),
    increment: Duration::from_millis(100),
};

/// What the command line says of all engines.
pub(in crate::cli) struct Shared {
    limits: EngineLimits,
    threads: Option<u16>,
    timeouts: Timeouts,
    pub ponders: bool,
    pub skips_bad_options: bool,
}

impl Shared {
    pub fn new(limits: EngineLimits, threads: Option<u16>, timeouts: Timeouts) -> Self {
        Self { limits, threads, timeouts, ponders: false, skips_bad_options: false }
    }
}

pub(in crate::cli) struct Engine<G: Game> {
    pub(super) name: Option<String>,
    pub(super) built_in: Option<BuiltIn<G>>,
    /// For a built-in player, only the options, whether bad ones are skipped, the threads and the margin count.
    pub program: Program,
    pub(super) limits: EngineLimits,
    pub(super) notes: Vec<String>,
    pub(super) restarts: bool,
    pub errors_path: Option<PathBuf>,
    has_own_margin: bool,
}

pub(super) struct BuiltIn<G: Game> {
    pub name: &'static str,
    effort: Effort,
    pub create: fn() -> Box<dyn Player<G>>,
}

impl<G: Game> Engine<G> {
    pub fn read(
        each: &[KeyValue],
        own: &[KeyValue],
        shared: &Shared,
        entry: &GameEntry<G>,
    ) -> Result<Self, String> {
        let protocol = if entry.speaks_uci() { Protocol::Uci } else { Protocol::Ugi };
        let Shared { limits, threads, timeouts, ponders, skips_bad_options } = *shared;
        let program =
            Program { threads, ponders, skips_bad_options, ..Program::new(protocol, timeouts) };
        let (name, built_in, notes, restarts, errors_path, has_own_margin) = Default::default();
        let mut engine =
            Self { name, built_in, program, limits, notes, restarts, errors_path, has_own_margin };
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
        let can_ponder = engine.built_in.is_none() && engine.program.protocol == Protocol::Uci;
        if engine.program.ponders && !can_ponder {
            engine.program.ponders = false;
            engine.notes.push("does not ponder, which only outside UCI engines can".to_owned());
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
            "margin" => {
                program.timeouts.margin =
                    Duration::from_millis(pair.number(0..=1000 * DAY_IN_SECONDS)?);
                self.has_own_margin = true;
            }
            "ponder" => program.ponders = pair.flag()?,
            "restart" => self.restarts = pair.flag()?,
            "whitepov" => program.scores_for_first_seat = pair.flag()?,
            "stderr" => self.errors_path = Some(value.into()),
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
            if let Some(key) = keys.iter().find(|key| OUTSIDE_KEYS.contains(key)) {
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
        let margin = self.program.timeouts.margin.as_millis();
        words.extend(self.has_own_margin.then(|| format!("margin={margin}")));
        let Program { ponders, scores_for_first_seat, .. } = self.program;
        let flags =
            [("ponder", ponders), ("restart", self.restarts), ("whitepov", scores_for_first_seat)];
        words.extend(flags.iter().filter(|(_, is_set)| *is_set).map(|(key, _)| word(key, "true")));
        words.join(" ")
    }

    /// The CPUs that it keeps busy.
    pub fn threads(&self) -> usize {
        let option =
            self.program.options.iter().find(|(name, _)| name.eq_ignore_ascii_case("Threads"));
        let own = option.and_then(|(_, value)| value.trim().parse().ok());
        own.or(self.program.threads).map_or(1, usize::from).max(1)
    }

    pub(super) fn source(&self) -> String {
        match &self.built_in {
            Some(player) => word("player", player.name),
            None => word("cmd", &self.program.command.to_string_lossy()),
        }
    }

    /// `None` for an outside engine, and otherwise whether the player searches.
    pub fn built_in_searches(&self) -> Option<bool> {
        self.built_in.as_ref().map(|player| player.effort != Effort::FIXED)
    }
}

fn has_any(pairs: &[KeyValue], keys: &[&str]) -> bool {
    pairs.iter().any(|pair| keys.contains(&pair.key.as_str()))
}

fn word(key: &str, value: &str) -> String {
    if value.contains([' ', '"']) { format!("{key}={value:?}") } else { format!("{key}={value}") }
}
