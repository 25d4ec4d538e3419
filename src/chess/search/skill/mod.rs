//! Skill levels (`UCI_Elo`, `Skill Level`): the ordinary search, with few nodes and with noise.
//!
//! The search knows nothing of this folder. It meets the noise through [`super::noise::Noise`].

mod ladder;
mod limited_searcher;
mod skill_noise;

pub(crate) use ladder::{Handicap, Ladder};
pub(crate) use limited_searcher::{LimitedSearcher, Turn};
