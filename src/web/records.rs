//! Games in and out, in each game's own formats.

use std::io::Read;
use std::ops::ControlFlow;

use serde_json::{Value, json};

use super::limits;
use super::message::{Answer, Forfeit, RecordDetails, Refusal, Upload};
use crate::game::{
    BySeat, Ending, Game, GameEntry, Picked, Record, SavedGame, Setting, Settings, Termination,
    Transcript,
};
use crate::storage::{Input, ReadError, TextFile};
use crate::view::Phrase;

/// A game in the form in which the page keeps it.
pub(super) fn line_of<G: Game>(record: &Record<G>) -> Value {
    let (mut game, mut moves) = (record.start().clone(), Vec::new());
    for &played in record.moves() {
        moves.push(game.move_text(played));
        game.play(played);
    }
    let start = record.start();
    json!({
        "game": G::NAME,
        "settings": start.settings(),
        "start": start.position_text(),
        "moves": moves,
    })
}

/// One game of a file, and how many it holds. A position is a game with no moves.
pub(super) fn read<G: Game>(entry: &GameEntry<G>, settings: Settings, upload: &Upload) -> Answer {
    let upload = &unpacked(upload)?;
    // Nobody should have to say which variant a file is in before it can be opened.
    let usual = Settings { chess960: false, ..settings };
    let widest = Settings {
        chess960: entry.settings.contains(&Setting::Chess960),
        swap: entry.settings.contains(&Setting::Swap),
        ..settings
    };
    let count = count_under(entry, &usual, upload).max(count_under(entry, &widest, upload));
    if upload.is_undecided && count > 1 {
        return Ok(json!({ "count": count }));
    }
    let mut game = read_under(entry, &usual, upload).or_else(|first| {
        // Chess960 only lets more through, so a fault that is left is the true one. Swap also
        // refuses boards that are not square.
        let second = read_under(entry, &widest, upload);
        if widest.swap == usual.swap { second } else { second.map_err(|_| first) }
    })?;
    // On a Chess960 board, `KQkq` keeps the rights that ordinary chess would drop.
    if settings.chess960
        && let Ok(shuffled) = read_under(entry, &settings, upload)
        && G::from_position_text(&game.start.position_text(), &settings)?.position_text()
            != shuffled.start.position_text()
    {
        game = shuffled;
    }
    let left_out = game.plies_before_record(game.plies());
    Ok(json!({ "line": line_of(&game.record()), "count": count, "plies_left_out": left_out }))
}

/// The limit on a file's size holds for what a compressed one holds, too.
fn unpacked(upload: &Upload) -> Result<Upload, Refusal> {
    limits::check_file(upload.bytes.len())?;
    let name = format!("upload.{}", upload.extension);
    let input = Input::new(upload.bytes.as_slice(), name.as_ref())?;
    let (extension, mut bytes) = (input.extension().to_owned(), Vec::new());
    let one_too_many = limits::MOST_FILE_BYTES as u64 + 1;
    input.take(one_too_many).read_to_end(&mut bytes).map_err(ReadError::Io)?;
    limits::check_file(bytes.len())?;
    Ok(Upload { bytes, extension, ..*upload })
}

/// The number of the last game that can be read.
fn count_under<G: Game>(entry: &GameEntry<G>, settings: &Settings, upload: &Upload) -> usize {
    let (mut number, mut last) = (0, 0);
    // A fault of the file is reported if it lies before the game that is wanted.
    let _ = TextFile::new(upload.bytes.as_slice(), &upload.extension).and_then(|mut file| {
        (entry.openings.scan)(&mut file, settings, &mut |_, game| {
            number += 1;
            last = if game.is_ok() { number } else { last };
            ControlFlow::Continue(())
        })
    });
    last
}

