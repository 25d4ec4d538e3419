//! Reviews whole games: each move's chances and judgement, and what they add up to.
//!
//! [`turn::turns`] lists a tree's moves, a [`Reviewer`] judges them one at a time, and [`GameReview`] sums
//! them up. That needs neither threads nor files, and may be stopped at any moment. [`Pool`] does
//! the same on several cores, with the same results. The rest turns reviews into text, JSON, HTML
//! and notes in the tree, or adds them up for one player.

mod annotate;
mod document;
mod game;
mod graph;
mod habits;
mod html;
pub(crate) mod json;
mod judgement;
mod moves;
mod pool;
mod reviewer;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod turn;

pub(crate) use document::Document;
pub(crate) use game::GameReview;
pub(crate) use habits::Habits;
pub(crate) use pool::Pool;
pub(crate) use reviewer::Reviewer;
pub(crate) use turn::numbered_moves;
#[cfg(feature = "web")]
pub(crate) use turn::turns;
