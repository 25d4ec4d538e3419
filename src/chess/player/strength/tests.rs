//! The limited levels, as a client meets them.

use std::collections::HashSet;

use super::*;
use crate::chess::{Chess, Position, engine};
use crate::game::{Evaluation, Game, Limits, Line, Outcome, Player, Record, Report, Request, Seat};

type Engine = Box<dyn Player<Chess>>;

fn player(options: &[(&str, &str)]) -> Engine {
    let mut player = engine();
    for (name, value) in [("Seed", "1")].iter().chain(options) {
        player.set_option(name, value).unwrap();
    }
    player
}

fn rated(rating: i32) -> Engine {
    player(&[(LIMIT_STRENGTH, "true"), (ELO, &rating.to_string())])
}

fn record(fen: &str) -> Record<Chess> {
    Record::new(Chess::new(fen.parse().unwrap(), false))
}

fn start() -> Record<Chess> {
    Record::new(Chess::new(Position::start(), false))
}

/// The last report of a search that only the level ends.
fn think(player: &mut Engine, record: &Record<Chess>) -> Report<Move> {
    let mut last = None;
    let request = Request::new(record, Limits::default());
    let choice = player.choose(&request, &mut |report| last = Some(report.clone())).unwrap();
    let last = last.unwrap();
    assert_eq!(last.lines[0].moves[0], choice.best);
    last
}

/// The best line in a game of its own, and so with new noise.
fn line_afresh(player: &mut Engine, record: &Record<Chess>) -> Line<Move> {
    player.new_game().unwrap();
    think(player, record).lines.remove(0)
}

/// Plays on for some plies, or to the end. The players take turns.
fn play(players: &mut [&mut Engine], mut record: Record<Chess>, plies: usize) -> Record<Chess> {
    while record.moves().len() < plies && record.current().outcome().is_none() {
        let mover = &mut players[record.moves().len() % players.len()];
        record.play(think(mover, &record).lines[0].moves[0]);
    }
    record
}

#[test]
fn the_ladder_spans_the_ratings_on_offer_and_every_rung_is_a_step_up() {
    let (ladder, ratings) = (Ladder::built_in(), Ladder::built_in().ratings());
    assert!(ratings[0] <= *RATINGS.start() && ratings[ratings.len() - 1] >= *RATINGS.end());
    assert!(ratings.into_iter().map(|rating| ladder.handicap(rating)).is_sorted_by(|low, high| {
        low.nodes < high.nodes
            && low.oversight >= high.oversight
            && low.misjudgement >= high.misjudgement
    }));
}

#[test]
fn the_rating_counts_only_while_strength_is_limited_and_then_overrides_the_skill() {
    let (mut strength, options) = (Strength::full(), Strength::options());
    for (name, value, rating) in [
        (ELO, "900", None),
        (SKILL_LEVEL, "0", Some(400)),
        (SKILL_LEVEL, "19", Some(2775)),
        (LIMIT_STRENGTH, "true", Some(900)),
        (SKILL_LEVEL, "20", Some(900)),
        (LIMIT_STRENGTH, "false", None),
    ] {
        strength.set_option(OptionSpec::find(&options, name).unwrap(), value).unwrap();
        assert_eq!(strength.rating(), rating, "{name} {value}");
    }
}

#[test]
fn each_named_level_sets_its_rating_whatever_came_before() {
    let options = Strength::options();
    for level in levels() {
        let mut strength = Strength { obeys_elo: true, skill: 3, ..Strength::full() };
        for (name, value) in &level.options {
            strength.set_option(OptionSpec::find(&options, name).unwrap(), value).unwrap();
        }
        assert_eq!(strength.rating(), level.rating.map(|rating| rating as i32));
    }
    assert_eq!(levels().iter().filter(|level| level.is_friendly).count(), 1);
}

#[test]
fn a_seed_repeats_a_game_with_any_threads_and_hash() {
    let game = |options: &[_]| {
        let mut player = player(&[&[(SKILL_LEVEL, "12")], options].concat());
        play(&mut [&mut player], start(), 30).moves().to_vec()
    };
    assert_eq!(game(&[]), game(&[("Threads", "3"), ("Hash", "1")]));
    assert_ne!(game(&[]), game(&[("Seed", "2")]));
}

#[test]
fn a_limited_level_leaves_no_trace_in_a_search_at_full_strength() {
    let nodes = |player: &mut Engine| {
        let (record, mut nodes) = (start(), 0);
        let request = Request::new(&record, Limits { depth: Some(7), ..Limits::default() });
        player.choose(&request, &mut |report| nodes = report.nodes).unwrap();
        nodes
    };
    let mut once_weak = rated(400);
    think(&mut once_weak, &start());
    once_weak.set_option(LIMIT_STRENGTH, "false").unwrap();
    assert_eq!(nodes(&mut once_weak), nodes(&mut player(&[])));
}

#[test]
fn a_higher_level_beats_a_lower_one() {
    for (low, high) in [(400, 1100), (1100, 1800)] {
        let (mut low, mut high) = (rated(low), rated(high));
        let wins = (0..6).filter(|_| {
            let game = play(&mut [&mut low, &mut high], start(), 400);
            game.current().outcome() == Some(Outcome::Win(Seat::Second))
        });
        assert!(wins.count() >= 5);
    }
}

