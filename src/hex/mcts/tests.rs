use std::time::Duration;

use fastrand::Rng;

use super::allowance::{Allowance, depth_of};
use super::node::Proof;
use super::search::Search;
use super::{Tuning, Worker};
use crate::game::{
    BySeat, Clock, Explanation, Game, Limits, Outcome, Player, Record, Report, Request, Seat,
    Settings, Size, Unit,
};
use crate::hex::cells::Cell;
use crate::hex::entry;
use crate::hex::judgement::{Stones, Weights};
use crate::hex::rules::{Hex, Move};
use crate::hex::solver::{Prover, Verdict};
use crate::players::testing::{random_game, record, seeded, sentences, sized, solved, start};

fn mcts(seed: u64) -> Box<dyn Player<Hex>> {
    seeded(&entry(), "mcts", seed)
}

fn nodes(count: u64) -> Limits {
    Limits { nodes: Some(count), ..Limits::default() }
}

fn ask(player: &mut dyn Player<Hex>, record: &Record<Hex>, limits: Limits) -> Report<Move> {
    let mut last = None;
    let request = Request::new(record, limits);
    player.choose(&request, &mut |report| last = Some(report.clone())).unwrap();
    last.unwrap()
}

fn explained(record: &Record<Hex>, count: u64) -> Explanation {
    let mut player = mcts(1);
    ask(player.as_mut(), record, nodes(count));
    player.explain().unwrap()
}

fn with_swap(size: &str) -> Hex {
    Hex::start(&Settings { swap: true, ..sized(size) }).unwrap()
}

fn worker(size: Size, tuning: Tuning) -> Worker {
    Worker::new(Weights::built_in(), tuning, size, Rng::with_seed(1))
}

#[test]
fn what_the_tree_proves_is_true() {
    let (mut by_search, size) = (0, start::<Hex>("6").size);
    let mut worker = worker(size, Tuning { study_visits: 2, expansion_visits: 1, ..Tuning::PLAY });
    let mut prover = Prover::new(size, 1 << 20);
    let mut is_won = |stones: Stones| {
        let verdict = prover.prove(stones.by_seat, stones.to_move, &mut || true);
        matches!(verdict, Some(Verdict::Won { .. }))
    };
    for seed in 0..40 {
        let mut stones = Stones::new(&random_game(&start::<Hex>("6"), seed)[4], None);
        let (tree, _) = worker.plant(stones, None);
        let was_open = tree.proof().is_none();
        worker.simulate(&tree, 150, usize::MAX);
        match tree.proof() {
            None => continue,
            Some(Proof::Won { by }) => stones.play(by),
            Some(Proof::Lost) => {}
        }
        assert!(!is_won(stones), "seed {seed}");
        by_search += u32::from(was_open);
    }
    assert!(by_search >= 5, "only {by_search} positions were proved by the tree");
}

#[test]
fn a_win_once_announced_is_won_even_with_no_nodes_left() {
    for (seed, size) in [(1, "6"), (2, "7"), (3, "8x7"), (4, "9"), (5, "12")] {
        let (mut player, mut opponent) = (mcts(seed), seeded(&entry(), "bridges", seed));
        let (mut game, mut is_announced) = (Record::new(start::<Hex>(size)), false);
        let mut dice = Rng::with_seed(seed);
        while game.current().outcome().is_none() {
            let limits = nodes(if is_announced { 0 } else { 60 });
            let played = if game.current().to_move == Seat::First {
                let report = ask(player.as_mut(), &game, limits);
                let says_so = sentences(&player.explain().unwrap()).contains("wins by force");
                assert!(says_so || !is_announced, "{}", game.current().position_text());
                is_announced = says_so;
                report.lines[0].moves[0]
            } else if dice.u8(..4) == 0 {
                dice.choice(game.current().legal_moves()).unwrap()
            } else {
                ask(opponent.as_mut(), &game, nodes(60)).lines[0].moves[0]
            };
            game.play(played);
        }
        assert_eq!(game.current().outcome(), Some(Outcome::Win(Seat::First)), "{size}");
    }
}

