//! Attack tables. Where PEXT and PDEP are fast, sliders look up each line by itself, and elsewhere
//! they use fancy magic bitboards. The lines take more instructions but 6 KB in place of 840, which
//! leaves the cache to the network and the histories.

use super::tables::{self, Line};
use super::{Bitboard, Color, Piece, Role, Square};
use crate::cpu::Cpu;

/// The kinds of slider, as the tables order them.
const BISHOP: usize = 0;
const ROOK: usize = 1;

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
    slider(cpu, square, BISHOP, occupied)
}

#[inline(always)]
pub(crate) fn rook(cpu: impl Cpu, square: Square, occupied: Bitboard) -> Bitboard {
    slider(cpu, square, ROOK, occupied)
}

#[inline(always)]
pub(crate) fn queen(cpu: impl Cpu, square: Square, occupied: Bitboard) -> Bitboard {
    bishop(cpu, square, occupied) | rook(cpu, square, occupied)
}

/// What a bishop attacks on an empty board.
#[inline(always)]
pub(crate) fn bishop_rays(square: Square) -> Bitboard {
    tables::BISHOP_RAYS[square]
}

/// The same for a rook.
#[inline(always)]
pub(crate) fn rook_rays(square: Square) -> Bitboard {
    tables::ROOK_RAYS[square]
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
fn slider(cpu: impl Cpu, square: Square, kind: usize, occupied: Bitboard) -> Bitboard {
    let [first, second] = &tables::LINES_THROUGH[square][kind];
    if let (Some(first), Some(second)) = (along(cpu, first, occupied), along(cpu, second, occupied))
    {
        return first | second;
    }
    let entry = tables::SLIDER_INDEXES[square][kind].by_magic(occupied.0);
    debug_assert!(entry < tables::SLIDERS_BY_MAGIC.len());
    // SAFETY: the pattern has no more bits than the mask has squares, and the generator stored an
    // entry for each such pattern, starting at this index's offset.
    Bitboard(unsafe { *tables::SLIDERS_BY_MAGIC.get_unchecked(entry) })
}

/// The attacks along one line, where PEXT and PDEP are fast.
#[inline(always)]
fn along(cpu: impl Cpu, line: &Line, occupied: Bitboard) -> Option<Bitboard> {
    let entry = (line.offset + cpu.extract_bits(occupied.0, line.squares)?) as usize;
    debug_assert!(entry < tables::LINE_ATTACKS.len());
    // SAFETY: a line has at most eight squares, and the table has 256 entries for each place in it.
    let attacked = unsafe { *tables::LINE_ATTACKS.get_unchecked(entry) };
    cpu.deposit_bits(attacked.into(), line.squares).map(Bitboard)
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
