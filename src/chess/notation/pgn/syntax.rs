//! Splits PGN into games, and those into tags, moves and comments. It knows no rules of chess.

use std::collections::VecDeque;

use super::tags::{result_points, split_tag, unescaped};
use super::word::{Word, is_result};
use crate::game::{Nag, is_comment};
use crate::storage::{ReadError, TextFile};
use crate::view::{Phrase, excerpt, phrase};

const DEEPEST_NESTING: usize = 1000;
const MOST_GAME_BYTES: usize = 16 << 20;
/// Five times the plies of the longest game that the rules allow.
const MOST_MOVES_AND_TAGS: usize = 100_000;
/// The same with variations, comments and NAGs, of which an opening repertoire has many.
const MOST_TOKENS: usize = 1_000_000;
/// A tag that is still open after this many more lines was cut off.
const MOST_TAG_CONTINUATIONS: usize = 8;

/// One game, with its main line as it was written.
pub(super) struct GameText {
    pub first_line: usize,
    pub tags: Vec<Tag>,
    pub moves: Vec<MoveText>,
    /// All that follows the tags, in order.
    pub tokens: Vec<Token>,
    /// The first one. The rest of the game is then read only to find its end.
    pub fault: Option<ReadError>,
    /// Words alone, such as a title, do not make a game that the next tag would end.
    has_moves: bool,
    has_event: bool,
    has_position: bool,
}

pub(super) struct Tag {
    pub line: usize,
    pub name: String,
    pub value: String,
}

pub(super) struct MoveText {
    pub line: usize,
    pub text: String,
    pub is_null: bool,
    follows_number: bool,
}

#[derive(PartialEq, Eq)]
pub(super) enum Token {
    /// The next of the game's `moves`.
    MainMove,
    /// A mark on the main line.
    Nag(Nag),
    Comment(String),
    Open,
    /// Any word of a variation.
    Word(String),
    Close,
}

impl GameText {
    pub fn tag(&self, name: &str) -> Option<&Tag> {
        self.tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name) && !tag.value.is_empty())
    }

    /// `0-0` is castling as people write it, and also the result of a double forfeit.
    fn ends_in_double_forfeit(&self) -> bool {
        let is_zeros = |text: &str| result_points(text) == Some(("0", "0"));
        let is_expected = self.tag("Result").is_some_and(|tag| is_zeros(&tag.value))
            || self.moves.len() == 1 && !self.has_position;
        is_expected && self.moves.last().is_some_and(|it| is_zeros(&it.text) && !it.follows_number)
    }
}

/// How far a comment stands from a result, which decides whose it is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum AfterResult {
    SameLine,
    /// It is the finished game's, unless moves come next.
    NextLines,
    /// It is the next game's, if there is one.
    BeyondBlankLine,
}

/// Reads a file in one pass, and holds one game at a time.
#[derive(Default)]
pub(super) struct Splitter {
    /// The current line, of which `unread` bytes are left.
    text: String,
    unread: usize,
    line: usize,
    /// Lines that were read in search of a tag's end.
    ahead: VecDeque<(usize, String)>,
    game: Option<GameText>,
    /// The tokens of the game, which a comment may come ahead of.
    tokens: Vec<Token>,
    game_bytes: usize,
    finished: VecDeque<GameText>,
    /// Set while only comments have followed the result of the last finished game.
    after_result: Option<AfterResult>,
    /// The line on which the open comment began.
    comment_line: Option<usize>,
    /// How many variations are open, and the line on which the outermost began.
    depth: usize,
    variation_line: usize,
    follows_number: bool,
}

impl Splitter {
    /// An error is one of the whole file. A game's own is its `fault`.
    pub fn next_game(&mut self, file: &mut TextFile<'_>) -> Result<Option<GameText>, ReadError> {
        while self.finished.is_empty() || self.after_result.is_some() {
            if self.unread > 0 {
                let text = std::mem::take(&mut self.text);
                let rest = self.read_token(&text[text.len() - self.unread..], file)?;
                match rest {
                    Rest::OfLine(rest) => {
                        (self.unread, self.text) = (rest.trim_start().len(), text)
                    }
                    Rest::OfLaterLine(rest) => (self.unread, self.text) = (rest.len(), rest),
                }
                self.check_limits()?;
            } else if !self.start_line(file)? {
                self.keep_last_comments();
                self.finish_game(None);
                break;
            }
        }
        Ok(self.finished.pop_front())
    }

    fn check_limits(&self) -> Result<(), ReadError> {
        let items = self.game.as_ref().map_or(0, |game| game.moves.len() + game.tags.len());
        let cause = if self.depth > DEEPEST_NESTING {
            phrase!("variations may be nested at most {most} deep", most = DEEPEST_NESTING)
        } else if items > MOST_MOVES_AND_TAGS {
            phrase!("a game may have at most {most} moves", most = MOST_MOVES_AND_TAGS)
        } else if self.tokens.len() > MOST_TOKENS {
            phrase!("a game may have at most {most} words and comments", most = MOST_TOKENS)
        } else if self.game_bytes > MOST_GAME_BYTES {
            phrase!("a game may have at most {most} MiB", most = MOST_GAME_BYTES >> 20)
        } else {
            return Ok(());
        };
        Err(ReadError::at(self.line, cause))
    }

