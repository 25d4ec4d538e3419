use std::fs::File;
use std::io::Write;
use std::sync::Arc;

use fastrand::Rng;

use super::features::placements;
use super::{Accumulators, Network, NetworkError, Pieces, Shape, THREAT_UNITS, Threats, Weights};
use crate::chess::board::{Color, MoveKind, Position, Role, samples};
use crate::chess::eval::wdl_model::WdlModel;
use crate::cpu::{Baseline, Cpu, Tier, with_cpu};

/// Weights that follow from their places alone, and leave most hidden units unclipped.
fn patterned(hidden: usize, buckets: usize) -> Weights {
    patterned_with(hidden, buckets, 1, false)
}

fn patterned_with(hidden: usize, buckets: usize, king_buckets: usize, threats: bool) -> Weights {
    let shape = Shape::new(hidden, buckets, king_buckets).unwrap().with_threats(threats).unwrap();
    let mut state = 1_u32;
    let mut numbers = |count: usize, low: i16, high: i16| -> Vec<i16> {
        let next = |_| {
            state = state.wrapping_mul(state | 5).wrapping_add(0x1234_5677).rotate_left(13);
            low + (state % (high - low + 1) as u32) as i16
        };
        (0..count).map(next).collect()
    };
    Weights {
        shape,
        scale: 2_000_000,
        inputs: numbers(shape.inputs() * hidden, -40, 40),
        hidden_biases: numbers(hidden, 0, 200),
        outputs: numbers(2 * buckets * hidden, -40, 40),
        output_biases: numbers(buckets, -50, 50),
        threats: numbers(shape.threat_rows() * THREAT_UNITS, -40, 40),
    }
}

/// The evaluation as the manual defines it, in integers too wide to overflow.
fn by_definition(weights: &Weights, position: &Position) -> i32 {
    let hidden = weights.shape.hidden();
    let bucket = (position.occupied().count() as usize - 1) * weights.shape.buckets() / 32;
    let us = position.side_to_move();
    let (mut sum, mut threats) = (0, Threats::NONE);
    if weights.shape.has_threats() {
        threats.find(Baseline, &Pieces::of(position));
    }
    for (half, side) in [us, !us].into_iter().enumerate() {
        let is_mirrored = position.king(side).file() as usize >= 4;
        let (file, rank) = (position.king(side).file() as usize, position.king(side).rank());
        let zone = match (rank.relative_to(side) as usize, file.min(7 - file)) {
            (0, file) => file,
            (1, file) => 4 + file / 2,
            (2 | 3, _) => 6,
            _ => 7,
        };
        let king_bucket = zone * weights.shape.king_buckets() / 8;
        let features = placements(position).map(|placement| {
            let (file, rank) = (placement.square.file() as usize, placement.square.rank() as usize);
            768 * king_bucket
                + 128 * placement.piece.role() as usize
                + 64 * usize::from(placement.piece.color() != side)
                + 8 * if side == Color::Black { 7 - rank } else { rank }
                + if is_mirrored { 7 - file } else { file }
        });
        let features: Vec<_> = features.collect();
        for unit in 0..hidden {
            let inputs = features.iter().map(|row| i128::from(weights.inputs[row * hidden + unit]));
            let threats = (threats.iter().filter(|_| unit < 64))
                .map(|threat| i128::from(weights.threats[64 * threat.row(side) + unit]));
            let value =
                i128::from(weights.hidden_biases[unit]) + inputs.chain(threats).sum::<i128>();
            let weight = weights.outputs[(2 * bucket + half) * hidden + unit];
            sum += value.clamp(0, 255).pow(2) * i128::from(weight);
        }
    }
    let scaled = (sum * i128::from(weights.scale) + (1 << 31)) >> 32;
    (scaled + i128::from(weights.output_biases[bucket])).clamp(-10_000, 10_000) as i32
}

fn assert_exact_on_every_tier(weights: &Weights, position: &Position) {
    let network = Arc::new(Network::new(weights).unwrap());
    let expected = by_definition(weights, position);
    assert_eq!(network.evaluate(position), expected, "{position}");
    let mut accumulators = Accumulators::new(network);
    accumulators.reset(position);
    for tier in Tier::available() {
        assert_eq!(with_cpu!(tier, |cpu| accumulators.evaluate(cpu, position)), expected, "{tier}");
    }
}

/// Goes up and down a tree as a search does, and evaluates only some of its positions.
struct Wanderer {
    network: Arc<Network>,
    accumulators: Accumulators,
    random: Rng,
    kinds_played: Vec<MoveKind>,
}

