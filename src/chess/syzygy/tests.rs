//! The prober, on made-up tables and on the real ones for up to four pieces.

use std::fs;
use std::path::Path;

use fastrand::Rng;

use super::layout::View;
use super::material::Material;
use super::numbering::{TRIPLES, mirror_to_triangle, triple_number};
use super::table::{Metric, SyzygyTable};
use super::value::Dtz;
use super::{Tablebases, TbRank, Wdl};
use crate::chess::Chess;
use crate::chess::board::{Bitboard, Color, Piece, Position, Setup};
use crate::chess::eval::Evaluator;
use crate::chess::eval::classical::Classical;
use crate::chess::search::Searcher;
use crate::game::{Game, Notice, Outcome};

fn real_folder() -> String {
    format!("{}/syzygy", std::env::var("MATCHBOX_TEST_DATA").expect("MATCHBOX_TEST_DATA is set"))
}

fn endings(tablebases: &Tablebases) -> Vec<Material> {
    let keys = tablebases.sources.keys().filter(|(_, metric)| *metric == Metric::Wdl);
    keys.map(|&(material, _)| material).collect()
}

/// A legal position with these pieces.
fn random_position(material: Material, rng: &mut Rng) -> Position {
    loop {
        let mut squares: Vec<_> = Bitboard::FULL.into_iter().collect();
        rng.shuffle(&mut squares);
        let mut setup = Setup { board: [None; 64], ..Position::start().to_setup() };
        let name = material.to_string();
        let (white, black) = name.split_once('v').unwrap();
        for (letter, square) in format!("{white}{}", black.to_lowercase()).chars().zip(squares) {
            setup.board[square] = Piece::from_letter(letter);
        }
        (setup.side_to_move, setup.castling_rooks) = (Color::ALL[rng.usize(..2)], Bitboard::EMPTY);
        if let Ok(position) = setup.into_position() {
            return position;
        }
    }
}

/// A table of `KQvK` that gives every position with White to move one result.
fn constant_wdl(white: Wdl) -> Vec<u8> {
    let code = |wdl| (wdl as i8 + 2) as u8;
    let mut bytes = Metric::Wdl.magic().to_vec();
    bytes.extend([0x31, 0, 0x66, 0x55, 0xee, 0, 128, code(white), 128, code(-white)]);
    bytes.resize(80, 0);
    bytes
}

fn open_with(files: &[(&str, &[u8])]) -> Tablebases {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    Tablebases::open(folder.path().to_str().unwrap())
}

fn faults(tablebases: &mut Tablebases) -> Vec<String> {
    let fault = |notice| if let Notice::Fault(cause) = notice { Some(cause) } else { None };
    tablebases.take_notices().into_iter().filter_map(fault).collect()
}

fn tb_rank(tablebases: &Tablebases, fen: &str, played: &str, text: &str) -> TbRank {
    let mut game = Chess::new(fen.parse().unwrap(), false);
    played.split_whitespace().for_each(|text| game.play(game.parse_move(text).unwrap()));
    tablebases.root_ranks(&game, &[game.parse_move(text).unwrap()]).unwrap().moves[0].1
}

#[test]
fn only_the_names_of_real_files_are_endings() {
    for name in ["KQvK", "KRPvKR", "KBNvKQ", "KPPPPPvK", "KQNvKRB", "KPvKP"] {
        assert_eq!(Material::from_name(&name.to_lowercase()).unwrap().to_string(), name);
    }
    for name in ["KvK", "KvKQ", "QvK", "KKvK", "KQvK copy", "KPPPPPPvK", "KQK", "K♕vK", ""] {
        assert_eq!(Material::from_name(name), None, "{name}");
    }
}

#[test]
fn three_pieces_have_one_number_for_all_their_mirror_images() {
    let mut numbered = vec![None; TRIPLES as usize];
    for code in 0..64 * 64 * 64_u32 {
        let mut squares = [0, 6, 12].map(|shift| (code >> shift) as u8 & 63);
        if (0..3).all(|piece| squares[piece] != squares[(piece + 1) % 3]) {
            mirror_to_triangle(&mut squares, 3);
            assert_eq!(*numbered[triple_number(squares) as usize].get_or_insert(squares), squares);
        }
    }
    assert!(numbered.iter().all(Option::is_some));
}

#[test]
fn a_probe_serves_both_colours_and_looks_at_captures_first() {
    let tablebases = open_with(&[("KQvK.rtbw", &constant_wdl(Wdl::Win))]);
    for (fen, expected) in [
        ("4k3/8/8/8/8/8/8/Q3K3 w - -", Some(Wdl::Win)),
        ("q3k3/8/8/8/8/8/8/4K3 w - -", Some(Wdl::Loss)),
        ("4k3/8/8/8/8/8/3q4/4K3 w - -", Some(Wdl::Draw)),
        ("7k/8/6Q1/8/8/8/8/K7 b - -", Some(Wdl::Draw)),
        ("4k3/8/8/8/8/8/8/R3K3 w - -", None),
    ] {
        assert_eq!(tablebases.wdl(&fen.parse().unwrap()), expected, "{fen}");
    }
}

