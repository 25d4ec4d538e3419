//! Reading SGF as each program writes it.

use fastrand::Rng;

use super::{opening_source, record_format};
use crate::game::{
    BySeat, Game, GameTree, NodeId, Outcome, Picked, Record, Seat, Settings, Transcript,
};
use crate::hex::Hex;
use crate::storage::TextFile;

const HEXGUI: &str = "(;AP[HexGui:0.10.GIT]FF[4]GM[11]SZ[4]";
const OLD_HEXGUI: &str = "(;AP[HexGui:0.9.GIT]FF[4]GM[11]SZ[4]";
const LITTLE_GOLEM: &str =
    "(;FF[4]EV[hex.ch.1.1.1]PB[one]PW[two]SZ[4]RE[B]GC[ game #1]SO[http://www.littlegolem.com]";

fn records(text: &str) -> Result<Vec<Record<Hex>>, String> {
    let mut records = Vec::new();
    let mut file = TextFile::new(text.as_bytes(), "sgf").map_err(|error| error.to_string())?;
    let reading = opening_source().read(&mut file, &Settings::default(), |game| {
        records.push(game.record());
        Ok(())
    });
    reading.map(|()| records).map_err(|error| error.to_string())
}

/// The one game in `text`: its start, then its moves.
#[track_caller]
fn game(text: &str) -> String {
    let [record] = &records(text).unwrap()[..] else { panic!("not one game: {text}") };
    let moves = record.moves().iter().map(|&played| record.start().move_text(played));
    format!("{}: {}", record.start().position_text(), moves.collect::<Vec<_>>().join(" "))
}

#[test]
fn any_text_may_have_an_escaped_bracket() {
    for name in ["SO", "AP", "EV", "GN"] {
        assert_eq!(game(&format!(r"(;SZ[3]{name}[Hex \[2000\]];B[b2])")), "3/3/3 b: b2", "{name}");
    }
}

#[test]
fn a_new_main_line_drops_only_our_own_reason_for_the_old_ending() {
    for (program, kept) in [("Matchbox:0.1.0", None), ("HexGui:0.10", Some("White resigned"))] {
        let mut tree = (record_format().tree)(&Transcript::new(
            &Record::new(Hex::start(&Settings::default()).unwrap()),
            BySeat::default(),
        ));
        tree.tags = [("AP", program), ("GC", "White resigned")]
            .map(|(name, value)| (name.into(), value.into()))
            .into();
        let record = tree.record();
        record_format().restate_ending(&mut tree, &record);
        assert_eq!(tree.tag("GC"), kept);
    }
}

#[test]
fn each_writers_swap_means_what_it_means_there() {
    let (moved, stayed) = ("4/4/4/4 b: c1 swap b2", "4/4/4/4 b: c1 b2");
    for (root, moves, expected) in [
        (HEXGUI, ";B[c1];W[swap-pieces];B[b2];W[resign])", moved),
        (HEXGUI, ";B[c1];W[swap-sides];W[b2];B[forfeit])", stayed),
        (OLD_HEXGUI, ";B[c1];W[swap-pieces];W[b2])", stayed),
        (OLD_HEXGUI, ";B[c1];W[swap-pieces])", "4/4/4/4 b: c1"),
        (OLD_HEXGUI, ";B[c1];W[swap-pieces];B[b2])", moved),
        (HEXGUI, ";B[c1];W[swap-pieces];W[b2])", stayed),
        (HEXGUI, ";B[c1];W[swap-sides];B[b2])", moved),
        ("(;AP[HexGui:1.0.]SZ[4]", ";B[c1];W[swap-pieces];W[b2])", stayed),
        ("(;AP[HexGui:1.0.]SZ[4]", ";B[c1];W[swap-pieces];B[resign])", "4/4/4/4 b: c1"),
        (LITTLE_GOLEM, ";W[ca];B[swap];W[bb];B[resign])", moved),
        // The same, once HexGui has saved it.
        (LITTLE_GOLEM, "AP[HexGui:0.10.GIT]GM[11];W[c1];B[swap-sides];W[b2])", moved),
        ("(;SZ[4]", ";W[ca];B[swap];W[bb])", moved),
        ("(;SZ[4]", ";B[c1];W[swap];B[b2])", moved),
        ("(;SZ[4]", ";B[c1];W[swap-pieces];W[b2])", stayed),
        (HEXGUI, "PL[W];W[c1];B[swap-pieces];W[b2])", "4/4/b3/4 w: b2"),
    ] {
        let text = format!("{root}{moves}");
        assert_eq!(game(&text), expected, "{text}");
        assert_eq!(records(&text).unwrap()[0].start().settings().swap, expected == moved);
    }
}

