use fastrand::Rng;

use super::network::Activations;
use super::playout::RandomBits;
use super::{Board, Situation, Weights};
use crate::cpu::{Baseline, Tier, with_cpu};
use crate::game::{BySeat, Game, Outcome, Size};
use crate::grid::Point;
use crate::hex::cells::{Cell, CellSet};
use crate::hex::rules::{Hex, Move};
use crate::players::testing::{random_game, record, start};
use crate::storage::EnvelopeError;

const SIZES: [&str; 6] = ["1", "1x4", "7x3", "11", "19x18", "19"];

fn halfway(size: &str) -> Situation {
    let game = random_game(&start::<Hex>(size), 5);
    Situation::new(&game[(game.len() - 1) / 2], None)
}

/// The same position with the sides exchanged.
fn transposed(situation: Situation) -> Situation {
    let mirror = |cells: CellSet| cells.points().map(Point::transposed).collect();
    Situation {
        size: Size { columns: situation.size.rows, rows: situation.size.columns },
        stones: BySeat {
            first: mirror(situation.stones.second),
            second: mirror(situation.stones.first),
        },
        to_move: !situation.to_move,
        last: Cell::NOWHERE,
    }
}

#[test]
fn a_playout_makes_legal_moves_and_agrees_with_the_rules() {
    let (weights, mut random) = (Weights::built_in(), Rng::with_seed(1));
    for size in SIZES.repeat(5) {
        let mut position = start::<Hex>(size);
        let mut board = Board::new(Situation::new(&position, None));
        while !board.empties().is_empty() {
            let cell = board.draw(&weights.policy, RandomBits::new(&mut random)).cell;
            assert!(position.empty.contains(cell.point()), "{size}");
            position.play(Move::Place(cell.point()));
            board.play(cell);
            let afresh = Board::new(board.situation);
            assert!(board.rings == afresh.rings && board.last_ring == afresh.last_ring, "{size}");
        }
        assert_eq!(position.outcome(), Some(Outcome::Win(board.winner())));
    }
}

#[test]
fn the_playouts_have_learned_to_repair_a_bridge_for_either_side() {
    let (weights, mut random) = (Weights::built_in(), Rng::with_seed(1));
    for (moves, repair) in [("f5 a1 e7 f6", "e6"), ("a1 e6 k11 g5 f6", "f5")] {
        let game = record(start::<Hex>("11"), moves);
        let board = Board::new(Situation::new(game.current(), game.moves().last().unwrap().cell()));
        let drawn =
            (0..200).map(|_| board.draw(&weights.policy, RandomBits::new(&mut random)).cell);
        assert!(drawn.filter(|cell| cell.point().to_string() == repair).count() > 120, "{moves}");
    }
}

#[test]
fn the_network_treats_both_sides_alike_on_every_path_whatever_it_saw_before() {
    let network = &Weights::built_in().network;
    let mut reused = Activations::new(&halfway("5"));
    for situation in SIZES.into_iter().chain(["4"]).map(halfway) {
        let mut fresh = Activations::new(&situation);
        let chance = fresh.evaluate(Baseline, network, &situation);
        for tier in Tier::available() {
            let mirrored =
                with_cpu!(tier, |cpu| reused.evaluate(cpu, network, &transposed(situation)));
            assert!((chance - mirrored).abs() < 1e-3, "{tier} on {}", situation.size);
            for point in situation.empty().points() {
                let mirrored = reused.policy_logit(Baseline, network, point.transposed());
                assert!((fresh.policy_logit(Baseline, network, point) - mirrored).abs() < 1e-2);
            }
        }
    }
}

#[test]
fn a_file_reads_back_as_it_was_written_and_a_bad_one_is_refused() {
    let bytes = Weights::built_in().to_bytes();
    assert!(bytes == include_bytes!("../../../tables/hex.weights"));
    assert_eq!(bytes[..12], *b"MBOXHEXW\x01\0\0\0");
    let changed = |at: usize| {
        let mut bytes = bytes.clone();
        bytes[at] += 1;
        Weights::from_bytes(&bytes).err()
    };
    assert!(matches!(changed(0), Some(EnvelopeError::Foreign(_))));
    assert!(matches!(changed(8), Some(EnvelopeError::Newer(2))));
    assert!(matches!(changed(12), Some(EnvelopeError::Damaged)));
    for length in [8, 13, 17, 1000, bytes.len() - 1] {
        assert!(matches!(Weights::from_bytes(&bytes[..length]), Err(EnvelopeError::Damaged)));
    }
    let refusal = Weights::load(&std::env::temp_dir()).err().unwrap().to_string();
    assert!(refusal.ends_with("it is not an ordinary file"), "{refusal}");
}

#[test]
fn a_file_of_version_1_keeps_its_meaning() {
    let sample = include_bytes!("../../../tests/samples/hex-1.weights");
    let weights = Weights::from_bytes(sample).unwrap();
    assert!(weights.to_bytes() == sample && weights.network.blocks.is_empty());
    // The move that release 0.1.0, which wrote the file, tries first. Its search prunes i9.
    let game = record(start::<Hex>("9"), "c3");
    let situation = Situation::new(game.current(), game.moves()[0].cell());
    let mut activations = Activations::new(&situation);
    activations.evaluate(Baseline, &weights.network, &situation);
    let logit = |point| activations.policy_logit(Baseline, &weights.network, point);
    let searched = situation.empty().points().filter(|point| point.to_string() != "i9");
    let best = searched.max_by(|&a, &b| logit(a).total_cmp(&logit(b)));
    assert_eq!(best.unwrap().to_string(), "h9");
}
