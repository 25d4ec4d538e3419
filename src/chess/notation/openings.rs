//! Chess openings: from EPD, FEN lists, move lists or PGN, or by chance.

use fastrand::Rng;

use super::{pgn, read_move};
use crate::chess::Chess;
use crate::chess::board::{Bitboard, Color, Position, Rank, Setup};
use crate::game::{
    Game, GameError, OpeningSink, OpeningSource, Settings, is_comment, read_opening_list,
};
use crate::storage::{ReadError, TextFile};
use crate::view::phrase;

pub(crate) fn opening_source() -> OpeningSource<Chess> {
    OpeningSource {
        scan,
        random_start,
        random_plies: |start| if start.settings().chess960 { 2 } else { 4 },
    }
}

fn scan(
    file: &mut TextFile<'_>,
    settings: &Settings,
    sink: &mut OpeningSink<'_, Chess>,
) -> Result<(), ReadError> {
    if is_pgn(file)? {
        return pgn::read(file, settings, sink);
    }
    let read_move = |game: &Chess, text: &str| read_move(game.position(), text);
    let may_be_polyglot = file.extension() == "bin";
    read_opening_list(file, settings, read_start, read_move, &mut |line, opening| match opening {
        Err(_) if may_be_polyglot => {
            let cause = phrase!("this is not EPD, FEN or PGN; a Polyglot book will not do here");
            sink(line, Err(ReadError::at(line, cause)))
        }
        opening => sink(line, opening),
    })
}

/// Files are often misnamed, so the first line decides where it can.
fn is_pgn(file: &mut TextFile<'_>) -> Result<bool, ReadError> {
    while let Some((_, line)) = file.next_line()? {
        if !is_comment(line) {
            let is_pgn = line.starts_with(['[', '{']) || line.starts_with("1.");
            let is_list = has_board(line);
            file.put_back();
            return Ok(is_pgn || !is_list && file.extension() == "pgn");
        }
    }
    Ok(false)
}

/// Whether a line has the eight ranks of FEN or EPD.
pub(crate) fn has_board(line: &str) -> bool {
    line.matches('/').count() >= 7
}

/// Reads the position that an opening starts from. An engine that was not told to play Chess960
/// would lose or misplay its castling rights.
pub(super) fn read_start(text: &str, settings: &Settings) -> Result<Chess, GameError> {
    let game = Chess::from_setup(Setup::from_epd(text, settings.chess960)?, settings.chess960)?;
    let position = game.position();
    // With a first rank that is still full, `KQkq` is no leftover from an ordinary game.
    let is_undeveloped = |color: Color| {
        (Bitboard::rank(Rank::First.relative_to(color)) & !position.color(color)).is_empty()
    };
    let is_shuffled_start = || {
        let shuffled = Setup::from_epd(text, true).and_then(Setup::check);
        shuffled.is_ok_and(|shuffled| !shuffled.has_standard_castling())
    };
    if !settings.chess960
        && (!position.has_standard_castling()
            || Color::ALL.into_iter().all(is_undeveloped) && is_shuffled_start())
    {
        let cause = phrase!("this position castles as in Chess960, which needs --chess960");
        return Err(GameError::Settings(cause));
    }
    Ok(game)
}

/// In Chess960, any of the 960 starts with equal chance.
fn random_start(settings: &Settings, random: &mut Rng) -> Result<Chess, GameError> {
    let start =
        if settings.chess960 { Position::random_chess960(random) } else { Position::start() };
    Ok(Chess::new(start, settings.chess960))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    const CHESS960: Settings = Settings { size: None, line: None, swap: false, chess960: true };

    /// Where each opening ends, as the board alone.
    fn boards(text: &str, extension: &str) -> Result<Vec<String>, String> {
        let mut boards = Vec::new();
        let mut file = TextFile::new(text.as_bytes(), extension).unwrap();
        let result = opening_source().read(&mut file, &Settings::default(), |opening| {
            boards.extend(
                opening.record().current().position_text().split(' ').next().map(str::to_owned),
            );
            Ok(())
        });
        result.map(|()| boards).map_err(|error| error.to_string())
    }

    #[test]
    fn every_format_gives_the_same_openings_whatever_the_file_is_called() {
        let first = "rnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBQKBNR";
        let second = "rnbqkbnr/pppppppp/8/8/2P5/8/PP1PPPPP/RNBQKBNR";
        for text in [
            &format!("# two\n{first} w KQkq -\n\n{second} b KQkq - 0 1;"),
            "[Event \"a\"]\r\n\r\n1. d4 d5 *\r\n\r\n[Event \"b\"]\r\n\r\n1. c4 *",
            "1. d4 d5\n1. c4\n",
        ] {
            for extension in ["epd", "pgn", "txt"] {
                assert_eq!(boards(text, extension).unwrap(), [first, second], "{text}");
            }
        }
        assert_eq!(boards("d2d4 d7d5\nstartpos moves c4", "txt").unwrap(), [first, second]);
    }

    #[test]
    fn a_column_heading_or_a_polyglot_book_is_no_opening() {
        assert!(boards("fen\n1. e4", "csv").unwrap_err().contains("cannot play 'fen'"));
        assert!(boards("position\n1. e4", "csv").unwrap_err().contains("cannot play 'position'"));
        assert!(boards("ò°½Æ", "bin").unwrap_err().contains("Polyglot"));
    }

    #[test]
    fn chess960_castling_needs_its_flag() {
        for fen in [
            "bqnb1rkr/pppppppp/8/8/8/8/PPPPPPPP/BQNB1RKR w HFhf -",
            "bqnbnrkr/pppppppp/8/8/8/8/PPPPPPPP/BQNBNRKR w KQkq -",
        ] {
            assert!(boards(fen, "epd").unwrap_err().contains("--chess960"));
            assert_eq!(read_start(fen, &CHESS960).unwrap().position().castling_rooks().count(), 4);
        }
    }

    #[test]
    fn stale_castling_rights_are_dropped() {
        let pieces = "3rk2r/pp3ppp/8/8/8/8/PP3PPP/R4RK1 b";
        let start = read_start(&format!("{pieces} q - id \"one\";"), &Settings::default());
        assert_eq!(start.unwrap().position_text(), format!("{pieces} - - 0 1"));
    }

    #[test]
    fn chance_reaches_all_960_starts_and_no_other() {
        let mut random = Rng::with_seed(1);
        let starts = (0..12_000).map(|_| random_start(&CHESS960, &mut random).unwrap());
        let starts: HashSet<_> = starts.map(|start| start.position().shredder_fen()).collect();
        assert_eq!(starts.len(), 960);
        assert!(starts.iter().all(|fen| fen.split(' ').nth(2).unwrap().len() == 4));
    }
}
