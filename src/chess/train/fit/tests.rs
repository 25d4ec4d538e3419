use rayon::ThreadPoolBuilder;

use super::*;
use crate::chess::board::Role;
use crate::chess::board::samples::random_positions;
use crate::chess::eval::classical::{Classical, Term, Weight};
use crate::chess::train::data::samples::stored_games;
use crate::cpu::Baseline;

const TARGET: TexelTarget = TexelTarget { result_share: 0.5, spread: 300.0 };

fn values(model: &TexelModel, examples: &[TexelPosition]) -> Vec<f32> {
    examples.iter().map(|example| example.predict(&model.weights).value).collect()
}

/// Random games, scored as if the built-in weights were the truth.
fn scored_games(count: usize) -> impl Iterator<Item = Result<StoredGame, DataError>> {
    let mut classical = Classical::default();
    stored_games(4, count).into_iter().map(move |mut game| {
        for (index, sample) in game.clone().samples().enumerate() {
            let value = classical.evaluate(Baseline, &sample.position);
            game.moves[index].score = (value * [1, -1][sample.position.side_to_move()]) as i16;
        }
        Ok(game)
    })
}

#[test]
fn the_fit_computes_what_the_engine_does() {
    let (model, mut classical) = (TexelModel::new(&WEIGHTS, 1.0), Classical::default());
    let endings =
        ["8/5k2/4b3/8/1P6/P1B5/8/K7 b", "8/8/3k4/8/8/8/8/KNN5 w", "8/8/3k4/8/8/8/8/K5r1 w"];
    for position in
        random_positions(6, 50).into_iter().chain(endings.map(|fen| fen.parse().unwrap()))
    {
        let engine = classical.evaluate(Baseline, &position) * [1, -1][position.side_to_move()];
        let fitted = TexelPosition::new(&position, 0, 0.5).predict(&model.weights).value;
        // The engine rounds the lead to a centipawn, and the scale to a percent.
        assert!((fitted - engine as f32).abs() < 4.0 + 0.04 * fitted.abs(), "{position}: {fitted}");
    }
}

#[test]
fn the_gradient_of_every_term_agrees_with_the_change_in_the_error() {
    let examples = examples(&stored_games(7, 14));
    let mut model = TexelModel::new(&WEIGHTS, 400.0);
    // The error has a corner where an attack is exactly zero, so keep attacks off whole numbers.
    example::add_multiple(&mut model.weights[Term::AttackBase.slot(0)], [0.5; 2], 1.0);
    let gradient = model.gradient(&examples, TARGET);
    let mut checked = 0;
    for (term, half) in Term::ALL.iter().flat_map(|term| [(term, 0), (term, 1)]) {
        let steepness = |slot: &usize| gradient[*slot][half].abs();
        let slot = term.slots().max_by(|one, other| steepness(one).total_cmp(&steepness(other)));
        let error_at = |shift: f32| {
            let mut shifted = model.clone();
            shifted.weights[slot.unwrap()][half] += shift;
            shifted.error(&examples, TARGET)
        };
        let measured = (error_at(0.1) - error_at(-0.1)) / 0.2;
        let derived = f64::from(gradient[slot.unwrap()][half]);
        let tolerance = 2e-8 + derived.abs() * 0.05;
        assert!((measured - derived).abs() < tolerance, "{term:?} {half}: {measured} {derived}");
        checked += usize::from(derived.abs() > 2e-7);
    }
    assert!(checked > Term::ALL.len(), "only {checked} slopes were steep enough to tell");
}

#[test]
fn centring_and_restoring_the_unit_change_no_prediction() {
    let examples = examples(&stored_games(8, 3));
    let mut model = TexelModel::new(&WEIGHTS, 200.0);
    model.weights[Term::PawnSquare.slots()].iter_mut().for_each(|pair| pair[1] += 80.0);
    let before = values(&model, &examples);
    model.centre(&[1.0; WEIGHT_COUNT]);
    model.restore_unit().unwrap();
    let [middlegame, endgame] = model.weights[Term::Material.slot(Role::Pawn as usize)];
    assert!((middlegame + endgame - 200.0).abs() < 0.01 && model.spread < 170.0);
    for (after, before) in values(&model, &examples).into_iter().zip(before) {
        assert!((after * 200.0 / model.spread - before).abs() < 0.1, "{before} became {after}");
    }
}

#[test]
fn a_spoiled_weight_is_found_again_whatever_the_number_of_threads() {
    let slot = Term::Material.slot(Role::Knight as usize);
    let mut spoiled = WEIGHTS.clone();
    spoiled.0[slot] += Weight::new(-150, -150);
    let fit_with = |threads| {
        ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let mut fit = Fit::new(scored_games(600), usize::MAX, 0.0).unwrap();
            // The results of these games are random, and say nothing of what a score means.
            (fit.target.spread, fit.model) = (200.0, TexelModel::new(&spoiled, 200.0));
            let before = fit.errors().target;
            let (weights, after) = fit.run(3, |_, _| ()).unwrap();
            assert!(after.target < before / 3.0, "{before} to {after:?}");
            weights
        })
    };
    let weights = fit_with(1);
    assert_eq!(weights, fit_with(3));
    // The fit ends by rescaling every weight, so a knight is measured in bishops.
    let [before, after, truth] = [&spoiled, &weights, &WEIGHTS].map(|weights| {
        let [knight, bishop] = [Role::Knight, Role::Bishop].map(|role| {
            let weight = weights.0[Term::Material.slot(role as usize)];
            (weight.middlegame() + weight.endgame()) as f32
        });
        knight / bishop
    });
    assert!(after - before > (truth - before) / 4.0, "{before} became {after}, not {truth}");
    assert_eq!(weights.0[Term::MopUp.slots()], WEIGHTS.0[Term::MopUp.slots()]);
}

#[test]
fn too_little_data_is_refused() {
    let refusal = |games: Vec<_>| Fit::new(games.into_iter(), usize::MAX, 0.5).err();
    assert!(matches!(refusal(Vec::new()), Some(FitError::TooFewPositions(0))));
    let games = stored_games(9, 100).into_iter().filter(|game| !game.is_held_out(HELD_OUT_ONE_IN));
    assert!(matches!(refusal(games.map(Ok).collect()), Some(FitError::NothingHeldOut)));
}
