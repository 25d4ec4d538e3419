use std::fs;
use std::path::PathBuf;

use fastrand::Rng;
use rayon::ThreadPoolBuilder;

use super::example::Example;
use super::gradient::{Model, Worker};
use super::optimiser::{Optimiser, Step};
use super::parameters::{LIMIT, ONE, Parameters, THREAT_LIMIT, floats, floats_mut, output_limit};
use super::*;
use crate::chess::board::{Color, Position, Role};
use crate::chess::eval::nnue::Network;
use crate::chess::train::data::samples::stored_games;
use crate::chess::train::data::{Sample, StoredGame, Writer};
use crate::cpu::{Tier, with_cpu};
use crate::statistics::logistic;

const QUICK: Recipe = Recipe {
    hidden: 32,
    passes: 4,
    batch: 128,
    rate: 0.01,
    result_share: 0.0,
    hold_out: 5,
    buckets: 1,
    decay: 0.0,
    hindsight: 0.0,
    endgame_horizon: 1,
    huber: Huber::SQUARED,
    scale: 400.0,
    ..Recipe::FROM_SCRATCH
};

/// Random games, scored by their material.
fn material_games(count: usize) -> Vec<StoredGame> {
    let material = |position: &Position, color| -> i32 {
        let worth = |role: Role| position.pieces(color, role).count() as i32 * role.see_value();
        Role::ALL.map(worth).iter().sum()
    };
    let mut games = stored_games(1, count);
    for game in &mut games {
        let positions: Vec<_> = game.samples().map(|sample| sample.position).collect();
        for (scored, position) in game.moves.iter_mut().zip(&positions) {
            scored.score =
                (material(position, Color::White) - material(position, Color::Black)) as i16;
        }
    }
    games
}

fn data_set(games: usize) -> DataSet {
    let mut data = DataSet::default();
    material_games(games).iter().for_each(|game| data.add(game, &QUICK).unwrap());
    data
}

fn trained(data: &DataSet, recipe: Recipe) -> Training<'_> {
    let mut training = Training::start(data, recipe, None).unwrap();
    for _ in 0..recipe.passes {
        training.pass(|_| {});
    }
    training
}

/// Even multiples of the rounding step. Rounding leaves them alone, and no sum of them lies on
/// the corner where a unit is clipped. There are threat inputs if there is room for them.
fn weights_on_the_grid(hidden: usize, buckets: usize, king_buckets: usize) -> Parameters {
    let (mut random, shape) =
        (Rng::with_seed(2), Shape::new(hidden, buckets, king_buckets).unwrap());
    let mut weights = Parameters::zero(shape.with_threats(hidden >= 128).unwrap());
    floats_mut(&mut weights.pairs).fill_with(|| 2.0 * f32::from(random.i8(-30..=30)) / ONE);
    weights
}

#[test]
fn the_gradient_agrees_with_finite_differences() {
    let data = data_set(7);
    let examples: Vec<_> = data.training.spread(12).copied().collect();
    let loss = |weights: &Parameters| -> f64 {
        let points = |example| 1.0 / (1.0 + (-weights.log_odds(example)).exp());
        let errors = examples.iter().map(|each| (points(each) - f64::from(each.target)).abs());
        errors.map(|error| if error < 0.25 { error * error } else { error / 2.0 - 0.0625 }).sum()
    };
    for (hidden, buckets, kings) in [(96, 8, 1), (64, 1, 4), (256, 3, 2)] {
        let mut weights = weights_on_the_grid(hidden, buckets, kings);
        let rounded = weights.rounded();
        let gradient_on = |tier| {
            let mut worker = Worker::new(weights.shape);
            let model = Model { weights: &weights, rounded: &rounded, huber: Huber(0.25) };
            let run = |chunk| with_cpu!(tier, |cpu| worker.run(cpu, model, chunk, true));
            let total: f32 = examples.chunks(5).map(run).sum();
            assert!((f64::from(total) - loss(&weights)).abs() < 1e-5, "{tier}");
            worker.gradient
        };
        let gradients: Vec<_> = Tier::available().into_iter().map(gradient_on).collect();

        // Some weights of the inputs and of the rest, every output bias, and some threat weights.
        let inputs_end = 768 * kings * hidden;
        let biases = inputs_end + (1 + 2 * buckets) * hidden;
        let rest = (inputs_end..biases).step_by(13).chain(biases..biases + buckets);
        let threats = (biases + 32..floats(&weights.pairs).len()).step_by(521);
        let mut moving = 0;
        for index in (0..inputs_end).step_by(hidden + 1).chain(rest).chain(threats) {
            let centre = floats(&weights.pairs)[index];
            let [below, above, _] = [-1e-4, 1e-4, 0.0].map(|nudge| {
                floats_mut(&mut weights.pairs)[index] = centre + nudge;
                if nudge == 0.0 { 0.0 } else { loss(&weights) }
            });
            let expected = ((above - below) / 2e-4) as f32;
            moving += usize::from(expected.abs() > 1e-3);
            for gradient in &gradients {
                let found = floats(&gradient.pairs)[index];
                // Slopes have eight significant bits, and a sum of them may nearly cancel.
                assert!(
                    (found - expected).abs() < 3e-4 + expected.abs() / 100.0,
                    "{index}: {found}, not {expected}"
                );
            }
        }
        assert!(moving > 40, "only {moving} weights mattered");
    }
}

