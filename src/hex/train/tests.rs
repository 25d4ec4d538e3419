use std::fs;

use fastrand::Rng;

use super::example::Example;
use super::games::Played;
use super::gradient::Gradient;
use super::network::{TrainingRun, validate};
use super::{Games, growth, self_play};
use crate::hex::policy_value::network::Network;
use crate::hex::policy_value::{Activations, Rotation, Weights};

const VERSION_1: &str = r#"{"format":"matchbox hex games","version":1}
{"side":3,"plies":[{"cell":0,"chance":0.5,"visits":[]},{"cell":4,"chance":0.8,"visits":[[4,3],[6,1]]},{"cell":1,"chance":0.0,"visits":[[1,5]]}]}
"#;

fn some_games(count: u64) -> Vec<Played> {
    let game = |seed| self_play::play(&Weights::built_in(), 7, 6, Rng::with_seed(seed));
    (0..count).map(game).collect()
}

fn some_examples(games: u64) -> Vec<Example> {
    some_games(games).iter().flat_map(Example::all_in).collect()
}

#[test]
fn a_game_ends_with_the_winners_chain_and_is_read_back() {
    for game in some_games(3) {
        let last = Example::all_in(&game).pop().unwrap();
        let (winner, cells) = *last.chain.unwrap();
        assert_eq!(last.chance, f32::from(u8::from(winner == last.situation.to_move)));
        assert_eq!(last.situation.chain(winner, cells), cells);
        assert!(!cells.is_empty() && (cells & last.situation.stones[!winner]).is_empty());
        assert_eq!(
            serde_json::from_str::<Played>(&serde_json::to_string(&game).unwrap()).unwrap(),
            game
        );
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_losses() {
    let game = r#"{"side":5,"chain":{"is_black":true,"cells":[3,7,12,16,21]},"plies":[
        {"cell":12,"chance":0.5,"visits":[]},{"cell":0,"chance":0.5,"visits":[]},
        {"cell":7,"chance":0.5,"visits":[]},{"cell":5,"chance":0.5,"visits":[]},
        {"cell":16,"chance":0.9,"visits":[[16,3],[17,1]]}]}"#;
    let example = Example::all_in(&serde_json::from_str(game).unwrap()).remove(0);
    let (mut network, mut random) = (Network::zeroed(1), Rng::with_seed(1));
    network.numbers_mut().for_each(|number| *number = 0.4 * random.f32() - 0.2);
    let (weights, mut gradient) = (Weights::new(network), Gradient::new(1));
    gradient.add((&weights.network, &weights.quantised), &example, Rotation::Upright);
    let slopes: Vec<f32> = gradient.sum.numbers().copied().collect();
    // The rounding hides one weight's effect, so all of a stretch move by a step at once.
    const STRETCH: usize = 1024;
    for (stretch, slopes) in slopes.chunks(STRETCH).enumerate() {
        let step = 1.0 / 128.0;
        let [below, above] = [-step, step].map(|step| {
            let mut nudged = weights.network.clone();
            let moved = nudged.numbers_mut().skip(STRETCH * stretch).zip(slopes);
            moved.filter(|it| *it.1 != 0.0).for_each(|(it, slope)| *it += step * slope.signum());
            validate(&Weights::new(nudged), &[&example]).total()
        });
        let expected = 2.0 * step * slopes.iter().map(|slope| slope.abs()).sum::<f32>();
        let measured = above - below;
        assert!(
            (measured - expected).abs() < 0.04 + 0.25 * expected,
            "{stretch}: {measured}, {expected}"
        );
    }
}

#[test]
fn a_new_block_is_alive_and_changes_nothing() {
    let (examples, mut random) = (some_examples(1), Rng::with_seed(1));
    let examples: Vec<_> = examples.iter().collect();
    let mut network = growth::untrained(&mut random);
    network.ends.prior.values_mut().fill(0.5);
    let before = validate(&Weights::new(network.clone()), &examples).total();
    growth::grow(&mut network, 2, &examples, &mut random);
    let (grown, mut activations) = (Weights::new(network), Activations::default());
    assert_eq!(validate(&grown, &examples).total(), before);
    activations.evaluate(&grown.quantised, &examples[0].situation, Rotation::Upright);
    let firing = activations.planes[3].as_flattened().iter().filter(|&&value| value > 0).count();
    assert!((49 * 32 / 8..49 * 32 * 2 / 3).contains(&firing), "{firing}");
}

#[test]
fn training_from_nothing_lowers_every_error() {
    let (examples, mut random) = (some_examples(3), Rng::with_seed(1));
    let examples: Vec<_> = examples.iter().collect();
    let untrained = Weights::new(growth::untrained(&mut random));
    let run =
        TrainingRun { examples: &examples, count: 4_000, rate: 0.06, blocks: 0, go_on: &|_| true };
    let trained = run.train(&untrained, &mut random).unwrap();
    let [before, after] = [&untrained, &trained].map(|weights| validate(weights, &examples));
    assert!(after.priors < 0.9 * before.priors && after.value < 0.9 * before.value, "{after:?}");
    assert!(after.chains < before.chains, "{after:?}");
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
        (
            "3,\"plies",
            "3,\"chain\":{\"is_black\":true,\"cells\":[9]},\"plies",
            "chain is off the board",
        ),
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
