//! Positions, moves and saved games. What is read must come back the same after being written.

use std::ops::ControlFlow;

use super::any_game::AnyGame;
use super::{Target, texts};
use crate::game::{BySeat, Game, GameEntry, GameTree, Settings, Transcript};
use crate::storage::TextFile;
use crate::{chess, hex};

/// A position, then a move to a line. A `+` before them asks for Chess960 or the swap.
pub(super) const POSITIONS_AND_MOVES: Target = Target {
    name: "positions",
    seeds: || {
        texts(&[
            "chess:r3k2r/1P6/8/3pP3/8/1N3N2/8/R3K2R w KQkq d6 0 9\nexd6 e.p.\n\
             O-O\nbxa8=Q\nRf8xa8\nNbd4!?",
            "chess:+bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9\ne2e4\nc4",
            "hexapawn:ppp/3/PPP w\na1a2",
            "tictactoe:3/1x1/3 o\nA1",
            "hex:+3/3/3 b\nb1\nswap",
        ])
    },
    try_input: |input| PositionAndMoves.try_with_named_game(input),
};

/// The first byte picks the file's extension.
pub(super) const CHESS_GAMES: Target = Target {
    name: "pgn",
    seeds: || {
        texts(&[
            "0[Event \"a \\\"b\\\"\"]\n[Result \"1-0\"]\n\n1. e4 {good} e5 $1 (1... c5 2. Nf3) ; why\n\
             2. Nf3 Nc6 3. Bc4 Bc5 4. O-O 1-0\n\n% skipped\n1. d4 *\n",
            "0[Variant \"Chess960\"]\n[SetUp \"1\"]\n[FEN \"3k4/P7/8/8/8/8/8/4K2R w H - 0 1\"]\n\n\
             1. a8=Q+ Kd7 2. O-O 1/2-1/2\n",
            "0[Event \"a\nb\"]\n[Result \"0-0\"]\n\n1. d4 Sf6?!± 2. Lg5 Z0 3. Dd2N e6 0-0\n",
            "1r3k2r/8/8/8/8/8/8/R3K2R b KQkq - bm O-O; id \"one; two\"; hmvc 3; fmvn 40;\n",
            "2# remark\nstartpos moves e2e4 e7e5\n1.d4 d5, c4 // remark\n",
        ])
    },
    try_input: |input| read_games(&chess::entry(), ["pgn", "epd", "txt"], input),
};

/// The first byte picks the file's extension.
pub(super) const HEX_GAMES: Target = Target {
    name: "sgf",
    seeds: || {
        texts(&[
            "0(;AP[HexGui:0.10]FF[4]GM[11]SZ[5]C[a \\] b];B[a2];W[swap-pieces](;B[c3];W[resign])(;B[d1]))",
            "0(;FF[4]EV[hex.ch]PB[a]PW[b]SZ[13]RE[W]GC[game]SO[littlegolem];W[mj];B[swap];W[dd])",
            "0(;GM[11]SZ[5:4];AB[a1][b2]AW[c3]PL[W];W[d4];B[a4])",
            "13/3/3 b moves a1 b2\n",
        ])
    },
    try_input: |input| {
        if let Ok(mut file) = TextFile::new(input, "sgf") {
            drop(hex::stages_of_first_game(&mut file));
        }
        read_games(&hex::entry(), ["sgf", "txt", "hsgf"], input)
    },
};

struct PositionAndMoves;

impl AnyGame for PositionAndMoves {
    fn try_with<G: Game>(&self, entry: GameEntry<G>, input: &[u8]) -> bool {
        let is_varied = input.starts_with(b"+");
        let settings = Settings { chess960: is_varied, swap: is_varied, ..Settings::default() };
        play_lines(entry, &settings, &String::from_utf8_lossy(&input[usize::from(is_varied)..]))
    }
}

fn play_lines<G: Game>(entry: GameEntry<G>, settings: &Settings, text: &str) -> bool {
    let mut lines = text.lines();
    let Ok(mut game) = G::from_position_text(lines.next().unwrap_or_default(), settings) else {
        return false;
    };
    check_position(&entry, &game);
    lines.all(|line| {
        let readings = [game.parse_move(line), (entry.notation.read)(&game, line)];
        let readings: Vec<_> = readings.into_iter().flatten().collect();
        assert!(readings.iter().all(|reading| game.legal_moves().contains(reading)));
        readings.first().is_some_and(|&played| {
            game.play(played);
            check_position(&entry, &game);
            true
        })
    })
}

fn check_position<G: Game>(entry: &GameEntry<G>, game: &G) {
    let text = game.position_text();
    let again = G::from_position_text(&text, &game.settings());
    assert_eq!(again.map(|again| again.position_text()).ok(), Some(text));
    for legal in game.legal_moves() {
        assert!(game.parse_move(&game.move_text(legal)).is_ok_and(|read| read == legal));
        let written = (entry.notation.write)(game, legal);
        assert!((entry.notation.read)(game, &written).is_ok_and(|read| read == legal), "{written}");
    }
    game.view();
}

fn read_games<G: Game>(entry: &GameEntry<G>, extensions: [&str; 3], input: &[u8]) -> bool {
    let [choice, bytes @ ..] = input else { return false };
    let trees = sound_games(entry, extensions[usize::from(*choice) % extensions.len()], bytes);
    for tree in &trees {
        let record = &tree.record();
        // Names come from users too.
        let name = String::from_utf8_lossy(&bytes[..bytes.len().min(20)]).into_owned();
        let names = BySeat { first: name.clone(), second: name };
        let played = entry.records.write(&Transcript::new(record, names));
        for written in [played, (entry.records.write_tree)(tree)] {
            let again = sound_games(entry, entry.records.extension, written.as_bytes());
            let ends: Vec<_> =
                again.iter().map(|again| again.record().current().position_text()).collect();
            assert_eq!(ends, [record.current().position_text()], "{written}");
        }
    }
    !trees.is_empty()
}

fn sound_games<G: Game>(entry: &GameEntry<G>, extension: &str, bytes: &[u8]) -> Vec<GameTree<G>> {
    let mut trees = Vec::new();
    drop(TextFile::new(bytes, extension).and_then(|mut file| {
        (entry.openings.scan)(&mut file, &Settings::default(), &mut |_, game| {
            trees.extend(game);
            ControlFlow::Continue(())
        })
    }));
    trees
}
