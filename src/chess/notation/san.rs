//! Writes moves in Standard Algebraic Notation.

use crate::chess::board::{Move, MoveKind, Position, Role, Square};
use crate::cpu::Baseline;

/// A legal move in SAN, such as `Nbd2`, `exd8=Q+` or `O-O`.
pub(crate) fn san(position: &Position, legal_move: Move) -> String {
    let mut text = match legal_move.kind() {
        MoveKind::Castling if legal_move.to() > legal_move.from() => "O-O".to_owned(),
        MoveKind::Castling => "O-O-O".to_owned(),
        _ => piece_move(position, legal_move),
    };
    let after = position.after(legal_move);
    if after.in_check() {
        text.push(if after.legal_moves().is_empty() { '#' } else { '+' });
    }
    text
}

fn piece_move(position: &Position, legal_move: Move) -> String {
    let capital = |role: Role| role.letter().to_ascii_uppercase();
    let captures = position.victim(legal_move).is_some();
    let mut text = String::new();
    match position.mover(legal_move).role() {
        Role::Pawn => text.extend(captures.then(|| legal_move.from().file().letter())),
        role => {
            text.push(capital(role));
            text.extend(origin(position, role, legal_move).into_iter().flatten());
        }
    }
    text.extend(captures.then_some('x'));
    text.extend([legal_move.to().file().letter(), legal_move.to().rank().digit()]);
    text.extend(legal_move.promotion().into_iter().flat_map(|role| ['=', capital(role)]));
    text
}

/// As much of the square that a piece leaves as tells it from others that could go there too.
fn origin(position: &Position, role: Role, legal_move: Move) -> [Option<char>; 2] {
    let (from, to) = (legal_move.from(), legal_move.to());
    let others = position.pieces(position.side_to_move(), role) ^ from;
    let has_rival = |is_alike: &dyn Fn(Square) -> bool| {
        let can_go = |other| position.is_legal(Baseline, Move::normal(other, to));
        others.into_iter().any(|other| is_alike(other) && can_go(other))
    };
    let needs_rank = has_rival(&|other| other.file() == from.file());
    let needs_file = has_rival(&|other| !needs_rank || other.rank() == from.rank());
    [needs_file.then(|| from.file().letter()), needs_rank.then(|| from.rank().digit())]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_written_as_the_standard_says() {
        for (fen, coordinates, expected) in [
            ("4k3/8/8/8/8/5N2/8/1N2K3 w", "b1d2", "Nbd2"),
            ("4k3/8/8/R7/8/8/8/R3K3 w", "a1a3", "R1a3"),
            ("1k6/8/8/8/4Q2Q/8/8/K6Q w", "h4e1", "Qh4e1"),
            // The other knight is pinned, so it is no rival.
            ("4r1k1/8/8/8/4N3/8/8/1N2K3 w", "b1d2", "Nd2"),
            ("3r3k/4P3/8/8/8/8/8/K7 w", "e7d8q", "exd8=Q+"),
            ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", "exd6"),
            ("7k/8/6K1/8/8/8/8/R7 w", "a1a8", "Ra8#"),
            ("3k4/8/8/8/8/8/8/R3K3 w Q", "e1c1", "O-O-O+"),
            ("6kr/8/8/8/8/8/8/6KR w Hh", "g1h1", "O-O"),
        ] {
            let position: Position = fen.parse().unwrap();
            assert_eq!(san(&position, position.parse_move(coordinates).unwrap()), expected);
        }
    }
}
