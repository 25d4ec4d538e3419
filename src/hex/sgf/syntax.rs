//! Splits SGF text into games, and those into nodes and properties.
//!
//! Little Golem and older HexGuis write names and comments without escaping their brackets, so a
//! parser that holds to the standard cannot read their files.

use crate::storage::{ReadError, TextFile};
use crate::view::{Phrase, excerpt, phrase};

const MOST_BYTES: usize = 64 << 20;
/// A game on the largest board has 361 moves.
const MOST_PROPERTIES: usize = 10_000;
/// With variations, comments and brackets, of which an opening library has many.
const MOST_TOKENS: usize = 1_000_000;
/// How the properties start that only a game's first node has.
pub(super) const ROOT_MARKS: [&str; 3] = ["FF[", "GM[", "SZ["];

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
    fn of(name: &str) -> Option<Self> {
        Some(match standard_name(name).as_str() {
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

/// Whether a property's value is free text, in which a bracket may be escaped.
fn is_text(key: Option<Key>) -> bool {
    matches!(key, None | Some(Key::Application | Key::Event | Key::Source))
}

/// In old files only a name's capitals count, so that `AddBlack` is `AB`.
fn standard_name(name: &str) -> String {
    let capitals: String = name.chars().filter(char::is_ascii_uppercase).collect();
    if capitals.is_empty() { name.to_ascii_uppercase() } else { capitals }
}

/// One value of a property.
pub(super) struct Property<'a> {
    pub key: Option<Key>,
    written_name: &'a str,
    pub value: &'a str,
    pub line: usize,
}

impl Property<'_> {
    pub fn name(&self) -> String {
        standard_name(self.written_name)
    }

    /// The value without its escapes. One before a line break joins the lines.
    pub fn text(&self) -> String {
        let (mut text, mut rest) = (String::new(), self.value.chars());
        while let Some(next) = rest.next() {
            match if next == '\\' { rest.next() } else { None } {
                Some('\n') => {}
                escaped => text.push(escaped.unwrap_or(next)),
            }
        }
        text
    }
}

pub(super) enum Token<'a> {
    Open,
    Node,
    Property(Property<'a>),
    Close,
}

impl<'a> Token<'a> {
    pub fn property(&self) -> Option<&Property<'a>> {
        if let Self::Property(property) = self { Some(property) } else { None }
    }
}

/// The properties of the line that `tokens` start in. It takes the first branch each time, so it
/// ends at the first `)`.
pub(super) fn line_of<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t Property<'a>> {
    tokens.iter().take_while(|token| !matches!(token, Token::Close)).filter_map(Token::property)
}

pub(super) struct GameText<'a> {
    /// The line on which it starts.
    pub line: usize,
    pub tokens: Vec<Token<'a>>,
}

/// The rest of a file, with each of its lines in its place and in the encoding that `CA` names.
pub(super) fn text_of(file: &mut TextFile<'_>) -> Result<String, ReadError> {
    let (mut text, mut last, mut declaring_line) = (String::new(), 1, 0);
    while let Some((number, line)) = file.next_line()? {
        if let Some(name) = encoding_name(line).filter(|_| number != declaring_line) {
            // In Shift JIS, GBK and Big5, a character's second byte may be a `\` or a `]`.
            let name = name.to_owned();
            file.declare_encoding(&name);
            file.put_back();
            declaring_line = number;
            continue;
        }
        if text.len() + (number - last) + line.len() > MOST_BYTES {
            let cause = phrase!("an SGF file may have at most {most} MiB", most = MOST_BYTES >> 20);
            return Err(ReadError::at(number, cause));
        }
        text.extend(std::iter::repeat_n('\n', number - last));
        text.push_str(line);
        last = number;
    }
    Ok(text)
}

fn encoding_name(line: &str) -> Option<&str> {
    let starts_name = |&(index, _): &(usize, &str)| !line[..index].ends_with(char::is_uppercase);
    let (index, name) = line.match_indices("CA[").find(starts_name)?;
    Some(line[index + name.len()..].split_once(']')?.0)
}

