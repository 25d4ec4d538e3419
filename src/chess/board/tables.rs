//! The tables that are computed at compile time, mostly by `build.rs`, with their types.

#[path = "../../../tables/slider_index.rs"]
mod slider_index;

pub(super) use slider_index::SliderIndex;

use super::Bitboard;

/// What one castling move needs.
#[repr(C)]
pub(super) struct CastlingPath {
    pub must_be_empty: Bitboard,
    pub must_be_safe: Bitboard,
}

/// A rank, file or diagonal, as a slider on one of its squares sees it.
#[repr(C, align(16))]
pub(super) struct Line {
    pub squares: u64,
    /// Where the entries for the slider's place in the line begin in [`LINE_ATTACKS`].
    pub offset: u64,
}

/// What a slider attacks in a line of eight: by its place, and then by the occupied places.
pub(super) static LINE_ATTACKS: [u8; 8 * 256] = {
    let (mut table, mut entry) = ([0; _], 0);
    while entry < table.len() {
        let (slider, occupied) = (1_u8 << (entry / 256), entry as u8);
        let (below, above) = (occupied & (slider - 1), occupied & !(slider | (slider - 1)));
        // Obstruction difference: the borrow runs from the nearest blocker below to that above.
        let nearest_below = 1 << (below | 1).ilog2();
        table[entry] = (above ^ above.wrapping_sub(nearest_below)) & !slider;
        entry += 1;
    }
    table
};

const SLIDER_ENTRIES: usize = 107_648;

macro_rules! embed {
    ($($(#[$note:meta])* $name:ident: $shape:ty = $file:literal;)*) => {$(
        $(#[$note])*
        // SAFETY: each shape is made of plain 64-bit words, for which any bits are valid, and
        // `transmute` does not compile unless the file has exactly its size.
        pub(super) static $name: $shape = unsafe {
            std::mem::transmute(*include_bytes!(concat!(env!("OUT_DIR"), "/", $file, ".bin")))
        };
    )*};
}

embed! {
    PAWN: [[Bitboard; 64]; 2] = "pawn";
    KNIGHT: [Bitboard; 64] = "knight";
    KING: [Bitboard; 64] = "king";
    BISHOP_RAYS: [Bitboard; 64] = "bishop_rays";
    ROOK_RAYS: [Bitboard; 64] = "rook_rays";
    /// The rising diagonal through each square, then the falling one.
    DIAGONALS: [[Bitboard; 64]; 2] = "diagonals";
    /// Where each piece can go on an empty board.
    REACH: [[Bitboard; 64]; 12] = "reach";
    BETWEEN: [[Bitboard; 64]; 64] = "between";
    LINE: [[Bitboard; 64]; 64] = "line";
    /// By the king's square and the rook's file.
    CASTLING_PATHS: [[CastlingPath; 8]; 64] = "castling_paths";
    /// The rooks that may no longer castle once a role has left a square.
    CASTLING_LOST: [[Bitboard; 64]; 6] = "castling_lost";
    /// For each square, the lines of a bishop and those of a rook.
    LINES_THROUGH: [[[Line; 2]; 2]; 64] = "lines_through";
    SLIDERS_BY_MAGIC: [u64; SLIDER_ENTRIES] = "sliders_by_magic";
    PIECE_KEYS: [[u64; 64]; 12] = "piece_keys";
    SQUARE_KEYS: [u64; 64] = "square_keys";
}

/// For each square, the bishop's index and the rook's.
pub(super) static SLIDER_INDEXES: [[SliderIndex; 2]; 64] =
    include!(concat!(env!("OUT_DIR"), "/slider_indexes.rs"));
