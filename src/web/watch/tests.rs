use serde_json::{Value, json};

use super::feed::{MOST_KEPT_GAMES, MOST_KEPT_PLIES};
use super::*;
use crate::chess::{self, Chess};
use crate::game::{BySeat, Ending, Evaluation, MoveNote, Record, Seat, Settings, Termination};

const NAMES: BySeat<&str> = BySeat { first: "A", second: "B" };

fn record(moves: &str) -> Record<Chess> {
    let mut record = Record::new(Chess::start(&Settings::default()).unwrap());
    for text in moves.split_whitespace() {
        record.play(record.current().parse_move(text).unwrap());
    }
    record
}

fn ask(feed: &Feed<Chess>, request: Value) -> Value {
    update::update(feed, &serde_json::from_value(request).unwrap())
}

fn end(feed: &Feed<Chess>, number: u64) {
    let game = record("");
    feed.end_game(number, &Ending::loss(game.current(), Seat::First, Termination::Time, "is late"));
}

#[test]
fn a_tab_is_sent_only_the_plies_that_it_lacks_with_scores_from_the_first_seat() {
    let feed = Feed::new(&chess::entry());
    let clock = Some(Duration::from_secs(9));
    feed.start_game(7, NAMES, &record("e2e4"), BySeat { first: clock, second: None });
    let scores = [Evaluation::Centipawns(30), Evaluation::LossIn(4)];
    for (&played, score) in record("e2e4 e7e5 g1f3").moves()[1..].iter().zip(scores) {
        let (search, time) = (Some((score, 5)), Duration::from_millis(250));
        feed.add_move(7, played, &MoveNote::Chosen { search, time, clock, details: String::new() });
    }
    let game = &ask(&feed, json!({ "wish": { "table": 0 }, "known": [1, 1] }))["game"];
    assert_eq!(game["first_clocks"], json!({ "first": 9000, "second": null }));
    let [reply, last] = &game["plies"].as_array().unwrap()[..] else { panic!("{game}") };
    assert_eq!([&reply["label"], &reply["score"]], [&json!("e5"), &json!({ "centipawns": -30 })]);
    assert_eq!(last["score"], json!({ "winner": "second", "plies": 4 }));
    let knight = json!({ "shade": "light", "shape": "knight", "letter": "N" });
    assert_eq!(last["changes"], json!([[45, knight], [62, null]]));
    for (known, sent) in [([2, 1], 3), ([1, 99], 0)] {
        let update = ask(&feed, json!({ "wish": { "game": 1 }, "known": known }));
        assert_eq!(update["game"]["plies"].as_array().unwrap().len(), sent);
    }
}

#[test]
fn a_table_is_taken_over_and_only_a_game_that_counts_is_listed() {
    let feed = Feed::new(&chess::entry());
    let start = |number| feed.start_game(number, NAMES, &record(""), BySeat::default());
    // The second game is played again, as after a suspension.
    [1, 2, 2].into_iter().for_each(start);
    end(&feed, 1);
    start(3);
    let update = ask(&feed, json!({}));
    let numbers = update["tables"].as_array().unwrap().iter().map(|table| &table["number"]);
    assert!(numbers.eq(&[json!(3), json!(2)]) && update["finished"] == json!([]), "{update}");

    assert!(!feed.wants_standings());
    feed.count_game(1);
    assert!(feed.wants_standings());
    assert_eq!(ask(&feed, json!({}))["finished"][0]["ending"]["reason"], "White is late");
    assert_eq!(ask(&feed, json!({ "finished_count": 1 }))["finished"], json!([]));

    // Where there is a pause between games, no table is left idle for good.
    std::thread::sleep(Duration::from_millis(1));
    feed.add_move(3, record("e2e4").moves()[0], &MoveNote::Book);
    [2, 3].into_iter().for_each(|number| end(&feed, number));
    start(4);
    assert_eq!(ask(&feed, json!({}))["tables"][1]["number"], 4);
}

#[test]
fn a_long_match_keeps_only_its_last_games_and_no_standings_that_nobody_asks_for() {
    let long = record(&"g1f3 g8f6 f3g1 f6g8 ".repeat(250));
    for (opening, kept) in [(record(""), MOST_KEPT_GAMES), (long, MOST_KEPT_PLIES / 1000)] {
        let feed = Feed::new(&chess::entry());
        for number in 1..=600 {
            feed.start_game(number, NAMES, &opening, BySeat::default());
            end(&feed, number);
            feed.count_game(number);
        }
        assert!(!feed.wants_standings());
        let state = feed.snapshot();
        assert_eq!([state.tables.len(), state.uncounted.len(), state.finished.len()], [1, 0, kept]);
        assert_eq!(ask(&feed, json!({ "wish": { "game": 1 } }))["game"], Value::Null);
    }
}
