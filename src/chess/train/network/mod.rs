//! Training a network on stored games. `docs/network.md` describes the method.

mod batch;
mod calibration;
mod check;
mod checkpoint;
mod curve;
mod data_set;
mod ensemble;
mod example;
mod gradient;
mod growth;
mod imitation;
mod loss;
mod optimiser;
mod parameters;
mod pipeline;
mod recipe;
mod store;
mod targets;
#[cfg(test)]
mod tests;
mod training;

pub(crate) use check::Check;
pub(crate) use checkpoint::Checkpoint;
pub(crate) use curve::loss_curve;
pub(crate) use data_set::DataSet;
pub(crate) use ensemble::Teacher;
pub(crate) use loss::Huber;
pub(crate) use pipeline::ChessPipeline;
pub(crate) use recipe::Recipe;
pub(crate) use training::{Losses, Training};

use super::data::DataError;
use crate::chess::eval::nnue::{NetworkError, Shape};

/// Why training cannot start or go on.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TrainingError {
    #[error(transparent)]
    Data(#[from] DataError),
    #[error(transparent)]
    Network(#[from] NetworkError),
    #[error(
        "too few games: {training} positions to train on and {held_out} held out, and both are needed; \
         play more games, or hold out a larger share with a smaller --hold-out"
    )]
    TooFewGames { training: usize, held_out: usize },
    #[error("the positions do not fit in memory; there was room for {0}")]
    Memory(usize),
    #[error("a network of {0} cannot be narrowed to {1} hidden units")]
    Narrowing(Shape, usize),
    #[error("a network cannot lose its threat inputs; start one with --from-scratch")]
    LosingThreats,
    #[error(
        "the checkpoint was made from other games or teachers; list the same files in the same order, \
         and each teacher with the same weight"
    )]
    OtherGames,
}
