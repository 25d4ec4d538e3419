//! Options whose values are lists of `KEY=VALUE`, as in cutechess-cli.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::view::excerpt;

/// One `KEY=VALUE`.
#[derive(Clone, Debug)]
pub(in crate::cli) struct KeyValue {
    pub key: String,
    pub value: String,
}

impl FromStr for KeyValue {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (key, value) = text
            .split_once('=')
            .ok_or("write it as KEY=VALUE, and name the game before any option")?;
        // A line break would reach an engine as a command of its own.
        if text.contains(['\n', '\r']) && key != "arg" {
            return Err("it must be one line");
        }
        Ok(Self { key: key.trim().to_owned(), value: value.to_owned() })
    }
}

impl KeyValue {
    pub fn number<T: FromStr + PartialOrd + Display>(
        &self,
        range: RangeInclusive<T>,
    ) -> Result<T, String> {
        let number = self.value.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            self.refusal(format!("a number from {} to {}", range.start(), range.end()))
        })
    }

    /// The meaning of the value, which is one of `words` in any case.
    pub fn choice<T: Copy>(&self, words: &[(&str, T)]) -> Result<T, String> {
        let found = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(self.value.trim()));
        found.map(|&(_, meaning)| meaning).ok_or_else(|| {
            self.refusal(words.iter().map(|&(word, _)| word).collect::<Vec<_>>().join(" or "))
        })
    }

    pub fn flag(&self) -> Result<bool, String> {
        self.choice(&[("true", true), ("false", false)])
    }

    pub fn unknown(&self, keys: &str) -> String {
        format!("there is no key '{}'; the keys are {keys}", excerpt(&self.key))
    }

    fn refusal(&self, expected: String) -> String {
        format!("{}= takes {expected}, not '{}'", self.key, excerpt(&self.value))
    }
}
