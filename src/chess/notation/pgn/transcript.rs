//! Gives a game that was played here PGN's tags and comments.

use std::time::Duration;

use super::tags::result_text;
use super::write::start_tags;
use crate::chess::Chess;
use crate::game::{BySeat, GameTree, MoveNote, Termination, Transcript};
use crate::view::printable;

pub(super) fn tree(transcript: &Transcript<'_, Chess>) -> GameTree<Chess> {
    let mut tree = GameTree::bare(transcript.record);
    tree.tags = tags(transcript);
    for (id, note) in tree.main_line().zip(transcript.notes).collect::<Vec<_>>() {
        tree.notes_mut(id).comments.push(match note {
            &MoveNote::Chosen { clock: Some(clock), .. } => {
                format!("{} [%clk {}]", note.text(), clock_text(clock))
            }
            _ => note.text(),
        });
    }
    if let Some(ending) = transcript.ending.as_ref().filter(|ending| !ending.reason.is_empty()) {
        // An engine's last words must not pass for a command such as `[%clk]`.
        let reason = printable(&ending.reason).replace('[', "(").replace(']', ")");
        tree.notes_mut(tree.end()).comments.push(reason);
    }
    tree
}

fn tags(transcript: &Transcript<'_, Chess>) -> Vec<(String, String)> {
    let Transcript { record, names, event, round, date, time_controls, ending, .. } = transcript;
    let mut tags = Vec::new();
    let mut tag = |name: &str, value: &str| tags.push((name.to_owned(), value.to_owned()));
    tag("Event", event);
    tag("Site", transcript.site.as_deref().unwrap_or("?"));
    tag("Date", &date.strftime("%Y.%m.%d").to_string());
    tag("Round", round.as_deref().unwrap_or("-"));
    tag("White", &names.first);
    tag("Black", &names.second);
    tag("Result", result_text(ending.as_ref().map(|ending| ending.outcome)));
    start_tags(record.start()).iter().for_each(|(name, value)| tag(name, value));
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
    tags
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::board::samples::random_games;
    use crate::chess::notation::{opening_source, record_format};
    use crate::game::{Ending, Evaluation, Game, Outcome, Record, Settings};
    use crate::storage::TextFile;

    fn write(transcript: &Transcript<'_, Chess>) -> String {
        record_format().write(transcript)
    }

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