#[test]
fn the_main_line_takes_the_first_branch_at_any_depth() {
    let text = format!("{HEXGUI};B[a1](;W[b1](;B[c1]C[\\] (;W[d4\\])])(;B[d1]))(;W[z9]))");
    assert_eq!(game(&text), "4/4/4/4 b: a1 b1 c1");
    let deep = format!("{HEXGUI}{};B[a1]{})", "(;".repeat(200_000), ")".repeat(200_000));
    assert_eq!(game(&deep), "4/4/4/4 b: a1");
}

#[test]
fn an_edit_or_a_move_out_of_turn_starts_the_game_afresh() {
    for (text, expected) in [
        ("(;GM[11]SZ[4:3]PL[W]AB[a1][b1]\n[c1]AW[d3];W[a2])", "bbb1/4/3w w: a2"),
        ("(;GM[11]SZ[3]AB[a1:b2]AE[b1];W[c3])", "b2/bb1/3 w: c3"),
        ("(;GM[11]SZ[3];B[a1];W[b1];AW[a1]AE[b1];B[c3])", "w2/3/3 b: c3"),
        ("(;GM[11]SZ[3];B[a1];W[pass];B[b2];W[c3])", "b2/3/3 b: b2 c3"),
        ("(;GM[11]SZ[3];B[a1];B[b2])", "b2/3/3 b: b2"),
        ("(;GM[11]SZ[3];W[a1])", "3/3/3 w: a1"),
        ("(;GaMe[11]SiZe[3]AddBlack[A1];w[ B2 ])", "b2/3/3 w: b2"),
    ] {
        assert_eq!(game(text), expected, "{text}");
    }
}

#[test]
fn a_game_ends_where_it_is_won() {
    let played_on = "(;GM[11]SZ[2];B[a1];W[b1];B[a2];W[b2]";
    assert_eq!(game(&format!("{played_on})")), "2/2 b: a1 b1 a2");
    assert_eq!(game(&format!("{played_on};AE[a2])")), "bw/1w b: ");
}

#[test]
fn names_and_comments_need_no_escapes() {
    for name in ["smile;]", "[bot] two", "two\\", "é(;"] {
        let root = LITTLE_GOLEM.replace("one", name).replace("two]SZ", &format!("{name}]SZ"));
        assert_eq!(game(&format!("{root};W[ca])")), "4/4/4/4 b: c1", "{name}");
    }
    for comment in [
        "see [1], or [2]",
        "good (see [1]) really",
        "joseki [1] (main line)",
        "[1] and [2][3]; then ([4])",
        "(see [1])",
        "a [b [c]) d]; e",
        "sad :[",
        "see [1\\]",
        "as in (;GM[11\\]SZ[4\\];B[a1\\])",
    ] {
        for (rest, moves) in
            [(";W[a1])", "c1 a1"), ("\n(;W[a1])(;W[b1]))", "c1 a1"), (")\nRegards", "c1")]
        {
            let text = format!("{OLD_HEXGUI};B[c1]C[{comment}]{rest}");
            assert_eq!(game(&text), format!("4/4/4/4 b: {moves}"), "{text}");
        }
    }
    assert_eq!(game(&format!("A game (mine):\n\n{HEXGUI};B[c1])\nRegards")), "4/4/4/4 b: c1");
}

#[test]
fn little_golem_may_name_hex_anywhere_in_the_event() {
    for event in ["ut.hex.7.1.1", "hex19.mc.2020.jan", "null"] {
        let root = LITTLE_GOLEM.replace("hex.ch.1.1.1", event);
        assert_eq!(game(&format!("{root};W[ca])")), "4/4/4/4 b: c1");
    }
}