/// Asserts the weights after two steps, given each one's place, start, gradient and end.
fn assert_steps(decay: f32, cases: &[(usize, f32, f32, f32)]) {
    assert_steps_with(1, decay, cases);
}

fn assert_steps_with(king_buckets: usize, decay: f32, cases: &[(usize, f32, f32, f32)]) {
    let mut optimiser = Optimiser::new(Parameters::zero(Shape::new(32, 1, king_buckets).unwrap()));
    let mut gradients = [(); 2].map(|()| optimiser.weights.clone());
    for &(place, start, gradient, _) in cases {
        floats_mut(&mut optimiser.weights.pairs)[place] = start;
        floats_mut(&mut gradients[0].pairs)[place] = -gradient;
        floats_mut(&mut gradients[1].pairs)[place] = 2.0 * gradient;
    }
    let mut rounded = optimiser.weights.rounded();
    for number in 1..=2 {
        let step = Step { number, rate: 0.1, decay, examples: 10 };
        with_cpu!(Tier::current(), |cpu| optimiser.step(
            cpu,
            step,
            &gradients.each_ref(),
            &mut rounded
        ));
    }
    for &(place, .., end) in cases {
        let found = floats(&optimiser.weights.pairs)[place];
        assert!((found - end).abs() < 1e-4, "{found} for {end} at {place}");
    }
    assert!(rounded == optimiser.weights.rounded());
}

const OUTPUTS: usize = 769 * 32;

#[test]
fn a_steady_gradient_of_any_size_moves_a_weight_by_the_rate() {
    assert_steps(0.0, &[(OUTPUTS, 0.0, 900.0, -0.2), (OUTPUTS + 1, 0.0, -0.1, 0.2)]);
    assert_steps(
        0.0,
        &[(OUTPUTS - 1, LIMIT, -1.0, LIMIT), (OUTPUTS, LIMIT, -1.0, output_limit(32))],
    );
    assert_steps(2.0, &[(OUTPUTS, 1.0, 0.0, 0.98 * 0.98)]);
}

#[test]
fn the_squares_of_a_piece_learn_together_and_decay_towards_zero() {
    let (a1, h8, next_piece) = (0, 63 * 32, 64 * 32);
    assert_steps(0.0, &[(a1, 0.0, 1.0, -0.4), (h8, 0.0, 0.0, -0.2), (next_piece, 0.0, 0.0, 0.0)]);
    assert_steps(5.0, &[(a1, 0.64, 0.0, 0.16), (h8, 0.0, 0.0, 0.0)]);
}

#[test]
fn king_buckets_learn_together_and_their_differences_decay_faster() {
    let (a1, other_king, other_square) = (0, 768 * 32, 769 * 32);
    let learned =
        [(a1, 0.0, 1.0, -0.5), (other_king, 0.0, 0.0, -0.4), (other_square, 0.0, 0.0, -0.2)];
    assert_steps_with(2, 0.0, &learned);
    assert_steps_with(2, 1.25, &[(a1, 0.4, 0.0, 0.1), (other_king, -0.4, 0.0, -0.1)]);
    assert_steps_with(2, 1.25, &[a1, other_king].map(|place| (place, 0.64, 0.0, 0.49)));
}

