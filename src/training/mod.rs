//! What the trainers of all games share: the training loop, and Adam.
//!
//! The loop is reinforcement learning by self-play. It plays games, trains on a [`window`] of the
//! recent ones, and promotes the candidate only if it passes the [`gating`] match against the best
//! network so far. A game supplies a [`Pipeline`]. `docs/training.md` is the manual.

mod adam;
mod file_part;
mod folder;
mod games;
mod gating;
mod history;
mod pipeline;
mod report;
mod run;
mod shuffle;
#[cfg(test)]
mod tests;
mod window;

pub(crate) use adam::{Adam, AdamStep};
pub(crate) use gating::FEWEST_PAIRS;
pub(crate) use pipeline::{Pipeline, Schedule, Side, TrainingJob};
pub(crate) use run::{Event, Loop, Task};
pub(crate) use shuffle::Shuffle;
