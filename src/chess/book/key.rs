//! The key under which a Polyglot book files a position.

use once_cell::sync::Lazy;

use crate::chess::Chess;
use crate::chess::board::{Color, Role, Square};
use crate::game::Record;

/// Where each kind of number starts, after those for the pieces.
const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;

static NUMBERS: Lazy<Vec<u64>> = Lazy::new(|| {
    let lines = include_str!("../../../tables/polyglot.txt").lines();
    let words = lines.filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
    words.map(|word| u64::from_str_radix(word, 16).expect("the table is hexadecimal")).collect()
});

/// The key of the game's last position.
pub(super) fn key(record: &Record<Chess>) -> u64 {
    let position = record.current().position();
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
    let passed = position.en_passant().or_else(|| pawn_that_passed(record));
    features.extend(passed.map(|square| EN_PASSANT + square.file() as usize));
    features.extend((position.side_to_move() == Color::White).then_some(WHITE_TO_MOVE));
    features.into_iter().fold(0, |key, feature| key ^ NUMBERS[feature])
}

/// A pawn whose double step has just put it beside an enemy pawn. The format counts that even
/// where the capture is illegal, which a position does not remember.
fn pawn_that_passed(record: &Record<Chess>) -> Option<Square> {
    let (position, last) = (record.current().position(), record.moves().last()?);
    let ours = position.pieces(position.side_to_move(), Role::Pawn);
    let is_double_step = (last.from() as u8).abs_diff(last.to() as u8) == 16;
    let passed_pawns = position.role(Role::Pawn) & (ours.west() | ours.east());
    (is_double_step && passed_pawns.contains(last.to())).then_some(last.to())
}