#[test]
fn more_positions_get_less_decay() {
    let decays = [1, 9_000_000, 100_000_000, usize::MAX].map(Recipe::decay_for);
    assert_eq!(decays, [3.0, 0.333, 0.03, 0.01]);
}

#[test]
fn the_rate_rises_briefly_and_falls_to_zero() {
    let rates = [0.0, 0.005, 0.01, 0.5, 1.0].map(|done| (QUICK.rate_at(done) * 1e4).round());
    assert_eq!(rates, [0.0, 50.0, 100.0, 50.0, 0.0]);
}

#[test]
fn an_example_is_its_position_as_the_side_to_move_sees_it() {
    let network = weights_on_the_grid(128, 8, 8).quantise(400.0).unwrap();
    for sample in stored_games(3, 7).iter().flat_map(StoredGame::samples) {
        let example = Example::new(&sample, 0.75);
        assert_eq!(example.evaluate(&network), network.evaluate(&sample.position));
        assert_eq!(example.target, [0.75, 0.25][sample.position.side_to_move()]);
    }
}

#[test]
fn training_learns_material_and_survives_quantising() {
    let data = data_set(400);
    let training = trained(&data, Recipe { buckets: 2, king_buckets: 2, ..QUICK });
    let squares = data.held_out.spread(usize::MAX).map(|example| (example.target - 0.5).powi(2));
    let by_guessing = squares.sum::<f32>() / data.held_out.len() as f32;
    let last = training.checkpoint().history[3];
    assert!(last.held_out < by_guessing / 10.0, "{last:?} against {by_guessing}");

    let (network, check) = training.network().unwrap();
    assert!(check.mean_difference < 6.0 && check.largest_difference < 40.0, "{check:?}");
    assert!((check.quantised_loss / f64::from(last.held_out) - 1.0).abs() < 0.03, "{check:?}");
    assert!((check.size_ratio - 1.0).abs() < 0.1, "{check:?}");
    let evaluate = |fen: &str| network.evaluate(&fen.parse().unwrap());
    assert!(evaluate("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w") > 400);
    assert!(evaluate("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b") < -400);
}

#[test]
fn threads_share_the_work_without_changing_it() {
    let data = data_set(60);
    let [one, three] = [1, 3].map(|threads| {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| trained(&data, Recipe { batch: 1500, ..QUICK }).checkpoint().history[3])
    });
    assert!((one.training / three.training - 1.0).abs() < 0.01, "{one:?} {three:?}");
    assert!((one.held_out / three.held_out - 1.0).abs() < 0.01, "{one:?} {three:?}");
}

#[test]
fn the_largest_weights_quantise_without_overflow() {
    for (hidden, value) in [(32, LIMIT), (1024, LIMIT), (1024, -LIMIT), (32, 0.0)] {
        let mut weights = Parameters::zero(Shape::new(hidden, 2, 1).unwrap());
        floats_mut(&mut weights.pairs).fill(value);
        let expected = weights.log_odds(&data_set(7).training[0]) * 2000.0;
        let found = weights.quantise(2000.0).unwrap().evaluate(&Position::start());
        assert!((f64::from(found) - expected.clamp(-1e4, 1e4)).abs() < 1.0, "{found}");
    }
}

#[test]
fn a_run_from_an_earlier_network_starts_with_its_evaluations() {
    let data = data_set(7);
    let earlier = weights_on_the_grid(64, 2, 2).quantise(400.0).unwrap();
    for (hidden, buckets, king_buckets, scale) in [(64, 2, 2, 400.0), (64, 8, 8, 300.0)] {
        let recipe = Recipe { hidden, buckets, king_buckets, scale, ..QUICK };
        let training = Training::start(&data, recipe, Some(&earlier)).unwrap();
        let network: Network = training.checkpoint().optimiser.weights.quantise(scale).unwrap();
        for Sample { position, .. } in stored_games(4, 7).iter().flat_map(StoredGame::samples) {
            assert!((network.evaluate(&position) - earlier.evaluate(&position)).abs() <= 1);
        }
    }
    let refusal = Training::start(&data, QUICK, Some(&earlier)).err().unwrap();
    assert!(refusal.to_string().ends_with("cannot be narrowed to 32 hidden units"));
}

