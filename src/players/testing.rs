//! What the tests of every game have in common.

use std::collections::{HashMap, HashSet};

use crate::game::{
    Choice, Game, GameEntry, Limits, OptionSpec, Outcome, Player, Record, Request, Seat, Settings,
    SolveRequest, Verdict, after,
};
use crate::view::{Explanation, Shelf};

pub(crate) fn sized(size: &str) -> Settings {
    Settings { size: Some(size.parse().unwrap()), ..Settings::default() }
}

pub(crate) fn start<G: Game>(size: &str) -> G {
    G::start(&sized(size)).unwrap()
}

pub(crate) fn position<G: Game>(text: &str) -> G {
    G::from_position_text(text, &Settings::default()).unwrap()
}

/// Why a position is refused.
pub(crate) fn refusal<G: Game>(text: &str) -> String {
    G::from_position_text(text, &Settings::default()).err().expect(text).to_string()
}

pub(crate) fn record<G: Game>(start: G, moves: &str) -> Record<G> {
    let mut record = Record::new(start);
    for text in moves.split_whitespace() {
        record.play(record.current().parse_move(text).unwrap());
    }
    record
}

pub(crate) fn seeded<G: Game>(entry: &GameEntry<G>, name: &str, seed: u64) -> Box<dyn Player<G>> {
    let mut player = (entry.player(Some(name)).unwrap().create)();
    if OptionSpec::find(&player.options(), "Seed").is_ok() {
        player.set_option("Seed", &seed.to_string()).unwrap();
    }
    player
}

/// The player's choice with no limits.
pub(crate) fn choice<G: Game>(player: &mut dyn Player<G>, record: &Record<G>) -> Choice<G::Move> {
    player.choose(&Request::new(record, Limits::default()), &mut |_| {}).unwrap()
}

pub(crate) fn shelf_of<G: Game>(player: &mut dyn Player<G>) -> Shelf {
    player.as_learner().unwrap().shelf()
}

pub(crate) fn sentences(explanation: &Explanation) -> String {
    explanation.summary.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// Every position of a game of random moves, the last one included.
pub(crate) fn random_game<G: Game>(start: &G, seed: u64) -> Vec<G> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let next = |position: &G| {
        let played = || after(position, rng.choice(position.legal_moves()).unwrap());
        position.outcome().is_none().then(played)
    };
    std::iter::successors(Some(start.clone()), next).collect()
}

/// Plays `player` against random moves, shows it the game, and returns what it learned.
pub(crate) fn practise<G: Game>(
    player: &mut dyn Player<G>,
    seat: Seat,
    start: &G,
    rng: &mut fastrand::Rng,
) -> (Verdict, Option<Explanation>) {
    player.new_game().unwrap();
    let mut record = Record::new(start.clone());
    while record.current().outcome().is_none() {
        if record.current().seat_to_move() != seat {
            record.play(rng.choice(record.current().legal_moves()).unwrap());
            continue;
        }
        match choice(player, &record) {
            Choice { resigns: true, .. } => break,
            Choice { best, .. } => record.play(best),
        }
    }
    let verdict = record.current().outcome().map_or(Verdict::Loss, |it| Verdict::of(it, seat));
    (verdict, player.game_over(&record).unwrap())
}

/// Every position that can arise from `start`.
pub(crate) fn all_positions<G: Game>(start: G) -> Vec<G> {
    let (mut seen, mut found, mut pending) = (HashSet::new(), Vec::new(), vec![start]);
    while let Some(position) = pending.pop() {
        if seen.insert(position.position_text()) {
            pending.extend(position.legal_moves().into_iter().map(|it| after(&position, it)));
            found.push(position);
        }
    }
    found
}

/// Every text for a board of three rows of three, with each side to move.
pub(crate) fn all_texts(letters: [char; 2], turns: [char; 2]) -> impl Iterator<Item = String> {
    (0..3_usize.pow(9)).flat_map(move |code| {
        let cell = |index| ['1', letters[0], letters[1]][code / 3_usize.pow(index) % 3];
        let rows = [0, 3, 6].map(|first| (first..first + 3).map(cell).collect::<String>());
        let board = rows.join("/").replace("111", "3").replace("11", "2");
        turns.map(|turn| format!("{board} {turn}"))
    })
}

