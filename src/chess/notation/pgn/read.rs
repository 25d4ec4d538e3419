//! Reads the main line of each game in a PGN file, in one pass and one game at a time.

use std::ops::ControlFlow::{self, Continue};

use crate::chess::Chess;
use crate::chess::notation::openings::read_start;
use crate::chess::notation::read_move;
use crate::game::{Game, OpeningSink, Record, Settings, is_comment};
use crate::storage::{ReadError, TextFile};
use crate::view::excerpt;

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
        if reader.read_line(line).is_break() {
            return Ok(());
        }
    }
    let _ = reader.finish_game();
    Ok(())
}

/// Its methods break off when the sink wants no more games.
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
    /// The first one. The rest of the game is then read only to find its end.
    fault: Option<ReadError>,
    has_event: bool,
    has_position: bool,
    /// Whether legal or not.
    has_moves: bool,
}

impl Reader<'_, '_> {
    fn spoil_game(&mut self, line: usize, cause: impl ToString) {
        self.game().fault.get_or_insert_with(|| ReadError::at(line, cause));
    }

    fn game(&mut self) -> &mut OpenGame {
        self.game.get_or_insert_with(|| OpenGame {
            first_line: self.line,
            record: Record::new(self.start.clone()),
            fault: None,
            has_event: false,
            has_position: false,
            has_moves: false,
        })
    }

    fn finish_game(&mut self) -> ControlFlow<()> {
        if let Some(line) = self.comment.take() {
            self.spoil_game(line, "a comment opens here with { and is never closed");
        }
        if let Some(&line) = std::mem::take(&mut self.variations).first() {
            self.spoil_game(line, "a variation opens here with ( and is never closed");
        }
        let Some(game) = self.game.take() else { return Continue(()) };
        (self.sink)(game.first_line, game.fault.map_or(Ok(game.record), Err))
    }

    fn read_line(&mut self, mut rest: &str) -> ControlFlow<()> {
        if self.comment.is_some() {
            // Otherwise a forgotten brace would swallow games up to the end of a later comment.
            if rest.starts_with("[Event \"") {
                self.finish_game()?;
            }
        } else if is_comment(rest) {
            return Continue(());
        } else if self.restarts_numbering(rest) {
            self.finish_game()?;
        }
        while !rest.is_empty() {
            rest = self.read_token(rest)?.trim_start();
        }
        Continue(())
    }

    /// Lists of openings often have a game on each line, with neither tags nor results.
    fn restarts_numbering(&self, line: &str) -> bool {
        let is_first_move = |rest: &str| !rest.trim_start().starts_with(['.', '…']);
        line.strip_prefix("1.").is_some_and(is_first_move)
            && self.variations.is_empty()
            && self.game.as_ref().is_some_and(|game| game.has_moves)
    }

