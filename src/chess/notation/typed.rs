//! Reads a move in SAN, in coordinates, or in any of the ways that people type those.

use super::illegal_move::{list, reason_illegal};
use super::language::{ENGLISH, LANGUAGES, mover_letter};
use super::pattern::{Pattern, PieceMove, readings};
use crate::chess::board::{Bitboard, File, Move, Position, Rank, Role, Square};
use crate::cpu::Baseline;
use crate::game::GameError;
use crate::view::{Phrase, phrase};

/// The one legal move that `text` can mean. An error gives the reason and the alternatives.
pub(crate) fn read_move(position: &Position, text: &str) -> Result<Move, GameError> {
    find_move(position, text.trim()).map_err(|reason| GameError::bad_move(text.trim(), reason))
}

pub(super) fn find_move(position: &Position, text: &str) -> Result<Move, Phrase> {
    let (mut found, foreign) = (matches(position, text), foreign_matches(position, text));
    if !foreign.is_empty() {
        found.extend(foreign);
        let choices = list(position, &found);
        return Err(phrase!(
            "piece letters of other languages are ambiguous; try {choices}",
            choices
        ));
    }
    match found[..] {
        [legal_move] => Ok(legal_move),
        [_, _, ..] => Err(phrase!("it could be {choices}", choices = list(position, &found))),
        [] => Err(match readings(text).min_by_key(is_far_fetched) {
            Some(pattern) => reason_illegal(position, pattern),
            None => phrase!("a move is written like e4, Nf3, g1f3, O-O or e8=Q"),
        }),
    }
}

/// The legal moves that fit the first reading that has any.
fn matches(position: &Position, text: &str) -> Vec<Move> {
    let mut found = Vec::new();
    for pattern in readings(text) {
        if found.is_empty() {
            for_each_match(position, pattern, |legal_move| found.push(legal_move));
        }
    }
    found
}

/// What a letter that is no English piece could mean elsewhere. `Cxd5` is a pawn's capture typed
/// with a capital, or an Italian knight's.
fn foreign_matches(position: &Position, text: &str) -> Vec<Move> {
    let letter = mover_letter(text);
    if matches!(letter, "" | "P") || ENGLISH.role(letter).is_some() {
        return Vec::new();
    }
    let languages = LANGUAGES.iter().filter(|language| language.can_spell(text));
    let found: Vec<_> =
        languages.flat_map(|language| matches(position, &language.to_english(text))).collect();
    position.legal_moves().iter().copied().filter(|legal| found.contains(legal)).collect()
}

/// Tells apart the two readings of a `b`. No pawn goes from the b-file to the e-file, so `be5` is
/// about a bishop.
fn is_far_fetched(pattern: &Pattern) -> bool {
    let Pattern::Piece(written) = pattern else { return false };
    written.role == Some(Role::Pawn) && written.to_file > File::C
}

fn for_each_match(position: &Position, pattern: Pattern, mut found: impl FnMut(Move)) {
    let mut offer = |candidate: Move| {
        if position.is_legal(Baseline, candidate) {
            found(candidate);
        }
    };
    let written = match pattern {
        Pattern::Piece(written) => written,
        Pattern::Castling { is_short } => {
            return castling(position, is_short).into_iter().for_each(offer);
        }
    };
    let last_rank = Rank::Eighth.relative_to(position.side_to_move());
    for from in movers(position, &written) {
        let is_pawn = position.role(Role::Pawn).contains(from);
        for to in written.to().map_or(Bitboard::file(written.to_file), Bitboard::square) {
            match written.promotion {
                Some(role) => offer(Move::promoting(from, to, role)),
                None if is_pawn && to.rank() == last_rank => {
                    for role in [Role::Queen, Role::Rook, Role::Bishop, Role::Knight] {
                        offer(Move::promoting(from, to, role));
                    }
                }
                None if is_pawn && position.en_passant() == Some(to) => {
                    offer(Move::en_passant(from, to));
                }
                None => offer(Move::normal(from, to)),
            }
        }
    }
    castling_in_coordinates(position, &written).into_iter().for_each(offer);
}

/// The pieces of the side to move that fit what `written` says of the mover.
pub(super) fn movers(position: &Position, written: &PieceMove) -> Bitboard {
    // A pawn whose file goes unsaid does not capture.
    let file = written.from_file.or((written.role == Some(Role::Pawn)).then_some(written.to_file));
    position.color(position.side_to_move())
        & written.role.map_or(Bitboard::FULL, |role| position.role(role))
        & file.map_or(Bitboard::FULL, Bitboard::file)
        & written.from_rank.map_or(Bitboard::FULL, Bitboard::rank)
}

/// The castling move on one side, legal or not, if the right to it is left.
pub(super) fn castling(position: &Position, is_short: bool) -> Option<Move> {
    let us = position.side_to_move();
    let (king, rooks) = (position.king(us), position.castling_rooks() & position.color(us));
    let is_on_that_side = |rook: &Square| (*rook > king) == is_short;
    rooks.into_iter().find(is_on_that_side).map(|rook| Move::castling(king, rook))
}

