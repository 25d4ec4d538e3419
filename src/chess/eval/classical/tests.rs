use super::*;
use crate::chess::board::samples::random_positions;
use crate::chess::eval::wdl_model::WdlModel;
use crate::cpu::{Baseline, Tier, with_cpu};

const ENDINGS: [&str; 8] = [
    "8/8/8/3k4/8/8/8/KBN5 w",
    "8/8/2k5/8/8/8/8/K1B1N3 b",
    "8/8/2k5/3r4/8/8/8/KQ6 w",
    "7k/8/8/7P/8/8/2B5/K7 w",
    "8/5k2/4b3/8/1P6/P1B5/8/K7 b",
    "8/8/8/P4k2/8/8/7p/K7 w",
    "k7/8/8/8/8/8/8/7K w",
    "QQQQQQ2/QQQQQ3/QQQQ4/8/8/8/6pp/K5bk w",
];

fn positions() -> Vec<Position> {
    let endings = ENDINGS.map(|fen| fen.parse().unwrap());
    random_positions(5, 70).into_iter().chain(endings).collect()
}

fn for_white(position: &Position, classical: &mut Classical) -> i32 {
    classical.evaluate(Baseline, position) * [1, -1][position.side_to_move()]
}

fn value(fen: &str) -> i32 {
    for_white(&fen.parse().unwrap(), &mut Classical::default())
}

/// How often White earns each cell of a term.
fn earned(fen: &str, term: Term) -> Vec<i32> {
    let mut times = vec![0; term.slots().len()];
    for entry in trace(Baseline, &fen.parse().unwrap()) {
        if entry.side == Color::White && entry.term == term {
            times[entry.cell] += entry.times;
        }
    }
    times
}

#[test]
fn flipping_the_colours_negates_the_value_and_swaps_every_term() {
    let mut classical = Classical::default();
    for position in positions() {
        let flipped = position.to_setup().color_flipped().into_position().unwrap();
        let value = for_white(&position, &mut classical);
        assert_eq!(for_white(&flipped, &mut classical), -value, "{position}");
        for (term, other) in terms(&position).into_iter().zip(terms(&flipped)) {
            assert_eq!((term.white, term.black), (other.black, other.white), "{position}");
        }
    }
}

#[test]
fn every_code_path_and_the_cache_agree_with_the_printed_table() {
    let mut classical = Classical::default();
    for position in positions() {
        let table = lines(&position);
        for tier in Tier::available() {
            let found = with_cpu!(tier, |cpu| classical.evaluate(cpu, &position));
            let pawns = WdlModel::of(&position).pawns(found * [1, -1][position.side_to_move()]);
            let expected = format!("Classical evaluation: {pawns} for White");
            assert!(table.last().unwrap().starts_with(&expected), "{position} on {tier}");
        }
    }
}

#[test]
fn the_terms_add_up_to_the_sum_but_for_rounding() {
    for position in positions() {
        let terms = terms(&position);
        let added = terms.iter().map(|term| term.white - term.black).sum();
        let added = WdlModel::of(&position).normalized(added);
        let sum = lines(&position).into_iter().find(|line| line.starts_with("Sum")).unwrap();
        let sum = 100.0 * sum["Sum".len()..].trim().parse::<f64>().unwrap();
        assert!((sum - f64::from(added)).abs() < terms.len() as f64, "{position}");
    }
}

