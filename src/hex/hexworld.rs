//! HexWorld's links, such as `https://hexworld.org/board/#11c1,a3:sf6d7`, and their strings of moves.
//!
//! After the `#` come the size with some settings of the display, the moves up to the position that
//! is shown, and the moves after it, with commas between the three.

use super::{FreePlay, Hex, Move};
use crate::game::{Game, GameError, GameTree, Record, Seat, Settings};
use crate::grid::Point;
use crate::view::{Phrase, excerpt, phrase};

const BOARD: &str = "https://hexworld.org/board/";
const SWAP_PIECES: &str = ":s";
const SWAP_SIDES: &str = ":S";
const PASS: &str = ":p";
/// Black or White resigns, or forfeits.
const ENDINGS: [&str; 4] = [":rb", ":rw", ":fb", ":fw"];

/// The link to a game's last position. Stones that were set up are played with passes between.
pub(super) fn link(record: &Record<Hex>) -> String {
    let (start, mut moves, mut mover) = (record.start(), String::new(), Seat::First);
    let mut stones = Seat::ALL.map(|seat| start.stones[seat].points().peekable());
    while mover != start.to_move || stones.iter_mut().any(|left| left.peek().is_some()) {
        moves += &stones[mover as usize].next().map_or(PASS.to_owned(), |cell| cell.to_string());
        mover = !mover;
    }
    let text = |played: &Move| played.cell().map_or(SWAP_PIECES.to_owned(), |it| it.to_string());
    moves.extend(record.moves().iter().map(text));
    let size = match start.size {
        size if size.columns == size.rows => size.rows.to_string(),
        size => format!("{}x{}", size.columns, size.rows),
    };
    format!("{BOARD}#{size},{moves}").trim_end_matches(',').to_owned()
}

/// The game in a line that is a link or a string of moves. Any other line has none.
pub(super) fn read(line: &str, settings: &Settings) -> Option<Result<GameTree<Hex>, Phrase>> {
    let words: Vec<_> = line.split_whitespace().take_while(|it| !it.starts_with('#')).collect();
    let Some(place) = words.iter().position(|word| has_link(word)) else {
        let is_glued = words.iter().any(|word| tokens(word).is_ok_and(|it| it.len() > 1));
        return is_glued.then(|| play_out(settings, &words.concat()));
    };
    // Chat programs put brackets and stops round a link, and escape its marks.
    let mut link = words[place].trim_end_matches(|it: char| !it.is_alphanumeric()).to_owned();
    for (escape, mark) in [("%23", "#"), ("%3A", ":"), ("%3a", ":"), ("%2C", ","), ("%2c", ",")] {
        link = link.replace(escape, mark);
    }
    // What follows is a remark, unless it is all moves.
    let later = &words[place + 1..];
    if later.iter().all(|word| tokens(word).is_ok()) {
        link += if link.contains(',') { "" } else { "," };
        link += &later.concat();
    }
    let mut parts = link.rsplit_once('#').map_or("", |(_, rest)| rest).split(',');
    let header = parts.next().unwrap_or_default();
    let size =
        header.split(|it: char| !it.is_ascii_digit() && it != 'x').next().unwrap_or_default();
    Some(match (!size.is_empty()).then(|| size.parse()).transpose() {
        Ok(size) => play_out(&Settings { size, ..*settings }, parts.next().unwrap_or_default()),
        Err(_) => {
            Err(phrase!("the link's size, '{quoted}', cannot be read", quoted = excerpt(size)))
        }
    })
}

pub(super) fn has_link(text: &str) -> bool {
    text.to_ascii_lowercase().contains("hexworld.org")
}

/// The moves in a word such as `a3:sf6`, as the rules spell them. Any other word is one move.
pub(super) fn split_moves(word: &str) -> Vec<&str> {
    let Ok(tokens) = tokens(word) else { return vec![word] };
    let changes_board = |token: &&str| *token != SWAP_SIDES && !ENDINGS.contains(token);
    let spelled = |token| match token {
        SWAP_PIECES => "swap",
        PASS => "pass",
        cell => cell,
    };
    tokens.into_iter().filter(changes_board).map(spelled).collect()
}

