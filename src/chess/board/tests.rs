use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::samples::{random_games, random_positions};
use super::*;
use crate::cpu::{Baseline, Tier, with_cpu};

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn generated(position: &Position, tier: Tier, selection: Selection) -> Vec<Move> {
    let mut moves = MoveList::new();
    with_cpu!(tier, |cpu| position.generate(cpu, selection, &mut moves));
    moves.to_vec()
}

#[test]
fn perft_gives_the_known_counts_on_every_path() {
    let cases = [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 5, 4_865_609),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422_333),
        ("7k/8/8/8/8/8/8/qR1K4 w B -", 1, 7),
        ("7k/QQ4pp/6Q1/4Q3/2Q4Q/R4Q2/3Q4/KR4Q1 w - -", 1, 192),
    ];
    for tier in Tier::available() {
        for (fen, depth, leaves) in cases {
            assert_eq!(position(fen).perft_on(tier, depth), leaves, "{fen} on {tier}");
        }
    }
}

#[test]
#[ignore = "needs MATCHBOX_TEST_DATA"]
fn perft_suites_are_exact_on_every_path() {
    let folder = std::env::var("MATCHBOX_TEST_DATA").expect("MATCHBOX_TEST_DATA is set");
    for name in ["standard", "chess960"] {
        let mut checked = 0;
        for line in std::fs::read_to_string(format!("{folder}/perft/{name}.epd")).unwrap().lines() {
            let (fen, counts) = line.split_once(';').unwrap();
            for count in counts.split(';') {
                let (depth, leaves) = count.trim()[1..].split_once(' ').unwrap();
                for tier in Tier::available() {
                    let found = position(fen).perft_on(tier, depth.parse().unwrap());
                    assert_eq!(found.to_string(), leaves, "{fen} to depth {depth} on {tier}");
                }
                checked += 1;
            }
        }
        assert!(checked > 0, "{name}.epd has no counts");
    }
}

#[test]
fn moves_agree_with_another_library_on_every_path() {
    for game in random_games(1, 140) {
        let mut peer = cozy_chess::Board::from_fen(&game[0].0.shredder_fen(), true).unwrap();
        for (position, played) in game {
            let mut expected = Vec::new();
            peer.generate_moves(|moves| {
                expected.extend(moves.into_iter().map(|legal_move| legal_move.to_string()));
                false
            });
            expected.sort();
            for tier in Tier::available() {
                let moves = generated(&position, tier, Selection::All);
                let mut found: Vec<_> = moves.iter().map(|legal| legal.text(true)).collect();
                found.sort();
                assert_eq!(found, expected, "{position} on {tier}");
            }
            assert_eq!(position.count_moves(Baseline) as usize, expected.len());
            peer.play(played.text(true).parse().unwrap());
        }
    }
}

#[test]
fn noisy_and_quiet_moves_split_the_legal_ones() {
    let tier = Tier::current();
    for position in random_positions(2, 35) {
        let (noisy, quiet): (Vec<Move>, Vec<Move>) =
            position.legal_moves().iter().partition(|&&legal| position.is_noisy(legal));
        assert_eq!(generated(&position, tier, Selection::Noisy), noisy, "{position}");
        assert_eq!(generated(&position, tier, Selection::Quiet), quiet, "{position}");
    }
}

#[test]
fn the_legality_test_accepts_exactly_the_generated_moves_among_all_bit_patterns() {
    let games = random_games(3, 21).into_iter().flatten().enumerate();
    for (number, (position, played)) in games {
        if played.kind() != MoveKind::Normal || position.in_check() || number % 10 == 0 {
            let accepted: HashSet<Move> = (0..=u16::MAX)
                .filter_map(Move::from_bits)
                .filter(|&candidate| position.is_legal(Baseline, candidate))
                .collect();
            assert_eq!(accepted, position.legal_moves().iter().copied().collect(), "{position}");
        }
    }
}