#[test]
fn a_bad_game_keeps_its_number_and_spoils_no_other() {
    for bad in [
        "(;SZ[25])",
        "(;GM[1]SZ[9];B[aa])",
        "(;SZ[3];B[a1];W[a1])",
        "(;SZ[3];B[a1]",
        "(;SZ[3];B[a1]C[cut",
        "(;SZ[3];B a1(;W[b1])(;W[c1]))",
        "(;SZ[3];B[a1]C[:-]) good];W[b1])",
        "(;SZ[3];B[a1]C[:-]) good];\nW[b1])",
        "(;SZ[3];B[a1]C[:-]) good](;W[b1])(;W[c1]))",
    ] {
        let text = format!("(;SZ[3];B[a1])\n{bad}\n{HEXGUI};B[b1])");
        let end = |number| {
            let mut file = TextFile::new(text.as_bytes(), "sgf").unwrap();
            match opening_source().pick(&mut file, &Settings::default(), number) {
                Ok(Picked::Found(game)) => game.record().current().position_text(),
                Ok(Picked::Missing { count }) => format!("only {count}"),
                Err(error) => error.to_string()[.."line 2".len()].to_owned(),
            }
        };
        let expected = ["b2/3/3 w", "line 2", "1b2/4/4/4 w", "only 3"];
        assert_eq!([1, 2, 3, 4].map(end), expected, "{bad}");
    }
}

