//! NNUE: an efficiently updatable neural network.
//!
//! Each side has an accumulator: the sum of one row of weights per piece, from that side's
//! perspective. A move changes two to four rows, so the sums are updated instead of being made
//! afresh. The evaluation is a weighted sum of the SCReLU (squared clipped ReLU) of both.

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
pub(crate) use features::{FEATURES, Feature, Perspective};
pub(crate) use file::NetworkError;
pub(crate) use network::{Network, Weights};
pub(crate) use shape::Shape;