    /// Says whether there is another line.
    fn start_line(&mut self, file: &mut TextFile<'_>) -> Result<bool, ReadError> {
        let last_line = self.line;
        if let Some(ahead) = self.ahead.pop_front() {
            (self.line, self.text) = ahead;
        } else {
            let Some((number, line)) = file.next_line()? else { return Ok(false) };
            self.line = number;
            self.text.replace_range(.., line);
        }
        self.unread = self.text.len();
        let follows_blank_line = self.line > last_line + 1;
        self.pass_line_after_result(follows_blank_line);
        if self.comment_line.is_some() {
            // Otherwise a forgotten brace would swallow games up to the end of a later comment.
            if self.text.starts_with("[Event \"") {
                self.finish_game(None);
            } else {
                self.extend_comment(if follows_blank_line { "\n\n" } else { "\n" });
            }
        } else if is_comment(&self.text) && !(self.text.starts_with(';') && self.game.is_some()) {
            self.unread = 0;
        } else if self.restarts_numbering() {
            self.finish_game(None);
        }
        Ok(true)
    }

    fn pass_line_after_result(&mut self, is_blank: bool) {
        let next = match self.after_result {
            _ if self.comment_line.is_some() => return,
            None | Some(AfterResult::BeyondBlankLine) => return,
            Some(_) if is_blank => AfterResult::BeyondBlankLine,
            Some(AfterResult::SameLine) => AfterResult::NextLines,
            Some(AfterResult::NextLines) => return,
        };
        self.keep_last_comments();
        self.after_result = Some(next);
    }

    /// Gives the comments that have followed a result to that game.
    fn keep_last_comments(&mut self) {
        if let (Some(_), None, Some(game)) =
            (self.after_result, self.comment_line, self.finished.back_mut())
        {
            game.tokens.append(&mut self.tokens);
        }
    }

    /// Lists of openings often have a game on each line, with neither tags nor results.
    fn restarts_numbering(&self) -> bool {
        let is_first_move = |rest: &str| !rest.trim_start().starts_with(['.', '…']);
        self.text.strip_prefix("1.").is_some_and(is_first_move)
            && self.depth == 0
            && self.game.as_ref().is_some_and(|game| game.has_moves)
    }

    fn game(&mut self) -> &mut GameText {
        self.game.get_or_insert_with(|| GameText {
            first_line: self.line,
            tags: Vec::new(),
            moves: Vec::new(),
            tokens: Vec::new(),
            fault: None,
            has_moves: false,
            has_event: false,
            has_position: false,
        })
    }

    fn spoil_game(&mut self, line: usize, cause: Phrase) {
        self.game().fault.get_or_insert_with(|| ReadError::at(line, cause));
    }

    /// The result that ends the moves stands in for a missing `Result` tag.
    fn finish_game(&mut self, result: Option<&str>) {
        if let Some(line) = self.comment_line.take() {
            self.spoil_game(line, Phrase::new("a comment opens here with { and is never closed"));
        }
        if std::mem::take(&mut self.depth) > 0 {
            let cause = phrase!("a variation opens here with ( and is never closed");
            self.spoil_game(self.variation_line, cause);
        }
        (self.game_bytes, self.follows_number, self.after_result) = (0, false, None);
        let Some(mut game) = self.game.take() else { return };
        game.tokens = std::mem::take(&mut self.tokens);
        let forfeit = (result.is_none() && game.ends_in_double_forfeit())
            .then(|| game.moves.pop().map(|last| last.text));
        if let Some(value) = result.map(str::to_owned).or(forfeit.flatten())
            && game.tag("Result").is_none()
        {
            game.tags.push(Tag { line: self.line, name: "Result".to_owned(), value });
        }
        self.after_result = result.map(|_| AfterResult::SameLine);
        self.finished.push_back(game);
    }

