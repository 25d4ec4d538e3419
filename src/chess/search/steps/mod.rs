//! The algorithm: the methods of [`Search`](super::thread::Search), in a file for each subject.
//! Start at [`iterative_deepening`] for the root, and at [`alpha_beta`] for a node.

mod alpha_beta;
mod aspiration;
mod extensions;
mod history_updates;
mod iterative_deepening;
mod mates;
mod move_loop;
mod noise_hooks;
mod pruning;
mod qsearch;
mod reductions;
mod reporting;
mod static_eval;
mod tablebase_probe;
mod tt_access;
