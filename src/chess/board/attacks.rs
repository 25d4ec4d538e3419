//! Attack tables. Sliders use PEXT bitboards where that instruction is fast, and fancy magic
//! bitboards elsewhere.

use super::tables::{self, SliderIndex};
use super::{Bitboard, Color, Piece, Role, Square};
use crate::cpu::Cpu;

#[inline(always)]
pub(crate) fn pawn(color: Color, square: Square) -> Bitboard {
    tables::PAWN[color][square]
}

#[inline(always)]
pub(crate) fn knight(square: Square) -> Bitboard {
    tables::KNIGHT[square]
}

#[inline(always)]
pub(crate) fn king(square: Square) -> Bitboard {
    tables::KING[square]
}

#[inline(always)]
pub(crate) fn bishop(cpu: impl Cpu, square: Square, occupied: Bitboard) -> Bitboard {
    slider(cpu, &tables::SLIDER_INDEXES[square][0], occupied)
}

#[inline(always)]
pub(crate) fn rook(cpu: impl Cpu, square: Square, occupied: Bitboard) -> Bitboard {
    slider(cpu, &tables::SLIDER_INDEXES[square][1], occupied)
}

#[inline(always)]
pub(crate) fn queen(cpu: impl Cpu, square: Square, occupied: Bitboard) -> Bitboard {
    bishop(cpu, square, occupied) | rook(cpu, square, occupied)
}

/// What any piece attacks from `square`.
#[inline(always)]
pub(crate) fn of(cpu: impl Cpu, piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.role() {
        Role::Pawn => pawn(piece.color(), square),
        Role::Knight => knight(square),
        Role::Bishop => bishop(cpu, square, occupied),
        Role::Rook => rook(cpu, square, occupied),
        Role::Queen => queen(cpu, square, occupied),
        Role::King => king(square),
    }
}

/// The squares strictly between two that share a rank, file or diagonal; otherwise none.
#[inline(always)]
pub(crate) fn between(from: Square, to: Square) -> Bitboard {
    tables::BETWEEN[from][to]
}

/// The whole rank, file or diagonal through two squares, if they share one.
#[inline(always)]
pub(crate) fn line(from: Square, to: Square) -> Bitboard {
    tables::LINE[from][to]
}

#[inline(always)]
fn slider(cpu: impl Cpu, index: &SliderIndex, occupied: Bitboard) -> Bitboard {
    let (table, entry) = match cpu.extract_bits(occupied.0, index.mask) {
        Some(pattern) => (&tables::SLIDERS_BY_PEXT, index.entry(pattern)),
        None => (&tables::SLIDERS_BY_MAGIC, index.by_magic(occupied.0)),
    };
    debug_assert!(entry < table.len());
    // SAFETY: either way the pattern has no more bits than the mask has squares, and the
    // generator stored an entry for each such pattern, starting at this index's offset.
    Bitboard(unsafe { *table.get_unchecked(entry) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::{Tier, with_cpu};

    #[test]
    fn sliders_agree_with_another_library_for_every_pattern_on_every_path() {
        for square in Bitboard::FULL {
            let peer_square = cozy_chess::Square::index(square as usize);
            let [diagonal, straight] = tables::SLIDER_INDEXES[square].map(|index| index.mask);
            let patterns = |mask| cozy_chess::BitBoard(mask).iter_subsets();
            for blockers in patterns(diagonal).chain(patterns(straight)) {
                let expected = cozy_chess::get_bishop_moves_const(peer_square, blockers)
                    | cozy_chess::get_rook_moves_const(peer_square, blockers);
                for tier in Tier::available() {
                    let found = with_cpu!(tier, |cpu| queen(cpu, square, Bitboard(blockers.0)));
                    assert_eq!(found.0, expected.0, "{square} on {tier}");
                }
            }
        }
    }
}