#[test]
fn a_played_position_equals_its_text_read_afresh() {
    for played in random_positions(4, 70) {
        assert_eq!(position(&played.to_string()), played);
        assert_eq!(position(&played.shredder_fen()), played);
        if !played.in_check() {
            let mut passed = played;
            passed.pass(Baseline);
            assert_eq!(position(&passed.to_string()), passed);
        }
    }
}

#[test]
fn move_text_round_trips_in_both_spellings() {
    for position in random_positions(5, 14) {
        for &legal_move in position.legal_moves().iter() {
            assert_eq!(position.parse_move(&legal_move.text(true)), Ok(legal_move));
            assert_eq!(position.parse_move(&legal_move.text(false)), Ok(legal_move));
        }
    }
}

#[test]
fn rights_that_the_board_does_not_bear_out_are_dropped() {
    let cases = [
        ("4k3/8/8/8/8/8/4P3/4K3 w KQkq -", "4k3/8/8/8/8/8/4P3/4K3 w - -"),
        ("r6r/4k3/8/8/8/8/8/4K2R w KQkq -", "r6r/4k3/8/8/8/8/8/4K2R w K -"),
        ("4r1k1/8/8/3pP3/8/8/8/4K3 w - d6", "4r1k1/8/8/3pP3/8/8/8/4K3 w - -"),
        ("6k1/8/8/4P3/8/8/8/4K3 w - d6", "6k1/8/8/4P3/8/8/8/4K3 w - -"),
        ("6k1/8/8/3pP3/8/8/8/4K3 w - a1", "6k1/8/8/3pP3/8/8/8/4K3 w"),
    ];
    for (given, meant) in cases {
        assert_eq!(position(given), position(meant));
    }
}

#[test]
fn a_bad_position_is_refused_with_its_cause() {
    let cases = [
        ("", "at least the board"),
        ("8/8/8 w", "3 ranks"),
        ("4k4/8/8/8/8/8/8/4K3 w", "rank 8 has 9 squares"),
        ("4k3/8/8/8/8/8/8/4X3 w", "'X' is neither"),
        ("4k3/8/8/8/8/8/8/4K3 x", "side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w Z", "castling rights"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "en passant"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "half-move clock"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 e2e4", "follows the six fields"),
        ("8/8/8/8/8/8/8/4K3 w", "Black has 0 kings"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "pawn on a8"),
        ("4k3/8/8/8/8/8/8/K3R3 w", "Black is in check"),
        ("rnbqkbnr/pppppppp/8/8/8/PPP5/PPPPPPPP/RNBQKBNR w", "White has 19 pieces"),
    ];
    for (fen, cause) in cases {
        let message = fen.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains(cause), "{fen}: {message}");
    }
}

#[test]
fn material_is_insufficient_only_where_no_mate_is_possible() {
    let dead =
        |row: &str| position(&format!("k7/8/8/8/{row}/8/8/7K w")).has_insufficient_material();
    for row in ["8", "N7", "b7", "B1b5", "B1B5"] {
        assert!(dead(row), "{row}");
    }
    for row in ["P7", "1R6", "NN6", "Nn6", "Bb6", "Bn6"] {
        assert!(!dead(row), "{row}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_fen_is_refused_or_safe_to_play(
        seed in 0..1000_u64,
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[pnbrqkPNBRQKa-hA-H0-9 /wé-]{0,2}"), 1..4),
    ) {
        let game = random_games(seed, 1 + seed as usize % 3).pop().unwrap();
        let mut letters: Vec<char> = game[seed as usize % game.len()].0.to_string().chars().collect();
        for (place, replacement) in edits {
            let place = place.index(letters.len());
            letters.splice(place..=place, replacement.chars());
        }
        if let Ok(accepted) = letters.into_iter().collect::<String>().parse::<Position>() {
            prop_assert_eq!(position(&accepted.to_string()), accepted);
            for &legal_move in accepted.legal_moves().iter() {
                let next = accepted.after(legal_move);
                prop_assert_eq!(position(&next.to_string()), next);
            }
        }
    }
}