#[test]
fn each_term_is_found_where_a_player_would_see_it() {
    let cases: [(&str, Term, &[i32]); 24] = [
        ("4k3/8/8/8/8/8/PPP5/RNBBK3 w", Term::Material, &[3, 1, 2, 1, 0]),
        ("4k3/8/8/8/p7/8/8/N3K3 w", Term::KnightMobility, &[0, 1, 0, 0, 0, 0, 0, 0, 0]),
        ("4k3/8/8/8/8/8/8/R3K2R w K", Term::CastlingRights, &[1, 0]),
        ("4k3/8/8/8/8/8/8/R3K2R w KQ", Term::CastlingRights, &[0, 1]),
        ("4k3/8/8/8/8/6P1/5P2/6K1 w", Term::ShieldGap, &[3, 0, 0, 0, 0, 0, 0]),
        ("6k1/5p2/6p1/8/8/8/8/4K3 w", Term::ShieldGap, &[1, 1, 1, 0, 0, 0, 0]),
        ("4k3/8/8/8/8/6p1/6P1/6K1 w", Term::BlockedStorm, &[0, 0, 1, 0, 0, 0, 0]),
        ("4k3/8/8/8/8/8/8/2B1KB2 w", Term::BishopPair, &[1]),
        ("4k3/8/8/8/8/8/8/2B1K1B1 w", Term::BishopPair, &[0]),
        ("4k3/8/8/8/8/5N2/6B1/4K3 w", Term::LongDiagonal, &[1]),
        ("4k3/8/8/8/8/5P2/6B1/4K3 w", Term::LongDiagonal, &[0]),
        ("4k3/8/8/2P5/2P5/2P4P/7P/4K3 w", Term::Doubled, &[1, 0, 2, 0]),
        ("4k3/8/8/4P3/3P4/2P5/8/4K3 w", Term::Protected, &[0, 0, 1, 1, 0, 0]),
        ("4k3/8/8/8/8/8/P2PP3/4K3 w", Term::Isolated, &[1, 0, 0, 0]),
        ("4k3/8/8/2p5/4P3/3P4/8/4K3 w", Term::Backward, &[1]),
        ("4k3/6p1/1P6/1P5P/8/8/8/4K3 w", Term::Passed, &[0, 0, 0, 0, 1, 0]),
        ("8/8/8/P3k3/8/8/8/K7 w", Term::Unstoppable, &[1]),
        ("8/8/8/P3k3/8/8/8/K7 b", Term::Unstoppable, &[0]),
        ("4k3/8/3p4/3N4/4P3/8/8/4K3 w", Term::Outpost, &[1, 0, 0]),
        ("4k3/2p5/8/3N4/4P3/8/8/4K3 w", Term::Outpost, &[0, 0, 0]),
        ("4k3/1p6/8/8/8/8/7P/RR2K2R w", Term::RookFile, &[1, 1, 0]),
        ("6k1/5ppp/8/3N4/8/8/8/R3K3 w", Term::SafeCheck, &[1, 0, 1, 0]),
        ("4k3/8/2n5/1B6/8/8/8/4K3 w", Term::Pin, &[0, 1, 0, 0, 0]),
        ("4k3/8/8/2n1r3/8/3P4/8/K7 w", Term::PushThreat, &[2]),
    ];
    for (fen, term, expected) in cases {
        assert_eq!(earned(fen, term), expected, "{term:?} in {fen}");
    }
}

#[test]
fn leads_that_cannot_be_won_count_for_nothing() {
    for fen in ["8/8/3k4/8/8/8/8/KNN5 w", "8/7p/3k4/8/8/8/8/KB6 w", "7k/8/8/7P/8/8/2B5/K7 w"] {
        assert_eq!(value(fen), 0, "{fen}");
    }
    assert!(value("7k/8/8/7P/8/8/3B4/K7 w") > 200, "this bishop guards the corner");
    assert!(value("8/8/3kb3/8/8/8/8/KR6 w") < 100);
}

#[test]
fn a_won_ending_against_a_lone_king_is_not_scaled_for_want_of_pawns() {
    for pieces in ["KQ6", "KR6", "KBN5", "KBB5"] {
        assert!(value(&format!("8/8/8/4k3/8/8/8/{pieces} w")) > 900, "{pieces}");
    }
}

#[test]
fn a_lone_king_is_driven_to_where_it_can_be_mated() {
    assert!(value("4k3/8/4K3/8/8/8/8/R7 w") > value("8/8/8/4k3/8/4K3/8/R7 w"));
    assert!(value("4k3/8/4K3/8/8/8/8/R7 w") > value("4k3/8/8/8/8/8/8/R3K3 w"));
    assert!(value("7k/8/6K1/8/8/8/3BN3/8 w") > value("k7/8/1K6/8/8/8/3BN3/8 w") + 100);
}
