//! Splits PGN into games, and those into tags, moves and comments. It knows no rules of chess.

use std::collections::VecDeque;

use crate::game::is_comment;
use crate::storage::{ReadError, TextFile};
use crate::view::{Phrase, excerpt, phrase};

const DEEPEST_NESTING: usize = 1000;
const MOST_GAME_BYTES: usize = 16 << 20;
/// Five times the plies of the longest game that the rules allow.
const MOST_MOVES_AND_TAGS: usize = 100_000;
/// A tag that is still open after this many more lines was cut off.
const MOST_TAG_CONTINUATIONS: usize = 8;

const NULL_MOVES: [&str; 5] = ["--", "Z0", "0000", "@@@@", "null"];

/// One game, with its main line as it was written.
pub(super) struct GameText {
    pub first_line: usize,
    pub tags: Vec<Tag>,
    pub moves: Vec<MoveText>,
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
    pub comment: String,
    follows_number: bool,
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
    game_bytes: usize,
    finished: Option<GameText>,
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
        while self.finished.is_none() {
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
                self.finish_game(None);
                break;
            }
        }
        Ok(self.finished.take())
    }

    fn check_limits(&self) -> Result<(), ReadError> {
        let items = self.game.as_ref().map_or(0, |game| game.moves.len() + game.tags.len());
        let cause = if self.depth > DEEPEST_NESTING {
            phrase!("variations may be nested at most {most} deep", most = DEEPEST_NESTING)
        } else if items > MOST_MOVES_AND_TAGS {
            phrase!("a game may have at most {most} moves", most = MOST_MOVES_AND_TAGS)
        } else if self.game_bytes > MOST_GAME_BYTES {
            phrase!("a game may have at most {most} MiB", most = MOST_GAME_BYTES >> 20)
        } else {
            return Ok(());
        };
        Err(ReadError::at(self.line, cause))
    }

    /// Says whether there is another line.
    fn start_line(&mut self, file: &mut TextFile<'_>) -> Result<bool, ReadError> {
        if let Some(ahead) = self.ahead.pop_front() {
            (self.line, self.text) = ahead;
        } else {
            let Some((number, line)) = file.next_line()? else { return Ok(false) };
            self.line = number;
            self.text.replace_range(.., line);
        }
        self.unread = self.text.len();
        if self.comment_line.is_some() {
            // Otherwise a forgotten brace would swallow games up to the end of a later comment.
            if self.text.starts_with("[Event \"") {
                self.finish_game(None);
            }
        } else if is_comment(&self.text) {
            self.unread = 0;
        } else if self.restarts_numbering() {
            self.finish_game(None);
        }
        Ok(true)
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
        (self.game_bytes, self.follows_number) = (0, false);
        let Some(mut game) = self.game.take() else { return };
        let forfeit = (result.is_none() && game.ends_in_double_forfeit())
            .then(|| game.moves.pop().map(|last| last.text));
        if let Some(value) = result.map(str::to_owned).or(forfeit.flatten())
            && game.tag("Result").is_none()
        {
            game.tags.push(Tag { line: self.line, name: "Result".to_owned(), value });
        }
        self.finished = Some(game);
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
            self.add_comment(comment);
            return Ok(Rest::OfLine(rest));
        }
        match text.as_bytes()[0] {
            b';' => {
                self.add_comment(&text[1..]);
                return Ok(Rest::OfLine(""));
            }
            b'[' => return self.read_tag(&text[1..], file),
            b'{' => self.comment_line = Some(self.line),
            b'(' if self.depth == 0 => (self.depth, self.variation_line) = (1, self.line),
            b'(' => self.depth += 1,
            b')' if self.depth == 0 => {
                self.spoil_game(self.line, phrase!("a ) closes no variation"))
            }
            b')' => self.depth -= 1,
            b'}' => self.spoil_game(self.line, Phrase::new("a } closes no comment")),
            b'.' | b',' => {}
            _ => {
                let (word, rest) = split_word(text);
                if self.depth == 0 {
                    self.read_word(word.trim_start_matches('…'));
                }
                return Ok(Rest::OfLine(rest));
            }
        }
        Ok(Rest::OfLine(&text[1..]))
    }

    fn add_comment(&mut self, text: &str) {
        let last = self.game.as_mut().and_then(|game| game.moves.last_mut());
        if let Some(MoveText { comment, .. }) = last.filter(|_| self.depth == 0) {
            comment.extend((!comment.is_empty()).then_some(' '));
            comment.push_str(text.trim());
            self.game_bytes += 1 + text.len();
        }
    }

    fn read_word(&mut self, word: &str) {
        if word == "*" || result_points(word).is_some_and(|points| points != ("0", "0")) {
            return self.finish_game(Some(word));
        }
        let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
        let follows_number = std::mem::replace(&mut self.follows_number, is_number);
        let text = without_novelty(word);
        // What is left out: move numbers, NAGs such as $1, and glyphs such as +- or ±.
        let is_null = NULL_MOVES.contains(&text.trim_end_matches(['!', '?']));
        let has_letters = text.contains(|next| matches!(next, 'a'..='z' | 'A'..='Z' | 'А'..='я'));
        if is_null || has_letters && text != "ep" || text.starts_with('0') && text != "0" {
            self.game_bytes += text.len();
            let (line, game) = (self.line, self.game());
            game.has_moves |= is_null || text.contains(|next: char| next.is_ascii_digit());
            let (text, comment) = (text.to_owned(), String::new());
            game.moves.push(MoveText { line, text, is_null, comment, follows_number });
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
        let tag = Tag { line: self.line, name: name.to_owned(), value: unescaped(value.trim()) };
        let game = self.game();
        game.has_event |= is_event;
        game.has_position |= is_position && !tag.value.is_empty();
        game.moves.clear();
        game.tags.push(tag);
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

/// A move without the `N` that marks a novelty. After a pawn's last step, that is a knight.
fn without_novelty(word: &str) -> &str {
    let promotes = |rest: &&str| {
        rest.starts_with(|first| matches!(first, 'a'..='h' | 'A'..='H'))
            && rest.ends_with(['1', '8', '=', '/'])
    };
    word.strip_suffix('N').filter(|rest| !promotes(rest)).unwrap_or(word)
}

/// White's and Black's points, if `word` is a result. A forfeit or a penalty gives odd ones.
fn result_points(word: &str) -> Option<(&str, &str)> {
    let is_points = |text| matches!(text, "0" | "1" | "1/2" | "½");
    word.split_once(['-', '–', ':']).filter(|&(white, black)| is_points(white) && is_points(black))
}

/// A tag's name and value, and what follows it. Many programs leave quotation marks in a value
/// unescaped, so only one before a bracket ends it.
fn split_tag(text: &str) -> Option<(&str, &str, &str)> {
    let (name, quoted) = text.split_once('"')?;
    let mut ends = quoted.match_indices('"').filter_map(|(end, _)| {
        Some((&quoted[..end], quoted[end + 1..].trim_start().strip_prefix(']')?))
    });
    let (value, rest) = ends.find(|(value, rest)| !value.ends_with('\\') || rest.is_empty())?;
    Some((name.trim(), value, rest))
}

/// A backslash before anything but a quotation mark or another backslash stands for itself.
fn unescaped(value: &str) -> String {
    let (mut text, mut rest) = (String::with_capacity(value.len()), value.chars().peekable());
    while let Some(next) = rest.next() {
        text.push(rest.next_if(|after| next == '\\' && "\\\"".contains(*after)).unwrap_or(next));
    }
    text
}
