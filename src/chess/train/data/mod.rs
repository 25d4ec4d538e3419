//! Files of self-play games. docs/self-play.md gives their layout.
//!
//! Whole games are stored, so that the choice of positions to learn from can change later.

mod audit;
mod reader;
mod record;
#[cfg(test)]
pub(crate) mod samples;
#[cfg(test)]
mod tests;
mod writer;

use std::io;
use std::path::{Path, PathBuf};

use crate::chess::board::{Color, Move, Position};
use crate::chess::eval::wdl_model::WdlModel;
pub(crate) use audit::Audit;
pub(crate) use reader::{Reader, holds_games, read_games};
pub(crate) use writer::Writer;

/// The stored score of a forced mate by White, at any distance.
pub(crate) const MATE_SCORE: i16 = 32_000;

/// One finished game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StoredGame {
    pub origin: Origin,
    /// The position after the random opening.
    pub start: Position,
    /// Legal moves, at most `u16::MAX` of them.
    pub moves: Vec<ScoredMove>,
    pub result: GameResult,
}

/// What decided a game's opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Origin {
    pub seed: u64,
    /// Its place among the games of that seed.
    pub number: u64,
}

/// A move, and the score of the search that chose it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ScoredMove {
    pub played: Move,
    /// Centipawns for White, or [`MATE_SCORE`] with either sign.
    pub score: i16,
}

/// How a game ended. Each is numbered by White's half points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameResult {
    BlackWins = 0,
    Draw = 1,
    WhiteWins = 2,
}

/// A position of a stored game, and what the search made of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub position: Position,
    pub played: Move,
    /// Centipawns for White, or [`MATE_SCORE`] with either sign.
    pub score: i16,
}

impl StoredGame {
    /// Every position in which a move was played.
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        self.moves.iter().scan(self.start, |next, &ScoredMove { played, score }| {
            let position = std::mem::replace(next, next.after(played));
            Some(Sample { position, played, score })
        })
    }

    /// The positions that are worth learning from.
    pub fn kept_samples(&self) -> impl Iterator<Item = Sample> {
        self.samples().filter(Sample::is_kept)
    }

    /// Whether this is among the games, about one in `one_in`, that are held out for validation.
    /// The start alone decides, so a game stays on its side however files are listed or joined.
    pub fn is_held_out(&self, one_in: u32) -> bool {
        self.start.key().0.is_multiple_of(one_in.into())
    }
}

impl Origin {
    /// A random generator seeded by the origin. Different origins give unrelated streams.
    pub fn rng(self) -> fastrand::Rng {
        let scrambled = |number| fastrand::Rng::with_seed(number).u64(..);
        fastrand::Rng::with_seed(scrambled(scrambled(self.seed) ^ self.number))
    }
}

impl GameResult {
    pub fn win_for(color: Color) -> Self {
        [Self::WhiteWins, Self::BlackWins][color]
    }

    /// What a score for White says that the result will most likely be.
    pub fn likeliest(position: &Position, white_score: i16) -> Self {
        match WdlModel::of(position).normalized(white_score.into()) {
            100.. => Self::WhiteWins,
            ..=-100 => Self::BlackWins,
            _ => Self::Draw,
        }
    }

    /// One for a win by White, a half for a draw and nothing for a loss.
    pub fn white_points(self) -> f32 {
        f32::from(self as u8) / 2.0
    }
}

impl Sample {
    /// Static evaluation is asked only about quiet positions, and cannot see a mate coming.
    pub fn is_kept(&self) -> bool {
        !self.position.in_check()
            && !self.position.is_noisy(self.played)
            && self.score.unsigned_abs() < MATE_SCORE.unsigned_abs()
    }
}

/// Why a file of games cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub(crate) struct DataError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is not a file of Matchbox self-play games")]
    Foreign,
    #[error("it has format version {0}, and this release reads version {v}", v = record::VERSION)]
    Version(u32),
    #[error("the game at byte {offset} is damaged ({damage}); the bytes before it are sound")]
    Damaged { offset: u64, damage: record::Damage },
    #[error("another process is adding games to it; give each process a file of its own")]
    InUse,
}

impl DataError {
    fn new(path: &Path, fault: impl Into<Fault>) -> Self {
        Self { path: path.to_owned(), fault: fault.into() }
    }
}