#[test]
fn a_fault_names_its_line_and_cause() {
    let endless = format!("(;GM[11]{})", ";B[pass]".repeat(10_000));
    for (text, expected) in [
        ("(;GM[11]SZ[3]\n\n;B[a1]\n;W[a1])", "line 4: cannot play 'a1': a1 is taken by Black"),
        ("(;SZ[3];W[ad])", "a4 is off the board"),
        ("(;SZ[3]AB[a1:d1])", "cannot set up 'a1:d1'"),
        ("(;SZ[3];B[a1];W[b1];B[swap])", "only the second move"),
        ("(;SZ[3:2];B[a1];W[swap-pieces])", "square board"),
        ("(;SZ[3]PL[red])", "PL takes B or W"),
        ("(;GM[11]\nSZ[25])", "line 2: a Hex board is from 1x1 to 19x19"),
        ("(;SZ[big])", "SZ[big] is not a size"),
        ("(;FF[4];W[aa])", "does not give its board's size"),
        ("(;GM[1]SZ[9];B[aa])", "GM[1] marks a game other than Hex"),
        ("(;SZ[9]KM[6.5];B[aa])", "KM[6.5] marks"),
        (&format!("{})", LITTLE_GOLEM.replace("hex.", "twixt.")), "EV[twixt.ch.1.1.1] marks"),
        ("(;SZ[3];B[a1]", "ends before"),
        ("(;SZ[3];B[a1", "B[ is not closed"),
        ("(;SZ[3]\nPB[Ann\n;B[a1];W[b1])", "line 2: PB[ is not closed"),
        ("(;SZ[3];B[a1]\nC[good\n;W[b1];B[c1])", "line 2: C[ is not closed"),
        ("(;GM[11]AP[HexGuiSZ[3];B[a1])", "line 1: AP[ is not closed"),
        ("(;SZ[3]\n;B[a1\n;W[b1])", "line 2: B[ is not closed"),
        ("(;SZ[3];B[a1];BL[12 W[b1];B[c1])", "BL[ is not closed"),
        ("(;SZ[3];B[a1]C[good;\tW[b1];B[c1])", "C[ is not closed"),
        ("(;SZ[3]EV[club RU[Swap];B[a1])", "EV[ is not closed"),
        (";SZ[3]\n;B[a1])", "line 1: the game does not start with '(;'"),
        ("(FF[4]SZ[3]\n;B[a1])", "line 1: the game does not start with '(;'"),
        ("(;SZ[3]C[note], ;B[a1])", "C[ is not closed"),
        ("(;SZ[3];B a1)", "expected a property such as B[a1], not 'B a1)'"),
        ("(;SZ[3];B[a1])\n;W[a2])", "line 2: a move stands outside"),
        (&endless, "at most 10000 moves"),
    ] {
        let error = records(text).map(drop).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[track_caller]
fn tree(text: &str) -> GameTree<Hex> {
    let mut file = TextFile::new(text.as_bytes(), "sgf").unwrap();
    match opening_source().pick(&mut file, &Settings::default(), 1).unwrap() {
        Picked::Found(tree) => tree,
        Picked::Missing { .. } => panic!("no game in {text}"),
    }
}

#[test]
fn a_tree_is_written_as_it_was_read() {
    let root = "(;FF[4]GM[11]CA[UTF-8]SZ[4]PB[a\\]]";
    for moves in [
        "C[one\n\ntwo]\n;B[a1]LB[a2:x][a3:y]BM[2]C[\\\\]\n(;W[b1]DO[]\n;B[resign])\n(;W[c1]\n;C[so]))\n",
        "AB[a1][b2]PL[W]\n;W[c1]\n;AE[a1]\n;B[pass]\n;W[d4])\n",
        "\n;B[c1]\n(;W[swap-sides]\n;W[b2])\n(;W[z9]\n;B[a1]C[kept]))\n",
    ] {
        let text = format!("{root}{moves}");
        assert_eq!((record_format().write_tree)(&tree(&text)), text);
    }
}

#[test]
fn a_game_of_little_golem_keeps_its_colours() {
    let mut game = tree(&format!("{LITTLE_GOLEM};W[ca];B[bb])"));
    game.add_line(NodeId::ROOT, &["b3", "a1"].map(|text| game.start.parse_move(text).unwrap()));
    let text = (record_format().write_tree)(&game);
    assert!(text.contains("PB[one]PW[two]") && text.ends_with("(;W[bc]\n;B[aa]))\n"), "{text}");
    let heading = (record_format().heading)(&tree(&text));
    assert_eq!(heading.players.first.as_deref(), Some("two"));
    assert_eq!(heading.outcome, Some(Outcome::Win(Seat::Second)));
}

#[test]
fn a_swap_that_was_not_used_is_still_allowed() {
    let mut record =
        Record::new(Hex::start(&Settings { swap: true, ..Settings::default() }).unwrap());
    record.play(record.current().parse_move("a1").unwrap());
    assert!(tree(&written(&record)).record().current().parse_move("swap").is_ok());
}

fn random_game(random: &mut Rng) -> Record<Hex> {
    let size = random.u8(2..=5).to_string().parse().ok();
    let mut record =
        Record::new(Hex::start(&Settings { size, swap: true, ..Settings::default() }).unwrap());
    while let Some(played) = random.choice(record.current().legal_moves()) {
        record.play(played);
    }
    record
}

fn written(record: &Record<Hex>) -> String {
    let names = BySeat { first: "a]\\;B[a1".to_owned(), second: "\\".to_owned() };
    record_format().write(&Transcript::new(record, names))
}

#[test]
fn what_is_written_is_read_back() {
    let mut random = Rng::with_seed(1);
    let games: Vec<_> = (0..200).map(|_| random_game(&mut random)).collect();
    let read = records(&games.iter().map(written).collect::<String>()).unwrap();
    let ending = |game: &Record<Hex>| (game.moves().to_vec(), game.current().position_text());
    assert!(read.iter().map(ending).eq(games.iter().map(ending)));
}

#[test]
fn names_that_look_like_sgf_are_written_so_as_to_stay_names() {
    let record = random_game(&mut Rng::with_seed(1));
    for name in ["a]SZ[5]", "a]PW[b", "(;GM[11", "[", "a\\"] {
        let names = BySeat { first: name.to_owned(), second: name.to_owned() };
        let text = record_format().write(&Transcript::new(&record, names));
        assert_eq!(game(&text), game(&written(&record)), "{name}");
    }
}

#[test]
fn an_empty_board_keeps_whites_turn_when_it_is_written() {
    let record = &records("(;GM[11]SZ[2]PL[W])").unwrap()[0];
    assert_eq!(game(&written(record)), "2/2 w: ");
}

#[test]
fn damaged_text_gives_an_error_or_a_legal_game() {
    let mut random = Rng::with_seed(2);
    let pieces = ["(", ")", ";", "[", "]", "\\", "é", "AE[a1]", "PL[W]", ";W[swap]", ";B[]", ""];
    for _ in 0..3000 {
        let mut text = written(&random_game(&mut random));
        for _ in 0..random.usize(1..4) {
            let start = text.floor_char_boundary(random.usize(..text.len()));
            let end = text.ceil_char_boundary(start + random.usize(..2));
            text.replace_range(start..end, pieces[random.usize(..pieces.len())]);
        }
        for record in records(&text).unwrap_or_default() {
            let mut game = *record.start();
            for &played in record.moves() {
                assert!(game.legal_moves().contains(&played), "{text}");
                game.play(played);
            }
        }
    }
}
