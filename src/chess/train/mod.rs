//! Training for chess: self-play and its data, Texel tuning, the NNUE trainer and calibration.

pub(crate) mod data;
pub(crate) mod fit;
pub(crate) mod import;
pub(crate) mod ladder;
pub(crate) mod network;
pub(crate) mod openings;
pub(crate) mod selfplay;
pub(crate) mod starts;
pub(crate) mod summary;
pub(crate) mod wdl;
