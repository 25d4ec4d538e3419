//! Writes a game of Hex in the SGF that HexGui reads.

use crate::game::{Ending, Game, MoveNote, Outcome, Seat, Size, Termination, Transcript};
use crate::hex::rules::{Hex, Move};
use crate::view::printable;

pub(super) fn write(transcript: &Transcript<'_, Hex>) -> String {
    let mut game = *transcript.record.start();
    let mut text = format!("(;{}{}", root(transcript), setup(&game));
    for (ply, &played) in transcript.record.moves().iter().enumerate() {
        let mover = letter(game.to_move);
        text += &match played {
            Move::Place(point) => format!("\n;{mover}[{point}]"),
            Move::Swap => format!("\n;{mover}[swap-pieces]"),
        };
        if let Some(note) = transcript.notes.get(ply) {
            if let MoveNote::Chosen { clock: Some(clock), .. } = note {
                text += &format!("{mover}L[{:.3}]", clock.as_secs_f64());
            }
            text += &property("C", &note.text());
        }
        game.play(played);
    }
    if let Some(Ending {
        outcome: Outcome::Win(winner),
        termination: Termination::Resignation,
        ..
    }) = transcript.ending
    {
        text += &format!("\n;{}[resign]", letter(!winner));
    }
    text + ")\n"
}

fn root(transcript: &Transcript<'_, Hex>) -> String {
    let Transcript { record, names, event, round, date, ending, .. } = transcript;
    let Size { columns, rows } = record.start().size;
    let size = if columns == rows { rows.to_string() } else { format!("{columns}:{rows}") };
    let mut text =
        format!("FF[4]GM[11]CA[UTF-8]AP[Matchbox:{}]SZ[{size}]\n", env!("CARGO_PKG_VERSION"));
    for (name, value) in [
        ("EV", Some(event)),
        ("PC", transcript.site.as_ref()),
        ("RO", round.as_ref()),
        ("DT", Some(&date.to_string())),
        ("PB", Some(&names.first)),
        ("PW", Some(&names.second)),
        ("RE", ending.as_ref().map(result).as_ref()),
        ("GC", ending.as_ref().map(|ending| &ending.reason)),
    ] {
        text.extend(value.map(|value| property(name, value)));
    }
    text
}

/// The stones that were on the board before the first move, and who was next, in a node of their own.
fn setup(start: &Hex) -> String {
    let mut text = String::new();
    for seat in Seat::ALL.into_iter().filter(|&seat| !start.stones[seat].is_empty()) {
        text.extend(['A', letter(seat)]);
        text.extend(start.stones[seat].points().map(|stone| format!("[{stone}]")));
    }
    let is_usual = text.is_empty() && start.to_move == Seat::First;
    if is_usual { text } else { format!("\n;{text}PL[{}]", letter(start.to_move)) }
}

fn result(ending: &Ending) -> String {
    let Outcome::Win(winner) = ending.outcome else { return "0".to_owned() };
    let manner = match ending.termination {
        Termination::Resignation => "R",
        Termination::Time => "T",
        other if other.is_forfeit() => "F",
        _ => "",
    };
    format!("{}+{manner}", letter(winner))
}

fn letter(seat: Seat) -> char {
    if seat == Seat::First { 'B' } else { 'W' }
}

/// SGF does not ask for `[` to be escaped, but a lenient reader may take it for a new property.
fn property(name: &str, text: &str) -> String {
    let text = printable(text).replace('\\', "\\\\").replace(']', "\\]").replace('[', "\\[");
    format!("{name}[{text}]")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{BySeat, Record, Settings};

    fn sgf(position: &str, swap: bool, moves: &str, ending: Option<Ending>) -> String {
        let settings = Settings { swap, ..Settings::default() };
        let mut record = Record::new(Hex::from_position_text(position, &settings).unwrap());
        for text in moves.split(' ') {
            record.play(record.current().parse_move(text).unwrap());
        }
        let names = BySeat { first: "a]\\\n;B[a1".to_owned(), second: "W".to_owned() };
        write(&Transcript { ending, ..Transcript::new(&record, names) })
    }

    #[test]
    fn swaps_and_resignations_are_moves_and_names_stay_text() {
        let (outcome, reason) = (Outcome::Win(Seat::First), "White resigned".to_owned());
        let ending = Ending { outcome, termination: Termination::Resignation, reason };
        let text = sgf("3/3/3 b", true, "c2 swap b2", Some(ending));
        let end = "PB[a\\]\\\\\u{fffd};B\\[a1]PW[W]RE[B+R]GC[White resigned]\n\
                   ;B[c2]\n;W[swap-pieces]\n;B[b2]\n;W[resign])\n";
        assert!(text.starts_with("(;FF[4]GM[11]") && text.ends_with(end), "{text}");
    }

    #[test]
    fn a_set_up_rectangle_keeps_its_stones_and_turn() {
        let text = sgf("b3/1w2/3b w", false, "c1", None);
        assert!(
            text.contains("SZ[4:3]") && text.ends_with(";AB[a1][d3]AW[b2]PL[W]\n;W[c1])\n"),
            "{text}"
        );
    }
}
