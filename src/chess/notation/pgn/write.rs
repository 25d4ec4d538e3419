//! Writes a game in PGN's export format.

use std::time::Duration;

use crate::chess::Chess;
use crate::chess::board::{Color, Position};
use crate::chess::notation::san;
use crate::game::{BySeat, Game, MoveNote, Outcome, Seat, Termination, Transcript};
use crate::view::printable;

const LINE_LENGTH: usize = 79;

pub(super) fn write(transcript: &Transcript<'_, Chess>) -> String {
    let result = match transcript.ending.as_ref().map(|ending| ending.outcome) {
        Some(Outcome::Win(Seat::First)) => "1-0",
        Some(Outcome::Win(Seat::Second)) => "0-1",
        Some(Outcome::Draw) => "1/2-1/2",
        None => "*",
    };
    let mut page = Page { text: tags(transcript, result) + "\n", column: 0 };
    write_moves(transcript, &mut page);
    if let Some(ending) = transcript.ending.as_ref().filter(|ending| !ending.reason.is_empty()) {
        page.add(&comment(&ending.reason));
    }
    page.add(result);
    page.text + "\n\n"
}

fn tags(transcript: &Transcript<'_, Chess>, result: &str) -> String {
    let Transcript { record, names, event, round, date, time_controls, ending, .. } = transcript;
    let mut text = String::new();
    let mut tag = |name: &str, value: &str| {
        let value = printable(value).replace('\\', "\\\\").replace('"', "\\\"");
        text.extend(["[", name, " \"", &value, "\"]\n"]);
    };
    tag("Event", event);
    tag("Site", transcript.site.as_deref().unwrap_or("?"));
    tag("Date", &date.strftime("%Y.%m.%d").to_string());
    tag("Round", round.as_deref().unwrap_or("-"));
    tag("White", &names.first);
    tag("Black", &names.second);
    tag("Result", result);
    let start = record.start();
    if start.settings().chess960 {
        // The only name that Cute Chess knows.
        tag("Variant", "fischerandom");
    }
    if start.settings().chess960 || *start.position() != Position::start() {
        tag("SetUp", "1");
        tag("FEN", &start.position_text());
    }
    match time_controls {
        BySeat { first, second } if first == second => {
            tag("TimeControl", first.as_deref().unwrap_or("-"));
        }
        BySeat { first, second } => {
            tag("WhiteTimeControl", first.as_deref().unwrap_or("-"));
            tag("BlackTimeControl", second.as_deref().unwrap_or("-"));
        }
    }
    tag("PlyCount", &record.moves().len().to_string());
    tag(
        "Termination",
        ending.as_ref().map_or("unterminated", |ending| termination(ending.termination)),
    );
    text
}

/// The nearest of the words that the standard allows.
fn termination(termination: Termination) -> &'static str {
    match termination {
        Termination::Rules | Termination::Resignation => "normal",
        Termination::Adjudication => "adjudication",
        Termination::Time => "time forfeit",
        Termination::Crash | Termination::Stall => "abandoned",
        Termination::IllegalMove | Termination::Flood | Termination::NotText => "rules infraction",
    }
}

fn write_moves(transcript: &Transcript<'_, Chess>, page: &mut Page) {
    let mut position = *transcript.record.start().position();
    for (ply, &played) in transcript.record.moves().iter().enumerate() {
        let (number, text) = (position.fullmove_number(), san(&position, played));
        let note = transcript.notes.get(ply);
        match position.side_to_move() {
            Color::White => page.add(&format!("{number}. {text}")),
            Color::Black if ply == 0 || note.is_some() => page.add(&format!("{number}... {text}")),
            Color::Black => page.add(&text),
        }
        match note {
            Some(note @ &MoveNote::Chosen { clock: Some(clock), .. }) => {
                page.add(&format!("{{{} [%clk {}]}}", note.text(), clock_text(clock)));
            }
            Some(note) => page.add(&format!("{{{}}}", note.text())),
            None => {}
        }
        position = position.after(played);
    }
}

fn clock_text(time: Duration) -> String {
    let seconds = time.as_secs();
    format!(
        "{}:{:02}:{:02}.{:03}",
        seconds / 3600,
        seconds / 60 % 60,
        seconds % 60,
        time.subsec_millis()
    )
}

/// A comment has no escapes, so the brackets that would end it or embed a command are changed.
fn comment(text: &str) -> String {
    format!("{{{}}}", printable(text).replace(['{', '['], "(").replace(['}', ']'], ")"))
}

/// Text that is broken into lines between its pieces.
struct Page {
    text: String,
    column: usize,
}

impl Page {
    fn add(&mut self, piece: &str) {
        if self.column > 0 {
            let fits = self.column + 1 + piece.len() <= LINE_LENGTH;
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.text.push_str(piece);
        self.column += piece.len();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::board::samples::random_games;
    use crate::chess::notation::opening_source;
    use crate::game::{Ending, Evaluation, Record, Settings};
    use crate::storage::TextFile;

    fn names(first: &str) -> BySeat<String> {
        BySeat { first: first.to_owned(), second: "B".to_owned() }
    }

    #[test]
    fn games_are_read_back_whatever_the_names_and_messages_hold() {
        let hostile = "a\"] \\ }\n1. e4 { [Event \"x\"] *";
        for game in random_games(5, 21) {
            let mut record = Record::new(Chess::new(game[0].0, true));
            game.iter().for_each(|&(_, played)| record.play(played));
            let reason = hostile.to_owned();
            let ending =
                Some(Ending { outcome: Outcome::Draw, termination: Termination::Crash, reason });
            let text = write(&Transcript { ending, ..Transcript::new(&record, names(hostile)) });

            let mut found = Vec::new();
            let mut file = TextFile::new(text.as_bytes(), "pgn").unwrap();
            opening_source()
                .read(&mut file, &record.start().settings(), |game| {
                    assert_eq!(game.tag("White"), Some(&*printable(hostile)));
                    found.push((*game.start.position(), game.record().moves().to_vec()));
                    Ok(())
                })
                .unwrap();
            assert_eq!(found, [(game[0].0, record.moves().to_vec())]);
        }
    }

    #[test]
    fn moves_carry_scores_and_clocks() {
        let fen = "6k1/8/6K1/8/8/8/8/R7 b - - 0 40";
        let mut record = Record::new(Chess::from_position_text(fen, &Settings::default()).unwrap());
        for text in ["g8h8", "a1a8"] {
            record.play(record.current().parse_move(text).unwrap());
        }
        let [time, clock] = [250, 3_661_005].map(Duration::from_millis);
        let mate = MoveNote::Chosen {
            search: Some((Evaluation::WinIn(1), 7)),
            time,
            clock: Some(clock),
            details: String::new(),
        };
        let text = write(&Transcript {
            notes: &[MoveNote::Book, mate],
            ..Transcript::new(&record, names("A"))
        });
        let moves = "40... Kh8 {book} 41. Ra8# {+M1/7 0.250s [%clk 1:01:01.005]} {checkmate} 1-0";
        assert!(text.ends_with(&format!("[Termination \"normal\"]\n\n{moves}\n\n")), "{text}");
        assert!(text.contains(&format!("[SetUp \"1\"]\n[FEN \"{fen}\"]\n")), "{text}");
    }
}
