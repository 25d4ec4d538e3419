//! Varied positions for tests.

use fastrand::Rng;

use super::{Move, MoveKind, Position};

/// Starts that soon lead to castling, en passant and promotion, in both kinds of chess.
const STARTS: [&str; 7] = [
    super::START_FEN,
    "r3k2r/pp1q1ppp/2n1bn2/2bpp3/2BPP3/2N1BN2/PPQ2PPP/R3K2R w KQkq - 0 9",
    "r3k2r/1P1p1pP1/8/2P1P3/2p1p3/8/1p1P1Pp1/R3K2R w KQkq - 0 30",
    "8/1p1p1p2/8/K1P1P2r/R1p1p2k/8/1P1P1P2/8 w - - 0 40",
    "1rk3r1/pp1q1ppp/2nb4/8/8/2NB4/PP1Q1PPP/1RK3R1 w GBgb - 0 12",
    "q1r3kr/1p3ppp/8/8/8/8/1P3PPP/Q1R3KR b HChc - 0 15",
    "rk1r4/ppp4p/5b2/8/8/5B2/PPP4P/RK1R4 w DAda - 0 20",
];

/// Seeded random games, as each position with the move played in it. Rare moves are favoured.
pub(crate) fn random_games(seed: u64, count: usize) -> Vec<Vec<(Position, Move)>> {
    let mut random = Rng::with_seed(seed);
    let play_out = |start: &&str| {
        let mut position: Position = start.parse().unwrap();
        let mut game = Vec::new();
        while game.len() < 100 {
            let mut moves = position.legal_moves().to_vec();
            random.shuffle(&mut moves);
            let rare = moves.iter().find(|legal_move| legal_move.kind() != MoveKind::Normal);
            let Some(&chosen) = rare.filter(|_| random.bool()).or(moves.first()) else { break };
            game.push((position, chosen));
            position = position.after(chosen);
        }
        game
    };
    STARTS.iter().cycle().take(count).map(play_out).collect()
}

/// The positions of [`random_games`], each of which has a legal move.
pub(crate) fn random_positions(seed: u64, games: usize) -> Vec<Position> {
    random_games(seed, games).into_iter().flatten().map(|(position, _)| position).collect()
}
