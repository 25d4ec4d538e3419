//! The words of a command, read one at a time. Each error is the cause to reply with.

use std::str::FromStr;
use std::time::Duration;

use crate::game::Seat;
use crate::view::excerpt;

/// Far more than any clock, and little enough that sums of times cannot overflow.
const MOST_SECONDS: f64 = 1e10;

#[derive(Clone, Copy)]
pub(super) struct Arguments<'a> {
    rest: &'a str,
}

impl<'a> Arguments<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { rest: line.trim() }
    }

    /// The number that a controller may put before a command, or else nothing.
    pub fn id(&mut self) -> &'a str {
        let first = self.rest.split_whitespace().next().unwrap_or_default();
        let is_number = first.bytes().all(|byte| byte.is_ascii_digit());
        if is_number { self.next().unwrap_or_default() } else { "" }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// The next word. Quotation marks hold together one that has spaces.
    pub fn next(&mut self) -> Option<&'a str> {
        let quoted = self.rest.strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let plain = || self.rest.split_once(char::is_whitespace).unwrap_or((self.rest, ""));
        let (word, rest) = (!self.is_empty()).then(|| quoted.unwrap_or_else(plain))?;
        self.rest = rest.trim_start();
        Some(word)
    }

    pub fn word(&mut self, what: &str) -> Result<&'a str, String> {
        self.next().ok_or_else(|| format!("expected {what}"))
    }

    /// All that is left, without any quotation marks around it.
    pub fn text(self) -> &'a str {
        self.rest.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(self.rest)
    }

    pub fn end(self) -> Result<(), String> {
        if self.is_empty() { Ok(()) } else { Err(format!("unexpected '{}'", excerpt(self.rest))) }
    }

    fn read<T>(&mut self, what: &str, read: impl FnOnce(&str) -> Option<T>) -> Result<T, String> {
        let word = self.word(what)?;
        read(&word.to_ascii_lowercase())
            .ok_or_else(|| format!("expected {what}, not '{}'", excerpt(word)))
    }

    pub fn colour(&mut self) -> Result<Seat, String> {
        self.read("a colour, black or white", |word| match word {
            "b" | "black" => Some(Seat::First),
            "w" | "white" => Some(Seat::Second),
            _ => None,
        })
    }

    pub fn number<T: FromStr>(&mut self, what: &str) -> Result<T, String> {
        self.read(what, |word| word.parse().ok())
    }

    pub fn seconds(&mut self) -> Result<Duration, String> {
        self.seconds_from(0.0)
    }

    /// A clock that has run over counts as empty.
    pub fn seconds_left(&mut self) -> Result<Duration, String> {
        self.seconds_from(-MOST_SECONDS)
    }

    fn seconds_from(&mut self, least: f64) -> Result<Duration, String> {
        self.read("a time in seconds", |word| {
            let seconds = word.parse().ok().filter(|it| (least..MOST_SECONDS).contains(it));
            seconds.map(|seconds: f64| Duration::from_secs_f64(seconds.max(0.0)))
        })
    }

    pub fn flag(&mut self) -> Result<bool, String> {
        self.read("0 or 1", |word| match word {
            "0" | "false" => Some(false),
            "1" | "true" => Some(true),
            _ => None,
        })
    }

    /// Reads the last argument, and refuses any more.
    pub fn last<T>(
        mut self,
        read: impl FnOnce(&mut Self) -> Result<T, String>,
    ) -> Result<T, String> {
        let value = read(&mut self)?;
        self.end().map(|()| value)
    }
}

pub(in crate::protocol) fn colour_name(seat: Seat) -> &'static str {
    if seat == Seat::First { "black" } else { "white" }
}
