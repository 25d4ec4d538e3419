//! The chess search: iterative deepening over a principal variation search (PVS).
//!
//! Each layer imports only those listed after it:
//!
//! - [`skill`]: the limited levels.
//! - [`searcher`]: the entry point, which runs the threads of Lazy SMP.
//! - [`steps`]: the algorithm, from iterative deepening down to quiescence search.
//! - [`thread`]: one thread's state, on which the steps work.
//! - Its parts: [`tt`], [`movepick`], [`history`], [`correction_history`], [`stack`], [`pv`],
//!   [`root`], [`timeman`], [`stop`], [`tablebases`], [`mate_solver`], [`node`], [`task`],
//!   [`progress`], [`noise`], [`board_half`] and [`available_memory`].
//! - Numbers: [`score`], [`ply`], [`margins`], [`material_scale`] and [`tunables`].

mod available_memory;
mod board_half;
mod correction_history;
mod history;
mod margins;
mod mate_solver;
mod material_scale;
mod movepick;
mod node;
mod noise;
mod ply;
mod progress;
mod pv;
mod root;
mod score;
mod searcher;
mod skill;
mod stack;
mod steps;
mod stop;
mod tablebases;
mod task;
#[cfg(test)]
mod tests;
mod thread;
mod timeman;
mod tt;
pub(crate) mod tunables;

pub(crate) use progress::Progress;
pub(crate) use pv::{PvLine, SearchResult};
pub(crate) use searcher::Searcher;
pub(crate) use skill::{Handicap, Ladder, LimitedSearcher, Turn};
pub(crate) use task::{Purpose, Task};
pub(crate) use timeman::TimeManager;
pub(crate) use tt::{DEFAULT_MEGABYTES, MOST_MEGABYTES};

/// Plies still to search. At zero or below, quiescence search takes over.
type Depth = i32;
