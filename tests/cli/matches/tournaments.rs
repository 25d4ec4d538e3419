//! Rating lists, added engines and Swiss pairing.

use std::collections::HashSet;
use std::fs;

use serde_json::Value;

use super::{Hall, RANDOM_PLAYERS};
use crate::support::{program, stdout_of};

fn field(engines: usize) -> String {
    format!("tictactoe {}", "--engine player=random ".repeat(engines))
}

/// The two names of each game in a `games.txt`, after its round.
fn headings(games: &str) -> Vec<(&str, &str, &str)> {
    let parts = games.lines().filter_map(|line| {
        let (round, rest) = line.strip_prefix("# Round ")?.split_once(": ")?;
        let (first, second) = rest.split_once(": ")?.0.split_once(" - ")?;
        Some((round, first, second))
    });
    parts.collect()
}

#[test]
fn the_standings_are_the_list_that_rate_fits() {
    let hall = Hall::new();
    let summary = hall.play(&format!("{} name=a~-~b --games 30", field(4)));
    let printed = stdout_of(program(&["rate", "out", "--json"]).current_dir(&hall.0), "");
    let list: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!(list["games"], 180);
    for engine in summary["engines"].as_array().unwrap() {
        let players = list["players"].as_array().unwrap();
        let player = players.iter().find(|player| player["name"] == engine["name"]).unwrap();
        for key in ["elo", "elo_error"] {
            assert!((player[key].as_f64().unwrap() - engine[key].as_f64().unwrap()).abs() < 0.01);
        }
    }
    assert!(summary["first_player_advantage"]["elo_low"].as_f64().unwrap() > 0.0);
}

#[test]
fn an_added_engine_plays_only_its_own_games() {
    let hall = Hall::new();
    hall.play(&format!("{} --games 3", field(2)));
    let before = hall.read("out/games.txt");
    for (engines, games, total) in [(3, 3, 9), (4, 4, 24), (4, 4, 24)] {
        assert_eq!(hall.play(&format!("{} --games {games}", field(engines)))["games"], total);
    }
    let games = hall.read("out/games.txt");
    assert!(games.starts_with(&before));
    assert_eq!(headings(&games).into_iter().collect::<HashSet<_>>().len(), 24);
    assert_eq!(headings(&games).len(), 24);

    let state = hall.read("out/state.jsonl");
    hall.assert_refused(&format!("{} --games 4", field(3)), 1, "Engine 4: was");
    let inserted = format!("tictactoe --engine player=minimax {RANDOM_PLAYERS} {RANDOM_PLAYERS}");
    hall.assert_refused(&format!("{inserted} --games 4"), 1, "Engine 1: was");
    assert_eq!(hall.read("out/state.jsonl"), state);
}

#[test]
fn no_engine_is_added_where_that_would_deal_the_openings_anew() {
    let hall = Hall::new();
    hall.play(&format!("{} --games 3 --own-openings", field(2)));
    hall.assert_refused(&format!("{} --games 4 --own-openings", field(3)), 1, "Engine 3: was");
}

#[test]
fn a_swiss_has_no_rematch_and_goes_on_from_any_game() {
    let (hall, swiss) = (Hall::new(), format!("{} --swiss 4", field(9)));
    let summary = hall.play(&swiss);
    let (state, games) = (hall.read("out/state.jsonl"), hall.read("out/games.txt"));
    let meetings: HashSet<_> = headings(&games).into_iter().map(|(_, a, b)| (a, b)).collect();
    assert_eq!((meetings.len(), &summary["games"]), (32, &32.into()));
    let engines = summary["engines"].as_array().unwrap().iter();
    let played = |it: &Value| ["wins", "draws", "losses"].map(|key| it[key].as_u64().unwrap());
    let counts: Vec<u64> = engines.map(|engine| played(engine).iter().sum()).collect();
    assert_eq!(counts.iter().filter(|&&games| games == 6).count(), 4, "byes: {counts:?}");

    for lines in [3, 11, 12, 15] {
        let cut = Hall::new();
        fs::create_dir(cut.path("out")).unwrap();
        cut.write("out/state.jsonl", state.split_inclusive('\n').take(lines).collect::<String>());
        assert_eq!(cut.play(&swiss), summary);
        assert_eq!(cut.read("out/games.txt"), games);
    }
    hall.assert_refused(&format!("{} --swiss 3", field(9)), 1, "--swiss may only grow");
    hall.assert_refused(&format!("{} --swiss 4", field(10)), 1, "Engine 10: was not set");
    assert_eq!(hall.play(&format!("{} --swiss 5 --concurrency 2", field(9)))["games"], 40);
}

#[cfg(unix)]
#[test]
fn a_stored_swiss_and_a_stored_tournament_that_grew_keep_opening() {
    for (state, options, games) in [
        (include_str!("../../samples/match-1-swiss.jsonl"), "--swiss 2", 4),
        (include_str!("../../samples/match-1-grown.jsonl"), "--games 2", 6),
    ] {
        let hall = Hall::new();
        fs::create_dir(hall.path("out")).unwrap();
        hall.write("out/state.jsonl", state);
        assert_eq!(hall.play(&format!("{} {options}", field(3)))["games"], games);
        assert_eq!(hall.read("out/state.jsonl"), state);
    }
}
