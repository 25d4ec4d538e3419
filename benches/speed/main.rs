//! Matchbox's speed beside its peers, in one run. `make bench` builds what it needs and runs it.
//!
//! This program and the `CHESS` built with it are compiled for the local CPU. Its argument is the
//! plain `CHESS` under test. Contestants take turns, and each figure is the best of its rounds.
//! If `BASE` names an earlier `CHESS`, that takes the place of the peers.

mod earlier;
mod engine;
mod perft;
mod search;

use std::path::{Path, PathBuf};

use anyhow::Result;

const ROUNDS: usize = 5;

/// Something to time. It returns a rate, of which more is better.
type Contestant<'a> = &'a mut dyn FnMut() -> Result<f64>;

fn main() -> Result<()> {
    let native = Path::new(env!("CARGO_BIN_EXE_CHESS"));
    let argument = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let plain = argument.map_or(native.to_owned(), PathBuf::from);
    if let Some(base) = std::env::var_os("BASE") {
        return earlier::compare(&plain, Path::new(&base));
    }
    perft::compare(&plain, native)?;
    search::compare(&plain, native)?;
    search::start_up(&plain)
}

fn best_rates<const COUNT: usize>(
    mut contestants: [Contestant<'_>; COUNT],
) -> Result<[f64; COUNT]> {
    let mut best = [0.0; COUNT];
    for _ in 0..ROUNDS {
        for (best, contestant) in best.iter_mut().zip(&mut contestants) {
            *best = contestant()?.max(*best);
        }
    }
    Ok(best)
}
