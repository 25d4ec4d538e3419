//! What each of their options becomes.

use std::fmt::Display;

use super::refusal::refusal;
use super::{Group, engines, number, unsupported};
use crate::arena::Convention::{self, Cutechess, Fastchess};
use crate::game::today;
use crate::view::excerpt;

const NO_WORDS: [&str; 0] = [];
/// In the order in which fastchess writes them.
const DETAILS: [&str; 8] =
    ["timeleft", "latency", "nodes", "seldepth", "nps", "hashfull", "tbhits", "pv"];

pub(super) struct Translation {
    convention: Convention,
    ours: Vec<Group>,
    engines: Vec<Vec<String>>,
    each: Vec<String>,
    rounds: u64,
    /// The games of each encounter, and of each opening.
    games: u64,
    repeat: u64,
    tournament: String,
    seeds: u64,
    policy: String,
    /// The longest wait for an answer, in milliseconds.
    timeout: u64,
}

impl Translation {
    /// Starts from their defaults.
    pub fn new(convention: Convention) -> Self {
        let (rounds, games) = if convention == Fastchess { (2, 2) } else { (1, 1) };
        let (ours, engines, each, tournament, policy) = Default::default();
        let mut defaults = Self {
            convention,
            ours,
            engines,
            each,
            rounds,
            games,
            repeat: 1,
            tournament,
            seeds: 1,
            policy,
            timeout: 60_000,
        };
        defaults.set("--like", convention.name());
        defaults.set("--output", convention.name());
        defaults.set("--rating-interval", if convention == Fastchess { 10 } else { 0 });
        defaults.set("--margin", 0);
        defaults.set("--move-timeout", 86_400);
        defaults.set("--random-plies", 0);
        ["--stop-on-crash", "--skip-bad-options", "--comments"]
            .into_iter()
            .for_each(|it| defaults.flag(it));
        defaults
    }

    pub fn of(mut self, theirs: &[Group]) -> Result<Vec<Group>, String> {
        for group in theirs {
            self.add(group).map_err(|cause| format!("{}: {cause}", excerpt(&group.name)))?;
        }
        self.schedule();
        self.set("--timeout", self.timeout.div_ceil(1000));
        let engines = engines::keys(&self.engines, &self.each, self.convention)?;
        Ok(engines.into_iter().map(|keys| Group::new("--engine", keys)).chain(self.ours).collect())
    }

    fn unset(&mut self, flag: &str) {
        self.ours.retain(|group| group.flag() != flag);
    }

    fn flag(&mut self, flag: &str) {
        self.list(flag, NO_WORDS);
    }

    fn list(&mut self, flag: &str, words: impl IntoIterator<Item = impl ToString>) {
        self.unset(flag);
        self.ours.push(Group::new(flag, words));
    }

    fn set(&mut self, flag: &str, value: impl Display) {
        self.unset(flag);
        self.repeated(flag, value);
    }

    /// The value is joined on, so that it is never taken for an option.
    fn repeated(&mut self, flag: &str, value: impl Display) {
        self.ours.push(Group::new(&format!("{flag}={value}"), NO_WORDS));
    }

