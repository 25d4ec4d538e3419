//! The policy and value network: a small convolutional ResNet, for a board of any size.
//!
//! `network` is its shape and its weights as they are learned, and `quantised` the same in integers.
//! `inference` runs those on the `features` of a position, laid out by a `frame`.

pub(super) mod channels;
pub(super) mod features;
mod file;
pub(super) mod frame;
mod inference;
pub(super) mod network;
pub(super) mod quantised;
mod situation;
#[cfg(test)]
mod tests;

pub(crate) use file::Weights;
pub(super) use frame::Rotation;
pub(super) use inference::{Activations, log_odds, softmax};
pub(super) use situation::Situation;
