//! Whether a side could still mate by any series of legal moves. A flag fall is a draw if the
//! opponent could not (FIDE Laws, article 6.9).

use std::collections::HashSet;

use super::board::{Bitboard, Color, Position, Role};

/// A side that can reach more positions than this is taken to have a mate among them. Forced
/// lines, and kings behind locked pawns, stay well below it.
const MOST_POSITIONS: usize = 5000;

pub(super) fn can_mate(position: &Position, color: Color) -> bool {
    let (mut seen, mut open) = (HashSet::from([position.key()]), vec![*position]);
    while let Some(position) = open.pop() {
        if !has_mating_material(&position, color) {
            continue;
        }
        let moves = position.legal_moves();
        let is_mate = moves.is_empty() && position.in_check() && position.side_to_move() != color;
        if is_mate || seen.len() > MOST_POSITIONS {
            return true;
        }
        let next = moves.iter().map(|&legal_move| position.after(legal_move));
        open.extend(next.filter(|next| seen.insert(next.key())));
    }
    false
}

/// Minor pieces may need the enemy's own men to hem its king in. A queen beside that king would
/// always take a lone knight, and a queen or rook would take or block a bishop.
fn has_mating_material(position: &Position, color: Color) -> bool {
    let men = |color| position.color(color) & !position.role(Role::King);
    let (ours, theirs) = (men(color), men(!color));
    let (knights, bishops) = (position.role(Role::Knight), position.role(Role::Bishop));
    if (ours & !bishops).is_empty() {
        let dark = bishops & Bitboard::DARK_SQUARES;
        let has_both_shades = dark.any() && dark != bishops;
        ours.any() && (has_both_shades || (knights | position.role(Role::Pawn)).any())
    } else if (ours & !knights).is_empty() && !ours.has_several() {
        (theirs & !position.role(Role::Queen)).any()
    } else {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn white_can_mate_only_with_the_material_and_the_room() {
        for (fen, expected) in [
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b", true),
            ("8/8/1k6/8/5q2/8/8/2K5 w", false),
            ("7k/8/8/8/8/8/P7/K7 b", true),
            ("7k/8/8/8/8/8/8/KNN5 b", true),
            // A lone knight or bishop.
            ("6qk/8/8/8/8/8/8/KN6 b", false),
            ("6rk/8/8/8/8/8/8/KN6 b", true),
            ("7k/7p/8/8/8/8/8/KN6 b", true),
            ("5rqk/8/8/8/8/8/8/KB6 b", false),
            ("5rbk/8/8/8/8/8/8/KB6 b", false),
            ("5b1k/8/8/8/8/8/8/KB6 b", true),
            ("6nk/8/8/8/8/8/8/KB6 b", true),
            // Black's only move takes the queen.
            ("7k/6Q1/8/8/8/8/r7/4K3 b", false),
            // No king can pass the pawns, until one pawn is gone.
            ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 b", false),
            ("4k3/8/8/p1p1p3/P1P1P1P1/8/8/4K3 b", true),
        ] {
            assert_eq!(can_mate(&fen.parse().unwrap(), Color::White), expected, "{fen}");
        }
    }
}
