//! One build beside an earlier one.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::engine::Engine;
use crate::{best_rates, perft, search};

const SELF_PLAY_GAMES: &str = "200";
/// A position with a larger lead, in centipawns, teaches next to nothing.
const DECIDED: i32 = 700;

/// `NETWORK` may name a network for both, where their own differ.
pub fn compare(this: &Path, base: &Path) -> Result<()> {
    let network = std::env::var("NETWORK").ok();
    let options: Vec<_> = network.iter().map(|path| ("EvalFile", path.as_str())).collect();
    println!("{:<40}{:>8}{:>8}{:>8}", "", "this", "base", "ratio");
    let row = |name: &str, rate: &dyn Fn(&Path) -> Result<f64>| -> Result<()> {
        let [ours, theirs] = best_rates([&mut || rate(this), &mut || rate(base)])?;
        println!("{name:<40}{ours:>8.2}{theirs:>8.2}{:>8.2}", ours / theirs);
        Ok(())
    };
    row("Perft, M leaves/s", &perft_speed)?;
    row("Search, M nodes/s", &|program| search::speed(&mut Engine::start(program, &options)?))?;
    row("The same on the baseline path", &|program| {
        let mut command = Command::new(program);
        search::speed(&mut Engine::from_command(command.env("MATCHBOX_CPU", "baseline"), &options)?)
    })?;
    row("Self-play, k undecided positions/s", &|program| self_play(program, network.as_deref()))
}

fn perft_speed(program: &Path) -> Result<f64> {
    let (mut engine, started, mut leaves) = (Engine::start(program, &[])?, Instant::now(), 0);
    for (_, fen, depth) in perft::POSITIONS {
        leaves += perft::own_leaves(&mut engine, fen, depth)?;
    }
    Ok(leaves as f64 / started.elapsed().as_secs_f64() / 1e6)
}

fn self_play(program: &Path, network: Option<&str>) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    let [games, text] = ["games", "text"].map(|name| folder.path().join(name));
    let mut play = Command::new(program);
    play.args("train selfplay --nodes 40 --opening-limit 400 --chess960 10 --threads 1".split(' '));
    play.args(["--seed", "1", "--games", SELF_PLAY_GAMES, "--out"]).arg(&games);
    play.args(network.iter().flat_map(|path| ["--network", path]));
    let started = Instant::now();
    ensure!(play.output()?.status.success(), "{} cannot play", program.display());
    let seconds = started.elapsed().as_secs_f64();

    let mut export = Command::new(program);
    export.args(["train", "export"]).arg(&games).arg("--out").arg(&text);
    ensure!(export.output()?.status.success(), "{} cannot export its games", program.display());
    let score = |line: &str| line.split(" | ").nth(1)?.parse::<i32>().ok();
    let lines = std::fs::read_to_string(text)?;
    let undecided = lines.lines().filter_map(score).filter(|score| score.abs() < DECIDED).count();
    Ok(undecided as f64 / seconds / 1000.0)
}