#[test]
fn it_finds_a_winning_first_move_and_shows_the_connection() {
    for size in ["4", "5", "6"] {
        let explanation = explained(&Record::new(start(size)), 2_000);
        let (best, (_, winning)) = (&explanation.candidates[0], solved(&entry(), &start(size)));
        assert!(winning.split(' ').any(|cell| cell == best.move_text), "{size}: {best:?}");
        assert_eq!(best.chance, Some(1.0));
        assert!(explanation.marks[0].cells().contains(&best.move_text.as_str()));
    }
}

#[test]
fn it_swaps_a_strong_first_stone_and_leaves_a_weak_one() {
    for (size, opening, swaps) in
        [("5", "c3", true), ("5", "b1", false), ("11", "f6", true), ("11", "a1", false)]
    {
        let best = &explained(&record(with_swap(size), opening), 300).candidates[0];
        assert_eq!(best.move_text == "swap", swaps, "{size} {opening}: {best:?}");
    }
}

#[test]
fn with_the_swap_it_opens_away_from_the_strong_cells() {
    let [plain, wary] = [start("9"), with_swap("9")]
        .map(|position| explained(&Record::new(position), 1_500).candidates.remove(0));
    assert!(plain.chance > Some(0.6), "{plain:?}");
    assert!((wary.chance.unwrap() - 0.5).abs() < 0.1, "{wary:?}");
}

#[test]
fn the_visits_add_up_on_any_number_of_threads_and_carry_over_to_the_next_move() {
    for threads in ["1", "3"] {
        let (mut player, mut game) = (mcts(1), record(start("11"), "a3"));
        player.set_option("Threads", threads).unwrap();
        let visits = |player: &dyn Player<Hex>| {
            let candidates = player.explain().unwrap().candidates;
            assert!(candidates.iter().all(|candidate| candidate.unit == Unit::Visits));
            candidates.iter().map(|candidate| candidate.value).sum::<i64>()
        };
        let report = ask(player.as_mut(), &game, nodes(501));
        assert_eq!((report.nodes, visits(player.as_ref())), (501, 501));
        report.lines[0].moves[..2].iter().for_each(|&played| game.play(played));
        ask(player.as_mut(), &game, nodes(10));
        assert!(visits(player.as_ref()) > 10);
    }
}

#[test]
fn a_full_tree_is_pruned_and_the_search_goes_on() {
    const MOST_BYTES: usize = 100_000;
    let game = Record::new(start::<Hex>("10"));
    let mut workers = [worker(game.current().size, Tuning::PLAY)];
    let (tree, _) = workers[0].plant(Stones::new(game.current(), None), None);
    let allowance = Allowance::new(&Request::new(&game, nodes(2_000)), Duration::ZERO);
    Search::new(&tree, &allowance, MOST_BYTES).run(&mut workers, None, &mut || ());
    assert_eq!(tree.ranking().iter().map(|edge| edge.visits).sum::<u32>(), 2_000);
    assert!((1..MOST_BYTES + 10_000).contains(&tree.root.prune(0)));
    assert!(tree.ranking().iter().all(|edge| edge.cell != Cell::NOWHERE));
}

#[test]
fn no_move_may_take_the_whole_clock() {
    let game = Record::new(start::<Hex>("11"));
    for (remaining, increment, moves_to_go) in
        [(900, 0, None), (900, 9_000, None), (900, 0, Some(1))]
    {
        let [remaining, increment] = [remaining, increment].map(Duration::from_secs);
        let first = Some(Clock { remaining, increment, moves_to_go });
        let limits = Limits { clocks: BySeat { first, second: None }, ..Limits::default() };
        let allowance = Allowance::new(&Request::new(&game, limits), Duration::from_millis(10));
        assert!(allowance.has_time(remaining / 20) && !allowance.has_time(remaining * 3 / 4));
    }
}

#[test]
fn each_depth_takes_twice_the_simulations() {
    assert_eq!([0, 31, 32, 63, 64, 1024].map(depth_of), [0, 0, 1, 1, 2, 6]);
    let limits = Limits { depth: Some(3), ..Limits::default() };
    let report = ask(mcts(1).as_mut(), &Record::new(start("11")), limits);
    assert_eq!((report.depth, report.nodes), (3, 128));
}