/// Each game of a text, or its fault. Other text between games, such as a mail's, is passed over.
pub(super) fn games(text: &str) -> impl Iterator<Item = Result<GameText<'_>, ReadError>> {
    // Cutting at the roots first keeps a broken game from running on into the next.
    let roots = text.match_indices('(').map(|(index, _)| index);
    let cuts = roots.filter(move |&index| opens_root(&text[index..])).chain([text.len()]);
    let mut whole = Scanner { rest: text, line: 1 };
    cuts.flat_map(move |cut| {
        let line = whole.line;
        let part = whole.take(whole.rest.len() - (text.len() - cut));
        let mut scanner = Scanner { rest: part.trim_end(), line };
        std::iter::from_fn(move || {
            scanner.next_game().inspect_err(|_| scanner.rest = "").transpose()
        })
    })
}

/// What follows the `(;` that `text` starts with, if it starts with one.
fn after_opening(text: &str) -> Option<&str> {
    text.strip_prefix('(')?.trim_start().strip_prefix(';')
}

/// Whether `text` starts with a node that only the start of a game can have.
fn opens_root(text: &str) -> bool {
    let Some(node) = after_opening(text).and_then(|rest| rest.split(';').next()) else {
        return false;
    };
    let unescaped = node.split(']').take_while(|property| !property.ends_with('\\'));
    let mut names = unescaped.map_while(|property| property_name(property.trim_start()));
    names.any(|name| name == "FF" || matches!(Key::of(name), Some(Key::Game | Key::Size)))
}

