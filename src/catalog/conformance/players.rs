//! What every player must do.

use std::time::Duration;

use super::starts;
use crate::game::{
    BySeat, Clock, Game, GameEntry, Limits, OptionKind, Player, Record, Report, Request,
};
use crate::players::testing::{random_game, seeded};

for_every_game!(
    a_player_finishes_a_game_and_a_seed_repeats_it,
    a_player_explains_its_move_on_every_board,
    a_player_with_no_time_still_moves,
    a_player_keeps_to_its_nodes_and_its_depth,
    a_player_stops_when_told,
    a_player_chooses_among_the_moves_given,
    a_player_takes_its_own_defaults_and_refuses_other_options,
);

const BRIEF: u64 = 200;
/// A search may look at its limits only this often.
const NODES_BETWEEN_LOOKS: u64 = 2048;

fn brief() -> Limits {
    Limits { nodes: Some(BRIEF), ..Limits::default() }
}

/// Calls `check` with each player, at the start and in the middle of each kind of game.
fn everywhere<G: Game>(entry: &GameEntry<G>, check: impl Fn(&mut dyn Player<G>, &Record<G>)) {
    for name in entry.player_names() {
        let mut player = seeded(entry, name, 1);
        for start in starts(entry) {
            let game = random_game(&start, 1);
            for position in [start, game[(game.len() - 1) / 2].clone()] {
                println!("{name} in {}", position.position_text());
                player.new_game().unwrap();
                check(player.as_mut(), &Record::new(position));
            }
        }
    }
}

/// The last report, which must lead with the move chosen and hold only legal lines.
fn ask<G: Game>(player: &mut dyn Player<G>, request: &Request<'_, G>) -> Report<G::Move> {
    let mut reports = Vec::new();
    let choice = player.choose(request, &mut |report| reports.push(report.clone())).unwrap();
    for line in reports.iter().flat_map(|report| &report.lines) {
        let mut position = request.record.current().clone();
        for &played in &line.moves {
            assert!(position.legal_moves().contains(&played), "{line:?}");
            position.play(played);
        }
    }
    let last = reports.pop().expect("a report");
    assert_eq!(last.lines[0].moves[0], choice.best);
    last
}

fn a_player_finishes_a_game_and_a_seed_repeats_it<G: Game>(entry: &GameEntry<G>) {
    let game = |name, seed| {
        let mut player = seeded(entry, name, seed);
        let mut record = Record::new(starts(entry).remove(0));
        while record.current().outcome().is_none() {
            let report = ask(player.as_mut(), &Request::new(&record, brief()));
            record.play(report.lines[0].moves[0]);
        }
        player.game_over(&record).unwrap();
        record.moves().to_vec()
    };
    for name in entry.player_names() {
        assert_eq!(game(name, 7), game(name, 7), "{name}");
    }
    assert!((0..7).any(|seed| game("random", seed) != game("random", 7)));
}

fn a_player_explains_its_move_on_every_board<G: Game>(entry: &GameEntry<G>) {
    everywhere(entry, |player, record| {
        ask(player, &Request::new(record, brief()));
        let (explanation, position) = (player.explain().unwrap(), record.current());
        assert!(!explanation.summary.is_empty());
        let notes = explanation.candidates.iter().filter_map(|it| it.note.as_ref());
        for phrase in explanation.summary.iter().chain(notes) {
            assert!(!phrase.to_string().contains('{'), "{phrase}");
        }
        for candidate in &explanation.candidates {
            position.parse_move(&candidate.move_text).unwrap();
        }
        let cells = position.view().cells;
        for marked in explanation.marks.iter().flat_map(|mark| mark.cells()) {
            assert!(cells.iter().any(|cell| cell.name == marked), "{marked}");
        }
    });
}

fn a_player_with_no_time_still_moves<G: Game>(entry: &GameEntry<G>) {
    let (none, empty) = (Limits::default(), Some(Clock::default()));
    everywhere(entry, |player, record| {
        for limits in [
            Limits { nodes: Some(0), ..none },
            Limits { depth: Some(0), ..none },
            Limits { move_time: Some(Duration::ZERO), ..none },
            Limits { clocks: BySeat { first: empty, second: empty }, ..none },
        ] {
            let report = ask(player, &Request::new(record, limits));
            assert!(report.nodes <= NODES_BETWEEN_LOOKS, "{limits:?}");
        }
    });
}

fn a_player_keeps_to_its_nodes_and_its_depth<G: Game>(entry: &GameEntry<G>) {
    everywhere(entry, |player, record| {
        assert!(ask(player, &Request::new(record, brief())).nodes <= BRIEF + NODES_BETWEEN_LOOKS);
        let shallow = Limits { depth: Some(2), ..Limits::default() };
        assert!(ask(player, &Request::new(record, shallow)).depth <= 2);
    });
}

fn a_player_stops_when_told<G: Game>(entry: &GameEntry<G>) {
    everywhere(entry, |player, record| {
        let request = Request::new(record, Limits::default());
        let mut nodes = Vec::new();
        let mut stop_at_first_report = |report: &Report<G::Move>| {
            request.control.stop();
            nodes.push(report.nodes);
        };
        player.choose(&request, &mut stop_at_first_report).unwrap();
        assert!(nodes[nodes.len() - 1] - nodes[0] <= NODES_BETWEEN_LOOKS);
        assert!(ask(player, &request).nodes <= NODES_BETWEEN_LOOKS);
    });
}

fn a_player_chooses_among_the_moves_given<G: Game>(entry: &GameEntry<G>) {
    everywhere(entry, |player, record| {
        let moves = record.current().legal_moves();
        let only_moves = &moves[moves.len() - 1..];
        let report = ask(player, &Request { only_moves, ..Request::new(record, brief()) });
        assert_eq!(report.lines[0].moves[0], only_moves[0]);
    });
}

fn a_player_takes_its_own_defaults_and_refuses_other_options<G: Game>(entry: &GameEntry<G>) {
    for name in entry.player_names() {
        let mut player = seeded(entry, name, 1);
        assert!(player.set_option("No Such Option", "1").is_err(), "{name}");
        for option in player.options() {
            let default = match option.kind {
                OptionKind::Check(flag) => flag.to_string(),
                OptionKind::Spin(number, _) => {
                    assert!(player.set_option(&option.name, "many").is_err(), "{}", option.name);
                    number.to_string()
                }
                OptionKind::Combo(text, _) | OptionKind::Text(text) => text,
                OptionKind::Button => String::new(),
            };
            player.set_option(&option.name.to_uppercase(), &default).expect(&option.name);
        }
    }
}
