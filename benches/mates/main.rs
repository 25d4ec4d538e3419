//! Forced mates found in a tenth of a second, beside Stockfish in one run.
//!
//! `cargo bench --bench mates -- FILE` reads an EPD file that gives each position's shortest mate,
//! as `bm #7;` or `dm 7;`.

#[expect(dead_code, reason = "it also serves the other benchmark")]
#[path = "../speed/engine.rs"]
mod engine;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use engine::{Engine, number_after};

const MILLISECONDS: u32 = 100;

struct Problem {
    fen: String,
    moves: f64,
}

#[derive(Default)]
struct Tally {
    found: u32,
    shortest: u32,
    /// Mates that are announced too soon, or for the wrong side.
    false_claims: u32,
}

fn main() -> Result<()> {
    let Some(path) = std::env::args().skip(1).find(|argument| !argument.starts_with("--")) else {
        println!("Skipped the mates: name an EPD file of them.");
        return Ok(());
    };
    let problems = read_problems(&path)?;
    let stockfish =
        std::env::var_os("STOCKFISH").map_or("/usr/games/stockfish".into(), PathBuf::from);
    let mut contestants = Vec::new();
    for (name, program) in
        [("Matchbox", env!("CARGO_BIN_EXE_CHESS").into()), ("Stockfish", stockfish)]
    {
        contestants.push((name, Engine::start(&program, &[])?, Tally::default()));
    }
    for problem in &problems {
        for (name, engine, tally) in &mut contestants {
            match announced_mate(engine, &problem.fen)? {
                Some(moves) if moves < problem.moves => {
                    println!("{name} claims mate in {moves}: {}", problem.fen);
                    tally.false_claims += 1;
                }
                Some(moves) => {
                    tally.found += 1;
                    tally.shortest += u32::from(moves == problem.moves);
                }
                None => {}
            }
        }
    }
    println!("Of {:<6} mates found  shortest  false", problems.len());
    for (name, _, Tally { found, shortest, false_claims }) in contestants {
        println!("  {name:<10}{found:>9}{shortest:>10}{false_claims:>7}");
    }
    Ok(())
}

fn read_problems(path: &str) -> Result<Vec<Problem>> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {path}"))?;
    let text = String::from_utf8_lossy(&bytes).replace(['\u{feff}', '#', ';'], " ");
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut problems = Vec::new();
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let moves = (number_after(line, "dm").or_else(|| number_after(line, "bm")))
            .filter(|&moves| moves >= 1.0)
            .with_context(|| format!("{path}, line {number}: no 'bm #N;' or 'dm N;' above zero"))?;
        let fields: Vec<_> = line.split_whitespace().take(4).collect();
        problems.push(Problem { fen: format!("{} 0 1", fields.join(" ")), moves });
    }
    ensure!(!problems.is_empty(), "{path} has no positions");
    Ok(problems)
}

/// The moves to mate in the engine's last score, if that is a mate.
fn announced_mate(engine: &mut Engine, fen: &str) -> Result<Option<f64>> {
    engine.ask("ucinewgame\nisready", "readyok")?;
    let answer =
        engine.ask(&format!("position fen {fen}\ngo movetime {MILLISECONDS}"), "bestmove")?;
    let last_score = answer.iter().rfind(|line| line.contains(" score "));
    Ok(last_score.and_then(|line| number_after(line, "mate")))
}
