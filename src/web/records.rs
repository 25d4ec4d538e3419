//! Games in and out, in each game's own formats.

use std::io::Read;
use std::ops::ControlFlow;

use serde::Serialize;
use serde_json::json;

use super::message::{Answer, Draft, Forfeit, Origin, RecordDetails, Refusal, Upload};
use super::tree::Plan;
use super::{limits, tree};
use crate::game::{
    BySeat, Ending, Game, GameEntry, GameTree, Heading, Picked, Record, Setting, Settings,
    Termination, Transcript, today,
};
use crate::storage::{Input, ReadError, TextFile};
use crate::view::Phrase;

/// A game of a file, in the list to choose from.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Listed {
    Game { heading: Heading, plies: usize },
    Fault(Phrase),
}

/// One game of a file as `tree`, or its several `games`. A position is a game with no moves.
pub(super) fn read<G: Game>(entry: &GameEntry<G>, board: Settings, upload: &Upload) -> Answer {
    let upload = &unpacked(upload)?;
    // Nobody should have to say which variant a file is in before it can be opened.
    let usual = Settings { size: board.size, ..Settings::default() };
    let widest = Settings {
        chess960: entry.settings.contains(&Setting::Chess960),
        swap: entry.settings.contains(&Setting::Swap),
        ..usual
    };
    if upload.number.is_none() {
        let mut games = list(entry, &usual, upload);
        if games.iter().any(Listed::is_fault) {
            let pairs = games.iter_mut().zip(list(entry, &widest, upload));
            pairs.filter(|(old, new)| old.is_fault() && !new.is_fault()).for_each(|(old, new)| {
                *old = new;
            });
        }
        if games.len() > 1 && !games.iter().all(Listed::is_fault) {
            let is_cut = games.len() > limits::MOST_LISTED;
            games.truncate(limits::MOST_LISTED);
            return Ok(json!({ "games": games, "is_cut": is_cut }));
        }
    }
    let found = read_under(entry, &usual, upload).or_else(|first| {
        // Chess960 only lets more through, so a fault that is left is the true one. Swap also
        // refuses boards that are not square.
        let second = read_under(entry, &widest, upload);
        if widest.swap { second.map_err(|_| first) } else { second }
    });
    let game = match (found, read_under(entry, &board, upload)) {
        (Ok(found), Ok(own)) => Ok(if suits_board(&found, &own, &board) { own } else { found }),
        (found, own) => found.or_else(|fault| own.map_err(|_| fault)),
    };
    Ok(json!({ "tree": tree::describe(entry, &game?)? }))
}

impl Listed {
    fn is_fault(&self) -> bool {
        matches!(self, Self::Fault(_))
    }
}

