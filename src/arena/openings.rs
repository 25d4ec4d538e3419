//! Gives each round its opening: from a book, or random moves that are checked for balance.
//!
//! The seed fixes a list of random candidates. Which of them are balanced depends on the build's
//! evaluation, so each game is stored with its [`Pick`], and a continued match keeps those.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::book::{Book, position_key};
use crate::game::{
    Balance, Evaluation, Game, GameEntry, GameError, Limits, Player, Record, Request, Settings,
};

/// There are no more candidates after this many tries in a row that give no new one.
const MOST_TRIES: u32 = 2000;
const MOST_CANDIDATES: usize = 200_000;
/// The candidates that the first round may look through, and how many more each later one may.
/// This bounds the work where hardly any is balanced.
const FIRST_HORIZON: usize = 128;
const HORIZON_PER_ROUND: usize = 16;

/// The random opening of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pick {
    candidate: usize,
    /// False for the most level one that was left, when none was balanced.
    pub balanced: bool,
}

pub(crate) struct Openings<G: Game>(Mutex<State<G>>);

struct State<G: Game> {
    /// A file's openings, or the candidates so far.
    book: Book<G>,
    /// `None` once the book is whole.
    generator: Option<Generator<G>>,
    /// `None` if the book is played in order.
    picker: Option<Picker<G>>,
}

impl<G: Game> Openings<G> {
    pub fn from_book(book: Book<G>) -> Self {
        Self(Mutex::new(State { book, generator: None, picker: None }))
    }

    /// Random openings that lead to different positions. They are made as they are needed.
    pub fn random(
        entry: &GameEntry<G>,
        start: &G,
        plies: usize,
        seed: u64,
    ) -> Result<Self, GameError> {
        let mut generator = Generator {
            random_start: entry.openings.random_start,
            settings: start.settings(),
            plies,
            rng: Rng::with_seed(seed),
            seen: HashSet::new(),
        };
        let Some(first) = generator.next() else {
            // In a game too small for that many random moves, fewer must do.
            return match plies {
                0 => Book::single(Record::new(start.clone())).map(Self::from_book),
                _ => Self::random(entry, start, plies / 2, seed),
            };
        };
        let picker = entry.balance.filter(|_| plies > 0).map(|balance| Picker {
            judge: (entry.players[0].create)(),
            balance,
            keys: HashSet::from([position_key(first.current())]),
            imbalances: HashMap::new(),
            picks: Vec::new(),
            stored: HashMap::new(),
            used: HashSet::new(),
            cursor: 0,
        });
        let book = Book::single(first)?;
        Ok(Self(Mutex::new(State { book, generator: Some(generator), picker })))
    }

    fn state(&self) -> MutexGuard<'_, State<G>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn settings(&self) -> Settings {
        self.state().book.settings()
    }

    /// Takes note of a stored game, before any opening is asked for. A match that was stored
    /// without picks plays every candidate in order.
    pub(super) fn recall(&self, round: u64, pick: Option<Pick>) {
        match (&mut self.state().picker, pick) {
            (Some(picker), Some(pick)) => {
                picker.stored.insert(round as usize, pick);
                picker.used.insert(pick.candidate);
            }
            (picker, _) => *picker = None,
        }
    }

    /// What the user should know before a match of so many rounds.
    pub(super) fn warnings(&self, rounds: u64) -> Vec<String> {
        let mut state = self.state();
        state.has_candidate((rounds as usize).saturating_sub(1));
        state.book.warnings(rounds)
    }

    /// The opening of a round. After the last comes the first again.
    pub(super) fn opening(&self, round: u64) -> (Record<G>, Option<Pick>) {
        let mut state = self.state();
        state.has_candidate(round as usize);
        let count = state.book.len();
        let pick = state.pick(round as usize % count);
        let index = pick.map_or(round as usize, |pick| pick.candidate);
        state.has_candidate(index);
        (state.book.opening(index), pick)
    }
}

impl<G: Game> State<G> {
    /// Makes candidates up to this one, if there are so many.
    fn has_candidate(&mut self, index: usize) -> bool {
        while self.book.len() <= index {
            let generator = self.generator.as_mut().filter(|_| self.book.len() < MOST_CANDIDATES);
            let Some(opening) = generator.and_then(Generator::next) else {
                self.generator = None;
                return false;
            };
            let key = position_key(opening.current());
            if self.picker.as_mut().is_none_or(|picker| picker.keys.insert(key)) {
                self.book.add(opening).expect("legal moves led to it, and play goes on");
            }
        }
        true
    }

