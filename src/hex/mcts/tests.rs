use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;

use super::node::{Breadth, Descent, Proof, Standing, TreeNode};
use super::search::TreeSearch;
use super::timeman::{TimeManager, depth_of};
use super::transpositions::Transpositions;
use super::{MoveEdge, Tuning, Worker};
use crate::game::{
    BySeat, Clock, Control, Game, Limits, Outcome, Player, Record, Report, Request, Seat, Settings,
    Size,
};
use crate::grid::Point;
use crate::hex::entry;
use crate::hex::policy_value::network::Network;
use crate::hex::policy_value::{Situation, Weights};
use crate::hex::rules::{Hex, Move};
use crate::hex::solver::{Prover, Verdict};
use crate::players::testing::{random_game, record, seeded, sentences, sized, solved, start};
use crate::view::{Explanation, Unit};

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
    let mut worker = worker(size, Tuning { h_search_visits: 2, ..Tuning::PLAY });
    let mut prover = Prover::new(size, 1 << 20);
    let mut is_won = |situation: Situation| {
        let verdict = prover.prove(situation.stones, situation.to_move, &mut || true);
        matches!(verdict, Some(Verdict::Won { .. }))
    };
    for seed in 0..30 {
        let mut situation = Situation::new(&random_game(&start::<Hex>("6"), seed)[4], None);
        let (tree, _) = worker.build_tree(situation, None);
        let was_open = tree.proof().is_none();
        worker.simulate(&tree, 60, usize::MAX);
        match tree.proof() {
            None => continue,
            Some(Proof::Won { by }) => situation.play(by),
            Some(Proof::Lost) => {}
        }
        assert!(!is_won(situation), "seed {seed}");
        by_search += u32::from(was_open);
    }
    assert!(by_search >= 3, "only {by_search} positions were proved by the tree");
}

