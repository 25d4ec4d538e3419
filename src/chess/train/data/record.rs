//! One game as bytes. All numbers are little-endian.

use super::{GameResult, Origin, ScoredMove, StoredGame};
use crate::chess::board::{Bitboard, Color, Move, Piece, Position, Role, Setup, Square};
use crate::cpu::Baseline;

/// What every file starts with, before its version.
pub(super) const SIGNATURE: &[u8; 8] = b"MBXGAMES";
pub(super) const VERSION: u32 = 1;

/// The count of moves, and its complement. Without that check, a damaged count could pass for a
/// cut-off tail, and the repair would throw good games away.
pub(super) const PREFIX_BYTES: usize = 4;
const ORIGIN_BYTES: usize = 16;
const POSITION_BYTES: usize = 32;
const RESULT_BYTES: usize = 1;
const MOVE_BYTES: usize = 4;
const CHECKSUM_BYTES: usize = 4;

/// Piece codes after the twelve pieces: a rook that may castle, White's and then Black's.
const CASTLING_ROOK: u8 = 12;
const NO_EN_PASSANT: u8 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Damage {
    #[error("its length is garbled")]
    Length,
    #[error("its checksum is wrong")]
    Checksum,
    #[error("its first position is impossible")]
    Start,
    #[error("its result is unknown")]
    Result,
    #[error("it has an illegal move")]
    Move,
}

pub(super) fn file_header() -> Vec<u8> {
    [SIGNATURE.as_slice(), &VERSION.to_le_bytes()].concat()
}

pub(super) fn encode(game: &StoredGame) -> Vec<u8> {
    let count = u16::try_from(game.moves.len()).expect("the fifty-move rule ends games sooner");
    let mut bytes = [count.to_le_bytes(), (!count).to_le_bytes()].concat();
    bytes.extend(game.origin.seed.to_le_bytes());
    bytes.extend(game.origin.number.to_le_bytes());
    encode_position(&game.start, &mut bytes);
    bytes.push(game.result as u8);
    for ScoredMove { played, score } in &game.moves {
        bytes.extend(played.bits().to_le_bytes());
        bytes.extend(score.to_le_bytes());
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn encode_position(position: &Position, bytes: &mut Vec<u8>) {
    let mut codes = 0_u128;
    for (index, square) in position.occupied().into_iter().enumerate() {
        let Some(piece) = position.piece_on(square) else { continue };
        let may_castle = position.castling_rooks().contains(square);
        let code = if may_castle { CASTLING_ROOK + piece.color() as u8 } else { piece as u8 };
        codes |= u128::from(code) << (4 * index);
    }
    bytes.extend(position.occupied().0.to_le_bytes());
    bytes.extend(codes.to_le_bytes());
    bytes.push(position.side_to_move() as u8);
    bytes.push(position.en_passant().map_or(NO_EN_PASSANT, |square| square as u8));
    bytes.extend(position.halfmove_clock().to_le_bytes());
    bytes.extend(position.fullmove_number().to_le_bytes());
}

/// The length of the whole record that starts with `prefix`.
pub(super) fn length(prefix: [u8; PREFIX_BYTES]) -> Result<usize, Damage> {
    let mut fields = Fields(&prefix);
    let (count, complement) =
        (u16::from_le_bytes(fields.take()), u16::from_le_bytes(fields.take()));
    let fixed = PREFIX_BYTES + ORIGIN_BYTES + POSITION_BYTES + RESULT_BYTES + CHECKSUM_BYTES;
    (count == !complement).then(|| fixed + MOVE_BYTES * usize::from(count)).ok_or(Damage::Length)
}

/// The bytes of one game, between its prefix and a checksum that was found right.
pub(super) struct Record<'a>(&'a [u8]);

impl<'a> Record<'a> {
    /// Takes as many bytes as [`length`] asked for.
    pub fn check(bytes: &'a [u8]) -> Result<Self, Damage> {
        let (content, checksum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
        let is_sound = crc32fast::hash(content).to_le_bytes() == checksum;
        is_sound.then(|| Self(&content[PREFIX_BYTES..])).ok_or(Damage::Checksum)
    }

    pub fn origin(&self) -> Origin {
        let mut fields = Fields(self.0);
        Origin {
            seed: u64::from_le_bytes(fields.take()),
            number: u64::from_le_bytes(fields.take()),
        }
    }

    /// Replays the game, since a right checksum does not show that its writer knew the rules.
    pub fn game(&self) -> Result<StoredGame, Damage> {
        let mut fields = Fields(&self.0[ORIGIN_BYTES..]);
        let start = decode_position(&mut fields).ok_or(Damage::Start)?;
        let result = match fields.take() {
            [0] => GameResult::BlackWins,
            [1] => GameResult::Draw,
            [2] => GameResult::WhiteWins,
            _ => return Err(Damage::Result),
        };
        let mut position = start;
        let mut moves = Vec::with_capacity(fields.0.len() / MOVE_BYTES);
        while !fields.0.is_empty() {
            let played = Move::from_bits(u16::from_le_bytes(fields.take()))
                .filter(|&candidate| position.is_legal(Baseline, candidate))
                .ok_or(Damage::Move)?;
            position.play(Baseline, played);
            moves.push(ScoredMove { played, score: i16::from_le_bytes(fields.take()) });
        }
        Ok(StoredGame { origin: self.origin(), start, moves, result })
    }
}

fn decode_position(fields: &mut Fields) -> Option<Position> {
    let occupied = Bitboard(u64::from_le_bytes(fields.take()));
    let codes = u128::from_le_bytes(fields.take());
    let (mut board, mut castling_rooks) = ([None; 64], Bitboard::EMPTY);
    for (square, shift) in occupied.into_iter().zip((0..).step_by(4)) {
        let code = codes.checked_shr(shift)? as u8 & 15;
        let role = if code & !1 == CASTLING_ROOK {
            castling_rooks |= square;
            Role::Rook
        } else {
            *Role::ALL.get(usize::from(code / 2))?
        };
        board[square] = Some(Piece::new(Color::ALL[usize::from(code % 2)], role));
    }
    let [side_to_move, en_passant] = fields.take();
    let setup = Setup {
        board,
        side_to_move: *Color::ALL.get(usize::from(side_to_move))?,
        castling_rooks,
        en_passant: (en_passant < NO_EN_PASSANT).then(|| Square::from_low_bits(en_passant)),
        halfmove_clock: u16::from_le_bytes(fields.take()),
        fullmove_number: u32::from_le_bytes(fields.take()),
    };
    setup.into_position().ok()
}

/// What is still unread of a record.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn take<const BYTES: usize>(&mut self) -> [u8; BYTES] {
        let (field, rest) = self.0.split_first_chunk().expect("the length covers every field");
        self.0 = rest;
        *field
    }
}
