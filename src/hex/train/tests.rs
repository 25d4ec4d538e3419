use std::fs;

use fastrand::Rng;

use super::example::Example;
use super::gradient::{Gradient, VALUE_WEIGHT, reverse};
use super::{Games, network, patterns, self_play};
use crate::cpu::{Baseline, Tier, with_cpu};
use crate::hex::policy_value::Weights;
use crate::hex::policy_value::network::Network;
use crate::hex::policy_value::patterns::{Patterns, Policy};

const VERSION_1: &str = r#"{"format":"matchbox hex games","version":1}
{"side":3,"plies":[{"cell":0,"chance":0.5,"visits":[]},{"cell":4,"chance":0.8,"visits":[[4,3],[6,1]]},{"cell":1,"chance":0.0,"visits":[[1,5]]}]}
"#;

fn some_examples(games: u64) -> Vec<Example> {
    let game = |seed| self_play::play(&Weights::built_in(), 7, 20, Rng::with_seed(seed));
    (0..games).flat_map(|seed| Example::all_in(&game(seed))).collect()
}

#[test]
fn the_gradient_is_the_slope_of_the_losses() {
    let example = some_examples(1).swap_remove(3).turned();
    let network = Weights::built_in().network.clone();
    let total = |network: &Network| {
        let losses = network::validate(network, &[&example]);
        losses.priors + VALUE_WEIGHT * losses.value
    };
    let mut gradient = Gradient::new(&network, &example.situation);
    gradient.add(Baseline, &network, &reverse(&network), &example);
    let slopes: Vec<f32> = gradient.sum.numbers().copied().collect();
    // The steepest weight of each stretch, so that every part of the network has its turn.
    for (stretch, slopes) in slopes.chunks(1024).enumerate() {
        let by_size =
            |one: &(usize, &f32), other: &(usize, &f32)| one.1.abs().total_cmp(&other.1.abs());
        let (offset, &slope) = slopes.iter().enumerate().max_by(by_size).unwrap();
        let [below, above] = [-0.001, 0.001].map(|nudge| {
            let mut nudged = network.clone();
            *nudged.numbers_mut().nth(1024 * stretch + offset).unwrap() += nudge;
            total(&nudged)
        });
        let measured = (above - below) / 0.002;
        assert!((measured - slope).abs() < 0.01 + 0.15 * slope.abs(), "{measured} and {slope}");
    }
    for tier in Tier::available() {
        let mut other = Gradient::new(&network, &example.situation);
        with_cpu!(tier, |cpu| other.add(cpu, &network, &reverse(&network), &example));
        assert!(other.sum.numbers().zip(&slopes).all(|(one, other)| (one - other).abs() < 0.01));
    }
}

#[test]
fn training_from_nothing_lowers_every_error() {
    let (examples, mut random) = (some_examples(6), Rng::with_seed(1));
    let examples: Vec<_> = examples.iter().collect();
    let mut network = network::untrained(&mut random);
    network::deepen(&mut network, 1, &mut random);
    let before = network::validate(&network, &examples);
    network::train(&mut network, &examples, 4_000, 0.03, &mut random, &|_| true);
    let after = network::validate(&network, &examples);
    assert!(after.priors < 0.8 * before.priors && after.value < 0.8 * before.value, "{after:?}");

    let mut weights: Box<Patterns> = bytemuck::zeroed_box();
    let gap = |weights: &Patterns| {
        let policy = Policy::new(weights, &Patterns::places());
        patterns::validate(&policy, &[examples.as_slice(); 8].concat(), &mut Rng::with_seed(2))
    };
    let before = gap(&weights);
    patterns::train(&mut weights, &examples, 200_000, &mut random, &|_| true);
    let after = gap(&weights);
    assert!(after < before, "{before} became {after}");
}

#[test]
fn games_of_version_1_are_read_however_they_were_saved_or_cut_off() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.jsonl");
    let from_windows = format!("\u{feff}{}\r\n", VERSION_1.replace('\n', "\r\n"));
    let cut_off = format!("{VERSION_1}{{\"side\":3,\"pl");
    for text in [VERSION_1, VERSION_1.trim_end(), &from_windows, &cut_off] {
        fs::write(&path, text).unwrap();
        let mut games = Games::open(&path).unwrap();
        let examples = Example::all_in(&games.played[0]);
        let shares: Vec<_> = examples[0].shares.iter().map(|it| (it.0.to_string(), it.1)).collect();
        assert_eq!(shares, [("b2".to_owned(), 0.75), ("a3".to_owned(), 0.25)]);
        assert!((examples[0].chance - 0.97).abs() < 1e-6 && examples.len() == 2);
        games.add(games.played[0].clone()).unwrap();
        drop(games);
        assert_eq!(Games::open(&path).unwrap().len(), 2);
    }
}

#[test]
fn a_bad_file_of_games_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.jsonl");
    for (from, to, cause) in [
        ("matchbox hex games", "recipes", "some other kind of file"),
        ("\"version\":1", "\"version\":2", "format version 2"),
        ("\"side\":3", "\"side\":20", "line 2: a board cannot have a side of 20"),
        ("\"cell\":4", "\"cell\":0", "line 2: a move is not on an empty cell"),
        ("[6,1]", "[9,1]", "line 2: a move is not on an empty cell"),
        ("0.8", "8", "out of range"),
    ] {
        let text = VERSION_1.replace(from, to);
        fs::write(&path, &text).unwrap();
        let error = Games::open(&path).err().unwrap().to_string();
        assert!(error.contains(cause) && error.contains("games.jsonl"), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[cfg(unix)]
#[test]
fn games_are_kept_only_in_an_ordinary_file() {
    let error = Games::open("/dev/null".as_ref()).err().unwrap().to_string();
    assert!(error.ends_with("/dev/null: it is not an ordinary file"), "{error}");
}