/// Whether a game that was `found` under the usual rules is better taken as `own`, which is the
/// same text under the board's.
fn suits_board<G: Game>(found: &GameTree<G>, own: &GameTree<G>, board: &Settings) -> bool {
    if board.chess960 {
        // There `KQkq` keeps the rights that ordinary chess would drop.
        let again = G::from_position_text(&found.start.position_text(), board);
        return again.is_ok_and(|again| again.position_text() != own.start.position_text());
    }
    // Tags give a game's own rules. A link to a position leaves the size to the position.
    found.tags.is_empty() && (board.size.is_none() || found.start.settings().size == board.size)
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

/// The games of a file, up to one more than may be listed.
fn list<G: Game>(entry: &GameEntry<G>, settings: &Settings, upload: &Upload) -> Vec<Listed> {
    let mut games = Vec::new();
    let scanned = TextFile::new(upload.bytes.as_slice(), &upload.extension).and_then(|mut file| {
        (entry.openings.scan)(&mut file, settings, &mut |_, game| {
            games.push(match game {
                Ok(game) => {
                    Listed::Game { heading: (entry.records.heading)(&game), plies: game.plies() }
                }
                Err(fault) => Listed::Fault(fault.phrase()),
            });
            match games.len() > limits::MOST_LISTED {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        })
    });
    games.extend(scanned.err().map(|fault| Listed::Fault(fault.phrase())));
    games
}

fn read_under<G: Game>(
    entry: &GameEntry<G>,
    settings: &Settings,
    upload: &Upload,
) -> Result<GameTree<G>, Refusal> {
    let mut file = TextFile::new(upload.bytes.as_slice(), &upload.extension)?;
    let picked = entry.openings.pick(&mut file, settings, upload.number.unwrap_or(1));
    let game = match picked.map_err(|fault| Refusal(fault.phrase_for(&upload.bytes)))? {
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
    tree::as_text(record.start())?;
    Ok(game)
}

/// The text of a game's record, and a name for its file.
pub(super) fn write<G: Game>(entry: &GameEntry<G>, start: &G, draft: &Draft) -> Answer {
    let (plan, mut date) = (Plan::new(start, draft)?, today());
    let record = plan.record();
    let tree = match &draft.origin {
        Origin::Played(details) => {
            date = details.date.parse().unwrap_or(date);
            let transcript = Transcript { date, ..transcript(entry, &record, details) };
            plan.grow((entry.records.tree)(&transcript))
        }
        Origin::Loaded { tags, has_new_ending } => {
            let mut tree = plan.grow(GameTree::new(start.clone()));
            tree.tags.clone_from(tags);
            if *has_new_ending {
                entry.records.restate_ending(&mut tree, &record);
            }
            tree
        }
    };
    let name = format!("{}-{date}.{}", G::NAME, entry.records.extension);
    let link = entry.link.map(|link| link(&record));
    Ok(json!({ "name": name, "text": (entry.records.write_tree)(&tree), "link": link }))
}

fn transcript<'a, G: Game>(
    entry: &GameEntry<G>,
    record: &'a Record<G>,
    details: &RecordDetails,
) -> Transcript<'a, G> {
    let RecordDetails { names, time_control, forfeit, .. } = details;
    let mut transcript = Transcript::new(record, names.clone());
    transcript.time_controls = BySeat { first: time_control.clone(), second: time_control.clone() };
    if let Some(Forfeit { loser, termination }) = *forfeit {
        let game = record.current();
        transcript.ending = Some(match termination {
            Termination::Time => Ending::flag_fall(game, loser, "ran out of time", entry.can_win),
            _ => Ending::loss(game, loser, termination, "resigned"),
        });
    }
    transcript
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::players::testing::sized;
    use crate::{chess, hex, tictactoe};

    fn answer<G: Game>(entry: &GameEntry<G>, board: Settings, text: &str) -> Option<Value> {
        let upload = Upload { bytes: text.into(), extension: String::new(), number: None };
        read(entry, board, &upload).ok()
    }

    fn labels(tree: &Value) -> Vec<&str> {
        let nodes = tree["nodes"].as_array().unwrap();
        nodes[1..].iter().map(|node| node["label"].as_str().unwrap()).collect()
    }

    /// What the page would download, with this origin or else the loaded tags.
    fn written<G: Game>(entry: &GameEntry<G>, tree: &Value, origin: Option<Value>) -> String {
        let loaded = json!({ "loaded": { "tags": tree["tags"], "has_new_ending": false } });
        let draft = json!({ "nodes": tree["nodes"], "end": tree["end"], "origin": origin.unwrap_or(loaded) });
        let settings = serde_json::from_value(tree["settings"].clone()).unwrap();
        let start = G::from_position_text(tree["start"].as_str().unwrap(), &settings).unwrap();
        let record = write(entry, &start, &serde_json::from_value(draft).unwrap()).unwrap();
        record["text"].as_str().unwrap().to_owned()
    }

    /// Checks that the page gives back what the game's own reader and writer make of `text`.
    fn round_trip<G: Game>(entry: &GameEntry<G>, text: &str) -> (Value, String) {
        let tree = answer(entry, Settings::default(), text).unwrap()["tree"].take();
        let upload = Upload { bytes: text.into(), extension: String::new(), number: None };
        let direct = read_under(entry, &Settings::default(), &upload).unwrap();
        let text = written(entry, &tree, None);
        assert_eq!(text, (entry.records.write_tree)(&direct));
        (tree, text)
    }

    #[test]
    fn pgn_keeps_its_tags_comments_variations_and_passes() {
        let pgn = r#"[White "Ann"] [Result "1-0"] [ECO "C20"] {Start} 1. e4 $1 {Good} e5
            ({Or} 1... c5 2. Nf3 (2. c3 -- 3. d4) d6) 2. Nf3 (2. Nf3 Nc6) 1-0"#;
        let (tree, _) = round_trip(&chess::entry(), pgn);
        assert_eq!(tree["heading"]["players"]["first"], "Ann");
        // The variation that repeats the last move is a sequel to the game.
        assert_eq!(labels(&tree), ["e4", "e5", "Nf3", "Nc6", "c5", "Nf3", "d6", "c3", "--", "d4"]);
        assert_eq!((&tree["end"], &tree["nodes"][4]["parent"]), (&json!(3), &json!(3)));
    }

    #[test]
    fn sgf_keeps_its_resignation_its_swap_rule_and_moves_out_of_turn() {
        let sgf = "(;GM[11]SZ[5]RU[Swap]PB[Ann]RE[B+R];B[c3]C[Centre]\
                   (;W[a1];B[b2]TR[a1];W[resign])(;B[d4];B[e5]))";
        let (tree, text) = round_trip(&hex::entry(), sgf);
        assert_eq!(tree["settings"]["swap"], true);
        assert_eq!(labels(&tree)[..4], ["c3", "a1", "b2", "resign"]);
        assert!(text.contains("B[e5]"), "{text}");
    }

    #[test]
    fn the_plain_format_keeps_its_line_comments_and_variations() {
        let text = "# Ann - Bob: unfinished\n4/4/4/4 x moves b2 a1 c3\n# Line: 3\n# Ply 0. Hello.\n\
                    # Ply 2, a1. Too far.\n# Variation at ply 3: c3 d4\n\
                    # Variation at ply 2: c3 c2\n# Ply 3, c2. Wins.\n# Variation at ply 3: b3\n\
                    # Variation at ply 1: a1\n";
        let (tree, again) = round_trip(&tictactoe::entry(), text);
        assert_eq!(again, text);
        assert_eq!(tree["settings"]["line"], 3);
        assert_eq!(labels(&tree), ["b2", "a1", "c3", "d4", "c3", "c2", "b3", "a1"]);
    }

    #[test]
    fn remarks_in_the_plain_format_are_read_whatever_their_spaces() {
        let (game, remarks) = (
            "4/4/4/4 x moves b2 a1\n",
            "# Line: 3\n# Ply 2, a1. Too far.\n# Variation at ply 2: c3 c2\n",
        );
        for space in ["\u{a0}", "\t"] {
            let typed = format!("{game}{}", remarks.replace(' ', space));
            assert_eq!(round_trip(&tictactoe::entry(), &typed).1, format!("{game}{remarks}"));
        }
    }

    #[test]
    fn a_faulty_variation_in_the_plain_format_stays_as_a_comment() {
        let (tree, _) = round_trip(&tictactoe::entry(), "b2 a1\n# Variation at ply 2: b2");
        assert_eq!(labels(&tree), ["b2", "a1"]);
        assert!(tree["nodes"][0]["comments"][0].as_str().unwrap().contains("cannot play 'b2'"));
    }

    #[test]
    fn moves_after_the_end_of_a_played_game_stay_a_variation() {
        let entry = hex::entry();
        let mut tree = answer(&entry, sized("3"), "a1 b2 c3").unwrap()["tree"].take();
        tree["end"] = json!(2);
        let played = |forfeit: Value| {
            let names = json!({ "first": "A", "second": "B" });
            Some(json!({ "played": { "date": "2001-02-03", "names": names, "forfeit": forfeit } }))
        };
        let text = written(&entry, &tree, played(Value::Null)).replace('\n', "");
        assert!(text.contains("DT[2001-02-03]") && text.ends_with("(;W[b2])(;W[b2];B[c3]))"));
        let resigned = played(json!({ "loser": "first", "termination": "resignation" }));
        let text = written(&entry, &tree, resigned).replace('\n', "");
        assert!(text.ends_with(";W[b2](;B[resign])(;B[c3]))"), "{text}");
    }

    #[test]
    fn a_new_main_line_does_not_keep_the_old_result() {
        let entry = chess::entry();
        let (tree, _) = round_trip(&entry, r#"[Result "1-0"] 1. f3 e5 2. g4 Qh4# 1-0"#);
        let origin = json!({ "loaded": { "tags": tree["tags"], "has_new_ending": true } });
        assert!(written(&entry, &tree, Some(origin)).starts_with(r#"[Result "0-1"]"#));

        let entry = tictactoe::entry();
        let text = "# Round 2: Ann - Bob: unfinished\n3/3/3 x moves a1 b1 a2 b2 c3 b3\n";
        let origin = json!({ "loaded": { "tags": [], "has_new_ending": true } });
        let text = written(&entry, &round_trip(&entry, text).0, Some(origin));
        assert!(text.starts_with("# Round 2: Ann - Bob: p2win (O has 3 in a line)\n"), "{text}");
    }

    #[test]
    fn a_repetition_ends_a_game_only_if_the_players_stopped_there() {
        let repeated = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8";
        for (rest, outcome) in
            [("*", json!("draw")), ("5. e4 *", json!(null)), ("1-0", json!(null))]
        {
            let (tree, _) = round_trip(&chess::entry(), &format!("{repeated} {rest}"));
            assert_eq!(tree["nodes"][8]["outcome"], outcome, "{rest}");
        }
    }

    #[test]
    fn a_bad_game_does_not_hide_the_others() {
        let (entry, text) = (hex::entry(), "(;SZ[25])(;SZ[3]PB[Ann];B[a1])");
        let games = answer(&entry, sized("3"), text).unwrap()["games"].take();
        assert!(games[0]["fault"].is_object());
        assert_eq!(games[1]["game"]["heading"]["players"]["first"], "Ann");
        let upload = Upload { bytes: text.into(), extension: String::new(), number: Some(2) };
        assert_eq!(labels(&read(&entry, sized("3"), &upload).unwrap()["tree"]), ["a1"]);
        assert_eq!(answer(&entry, sized("3"), "no\ngames"), None);
    }

    #[test]
    fn only_a_text_without_rules_of_its_own_takes_the_boards() {
        let board = Settings { swap: true, ..sized("3") };
        for (text, has_swap) in [("a1", true), ("(;SZ[3];B[a1])", false)] {
            let tree = &answer(&hex::entry(), board, text).unwrap()["tree"];
            assert_eq!(tree["settings"]["swap"], has_swap, "{text}");
        }
    }

    #[test]
    fn a_position_keeps_the_rules_of_a_link_that_names_no_size() {
        let board = Settings { line: Some(3), ..Settings::default() };
        let tree = &answer(&tictactoe::entry(), board, "4/4/4/4 x moves b2").unwrap()["tree"];
        assert_eq!(tree["settings"]["line"], 3);
        let board = Settings { swap: true, ..Settings::default() };
        let tree = &answer(&hex::entry(), board, "startpos moves d4").unwrap()["tree"];
        assert_eq!(tree["settings"]["swap"], true);
    }

    #[test]
    fn castling_rights_are_read_by_the_rules_of_the_board() {
        let board = "3rk2r/pp3ppp/8/8/8/8/PP3PPP/R4RK1 b";
        for (given, chess960, rights) in [("q", false, "-"), ("q", true, "d"), ("k", true, "k")] {
            let settings = Settings { chess960, ..Settings::default() };
            let found = answer(&chess::entry(), settings, &format!("{board} {given} - 0 1"));
            assert_eq!(found.unwrap()["tree"]["start"], format!("{board} {rights} - 0 1"));
        }
    }

    #[test]
    fn a_compressed_file_is_read_within_the_limit_of_any_file() {
        let answer = |padding| {
            let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
            std::io::copy(&mut b"a1".chain(std::io::repeat(b' ').take(padding)), &mut packed)
                .unwrap();
            let bytes = packed.finish().unwrap();
            let upload = Upload { bytes, extension: "gz".into(), number: None };
            read(&hex::entry(), sized("3"), &upload).ok()
        };
        assert_eq!(labels(&answer(0).unwrap()["tree"]), ["a1"]);
        assert_eq!(answer(limits::MOST_FILE_BYTES as u64), None);
    }
}
