//! A fixed set of searches. Their node count changes only if the search or evaluation does.

use std::time::{Duration, Instant};

use super::{Chess, Position};
use crate::game::{Limits, Player, PlayerError, Record, Request};

pub(crate) const DEFAULT_DEPTH: u32 = 15;

/// Openings, middlegames and endings, with and without castling rights, and one of Chess960.
const POSITIONS: [&str; 16] = [
    super::board::START_FEN,
    "r1bqk2r/2ppbppp/p1n2n2/1p2p3/4P3/1B3N2/PPPP1PPP/RNBQR1K1 b kq - 1 7",
    "rn1qk2r/1p2bppp/p2pbn2/4p3/4P3/1NN1BP2/PPPQ2PP/R3KB1R b KQkq - 2 9",
    "r1bq1rk1/ppp1npbp/3p1np1/3Pp3/2P1P3/2N2N2/PP2BPPP/R1BQ1RK1 w - - 1 9",
    "r1bqrnk1/pp2bppp/2p2n2/3p2B1/3P4/2NBP3/PPQ1NPPP/R4RK1 w - - 8 11",
    "r1b1k2r/ppq1nppp/2n1p3/2ppP3/3P2Q1/P1P2N2/2P2PPP/R1B1KB1R w KQkq - 5 9",
    "2rq1rk1/pp1bppb1/3p1np1/4n2p/3NP2P/1BN1BP2/PPPQ2P1/2KR3R w - - 0 13",
    "2r2rk1/1b2qppp/p3pn2/1p6/3N4/P1N1P3/1P2QPPP/2RR2K1 w - - 2 19",
    "3r2k1/p4pp1/1pq1p2p/8/2PP4/P3Q1P1/5P1P/3R2K1 b - - 1 28",
    "r4rk1/5pbp/1qp3p1/p2nP3/1p1P1B2/1B3Q1P/P4PP1/3R1RK1 w - - 0 24",
    "8/5pk1/r5p1/P6p/7P/6P1/5PK1/R7 w - - 3 42",
    "8/2k2p2/1p2p1p1/pP1nP2p/P2K3P/5PP1/3B4/8 w - - 5 39",
    "8/pp3k2/2p3p1/3p1p1p/3P1P1P/2P3P1/PP3K2/8 w - - 0 31",
    "6k1/5p2/6pQ/8/3q3P/6P1/5PK1/8 b - - 4 47",
    "8/8/4k3/3r4/8/2B1K3/5R2/8 w - - 10 61",
    "nrbkqbrn/pppppppp/8/8/8/8/PPPPPPPP/NRBKQBRN w GBgb - 0 1",
];

/// The work of one search.
pub(crate) struct Lap {
    pub fen: &'static str,
    pub nodes: u64,
    pub time: Duration,
}

/// Searches each position afresh, as the iterator is advanced.
pub(crate) fn laps(
    player: &mut dyn Player<Chess>,
    depth: u32,
) -> impl Iterator<Item = Result<Lap, PlayerError>> {
    POSITIONS.into_iter().map(move |fen| {
        let record = Record::new(Chess::new(fen.parse::<Position>()?, false));
        let limits = Limits { depth: Some(depth), ..Limits::default() };
        player.new_game()?;
        let (started, mut nodes) = (Instant::now(), 0);
        player.choose(&Request::new(&record, limits), &mut |report| nodes = report.nodes)?;
        Ok(Lap { fen, nodes, time: started.elapsed() })
    })
}