#[test]
fn a_file_that_is_not_whole_or_not_what_it_is_called_is_named_and_left_out() {
    let sound = constant_wdl(Wdl::Win);
    for (name, bytes, cause) in [
        ("KQvK.rtbw", &sound[..0], "cut off"),
        ("KQvK.rtbw", &sound[..16], "cut off"),
        ("KQvK.rtbw", &sound[..79], "cut off"),
        ("KQvK.rtbw", &[0; 80], "not a Syzygy table"),
        ("KQvK.rtbz", &sound, "not a Syzygy table"),
        ("KRvK.rtbw", &sound, "the ending in its name"),
    ] {
        let mut tablebases = open_with(&[(name, bytes)]);
        let faults = faults(&mut tablebases);
        assert!(
            faults.len() == 1 && faults[0].contains(name) && faults[0].contains(cause),
            "{faults:?}"
        );
        assert!(tablebases.sources.is_empty());
    }
}

#[test]
fn damage_that_a_probe_finds_is_reported_once() {
    let mut bytes = constant_wdl(Wdl::Win);
    bytes[11] = 9;
    let mut tablebases = open_with(&[("KQvK.rtbw", &bytes)]);
    assert!(faults(&mut tablebases).is_empty());
    for fen in ["4k3/8/8/8/8/8/8/Q3K3 w - -", "4k3/8/8/8/8/8/8/Q3K3 b - -"] {
        assert_eq!(tablebases.wdl(&fen.parse().unwrap()), None);
    }
    assert_eq!(faults(&mut tablebases).len(), 1);
}

#[test]
fn a_win_is_thrown_away_by_repeating_or_by_letting_the_opponent_repeat() {
    let tablebases = open_with(&[("KQvK.rtbw", &constant_wdl(Wdl::Win))]);
    let wdl = |played, text| tb_rank(&tablebases, "4k3/8/8/8/8/8/8/Q3K3 w - -", played, text).wdl;
    let played = "a1a2 e8e7 a2a1 e7e8 a1a2 e8e7";
    assert_eq!([wdl(played, "a2a1"), wdl(played, "a2a3")], [Wdl::Draw, Wdl::Win]);
    let played = "a1a2 e8e7 a2a1 e7e8 a1a2 e8e7 a2a1";
    assert_eq!([wdl(played, "e7e8"), wdl(played, "e7e6")], [Wdl::Draw, Wdl::Loss]);
}

#[test]
fn a_win_too_slow_for_the_fifty_move_rule_ranks_between_a_win_and_a_draw() {
    // Every position with White to move is one ply from zeroing the count.
    let mut dtz = Metric::Dtz.magic().to_vec();
    dtz.extend([0x31, 0, 0x06, 0x05, 0x0e, 0, 128, 0]);
    dtz.resize(80, 0);
    let judge = |white, count, text| {
        let tablebases = open_with(&[("KQvK.rtbw", &constant_wdl(white)), ("KQvK.rtbz", &dtz)]);
        tb_rank(&tablebases, &format!("4k3/8/8/8/8/8/8/3QK3 w - - {count} 90"), "", text)
    };
    let root_ranks = [
        judge(Wdl::Win, 0, "d1d8"),
        judge(Wdl::CursedWin, 0, "d1d2"),
        judge(Wdl::Win, 97, "d1d2"),
        judge(Wdl::Win, 0, "d1d2"),
    ];
    assert!(root_ranks.is_sorted_by(|lower, higher| lower < higher));
    assert_eq!(
        root_ranks.map(|tb_rank| tb_rank.wdl),
        [Wdl::Draw, Wdl::CursedWin, Wdl::Win, Wdl::Win]
    );
    assert!(judge(Wdl::Win, 98, "d1d2").wdl < Wdl::Win);
}

#[test]
#[ignore = "needs MATCHBOX_TEST_DATA"]
fn every_value_follows_from_those_after_each_move() {
    let (mut tablebases, mut rng) = (Tablebases::open(&real_folder()), Rng::with_seed(1));
    let found = "Syzygy: found 35 WDL and 35 DTZ tables, for up to 4 pieces";
    assert_eq!(tablebases.take_notices(), [Notice::Remark(found.to_owned())]);
    for material in endings(&tablebases).into_iter().flat_map(|ending| [ending, ending.flipped()]) {
        for position in (0..20).map(|_| random_position(material, &mut rng)) {
            let moves = position.legal_moves();
            let results =
                moves.iter().map(|&chosen| -tablebases.wdl(&position.after(chosen)).unwrap());
            let Some(best) = results.max() else { continue };
            assert_eq!(tablebases.wdl(&position), Some(best), "{position}");
            let distances =
                moves.iter().map(|&chosen| tablebases.dtz_through(&position, chosen).unwrap().0);
            let distance =
                distances.filter(|dtz| dtz.signum() == (best as i32).signum()).min().unwrap();
            assert!((tablebases.dtz(&position).unwrap().0 - distance).abs() <= 1, "{position}");
        }
    }
    assert_eq!(tablebases.take_notices(), []);
}

