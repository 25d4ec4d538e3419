//! What the WebAssembly module exports. It is to the static site what `cli` is to the program.
//!
//! `no_mangle` is safe here, because nothing else in the module has a symbol of these names.

use crate::catalog;
use crate::web::{Games, Worker};

/// Makes the worker's state, which lasts as long as the module. WebAssembly has no source of
/// randomness, so every generator descends from `seed`.
#[unsafe(no_mangle)]
extern "C" fn open(seed: u64) -> Box<Worker> {
    fastrand::seed(seed);
    let mut games = Games::default();
    catalog::for_each_game(&mut games);
    Box::new(Worker::new(games))
}

#[unsafe(no_mangle)]
extern "C" fn welcome(worker: &Worker) {
    worker.welcome();
}

/// # Safety
/// As for [`Worker::receive`].
#[unsafe(no_mangle)]
unsafe extern "C" fn receive(worker: &mut Worker, length: usize) {
    // SAFETY: the caller vouches for the length.
    unsafe { worker.receive(length) }
}
