use super::features::RegionKind;
use super::{Activations, Rotation, Situation, Weights};
use crate::cpu::Tier;
use crate::game::{BySeat, Size};
use crate::grid::Point;
use crate::hex::cells::CellSet;
use crate::hex::geometry::turned;
use crate::hex::rules::Hex;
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
        last: None,
    }
}

fn situation_after(size: &str, moves: &str) -> Situation {
    let game = record(start::<Hex>(size), moves);
    Situation::new(game.current(), game.moves().last().and_then(|it| it.cell()))
}

#[test]
fn every_path_gives_the_same_numbers_for_both_sides_whatever_it_saw_before() {
    let network = &Weights::built_in().quantised;
    let mut reused = Activations::default();
    for situation in SIZES.into_iter().chain(["4"]).map(halfway) {
        let mut fresh = Activations::default();
        let chance = fresh.evaluate(network, &situation, Rotation::Upright);
        for tier in Tier::available() {
            let mirrored =
                reused.evaluate_on(tier, network, &transposed(situation), Rotation::Upright);
            assert_eq!(chance, mirrored, "{tier} on {}", situation.size);
            for cell in situation.empty().points() {
                let mirrored = reused.policy_logit(network, cell.transposed());
                assert_eq!(fresh.policy_logit(network, cell), mirrored);
            }
        }
    }
}

#[test]
fn a_half_turn_of_the_view_is_a_half_turn_of_the_board() {
    let (network, situation) = (&Weights::built_in().quantised, halfway("7x5"));
    let turn = |cells: CellSet| cells.points().map(|it| turned(it, situation.size)).collect();
    let stones =
        BySeat { first: turn(situation.stones.first), second: turn(situation.stones.second) };
    let mut activations = Activations::default();
    assert_eq!(
        activations.evaluate(network, &situation, Rotation::HalfTurn),
        activations.evaluate(network, &Situation { stones, ..situation }, Rotation::Upright)
    );
}

#[test]
fn stones_are_pooled_by_touch_and_by_open_bridges() {
    // White has entered the bridge from g4 to h2, and its own stones are all apart.
    let situation = situation_after("11", "f6 a1 g4 k11 f7 a11 h2 h3");
    let mut activations = Activations::default();
    activations.evaluate(&Weights::built_in().quantised, &situation, Rotation::Upright);
    let inputs = &activations.inputs;
    let regions: Vec<_> =
        inputs.regions.iter().map(|it| (it.kind, inputs.places(it).len())).collect();
    assert_eq!(regions, [(RegionKind::Board, 121), (RegionKind::OwnChain, 3)]);
}

#[test]
fn a_file_reads_back_as_it_was_written_and_a_bad_one_is_refused() {
    let bytes = Weights::built_in().to_bytes();
    assert!(bytes == include_bytes!("../../../tables/hex.weights"));
    assert_eq!(bytes[..12], *b"MBOXHEXW\x02\0\0\0");
    let changed = |at: usize| {
        let mut bytes = bytes.clone();
        bytes[at] += 1;
        Weights::from_bytes(&bytes).err()
    };
    assert!(matches!(changed(0), Some(EnvelopeError::Foreign(_))));
    assert!(matches!(changed(8), Some(EnvelopeError::Newer(3))));
    assert!(matches!(changed(12), Some(EnvelopeError::Damaged)));
    for length in [8, 13, 17, 1000, bytes.len() - 1] {
        assert!(matches!(Weights::from_bytes(&bytes[..length]), Err(EnvelopeError::Damaged)));
    }
    let refusal = Weights::load(&std::env::temp_dir()).err().unwrap().to_string();
    assert!(refusal.ends_with("it is not an ordinary file"), "{refusal}");
}

/// The value, and the cell with the highest prior.
fn opinion(weights: &Weights, situation: &Situation, left_out: &str) -> (f32, String) {
    let mut activations = Activations::default();
    let value = activations.evaluate(&weights.quantised, situation, Rotation::Upright);
    let logit = |cell| activations.policy_logit(&weights.quantised, cell);
    let searched = situation.empty().points().filter(|cell| cell.to_string() != left_out);
    (value, searched.max_by(|&a, &b| logit(a).total_cmp(&logit(b))).unwrap().to_string())
}

#[test]
fn a_file_of_version_1_keeps_its_meaning() {
    let weights =
        Weights::from_bytes(include_bytes!("../../../tests/samples/hex-1.weights")).unwrap();
    // The move that release 0.1.0, which wrote the file, tries first. Its search prunes i9.
    assert_eq!(opinion(&weights, &situation_after("9", "c3"), "i9").1, "h9");
}

#[test]
fn the_blocks_of_both_versions_keep_their_meaning() {
    let samples: [&[u8]; 2] = [
        include_bytes!("../../../tests/samples/hex-1-blocks.weights"),
        include_bytes!("../../../tests/samples/hex-2.weights"),
    ];
    // The first is the network of release 0.1.0, whose floats give these. The second is its copy.
    for weights in samples.map(|bytes| Weights::from_bytes(bytes).unwrap()) {
        for (moves, chance, best) in [
            ("c2 d8 e7 f6", 0.515, "e6"),
            ("f6 g4 e5 f5 e6 e7", 0.744, "f7"),
            ("a3 f6 g4 f5", 0.398, "g6"),
        ] {
            let (value, cell) = opinion(&weights, &situation_after("11", moves), "");
            assert!((value - chance).abs() < 0.03 && cell == best, "{moves}: {value} {cell}");
        }
    }
}