#[test]
#[ignore = "needs MATCHBOX_TEST_DATA"]
fn distances_are_those_that_python_chess_finds() {
    let tablebases = Tablebases::open(&real_folder());
    for (fen, expected) in [
        ("8/8/8/3k4/8/8/8/R3K3 w - -", 27),
        ("8/8/8/3k4/8/8/8/R3K3 b - -", -28),
        ("8/8/8/8/B7/N7/K2k4/8 b - -", -59),
        ("8/8/8/8/2r5/8/2k5/K6Q w - -", 59),
        ("4k3/8/8/8/8/8/4P3/4K3 w - -", 9),
        ("4k3/8/8/8/8/8/4P3/4K3 b - -", 0),
        ("8/8/8/8/pP6/8/8/K6k b - b3", 0),
        ("8/8/8/8/pP6/8/8/K6k b - -", -1),
        ("8/8/8/2k5/8/8/1rr5/7K w - -", -2),
    ] {
        assert_eq!(tablebases.dtz(&fen.parse().unwrap()), Some(Dtz(expected)), "{fen}");
    }
    assert_eq!(tablebases.wdl(&"4k3/8/8/8/8/8/8/R3K3 w Q -".parse().unwrap()), None);
}

#[test]
#[ignore = "needs MATCHBOX_TEST_DATA"]
fn no_damage_to_a_real_file_makes_a_probe_panic() {
    let (mut rng, mut refusals) = (Rng::with_seed(2), 0);
    for (name, metric) in ["KRvK", "KPvK", "KNNvK", "KPPvK", "KPvKP"]
        .into_iter()
        .flat_map(|name| Metric::ALL.map(|metric| (name, metric)))
    {
        let material = Material::from_name(name).unwrap();
        let sound =
            fs::read(Path::new(&real_folder()).join(name).with_extension(metric.extension()))
                .unwrap();
        let positions: Vec<_> = (0..30).map(|_| random_position(material, &mut rng)).collect();
        for _ in 0..400 {
            let mut bytes = sound.clone();
            // The header is small, and most can go wrong there.
            let reach = bytes.len().min(1 << rng.u32(4..20));
            (0..rng.u32(1..4)).for_each(|_| bytes[rng.usize(..reach)] = rng.u8(..));
            let probed = SyzygyTable::new(Box::new(bytes), metric, material).and_then(|table| {
                positions.iter().try_for_each(|position| {
                    let view = View { position, is_flipped: false };
                    match metric {
                        Metric::Wdl => table.wdl(view).map(drop),
                        Metric::Dtz => table.plies(view, Wdl::Win).map(drop),
                    }
                })
            });
            refusals += u32::from(probed.is_err());
        }
    }
    assert!(refusals > 1000, "{refusals}");
}

#[test]
#[ignore = "needs MATCHBOX_TEST_DATA"]
fn two_searchers_play_out_every_won_ending_with_no_time_to_spare() {
    let mut searchers = [1, 2].map(|threads| {
        let mut searcher = Searcher::new(Evaluator::Classical(Classical::default()));
        searcher.set_threads(threads).unwrap();
        searcher.tablebases = Tablebases::open(&real_folder());
        searcher
    });
    let (tablebases, mut rng, mut games) = (Tablebases::open(&real_folder()), Rng::with_seed(3), 0);
    for material in endings(&tablebases) {
        let positions = (0..100).map(|_| random_position(material, &mut rng));
        let distances = positions.map(|position| (tablebases.dtz(&position).unwrap().0, position));
        let Some((distance @ 1.., position)) = distances.max_by_key(|&(distance, _)| distance)
        else {
            continue;
        };
        for halfmove_clock in [0, 99 - distance as u16] {
            let start = Setup { halfmove_clock, ..position.to_setup() }.into_position().unwrap();
            let mut game = Chess::new(start, false);
            let winner = game.seat_to_move();
            while game.outcome().is_none() {
                let searcher = &mut searchers[game.position().side_to_move()];
                game.play(searcher.think(&game, 1).best);
            }
            assert_eq!(game.outcome(), Some(Outcome::Win(winner)), "{start}");
            games += 1;
        }
    }
    assert!(games >= 56, "{games}");
}
