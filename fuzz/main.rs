//! Hands libFuzzer's inputs to the target that `FUZZ_TARGET` names. Start it with `fuzz/run`.

#![no_main]

use std::path::Path;
use std::{env, fs, process};

use matchbox::fuzzing::{TARGETS, Target};
use once_cell::sync::Lazy;

static TARGET: Lazy<&Target> = Lazy::new(|| {
    let name = env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| {
        eprintln!("Name one of: {}", TARGETS.map(|target| target.name).join(" "));
        process::exit(2)
    })
});

/// Puts the seeds where `fuzz/run` has libFuzzer look for them.
fn plant_seeds() {
    let corpus = Path::new("corpus").join(TARGET.name);
    fs::create_dir_all(&corpus).expect("a folder for the corpus");
    for (number, seed) in (TARGET.seeds)().into_iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed).expect("a file for a seed");
    }
}

libfuzzer_sys::fuzz_target!(init: plant_seeds(), |input: &[u8]| {
    (TARGET.try_input)(input);
});