/// Cuts a string into moves, or gives the part that is none.
fn tokens(mut rest: &str) -> Result<Vec<&str>, &str> {
    let mut tokens = Vec::new();
    while !rest.is_empty() {
        let mut marks = [SWAP_PIECES, SWAP_SIDES, PASS].into_iter().chain(ENDINGS);
        let digits = rest.bytes().skip(1).take_while(u8::is_ascii_digit).count();
        let is_cell = digits > 0 && rest.as_bytes()[0].is_ascii_alphabetic();
        let length = marks.find(|mark| rest.starts_with(mark)).map(str::len);
        let token;
        (token, rest) = rest.split_at(length.or(is_cell.then_some(1 + digits)).ok_or(rest)?);
        tokens.push(token);
    }
    Ok(tokens)
}

fn play_out(settings: &Settings, moves: &str) -> Result<GameTree<Hex>, Phrase> {
    let start = Hex::start(&Settings { swap: false, ..*settings }).map_err(|it| it.phrase())?;
    let tokens = tokens(moves).map_err(|rest| {
        phrase!("expected moves such as a3f6, not '{quoted}'", quoted = excerpt(rest))
    })?;
    let mut board = FreePlay::new(start);
    for (index, token) in tokens.into_iter().enumerate() {
        let mover = board.position().to_move;
        let played = match token {
            SWAP_PIECES => board.swap_pieces(),
            SWAP_SIDES => board.swap_sides(),
            PASS => {
                board.give_turn_to(!mover);
                Ok(())
            }
            _ if ENDINGS.contains(&token) => Ok(()),
            _ => Point::parse(token, start.size).and_then(|cell| board.play(mover, cell)),
        };
        played.map_err(|cause| {
            let cause = GameError::bad_move(token, cause).phrase();
            phrase!("move {number}: {cause}", number = index + 1, cause)
        })?;
    }
    Ok(GameTree::bare(&board.record(settings.swap)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::players::testing::sized;

    fn record(line: &str) -> Result<Record<Hex>, String> {
        read(line, &sized("3")).unwrap().map(|it| it.record()).map_err(|it| it.to_string())
    }

    #[test]
    fn a_link_gives_the_position_that_it_shows_and_is_written_again() {
        for (given, position, written) in [
            ("https://hexworld.org/board/#4r9c1,c1:sb2", "4/1b2/w3/4 w", "4,c1:sb2"),
            ("<hexworld.org/board/#4nc1%2Cc1%3Asb2:rw>", "4/1b2/w3/4 w", "4,c1:sb2"),
            ("https://hexworld.org/board/#3,c1:Sb2,a1a2 my game", "2b/1w1/3 b", "3,c1b2"),
            ("https://hexworld.org/board/#4x2m,a1:pd2", "b3/3b w", "4x2,a1:pd2"),
            ("https://hexworld.org/board/#2,,a1", "2/2 b", "2"),
            ("look: [game](https://hexworld.org/board/%233c1,a1b2).", "b2/1w1/3 b", "3,a1b2"),
            ("hexworld.org/board/#3c1,a1 b2 c3", "b2/1w1/2b w", "3,a1b2c3"),
            ("hexworld.org/board/#3c1,a1 b2 wins", "b2/3/3 w", "3,a1"),
            ("A1b2 c3", "b2/1w1/2b w", "3,a1b2c3"),
        ] {
            let record = record(given).unwrap();
            assert_eq!(record.current().position_text(), position, "{given}");
            assert_eq!(link(&record), format!("{BOARD}#{written}"));
        }
        assert_eq!(record(BOARD).unwrap().start().size.rows, 11);
    }

    #[test]
    fn a_bad_link_names_its_cause_and_other_lines_are_left_alone() {
        for (end, cause) in [
            ("#25,a1", "from 1x1 to 19x19"),
            ("#4x,a1", "size, '4x', cannot be read"),
            ("#3,a1a1", "move 2: cannot play 'a1': a1 is taken by Black"),
            ("#3,a1b1:s", "only the second move"),
            ("#3,a1é:x", "not 'é:x'"),
        ] {
            let error = record(&format!("{BOARD}{end}")).map(drop).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
        for line in
            ["a1 b2", "b2/3/3 w", "a1 swap", "# a1b2", "a1 # hexworld.org/board/#3,b2", "1. a1 b2"]
        {
            assert!(read(line, &sized("3")).is_none(), "{line}");
        }
        assert_eq!(split_moves("a3:sk11:rb"), ["a3", "swap", "k11"]);
        assert_eq!(split_moves("swap"), ["swap"]);
    }
}
