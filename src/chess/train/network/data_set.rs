//! The positions of a run, all held in memory.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::ensemble::{self, Teacher};
use super::example::Example;
use super::imitation::detours;
use super::store::Store;
use super::{Recipe, TrainingError};
use crate::chess::eval::classical::Classical;
use crate::chess::train::data::{Audit, Reader, StoredGame};

/// The examples that some files give, with whole games held out.
#[derive(Default)]
pub(crate) struct DataSet {
    pub(super) training: Store,
    pub(super) held_out: Store,
    pub(super) sources: Sources,
    pub audit: Audit,
    classical: Classical,
    teachers: Vec<Teacher>,
}

/// Which games a data set was made from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sources {
    /// For each file. A run that resumes reads no further, so the files may grow meanwhile.
    pub(super) games: Vec<u64>,
    /// Of the teachers, and then of each game's origin and length, in order.
    pub(super) checksum: u32,
}

impl Sources {
    fn include(&mut self, numbers: &[u64]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.checksum);
        numbers.iter().for_each(|number| hasher.update(&number.to_le_bytes()));
        self.checksum = hasher.finalize();
    }
}

impl DataSet {
    /// Reads every game, or only those that `earlier` was made from. `on_game` is told of each.
    /// If there are `teachers`, they have a share in the targets.
    pub fn load(
        paths: &[PathBuf],
        recipe: &Recipe,
        teachers: Vec<Teacher>,
        earlier: Option<&Sources>,
        mut on_game: impl FnMut(),
    ) -> Result<Self, TrainingError> {
        let mut data = Self::default();
        teachers.iter().for_each(|teacher| data.sources.include(&[teacher.checksum().into()]));
        data.teachers = teachers;
        for (file, path) in paths.iter().enumerate() {
            let limit = earlier.map_or(u64::MAX, |it| it.games.get(file).copied().unwrap_or(0));
            let mut reader = Reader::open(path)?;
            let mut games = 0;
            while games < limit
                && let Some(game) = reader.next_game()?
            {
                data.add(&game, recipe)?;
                data.audit.add_game(&game);
                games += 1;
                on_game();
            }
            data.audit.add_file(&reader);
            data.sources.games.push(games);
        }
        if earlier.is_some_and(|earlier| *earlier != data.sources) {
            return Err(TrainingError::OtherGames);
        }
        match (data.training_positions(), data.held_out_positions()) {
            (1.., 1..) => Ok(data),
            (training, held_out) => Err(TrainingError::TooFewGames { training, held_out }),
        }
    }

    pub(super) fn add(&mut self, game: &StoredGame, recipe: &Recipe) -> Result<(), TrainingError> {
        let is_held_out = game.is_held_out(recipe.hold_out);
        let examples = if is_held_out { &mut self.held_out } else { &mut self.training };
        let found: Vec<_> = match recipe.imitate {
            0 => ensemble::examples(game, &mut self.teachers, recipe),
            // How the game went on says nothing of positions that it never reached.
            plies => (detours(game, plies, &mut self.classical).into_iter())
                .map(|sample| Example::new(&sample, recipe.expected_points(sample.score.into())))
                .collect(),
        };
        for example in found {
            examples.push(example).map_err(|_| TrainingError::Memory(examples.len()))?;
        }
        self.sources.include(&[game.origin.seed, game.origin.number, game.moves.len() as u64]);
        Ok(())
    }

    pub fn games(&self) -> u64 {
        self.sources.games.iter().sum()
    }

    pub fn training_positions(&self) -> usize {
        self.training.len()
    }

    pub fn held_out_positions(&self) -> usize {
        self.held_out.len()
    }
}