    /// Reads what `text` starts with, and returns the rest.
    fn read_token<'t>(&mut self, text: &'t str) -> ControlFlow<(), &'t str> {
        if self.comment.is_some() {
            let Some((_, rest)) = text.split_once('}') else { return Continue("") };
            self.comment = None;
            return Continue(rest);
        }
        match text.as_bytes()[0] {
            b';' => return Continue(""),
            b'[' => return self.read_tag(&text[1..]),
            b'{' => self.comment = Some(self.line),
            b'(' => self.variations.push(self.line),
            b')' if self.variations.is_empty() => {
                self.spoil_game(self.line, "a ) closes no variation")
            }
            b')' => _ = self.variations.pop(),
            b'}' => self.spoil_game(self.line, "a } closes no comment"),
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
                        return Continue(rest);
                    }
                    self.read_word(word.trim_start_matches('…'))?;
                }
                return Continue(rest);
            }
        }
        Continue(&text[1..])
    }

    fn read_word(&mut self, word: &str) -> ControlFlow<()> {
        if RESULTS.contains(&word) {
            return self.finish_game();
        }
        // Move numbers, and judgements such as $1, +- or the N of a novelty.
        let is_move = word.contains(char::is_alphabetic) || word.starts_with('0') || word == "--";
        if !is_move || word == "N" || word == "ep" || word == "0" {
            return Continue(());
        }
        let (line, game) = (self.line, self.game());
        // Words alone, such as a title, do not make a game that the next tag would end.
        game.has_moves |= word.contains(|next: char| next.is_ascii_digit());
        if game.fault.is_some() {
            return Continue(());
        }
        let position = game.record.current().position();
        let (side, number) = (position.side_to_move(), position.fullmove_number());
        match read_move(position, word) {
            Ok(played) => {
                game.record.play(played);
                game.has_moves = true;
            }
            Err(error) => self.spoil_game(line, format!("{side}'s move {number}: {error}")),
        }
        Continue(())
    }

    fn read_tag<'t>(&mut self, text: &'t str) -> ControlFlow<(), &'t str> {
        let Some((name, value, rest)) = split_tag(text) else {
            let cause = format!("'[{}' is not a tag, such as [Round \"1\"]", excerpt(text));
            self.spoil_game(self.line, cause);
            return Continue("");
        };
        let (is_event, is_position) = (name == "Event", name.eq_ignore_ascii_case("FEN"));
        let starts_another = |game: &OpenGame| {
            game.has_moves || game.has_event && is_event || game.has_position && is_position
        };
        if !self.variations.is_empty() || self.game.as_ref().is_some_and(starts_another) {
            self.finish_game()?;
        }
        self.game().has_event |= is_event;
        if is_position && !value.trim().is_empty() {
            self.game().has_position = true;
            match read_start(value, &self.start.settings()) {
                Ok(start) => self.game().record = Record::new(start),
                Err(error) => self.spoil_game(self.line, error),
            }
        } else if name == "Variant" && !is_chess(&value.to_lowercase()) {
            self.spoil_game(self.line, format!("the variant '{}' is not chess", excerpt(value)));
        }
        Continue(rest)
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
    use crate::chess::notation::opening_source;
    use crate::game::Picked;

    fn lines_in(mut file: TextFile<'_>, chess960: bool) -> Result<Vec<String>, String> {
        let mut lines = Vec::new();
        let result = opening_source().read(
            &mut file,
            &Settings { chess960, ..Settings::default() },
            |game| {
                lines.push(
                    game.moves()
                        .iter()
                        .map(|played| played.text(false))
                        .collect::<Vec<_>>()
                        .join(" "),
                );
                Ok(())
            },
        );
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
    fn a_bad_game_keeps_its_number_and_spoils_no_other() {
        for bad in [
            "[Event \"b\"]\n1. Ke3 e5 2. Nf3 1-0",
            "[White \"b\"]\n1. Ke3 e5",
            "1. Ke3 {1-0} e5 (1... d5 *)",
            "[Event \"b\"]\n1. d4 { oops *",
            "[Event \"b\"]\n1. d4 (1. e4 *",
            "[Event \"b\"]\n1. d4 ) } d5 *",
            "[Event \"cut\n[Site \"b\"]\n1. d4 *",
            "[Event \"b\"]\n[FEN \"8/8 w\"]\n1. d4 *",
            "[Event \"b\"]\n[Variant \"Atomic\"]",
        ] {
            let text = format!("1. e4 *\n{bad}\n[Event \"c\"]\n1. c4 *\n1. g3 * 1. b3 *\n\0");
            let first_move = |number| {
                let mut file = TextFile::new(text.as_bytes(), "pgn").unwrap();
                match opening_source().pick(&mut file, &Settings::default(), number) {
                    Ok(Picked::Found(game)) => game.moves()[0].text(false),
                    Ok(Picked::Missing { .. }) => "missing".to_owned(),
                    Err(_) => "bad".to_owned(),
                }
            };
            assert_eq!([1, 2, 3, 4].map(first_move), ["e2e4", "bad", "c2c4", "g2g3"], "{bad}");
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
