//! Move generation: one thread, no hash table, and the last ply counted in bulk.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use cozy_chess::{Board, Piece, Rank};

use crate::best_rates;
use crate::engine::Engine;

/// The usual test positions, from the Chess Programming Wiki.
pub const POSITIONS: [(&str, &str, u32); 4] = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    ("rook ending", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
    ("middlegame", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 5),
];

pub fn compare(plain: &Path, native: &Path) -> Result<()> {
    let (mut plain, mut native) = (Engine::start(plain, &[])?, Engine::start(native, &[])?);
    println!("Perft, M leaves/s    plain   native  cozy-chess  plain/cozy  plain/native");
    for (name, fen, depth) in POSITIONS {
        let board: Board = fen.parse().map_err(|error| anyhow!("{fen}: {error:?}"))?;
        let leaves = peer_leaves(&board, depth);
        let rate = |count: &mut dyn FnMut() -> Result<u64>| {
            let started = Instant::now();
            ensure!(count()? == leaves, "the counts for {name} differ");
            Ok(leaves as f64 / started.elapsed().as_secs_f64() / 1e6)
        };
        let [ours, tuned, peer] = best_rates([
            &mut || rate(&mut || own_leaves(&mut plain, fen, depth)),
            &mut || rate(&mut || own_leaves(&mut native, fen, depth)),
            &mut || rate(&mut || Ok(peer_leaves(std::hint::black_box(&board), depth))),
        ])?;
        let (lead, kept) = (ours / peer, ours / tuned);
        println!("  {name:<16}{ours:>8.0}{tuned:>9.0}{peer:>12.0}{lead:>12.2}{kept:>14.2}");
    }
    Ok(())
}

pub fn own_leaves(engine: &mut Engine, fen: &str, depth: u32) -> Result<u64> {
    let answer = engine.ask(&format!("position fen {fen}\ngo perft {depth}"), " nodes")?;
    Ok(answer.last().and_then(|line| line.split(' ').next()).context("no count")?.parse()?)
}

fn peer_leaves(board: &Board, depth: u32) -> u64 {
    let mut total = 0;
    if depth == 1 {
        let last_ranks = Rank::First.bitboard() | Rank::Eighth.bitboard();
        board.generate_moves(|moves| {
            let promotions =
                if moves.piece == Piece::Pawn { (moves.to & last_ranks).len() } else { 0 };
            total += u64::from(moves.to.len() + 3 * promotions);
            false
        });
    } else {
        board.generate_moves(|moves| {
            for legal_move in moves {
                let mut child = board.clone();
                child.play_unchecked(legal_move);
                total += peer_leaves(&child, depth - 1);
            }
            false
        });
    }
    total
}
