//! NNUE: an efficiently updatable neural network.
//!
//! Each side has an accumulator: the sum of one row of weights per piece, from that side's
//! perspective. A move changes two to four rows, so the sums are updated instead of being made
//! afresh. The evaluation is a weighted sum of the SCReLU (squared clipped ReLU) of both.
//! A few hidden units also get [`threats`], which are found afresh each time.

mod accumulators;
mod built_in;
mod explain;
mod features;
mod file;
mod network;
mod pieces;
mod refresh;
mod shape;
#[cfg(test)]
mod tests;
mod threats;

pub(crate) use accumulators::Accumulators;
pub(crate) use features::{FEATURES, Feature, Perspective};
pub(crate) use file::NetworkError;
pub(crate) use network::{Network, Weights};
pub(crate) use pieces::Pieces;
pub(crate) use shape::Shape;
pub(crate) use threats::{THREAT_LINES, THREAT_ROWS, THREAT_UNITS, Threats};
