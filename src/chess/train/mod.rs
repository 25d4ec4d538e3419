//! Making the evaluations better: self-play, the games it stores, and learning from them.

pub(crate) mod data;
pub(crate) mod network;
