//! Saved games as the starting point of other verbs.

use std::fs;
use std::io::Read;

use tempfile::TempDir;

use crate::support::{program, refusal, stdout_of};

/// A swap, then a win for White, the second seat.
const LITTLE_GOLEM: &str = "(;FF[4]EV[hex.ld.DEFAULT]PB[one]PW[two]SZ[3]RE[W]GC[ game #1]\
                            SO[http://www.littlegolem.com];W[bb];B[swap];W[aa];B[ab];W[ba];B[cb])";
/// More black stones than any game could have.
const PUZZLE: &str = "(;AP[HexGui:0.10.GIT]FF[4]GM[11]SZ[4:3]PL[W]AB[b1][c1][b3])";

struct Folder(TempDir);

impl Folder {
    fn with(name: &str, text: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join(name), text).unwrap();
        Self(folder)
    }

    fn program(&self, arguments: &str) -> assert_cmd::Command {
        let mut program = program(&arguments.split(' ').collect::<Vec<_>>());
        program.current_dir(&self.0);
        program
    }

    #[track_caller]
    fn explained_position(&self, arguments: &str) -> String {
        let mut run = self.program(&format!("explain {arguments} --player random --json"));
        let object: serde_json::Value = serde_json::from_str(&stdout_of(&mut run, "")).unwrap();
        object["position"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    fn assert_refused(&self, arguments: &str, status: i32, cause: &str) {
        let message = refusal(&mut self.program(arguments), status);
        assert!(message.contains(cause), "no '{cause}' in: {message}");
    }
}

#[test]
fn explain_solve_and_play_go_on_from_any_ply_of_any_game() {
    let folder = Folder::with("games.txt", &format!("{LITTLE_GOLEM}\r\n{PUZZLE}"));
    assert_eq!(folder.explained_position("hex --file games.txt --ply 3"), "b2/1w1/3 w");
    let second = "hex --sgf games.txt --number 2";
    assert_eq!(folder.explained_position(&format!("{second} --moves a2")), "1bb1/w3/1b2 b");

    let solved = stdout_of(&mut folder.program(&format!("solve {second}")), "");
    assert!(solved.ends_with("result: p1win\n"), "{solved}");
    let mut play = folder.program("play hex --file games.txt --ply 5 --first human --second human");
    assert!(stdout_of(&mut play, "c2\n").contains("White joined left and right"));
}

#[test]
fn only_blacks_opening_can_be_swapped() {
    let folder = Folder::with("a.sgf", "(;GM[11]SZ[3]PL[W])(;GM[11]SZ[3])");
    for flags in ["", " --all", " --number 2", " --number 2 --all"] {
        let mut solve = folder.program(&format!("solve hex --file a.sgf --swap{flags}"));
        let solved = stdout_of(&mut solve, "");
        assert!(solved.ends_with("result: p2win\n"), "{flags}: {solved}");
    }
}

#[test]
fn a_bad_line_of_a_list_hides_no_other() {
    let folder = Folder::with("a.txt", "a1\na1 a1\nb1");
    assert_eq!(folder.explained_position("hex --size 2 --file a.txt --number 3"), "1b/2 w");
    folder.assert_refused("explain hex --file a.txt --number 2", 1, "line 2: move 2");
}

#[test]
fn chess_goes_on_from_pgn() {
    let folder = Folder::with("game.pgn", "[Event \"a\"]\n\n1. e4 e5 2. Nf3 *");
    let position = folder.explained_position("--pgn game.pgn --ply 2");
    assert!(position.starts_with("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w"));
}

#[test]
fn files_are_read_in_any_encoding_or_compression_and_from_standard_input() {
    let after_e5 = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    let suite =
        b"4k3/8/8/8/8/8/4P3/4K3 w - - ; bm Kd2; id one\0\n4k3/4p3/8/8/8/8/8/4K3 b - - ; id two\0\n";
    let stones = "5/3b1/2b2/1w3/5 w";
    let cases: [(&str, &[u8], &str); 6] = [
        // In each comment, the second byte of a character is a closing bracket or a backslash.
        ("hex", b"(;FF[4]GM[11]CA[Shift_JIS]SZ[5];B[c3];W[b4]C[\x89\xc2\x94\\];B[d2])", stones),
        ("hex", b"(;GM[11]SZ[5]\nCA[GBK];B[c3];W[b4]\nC[\xd5\\];B[d2])", stones),
        ("hex", b"(;GM[11]CA[big5]SZ[5];B[c3];W[b4]C[\xb3\\];B[d2])", stones),
        ("chess", b"1. e4 {\x83}\x83X\x83^\x81[} e5 *", after_e5),
        ("chess --number 2", suite, "4k3/4p3/8/8/8/8/8/4K3 b - - 0 1"),
        ("hex", b"(;AP[HexGui:1.0.]SZ[5];B[a2];W[swap-pieces];W[c3];B[b1])", "1b3/b4/2w2/5/5 w"),
    ];
    let folder = Folder::with("unused", "");
    for (arguments, plain, expected) in cases {
        let (mut gzip, mut bzip2) = (Vec::new(), Vec::new());
        flate2::read::GzEncoder::new(plain, Default::default()).read_to_end(&mut gzip).unwrap();
        bzip2::read::BzEncoder::new(plain, Default::default()).read_to_end(&mut bzip2).unwrap();
        for bytes in [plain, &gzip, &bzip2] {
            fs::write(folder.0.path().join("a"), bytes).unwrap();
            assert_eq!(folder.explained_position(&format!("{arguments} --file a")), expected);
            let mut piped =
                folder.program(&format!("explain {arguments} --file - --player random"));
            assert!(stdout_of(piped.arg("--json"), bytes).contains(expected), "{expected}");
        }
    }
}

#[test]
fn a_position_may_be_a_line_of_epd() {
    let fen = "4k3/8/8/8/8/8/4P3/4K3 w - -";
    let mut run = program(&["explain", "--player", "random", "--json", "--position"]);
    run.arg(format!("{fen} bm Kd2; fmvn 9; id \"one\";"));
    assert!(stdout_of(&mut run, "").contains(&format!("{fen} 0 9")));
}

#[test]
fn a_null_move_counts_as_a_ply() {
    let folder = Folder::with("a.pgn", "1. f3 Z0 2. g4 e5 3. -- Qh4# 0-1");
    assert!(folder.explained_position("--file a.pgn --ply 1").contains("/5P2/PPPPP1PP/RNBQKBNR b"));
    assert!(folder.explained_position("--file a.pgn --ply 2").contains("/5P2/PPPPP1PP/RNBQKBNR w"));
    folder.assert_refused("explain --file a.pgn", 1, "--ply 5 stops before its last move");
    let play = |ply| {
        let arguments = format!("play --first human --second human --file a.pgn --ply {ply}");
        stdout_of(&mut folder.program(&arguments), "")
    };
    assert!(!play(1).contains("null move"));
    assert!(play(4).contains("starts after the null move at ply 2:"));
    assert!(play(6).contains("starts after the null move at ply 5:"));
}

#[test]
fn a_swap_in_moves_may_be_spelled_as_in_sgf() {
    let folder = Folder::with("unused", "");
    let arguments = "hex --size 3 --swap --moves a2,swap-pieces";
    assert_eq!(folder.explained_position(arguments), "1w1/3/3 b");
}

#[test]
fn a_variant_tag_makes_a_match_of_chess960() {
    let text = "[Variant \"Chess960\"]\n[FEN \"nrbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/NRBBQKRN w KQkq -\"]\n\
                1. O-O e5 *\n\n1. e4 *";
    let folder = Folder::with("a.pgn", text);
    let run = "match --engine player=random --engine player=random --games 4 --out out";
    folder.program(&format!("{run} --openings a.pgn")).assert().success();
    let games = fs::read_to_string(folder.0.path().join("out/games.pgn")).unwrap();
    assert_eq!(games.matches("[Variant \"fischerandom\"]").count(), 4);
    assert_eq!(games.matches("\n1. O-O {book}").count(), 2);
}

#[test]
fn what_does_not_fit_the_file_is_named() {
    let folder = Folder::with("a.sgf", LITTLE_GOLEM);
    folder.assert_refused("explain hex --file a.sgf", 1, "--ply 5 stops before its last move");
    folder.assert_refused("solve hex --file a.sgf --ply 7", 2, "a.sgf ends at ply 6");
    folder.assert_refused("solve hex --file a.sgf --number 2", 1, "numbered from 1 to 1");
    folder.assert_refused("solve hex --file a.sgf --size 4", 2, "but a.sgf is 3x3");
    folder.assert_refused("solve hex --file b.sgf", 1, "b.sgf: ");
    folder.assert_refused("explain --file a.sgf", 1, "put 'hex' after the command");
}

#[test]
fn a_match_takes_openings_from_sgf_if_its_rules_allow_them() {
    const MATCH: &str = "match hex --engine player=random --engine player=random --games 2 \
                         --out out --openings a.sgf";
    Folder::with("a.sgf", PUZZLE).assert_refused(MATCH, 1, "line 1: bad position");
    let folder = Folder::with("a.sgf", LITTLE_GOLEM);
    folder.assert_refused(MATCH, 1, "needs --swap");
    folder.program(&format!("{MATCH} --swap --opening-plies 3")).assert().success();
    let second_game = "hex --file out/games.sgf --number 2 --ply 3";
    assert_eq!(folder.explained_position(second_game), "b2/1w1/3 w");
}
