//! The key under which a Polyglot book files a position.

use once_cell::sync::Lazy;

use crate::chess::Chess;
use crate::chess::board::{Color, Role};

/// Where each kind of number starts, after those for the pieces.
const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;

static NUMBERS: Lazy<Vec<u64>> = Lazy::new(|| {
    let lines = include_str!("../../../tables/polyglot.txt").lines();
    let words = lines.filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
    words.map(|word| u64::from_str_radix(word, 16).expect("the table is hexadecimal")).collect()
});

pub(super) fn key(game: &Chess) -> u64 {
    let position = game.position();
    let mut features = Vec::new();
    for color in Color::ALL {
        for role in Role::ALL {
            let kind = 2 * role as usize + usize::from(color == Color::White);
            features.extend(
                position.pieces(color, role).into_iter().map(|square| 64 * kind + square as usize),
            );
        }
        for rook in position.castling_rooks() & position.color(color) {
            features.push(CASTLING + 2 * color as usize + usize::from(rook < position.king(color)));
        }
    }
    // The format counts a double step beside an enemy pawn even where the capture is illegal.
    let ours = position.pieces(position.side_to_move(), Role::Pawn);
    let beside_ours = game.double_step().filter(|&pawn| (ours.west() | ours.east()).contains(pawn));
    let passed = position.en_passant().or(beside_ours);
    features.extend(passed.map(|square| EN_PASSANT + square.file() as usize));
    features.extend((position.side_to_move() == Color::White).then_some(WHITE_TO_MOVE));
    features.into_iter().fold(0, |key, feature| key ^ NUMBERS[feature])
}