    /// Picks for each round up to this one, which must be less than the number of candidates.
    fn pick(&mut self, round: usize) -> Option<Pick> {
        for next in self.picker.as_ref()?.picks.len()..=round {
            let pick = match self.picker.as_ref()?.stored.get(&next) {
                Some(&stored) => stored,
                None => self.pick_afresh(FIRST_HORIZON + next * HORIZON_PER_ROUND)?,
            };
            let picker = self.picker.as_mut()?;
            picker.picks.push(pick);
            picker.used.insert(pick.candidate);
            picker.cursor = picker.cursor.max(pick.candidate + 1);
        }
        Some(self.picker.as_ref()?.picks[round])
    }

    /// The next balanced candidate before `horizon`, or else the most level unused one.
    fn pick_afresh(&mut self, horizon: usize) -> Option<Pick> {
        for candidate in self.picker.as_ref()?.cursor..horizon {
            if !self.has_candidate(candidate) {
                break;
            }
            let picker = self.picker.as_mut()?;
            if picker.imbalance(&self.book, candidate) <= picker.balance.limit {
                return Some(Pick { candidate, balanced: true });
            }
        }
        let picker = self.picker.as_mut()?;
        let candidates = 0..horizon.min(self.book.len());
        let (imbalance, candidate) = candidates
            .map(|candidate| (picker.imbalance(&self.book, candidate), candidate))
            .min()?;
        Some(Pick { candidate, balanced: imbalance <= picker.balance.limit })
    }
}

/// Plays random moves.
struct Generator<G: Game> {
    random_start: fn(&Settings, &mut Rng) -> Result<G, GameError>,
    settings: Settings,
    plies: usize,
    rng: Rng,
    seen: HashSet<String>,
}

impl<G: Game> Generator<G> {
    /// Stored matches depend on this sequence, and so on the order of each game's legal moves.
    fn next(&mut self) -> Option<Record<G>> {
        (0..MOST_TRIES).find_map(|_| {
            let mut opening = Record::new((self.random_start)(&self.settings, &mut self.rng).ok()?);
            while opening.moves().len() < self.plies && opening.current().outcome().is_none() {
                let moves = opening.current().legal_moves();
                opening.play(moves[self.rng.u32(..moves.len() as u32) as usize]);
            }
            let end = opening.current();
            (end.outcome().is_none() && self.seen.insert(end.position_text())).then_some(opening)
        })
    }
}

/// Chooses among the candidates.
struct Picker<G: Game> {
    judge: Box<dyn Player<G>>,
    balance: Balance,
    /// The candidates' positions, so that transpositions are left out.
    keys: HashSet<u64>,
    imbalances: HashMap<usize, u32>,
    /// By round.
    picks: Vec<Pick>,
    stored: HashMap<usize, Pick>,
    used: HashSet<usize>,
    /// The candidate after the furthest one picked.
    cursor: usize,
}

impl<G: Game> Picker<G> {
    /// How far a candidate is from level, in the judge's centipawns. A forced win is further than
    /// any score, and a candidate that has been used is furthest.
    fn imbalance(&mut self, book: &Book<G>, candidate: usize) -> u32 {
        if self.used.contains(&candidate) {
            return u32::MAX;
        }
        *self.imbalances.entry(candidate).or_insert_with(|| {
            match evaluate(self.judge.as_mut(), &book.opening(candidate), self.balance.nodes) {
                Some(Evaluation::Centipawns(score)) => score.unsigned_abs(),
                Some(Evaluation::WinIn(plies) | Evaluation::LossIn(plies)) => u32::MAX - 1 - plies,
                None => u32::MAX - 1,
            }
        })
    }
}

/// A short search that depends on nothing but the position.
fn evaluate<G: Game>(
    judge: &mut dyn Player<G>,
    opening: &Record<G>,
    nodes: u64,
) -> Option<Evaluation> {
    for option in ["Hash", "Seed"] {
        // Not every player has both.
        let _ = judge.set_option(option, "1");
    }
    judge.new_game().ok()?;
    let request = Request::new(opening, Limits { nodes: Some(nodes), ..Limits::default() });
    let mut evaluation = None;
    let chosen = judge.choose(&request, &mut |report| {
        evaluation = report.lines.first().map(|line| line.evaluation);
    });
    chosen.ok().and(evaluation)
}
