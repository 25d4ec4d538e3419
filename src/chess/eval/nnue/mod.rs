//! An efficiently updated neural network.
//!
//! Each side has an accumulator: the sum of one row of weights per piece, as that side sees the
//! board. A move changes two to four rows, so the sums are updated instead of being made afresh.
//! The evaluation is a weighted sum of the clipped squares of both accumulators.

mod accumulators;
mod built_in;
mod explain;
mod features;
mod file;
mod network;
mod refresh;
mod shape;
#[cfg(test)]
mod tests;

pub(crate) use accumulators::Accumulators;
pub(crate) use features::{FEATURES, Feature, View};
pub(crate) use file::NetworkError;
pub(crate) use network::{Network, Weights};
pub(crate) use shape::Shape;
