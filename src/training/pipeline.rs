//! What the training loop needs from a game.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::window::Window;

/// One game's self-play, trainer and matches. Each works on the threads of the current rayon pool.
pub(crate) trait Pipeline: Send + Sync {
    type Network: Send + Sync;
    /// One position, and what to learn from it.
    type Example: Send + Sync;

    const GAME: &'static str;
    const NETWORK_EXTENSION: &'static str;
    const GAMES_EXTENSION: &'static str;
    const SCHEDULE: Schedule;

    fn built_in() -> Arc<Self::Network>;

    fn load(path: &Path) -> Result<Self::Network>;

    fn to_bytes(network: &Self::Network) -> Vec<u8>;

    /// Adds games to a file. `go_on` is told each one's number of examples, and says when to stop.
    fn self_play(
        &self,
        network: &Arc<Self::Network>,
        path: &Path,
        seed: u64,
        go_on: &(dyn Fn(u64) -> bool + Sync),
    ) -> Result<()>;

    /// Hands over the examples of some games of a file, which may be cut off or still growing.
    /// `on_game` says whether to go on.
    fn read(
        &self,
        path: &Path,
        games: Range<u64>,
        on_game: &mut dyn FnMut(Side, Vec<Self::Example>) -> bool,
    ) -> Result<()>;

    /// Trains on from `network`. There is no result if the job is stopped.
    fn train(
        &mut self,
        network: &Arc<Self::Network>,
        job: &TrainingJob<'_, Self::Example>,
    ) -> Result<Option<Arc<Self::Network>>>;

    /// The mean loss on some examples, of which there is at least one.
    fn loss(&self, network: &Self::Network, examples: &[&Self::Example]) -> f32;

    /// The first network's half points from two games, played from one opening with the colours
    /// swapped. A slower network gets fewer nodes, as it would on a clock.
    fn play_pair(&self, networks: [&Arc<Self::Network>; 2], seed: u64) -> Result<usize>;
}

/// Which side of the split a game is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Training,
    HeldOut,
}

/// How the loop shares its time among playing, training and testing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    /// The new positions of one generation.
    pub positions: u64,
    /// The most positions to train on.
    pub window: u64,
    /// The examples that are drawn for each new position.
    pub reuse: u64,
    /// Generations from one gating match to the next.
    pub test_every: usize,
    /// The most game pairs in a match.
    pub test_pairs: u64,
}

/// One generation's training.
pub(crate) struct TrainingJob<'a, E> {
    pub window: &'a Window<E>,
    /// How many examples to draw from it.
    pub examples: u64,
    pub seed: u64,
    /// Is told of the examples since its last call, and says whether to go on.
    pub go_on: &'a (dyn Fn(u64) -> bool + Sync),
}

impl<E> TrainingJob<'_, E> {
    /// The learning rate for this window, given the one for a window of `full` positions.
    ///
    /// A network knows far more games than a new folder holds. Small steps keep it from trading
    /// that knowledge for the accidents of those few.
    pub fn rate(&self, full_rate: f32, full: u64) -> f32 {
        full_rate * (self.window.len() as f32 / full as f32).min(1.0).sqrt()
    }
}
