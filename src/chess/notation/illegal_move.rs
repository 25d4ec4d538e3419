//! Says why a written move is not legal, and what could be played in its place.

use super::pattern::{Pattern, PieceMove};
use super::san;
use super::typed::{castling, castling_in_coordinates, movers};
use crate::chess::board::{Bitboard, Move, MoveKind, Position, Rank, Role, Square, attacks};
use crate::cpu::Baseline;
use crate::view::{Phrase, phrase};

const MOST_LISTED: usize = 12;

/// The reason and the alternatives, for a pattern that no legal move fits.
pub(super) fn reason_illegal(position: &Position, pattern: Pattern) -> Phrase {
    let legal = position.legal_moves();
    if legal.is_empty() {
        return phrase!("the game is over");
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
        alternatives => phrase!(
            "{cause}; try {choices}",
            cause = reason,
            choices = list(position, alternatives)
        ),
    }
}

/// Legal moves in SAN and in alphabetical order, as in "Na3, Nc3 or Nf3".
pub(super) fn list(position: &Position, moves: &[Move]) -> Phrase {
    let mut texts: Vec<String> = moves.iter().map(|&listed| san(position, listed)).collect();
    texts.sort();
    let last = match texts.len() {
        0 | 1 => return Phrase::verbatim(texts.concat()),
        count if count <= MOST_LISTED + 1 => Phrase::verbatim(texts.remove(count - 1)),
        _ => phrase!("{count} more", count = texts.drain(MOST_LISTED..).len()),
    };
    phrase!("{others} or {last}", others = texts.join(", "), last)
}

fn castling_reason(position: &Position, candidate: Option<Move>) -> Phrase {
    let side = position.side_to_move().phrase();
    let Some(candidate) = candidate else {
        return phrase!("{side} has no right to castle that way", side);
    };
    let (king, rook) = (candidate.from(), candidate.to());
    let (king_ends, rook_ends) = candidate.castled_squares();
    let way = attacks::between(king, king_ends)
        | attacks::between(rook, rook_ends)
        | king_ends
        | rook_ends;
    if position.in_check() {
        phrase!("{side} may not castle out of check", side)
    } else if (way & (position.occupied() ^ king ^ rook)).any() {
        phrase!("a piece is in the way of castling")
    } else {
        phrase!("the king may not castle through or into check")
    }
}

fn move_reason(position: &Position, written: &PieceMove) -> Phrase {
    let (us, movers) = (position.side_to_move(), movers(position, written));
    let Some(mover) = movers.into_iter().find_map(|from| position.piece_on(from)) else {
        return missing_mover(position, written);
    };
    let (side, role) = (us.phrase(), mover.role().phrase());
    let Some(to) = written.to() else {
        return phrase!(
            "no pawn there can capture on the {file}-file",
            file = written.to_file.letter()
        );
    };
    if let Some(own) = position.piece_on(to).filter(|piece| piece.color() == us) {
        return phrase!("{side}'s own {role} is on {to}", side, role = own.role().phrase(), to);
    }
    let promotes = mover.role() == Role::Pawn && to.rank() == Rank::Eighth.relative_to(us);
    match movers.into_iter().find(|&from| reach(position, from).contains(to)) {
        None if movers.has_several() => phrase!("no {role} can reach {to}", role, to),
        None => phrase!("the {role} on {from} cannot reach {to}", role, from = movers.lowest(), to),
        Some(_) if written.promotion.is_some() && !promotes => {
            phrase!("only a pawn that reaches the last rank promotes")
        }
        Some(_) if mover.role() == Role::King => phrase!("the king would be in check on {to}", to),
        Some(_) if position.in_check() => phrase!("{side} is in check", side),
        Some(from) => phrase!("the {role} on {from} is pinned", role, from),
    }
}

fn missing_mover(position: &Position, written: &PieceMove) -> Phrase {
    let (us, role) = (position.side_to_move(), written.role.unwrap_or(Role::Pawn));
    let side = us.phrase();
    if let Some(from) = written.from() {
        return match position.piece_on(from) {
            None => phrase!("there is no piece on {from}", from),
            Some(piece) if piece.color() == us => {
                phrase!("the piece on {from} is a {role}", from, role = piece.role().phrase())
            }
            Some(piece) => {
                phrase!(
                    "the {role} on {from} is {owner}'s, and it is {side}'s move",
                    role = piece.role().phrase(),
                    from,
                    owner = (!us).phrase(),
                    side
                )
            }
        };
    }
    let file = written.from_file.or((role == Role::Pawn).then_some(written.to_file));
    let role = role.phrase();
    match (file, written.from_rank) {
        (Some(file), _) => {
            phrase!("{side} has no {role} on the {file}-file", side, role, file = file.letter())
        }
        (None, Some(rank)) => {
            phrase!("{side} has no {role} on rank {rank}", side, role, rank = rank.digit())
        }
        (None, None) => phrase!("{side} has no {role}", side, role),
    }
}

/// Where the piece on `from` could go if its king were in no danger.
fn reach(position: &Position, from: Square) -> Bitboard {
    let (us, occupied) = (position.side_to_move(), position.occupied());
    match position.piece_on(from) {
        Some(piece) if piece.role() == Role::Pawn => {
            let one_step = Bitboard::square(from).forward(us) & !occupied;
            let two_steps = (one_step & Bitboard::rank(Rank::Third.relative_to(us))).forward(us);
            let en_passant = position.en_passant().map_or(Bitboard::EMPTY, Bitboard::square);
            one_step | two_steps & !occupied | attacks::pawn(us, from) & (occupied | en_passant)
        }
        Some(piece) => attacks::of(Baseline, piece, from, occupied),
        None => Bitboard::EMPTY,
    }
}