#[test]
fn a_resumed_run_ends_like_an_unbroken_one_though_its_file_has_grown() {
    let folder = tempfile::tempdir().unwrap();
    let paths: [PathBuf; 1] = [folder.path().join("games")];
    let games = material_games(50);
    let append = |games: &[StoredGame]| {
        let mut writer = Writer::open(&paths[0]).unwrap();
        games.iter().for_each(|game| writer.append(game).unwrap());
    };
    append(&games[..40]);
    let data = DataSet::load(&paths, &QUICK, Vec::new(), None, || {}).unwrap();
    let kept = |is_held_out| -> usize {
        let side = games[..40].iter().filter(|game| game.is_held_out(5) == is_held_out);
        side.map(|game| game.samples().filter(targets::is_trainable).count()).sum()
    };
    assert_eq!([data.training_positions(), data.held_out_positions()], [false, true].map(kept));
    let mut broken = Training::start(&data, QUICK, None).unwrap();
    broken.pass(|_| {});
    let checkpoint = Checkpoint::from_bytes(&broken.checkpoint().to_bytes()).unwrap();

    append(&games[40..]);
    let sources = checkpoint.sources.clone();
    let reload = || DataSet::load(&paths, &QUICK, Vec::new(), Some(&sources), || {});
    let again = reload().unwrap();
    let mut resumed = Training::resume(&again, checkpoint);
    for _ in 1..QUICK.passes {
        resumed.pass(|_| {});
    }
    assert!(resumed.checkpoint() == trained(&data, QUICK).checkpoint());

    fs::remove_file(&paths[0]).unwrap();
    append(&games[1..]);
    assert!(matches!(reload(), Err(TrainingError::OtherGames)));
}

const VERSION_1_HEADER: &str = r#"{"recipe":{"hidden":32,"buckets":1,"passes":4,"batch":128,"rate":0.01,"decay":0.5,"result_share":0.25,"scale":400.0,"hold_out":5,"seed":7,"imitate":0},"sources":{"games":[40,2],"checksum":99},"history":[{"training":0.04,"held_out":0.03},{"training":0.01,"held_out":0.02}]}"#;

fn version_1_checkpoint(header: &str) -> Vec<u8> {
    checkpoint_file(1, header, 3 * 772 + 2 * 12)
}