/// The castling move that `written` spells as `e1g1` or as `e1h1`.
pub(super) fn castling_in_coordinates(position: &Position, written: &PieceMove) -> Option<Move> {
    let (from, to) = (written.from()?, written.to()?);
    let candidate = castling(position, to > from)?;
    let is_named = [true, false].map(|chess960| candidate.written_target(chess960)).contains(&to);
    let is_king = movers(position, written).contains(candidate.from());
    (is_named && is_king && written.promotion.is_none()).then_some(candidate)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::board::samples::random_positions;
    use crate::chess::notation::san;

    const MIDDLE: &str = "r3k2r/1P1p2p1/8/4Pp2/8/2p2N2/1P1B4/RN2K2R w KQkq f6";

    fn read(fen: &str, text: &str) -> Result<String, String> {
        let position: Position = fen.parse().unwrap();
        read_move(&position, text).map(|found| found.text(false)).map_err(|error| match error {
            GameError::Move { reason, .. } => reason.to_string(),
            other => panic!("{other}"),
        })
    }

    #[test]
    fn every_legal_move_is_read_back_from_each_spelling() {
        for position in random_positions(3, 14) {
            for &legal_move in position.legal_moves().iter() {
                for text in
                    [san(&position, legal_move), legal_move.text(true), legal_move.text(false)]
                {
                    assert_eq!(read_move(&position, &text), Ok(legal_move), "{position}");
                }
            }
        }
    }

    #[test]
    fn moves_are_taken_as_people_type_them() {
        for (expected, spellings) in [
            (
                "f3d4",
                &["Nd4", "nd4", "ND4", " N d4 ", "f3-d4", "F3 D4", "Nf3–d4", "♘d4", "Nd4!?±"][..],
            ),
            ("e1g1", &["O-O", "0-0", "o-o", "OO", "e1g1", "e1h1", "Ke1-g1", "O‑O+"]),
            ("b7b8q", &["b8=Q", "b8Q", "b8q", "B8=Q", "b7b8q", "b8(Q)", "b8/Q+"]),
            ("b7a8b", &["bxa8=B", "ba8b", "b7xa8b"]),
            ("e5f6", &["exf6", "ef6", "ef", "exf6 e.p.", "e5:f6ep"]),
            ("b2b4", &["b4", "B4", "Pb4", "b2b4", "B2-B4"]),
            ("b2c3", &["bxc3", "bc3", "bc"]),
            ("d2c3", &["Bxc3", "Bc3", "BXC3"]),
            ("d2g5", &["bg5"]),
        ] {
            for text in spellings {
                assert_eq!(read(MIDDLE, text).as_deref(), Ok(expected), "{text}");
            }
        }
    }

    #[test]
    fn a_b_is_never_taken_for_a_move_that_was_not_meant() {
        let blocked = "4k3/8/8/8/8/1p6/1P1B4/4K3 w";
        assert!(read(blocked, "b2b4").is_err() && read(blocked, "b4").is_err());
        assert_eq!(read("4k3/8/8/8/1P6/8/8/4KB2 w", "bb5").as_deref(), Ok("f1b5"));
        assert!(read("4k3/8/8/8/8/2p5/1P6/4KB2 w", "Bxc3").is_err());
    }

    #[test]
    fn a_refusal_gives_the_reason_and_the_alternatives() {
        let start = &Position::start().to_string()[..];
        for (fen, text, expected) in [
            ("4k3/8/8/8/8/5N2/8/1N2K3 w", "Nd2", "it could be Nbd2 or Nfd2"),
            ("8/4P3/8/8/8/8/k7/4K3 w", "e8", "it could be e8=B, e8=N, e8=Q or e8=R"),
            (start, "Nf4", "no knight can reach f4; try Na3, Nc3, Nf3 or Nh3"),
            (start, "e5", "the pawn on e2 cannot reach e5; try e3 or e4"),
            (start, "Ne2", "White's own pawn is on e2; try Na3, Nc3, Nf3 or Nh3"),
            (start, "e7e5", "the pawn on e7 is Black's, and it is White's move"),
            (start, "e3e4", "there is no piece on e3; try e4"),
            (start, "e4=Q", "only a pawn that reaches the last rank promotes; try e3 or e4"),
            (start, "e1g1", "a piece is in the way of castling"),
            (start, "hello", "a move is written like e4, Nf3, g1f3, O-O or e8=Q"),
            ("7k/8/8/3p4/4P3/8/8/K7 w", "d5", "White has no pawn on the d-file; try exd5"),
            ("4r2k/8/8/8/8/8/3PN3/4K3 w", "Nd4", "the knight on e2 is pinned; try d4"),
            ("7k/8/8/8/8/8/1r5P/K7 w", "Kb1", "the king would be in check on b1; try Kxb2"),
            ("7k/8/8/8/8/8/1P5P/K6r w", "h3", "White is in check; try Ka2"),
            (
                "5rk1/8/8/8/8/8/3PP3/3QK2R w K",
                "O-O",
                "the king may not castle through or into check",
            ),
            (
                "6k1/8/8/8/8/8/8/R3K2R w K",
                "0-0-0",
                "White has no right to castle that way; try O-O",
            ),
            (start, "Sf3", "piece letters of other languages are ambiguous; try Nf3"),
            (
                "4k3/8/8/3p4/2P5/2N5/8/4K3 w",
                "Cxd5",
                "piece letters of other languages are ambiguous; try Nxd5 or cxd5",
            ),
            ("R6k/8/6K1/8/8/8/8/8 b", "Kg8", "the game is over"),
        ] {
            assert_eq!(read(fen, text), Err(expected.to_owned()), "{text}");
        }
    }
}