impl Wanderer {
    fn wander(&mut self, cpu: impl Cpu, position: &Position, depth: u32) {
        self.perhaps_check(cpu, position);
        if depth == 0 {
            return;
        }
        let mut moves = position.legal_moves().to_vec();
        self.random.shuffle(&mut moves);
        let rare = moves.iter().find(|candidate| {
            candidate.kind() != MoveKind::Normal || position.mover(**candidate).role() == Role::King
        });
        for &chosen in rare.into_iter().chain(moves.last()) {
            let mut next = *position;
            self.accumulators.push(next.play(cpu, chosen));
            self.kinds_played.push(chosen.kind());
            if !next.in_check() && self.random.u8(..8) == 0 {
                next.pass(cpu);
            }
            self.wander(cpu, &next, depth - 1);
            self.accumulators.pop();
            self.perhaps_check(cpu, position);
        }
    }

    fn perhaps_check(&mut self, cpu: impl Cpu, position: &Position) {
        if self.random.u8(..3) == 0 {
            let updated = self.accumulators.evaluate(cpu, position);
            assert_eq!(updated, self.network.evaluate(position), "{position}");
        }
    }
}

#[test]
fn updating_equals_evaluating_afresh() {
    let roots = samples::random_games(7, 14);
    for (hidden, buckets, kings) in [(32, 1, 8), (96, 3, 2), (256, 1, 1), (512, 8, 4)] {
        let weights = patterned_with(hidden, buckets, kings, hidden > 256);
        let network = Arc::new(Network::new(&weights).unwrap());
        for tier in Tier::available() {
            let mut wanderer = Wanderer {
                accumulators: Accumulators::new(network.clone()),
                network: network.clone(),
                random: Rng::with_seed(hidden as u64),
                kinds_played: Vec::new(),
            };
            for (root, _) in roots.iter().flat_map(|game| game.iter().take(12).step_by(4)) {
                wanderer.accumulators.reset(root);
                with_cpu!(tier, |cpu| wanderer.wander(cpu, root, 5));
            }
            for kind in [MoveKind::Castling, MoveKind::EnPassant, MoveKind::Promotion] {
                assert!(wanderer.kinds_played.contains(&kind), "{kind:?} was never played");
            }
        }
    }
}

#[test]
fn the_deepest_line_is_summed_in_one_go() {
    let network = Arc::new(Network::new(&patterned(32, 1)).unwrap());
    let mut position: Position = "4k3/p7/8/8/8/8/7P/4K3 w - - 0 1".parse().unwrap();
    let mut accumulators = Accumulators::new(network.clone());
    accumulators.reset(&position);
    with_cpu!(Tier::current(), |cpu| {
        for text in ["e1d1", "e8d8", "d1e1", "d8e8"].repeat(64) {
            accumulators.push(position.play(cpu, position.parse_move(text).unwrap()));
        }
        assert_eq!(accumulators.evaluate(cpu, &position), network.evaluate(&position));
    });
}

#[test]
fn every_tier_follows_the_definition() {
    for (hidden, buckets, kings) in [(32, 1, 8), (64, 2, 2), (160, 5, 4), (1024, 8, 1)] {
        let weights = patterned_with(hidden, buckets, kings, hidden == 160);
        for position in samples::random_positions(3, 7).iter().step_by(71) {
            assert_exact_on_every_tier(&weights, position);
        }
    }
}

#[test]
fn the_largest_weights_do_not_overflow_on_a_full_board() {
    let queens = "qqqqqqqk/nnnnnnnn/8/8/8/8/NNNNNNNN/KQQQQQQQ w - - 0 1";
    let position: Position = queens.parse().unwrap();
    for (input_sign, output_sign, scale) in [(1, 1, 9000), (1, -1, 9000), (-1, 1, 9000), (1, 1, !0)]
    {
        let mut weights = Weights { scale, ..patterned_with(256, 1, 1, true) };
        weights.threats.fill(input_sign * Weights::LARGEST_THREAT);
        weights.inputs.fill(input_sign * Weights::LARGEST_INPUT);
        weights.hidden_biases.fill(input_sign * Weights::LARGEST_INPUT);
        weights.outputs.fill(0);
        let fitting = Weights::LARGEST_OUTPUT_TOTAL / i32::from(Weights::LARGEST_OUTPUT);
        weights.outputs[..fitting as usize].fill(output_sign * Weights::LARGEST_OUTPUT);
        assert_exact_on_every_tier(&weights, &position);
    }
}

#[test]
fn weights_that_could_overflow_are_refused() {
    let spoilers: [fn(&mut Weights); 6] = [
        |weights| weights.threats[9] = Weights::LARGEST_THREAT + 1,
        |weights| weights.inputs[9] = Weights::LARGEST_INPUT + 1,
        |weights| weights.hidden_biases[9] = i16::MIN,
        |weights| weights.outputs[9] = -Weights::LARGEST_OUTPUT - 1,
        |weights| weights.outputs[512..].fill(65),
        |weights| weights.outputs[..512].fill(-65),
    ];
    for spoil in spoilers {
        let mut weights = patterned_with(256, 2, 1, true);
        spoil(&mut weights);
        assert!(matches!(Network::new(&weights), Err(NetworkError::Overflow)));
    }
}

