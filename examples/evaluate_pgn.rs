//! Prints the score, chances and best line of each position in a PGN file, which may be compressed.
//!
//! `cargo run --release --example evaluate_pgn -- FILE`. With no file, it takes a game of its own.

use std::fs::File;
use std::io::{self, Read, Write};

use matchbox::chess::{self, Chess, Move};
use matchbox::game::{Evaluation, Game, Limits, PlayerError};

const SAMPLE: &str = r#"[White "Hasty"] [Black "Patient"] 1. f3 e5 2. g4 Qh4# 0-1"#;

fn main() -> Result<(), PlayerError> {
    match std::env::args_os().nth(1) {
        Some(path) => evaluate(File::open(path)?, &mut io::stdout()),
        None => evaluate(SAMPLE.as_bytes(), &mut io::stdout()),
    }
}

fn evaluate(pgn: impl Read, out: &mut impl Write) -> Result<(), PlayerError> {
    let mut engine = chess::engine();
    engine.set_option("UCI_ShowWDL", "true")?;
    let mut limits = Limits::default();
    limits.nodes = Some(20_000);

    for game in chess::read_pgn(pgn)? {
        let game = game?;
        let [white, black] = ["White", "Black"].map(|name| game.tag(name).unwrap_or("?"));
        writeln!(out, "{white} - {black}: ply, side to move, its score and W/D/L, best line")?;
        engine.new_game()?;
        for ply in 0..=game.plies() {
            let record = game.record_at(ply);
            let now = record.current();
            if now.legal_moves().is_empty() {
                break;
            }
            let line = &engine.analyse(&record, limits)?.lines[0];
            let chances = line.chances.ok_or("the engine gave no chances")?;
            let chances = format!("{}/{}/{}", chances.win, chances.draw, chances.loss);
            let (side, score) = (now.position().side_to_move(), score_text(line.evaluation));
            writeln!(out, "{ply:3} {side} {score:>6} {chances:>12}  {}", san(now, &line.moves))?;
        }
    }
    Ok(())
}

fn score_text(evaluation: Evaluation) -> String {
    match evaluation {
        Evaluation::Centipawns(score) => format!("{:+.2}", f64::from(score) / 100.0),
        Evaluation::WinIn(plies) => format!("#{}", plies.div_ceil(2)),
        Evaluation::LossIn(plies) => format!("#-{}", plies / 2),
        _ => "?".to_owned(),
    }
}

fn san(start: &Chess, line: &[Move]) -> String {
    let (mut game, mut texts) = (start.clone(), Vec::new());
    for &played in line {
        texts.push(game.san(played));
        game.play(played);
    }
    texts.join(" ")
}

#[test]
fn the_sample_ends_in_a_mate_that_is_seen() {
    let mut out = Vec::new();
    evaluate(SAMPLE.as_bytes(), &mut out).unwrap();
    let out = String::from_utf8(out).unwrap();
    let lines: Vec<_> = out.lines().collect();
    assert!(lines.len() == 5 && lines[0].starts_with("Hasty - Patient"), "{out}");
    assert!(lines[4].split_whitespace().eq(["3", "Black", "#1", "1000/0/0", "Qh4#"]), "{out}");
}
