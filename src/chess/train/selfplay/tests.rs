use super::*;

const RECIPE: Recipe =
    Recipe { soft_nodes: 100, opening_limit: 150, chess960_percent: 30, ..Recipe::DEFAULT };

fn classical() -> Evaluator {
    Evaluator::Classical(Classical::default())
}

fn games(seed: u64, numbers: Range<u64>, threads: usize) -> Vec<StoredGame> {
    let mut games = Vec::new();
    let run = SelfPlay { recipe: RECIPE, network: None, book: None, seed, numbers, threads };
    run.run(&Control::new(), |game| {
        games.push(game.clone());
        Ok(())
    })
    .unwrap();
    games.sort_by_key(|game| game.origin.number);
    games
}

#[test]
fn a_game_depends_on_its_seed_and_number_alone() {
    let alone = games(1, 0..6, 1);
    assert_eq!(games(1, 2..6, 3), alone[2..]);
    for game in games(2, 0..2, 1) {
        assert!(alone.iter().all(|other| other.start != game.start));
    }
}

#[test]
fn games_start_level_and_end_as_the_rules_or_the_scores_say() {
    let games = games(3, 0..24, 2);
    for stored in &games {
        assert!(stored.moves[0].score.abs() <= 150);
        let mut game = Chess::new(stored.start, false);
        for ScoredMove { played, .. } in &stored.moves {
            assert_eq!(game.ending(), None);
            game.play(*played);
        }
        let expected = match (game.ending(), stored.moves.last().unwrap().score) {
            (Some(Ending::Checkmate), score) => {
                assert_eq!(score, [-MATE_SCORE, MATE_SCORE][game.position().side_to_move()]);
                GameResult::win_for(!game.position().side_to_move())
            }
            (Some(_), _) | (None, -10..=10) => GameResult::Draw,
            (None, 700..) => GameResult::WhiteWins,
            (None, ..=-700) => GameResult::BlackWins,
            (None, score) => panic!("a game was ended at {score}"),
        };
        assert_eq!(stored.result, expected);
    }
    for color in Color::ALL {
        assert!(games.iter().any(|game| game.start.side_to_move() == color));
        assert!(games.iter().any(|game| game.result == GameResult::win_for(color)));
    }
}

#[test]
fn short_games_have_a_larger_share_of_middlegames() {
    let share = |is_short| {
        let mut player =
            SelfPlayer::new(Recipe { is_short, soft_nodes: 40, ..Recipe::DEFAULT }, classical());
        let play = |number| player.play(Origin { seed: 1, number }, None, &Control::new()).unwrap();
        let games: Vec<_> = (0..60).filter_map(play).collect();
        let samples: Vec<_> = games.iter().flat_map(StoredGame::samples).collect();
        let full = samples.iter().filter(|it| it.position.occupied().count() > 20);
        full.count() as f32 / samples.len() as f32
    };
    assert!(share(true) > 1.1 * share(false));
}

#[test]
fn no_game_is_stored_after_a_stop() {
    let (control, mut stored) = (Control::new(), 0);
    let numbers = 0..u64::MAX;
    let run = SelfPlay { recipe: RECIPE, network: None, book: None, seed: 1, numbers, threads: 2 };
    run.run(&control, |_| {
        stored += 1;
        control.stop();
        Ok(())
    })
    .unwrap();
    assert_eq!(stored, 1);
}

#[test]
fn the_classical_evaluation_mates_a_lone_king() {
    let result = |fen: &str, soft_nodes| {
        let mut player = SelfPlayer::new(Recipe { soft_nodes, ..RECIPE }, classical());
        let game = Chess::new(fen.parse().unwrap(), false);
        let first = player.choose(&game);
        play_out(game, first, |game| player.choose(game), None, &Control::new()).unwrap().1
    };
    for (fen, soft_nodes) in [
        ("8/8/8/4k3/8/8/8/KQ6 w", 1_000),
        ("8/8/8/4k3/8/8/8/KR6 w", 2_000),
        ("8/8/8/4k3/8/8/8/KBB5 w", 5_000),
        ("8/8/8/4k3/8/8/8/KBN5 w", 30_000),
    ] {
        assert_eq!(result(fen, soft_nodes), GameResult::WhiteWins, "{fen}");
    }
}
