//! Games in and out, in each game's own formats.

use serde_json::{Value, json};

use super::limits;
use super::message::{Answer, Circumstances, Forfeit, Refusal, Upload};
use crate::game::{
    BySeat, Ending, Game, GameEntry, Outcome, Phrase, Picked, Record, Setting, Settings,
    Termination, TextFile, Transcript,
};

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
    limits::check_file(upload.bytes.len())?;
    // Nobody should have to say which variant a file is in before it can be opened.
    let usual = Settings { chess960: false, ..settings };
    let widest = Settings {
        chess960: entry.settings.contains(&Setting::Chess960),
        swap: entry.settings.contains(&Setting::Swap),
        ..settings
    };
    read_under(entry, &usual, upload).or_else(|first| {
        // Chess960 only lets more through, so a fault that is left is the true one. Swap also
        // refuses boards that are not square.
        let second = read_under(entry, &widest, upload);
        if widest.swap == usual.swap { second } else { second.map_err(|_| first) }
    })
}

fn read_under<G: Game>(entry: &GameEntry<G>, settings: &Settings, upload: &Upload) -> Answer {
    let mut file = TextFile::new(upload.bytes.as_slice(), &upload.extension)?;
    let Picked { record, count } = entry.openings.pick(&mut file, settings, upload.number)?;
    let record = record.ok_or_else(|| {
        Refusal(match count {
            0 => Phrase::new("There is no game or position in it."),
            _ => Phrase::new("Its games are numbered from 1 to {count}.").with("count", count),
        })
    })?;
    limits::check_plies(record.moves().len())?;
    // The page keeps the start as text, which cannot hold a set-up that no game leads to.
    G::from_position_text(&record.start().position_text(), &record.start().settings())?;
    Ok(json!({ "line": line_of(&record), "count": count }))
}

/// The text of a game's record, and a name for its file.
pub(super) fn write<G: Game>(
    entry: &GameEntry<G>,
    record: &Record<G>,
    circumstances: &Circumstances,
) -> Value {
    let Circumstances { names, time_control, forfeit } = circumstances;
    let mut transcript = Transcript::new(record, names.clone());
    transcript.time_controls = BySeat { first: time_control.clone(), second: time_control.clone() };
    if let Some(Forfeit { loser, termination }) = *forfeit {
        let deed = if termination == Termination::Time { "ran out of time" } else { "resigned" };
        let reason = format!("{} {deed}", record.current().view().sides[loser]);
        let is_draw =
            termination == Termination::Time && !(entry.can_win)(record.current(), !loser);
        let outcome = if is_draw { Outcome::Draw } else { Outcome::Win(!loser) };
        transcript.ending = Some(Ending { outcome, termination, reason });
    }
    let name = format!("{}-{}.{}", G::NAME, transcript.date.text('-'), entry.records.extension);
    json!({ "name": name, "text": (entry.records.write)(&transcript) })
}
