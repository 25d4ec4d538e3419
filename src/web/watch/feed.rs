//! What is kept of a match for those who watch it. Its size does not grow with the match.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::game::{BySeat, Ending, Evaluation, Game, GameEntry, MoveNote, Record};

/// The oldest finished games are dropped to stay within both.
pub(super) const MOST_KEPT_GAMES: usize = 500;
pub(super) const MOST_KEPT_PLIES: usize = 100_000;

pub(crate) struct Feed<G: Game> {
    pub(super) title: &'static str,
    pub(super) write_move: fn(&G, G::Move) -> String,
    pub(super) move_number: fn(&G) -> u32,
    state: Mutex<State<G>>,
}

/// Games are shared with snapshots, and copied on write, so the lock is never held for long.
#[derive(Clone)]
pub(super) struct State<G: Game> {
    /// One for each game at a time. A game stays on its table until the next takes it.
    pub tables: Vec<Arc<Followed<G>>>,
    /// Those that have ended, but do not count yet.
    pub uncounted: Vec<Arc<Followed<G>>>,
    /// The latest that count, oldest first, and how many there have been.
    pub finished: VecDeque<Arc<Followed<G>>>,
    pub finished_count: u64,
    kept_plies: usize,
    started_count: u64,
    pub standings: Arc<Value>,
    /// Grows with each new standings.
    pub revision: u64,
    are_standings_stale: bool,
    are_standings_asked_for: bool,
    pub is_over: bool,
}

#[derive(Clone)]
pub(super) struct Followed<G: Game> {
    /// Unlike its number in the schedule, this is new when a game is played again.
    pub id: u64,
    pub number: u64,
    pub names: BySeat<String>,
    pub start: G,
    pub first_clocks: BySeat<Option<Duration>>,
    pub plies: Vec<Ply<G::Move>>,
    pub last_moved: Instant,
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy)]
pub(super) struct Ply<M> {
    pub played: M,
    /// The mover's score, and its depth.
    pub search: Option<(Evaluation, u32)>,
    /// `None` for a move of the opening.
    pub time: Option<Duration>,
    pub clock: Option<Duration>,
}

impl<M> Ply<M> {
    fn new(played: M, note: &MoveNote) -> Self {
        match *note {
            MoveNote::Book => Self { played, search: None, time: None, clock: None },
            MoveNote::Chosen { search, time, clock, .. } => {
                Self { played, search, time: Some(time), clock }
            }
        }
    }
}

impl<G: Game> Feed<G> {
    pub fn new(entry: &GameEntry<G>) -> Self {
        let state = State {
            tables: Vec::new(),
            uncounted: Vec::new(),
            finished: VecDeque::new(),
            finished_count: 0,
            kept_plies: 0,
            started_count: 0,
            standings: Arc::default(),
            revision: 0,
            are_standings_stale: false,
            are_standings_asked_for: false,
            is_over: false,
        };
        let (title, write_move, move_number) =
            (entry.title, entry.notation.write, entry.move_number);
        Self { title, write_move, move_number, state: Mutex::new(state) }
    }

    fn state(&self) -> MutexGuard<'_, State<G>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn start_game(
        &self,
        number: u64,
        names: BySeat<&str>,
        opening: &Record<G>,
        clocks: BySeat<Option<Duration>>,
    ) {
        let mut game = Followed {
            id: 0,
            number,
            names: BySeat { first: names.first.to_owned(), second: names.second.to_owned() },
            start: opening.start().clone(),
            first_clocks: clocks,
            plies: opening
                .moves()
                .iter()
                .map(|&played| Ply::new(played, &MoveNote::Book))
                .collect(),
            last_moved: Instant::now(),
            ending: None,
        };
        let mut state = self.state();
        state.started_count += 1;
        game.id = state.started_count;
        match state.table_of(number).or_else(|| state.longest_free_table()) {
            Some(table) => state.tables[table] = Arc::new(game),
            None => state.tables.push(Arc::new(game)),
        }
    }

    pub fn add_move(&self, number: u64, played: G::Move, note: &MoveNote) {
        let (ply, now, mut state) = (Ply::new(played, note), Instant::now(), self.state());
        let Some(table) = state.table_of(number) else { return };
        let game = Arc::make_mut(&mut state.tables[table]);
        game.plies.push(ply);
        game.last_moved = now;
    }

    pub fn end_game(&self, number: u64, ending: &Ending) {
        let mut state = self.state();
        let Some(table) = state.table_of(number) else { return };
        let game = Arc::make_mut(&mut state.tables[table]);
        game.ending = Some(ending.clone());
        game.plies.shrink_to_fit();
        let game = Arc::clone(&state.tables[table]);
        state.uncounted.push(game);
    }

    /// Lists a game that has ended among the finished ones.
    pub fn count_game(&self, number: u64) {
        let mut state = self.state();
        let Some(place) = state.uncounted.iter().position(|it| it.number == number) else { return };
        let game = state.uncounted.swap_remove(place);
        state.kept_plies += game.plies.len();
        state.finished.push_back(game);
        state.finished_count += 1;
        state.are_standings_stale = true;
        while (state.finished.len() > MOST_KEPT_GAMES || state.kept_plies > MOST_KEPT_PLIES)
            && let Some(oldest) = state.finished.pop_front()
        {
            state.kept_plies -= oldest.plies.len();
        }
    }

    /// Standings take time to work out, so they are wanted only as often as a tab asks.
    pub fn wants_standings(&self) -> bool {
        let state = self.state();
        state.are_standings_stale && state.are_standings_asked_for
    }

    /// The page is given `standings` as they are. With `is_over`, they are the last.
    pub fn set_standings(&self, standings: Value, is_over: bool) {
        let mut state = self.state();
        (state.standings, state.is_over) = (Arc::new(standings), is_over);
        (state.are_standings_stale, state.are_standings_asked_for) = (false, false);
        state.revision += 1;
    }

    pub(super) fn snapshot(&self) -> State<G> {
        let mut state = self.state();
        state.are_standings_asked_for = true;
        state.clone()
    }
}

impl<G: Game> State<G> {
    fn longest_free_table(&self) -> Option<usize> {
        let free = (0..self.tables.len()).filter(|&table| self.tables[table].ending.is_some());
        free.min_by_key(|&table| self.tables[table].last_moved)
    }

    fn table_of(&self, number: u64) -> Option<usize> {
        self.tables.iter().position(|game| game.number == number)
    }
}
