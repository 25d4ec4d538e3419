//! Reads the main line of each game in a PGN file, in one pass and one game at a time.

use crate::chess::Chess;
use crate::chess::notation::openings::read_start;
use crate::chess::notation::read_move;
use crate::game::{Game, OpeningSink, ReadError, Record, Settings, TextFile, excerpt, is_comment};

const RESULTS: [&str; 8] = ["*", "1-0", "0-1", "1/2-1/2", "½-½", "1–0", "0–1", "½–½"];
/// Parts of the names that programs give to chess and Chess960 in the `Variant` tag.
const KNOWN_VARIANTS: [&str; 6] = ["standard", "normal", "position", "960", "fischer", "wild/fr"];

pub(in crate::chess::notation) fn read(
    file: &mut TextFile<'_>,
    settings: &Settings,
    sink: &mut OpeningSink<'_, Chess>,
) -> Result<(), ReadError> {
    let start = Chess::start(settings).map_err(|error| ReadError::at(1, error))?;
    let mut reader =
        Reader { start, sink, line: 0, game: None, comment: None, variations: Vec::new() };
    while let Some((number, line)) = file.next_line()? {
        reader.line = number;
        reader.read_line(line)?;
    }
    reader.finish_game()
}

struct Reader<'a, 'b> {
    start: Chess,
    sink: &'a mut OpeningSink<'b, Chess>,
    line: usize,
    game: Option<OpenGame>,
    /// The line on which the comment that is still open began.
    comment: Option<usize>,
    /// Likewise for each open variation.
    variations: Vec<usize>,
}

struct OpenGame {
    first_line: usize,
    record: Record<Chess>,
    has_event: bool,
    has_position: bool,
}

impl Reader<'_, '_> {
    fn error(&self, cause: impl ToString) -> ReadError {
        ReadError::at(self.line, cause)
    }

    fn game(&mut self) -> &mut OpenGame {
        self.game.get_or_insert_with(|| OpenGame {
            first_line: self.line,
            record: Record::new(self.start.clone()),
            has_event: false,
            has_position: false,
        })
    }

    fn finish_game(&mut self) -> Result<(), ReadError> {
        if let Some(line) = self.comment {
            return Err(ReadError::at(line, "a comment opens here with { and is never closed"));
        }
        if let Some(&line) = self.variations.first() {
            return Err(ReadError::at(line, "a variation opens here with ( and is never closed"));
        }
        let Some(OpenGame { first_line, record, .. }) = self.game.take() else { return Ok(()) };
        (self.sink)(record).map_err(|error| ReadError::at(first_line, error))
    }

    fn read_line(&mut self, mut rest: &str) -> Result<(), ReadError> {
        if self.comment.is_some() {
            // Otherwise a forgotten brace would swallow games up to the end of a later comment.
            if rest.starts_with("[Event \"") {
                return self.finish_game();
            }
        } else if is_comment(rest) {
            return Ok(());
        } else if self.restarts_numbering(rest) {
            self.finish_game()?;
        }
        while !rest.is_empty() {
            rest = self.read_token(rest)?.trim_start();
        }
        Ok(())
    }

    /// Lists of openings often have a game on each line, with neither tags nor results.
    fn restarts_numbering(&self, line: &str) -> bool {
        let is_first_move = |rest: &str| !rest.trim_start().starts_with(['.', '…']);
        line.strip_prefix("1.").is_some_and(is_first_move)
            && self.variations.is_empty()
            && self.game.as_ref().is_some_and(|game| !game.record.moves().is_empty())
    }

    /// Reads what `text` starts with, and returns the rest.
    fn read_token<'t>(&mut self, text: &'t str) -> Result<&'t str, ReadError> {
        if self.comment.is_some() {
            let Some((_, rest)) = text.split_once('}') else { return Ok("") };
            self.comment = None;
            return Ok(rest);
        }
        match text.as_bytes()[0] {
            b';' => return Ok(""),
            b'[' => return self.read_tag(&text[1..]),
            b'{' => self.comment = Some(self.line),
            b'(' => self.variations.push(self.line),
            b')' => {
                self.variations.pop().ok_or_else(|| self.error("a ) closes no variation"))?;
            }
            b'}' => return Err(self.error("a } closes no comment")),
            b'.' | b',' => {}
            _ => {
                let ends_word = |&(index, next): &(usize, char)| {
                    let is_mark = matches!(
                        next,
                        '.' | '…' | ',' | ';' | '$' | '*' | '[' | '(' | ')' | '{' | '}'
                    );
                    index > 0 && (is_mark || next.is_whitespace())
                };
                let end =
                    text.char_indices().find(ends_word).map_or(text.len(), |(index, _)| index);
                let (word, rest) = text.split_at(end);
                if self.variations.is_empty() {
                    // The dots of "e.p." would otherwise make words of its letters.
                    if word.ends_with('e')
                        && let Some(rest) = rest.strip_prefix(".p")
                    {
                        self.read_word(&word[..end - 1])?;
                        return Ok(rest);
                    }
                    self.read_word(word.trim_start_matches('…'))?;
                }
                return Ok(rest);
            }
        }
        Ok(&text[1..])
    }

    fn read_word(&mut self, word: &str) -> Result<(), ReadError> {
        if RESULTS.contains(&word) {
            return self.finish_game();
        }
        // Move numbers, and judgements such as $1, +- or the N of a novelty.
        let is_move = word.contains(char::is_alphabetic) || word.starts_with('0') || word == "--";
        if !is_move || word == "N" || word == "ep" || word == "0" {
            return Ok(());
        }
        let line = self.line;
        let record = &mut self.game().record;
        let position = record.current().position();
        let played = read_move(position, word).map_err(|error| {
            let (side, number) = (position.side_to_move(), position.fullmove_number());
            ReadError::at(line, format!("{side}'s move {number}: {error}"))
        })?;
        record.play(played);
        Ok(())
    }

    fn read_tag<'t>(&mut self, text: &'t str) -> Result<&'t str, ReadError> {
        let (name, value, rest) = split_tag(text).ok_or_else(|| {
            self.error(format!("'[{}' is not a tag, such as [Round \"1\"]", excerpt(text)))
        })?;
        let (is_event, is_position) = (name == "Event", name.eq_ignore_ascii_case("FEN"));
        let starts_another = |game: &OpenGame| {
            !game.record.moves().is_empty()
                || game.has_event && is_event
                || game.has_position && is_position
        };
        if !self.variations.is_empty() || self.game.as_ref().is_some_and(starts_another) {
            self.finish_game()?;
        }
        self.game().has_event |= is_event;
        if is_position && !value.trim().is_empty() {
            let start =
                read_start(value, &self.start.settings()).map_err(|error| self.error(error))?;
            (self.game().record, self.game().has_position) = (Record::new(start), true);
        } else if name == "Variant" && !is_chess(&value.to_lowercase()) {
            return Err(self.error(format!("the variant '{}' is not chess", excerpt(value))));
        }
        Ok(rest)
    }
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

