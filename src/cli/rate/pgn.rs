//! Reads the players and results of PGN, and skips the moves.

use super::results::{Heading, Results};
use crate::chess::pgn_tags::{QUOTATION_MARKS, outcome, split_tag, unescaped};
use crate::storage::{ReadError, TextFile};

pub(super) fn read(file: &mut TextFile<'_>, results: &mut Results) -> Result<(), ReadError> {
    let mut scanner = Scanner {
        results,
        heading: Heading::default(),
        seen: [false; 3],
        state: State::Outside,
        last_line: 0,
        open_tag: String::new(),
    };
    while let Some((number, line)) = file.next_line()? {
        scanner.line(number, line);
    }
    scanner.end_game();
    Ok(())
}

const TAGS: [&str; 3] = ["White", "Black", "Result"];
/// A tag that is broken over lines is given up at this length.
const LONGEST_OPEN_TAG: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// Before the first tag of the file.
    Outside,
    Tags,
    Moves,
    Comment,
}

struct Scanner<'a> {
    results: &'a mut Results,
    heading: Heading,
    /// Which of [`TAGS`] this game has had.
    seen: [bool; 3],
    state: State,
    last_line: usize,
    /// The start of a tag that goes on in the next line.
    open_tag: String,
}

impl Scanner<'_> {
    fn line(&mut self, number: usize, line: &str) {
        let follows_blank = number > std::mem::replace(&mut self.last_line, number) + 1;
        // A comment that was never closed must not swallow the games after it.
        if self.state == State::Comment && follows_blank && line.starts_with("[Event ") {
            self.state = State::Moves;
        }
        let open_tag = std::mem::take(&mut self.open_tag);
        if !open_tag.is_empty() && !follows_blank && !line.starts_with('[') {
            self.scan(&format!("{open_tag} {line}"));
        } else if !line.starts_with('%') || self.state == State::Comment {
            self.scan(line);
        }
    }

    fn scan(&mut self, mut text: &str) {
        while !text.is_empty() {
            text = match (self.state, text.as_bytes()[0]) {
                (State::Comment, _) => text.split_once('}').map_or("", |(_, rest)| {
                    self.state = State::Moves;
                    rest
                }),
                (_, b' ') => &text[1..],
                (_, b';') => "",
                (_, b'[') => self.tag(text),
                (State::Outside, _) => "",
                (_, b'{') => {
                    self.state = State::Comment;
                    &text[1..]
                }
                _ => self.moves(text),
            };
        }
    }

    /// Skips moves, up to whatever else starts. The marker after them stands in for a result tag.
    fn moves<'t>(&mut self, text: &'t str) -> &'t str {
        let length = text.bytes().position(|byte| matches!(byte, b'{' | b'[' | b';'));
        let (moves, rest) = text.split_at(length.unwrap_or(text.len()));
        if self.heading.outcome.is_none() {
            self.heading.outcome = moves.split_whitespace().next_back().and_then(outcome);
        }
        self.state = State::Moves;
        rest
    }

    /// Reads `[Name "value"]`, and returns the text after it.
    fn tag<'t>(&mut self, text: &'t str) -> &'t str {
        let inside = text[1..].trim_start();
        let length =
            inside.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
        let (name, rest) = inside.split_at(length);
        let is_quoted = rest.trim_start().starts_with(QUOTATION_MARKS);
        if name.is_empty() || (!is_quoted && !rest.is_empty()) {
            return &text[1..];
        }
        let Some((_, value, rest)) = split_tag(rest) else {
            self.open_tag.push_str(if text.len() < LONGEST_OPEN_TAG { text } else { "" });
            return "";
        };
        let index = TAGS.iter().position(|tag| tag.eq_ignore_ascii_case(name));
        if self.state == State::Moves || index.is_some_and(|index| self.seen[index]) {
            self.end_game();
        }
        self.state = State::Tags;
        match index {
            Some(seat @ (0 | 1)) => self.heading.names[seat].extend(unescaped(value)),
            Some(_) => self.heading.outcome = outcome(value),
            None => return rest,
        }
        index.into_iter().for_each(|index| self.seen[index] = true);
        rest
    }

    fn end_game(&mut self) {
        if self.state != State::Outside {
            self.results.take(&mut self.heading);
        }
        self.seen = [false; 3];
    }
}
