//! Says why a written move is not legal, and what could be played in its place.

use super::pattern::{Pattern, PieceMove};
use super::san;
use super::typed::{castling, castling_in_coordinates, movers};
use crate::chess::board::{Bitboard, Move, MoveKind, Position, Rank, Role, Square, attacks};
use crate::cpu::Baseline;

const MOST_LISTED: usize = 12;

/// The reason and the alternatives, for a pattern that no legal move fits.
pub(super) fn reason_illegal(position: &Position, pattern: Pattern) -> String {
    let legal = position.legal_moves();
    if legal.is_empty() {
        return "the game is over".to_owned();
    }
    let those = |fits: &dyn Fn(Move) -> bool| -> Vec<Move> {
        legal.iter().copied().filter(|&legal_move| fits(legal_move)).collect()
    };
    let about_castling = |candidate| {
        (castling_reason(position, candidate), those(&|other| other.kind() == MoveKind::Castling))
    };
    let (reason, alternatives) = match pattern {
        Pattern::Castling { is_short } => about_castling(castling(position, is_short)),
        Pattern::Piece(written) => match castling_in_coordinates(position, &written) {
            Some(candidate) => about_castling(Some(candidate)),
            None => {
                let by_piece = those(&|other| movers(position, &written).contains(other.from()));
                let to_square = those(&|other| Some(other.to()) == written.to());
                (
                    move_reason(position, &written),
                    if by_piece.is_empty() { to_square } else { by_piece },
                )
            }
        },
    };
    match if position.in_check() { &legal[..] } else { &alternatives } {
        [] => reason,
        alternatives => format!("{reason}; try {}", list(position, alternatives)),
    }
}

/// Legal moves in SAN and in alphabetical order, as in "Na3, Nc3 or Nf3".
pub(super) fn list(position: &Position, moves: &[Move]) -> String {
    let mut texts: Vec<String> = moves.iter().map(|&listed| san(position, listed)).collect();
    texts.sort();
    if texts.len() > MOST_LISTED + 1 {
        let more = texts.drain(MOST_LISTED..).len();
        texts.push(format!("{more} more"));
    }
    match texts.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => texts.concat(),
    }
}

fn castling_reason(position: &Position, candidate: Option<Move>) -> String {
    let us = position.side_to_move();
    let Some(candidate) = candidate else {
        return format!("{us} has no right to castle that way");
    };
    let (king, rook) = (candidate.from(), candidate.to());
    let (king_ends, rook_ends) = candidate.castled_squares();
    let way = attacks::between(king, king_ends)
        | attacks::between(rook, rook_ends)
        | king_ends
        | rook_ends;
    if position.in_check() {
        format!("{us} may not castle out of check")
    } else if (way & (position.occupied() ^ king ^ rook)).any() {
        "a piece is in the way of castling".to_owned()
    } else {
        "the king may not castle through or into check".to_owned()
    }
}

fn move_reason(position: &Position, written: &PieceMove) -> String {
    let (us, movers) = (position.side_to_move(), movers(position, written));
    let Some(mover) = movers.into_iter().find_map(|from| position.piece_on(from)) else {
        return missing_mover(position, written);
    };
    let role = mover.role();
    let Some(to) = written.to() else {
        return format!("no pawn there can capture on the {}-file", written.to_file.letter());
    };
    if let Some(own) = position.piece_on(to).filter(|piece| piece.color() == us) {
        return format!("{us}'s own {} is on {to}", own.role());
    }
    let promotes = role == Role::Pawn && to.rank() == Rank::Eighth.relative_to(us);
    match movers.into_iter().find(|&from| reach(position, from).contains(to)) {
        None if movers.has_several() => format!("no {role} can reach {to}"),
        None => format!("the {role} on {} cannot reach {to}", movers.lowest()),
        Some(_) if written.promotion.is_some() && !promotes => {
            "only a pawn that reaches the last rank promotes".to_owned()
        }
        Some(_) if role == Role::King => format!("the king would be in check on {to}"),
        Some(_) if position.in_check() => format!("{us} is in check"),
        Some(from) => format!("the {role} on {from} is pinned"),
    }
}

fn missing_mover(position: &Position, written: &PieceMove) -> String {
    let (us, role) = (position.side_to_move(), written.role.unwrap_or(Role::Pawn));
    if let Some(from) = written.from() {
        return match position.piece_on(from) {
            None => format!("there is no piece on {from}"),
            Some(piece) if piece.color() == us => {
                format!("the piece on {from} is a {}", piece.role())
            }
            Some(piece) => {
                format!("the {} on {from} is {}'s, and it is {us}'s move", piece.role(), !us)
            }
        };
    }
    match (written.from_file.or((role == Role::Pawn).then_some(written.to_file)), written.from_rank)
    {
        (Some(file), _) => format!("{us} has no {role} on the {}-file", file.letter()),
        (None, Some(rank)) => format!("{us} has no {role} on rank {}", rank.digit()),
        (None, None) => format!("{us} has no {role}"),
    }
}

/// Where the piece on `from` could go if its king were in no danger.
fn reach(position: &Position, from: Square) -> Bitboard {
    let (us, occupied) = (position.side_to_move(), position.occupied());
    match position.piece_on(from).map(|piece| piece.role()) {
        Some(Role::Pawn) => {
            let one_step = Bitboard::square(from).forward(us) & !occupied;
            let two_steps = (one_step & Bitboard::rank(Rank::Third.relative_to(us))).forward(us);
            let en_passant = position.en_passant().map_or(Bitboard::EMPTY, Bitboard::square);
            one_step | two_steps & !occupied | attacks::pawn(us, from) & (occupied | en_passant)
        }
        Some(Role::Knight) => attacks::knight(from),
        Some(Role::Bishop) => attacks::bishop(Baseline, from, occupied),
        Some(Role::Rook) => attacks::rook(Baseline, from, occupied),
        Some(Role::Queen) => attacks::queen(Baseline, from, occupied),
        Some(Role::King) => attacks::king(from),
        None => Bitboard::EMPTY,
    }
}
