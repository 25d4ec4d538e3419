//! Finds the main line of each game in SGF text.
//!
//! Little Golem and older HexGuis write names and comments without escaping their brackets, so a
//! parser that holds to the standard cannot read their files.

use crate::game::{ReadError, TextFile, excerpt};

const MOST_BYTES: usize = 64 << 20;
/// A game on the largest board has 361 moves.
const MOST_PROPERTIES: usize = 10_000;

/// The properties that bear on the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    BlackMove,
    WhiteMove,
    AddBlack,
    AddWhite,
    AddEmpty,
    Turn,
    Size,
    Game,
    Komi,
    Application,
    Event,
    Source,
}

impl Key {
    /// In old files only a name's capitals count, so that `AddBlack` is `AB`.
    fn of(name: &str) -> Option<Self> {
        let capitals: String = name.chars().filter(char::is_ascii_uppercase).collect();
        let name = if capitals.is_empty() { name.to_ascii_uppercase() } else { capitals };
        Some(match name.as_str() {
            "B" => Self::BlackMove,
            "W" => Self::WhiteMove,
            "AB" => Self::AddBlack,
            "AW" => Self::AddWhite,
            "AE" => Self::AddEmpty,
            "PL" => Self::Turn,
            "SZ" => Self::Size,
            "GM" => Self::Game,
            "KM" => Self::Komi,
            "AP" => Self::Application,
            "EV" => Self::Event,
            "SO" => Self::Source,
            _ => return None,
        })
    }
}

/// One value of a property.
pub(super) struct Property<'a> {
    pub key: Key,
    pub value: &'a str,
    pub line: usize,
}

/// A game without its variations.
pub(super) struct MainLine<'a> {
    /// The line on which it starts.
    pub line: usize,
    pub properties: Vec<Property<'a>>,
}

/// The rest of a file, with each of its lines in its place.
pub(super) fn text_of(file: &mut TextFile<'_>) -> Result<String, ReadError> {
    let (mut text, mut last) = (String::new(), 1);
    while let Some((number, line)) = file.next_line()? {
        if text.len() + (number - last) + line.len() > MOST_BYTES {
            let cause = format!("an SGF file may have at most {} MiB", MOST_BYTES >> 20);
            return Err(ReadError::at(number, cause));
        }
        text.extend(std::iter::repeat_n('\n', number - last));
        text.push_str(line);
        last = number;
    }
    Ok(text)
}

pub(super) struct Scanner<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    /// The next game. Text between games, such as a mail's, is passed over.
    pub fn next_game(&mut self) -> Result<Option<MainLine<'a>>, ReadError> {
        let opens_game = |&index: &usize| self.rest[index + 1..].trim_start().starts_with(';');
        let start = self.rest.match_indices('(').map(|(index, _)| index).find(opens_game);
        let between = &self.rest[..start.unwrap_or(self.rest.len())];
        if let Some(stray) = between.find(";B[").or_else(|| between.find(";W[")) {
            self.take(stray);
            return Err(self.fault("a move stands outside any game, which is '(;' to ')'"));
        }
        let Some(start) = start else { return Ok(None) };
        self.take(start);
        let mut game = MainLine { line: self.line, properties: Vec::new() };
        // The main line takes the first branch each time, so it ends at the first ')'.
        let (mut depth, mut is_main) = (0_usize, true);
        loop {
            self.skip_blanks();
            match self.rest.chars().next() {
                Some('(') => depth += 1,
                Some(')') => (depth, is_main) = (depth - 1, false),
                Some(';') => {}
                Some(_) => {
                    self.property(is_main.then_some(&mut game.properties))?;
                    continue;
                }
                None => return Err(self.fault("the file ends before the game's last ')'")),
            }
            self.take(1);
            if depth == 0 {
                return Ok(Some(game));
            }
        }
    }

    fn property(&mut self, mut kept: Option<&mut Vec<Property<'a>>>) -> Result<(), ReadError> {
        let Some(name) = property_name(self.rest) else {
            let found = excerpt(self.rest.split(['\n', ';']).next().unwrap_or_default());
            return Err(self.fault(format!("expected a property such as B[a1], not '{found}'")));
        };
        let key = Key::of(self.take(name.len()));
        self.skip_blanks();
        while self.rest.starts_with('[') {
            let line = self.line;
            self.take(1);
            let length = match key {
                None | Some(Key::Event) => text_length(name, self.rest),
                Some(_) => self.rest.find(']'),
            };
            let unclosed = || self.fault(format!("{}[ is not closed properly", excerpt(name)));
            let length = length.ok_or_else(unclosed)?;
            let value = self.take(length).trim();
            self.take(1);
            if let (Some(key), Some(kept)) = (key, &mut kept) {
                if kept.len() == MOST_PROPERTIES {
                    let cause = format!("a game may have at most {MOST_PROPERTIES} moves");
                    return Err(self.fault(cause));
                }
                kept.push(Property { key, value, line });
            }
            self.skip_blanks();
        }
        Ok(())
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count();
        taken
    }

    fn skip_blanks(&mut self) {
        self.take(self.rest.len() - self.rest.trim_start().len());
    }

    fn fault(&self, cause: impl ToString) -> ReadError {
        ReadError::at(self.line, cause)
    }
}

/// The name of the property that `text` starts with, if it starts with one.
fn property_name(text: &str) -> Option<&str> {
    let (name, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    (!name.is_empty() && rest.trim_start().starts_with('[')).then_some(name)
}

/// The length of the free text that is the value of the property `name`. A bracket closes it only
/// if SGF can go on from there.
fn text_length(name: &str, text: &str) -> Option<usize> {
    let (mut is_escaped, mut has_passed_bracket) = (false, false);
    for (index, byte) in text.bytes().enumerate() {
        match byte {
            b']' if is_escaped => {
                // Little Golem writes a player's name as it is, even one that ends in a backslash.
                let next = property_name(&text[index + 1..]);
                if matches!((name, next), ("PB", Some("PW")) | ("PW", Some("SZ"))) {
                    return Some(index);
                }
            }
            b']' => {
                let rest = text[index + 1..].trim_start();
                let goes_on = rest.starts_with(['[', ';', '(', ')']) || rest.is_empty();
                if goes_on || property_name(rest).is_some() {
                    return Some(index);
                }
                has_passed_bracket = true;
            }
            // Going further would swallow a property, perhaps a move.
            b'[' if has_passed_bracket && text.as_bytes()[index - 1].is_ascii_uppercase() => {
                return None;
            }
            _ => {}
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    None
}