    fn add(&mut self, group: &Group) -> Result<(), String> {
        let words: Vec<&str> = group.words.iter().map(String::as_str).collect();
        let after = |defaults: &[&'static str]| [defaults, &words].concat();
        let is_cutechess = self.convention == Cutechess;
        match (&group.name[..], &words[..]) {
            ("-engine", [_, ..]) => self.engines.push(group.words.clone()),
            ("-each", _) => self.each.extend_from_slice(&group.words),
            ("-quick", _) => self.quick(group)?,

            ("-rounds", _) => self.rounds = group.count()?,
            ("-games", _) => self.games = group.count()?,
            ("-repeat", _) => {
                let count = if words.is_empty() { 2 } else { group.count()? };
                *(if is_cutechess { &mut self.repeat } else { &mut self.games }) = count;
            }
            ("-tournament", [kind @ ("roundrobin" | "round-robin" | "gauntlet" | "swiss")]) => {
                self.tournament = (*kind).to_owned();
            }
            ("-seeds", _) => self.seeds = group.number()?,
            ("-noswap", []) => self.flag("--same-sides"),
            ("-reverse", []) => self.flag("--reverse"),
            ("-variant", ["standard"]) => self.unset("--chess960"),
            ("-variant", ["fischerandom"]) => self.flag("--chess960"),
            ("-openings", _) => group.pairs().try_for_each(|pair| self.opening_key(pair))?,
            ("-srand", _) => self.set("--seed", group.number::<u64>()?),

            ("-draw", _) if is_cutechess && words.contains(&"movenumber=0") => self.unset("--draw"),
            ("-draw", _) => self.list("--draw", after(&["movenumber=0", "movecount=1", "score=0"])),
            ("-resign", _) if is_cutechess && words.contains(&"movecount=0") => {
                self.unset("--resign")
            }
            ("-resign", _) => self.list("--resign", after(&["movecount=1", "score=0"])),
            ("-maxmoves", ["0"]) if is_cutechess => self.unset("--maxmoves"),
            ("-maxmoves", _) => self.set("--maxmoves", group.value()?),
            ("-tb", _) => self.set(
                "--syzygy",
                group.value()?.replace(';', if cfg!(windows) { ";" } else { ":" }),
            ),
            ("-tbpieces", ["0"]) => self.unset("--syzygy-pieces"),
            ("-tbpieces", _) => self.set("--syzygy-pieces", group.value()?),
            ("-tbignore50", []) => self.flag("--syzygy-ignore-50"),
            ("-tbadjudicate", ["BOTH"]) => self.set("--syzygy-results", "all"),
            ("-tbadjudicate", ["WIN_LOSS"]) => self.set("--syzygy-results", "wins"),
            ("-tbadjudicate", ["DRAW"]) => self.set("--syzygy-results", "draws"),
            ("-sprt", _) if is_cutechess => self.list("--sprt", after(&["model=logistic"])),
            ("-sprt", _) => self.list("--sprt", &words),

            ("-concurrency", _) => self.concurrency(group.number()?),
            ("-use-affinity", _) => self.list("--pin", &words),
            ("-recover", []) => self.unset("--stop-on-crash"),
            ("-testEnv", []) => self.unset("--skip-bad-options"),
            ("-wait", _) => self.set("--wait", group.value()?),
            ("-startup-ms" | "-ucinewgame-ms" | "-ping-ms", _) => {
                self.timeout = self.timeout.max(group.number()?);
            }
            // More games than CPUs may run at once, and each is saved as it ends.
            ("-force-concurrency", []) | ("-autosaveinterval", [_]) => {}

            ("-pgnout", _) => self.file(group, "pgn")?,
            ("-epdout", _) => self.file(group, "epd")?,
            ("-log", _) => self.log(group)?,
            ("-debug", [] | ["all"]) => self.set("--log", "/dev/stdout"),
            ("-event", [_, ..]) => self.set("--event", words.join(" ")),
            ("-site", [_, ..]) => self.set("--site", words.join(" ")),
            ("-output", ["format=fastchess"]) => self.set("--output", "fastchess"),
            ("-output", ["format=cutechess"]) => self.set("--output", "cutechess"),
            ("-report", ["penta=true"]) => self.unset("--trinomial"),
            ("-report", ["penta=false"]) => self.flag("--trinomial"),
            ("-ratinginterval", _) => self.set("--rating-interval", group.number::<u64>()?),
            ("-scoreinterval", _) => self.set("--score-interval", group.number::<u64>()?),
            ("-crc32", ["pgn=true"]) => self.flag("--crc32"),
            ("-crc32", ["pgn=false"]) => self.unset("--crc32"),
            _ => return Err(refusal(group)),
        }
        Ok(())
    }

    /// Zero or less leaves so many CPUs free.
    fn concurrency(&mut self, count: i64) {
        let cpus = std::thread::available_parallelism().map_or(1, |cpus| cpus.get() as i64);
        self.set("--concurrency", if count > 0 { count } else { (cpus + count).max(1) });
    }

    fn quick(&mut self, group: &Group) -> Result<(), String> {
        for (key, value) in group.pairs() {
            match key {
                "cmd" => self.engines.push(vec![
                    format!("cmd={value}"),
                    format!("name={value}"),
                    "tc=10+0.1".to_owned(),
                ]),
                "book" => [("file", value), ("order", "random")]
                    .into_iter()
                    .try_for_each(|it| self.opening_key(it))?,
                _ => return Err(unsupported(key, value)),
            }
        }
        (self.rounds, self.games) = (25_000, 2);
        self.concurrency(-2);
        self.unset("--stop-on-crash");
        self.list("--draw", ["movenumber=30", "movecount=8", "score=8"]);
        self.set("--output", "cutechess");
        Ok(())
    }

    fn opening_key(&mut self, (key, value): (&str, &str)) -> Result<(), String> {
        match (key, value) {
            ("file", _) => {
                self.unset("--random-plies");
                self.set("--openings", value);
            }
            // A book's contents tell its format.
            ("format", "epd" | "pgn") => {}
            ("order", "random") => self.flag("--shuffle"),
            ("order", "sequential") => self.unset("--shuffle"),
            ("plies", _) if number::<i64>(value)? < 0 => self.unset("--opening-plies"),
            ("plies", _) => self.set("--opening-plies", value),
            ("start", _) => self.set("--opening-start", value),
            ("policy", "default" | "encounter" | "round") => self.policy = value.to_owned(),
            _ => return Err(unsupported(key, value)),
        }
        Ok(())
    }

    /// `-pgnout` or `-epdout`, in either's spelling.
    fn file(&mut self, group: &Group, extension: &str) -> Result<(), String> {
        let (flag, is_pgn) = (format!("--{extension}out"), extension == "pgn");
        self.set(&flag, format!("fastchess_{}.{extension}", today().strftime("%Y%m%d")));
        let mut details = Vec::new();
        for (index, (key, value)) in group.pairs().enumerate() {
            match (key, value) {
                (_, "") if index == 0 => self.set(&flag, key),
                ("file", _) => self.set(&flag, value),
                ("append", "false") => self.repeated("--overwrite", &flag[2..]),
                // Only finished games are ever written.
                ("append", "true") | ("notation", "san") | ("fi", "") | ("min", "false") => {}
                ("min", "" | "true") if is_pgn => self.flag("--no-comments"),
                ("match_line", _) if is_pgn => self.repeated("--comment-lines", value),
                (_, "true" | "false") if is_pgn && DETAILS.contains(&key) => {
                    details.extend((value == "true").then_some(key));
                }
                _ => return Err(unsupported(key, value)),
            }
        }
        if is_pgn {
            self.list("--comments", DETAILS.into_iter().filter(|detail| details.contains(detail)));
        }
        Ok(())
    }

    fn log(&mut self, group: &Group) -> Result<(), String> {
        if group.pairs().all(|(key, _)| key != "file") {
            return Err("it needs file=NAME".to_owned());
        }
        self.flag("--no-traffic");
        for (key, value) in group.pairs() {
            match (key, value) {
                ("file", _) => self.set("--log", value),
                ("engine", "true") => self.unset("--no-traffic"),
                ("append", "false") => self.repeated("--overwrite", "log"),
                ("append", "true")
                | ("engine" | "compress", "false")
                | ("level" | "realtime", _) => {}
                _ => return Err(unsupported(key, value)),
            }
        }
        Ok(())
    }

    /// They count rounds of encounters, and we the games of each pairing.
    fn schedule(&mut self) {
        if self.convention == Fastchess && self.games > 2 && self.rounds <= 2 {
            std::mem::swap(&mut self.games, &mut self.rounds);
        }
        let (is_duel, shifts_often) =
            (self.engines.len() == 2, matches!(&self.policy[..], "" | "default"));
        let repeat = match self.convention {
            Cutechess if shifts_often && is_duel => self.repeat,
            Cutechess if shifts_often => self.repeat.min(self.games),
            _ => self.games,
        };
        self.set("--repeat", repeat);
        if self.convention == Cutechess && !is_duel && self.policy != "round" {
            self.flag("--own-openings");
        }
        let prints_games = self.ours.iter().any(|group| group.name == "--output=cutechess");
        if prints_games || self.convention == Cutechess || self.games != 2 {
            self.flag("--trinomial");
        }
        if self.tournament == "swiss" {
            self.set("--swiss", self.rounds);
            self.rounds = 1;
        }
        self.set("--games", self.rounds.saturating_mul(self.games));
        if self.tournament == "gauntlet" {
            self.flag("--gauntlet");
            self.set("--seeds", self.seeds);
        }
    }
}
