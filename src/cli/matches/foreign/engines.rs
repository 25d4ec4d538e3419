//! From the words of `-engine` and `-each` to the keys of `--engine`.

use std::collections::HashMap;
use std::path::Path;

use super::{configuration, split, unsupported};
use crate::arena::Convention;
use crate::view::excerpt;

/// Our keys for each engine. There `-each` wins over an engine's own key, and limits add up.
pub(super) fn keys(
    engines: &[Vec<String>],
    each: &[String],
    convention: Convention,
) -> Result<Vec<Vec<String>>, String> {
    let mut name_counts = HashMap::new();
    let translate = |(own, number): (&Vec<String>, usize)| {
        let mut keys = Keys::default();
        (own.iter().chain(each).try_for_each(|word| keys.add(word)))
            .map_err(|cause| format!("engine {number}: {cause}"))?;
        match convention {
            Convention::Fastchess => keys.name_after_file(&mut name_counts),
            Convention::Cutechess => keys.split_command(),
        }
        Ok(keys.0.into_iter().map(|(key, value)| format!("{key}={value}")).collect())
    };
    engines.iter().zip(1..).map(translate).collect()
}

#[derive(Default)]
struct Keys(Vec<(String, String)>);

impl Keys {
    fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(other, _)| other == key).map(|(_, value)| &value[..])
    }

    fn set(&mut self, key: &str, value: Option<impl ToString>) {
        self.0.retain(|(other, _)| other != key);
        self.extend(key, value);
    }

    fn extend(&mut self, key: &str, values: impl IntoIterator<Item = impl ToString>) {
        self.0.extend(values.into_iter().map(|value| (key.to_owned(), value.to_string())));
    }

    fn add(&mut self, word: &str) -> Result<(), String> {
        let (key, value) = split(word);
        let limit = Some(value).filter(|&value| value != "0");
        match (key, value) {
            ("cmd" | "name" | "dir" | "stderr" | "player", _)
            | ("proto", "uci" | "ugi" | "gtp") => {
                self.set(key, Some(value));
            }
            _ if key.starts_with("option.") => self.set(key, Some(value)),
            ("conf", _) => {
                configuration::words(value)?.iter().try_for_each(|word| self.add(word))?
            }
            ("arg" | "init", _) => self.extend(key, [value]),
            ("args", _) => {
                self.set("arg", None::<&str>);
                self.extend("arg", shell_words(value));
            }
            ("initstr", _) => self.extend("init", value.replace("\\n", "\n").lines()),
            ("tc", _) if !value.contains("hg") => self.set(key, Some(time_control(value))),
            ("st", _) => {
                let seconds = value.trim_end_matches('s').parse::<f64>();
                let seconds =
                    seconds.map_err(|_| format!("st= takes seconds, not '{}'", excerpt(value)))?;
                self.set("movetime", (seconds != 0.0).then(|| (seconds * 1000.0).round()));
            }
            ("timemargin", _) => self.set("margin", Some(value)),
            ("nodes", _) => self.set(key, limit),
            ("depth" | "plies", _) => self.set("depth", limit),
            ("restart", "on" | "off" | "auto") => self.set(key, (value == "on").then_some(true)),
            ("ponder" | "whitepov", "" | "true" | "false") => self.set(key, Some(value != "false")),
            ("book" | "bookdepth", _) => {
                return Err(format!(
                    "{}; use -openings, or the engine's own book",
                    unsupported(key, value)
                ));
            }
            _ => return Err(unsupported(key, value)),
        }
        if self.get("movetime").is_some() {
            if self.get("tc").is_some_and(|clock| clock != "inf") {
                return Err("tc= and st= cannot be used together".to_owned());
            }
            self.set("tc", None::<&str>);
        }
        Ok(())
    }

    /// fastchess names an engine after its file, and numbers those that are alike.
    fn name_after_file(&mut self, counts: &mut HashMap<String, u32>) {
        let stem = self.get("cmd").and_then(|command| Path::new(command).file_stem()?.to_str());
        let Some(name) = self.get("name").or(stem).map(str::to_owned) else { return };
        let count = counts.entry(name.clone()).or_default();
        *count += 1;
        self.set("name", Some(if *count > 1 { format!("{name}_{count}") } else { name }));
    }

    /// In cutechess-cli a command may have its arguments after it.
    fn split_command(&mut self) {
        let Some(command) = self.get("cmd").filter(|_| self.get("arg").is_none()) else { return };
        if !Path::new(self.get("dir").unwrap_or_default()).join(command).is_file() {
            let mut words = shell_words(command).into_iter();
            self.set("cmd", words.next());
            self.extend("arg", words);
        }
    }
}

/// Drops what only they allow: `inf/` for no period, and `s` after seconds.
fn time_control(text: &str) -> String {
    let text = text.replace("infinite", "inf");
    let text = text.strip_prefix("inf/").unwrap_or(&text);
    let text = text.strip_suffix('s').unwrap_or(text).replace("s+", "+");
    if text.split('+').all(|time| time.parse() == Ok(0.0)) { "inf".to_owned() } else { text }
}

/// Splits at spaces outside quotation marks. A backslash is itself, as paths on Windows need.
fn shell_words(text: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for next in text.chars() {
        match (quote, next) {
            (None, ' ' | '\t') => words.extend(word.take()),
            (None, '"' | '\'') => (quote, word) = (Some(next), word.or(Some(String::new()))),
            (Some(open), _) if open == next => quote = None,
            _ => word.get_or_insert_default().push(next),
        }
    }
    words.into_iter().chain(word).collect()
}
