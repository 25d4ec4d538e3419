//! What a user should hear about the games that a command has read.

use std::collections::HashSet;

use super::{Origin, Reader, StoredGame};
use crate::chess::board::Key;

/// Notices repeated games, and the unfinished ones that readers skip.
#[derive(Debug, Default)]
pub(crate) struct Audit {
    /// With another book or network, one origin gives another start.
    games: HashSet<(Origin, Key)>,
    repeats: u64,
    skips: Vec<String>,
}

impl Audit {
    pub fn add_game(&mut self, game: &StoredGame) {
        self.repeats += u64::from(!self.games.insert((game.origin, game.start.key())));
    }

    /// Takes a reader that has been read as far as it will be.
    pub fn add_file(&mut self, reader: &Reader) {
        for (place, bytes) in [
            ("has an unfinished game where files were joined", reader.skipped_bytes()),
            ("ends in an unfinished game", reader.cut_off_bytes()),
        ] {
            if bytes > 0 {
                let path = reader.path().display();
                self.skips.push(format!("{path} {place}; bytes skipped: {bytes}."));
            }
        }
    }

    pub fn seeds(&self) -> usize {
        self.games.iter().map(|(origin, _)| origin.seed).collect::<HashSet<_>>().len()
    }

    pub fn notes(&self) -> Vec<String> {
        let repeats = (self.repeats > 0).then(|| {
            format!(
                "Games that repeat the seed and number of another: {}.\n\
                 Is a file listed twice, or did two runs share a seed?",
                self.repeats
            )
        });
        repeats.into_iter().chain(self.skips.iter().cloned()).collect()
    }
}