struct Scanner<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Scanner<'a> {
    fn next_game(&mut self) -> Result<Option<GameText<'a>>, ReadError> {
        self.skip_to_game()?;
        if self.rest.is_empty() {
            return Ok(None);
        }
        let game = self.game()?;
        // Moves that follow are this game's own, cut off by a bracket.
        self.skip_to_game()?;
        Ok(Some(game))
    }

    fn skip_to_game(&mut self) -> Result<(), ReadError> {
        let text = self.rest;
        let mut openings = text.match_indices('(').map(|(index, _)| index);
        let start = openings.find(|&index| after_opening(&text[index..]).is_some());
        let (between, next) = text.split_at(start.unwrap_or(text.len()));
        let is_move = |text: &str| ["B[", "W["].iter().any(|it| text.trim_start().starts_with(it));
        let mut ends = between.match_indices([';', ']']).map(|(index, _)| index);
        // What comes after the rest of a comment is a variation, not a game.
        let ends_comment = between.matches(['[', ']']).next() == Some("]");
        let is_variation = ends_comment && after_opening(next).is_some_and(is_move);
        let stray = ends.find(|&index| is_move(&text[index + 1..]));
        let before = &between[..stray.unwrap_or(0)];
        if let Some(root) = ROOT_MARKS.iter().filter_map(|it| before.find(it)).min() {
            self.take(root);
            return Err(self.fault(phrase!("the game does not start with '(;'")));
        }
        self.take(stray.unwrap_or(between.len()));
        if stray.is_some() || is_variation {
            return Err(self.fault(phrase!("a move stands outside any game, which is '(;' to ')'")));
        }
        Ok(())
    }

    fn game(&mut self) -> Result<GameText<'a>, ReadError> {
        let mut game = GameText { line: self.line, tokens: Vec::new() };
        let mut depth = 0_usize;
        loop {
            self.skip_blanks();
            let token = match self.rest.chars().next() {
                Some('(') => Token::Open,
                Some(')') => Token::Close,
                Some(';') => Token::Node,
                Some(_) => {
                    self.property(&mut game.tokens)?;
                    continue;
                }
                None => return Err(self.fault(phrase!("the game ends before its last ')'"))),
            };
            depth += usize::from(matches!(token, Token::Open));
            depth -= usize::from(matches!(token, Token::Close));
            self.take(1);
            self.keep(token, &mut game.tokens)?;
            if depth == 0 {
                let mut keyed = line_of(&game.tokens).filter(|property| property.key.is_some());
                let excess = keyed.nth(MOST_PROPERTIES).map(|property| property.line);
                drop(keyed);
                return excess.map_or(Ok(game), |line| Err(too_long(line)));
            }
        }
    }

    fn keep(&self, token: Token<'a>, tokens: &mut Vec<Token<'a>>) -> Result<(), ReadError> {
        tokens.push(token);
        if tokens.len() > MOST_TOKENS {
            let most = MOST_TOKENS;
            return Err(
                self.fault(phrase!("a game may have at most {most} nodes and properties", most))
            );
        }
        Ok(())
    }

    fn property(&mut self, tokens: &mut Vec<Token<'a>>) -> Result<(), ReadError> {
        let Some(name) = property_name(self.rest) else {
            let quoted = excerpt(self.rest.split(['\n', ';']).next().unwrap_or_default());
            return Err(
                self.fault(phrase!("expected a property such as B[a1], not '{quoted}'", quoted))
            );
        };
        let key = Key::of(self.take(name.len()));
        self.skip_blanks();
        while self.rest.starts_with('[') {
            let line = self.line;
            self.take(1);
            let length =
                if is_text(key) { text_length(name, self.rest) } else { self.rest.find(']') };
            let unclosed =
                || self.fault(phrase!("{name}[ is not closed properly", name = excerpt(name)));
            let length = length.filter(|&length| !swallows_property(key, &self.rest[..length]));
            let length = length.ok_or_else(unclosed)?;
            let value = self.take(length).trim();
            self.take(1);
            self.keep(Token::Property(Property { key, written_name: name, value, line }), tokens)?;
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

    fn fault(&self, cause: Phrase) -> ReadError {
        ReadError::at(self.line, cause)
    }
}

fn too_long(line: usize) -> ReadError {
    ReadError::at(line, phrase!("a game may have at most {most} moves", most = MOST_PROPERTIES))
}

/// The name of the property that `text` starts with, if it starts with one.
fn property_name(text: &str) -> Option<&str> {
    let (name, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    (!name.is_empty() && rest.trim_start().starts_with('[')).then_some(name)
}

/// The length of the free text that is the value of the property `name`. A bracket closes it only
/// if SGF can go on from there.
fn text_length(name: &str, text: &str) -> Option<usize> {
    let (mut is_escaped, mut has_passed_bracket, mut open_brackets) = (false, false, 0_usize);
    for (index, byte) in text.bytes().enumerate() {
        match byte {
            b']' if is_escaped => {
                // Little Golem writes a player's name as it is, even one that ends in a backslash.
                let next = property_name(&text[index + 1..]);
                if matches!((name, next), ("PB", Some("PW")) | ("PW", Some("SZ"))) {
                    return Some(index);
                }
                open_brackets = open_brackets.saturating_sub(1);
            }
            b']' => {
                let rest = text[index + 1..].trim_start();
                let goes_on = if open_brackets > 0 { is_surely_sgf } else { may_be_sgf };
                if goes_on(rest) {
                    return Some(index);
                }
                (has_passed_bracket, open_brackets) = (true, open_brackets.saturating_sub(1));
            }
            // Going further would swallow a property, perhaps a move.
            b'[' if has_passed_bracket && text.as_bytes()[index - 1].is_ascii_uppercase() => {
                return None;
            }
            b'[' if !is_escaped => open_brackets += 1,
            _ => {}
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    None
}

/// Whether a value has lost its bracket, and so ends with the start of the next property.
fn swallows_property(key: Option<Key>, value: &str) -> bool {
    let Some((before, _)) = value.rsplit_once('[').filter(|(_, last)| !last.contains(']')) else {
        return false;
    };
    let is_gap = |mark: char| mark == ';' || mark.is_whitespace();
    let is_move = before.strip_suffix(['B', 'W']).is_some_and(|it| it.ends_with(is_gap));
    let names = ["AB", "AW", "AE", "PL", "SZ", "GM", "PB", "PW", "RE", "RU"];
    !is_text(key) || is_move || names.iter().any(|name| before.ends_with(name))
}

fn may_be_sgf(text: &str) -> bool {
    text.is_empty() || text.starts_with(['[', ';', '(', ')']) || property_name(text).is_some()
}

/// Whether `text` leads to another property or to the end of the game, as prose does not.
fn is_surely_sgf(text: &str) -> bool {
    let next = text.trim_start_matches(|mark: char| mark.is_whitespace() || ";()".contains(mark));
    let marks = text[..text.len() - next.len()].trim_end();
    let is_no_word = |name: &str| {
        next[name.len()..].starts_with('[') || name.bytes().all(|byte| byte.is_ascii_uppercase())
    };
    let is_property = !marks.ends_with(['(', ')']) && property_name(next).is_some_and(is_no_word);
    is_property || marks.ends_with(')') && !next.contains(']')
}
