use super::super::features::placements;
use super::*;
use crate::chess::board::Color::{Black, White};
use crate::chess::board::Role::{Knight, Pawn};
use crate::chess::board::{Piece, Placement, Position, samples};
use crate::cpu::{Baseline, Tier, with_cpu};

/// The rows that are on in the accumulator of `side`.
fn rows(cpu: impl Cpu, pieces: &Pieces, side: Color) -> Vec<usize> {
    let mut threats = Threats::NONE;
    threats.find(cpu, pieces);
    let mut rows: Vec<_> = threats.iter().map(|threat| threat.row(side)).collect();
    rows.sort_unstable();
    rows
}

/// The inputs of one group that describe `side`.
fn found(fen: &str, side: Color, group: Group) -> Vec<usize> {
    let position: Position = fen.parse().unwrap();
    let own = rows(Baseline, &Pieces::of(&position), side).into_iter().filter(|row| row % 2 == 0);
    let inputs = own.map(|row| row / 2).filter(|input| (group.start..group.end).contains(input));
    inputs.map(|input| input - group.start).collect()
}

#[test]
fn an_attacked_piece_is_known_by_its_cheapest_attacker_and_the_count_on_each_side() {
    let fen = "3rk3/8/2p5/3N4/4P3/8/8/4K3 w";
    let knight_by_pawn = 6 * Knight as usize + Pawn as usize;
    assert_eq!(found(fen, White, ATTACKED), [2 * (3 * knight_by_pawn + 1) + 1]);
    assert_eq!(found(fen, Black, ATTACKED), [0; 0]);
    assert_eq!(found("4k3/8/8/8/8/1n6/8/R3K3 w", White, UNDEFENDED), [2]);
}

#[test]
fn a_king_knows_its_flights_its_weak_squares_and_the_checks_against_it() {
    let fen = "6k1/5ppp/8/6NQ/8/8/8/4R1K1 w";
    assert_eq!(found(fen, Black, KING_FLIGHTS), [2]);
    assert_eq!(found(fen, Black, KING_WEAK_SQUARES), [2]);
    assert_eq!(found(fen, Black, KING_PRESSED_SQUARES), [2]);
    assert_eq!(found(fen, Black, CHECK), [2 * 2 + 1, 2 * 3 + 1]);
    assert_eq!(found(fen, White, KING_ATTACKER), [2, 8 * 3 + 4]);
}

#[test]
fn pins_and_discovered_checks_need_exactly_one_blocker() {
    let fen = "4k3/3nn3/4p1N1/1B5B/8/8/8/K3R3 w";
    assert_eq!(found(fen, Black, KING_BLOCKER), [2, 3]);
}

#[test]
fn threats_of_the_next_move_need_a_safe_square() {
    assert_eq!(found("4k3/8/8/2r1n3/8/8/3P4/4K3 w", White, PAWN_PUSH), [0, 2]);
    assert_eq!(found("4k3/8/8/2p1n3/8/8/3P4/4K3 w", White, PAWN_PUSH), [0; 0]);
    assert_eq!(found("r3k3/8/8/3N4/8/8/8/4K3 w", White, KNIGHT_FORK), [0]);
    assert_eq!(found("r2bk3/8/8/3N4/8/8/8/4K3 w", White, KNIGHT_FORK), [0; 0]);
    assert_eq!(found("3q3k/8/3p4/8/3N4/8/8/K2R4 w", White, QUEEN_CHASE), [0]);
    assert_eq!(found("3q3k/8/8/8/3N4/8/8/K2R4 w", White, QUEEN_X_RAY), [1]);
}

#[test]
fn a_passed_pawn_is_known_by_its_stop_square() {
    let fen = "3k4/p7/4P3/1P6/8/8/8/4K3 w";
    assert_eq!(found(fen, White, PASSER), [8 * 6 + 2]);
    assert_eq!(found(fen, White, PASSER_AND_KING), [8 * 6 + 1]);
    assert_eq!(found(fen, Black, PASSER), [0; 0]);
}

/// It reaches `at_once` only on a CPU that has those instructions.
#[test]
fn every_tier_finds_the_same_threats_for_either_colour() {
    for position in &samples::random_positions(5, 60) {
        let swapped = Pieces::new(placements(position).map(|Placement { piece, square }| {
            let piece = Piece::new(!piece.color(), piece.role());
            Placement { piece, square: square.relative_to(Black) }
        }));
        let expected = rows(Baseline, &Pieces::of(position), White);
        for tier in Tier::available() {
            assert_eq!(with_cpu!(tier, |cpu| rows(cpu, &swapped, Black)), expected, "{position}");
        }
    }
}
