//! Making the evaluations better: self-play, the games it stores, and learning from them.

pub(crate) mod data;
pub(crate) mod fit;
pub(crate) mod import;
pub(crate) mod ladder;
pub(crate) mod network;
pub(crate) mod openings;
pub(crate) mod selfplay;
pub(crate) mod summary;
pub(crate) mod wdl;