fn is_chess(variant: &str) -> bool {
    matches!(variant, "" | "chess") || KNOWN_VARIANTS.iter().any(|part| variant.contains(part))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines_in(mut file: TextFile<'_>, chess960: bool) -> Result<Vec<String>, String> {
        let mut lines = Vec::new();
        let result = read(&mut file, &Settings { chess960, ..Settings::default() }, &mut |game| {
            lines.push(
                game.moves().iter().map(|played| played.text(false)).collect::<Vec<_>>().join(" "),
            );
            Ok(())
        });
        result.map(|()| lines).map_err(|error| error.to_string())
    }

    fn lines(text: &str) -> Result<Vec<String>, String> {
        lines_in(TextFile::new(text.as_bytes(), "pgn").unwrap(), false)
    }

    #[test]
    fn all_that_is_not_the_main_line_is_skipped() {
        let text = r#"% a note
[Event "The "Big" \"] one"] [Site "C:\"]

[Variant "Standard"]
{ before
[%clk 0:01] 1-0 ( } 1.e4! e6 $1 (1...c5 {)} (1... d5 *) 2.Nf3) 2. e5$14 ; 2. d4 {
2. ... d5 3.exd6e.p. +- 3…Nf6 N 4 Nf3 Be7 5.Be2 0-0 ½-½ {after}
[Event "No moves"]
[FEN "4k3/8/8/8/8/8/8/4K2R b K -"]
[Event "No result"]
1. c4
[White "Last"]
1. d4*"#;
        let first = "e2e4 e7e6 e4e5 d7d5 e5d6 g8f6 g1f3 f8e7 f1e2 e8g8";
        assert_eq!(lines(text).unwrap(), [first, "", "c2c4", "d2d4"]);
    }

    #[test]
    fn a_bad_file_is_refused_with_its_line_and_move() {
        for (text, start) in [
            ("\n1. d4 d5\n2. Ke3 Nf6 3. c4 *", "line 3: White's move 2: cannot play 'Ke3'"),
            ("1. e4 -- 2. d4 *", "line 1: Black's move 1: cannot play '--'"),
            ("1. e4 { oops *\n[Event \"b\"]\n1. d4 {x} *", "line 1: a comment opens"),
            ("1. e4\n(1. d4 *\n[Event \"b\"]", "line 2: a variation opens"),
            ("1. e4 ) *", "line 1: a ) closes"),
            ("[Event \"cut", "line 1: '[Event \"cut' is not a tag"),
            ("[FEN \"8/8 w\"]", "line 1: bad position"),
            ("[Variant \"Atomic\"]", "line 1: the variant 'Atomic'"),
        ] {
            let error = lines(text).unwrap_err();
            assert!(error.starts_with(start), "{error}");
        }
    }

    #[test]
    #[ignore = "needs MATCHBOX_TEST_DATA"]
    fn real_exports_have_the_lengths_that_python_chess_finds() {
        let folder = std::path::PathBuf::from(std::env::var_os("MATCHBOX_TEST_DATA").unwrap());
        for (name, plies) in [
            ("chessbase-empty-line", vec![134]),
            ("cutechess-fischerrandom", vec![120, 99, 70, 107]),
            ("kasparov-deep-blue-1997", vec![89, 89, 95, 111, 98, 37]),
            ("molinari-bordais-1979", vec![10]),
            ("stockfish-learning", vec![154]),
            ("uci-moves", vec![113]),
            ("utf8-bom", vec![0, 0]),
        ] {
            let file = TextFile::open(&folder.join(format!("pgn/{name}.pgn"))).unwrap();
            let lines = lines_in(file, true).unwrap();
            let found: Vec<usize> =
                lines.iter().map(|line| line.split_whitespace().count()).collect();
            assert_eq!(found, plies, "{name}");
        }
    }
}