#[test]
fn a_beginner_mostly_takes_back_but_often_misses_a_long_capture_backwards() {
    let takes = |rating, fen, last_move, capture| {
        let (mut player, mut record) = (rated(rating), record(fen));
        record.play(record.current().parse_move(last_move).unwrap());
        let capture = record.current().parse_move(capture).unwrap();
        (0..100).filter(|_| line_afresh(&mut player, &record).moves[0] == capture).count()
    };
    let exchange = "rnb1kb1r/ppp2ppp/5n2/3q4/8/5N2/PPP2PPP/RNBQKB1R w KQkq -";
    assert!(takes(400, exchange, "d1d5", "f6d5") >= 75);
    let loose_queen = "1r2k1nr/2p2ppp/Q2p4/4p3/4P3/8/PPP2PPP/RN1K1b2 w k -";
    assert!((10..75).contains(&takes(400, loose_queen, "h2h3", "f1a6")));
    assert!(takes(2200, loose_queen, "h2h3", "f1a6") >= 90);
}

#[test]
fn the_weakest_level_mates_a_bare_king_that_defends_well() {
    let (mut attacker, mut defender) = (rated(400), rated(2200));
    for fen in [
        "8/8/8/4k3/8/8/8/3QK3 w - -",
        "8/8/8/3k4/8/8/8/R3K3 w - -",
        "7K/8/8/8/3k4/8/8/7R w - -",
        "8/8/4k3/8/8/8/3PP3/4K3 w - -",
    ] {
        let game = play(&mut [&mut attacker, &mut defender], record(fen), 300);
        assert_eq!(game.current().outcome(), Some(Outcome::Win(Seat::First)), "{fen}");
    }
}

#[test]
fn an_overlooked_defence_is_never_announced_as_a_mate() {
    // Black needs one of a few moves to stop a mate on the back rank, now or after Re1.
    for fen in ["7k/5ppp/8/pp6/PP6/8/1N3PPP/4R1K1 b - -", "7k/5ppp/8/pp6/PP6/8/1N3PPP/5RK1 w - -"] {
        let mut player = rated(500);
        for _ in 0..200 {
            let evaluation = line_afresh(&mut player, &record(fen)).evaluation;
            assert!(matches!(evaluation, Evaluation::Centipawns(_)), "{evaluation:?} in {fen}");
        }
    }
}

#[test]
fn every_line_that_is_asked_for_is_given_however_few_moves_are_seen() {
    let mut player = rated(400);
    for count in [3, 19, 20, 50] {
        player.set_option("MultiPV", &count.to_string()).unwrap();
        let lines = think(&mut player, &start()).lines;
        let first_moves: HashSet<_> = lines.iter().map(|line| line.moves[0].bits()).collect();
        assert_eq!(first_moves.len(), count.min(20));
    }
}

#[test]
fn multipv_lines_are_in_score_order_and_start_with_the_levels_own_move() {
    let record = record("r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq -");
    for rating in [400, 1500] {
        let (mut player, mut played) = (rated(rating), HashSet::new());
        player.set_option("MultiPV", "4").unwrap();
        for _ in 0..20 {
            player.new_game().unwrap();
            let lines = think(&mut player, &record).lines;
            let scores = lines.iter().map(|line| match line.evaluation {
                Evaluation::Centipawns(score) => score,
                mate => panic!("{mate:?}"),
            });
            assert!(scores.rev().is_sorted(), "{lines:?}");
            played.insert(lines[0].moves[0].bits());
        }
        assert!(played.len() > 3);
    }
}

#[test]
fn pondering_on_a_move_that_is_not_played_leaves_a_seeded_game_as_it_is() {
    let (mut player, mut game) = (rated(700), start());
    for _ in 0..16 {
        if let Some(ply) = game.moves().len().checked_sub(1) {
            let mut guess = game.clone();
            guess.truncate(ply);
            guess.play(guess.current().legal_moves()[0]);
            think(&mut player, &guess);
        }
        game.play(think(&mut player, &game).lines[0].moves[0]);
    }
    assert_eq!(game.moves(), play(&mut [&mut rated(700)], start(), 16).moves());
}

#[test]
fn a_levels_score_is_that_of_its_move_at_full_strength() {
    let record = record("r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq -");
    let (mut weak, mut strong, mut played) = (rated(700), player(&[("Hash", "1")]), HashSet::new());
    for _ in 0..12 {
        let line = line_afresh(&mut weak, &record);
        let limits = Limits { nodes: Some(2_000), ..Limits::default() };
        let request = Request { only_moves: &line.moves[..1], ..Request::new(&record, limits) };
        let mut truth = None;
        strong.new_game().unwrap();
        strong.choose(&request, &mut |report| truth = Some(report.lines[0].evaluation)).unwrap();
        assert_eq!(Some(line.evaluation), truth);
        played.insert(line.moves[0].bits());
    }
    assert!(played.len() > 2);
}
