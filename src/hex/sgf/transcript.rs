//! Gives a game that was played here SGF's properties.

use super::write::{letter, size_text};
use crate::game::{
    Action, Ending, Game, GameTree, MoveNote, NodeId, Outcome, Seat, Termination, Transcript,
};
use crate::hex::rules::{Hex, Move};
use crate::view::printable;

pub(super) fn tree(transcript: &Transcript<'_, Hex>) -> GameTree<Hex> {
    let mut game = *transcript.record.start();
    let (mut tree, mut last) = (GameTree::new(game), NodeId::ROOT);
    tree.tags = tags(transcript);
    if let properties @ [_, ..] = &set_up(&game)[..] {
        last = tree.add(last, Action::SetUp(Box::new(game)));
        tree.notes_mut(last).properties = properties.to_vec();
    }
    for (ply, &played) in transcript.record.moves().iter().enumerate() {
        last = tree.add(last, Action::Move(played));
        let (note, notes) = (transcript.notes.get(ply), tree.notes_mut(last));
        if let Some(MoveNote::Chosen { clock: Some(clock), .. }) = note {
            let seconds = format!("{:.3}", clock.as_secs_f64());
            notes.properties.push((format!("{}L", letter(game.to_move)), seconds));
        }
        notes.comments.extend(note.map(|note| note.text()));
        game.play(played);
    }
    if let Some(Ending {
        outcome: Outcome::Win(winner),
        termination: Termination::Resignation,
        ..
    }) = transcript.ending
    {
        last = tree.add(last, Action::Nothing);
        tree.notes_mut(last).properties.push((letter(!winner).to_owned(), "resign".to_owned()));
    }
    tree
}

fn tags(transcript: &Transcript<'_, Hex>) -> Vec<(String, String)> {
    let Transcript { record, names, event, round, date, ending, .. } = transcript;
    let has_unused_swap = record.start().swap_rule && !record.moves().contains(&Move::Swap);
    let tags = [
        ("FF", Some("4".to_owned())),
        ("GM", Some("11".to_owned())),
        ("CA", Some("UTF-8".to_owned())),
        ("AP", Some(format!("Matchbox:{}", env!("CARGO_PKG_VERSION")))),
        ("SZ", Some(size_text(record.start().size))),
        ("RU", has_unused_swap.then(|| "Swap".to_owned())),
        ("EV", Some(event.clone())),
        ("PC", transcript.site.clone()),
        ("RO", round.clone()),
        ("DT", Some(date.to_string())),
        ("PB", Some(names.first.clone())),
        ("PW", Some(names.second.clone())),
        ("RE", ending.as_ref().map(result)),
        ("GC", ending.as_ref().map(|ending| ending.reason.clone())),
    ];
    tags.into_iter()
        .filter_map(|(name, value)| Some((name.to_owned(), printable(&value?))))
        .collect()
}

/// The stones that were on the board before the first move, and who was next.
fn set_up(start: &Hex) -> Vec<(String, String)> {
    let stones = |seat| {
        start.stones[seat]
            .points()
            .map(move |cell| (format!("A{}", letter(seat)), cell.to_string()))
    };
    let mut properties: Vec<_> = Seat::ALL.into_iter().flat_map(stones).collect();
    if !properties.is_empty() || start.to_move != Seat::First {
        properties.push(("PL".to_owned(), letter(start.to_move).to_owned()));
    }
    properties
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{BySeat, Record, Settings};
    use crate::hex::sgf::record_format;

    fn sgf(position: &str, swap: bool, moves: &str, ending: Option<Ending>) -> String {
        let settings = Settings { swap, ..Settings::default() };
        let mut record = Record::new(Hex::from_position_text(position, &settings).unwrap());
        for text in moves.split(' ') {
            record.play(record.current().parse_move(text).unwrap());
        }
        let names = BySeat { first: "a]\\\n;B[a1".to_owned(), second: "W".to_owned() };
        record_format().write(&Transcript { ending, ..Transcript::new(&record, names) })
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
