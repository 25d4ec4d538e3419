//! The chess search: iterative deepening over a selective alpha-beta.
//!
//! Read it from the outside in. [`searcher`] owns the table and the threads, [`deepening`] runs
//! one thread's iterations, and [`alpha_beta`] lists the steps taken at each node.

mod alpha_beta;
mod budget;
mod correction;
mod deepening;
mod endgame;
mod extend;
mod handicap;
mod history;
mod lapses;
mod learn;
mod margins;
mod merit;
mod move_loop;
mod node;
mod path;
mod picker;
mod progress;
mod prune;
mod quiescence;
mod ranking;
mod reduce;
mod room;
mod root;
mod score;
mod searcher;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod tunables;
mod watch;
mod worker;

pub(crate) use budget::Budget;
pub(crate) use handicap::{Handicap, Ladder, LimitedSearcher, Turn};
pub(crate) use progress::Progress;
pub(crate) use root::{Findings, Variation};
pub(crate) use searcher::{Searcher, Task};
pub(crate) use table::{DEFAULT_MEGABYTES, MOST_MEGABYTES};

/// Plies still to search. At zero or below only captures are followed.
type Depth = i32;