/// A file with so many rows of 32 floats, put together without the writer.
fn checkpoint_file(version: u8, header: &str, rows: usize) -> Vec<u8> {
    let mut bytes = [&b"MBXTRAIN"[..], &[version, 0, 0, 0], header.as_bytes(), b"\n"].concat();
    bytes.extend((0..rows * 32).flat_map(|index| (index as f32 / 65536.0).to_le_bytes()));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn a_checkpoint_of_version_1_keeps_its_meaning() {
    let bytes = version_1_checkpoint(VERSION_1_HEADER);
    let checkpoint = Checkpoint::from_bytes(&bytes).unwrap();
    let expected = Recipe { buckets: 1, decay: 0.5, result_share: 0.25, seed: 7, ..QUICK };
    assert_eq!(checkpoint.recipe, expected);
    assert_eq!(checkpoint.history[1], Losses { training: 0.01, held_out: 0.02 });
    assert_eq!(checkpoint.optimiser.weights.layers().2, [771.0 * 32.0 / 65536.0]);
    assert_eq!(floats(&checkpoint.optimiser.by_piece.means)[0], 3.0 * 772.0 * 32.0 / 65536.0);
    assert!(Checkpoint::from_bytes(&checkpoint.to_bytes()).unwrap() == checkpoint);
}

#[test]
fn a_checkpoint_of_version_2_keeps_its_meaning() {
    let header = (VERSION_1_HEADER
        .replace(r#""passes""#, r#""king_buckets":2,"threats":false,"passes""#))
    .replace(r#""scale""#, r#""hindsight":0.5,"endgame_horizon":2,"huber":0.5,"scale""#);
    let before_squares = 3 * (768 + 772) + 2 * 12;
    let bytes = checkpoint_file(2, &header, before_squares + 2 * 768);
    let checkpoint = Checkpoint::from_bytes(&bytes).unwrap();
    assert_eq!(floats(&checkpoint.optimiser.by_square.means)[0], before_squares as f32 / 2048.0);
    assert!(checkpoint.to_bytes() == bytes);
}

#[test]
fn a_bad_checkpoint_is_refused_with_its_cause() {
    let sound = version_1_checkpoint(VERSION_1_HEADER);
    let with = |place: usize| [&sound[..place], &[3], &sound[place + 1..]].concat();
    let saying = |from, to| version_1_checkpoint(&VERSION_1_HEADER.replace(from, to));
    for (bytes, cause) in [
        (Vec::new(), "not a Matchbox checkpoint"),
        (with(8), "version 3"),
        (with(5000), "damaged"),
        (sound[..10].to_vec(), "cut off"),
        (sound[..9000].to_vec(), "cut off"),
        (saying("32", "64"), "damaged"),
        (saying("128", "0"), "damaged"),
    ] {
        let message = Checkpoint::from_bytes(&bytes).err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn the_curve_has_both_losses_of_each_pass() {
    let curve =
        loss_curve(&Checkpoint::from_bytes(&version_1_checkpoint(VERSION_1_HEADER)).unwrap());
    assert!(curve.contains("training 2: 0.01<") && curve.contains("held out 1: 0.03<"), "{curve}");
}

/// The mean difference in points between a network and one that was grown from it.
fn grow(earlier: &Network, shape: Shape) -> (Parameters, f32) {
    let grown = Parameters::grown_from(earlier, shape, 240.0, &mut Rng::with_seed(1));
    let (network, data) = (grown.quantise(240.0).unwrap(), data_set(7));
    let points = |example: &Example, network| logistic(example.evaluate(network) as f32 / 240.0);
    let gap = |example| (points(example, &network) - points(example, earlier)).abs();
    let gaps: Vec<_> = data.training.spread(100).map(gap).collect();
    (grown, gaps.iter().sum::<f32>() / gaps.len() as f32)
}

#[test]
fn splitting_keeps_the_evaluations() {
    let (_, mean_gap) = grow(&Network::built_in(), Shape::LARGEST);
    assert!(mean_gap < 0.01, "{mean_gap}");
}

#[test]
fn every_new_unit_has_a_voice_and_threats_get_fresh_units() {
    let earlier = weights_on_the_grid(64, 1, 1).quantise(240.0).unwrap();
    let shape = Shape::new(192, 1, 1).unwrap().with_threats(true).unwrap();
    let (grown, mean_gap) = grow(&earlier, shape);
    assert!(mean_gap < 0.02, "{mean_gap}");
    let (rows, outputs, _) = grown.layers();
    let [rows, outputs] = [rows, outputs].map(floats);
    assert_eq!(outputs[64..128], outputs[128..192]);
    assert_ne!(rows[64..128], rows[128..192]);
    assert!(outputs[..64].chunks(2).all(|twins| twins[0] > 0.0 && twins[0] == -twins[1]));

    let (earlier, recipe) = (Some(shape), Recipe { hidden: 192, ..QUICK });
    assert!(matches!(recipe.shape_after(earlier), Err(TrainingError::LosingThreats)));
}

#[test]
fn a_threat_weight_learns_faster_within_its_limit() {
    let shape = Shape::new(128, 1, 1).unwrap().with_threats(true).unwrap();
    let mut optimiser = Optimiser::new(Parameters::zero(shape));
    let (mut gradient, mut rounded) = (Parameters::zero(shape), optimiser.weights.rounded());
    floats_mut(optimiser.weights.threats_mut())[1] = THREAT_LIMIT;
    floats_mut(gradient.threats_mut())[..2].fill(-1.0);
    let step = Step { number: 1, rate: 0.01, decay: 0.0, examples: 1 };
    with_cpu!(Tier::current(), |cpu| optimiser.step(cpu, step, &[&gradient], &mut rounded));
    let learned = floats(optimiser.weights.threats());
    assert!((learned[0] - 0.03).abs() < 1e-4 && learned[1] == THREAT_LIMIT, "{:?}", &learned[..2]);
    assert!(rounded == optimiser.weights.rounded());
}