    /// Reads what `text` starts with.
    fn read_token<'t>(
        &mut self,
        text: &'t str,
        file: &mut TextFile<'_>,
    ) -> Result<Rest<'t>, ReadError> {
        if self.comment_line.is_some() {
            let end = text.split_once('}');
            self.comment_line = self.comment_line.filter(|_| end.is_none());
            let (comment, rest) = end.unwrap_or((text, ""));
            self.extend_comment(comment);
            if let (Some(_), Some(Token::Comment(text))) = (end, self.tokens.last_mut()) {
                *text = text.trim().to_owned();
            }
            return Ok(Rest::OfLine(rest));
        }
        if let Some(distance) = self.after_result.filter(|_| !text.starts_with(['{', ';'])) {
            if text.starts_with('[') && distance != AfterResult::BeyondBlankLine {
                self.keep_last_comments();
            }
            self.after_result = None;
            return Ok(Rest::OfLine(text));
        }
        match text.as_bytes()[0] {
            b';' => {
                self.add_comment(&text[1..]);
                return Ok(Rest::OfLine(""));
            }
            b'[' => return self.read_tag(&text[1..], file),
            b'{' => {
                self.comment_line = Some(self.line);
                self.add_comment("");
            }
            b'(' => {
                self.variation_line = if self.depth == 0 { self.line } else { self.variation_line };
                self.depth += 1;
                self.tokens.push(Token::Open);
            }
            b')' if self.depth == 0 => {
                self.spoil_game(self.line, phrase!("a ) closes no variation"))
            }
            b')' => {
                self.depth -= 1;
                self.tokens.push(Token::Close);
            }
            b'}' => self.spoil_game(self.line, Phrase::new("a } closes no comment")),
            b'.' | b',' => {}
            _ => {
                let (word, rest) = split_word(text);
                let word = word.trim_start_matches('…');
                if self.depth > 0 {
                    self.game_bytes += word.len();
                    self.tokens.push(Token::Word(word.to_owned()));
                } else if is_result(word) {
                    self.finish_game(Some(word));
                } else {
                    self.read_word(word);
                }
                return Ok(Rest::OfLine(rest));
            }
        }
        Ok(Rest::OfLine(&text[1..]))
    }

    fn add_comment(&mut self, text: &str) {
        self.tokens.push(Token::Comment(String::new()));
        self.extend_comment(text.trim());
    }

    fn extend_comment(&mut self, text: &str) {
        if let Some(Token::Comment(comment)) = self.tokens.last_mut() {
            comment.push_str(text);
            self.game_bytes += text.len();
        }
    }

    /// Reads a word of the main line.
    fn read_word(&mut self, text: &str) {
        let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
        let follows_number = std::mem::replace(&mut self.follows_number, is_number);
        let word = Word::new(text);
        if word.is_move() {
            self.game_bytes += text.len();
            let (line, is_null, game) = (self.line, word.is_null(), self.game());
            game.has_moves |= is_null || text.contains(|next: char| next.is_ascii_digit());
            game.moves.push(MoveText { line, text: word.text.to_owned(), is_null, follows_number });
            self.tokens.push(Token::MainMove);
        }
        if self.game.as_ref().is_some_and(|game| game.has_moves) {
            self.tokens.extend(word.nags().into_iter().map(Token::Nag));
        }
    }

    fn read_tag<'t>(
        &mut self,
        text: &'t str,
        file: &mut TextFile<'_>,
    ) -> Result<Rest<'t>, ReadError> {
        if let Some((name, value, rest)) = split_tag(text) {
            self.add_tag(name, value);
            return Ok(Rest::OfLine(rest));
        }
        // Mail programs and editors break long lines.
        let mut joined = text.to_owned();
        for index in 0..MOST_TAG_CONTINUATIONS {
            if index == self.ahead.len() {
                self.ahead.extend(file.next_line()?.map(|(line, text)| (line, text.to_owned())));
            }
            let next = self.ahead.get(index).filter(|(_, next)| !next.starts_with('['));
            let Some(&(line, ref next)) = next else { break };
            joined.extend([" ", next]);
            if let Some((name, value, rest)) = split_tag(&joined) {
                self.add_tag(name, value);
                self.ahead.drain(..=index);
                self.line = line;
                return Ok(Rest::OfLaterLine(rest.trim_start().to_owned()));
            }
        }
        let cause =
            phrase!("'[{quoted}' is not a tag, such as [Round \"1\"]", quoted = excerpt(text));
        self.spoil_game(self.line, cause);
        Ok(Rest::OfLine(""))
    }

    fn add_tag(&mut self, name: &str, value: &str) {
        let (is_event, is_position) = (name == "Event", name.eq_ignore_ascii_case("FEN"));
        let starts_another = |game: &GameText| {
            game.has_moves || game.has_event && is_event || game.has_position && is_position
        };
        if self.depth > 0 || self.game.as_ref().is_some_and(starts_another) {
            self.finish_game(None);
        }
        self.game_bytes += name.len() + value.len();
        let tag = Tag {
            line: self.line,
            name: name.to_owned(),
            value: unescaped(value.trim()).collect(),
        };
        let game = self.game();
        game.has_event |= is_event;
        game.has_position |= is_position && !tag.value.is_empty();
        game.tags.push(tag);
        // Words ahead of a tag were a title.
        if !std::mem::take(&mut game.moves).is_empty() {
            self.tokens.retain(|token| matches!(token, Token::Comment(_)));
        }
    }
}

/// What follows a token.
enum Rest<'t> {
    OfLine(&'t str),
    OfLaterLine(String),
}

/// The word that `text` starts with, and the rest.
fn split_word(text: &str) -> (&str, &str) {
    let ends_word = |&(index, next): &(usize, char)| {
        index > 0 && (next.is_whitespace() || ".…,;$*[(){}".contains(next))
    };
    let end = text.char_indices().find(ends_word).map_or(text.len(), |(index, _)| index);
    let (word, rest) = text.split_at(end);
    // The dots of "e.p." would otherwise make words of its letters.
    word.strip_suffix('e').zip(rest.strip_prefix(".p")).unwrap_or((word, rest))
}
