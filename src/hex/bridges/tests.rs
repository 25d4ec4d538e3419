use super::route::route;
use crate::game::{Game, Limits, Outcome, Player, Record, Request, Seat, Settings, Verdict, after};
use crate::hex::chain::held_chain;
use crate::hex::count::{Crossing, Joins};
use crate::hex::geometry::{Edge, distance};
use crate::hex::rules::Move;
use crate::hex::{Hex, entry};
use crate::players::testing::{
    choice, practise, random_game, record, seeded, sentences, sized, start,
};
use crate::view::Mark;

/// Its move, and its reasons.
fn answer(start: Hex, moves: &str) -> (String, String) {
    let (mut player, record) = (seeded(&entry(), "bridges", 1), record(start, moves));
    let best = choice(player.as_mut(), &record).best;
    (start.move_text(best), sentences(&player.explain().unwrap()))
}

fn unfinished(size: &str, games: u64) -> impl Iterator<Item = Hex> {
    let start: Hex = start(size);
    (0..games).flat_map(move |seed| random_game(&start, seed)).filter(|it| it.outcome().is_none())
}

#[test]
fn each_stage_chooses_in_its_turn_and_is_named() {
    for (size, moves, cells, stage) in [
        ("7", "", "d4", "Stage 1, build: d4 is a first stone"),
        ("7", "d4 a1", "e2 c6", "Stage 1, build"),
        ("7", "d4 a1 e2 d3", "e3", "Stage 2, repair"),
        ("7", "d4 a1 e2 e1", "f1", "Stage 2, repair"),
        ("7", "d4 a1 e2 a2 c6 a3", "d3 e3 c5 d5 e1 f1 b7 c7", "Stage 3, shorten"),
        ("4", "b2 a1 b3 d1 b1 d2", "a4 b4", "Stage 4, finish"),
        ("4", "b1 d1 b2 d2", "b3", "Stage 4, finish: b3 leaves two ways"),
        ("7", "a1 d4 a2 b5", "", "Stage 5, route"),
    ] {
        let (cell, reasons) = answer(start(size), moves);
        assert!(reasons.starts_with(stage), "after {moves}: {reasons}");
        assert!(cells.is_empty() || cells.split(' ').any(|it| it == cell), "{moves}: {cell}");
    }
}

#[test]
fn it_shows_its_route_its_bridges_and_the_missing_stones() {
    let mut player = seeded(&entry(), "bridges", 1);
    choice(player.as_mut(), &record(start("7"), "d4 a1 e2 a2"));
    let explanation = player.explain().unwrap();
    assert!(sentences(&explanation).contains("Stones still missing: 4 for it"));
    assert!(sentences(&explanation).contains("cannot be cut"));
    let [Mark::Links { links, .. }, Mark::Cells { cells: missing, .. }, Mark::Route { cells, .. }] =
        &explanation.marks[..]
    else {
        panic!("{:?}", explanation.marks);
    };
    assert_eq!((links.len(), missing.len()), (4, 4));
    assert!(cells[0].ends_with('1') && cells[cells.len() - 1].ends_with('7'));
}

#[test]
fn it_swaps_a_strong_opening_and_offers_none() {
    let start = Hex::start(&Settings { swap: true, ..sized("11") }).unwrap();
    assert_eq!(answer(start, "f6").0, "swap");
    assert_ne!(answer(start, &answer(start, "").0).0, "swap");

    let mut white_opens = start;
    white_opens.to_move = Seat::Second;
    let opening = answer(white_opens, "");
    white_opens.swap_rule = false;
    assert_eq!(opening, answer(white_opens, ""));
}

#[test]
fn it_always_wins_at_once_or_else_blocks_a_threat_to() {
    let (mut player, mut urgent) = (seeded(&entry(), "bridges", 1), 0);
    for position in unfinished("5", 60) {
        let wins = |seat| -> Vec<Move> {
            let mut turn = position;
            turn.to_move = seat;
            turn.legal_moves()
                .into_iter()
                .filter(|&it| after(&turn, it).outcome().is_some())
                .collect()
        };
        let cells = [wins(position.to_move), wins(!position.to_move)];
        if let Some(cells) = cells.into_iter().find(|cells| !cells.is_empty()) {
            let best = choice(player.as_mut(), &Record::new(position)).best;
            assert!(cells.contains(&best), "{}", position.position_text());
            urgent += 1;
        }
    }
    assert!(urgent > 100);
}

