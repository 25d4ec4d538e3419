//! The one-dash command lines of fastchess and cutechess-cli, translated to our own options.
//!
//! The two share most spellings but not all defaults, so [`convention`] tells them apart first.
//! Options with two dashes pass through, and win over a translated one of the same name.

mod configuration;
mod convention;
mod engines;
mod options;
mod refusal;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::path::Path;

use self::options::Translation;
use crate::view::excerpt;

/// An option, and the words up to the next.
#[derive(Clone, Debug)]
struct Group {
    name: String,
    words: Vec<String>,
}

impl Group {
    fn new(name: &str, words: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { name: name.to_owned(), words: words.into_iter().map(|it| it.to_string()).collect() }
    }

    fn is_ours(&self) -> bool {
        self.name.starts_with("--") || self.name == "-h"
    }

    /// Its name, without any `=VALUE`.
    fn flag(&self) -> &str {
        split(&self.name).0
    }

    fn value(&self) -> Result<&str, String> {
        match &self.words[..] {
            [word] => Ok(word),
            _ => Err("it takes one value".to_owned()),
        }
    }

    fn number<T: std::str::FromStr>(&self) -> Result<T, String> {
        number(self.value()?)
    }

    fn count(&self) -> Result<u64, String> {
        Some(self.number()?).filter(|&count| count > 0).ok_or("it takes 1 or more".to_owned())
    }

    fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.words.iter().map(|word| split(word))
    }
}

/// A key and its value, which is empty for a bare word.
fn split(word: &str) -> (&str, &str) {
    word.split_once('=').unwrap_or((word, ""))
}

fn number<T: std::str::FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("'{}' is not a whole number in range", excerpt(text)))
}

fn unsupported(key: &str, value: &str) -> String {
    let word = if value.is_empty() { key.to_owned() } else { format!("{key}={value}") };
    format!("'{}' is not supported", excerpt(&word))
}

/// The program's arguments in our own spelling. Any but such a match's come back as they are.
///
/// Under the name `fastchess` or `cutechess-cli`, as through a link, the program is that runner.
/// There, and wherever such a line takes the place of a verb, `match` is understood.
pub(in crate::cli) fn translate(mut arguments: Vec<OsString>) -> Result<Vec<OsString>, String> {
    let program = arguments.first().map(Path::new).and_then(Path::file_name).unwrap_or_default();
    let named = convention::of_program(&program.to_string_lossy());
    let lacks_verb = arguments.get(1).is_some_and(|word| word.as_encoded_bytes().starts_with(b"-"))
        && arguments.iter().any(|word| word == "-engine");
    if named.is_some() || lacks_verb {
        arguments.insert(1, "match".into());
    }
    if arguments.get(1).is_none_or(|verb| verb != "match") {
        return Ok(arguments);
    }
    let groups = groups(arguments[2..].iter().map(|word| word.to_string_lossy().into_owned()));
    let (ours, theirs): (Vec<_>, Vec<_>) = groups[1..].iter().cloned().partition(Group::is_ours);
    let has = |names: &[&str]| groups.iter().any(|group| names.contains(&group.flag()));
    if has(&["-version", "-v"]) || (named.is_some() && has(&["--version"])) {
        return Ok(vec![arguments.swap_remove(0), "--version".into()]);
    }
    if has(&["-help"]) {
        return Ok(vec![arguments.swap_remove(0), "match".into(), "--help".into()]);
    }
    let Some(first) = theirs.first() else { return Ok(arguments) };
    if let Some(word) = arguments.iter().find(|word| word.to_str().is_none()) {
        return Err(format!("'{}' is not valid Unicode", word.display()));
    }
    if has(&["--engine", "--each"]) {
        return Err(format!(
            "{} has one dash, as in fastchess and cutechess-cli, which does not go with --engine \
             or --each; write every option with two dashes, or those with one",
            excerpt(&first.name)
        ));
    }
    let mut translated = Translation::new(convention::of(&ours, &theirs, named)).of(&theirs)?;
    let is_given = |flag: &str| match flag {
        "--random-plies" => {
            has(&[flag, "--openings", "--position", "--file", "--pgn", "--sgf", "--moves"])
        }
        "--output" => has(&[flag, "--json"]),
        _ => has(&[flag]),
    };
    translated.retain(|group| !is_given(group.flag()));
    let options = translated.into_iter().chain(ours);
    let words = options.flat_map(|Group { name, words }| std::iter::once(name).chain(words));
    arguments.truncate(2);
    arguments.extend(groups[0].words.iter().cloned().chain(words).map(OsString::from));
    Ok(arguments)
}

/// The first group has no name, and holds the words before any option.
fn groups(words: impl Iterator<Item = String>) -> Vec<Group> {
    let mut groups = vec![Group::new("", [""; 0])];
    for word in words {
        let rest = word.strip_prefix('-').unwrap_or_default();
        match groups.last_mut() {
            Some(last) if !rest.starts_with(|next: char| next == '-' || next.is_alphabetic()) => {
                last.words.push(word);
            }
            _ => groups.push(Group { name: word, words: Vec::new() }),
        }
    }
    groups
}