#[test]
fn a_piece_is_worth_what_its_owner_loses_without_it() {
    let network = Network::new(&patterned(32, 8)).unwrap();
    let evaluate = |fen: &str| network.evaluate(&fen.parse().unwrap());
    let fen = "4k3/7r/8/8/8/8/PN6/4K3 b - - 0 1";
    let worths = network.piece_worths(&fen.parse().unwrap());
    let worths: Vec<_> = worths.into_iter().map(|(_, worth)| worth).collect();
    let gain_without = |from, to| evaluate(&fen.replace(from, to)) - evaluate(fen);
    assert_eq!(worths, [gain_without("P", "1"), gain_without("N6", "7"), -gain_without("7r", "8")]);
}

#[test]
fn the_worths_are_drawn_as_a_board() {
    let network = Network::new(&patterned(32, 1)).unwrap();
    let position = "4k3/7r/8/8/8/8/8/4K3 b - - 0 1".parse().unwrap();
    let wdl_model = WdlModel::of(&position);
    let rook = format!("r {}", wdl_model.pawns(network.piece_worths(&position)[0].1));
    let lines = network.eval_lines(&position);
    assert!(lines[2].starts_with('8') && lines[2].contains(" k "), "{lines:#?}");
    assert!(lines[3].starts_with('7') && lines[3].ends_with(&rook), "{lines:#?}");
    let for_white = wdl_model.pawns(-network.evaluate(&position));
    assert!(lines[10].contains(&format!("{for_white} for White")), "{lines:#?}");
}

/// A file of version 1, put together without the writer.
fn version_1_sample() -> Vec<u8> {
    let weights = patterned(32, 2);
    let mut bytes = b"MBOXNNUE\x01\x00\x00\x03\x20\x00\x02\x00\x80\x84\x1e\x00".to_vec();
    let numbers = [weights.inputs, weights.hidden_biases, weights.outputs, weights.output_biases];
    bytes.extend(numbers.concat().into_iter().flat_map(i16::to_le_bytes));
    bytes.extend(0x9f7e_5f0d_u32.to_le_bytes());
    bytes
}

#[test]
fn a_file_of_version_1_keeps_its_meaning() {
    let network = Network::from_bytes(&version_1_sample()).unwrap();
    assert_eq!(network.weights(), patterned(32, 2));
}

#[test]
fn a_file_of_version_2_keeps_its_meaning() {
    let weights = patterned_with(128, 2, 4, true);
    let mut bytes = b"MBOXNNUE\x02\x00\x00\x0c\x80\x00\x02\x00\x80\x84\x1e\x00\x24\x03".to_vec();
    let Weights { inputs, hidden_biases, outputs, output_biases, threats, .. } = weights.clone();
    let numbers = [inputs, hidden_biases, outputs, output_biases, threats].concat();
    bytes.extend(numbers.into_iter().flat_map(i16::to_le_bytes));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let network = Network::from_bytes(&bytes).unwrap();
    assert!(network.weights() == weights && network.to_bytes() == bytes);
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let sample = version_1_sample();
    let with = |place: usize, byte| {
        let mut bytes = sample.clone();
        bytes[place] = byte;
        bytes
    };
    let resealed = |place, byte| {
        let mut bytes = with(place, byte)[..sample.len() - 4].to_vec();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    };
    for (bytes, cause) in [
        (Vec::new(), "not a Matchbox network"),
        (b"[Event \"?\"]".to_vec(), "not a Matchbox network"),
        (with(8, 3), "version 3"),
        (resealed(11, 4), "768 inputs for each king bucket, not 1024"),
        (resealed(11, 9), "1, 2, 4 or 8 king buckets, not 3"),
        (resealed(12, 64), "damaged"),
        (resealed(12, 48), "multiple of 32 from 32 to 1024, not 48"),
        (resealed(12, 0), "multiple of 32 from 32 to 1024, not 0"),
        (resealed(14, 9), "1 to 8 output buckets, not 9"),
        (with(17, 0), "damaged"),
        (with(999, 77), "damaged"),
        (sample[..13].to_vec(), "cut off"),
        (sample[..5000].to_vec(), "cut off"),
        ([&sample, &b"\n"[..]].concat(), "damaged"),
    ] {
        let message = Network::from_bytes(&bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn loading_names_the_file_and_reads_no_more_than_a_network_takes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my net.nnue");
    let refusal = |path| Network::load(path).unwrap_err().to_string();
    assert!(refusal(&path).contains("my net.nnue"));
    assert!(refusal(folder.path()).ends_with("not an ordinary file"));
    let mut file = File::create(&path).unwrap();
    file.write_all(&version_1_sample()).unwrap();
    assert_eq!(Network::load(&path).unwrap().weights(), patterned(32, 2));
    file.set_len(1 << 28).unwrap();
    assert!(refusal(&path).contains("damaged"));
}
