//! Search speed in opening positions, and the cost of starting.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};

use crate::best_rates;
use crate::engine::{Engine, number_after};

const MILLISECONDS: u32 = 500;

const OPENINGS: [&str; 4] = [
    "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7 f1e1 b7b5 a4b3 d7d6 c2c3 e8g8",
    "e2e4 c7c5 g1f3 d7d6 d2d4 c5d4 f3d4 g8f6 b1c3 a7a6 c1e3 e7e5 d4b3 c8e6 f2f3 f8e7",
    "d2d4 d7d5 c2c4 e7e6 b1c3 g8f6 c4d5 e6d5 c1g5 c7c6 e2e3 f8e7 f1d3 b8d7 d1c2 e8g8",
    "d2d4 g8f6 c2c4 g7g6 b1c3 f8g7 e2e4 d7d6 g1f3 e8g8 f1e2 e7e5 e1g1 b8c6 d4d5 c6e7",
];

pub fn compare(plain: &Path, native: &Path) -> Result<()> {
    let program =
        std::env::var_os("ETHEREAL").map_or("/usr/games/ethereal-chess".into(), PathBuf::from);
    let mut ethereal = Engine::start(&program, &[])
        .inspect_err(|error| println!("\n{error}: install Ethereal, or set ETHEREAL to its path"))
        .ok();
    println!(
        "\nSearch, M nodes/s    plain   native    Ethereal  plain/Eth.  plain/native  2 threads/1"
    );
    for evaluator in ["nnue", "classical"] {
        let start = |program, threads| {
            Engine::start(program, &[("Evaluator", evaluator), ("Threads", threads)])
        };
        let (mut one, mut two, mut tuned) =
            (start(plain, "1")?, start(plain, "2")?, start(native, "1")?);
        let [ours, tuned, both, peer] = best_rates([
            &mut || speed(&mut one),
            &mut || speed(&mut tuned),
            &mut || speed(&mut two),
            &mut || ethereal.as_mut().map_or(Ok(0.0), speed),
        ])?;
        let lead =
            if peer > 0.0 { format!("{peer:>12.2}{:>12.2}", ours / peer) } else { " ".repeat(24) };
        let (kept, scaling) = (ours / tuned, both / ours);
        println!("  {evaluator:<16}{ours:>8.2}{tuned:>9.2}{lead}{kept:>14.2}{scaling:>13.2}");
    }
    Ok(())
}

/// Millions of nodes a second, by each search's last report of its own nodes and time.
pub fn speed(engine: &mut Engine) -> Result<f64> {
    let (mut nodes, mut milliseconds) = (0.0, 0.0);
    for moves in OPENINGS {
        engine.ask("ucinewgame\nisready", "readyok")?;
        let answer = engine.ask(
            &format!("position startpos moves {moves}\ngo movetime {MILLISECONDS}"),
            "bestmove",
        )?;
        let figures = |line: &String| number_after(line, "nodes").zip(number_after(line, "time"));
        let (searched, time) =
            answer.iter().rev().find_map(figures).context("no report of nodes")?;
        (nodes, milliseconds) = (nodes + searched, milliseconds + time);
    }
    Ok(nodes / milliseconds / 1000.0)
}

pub fn start_up(plain: &Path) -> Result<()> {
    let mut times = Vec::new();
    for _ in 0..21 {
        let started = Instant::now();
        let _ready = Engine::start(plain, &[])?;
        times.push(started.elapsed());
    }
    times.sort();
    println!("\nStart to readyok, median of {}: {:.1?}", times.len(), times[times.len() / 2]);

    let mut engine = Engine::start(plain, &[])?;
    speed(&mut engine)?;
    if let Some(megabytes) = engine.peak_megabytes() {
        println!("Peak memory after searching with the default settings: {megabytes:.0} MB");
    }
    Ok(())
}