fn read_under<G: Game>(
    entry: &GameEntry<G>,
    settings: &Settings,
    upload: &Upload,
) -> Result<SavedGame<G>, Refusal> {
    let mut file = TextFile::new(upload.bytes.as_slice(), &upload.extension)?;
    let game = match entry.openings.pick(&mut file, settings, upload.number)? {
        Picked::Found(game) => game,
        Picked::Missing { count } => {
            return Err(Refusal(match count {
                0 => Phrase::new("There is no game or position in it."),
                _ => Phrase::new("Its games are numbered from 1 to {count}.").with("count", count),
            }));
        }
    };
    let record = game.record();
    limits::check_plies(record.moves().len())?;
    // The page keeps the start as text, which cannot hold a set-up that no game leads to.
    G::from_position_text(&record.start().position_text(), &record.start().settings())?;
    Ok(game)
}

/// The text of a game's record, and a name for its file.
pub(super) fn write<G: Game>(
    entry: &GameEntry<G>,
    record: &Record<G>,
    details: &RecordDetails,
) -> Value {
    let RecordDetails { names, time_control, forfeit } = details;
    let mut transcript = Transcript::new(record, names.clone());
    transcript.time_controls = BySeat { first: time_control.clone(), second: time_control.clone() };
    if let Some(Forfeit { loser, termination }) = *forfeit {
        let game = record.current();
        transcript.ending = Some(match termination {
            Termination::Time => Ending::flag_fall(game, loser, "ran out of time", entry.can_win),
            _ => Ending::loss(game, loser, termination, "resigned"),
        });
    }
    let name = format!("{}-{}.{}", G::NAME, transcript.date, entry.records.extension);
    json!({ "name": name, "text": entry.records.write(&transcript) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::players::testing::sized;

    #[test]
    fn a_bad_first_game_does_not_hide_the_others() {
        let answer = |text: &str, number, is_undecided| {
            let upload =
                Upload { bytes: text.into(), extension: String::new(), number, is_undecided };
            read(&crate::hex::entry(), sized("3"), &upload).ok()
        };
        let games = "(;SZ[25])(;SZ[3];B[a1])";
        assert_eq!(answer(games, 1, true), Some(json!({ "count": 2 })));
        assert_eq!(answer(games, 1, false), None);
        assert_eq!(answer(games, 2, false).unwrap()["line"]["moves"], json!(["a1"]));
        assert_eq!(answer("no\ngames", 1, true), None);
    }

    fn chess_answer(text: &str, chess960: bool) -> Value {
        let upload =
            Upload { bytes: text.into(), extension: String::new(), number: 1, is_undecided: false };
        let settings = Settings { chess960, ..Settings::default() };
        read(&crate::chess::entry(), settings, &upload).ok().unwrap()
    }

    #[test]
    fn the_page_is_told_what_a_null_move_leaves_out() {
        let answer = chess_answer("1. d4 -- 2. c4 Z0 3. e4 e5 *", false);
        assert_eq!(answer["plies_left_out"], 4);
        assert_eq!(answer["line"]["moves"], json!(["e2e4", "e7e5"]));
        assert_eq!(chess_answer("1. d4 d5 *", false)["plies_left_out"], 0);
    }

    #[test]
    fn castling_rights_are_read_by_the_rules_of_the_board() {
        let board = "3rk2r/pp3ppp/8/8/8/8/PP3PPP/R4RK1 b";
        for (given, chess960, rights) in [("q", false, "-"), ("q", true, "d"), ("k", true, "k")] {
            let answer = chess_answer(&format!("{board} {given} - 0 1"), chess960);
            assert_eq!(answer["line"]["start"], format!("{board} {rights} - 0 1"));
        }
    }

    #[test]
    fn a_compressed_file_is_read_within_the_limit_of_any_file() {
        let answer = |padding| {
            let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
            std::io::copy(&mut b"a1".chain(std::io::repeat(b' ').take(padding)), &mut packed)
                .unwrap();
            let bytes = packed.finish().unwrap();
            let upload = Upload { bytes, extension: "gz".into(), number: 1, is_undecided: false };
            read(&crate::hex::entry(), sized("3"), &upload).ok()
        };
        assert_eq!(answer(0).unwrap()["line"]["moves"], json!(["a1"]));
        assert_eq!(answer(limits::MOST_FILE_BYTES as u64), None);
    }
}
