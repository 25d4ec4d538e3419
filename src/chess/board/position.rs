//! A position: bitboards, a mailbox, and its checkers, pins and threats.

use super::{Bitboard, Color, Key, Move, MoveKind, Piece, Role, Square, attacks};
use crate::cpu::Cpu;

/// Half-moves without a capture or a pawn's move after which the game is drawn.
pub(crate) const FIFTY_MOVE_PLIES: u16 = 100;

/// The pieces and rights at one moment. Only a checked setup or a legal move makes one.
///
/// It is three cache lines, so a search copies it to make a move and never has to unmake one.
///
/// It is read from FEN, and prints as FEN.
///
/// ```
/// use matchbox::chess::{Color, Piece, Position, Square};
///
/// let fen = "4k3/8/8/8/8/8/8/K3R3 b - - 0 1";
/// let position: Position = fen.parse()?;
/// assert_eq!(position.side_to_move(), Color::Black);
/// assert_eq!(position.piece_on(Square::E1), Some(Piece::WhiteRook));
/// assert!(position.in_check());
/// assert_eq!(position.to_string(), fen);
/// # Ok::<(), matchbox::game::GameError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Position {
    pub(super) by_role: [Bitboard; 6],
    pub(super) by_color: [Bitboard; 2],
    pub(super) by_square: [Option<Piece>; 64],
    pub(super) key: Key,
    /// The rooks that may still castle.
    pub(super) castling_rooks: Bitboard,
    pub(super) checkers: Bitboard,
    pub(super) pinned: Bitboard,
    pub(super) threats: Bitboard,
    pub(super) fullmove_number: u32,
    pub(super) halfmove_clock: u16,
    pub(super) side_to_move: Color,
    pub(super) en_passant: Option<Square>,
}

const _: () = assert!(size_of::<Position>() == 192);

impl Position {
    /// Whose turn it is.
    #[inline(always)]
    pub fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// What stands on a square.
    #[inline(always)]
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.by_square[square]
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    #[inline(always)]
    pub(crate) fn key(&self) -> Key {
        self.key
    }

    /// Half-moves since the last capture or pawn's move.
    #[inline(always)]
    pub(crate) fn halfmove_clock(&self) -> u16 {
        self.halfmove_clock
    }

    #[inline(always)]
    pub(crate) fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// The rooks of both sides that may still castle.
    #[inline(always)]
    pub(crate) fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// The target of an en passant capture, only if one is legal.
    #[inline(always)]
    pub(crate) fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// Every square that the side not to move attacks, looking through the other's king.
    #[inline(always)]
    pub(crate) fn threats(&self) -> Bitboard {
        self.threats
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> Bitboard {
        self.by_color[Color::White] | self.by_color[Color::Black]
    }

    #[inline(always)]
    pub(crate) fn color(&self, color: Color) -> Bitboard {
        self.by_color[color]
    }

    #[inline(always)]
    pub(crate) fn role(&self, role: Role) -> Bitboard {
        self.by_role[role]
    }

    #[inline(always)]
    pub(crate) fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color[color] & self.by_role[role]
    }

    /// The bishops and queens of both sides.
    #[inline(always)]
    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.by_role[Role::Bishop] | self.by_role[Role::Queen]
    }

    /// The rooks and queens of both sides.
    #[inline(always)]
    pub(crate) fn straight_sliders(&self) -> Bitboard {
        self.by_role[Role::Rook] | self.by_role[Role::Queen]
    }

    #[inline(always)]
    pub(crate) fn king(&self, color: Color) -> Square {
        self.pieces(color, Role::King).lowest()
    }

    /// The piece that makes a legal move.
    #[inline(always)]
    pub(crate) fn mover(&self, legal_move: Move) -> Piece {
        let piece = self.by_square[legal_move.from()];
        debug_assert!(piece.is_some(), "{legal_move:?} moves nothing in {self}");
        piece.unwrap_or(Piece::WhitePawn)
    }

    /// What a legal move captures.
    #[inline(always)]
    pub(crate) fn victim(&self, legal_move: Move) -> Option<Role> {
        match legal_move.kind() {
            MoveKind::Castling => None,
            MoveKind::EnPassant => Some(Role::Pawn),
            _ => self.by_square[legal_move.to()].map(Piece::role),
        }
    }

    /// Whether a legal move captures or promotes.
    #[inline(always)]
    pub(crate) fn is_noisy(&self, legal_move: Move) -> bool {
        matches!(legal_move.kind(), MoveKind::EnPassant | MoveKind::Promotion)
            || self.color(!self.side_to_move).contains(legal_move.to())
    }

    /// The pawns of `color` that no pawn can stop or capture on their way.
    #[inline(always)]
    pub(crate) fn passed_pawns(&self, color: Color) -> Bitboard {
        let theirs = self.pieces(!color, Role::Pawn);
        let stoppers = self.role(Role::Pawn) | theirs.west() | theirs.east();
        self.pieces(color, Role::Pawn) & !stoppers.front_span(!color)
    }

    /// Whether `color` has more than its king and pawns.
    #[inline(always)]
    pub(crate) fn has_non_pawn_material(&self, color: Color) -> bool {
        (self.color(color) & !self.role(Role::Pawn)).has_several()
    }

    /// Whether either side has only its king.
    #[inline(always)]
    pub(crate) fn has_bare_king(&self) -> bool {
        !self.color(Color::White).has_several() | !self.color(Color::Black).has_several()
    }

    /// The pieces of both sides that attack `square`, if only `occupied` blocked them.
    #[inline(always)]
    pub(crate) fn attackers(&self, cpu: impl Cpu, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::pawn(Color::Black, square) & self.pieces(Color::White, Role::Pawn)
            | attacks::pawn(Color::White, square) & self.pieces(Color::Black, Role::Pawn)
            | attacks::knight(square) & self.role(Role::Knight)
            | attacks::king(square) & self.role(Role::King)
            | attacks::bishop(cpu, square, occupied) & self.diagonal_sliders()
            | attacks::rook(cpu, square, occupied) & self.straight_sliders()
    }

    /// Whether no series of moves could mate: one knight alone, or only bishops of one shade.
    #[inline(always)]
    pub(crate) fn has_insufficient_material(&self) -> bool {
        if (self.role(Role::Pawn) | self.straight_sliders()).any() {
            return false;
        }
        let (knights, bishops) = (self.role(Role::Knight), self.role(Role::Bishop));
        let dark_bishops = bishops & Bitboard::DARK_SQUARES;
        let one_shade = dark_bishops.is_empty() || dark_bishops == bishops;
        !(knights | bishops).has_several() || knights.is_empty() && one_shade
    }
}