#[test]
fn a_win_once_announced_is_won_even_with_no_nodes_left() {
    for (seed, size) in [(1, "6"), (2, "7"), (3, "8x7"), (4, "9"), (5, "12")] {
        let (mut player, mut opponent) = (mcts(seed), seeded(&entry(), "bridges", seed));
        let (mut game, mut is_announced) = (Record::new(start::<Hex>(size)), false);
        let mut random = Rng::with_seed(seed);
        while game.current().outcome().is_none() {
            let limits = nodes(if is_announced { 0 } else { 8 });
            let played = if game.current().to_move == Seat::First {
                if is_announced {
                    // As after pondering on a reply that was not played.
                    let (mut other, cells) = (game.clone(), game.current().legal_moves());
                    other.truncate(game.moves().len() - 1);
                    other.play(cells[0]);
                    if other.current().outcome().is_none() {
                        ask(player.as_mut(), &other, limits);
                    }
                }
                let report = ask(player.as_mut(), &game, limits);
                let said = sentences(&player.explain().unwrap());
                let wins = ["wins by force", "and wins."].map(|win| said.matches(win).count());
                assert!(wins[0] + wins[1] <= 1, "{said}");
                let says_so = wins != [0, 0];
                assert!(says_so || !is_announced, "{}", game.current().position_text());
                is_announced = says_so;
                report.lines[0].moves[0]
            } else if random.u8(..4) == 0 {
                random.choice(game.current().legal_moves()).unwrap()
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
        let explanation = explained(&Record::new(start(size)), 400);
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
        let best = &explained(&record(with_swap(size), opening), 20).candidates[0];
        assert_eq!(best.move_text == "swap", swaps, "{size} {opening}: {best:?}");
    }
}

#[test]
fn with_the_swap_it_opens_away_from_the_strong_cells() {
    let [plain, wary] = [start("9"), with_swap("9")]
        .map(|position| explained(&Record::new(position), 150).candidates.remove(0));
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
        let report = ask(player.as_mut(), &game, nodes(61));
        assert_eq!((report.nodes, visits(player.as_ref())), (61, 61));
        report.lines[0].moves[..2].iter().for_each(|&played| game.play(played));
        ask(player.as_mut(), &game, nodes(10));
        assert!(visits(player.as_ref()) > 10);
    }
}

#[test]
fn a_full_tree_is_pruned_and_the_search_goes_on() {
    const MOST_BYTES: usize = 40_000;
    let game = Record::new(start::<Hex>("10"));
    let mut workers = [worker(game.current().size, Tuning::PLAY)];
    let (tree, _) = workers[0].build_tree(Situation::new(game.current(), None), None);
    let time_manager = TimeManager::new(&Request::new(&game, nodes(200)), Duration::ZERO);
    TreeSearch::new(&tree, &time_manager, MOST_BYTES).run(&mut workers, None, None, &mut |_| ());
    assert_eq!(tree.ranking().iter().map(|edge| edge.visits).sum::<u32>(), 200);
    assert!((1..MOST_BYTES + 10_000).contains(&tree.root.subtree_bytes()));
}

#[test]
fn the_tree_outlives_pondering_on_the_wrong_reply() {
    let (mut player, mut game) = (mcts(1), record(start("11"), "a3"));
    let line = ask(player.as_mut(), &game, nodes(60)).lines.remove(0).moves;
    game.play(line[0]);
    let mut guess = game.clone();
    guess.play(guess.current().parse_move("k11").unwrap());
    let request = Request { control: Control::pondering(), ..Request::new(&guess, nodes(20)) };
    player.choose(&request, &mut |_| ()).unwrap();
    game.play(line[1]);
    assert!(ask(player.as_mut(), &game, nodes(0)).lines[0].visits > Some(0));
}

#[test]
fn a_choice_among_given_moves_claims_nothing_about_the_others() {
    for (game, given, said) in [
        (Record::new(start("5")), "a1", "given, a1 is the best, with a winning chance of 0%"),
        (
            record(with_swap("5"), "a1"),
            "swap",
            "given, swap is the best, with a winning chance of 0%",
        ),
    ] {
        let (mut player, only_moves) = (mcts(1), &[game.current().parse_move(given).unwrap()]);
        player
            .choose(&Request { only_moves, ..Request::new(&game, nodes(5_000)) }, &mut |_| ())
            .unwrap();
        let explanation = player.explain().unwrap();
        assert!(
            sentences(&explanation).contains(said) && explanation.marks.is_empty(),
            "{explanation:?}"
        );
    }
}

#[test]
fn weights_that_overflow_still_give_moves() {
    let mut network = Network::zeroed(1);
    network.numbers_mut().for_each(|number| *number = 16.0);
    let (weights, position) = (Weights::new(network), start::<Hex>("7"));
    let mut worker = Worker::new(weights.into(), Tuning::PLAY, position.size, Rng::with_seed(1));
    let (tree, _) = worker.build_tree(Situation::new(&position, None), None);
    worker.simulate(&tree, 20, usize::MAX);
    assert_eq!(tree.ranking().iter().map(|edge| edge.visits).sum::<u32>(), 20);
}

/// A node with two moves, of which a1 has the higher prior and has been searched with success.
fn node_with_a_favourite() -> (Arc<TreeNode>, [Point; 2]) {
    let cells = [0, 1].map(|column| Point { column, row: 0 });
    let edges = vec![MoveEdge::new(cells[0], 0.6, 0.5), MoveEdge::new(cells[1], 0.4, 0.5)];
    let node = TreeNode::new(0.5, edges, Breadth::Complete);
    for (cell, visits, opponents_chance) in [(cells[0], 100, 0.1), (cells[1], 10, 0.7)] {
        for _ in 0..visits {
            let mut state = node.lock();
            state.select(&Tuning::PLAY, Some(cell));
            state.update(&Tuning::PLAY, cell, Standing::Estimated(opponents_chance));
        }
    }
    (node, cells)
}

#[test]
fn a_lead_ends_as_soon_as_the_move_behind_it_is_refuted() {
    let (node, [favourite, other]) = node_with_a_favourite();
    let mut state = node.lock();
    assert!(state.chance > 0.85);
    state.update(&Tuning::PLAY, favourite, Standing::Proved(Proof::Won { by: other }));
    assert!((0.25..0.35).contains(&state.chance), "{}", state.chance);
}

#[test]
fn a_transposition_starts_from_the_most_searched_node_of_its_position() {
    let situation = |moves| Situation::new(record(start::<Hex>("5"), moves).current(), None);
    let ((searched, _), table) = (node_with_a_favourite(), Transpositions::default());
    table.note(&situation("c3 d2 b4"), &searched, 110);
    let fresh = TreeNode::new(0.5, Vec::new(), Breadth::Likely);
    table.note(&situation("b4 d2 c3"), &fresh, 0);
    let twin = table.find(&situation("b4 d2 c3")).unwrap().lock().twin();
    let state = twin.lock();
    assert!(state.value > 0.85 && state.edges.len() == 2 && state.edges[0].visits == 0);
    assert!(table.find(&situation("d2 c3 b4")).is_none());
}

#[test]
fn virtual_losses_turn_other_threads_away_until_the_results_come() {
    let (node, [favourite, other]) = node_with_a_favourite();
    let mut state = node.lock();
    let mut waiting = 0;
    while matches!(state.select(&Tuning::PLAY, None), Descent::Play(cell, _) if cell == favourite) {
        waiting += 1;
        assert!(waiting < 100);
    }
    state.update(&Tuning::PLAY, other, Standing::Estimated(0.7));
    (0..waiting).for_each(|_| _ = state.update(&Tuning::PLAY, favourite, Standing::Estimated(0.1)));
    assert!(state.edges.iter().all(|edge| edge.virtual_losses == 0));
    assert!(
        matches!(state.select(&Tuning::PLAY, None), Descent::Play(cell, _) if cell == favourite)
    );
}

fn at_level(skill: u8, seed: u64) -> Box<dyn Player<Hex>> {
    let mut player = mcts(seed);
    player.set_option("Skill Level", &skill.to_string()).unwrap();
    player
}

#[test]
fn a_level_plays_alike_whatever_its_threads_and_its_time() {
    let game = record(start::<Hex>("7"), "c3 d4");
    let search = |threads, limits| {
        let mut player = at_level(12, 1);
        player.set_option("Threads", threads).unwrap();
        let report = ask(player.as_mut(), &game, limits);
        (report.nodes, report.lines[0].moves.clone())
    };
    assert_eq!(search("1", nodes(1_000_000)), search("4", Limits::default()));
}

#[test]
fn the_lowest_level_takes_and_blocks_a_win_in_one() {
    for (moves, best) in [("a1 d1 a2 d2 a3 c3", "a4"), ("a1 d1 a2 d2 a3", "a4")] {
        for seed in 0..5 {
            let game = record(start::<Hex>("4"), moves);
            let played = ask(at_level(0, seed).as_mut(), &game, nodes(10)).lines[0].moves[0];
            assert_eq!(game.current().move_text(played), best, "{moves}");
        }
    }
}

#[test]
fn the_lowest_level_swaps_only_a_good_stone_and_claims_no_search() {
    let start = Hex::start(&Settings { swap: true, ..sized("7") }).unwrap();
    for seed in 0..5 {
        for (stone, reason) in [("a1", "at a glance"), ("d4", "It swaps")] {
            let mut player = at_level(0, seed);
            ask(player.as_mut(), &record(start, stone), nodes(10));
            let said = sentences(&player.explain().unwrap());
            assert!(said.contains(reason), "{stone}: {said}");
        }
    }
}

#[test]
fn the_lowest_level_beats_random_and_loses_to_bridges_and_to_a_higher_level() {
    let wins = |opponent: &dyn Fn(u64) -> Box<dyn Player<Hex>>| {
        let is_won = |&seed: &u64| {
            let (mut game, mut players) =
                (Record::new(start::<Hex>("7")), [at_level(0, seed), opponent(seed)]);
            while game.current().outcome().is_none() {
                let player = &mut players[(game.moves().len() + seed as usize) % 2];
                game.play(ask(player.as_mut(), &game, nodes(10)).lines[0].moves[0]);
            }
            (game.moves().len() + seed as usize) % 2 == 1
        };
        (0..8).filter(is_won).count()
    };
    assert!(wins(&|seed| seeded(&entry(), "random", seed)) >= 7);
    assert!(wins(&|seed| seeded(&entry(), "bridges", seed)) <= 3);
    assert!(wins(&|seed| at_level(8, seed)) <= 2);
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
        let time_manager =
            TimeManager::new(&Request::new(&game, limits), Duration::from_millis(10));
        assert!(time_manager.has_time(remaining / 20) && !time_manager.has_time(remaining * 3 / 4));
    }
}

#[test]
fn a_clock_that_is_down_to_its_reserve_falls_no_further() {
    let game = Record::new(start::<Hex>("11"));
    let [remaining, increment, overhead] = [110, 10, 10].map(Duration::from_millis);
    let first = Some(Clock { remaining, increment, moves_to_go: None });
    let limits = Limits { clocks: BySeat { first, second: None }, ..Limits::default() };
    assert!(!TimeManager::new(&Request::new(&game, limits), overhead).has_time(increment));
}

#[test]
fn each_depth_takes_twice_the_simulations() {
    assert_eq!([0, 31, 32, 63, 64, 1024].map(depth_of), [0, 0, 1, 1, 2, 6]);
    let limits = Limits { depth: Some(2), ..Limits::default() };
    let report = ask(mcts(1).as_mut(), &Record::new(start("11")), limits);
    assert_eq!((report.depth, report.nodes), (2, 64));
}