/// Tries every defence. The player gets bare positions and as few nodes as `limits` allow.
fn assert_wins(player: &mut dyn Player<Hex>, seat: Seat, position: &Hex, limits: Limits) {
    if let Some(outcome) = position.outcome() {
        return assert_eq!(outcome, Outcome::Win(seat), "{}", position.position_text());
    }
    let moves = if position.to_move == seat {
        let record = Record::new(*position);
        vec![player.choose(&Request::new(&record, limits), &mut |_| {}).unwrap().best]
    } else {
        position.legal_moves()
    };
    moves.into_iter().for_each(|it| assert_wins(player, seat, &after(position, it), limits));
}

#[test]
fn with_a_chain_it_wins_against_every_defence() {
    let (mut player, mut chains) = (seeded(&entry(), "bridges", 1), 0);
    for position in unfinished("5", 150) {
        for seat in Seat::ALL {
            if held_chain(&position, seat).is_some_and(|chain| chain.len() <= 3) {
                let nodes = [None, Some(0)][chains % 2];
                assert_wins(
                    player.as_mut(),
                    seat,
                    &position,
                    Limits { nodes, ..Limits::default() },
                );
                chains += 1;
            }
        }
    }
    assert!(chains > 100);
}

#[test]
fn on_a_large_board_it_keeps_its_chain_however_its_bridges_are_entered() {
    let (mut player, mut rng) = (seeded(&entry(), "bridges", 1), fastrand::Rng::with_seed(1));
    let mut chains = 0;
    for position in unfinished("11", 30) {
        let seat = !position.to_move;
        let mut record = Record::new(position);
        chains += usize::from(held_chain(&position, seat).is_some());
        while let Some(chain) = held_chain(record.current(), seat)
            && let Some(bridge) = rng.choice(chain)
        {
            record.play(Move::Place(bridge.carrier[rng.usize(..2)]));
            record.play(choice(player.as_mut(), &record).best);
            assert!(held_chain(record.current(), seat).is_some(), "{}", position.position_text());
        }
    }
    assert!(chains > 50);
}

#[test]
fn it_wins_99_games_in_100_against_random_moves() {
    let (mut player, mut rng) = (seeded(&entry(), "bridges", 1), fastrand::Rng::with_seed(1));
    let seats = Seat::ALL.into_iter().cycle().take(200);
    let verdicts = seats.map(|seat| practise(player.as_mut(), seat, &start("11"), &mut rng).0);
    assert!(verdicts.filter(|&verdict| verdict == Verdict::Win).count() >= 198);
}

#[test]
fn the_route_crosses_the_board_and_may_be_dearer_than_the_exact_count() {
    let mut dearer = 0;
    for position in unfinished("7", 10) {
        let (seat, route) = (position.to_move, route(&position, position.to_move));
        assert!(route.windows(2).all(|step| distance(step[0], step[1]) == 1));
        let mut filled = position;
        for &cell in route.iter().filter(|&&cell| position.empty.contains(cell)) {
            filled.place(cell, seat);
        }
        assert_eq!(filled.outcome(), Some(Outcome::Win(seat)));
        assert!(route.iter().all(|&cell| filled.edge_group(seat, Edge::Far).contains(cell)));

        let fewest = Crossing { position: &position, seat, joins: Joins::Solid }.missing().unwrap();
        let cost = position.empty.len() - filled.empty.len();
        assert!(cost >= fewest.into());
        dearer += usize::from(cost > fewest.into());
    }
    assert!(dearer > 0);
}

#[test]
fn the_count_of_missing_stones_is_exact() {
    for position in unfinished("7", 10) {
        let seat = position.to_move;
        let (own, far) = (position.stones[seat], position.edge(seat, Edge::Far));
        // Each round floods one stone further.
        let mut reached = position.edge_group(seat, Edge::Near);
        let mut stones = 0_u16;
        while (reached & far).is_empty() {
            let fringe = reached.with_neighbours() | position.edge(seat, Edge::Near);
            reached |= fringe & position.empty;
            reached = (own | reached).joined_to(reached);
            stones += 1;
        }
        let crossing = Crossing { position: &position, seat, joins: Joins::Solid };
        assert_eq!(crossing.missing(), Some(stones), "{}", position.position_text());
        assert_eq!(crossing.missing_cells().len(), usize::from(stones));
    }
}
