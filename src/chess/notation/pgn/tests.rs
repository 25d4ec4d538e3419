//! Reading PGN as programs and people write it.

use crate::chess::Chess;
use crate::chess::notation::{opening_source, record_format};
use crate::game::{Game, GameTree, NodeId, Picked, Settings};
use crate::storage::TextFile;

fn games_in(mut file: TextFile<'_>) -> Result<Vec<GameTree<Chess>>, String> {
    let mut games = Vec::new();
    let result = opening_source().read(&mut file, &Settings::default(), |game| {
        games.push(game);
        Ok(())
    });
    result.map(|()| games).map_err(|error| error.to_string())
}

fn games(text: &str) -> Result<Vec<GameTree<Chess>>, String> {
    games_in(TextFile::new(text.as_bytes(), "pgn").unwrap())
}

/// Each game's moves in coordinates.
fn lines(text: &str) -> Result<Vec<String>, String> {
    let line = |game: &GameTree<Chess>| {
        game.record().moves().iter().map(|played| played.text(false)).collect::<Vec<_>>().join(" ")
    };
    Ok(games(text)?.iter().map(line).collect())
}

fn from(fen: &str, moves: &str) -> String {
    format!("[FEN \"{fen}\"]\n{moves} *\n")
}

#[test]
fn all_that_is_not_the_main_line_is_skipped() {
    let text = r#"% a note
[Event "The "Big" \"] one"] [Site "C:\"]

[Variant "Standard"]
{ before
[%clk 0:01] 1-0 ( } 1.e4! e6 $1 (1...c5 {)} (1... d5 *) 2.Nf3) 2. e5$14 ; 2. d4 {
2. ... d5 3.exd6e.p. +- 3…Nf6 N 4 Nf3 Be7 5.Be2 0-0 ½-½ {after}
[Event "No moves"]
[FEN "4k3/8/8/8/8/8/8/4K2R b K -"]
[Event "No result"]
1. c4
[White "Last"]
1. d4*"#;
    let first = "e2e4 e7e6 e4e5 d7d5 e5d6 g8f6 g1f3 f8e7 f1e2 e8g8";
    assert_eq!(lines(text).unwrap(), [first, "", "c2c4", "d2d4"]);
}

#[test]
fn tags_and_the_main_lines_comments_are_kept() {
    let text = "Our games\n[Event \"Club\nnight\"] [Site\n\"a \\\"b\\\" C:\\d\"\n] {start}\n\
                1. e4 {one\ntwo} {three} (1. d4 {aside}) e5 ; four\n2. Nf3 1-0 {after}";
    let [game] = &games(text).unwrap()[..] else { panic!("not one game") };
    let tags = ["Event", "Site", "Result", "Round"].map(|name| game.tag(name));
    assert_eq!(tags, [Some("Club night"), Some("a \"b\" C:\\d"), Some("1-0"), None]);
    let comments: Vec<_> = game.main_line().map(|id| game.node(id).comment()).collect();
    assert_eq!(comments, ["one two three", "four", "after"]);
}

/// The movetext of a game once it is written, which must then read as the same game.
#[track_caller]
fn rewritten(text: &str) -> String {
    let write = |text: &str| (record_format().write_tree)(&games(text).unwrap()[0]);
    let written = write(text);
    assert_eq!(write(&written), written);
    written.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[test]
fn variations_comments_and_nags_are_written_as_they_were_read() {
    let text = "{Start} 1. e4 $1 {one} {[%clk 0:01:00]} ( {or} 1. d4 d5 ( 1... Nf6 $5 2. c4 ) 2. c4 ) \
                ( 1. c4 -- 2. g3 ) 1... e5 $14 $146 2. Nf3 1-0";
    assert_eq!(rewritten(text), text);
    let game = &games("[A \"\\\"b\"] 1. e4 {one\n\ntwo\nthree} ½-½").unwrap()[0];
    let expected = "[A \"\\\"b\"]\n[Result \"1/2-1/2\"]\n\n1. e4 {one\n\ntwo\nthree} 1/2-1/2\n\n";
    assert_eq!((record_format().write_tree)(game), expected);
}

#[test]
fn loose_movetext_is_written_as_the_standard_says() {
    for (text, expected) in [
        ("1. e4!? f5?!± 2. Qh5+ +- g6N *", "1. e4 $5 f5 $6 $16 2. Qh5+ $18 g6 $146 *"),
        ("1. Sf3 (⌓1. Sc3 0-1) ; a}\n; b\nSf6", "1. Nf3 {a)} {b} ( 1. Nc3 $142 ) 1... Nf6 *"),
        ("1. e4 (1. d4 Ke7 {no} (Nf6)) e5 *", "1. e4 ( 1. d4 {(Ke7 no ( Nf6 ))} ) 1... e5 *"),
        ("1. e4 (see game 12) e5 *", "1. e4 {(see game 12)} 1... e5 *"),
    ] {
        assert_eq!(rewritten(text), expected);
    }
    let deep = format!("1. e4 {}{} *", "(1. d4 d5 ".repeat(1000), ")".repeat(1000));
    assert!(rewritten(&deep).starts_with("1. e4 ( 1. d4 d5 {(d4 d5 ( 1 d4"));
}

#[test]
fn odd_results_are_results_and_castling_stays_castling() {
    let opening = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5";
    let played = "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5";
    for (result, text, expected) in [
        ("0-0", "0-0".to_owned(), String::new()),
        ("*", "0-0".to_owned(), String::new()),
        ("0-1/2", "0-1/2".to_owned(), String::new()),
        ("1/2-0", format!("{opening} 1/2-0"), played.to_owned()),
        ("0-0", format!("{opening} 0-0"), played.to_owned()),
        ("0-0", format!("{opening} 4. 0-0 0-0"), format!("{played} e1g1")),
        ("0-0", format!("{opening} 4. 0-0"), format!("{played} e1g1")),
        ("*", format!("{opening} 4. 0-0 0-0"), format!("{played} e1g1 e8g8")),
    ] {
        let text = format!("[Result \"{result}\"]\n\n{text}\n\n[Result \"1-0\"]\n\n1. c4 1-0");
        assert_eq!(lines(&text).unwrap(), [&expected, "c2c4"], "{text}");
    }
}

#[test]
fn glyphs_may_be_glued_to_their_moves() {
    let text = "1. d4 f5?!± 2. g3+/= ⌓Nf6∞ µ 3. Bg2N e6!?N 4. c4‼ d5² *";
    assert_eq!(lines(text).unwrap(), ["d2d4 f7f5 g2g3 g8f6 f1g2 e7e6 c2c4 d7d5"]);
    assert_eq!(lines(&from("k7/4P3/8/8/8/8/8/K7 w", "1. e8N")).unwrap(), ["e7e8n"]);
    assert_eq!(lines("1. e4 e5 2. Bc4 d6 3. Bf1N *").unwrap(), ["e2e4 e7e5 f1c4 d7d6 c4f1"]);
}

#[test]
fn an_empty_tag_hides_no_result() {
    let game = &games("[Result \"\"]\n1. e4 e5 1-0").unwrap()[0];
    assert_eq!((record_format().write_tree)(game), "[Result \"1-0\"]\n\n1. e4 e5 1-0\n\n");
}

#[test]
fn comments_after_a_result_stay_with_their_game() {
    for (text, expected) in [
        ("1. e4 1-0 {a} {b}", &["ab"][..]),
        ("1. e4 1-0 {a\n} ; b\n1. d4 *", &["ab", ""]),
        ("1. e4 1-0\n{a}\n\n{b}\n[Event \"x\"]\n1. d4 *\n\n{c}", &["a", "bc"]),
        ("1. e4 1-0\n{a}\n[Event \"x\"]\n1. d4 *", &["a", ""]),
        ("{a}\n1. e4 *\n{b}\n1. d4 *", &["a", "b"]),
    ] {
        let comments = |game: &GameTree<Chess>| -> String {
            let nodes = std::iter::successors(Some(game.node(NodeId::ROOT)), |node| {
                node.children().first().map(|&next| game.node(next))
            });
            nodes.map(|node| node.notes.comments.concat().replace(' ', "")).collect()
        };
        assert_eq!(
            games(text).unwrap().iter().map(comments).collect::<Vec<_>>(),
            expected,
            "{text}"
        );
    }
}

#[test]
fn a_null_move_is_a_pass_and_counts_as_a_ply() {
    for null in ["Z0", "--", "0000", "--!"] {
        let game = games(&format!("1. d4 d5 2. c4 {null} 3. cxd5 *")).unwrap().remove(0);
        let after = |plies| game.record_at(plies).current().position_text();
        assert_eq!((game.plies(), game.record_at(3).moves().len()), (5, 3));
        assert_eq!(after(4), "rnbqkbnr/ppp1pppp/8/3p4/2PP4/8/PP2PPPP/RNBQKBNR w KQkq - 1 3");
        assert_eq!(after(5), "rnbqkbnr/ppp1pppp/8/3P4/3P4/8/PP2PPPP/RNBQKBNR b KQkq - 0 3");
    }
}

#[test]
fn piece_letters_are_read_in_the_files_language() {
    for [king, queen, rook, bishop, knight] in [
        ["K", "D", "T", "L", "S"],
        ["R", "D", "T", "A", "C"],
        ["R", "D", "T", "F", "C"],
        ["K", "D", "T", "L", "P"],
        ["K", "L", "V", "O", "R"],
        ["K", "V", "B", "F", "H"],
        ["Кр", "Ф", "Л", "С", "К"],
    ] {
        let text = format!(
            "1. e4 d5 2. exd5 {knight}f6 3. {bishop}b5+ c6 4. dxc6 {queen}c7 5. cxb7+ {king}d8 \
             6. bxa8={queen}! {rook}g8 7. {knight}f3 a6 8. O-O *"
        );
        let expected =
            "e2e4 d7d5 e4d5 g8f6 f1b5 c7c6 d5c6 d8c7 c6b7 e8d8 b7a8q h8g8 g1f3 a7a6 e1g1";
        assert_eq!(lines(&text).unwrap(), [expected], "{text}");
    }
}

#[test]
fn a_piece_letter_is_never_taken_for_a_pawns_file() {
    for (fen, text, expected) in [
        ("4k3/8/8/3p4/2P5/2N5/8/4K3 w", "1. Cxd5", "c3d5"),
        ("k7/8/8/4p2Q/3P4/8/8/4K3 w", "1. Dxe5", "h5e5"),
        // No language has a piece that could do these.
        ("4k3/8/8/3p4/2P5/8/8/4K3 w", "1. Cxd5", "c4d5"),
        ("4k3/8/8/8/8/8/P7/4K3 w", "1. A4 kd7", "a2a4 e8d7"),
    ] {
        assert_eq!(lines(&from(fen, text)).unwrap(), [expected], "{text}");
    }
}

#[test]
fn a_language_is_not_guessed_where_it_matters() {
    let (rook_or_king, minor) = ("4k3/8/8/8/8/8/R7/4K3 w", "4k3/8/8/8/8/8/8/1NB1K3 w");
    let last = |text: String| lines(&text).map(|mut lines| lines.pop().unwrap());
    assert_eq!(last(from(rook_or_king, "1. Rd2")).unwrap(), "a2d2");
    assert_eq!(last(from(minor, "1. Rf1")).unwrap(), "e1f1");
    assert_eq!(last(format!("1. Cf3 *\n{}", from(rook_or_king, "1. Rd2"))).unwrap(), "e1d2");
    assert_eq!(last(format!("1. Sf3 Sf6 *\n{}", from(minor, "1. Sd2"))).unwrap(), "b1d2");
    assert_eq!(lines("1. Sf3 *\n1. Nf3 *\n1. Cf3 *").unwrap(), ["g1f3"; 3]);
    for (text, readings) in [
        (from(minor, "1. Sd2"), "Nd2 in German, and Bd2 in Czech"),
        ("1. e4 e5 2. Re2 *".to_owned(), "illegal in English, and Ke2 in Italian"),
    ] {
        let error = lines(&text).unwrap_err();
        assert!(error.ends_with(&format!("is ambiguous: it is {readings}")), "{error}");
    }
}

#[test]
fn the_variant_tag_alone_chooses_the_rules() {
    let shuffled = "[FEN \"nrbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/NRBBQKRN w KQkq - 0 1\"]";
    for variant in ["Chess960", "chess 960", "fischerandom", "Fischer Random Chess", "wild/fr"] {
        let text = format!("{shuffled}\n[Variant \"{variant}\"]\n1. O-O e5 *\n1. e4 *");
        let rules = games(&text).unwrap().into_iter().map(|game| game.start.settings().chess960);
        assert!(rules.eq([true, false]), "{variant}");
        assert_eq!(lines(&text).unwrap()[0], "f1g1 e7e5");
    }
    for variant in ["Odds Chess", "From Position", "Standard", "normal", "Thematic", ""] {
        let game = games(&format!("[Variant \"{variant}\"]\n1. e4 *")).unwrap().remove(0);
        assert!(!game.start.settings().chess960, "{variant}");
    }
}

#[test]
fn endless_input_is_refused_at_a_limit() {
    struct Endless<'a>(&'a [u8], usize);
    impl std::io::Read for Endless<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            let length = (&self.0[self.1..]).read(buffer)?;
            self.1 = (self.1 + length) % self.0.len();
            Ok(length)
        }
    }
    let comment = format!("e4 {{{}}}\n", "x".repeat(1 << 16));
    for (text, limit) in [
        ("((((((((\n", "nested at most 1000 deep"),
        ("Nf3 Nf6 Ng1 Ng8\n", "at most 100000 moves"),
        (&comment, "at most 16 MiB"),
    ] {
        let file = TextFile::new(Endless(text.as_bytes(), 0), "pgn").unwrap();
        assert!(games_in(file).unwrap_err().ends_with(limit), "{limit}");
    }
    let deep = format!("1. e4 {}{} e5 *", "(".repeat(1000), ")".repeat(1000));
    assert_eq!(lines(&deep).unwrap(), ["e2e4 e7e5"]);
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_move() {
    for (text, start) in [
        ("\n1. d4 d5\n2. Ke3 Nf6 3. c4 *", "line 3: White's move 2: cannot play 'Ke3'"),
        ("1. e4 f6 2. Qh5+ -- *", "line 1: Black's move 2: cannot play '--': a side that is in"),
        ("1. e4 e5 2. 0-0", "line 1: White's move 2: cannot play '0-0'"),
        ("1. d4 Sf6\n2. Lg5 Dd6 *", "line 2: Black's move 2: cannot play 'Dd6': the queen on d8"),
        ("[Variant \"Crazyhouse 960\"]", "line 1: the variant 'Crazyhouse 960'"),
        ("1. e4 { oops *\n[Event \"b\"]\n1. d4 {x} *", "line 1: a comment opens"),
        ("1. e4\n(1. d4 *\n[Event \"b\"]", "line 2: a variation opens"),
        ("1. e4 ) *", "line 1: a ) closes"),
        ("[Event \"cut", "line 1: '[Event \"cut' is not a tag"),
        ("[FEN \"8/8 w\"]", "line 1: bad position"),
        ("[Variant \"Atomic\"]", "line 1: the variant 'Atomic'"),
    ] {
        let error = lines(text).unwrap_err();
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn a_bad_game_keeps_its_number_and_spoils_no_other() {
    for bad in [
        "[Event \"b\"]\n1. Ke3 e5 2. Nf3 1-0",
        "[White \"b\"]\n1. Ke3 e5",
        "1. Ke3 {1-0} e5 (1... d5 *)",
        "[Event \"b\"]\n1. d4 { oops *",
        "[Event \"b\"]\n1. d4 (1. e4 *",
        "[Event \"b\"]\n1. d4 ) } d5 *",
        "[Event \"cut\n[Site \"b\"]\n1. d4 *",
        "[Event \"b\"]\n[FEN \"8/8 w\"]\n1. d4 *",
        "[Event \"b\"]\n[Variant \"Atomic\"]",
    ] {
        let text = format!("1. e4 *\n{bad}\n[Event \"c\"]\n1. c4 *\n1. g3 * 1. b3 *\n\0");
        let first_move = |number| {
            let mut file = TextFile::new(text.as_bytes(), "pgn").unwrap();
            match opening_source().pick(&mut file, &Settings::default(), number) {
                Ok(Picked::Found(game)) => game.record().moves()[0].text(false),
                Ok(Picked::Missing { .. }) => "missing".to_owned(),
                Err(_) => "bad".to_owned(),
            }
        };
        assert_eq!([1, 2, 3, 4].map(first_move), ["e2e4", "bad", "c2c4", "g2g3"], "{bad}");
    }
}

#[test]
#[ignore = "needs MATCHBOX_TEST_DATA"]
fn real_exports_have_the_lengths_that_python_chess_finds() {
    let folder = std::path::PathBuf::from(std::env::var_os("MATCHBOX_TEST_DATA").unwrap());
    for (name, plies) in [
        ("chessbase-empty-line", vec![134]),
        ("cutechess-fischerrandom", vec![120, 99, 70, 107]),
        ("kasparov-deep-blue-1997", vec![89, 89, 95, 111, 98, 37]),
        ("molinari-bordais-1979", vec![10]),
        ("stockfish-learning", vec![154]),
        ("uci-moves", vec![113]),
        ("utf8-bom", vec![0, 0]),
    ] {
        let file = TextFile::open(&folder.join(format!("pgn/{name}.pgn"))).unwrap();
        let found: Vec<_> = games_in(file).unwrap().iter().map(GameTree::plies).collect();
        assert_eq!(found, plies, "{name}");
    }
}
