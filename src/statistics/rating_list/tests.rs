use fastrand::Rng;

use super::*;

/// The same results with each player moving first.
fn both_ways(players: [u32; 2], [wins, draws, losses]: [u32; 3]) -> [Encounter; 2] {
    let reversed = Encounter { players: [players[1], players[0]], results: [losses, draws, wins] };
    [Encounter { players, results: [wins, draws, losses] }, reversed]
}

fn texts(list: &RatingList) -> Vec<String> {
    list.ratings.iter().map(Rating::to_string).collect()
}

fn anchored(anchors: &[(usize, f64)]) -> Givens {
    Givens { anchors: anchors.to_vec(), advantage: None }
}

#[test]
fn two_players_differ_by_the_elo_of_their_score() {
    let list = RatingList::fit(2, &both_ways([0, 1], [600, 300, 100]), &anchored(&[(1, 2000.0)]));
    // A score of 75% is 190.85 Elo. Its deviation of 0.3354 in 2,000 games is 13.62 Elo at 95%.
    assert_eq!(texts(&list), ["+2190.8 ± 13.6", "+2000.0 ± 0.0"]);
    assert!(list.advantage.unwrap().elo.unwrap().abs() < 1e-3);
    let centred = RatingList::fit(2, &both_ways([0, 1], [600, 300, 100]), &Givens::default());
    assert_eq!(texts(&centred), ["+95.4 ± 6.8", "-95.4 ± 6.8"]);
}

#[test]
fn a_perfect_score_has_only_a_bound_and_moves_nobody_else() {
    let level = both_ways([0, 1], [5, 0, 5]);
    let sweeps = [[2, 0], [1, 3], [4, 2], [5, 3]].map(|players| both_ways(players, [10, 0, 0]));
    let list =
        RatingList::fit(6, &[&level[..], sweeps.as_flattened()].concat(), &Givens::default());
    // 20 wins in a row have a chance of 2.5% at a score of 83.2%, which is 277 Elo.
    assert_eq!(texts(&list)[2..], ["at least +277", "at most -277", "at least +555", "unknown"]);
    assert_eq!(list.ratings[..2], RatingList::fit(2, &level, &Givens::default()).ratings);
    assert_eq!(list.groups, [0; 6]);
}

#[test]
fn where_every_score_is_perfect_one_player_is_the_reference_and_the_bounds_keep_their_order() {
    let sweeps = [([0, 1], 10), ([0, 2], 1), ([1, 2], 10), ([0, 3], 10)];
    let sweeps = sweeps.map(|(players, wins)| both_ways(players, [wins, 0, 0]));
    let list = RatingList::fit(4, sweeps.as_flattened(), &Givens::default());
    // Player 2 lost only twice to the reference, but also twenty times to player 1.
    assert_eq!(texts(&list), ["0 (reference)", "at most -277", "at most -559", "at most -277"]);
}

#[test]
fn two_fields_that_only_swept_the_same_player_each_keep_their_ratings() {
    let level = [[0, 1], [2, 3]].map(|players| both_ways(players, [15, 0, 5]));
    let sweeps = [[0, 4], [2, 4]].map(|players| both_ways(players, [10, 0, 0]));
    let encounters = [level, sweeps].as_flattened().concat();
    let list = RatingList::fit(5, &encounters, &Givens::default());
    assert_eq!(list.groups, [0, 0, 1, 1, 0]);
    assert_eq!(texts(&list)[..2], texts(&list)[2..4]);
    assert!(texts(&list)[2].starts_with("+95.4 ± "));
}

#[test]
fn groups_that_never_met_are_told_apart_and_anchors_put_them_on_one_scale() {
    let encounters = [[0, 1], [2, 3], [3, 4]].map(|players| both_ways(players, [1, 0, 1]));
    let givens = anchored(&[(0, 1000.0), (4, 3000.0)]);
    let list = RatingList::fit(6, encounters.as_flattened(), &givens);
    assert_eq!(list.groups, [1, 1, 0, 0, 0, 2]);
    let elos = list.ratings.iter().map(|rating| rating.elo.map(|elo| elo.round() as i32));
    assert!(elos.eq([Some(1000), Some(1000), Some(3000), Some(3000), Some(3000), None]));
}

#[test]
fn an_advantage_that_the_games_cannot_tell_is_left_out() {
    let one_sided = [Encounter { players: [0, 1], results: [60, 30, 10] }];
    let list = RatingList::fit(2, &one_sided, &anchored(&[(1, 0.0)]));
    assert!(list.advantage.is_none() && texts(&list)[0].starts_with("+190.8"));
    let first_wins = [[0, 1], [1, 0]].map(|players| Encounter { players, results: [50, 0, 0] });
    assert!(RatingList::fit(2, &first_wins, &Givens::default()).advantage.is_none());
    assert!(RatingList::fit(2, &[], &Givens::default()).ratings[0].elo.is_none());
}

/// In simulated fields with an advantage of 35 Elo, the share of ratings whose interval holds the
/// truth, and the same for the advantage. Each player meets the next three, from both sides.
fn coverage(players: u32, games: u32, draw_rate: f64, fields: u32) -> [f64; 2] {
    let mut rng = Rng::with_seed(1);
    let (mut held, mut rated, mut advantages_held) = (0, 0, 0);
    let holds = |rating: &Rating, truth: f64| {
        rating.elo.zip(rating.elo_error).map(|(elo, error)| (elo - truth).abs() <= error)
    };
    for _ in 0..fields {
        let truth: Vec<f64> = (0..players).map(|_| 400.0 * rng.f64()).collect();
        let mut encounters = Vec::new();
        for (one, step) in (0..players).flat_map(|one| [1, 2, 3].map(|step| (one, step))) {
            let other = (one + step) % players;
            for players in [[one, other], [other, one]] {
                let lead = truth[players[0] as usize] - truth[players[1] as usize] + 35.0;
                let score = expected_score(lead / ELO_PER_UNIT);
                let draw = 2.0 * draw_rate * score.min(1.0 - score);
                let mut results = [0; 3];
                for roll in (0..games).map(|_| rng.f64()) {
                    let passed = [score - draw / 2.0, score + draw / 2.0].map(|edge| roll > edge);
                    results[usize::from(passed[0]) + usize::from(passed[1])] += 1;
                }
                encounters.push(Encounter { players, results });
            }
        }
        let list = RatingList::fit(players as usize, &encounters, &Givens::default());
        let mean = truth.iter().sum::<f64>() / f64::from(players);
        for is_held in list.ratings.iter().zip(truth).filter_map(|it| holds(it.0, it.1 - mean)) {
            (held, rated) = (held + u32::from(is_held), rated + 1);
        }
        advantages_held += u32::from(list.advantage.and_then(|it| holds(&it, 35.0)) == Some(true));
    }
    [f64::from(held) / f64::from(rated), f64::from(advantages_held) / f64::from(fields)]
}

#[test]
fn the_intervals_of_a_list_cover_the_truth() {
    for (games, draw_rate) in [(2, 0.0), (2, 0.8), (25, 0.0), (25, 0.8)] {
        let [ratings, advantage] = coverage(10, games, draw_rate, 300);
        eprintln!("{games} games, draw rate {draw_rate}: {ratings:.3}, advantage {advantage:.3}");
        assert!((0.93..0.975).contains(&ratings), "{ratings}");
        assert!((0.91..0.99).contains(&advantage), "{advantage}");
    }
}
