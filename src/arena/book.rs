//! An opening book, stored compactly enough for books of millions of moves.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::path::Path;

use fastrand::Rng;
use once_cell::sync::OnceCell;

use crate::game::{Game, GameError, OpeningSource, Record, Settings};
use crate::storage::{ReadError, TextFile};
use crate::view::phrase;

pub(crate) struct Book<G: Game> {
    /// The rules, which all its openings share.
    settings: Settings,
    positions: String,
    moves: Vec<G::Move>,
    openings: Vec<Opening>,
    /// How many of them ran to the end of their game, and were cut short.
    shortened: usize,
    /// The places of those that lead to the same position as an earlier one.
    repeats: OnceCell<Vec<u64>>,
}

/// Where an opening's parts are in its book.
struct Opening {
    position: Range<usize>,
    moves: Range<usize>,
    /// Stands for the position that it leads to.
    key: u64,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum BookError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("it has no openings")]
    Empty,
}

impl<G: Game> Book<G> {
    fn empty(settings: Settings) -> Self {
        let (positions, moves, openings) = Default::default();
        Self { settings, positions, moves, openings, shortened: 0, repeats: OnceCell::new() }
    }

    /// A book of one opening.
    pub fn single(opening: Record<G>) -> Result<Self, GameError> {
        let mut book = Self::empty(opening.start().settings());
        book.add(opening)?;
        Ok(book)
    }

    /// Reads and checks a whole file, keeping at most `plies` moves of each opening. Also returns
    /// a checksum of its text.
    pub fn read(
        path: &Path,
        source: &OpeningSource<G>,
        settings: &Settings,
        plies: Option<usize>,
    ) -> Result<(Self, u32), BookError> {
        let mut file = TextFile::open(path)?;
        let mut book = Self::empty(*settings);
        source.read(&mut file, settings, |game| {
            let opening = game.record_at(plies.unwrap_or(usize::MAX));
            book.adopt_rules(opening.start().settings())?;
            book.add(opening)
        })?;
        if book.openings.is_empty() { Err(BookError::Empty) } else { Ok((book, file.checksum())) }
    }

    /// Takes the board's size from the first opening, unless the user gave one. One opening of
    /// Chess960 makes it a match of Chess960.
    fn adopt_rules(&mut self, found: Settings) -> Result<(), GameError> {
        if let (Some(size), Some(other)) = (self.settings.size, found.size)
            && size != other
        {
            let cause =
                phrase!("this board is {other}, but the match is played on {size}", other, size);
            return Err(GameError::Settings(cause));
        }
        if found.swap && !self.settings.swap {
            return Err(GameError::Settings(phrase!("this game has a swap, which needs --swap")));
        }
        let chess960 = self.settings.chess960 || found.chess960;
        self.settings = Settings { swap: self.settings.swap, chess960, ..found };
        Ok(())
    }

    pub(super) fn add(&mut self, mut opening: Record<G>) -> Result<(), GameError> {
        if opening.current().outcome().is_some() {
            let mut game = opening.start().clone();
            if game.outcome().is_some() {
                return Err(GameError::Position(phrase!("the game is already over")));
            }
            let leaves_play = |&&played: &&G::Move| {
                game.play(played);
                game.outcome().is_none()
            };
            let plies = opening.moves().iter().take_while(leaves_play).count();
            opening.truncate(plies);
            self.shortened += 1;
        }
        let text = opening.start().position_text();
        let last = self.openings.last().map(|last| last.position.clone());
        let position = match last.filter(|last| self.positions[last.clone()] == text) {
            Some(same) => same,
            None => {
                // A file may set up pieces as no game could, and engines would refuse that.
                G::from_position_text(&text, &self.settings)?;
                self.positions.push_str(&text);
                self.positions.len() - text.len()..self.positions.len()
            }
        };
        let moves = self.moves.len()..self.moves.len() + opening.moves().len();
        self.moves.extend_from_slice(opening.moves());
        self.openings.push(Opening { position, moves, key: position_key(opening.current()) });
        self.repeats.take();
        Ok(())
    }

    pub fn shuffle(&mut self, seed: u64) {
        Rng::with_seed(seed).shuffle(&mut self.openings);
        self.repeats.take();
    }

    /// The order that fastchess gives the same seed: Fisher–Yates, with MT19937-64.
    pub fn shuffle_as_fastchess(&mut self, seed: u64) {
        let mut twister = rand_mt::Mt64::new(seed);
        for place in 0..self.len() {
            let offset = twister.next_u64() % (self.len() - place) as u64;
            self.openings.swap(place, place + offset as usize);
        }
        self.repeats.take();
    }

    /// Moves so many openings from the start to the end.
    pub fn skip(&mut self, count: u64) {
        let count = count % self.len() as u64;
        self.openings.rotate_left(count as usize);
        self.repeats.take();
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub(super) fn len(&self) -> usize {
        self.openings.len()
    }

    /// How many different positions so many rounds start from.
    fn distinct(&self, rounds: u64) -> u64 {
        let repeats = self.repeats.get_or_init(|| {
            let mut seen = HashSet::new();
            let places = (0..).zip(&self.openings);
            places
                .filter(|(_, opening)| !seen.insert(opening.key))
                .map(|(place, _)| place)
                .collect()
        });
        rounds.min(self.len() as u64) - repeats.partition_point(|&place| place < rounds) as u64
    }

    /// What the user should know about this book before a match of so many rounds.
    pub(super) fn warnings(&self, rounds: u64) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.shortened > 0 {
            warnings.push(format!(
                "{} of the openings run to the end of a game, and stop one move short of it; \
                 --opening-plies shortens them further.",
                self.shortened
            ));
        }
        let distinct = self.distinct(rounds);
        if distinct < rounds {
            warnings.push(format!(
                "Different openings: only {distinct} of the {rounds} that are needed. Engines that play \
                 alike each time will repeat games, which makes the error margins too narrow."
            ));
        }
        warnings
    }

    /// After the last opening comes the first again.
    pub(super) fn opening(&self, index: usize) -> Record<G> {
        let Opening { position, moves, .. } = &self.openings[index % self.len()];
        let start = G::from_position_text(&self.positions[position.clone()], &self.settings);
        let mut record = Record::new(start.expect("it was read when it was added"));
        self.moves[moves.clone()].iter().for_each(|&played| record.play(played));
        record
    }
}

/// Leaves out the move counters that end a FEN, so that transpositions are alike.
pub(super) fn position_key<G: Game>(game: &G) -> u64 {
    let text = game.position_text();
    let mut hasher = DefaultHasher::new();
    let is_counter = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    text.rsplit(' ').skip_while(is_counter).for_each(|word| word.hash(&mut hasher));
    hasher.finish()
}