/// How many complete games end in each way: first seat wins, second seat wins, drawn.
pub(crate) fn count_games<G: Game>(position: &G) -> [u64; 3] {
    match position.outcome() {
        Some(Outcome::Win(Seat::First)) => [1, 0, 0],
        Some(Outcome::Win(Seat::Second)) => [0, 1, 0],
        Some(Outcome::Draw) => [0, 0, 1],
        None => (position.legal_moves().into_iter())
            .map(|legal_move| count_games(&after(position, legal_move)))
            .fold([0; 3], |sum, more| std::array::from_fn(|index| sum[index] + more[index])),
    }
}

pub(crate) fn leaves<G: Game>(position: &G, depth: u32) -> u64 {
    let under = |legal_move| leaves(&after(position, legal_move), depth - 1);
    if depth == 0 { 1 } else { position.legal_moves().into_iter().map(under).sum() }
}

/// The solver's result, and the moves that win.
pub(crate) fn solved<G: Game>(entry: &GameEntry<G>, position: &G) -> (String, String) {
    let request = SolveRequest { all_moves: true, ..SolveRequest::new() };
    let solution = entry.solver.unwrap()(position, &request).unwrap();
    let wins = solution.moves.iter().filter(|it| it.1 == Outcome::Win(position.seat_to_move()));
    let wins: Vec<_> = wins.map(|&(legal_move, _)| position.move_text(legal_move)).collect();
    (solution.outcome.to_string(), wins.join(" "))
}

/// Values found by trying every line, with nothing but the rules.
#[derive(Default)]
pub(crate) struct BruteForce(HashMap<String, i64>);

impl BruteForce {
    /// Plies to the end for the side that plays `legal_move`: above 0 for a win, below for a
    /// loss, and 0 for a draw.
    pub fn plies<G: Game>(&mut self, position: &G, legal_move: G::Move) -> i64 {
        let next = after(position, legal_move);
        match next.outcome() {
            Some(outcome) => Verdict::of(outcome, position.seat_to_move()) as i64 - 1,
            None => {
                let reply = self.best(&next);
                -reply - reply.signum()
            }
        }
    }

    /// The same for the quickest win, or else a draw, or else the slowest loss.
    pub fn best<G: Game>(&mut self, position: &G) -> i64 {
        let text = position.position_text();
        if let Some(&known) = self.0.get(&text) {
            return known;
        }
        let values = position.legal_moves().into_iter().map(|it| self.plies(position, it));
        let best = values.max_by_key(|plies| (plies.signum(), -plies)).unwrap();
        self.0.insert(text, best);
        best
    }
}

/// Checks every value that `minimax` gives, and its choice, against brute force.
pub(crate) fn check_minimax<G: Game>(entry: &GameEntry<G>, positions: impl IntoIterator<Item = G>) {
    let (mut player, mut truth) = (seeded(entry, "minimax", 1), BruteForce::default());
    for position in positions.into_iter().filter(|position| position.outcome().is_none()) {
        let text = position.position_text();
        let best = choice(player.as_mut(), &Record::new(position.clone())).best;
        assert_eq!(truth.plies(&position, best), truth.best(&position), "{text}");

        let candidates = player.explain().unwrap().candidates;
        assert_eq!(candidates.len(), position.legal_moves().len(), "{text}");
        for candidate in candidates {
            let played = position.parse_move(&candidate.move_text).unwrap();
            assert_eq!(candidate.value, truth.plies(&position, played), "{text}: {candidate:?}");
            let next = after(&position, played);
            assert_eq!(candidate.replies.len(), next.legal_moves().len(), "{text}: {candidate:?}");
            for reply in candidate.replies {
                let answer = next.parse_move(&reply.move_text).unwrap();
                assert_eq!(reply.value, truth.plies(&next, answer), "{text}: {reply:?}");
            }
        }
    }
}
