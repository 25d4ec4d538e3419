//! The positional ideas of a move that wins nothing, each read off the board.

use super::material::{a, plural, the};
use super::step::{Step, attackers, offsets, reach};
use crate::chess::board::{Bitboard, Color, File, MoveKind, Position, Rank, Role, Square, attacks};
use crate::chess::eval::wdl_model::material;
use crate::view::{Phrase, phrase};

/// After this move the opening is over, and a piece that leaves the back rank is only regrouping.
const LAST_OPENING_MOVE: u32 = 20;
/// With no queens and no more points than this on the board, the king is a fighting piece.
const ENDGAME_POINTS: i32 = 32;
const CENTRE: [Square; 4] = [Square::D4, Square::E4, Square::D5, Square::E5];

/// The most telling first.
const IDEAS: [fn(&Step) -> Option<Phrase>; 12] = [
    castling,
    opposition,
    passed_pawn,
    outpost,
    development,
    rook_placement,
    blockade,
    centre_pawn,
    pawn_break,
    bishop_opening,
    escape_square,
    king_activity,
];

pub(super) fn idea(step: &Step) -> Option<Phrase> {
    IDEAS.iter().find_map(|idea| idea(step))
}

/// What can be said of a move that has no idea of the kinds above, and no threat.
pub(super) fn lesser_idea(step: &Step) -> Option<Phrase> {
    [trade_offer, retreat, rook_connection, wing_space, support, activity]
        .iter()
        .find_map(|idea| idea(step))
}

/// What a capture does that wins nothing: it takes back, starts a trade, or just takes.
pub(super) fn capture(steps: &[Step], last: Option<&Step>) -> Option<Phrase> {
    let (step, victim) = (&steps[0], steps[0].victim()?);
    let is_answered = steps.get(1).is_some_and(|reply| reply.captures_on(step.to()));
    Some(if last.is_some_and(|last| last.captures_on(step.to())) {
        phrase!("takes back on {square}", square = step.to())
    } else if is_answered && victim == step.role() {
        phrase!("trades {pieces}", pieces = plural(victim))
    } else if is_answered && victim.points() == step.role().points() {
        phrase!("trades {given} for {won}", given = a(step.role()), won = a(victim))
    } else {
        phrase!("takes {piece} on {square}", piece = the(victim), square = step.to())
    })
}

fn own_rank(square: Square, color: Color) -> Rank {
    square.rank().relative_to(color)
}

fn is_opening(step: &Step) -> bool {
    step.before.fullmove_number() <= LAST_OPENING_MOVE && !is_endgame(&step.before)
}

fn is_endgame(position: &Position) -> bool {
    position.role(Role::Queen).is_empty() && material(position) <= ENDGAME_POINTS
}

fn castling(step: &Step) -> Option<Phrase> {
    let shield = attacks::king(step.to()) & step.after.pieces(step.mover(), Role::Pawn);
    (step.played.kind() == MoveKind::Castling).then(|| match shield.has_several() {
        true => phrase!("shelters the king behind its pawns"),
        false => phrase!("takes the king to the wing"),
    })
}

fn opposition(step: &Step) -> Option<Phrase> {
    let (position, pawns) = (&step.after, step.after.role(Role::Pawn));
    let is_pawn_ending = pawns.any() && position.occupied() == pawns | position.role(Role::King);
    let faces = matches!(offsets(step.to(), position.king(!step.mover())), (0, 2) | (2, 0));
    (step.role() == Role::King && is_pawn_ending && faces).then(|| phrase!("takes the opposition"))
}

fn passed_pawn(step: &Step) -> Option<Phrase> {
    let [before, after] = [&step.before, &step.after].map(|at| at.passed_pawns(step.mover()));
    if step.role() != Role::Pawn || !after.contains(step.to()) {
        None
    } else if before.contains(step.from()) {
        Some(phrase!("advances the passed pawn"))
    } else {
        Some(phrase!("makes a passed pawn"))
    }
}

/// A square in or near the enemy's half that a pawn supports, and no enemy pawn can ever attack.
fn outpost(step: &Step) -> Option<Phrase> {
    let (position, color, square) = (&step.after, step.mover(), step.to());
    let (ahead, theirs) =
        (Bitboard::square(square).front_span(color), position.pieces(!color, Role::Pawn));
    let is_outpost = matches!(step.role(), Role::Knight | Role::Bishop)
        && (Rank::Fourth..=Rank::Sixth).contains(&own_rank(square, color))
        && !matches!(square.file(), File::A | File::H)
        && (attackers(position, color, square) & position.role(Role::Pawn)).any()
        && theirs.any()
        && ((ahead.west() | ahead.east()) & theirs).is_empty();
    is_outpost.then(|| phrase!("puts {piece} on an outpost", piece = the(step.role())))
}

fn development(step: &Step) -> Option<Phrase> {
    let homes = match step.role() {
        Role::Knight => [File::B, File::G],
        Role::Bishop => [File::C, File::F],
        _ => return None,
    };
    let is_home =
        own_rank(step.from(), step.mover()) == Rank::First && homes.contains(&step.from().file());
    (is_home && is_opening(step)).then(|| phrase!("develops {piece}", piece = the(step.role())))
}

fn rook_placement(step: &Step) -> Option<Phrase> {
    let (position, color, square) = (&step.after, step.mover(), step.to());
    let pawns = position.role(Role::Pawn);
    if step.role() != Role::Rook || pawns.is_empty() {
        return None;
    }
    let (file, seen) = (Bitboard::file(square.file()), reach(position, square));
    if step.from().file() == square.file() {
        let has_prey = (Bitboard::rank(square.rank()) & pawns & position.color(!color)).any();
        return (own_rank(square, color) == Rank::Seventh && has_prey)
            .then(|| phrase!("brings the rook to the seventh rank"));
    }
    let is_behind = |owner| {
        (seen & Bitboard::square(square).front_span(owner) & position.passed_pawns(owner)).any()
    };
    let letter = square.file().letter();
    if Color::ALL.into_iter().any(is_behind) {
        Some(phrase!("puts the rook behind the passed pawn"))
    } else if (file & pawns & position.color(color)).any() || pawns.count() < 6 {
        None
    } else if (file & seen & position.pieces(color, Role::Rook)).any() {
        Some(phrase!("doubles the rooks on the {letter}-file", letter))
    } else if (file & pawns).is_empty() {
        Some(phrase!("puts the rook on the open {letter}-file", letter))
    } else {
        Some(phrase!("puts the rook on the half-open {letter}-file", letter))
    }
}

fn blockade(step: &Step) -> Option<Phrase> {
    let stops = step.after.passed_pawns(!step.mover()).forward(!step.mover());
    stops.contains(step.to()).then(|| phrase!("blockades the passed pawn"))
}

fn centre_pawn(step: &Step) -> Option<Phrase> {
    (step.role() == Role::Pawn && CENTRE.contains(&step.to()) && is_opening(step))
        .then(|| phrase!("takes space in the centre"))
}

fn pawn_break(step: &Step) -> Option<Phrase> {
    let theirs = step.after.pieces(!step.mover(), Role::Pawn);
    let square = (reach(&step.after, step.to()) & theirs).into_iter().next()?;
    (step.role() == Role::Pawn).then(|| phrase!("challenges the pawn on {square}", square))
}

fn bishop_opening(step: &Step) -> Option<Phrase> {
    let home = Bitboard::rank(Rank::First.relative_to(step.mover()));
    let bishops = step.after.pieces(step.mover(), Role::Bishop) & home;
    let is_freed =
        bishops.into_iter().any(|bishop| reach(&step.after, bishop).contains(step.from()));
    let is_neighbour = own_rank(step.from(), step.mover()) == Rank::Second;
    (step.role() == Role::Pawn && is_freed && is_neighbour && is_opening(step))
        .then(|| phrase!("opens a diagonal for the bishop"))
}

/// Luft: a king that was walled in on the back rank gets a safe square.
fn escape_square(step: &Step) -> Option<Phrase> {
    let (position, color) = (&step.before, step.mover());
    let king = position.king(color);
    let wall = attacks::king(king) & !Bitboard::rank(king.rank());
    let is_luft = step.role() == Role::Pawn
        && own_rank(king, color) == Rank::First
        && !matches!(king.file(), File::D | File::E)
        && wall.contains(step.from())
        && (wall & !position.color(color)).is_empty()
        && (position.straight_sliders() & position.color(!color)).any()
        && attackers(&step.after, !color, step.from()).is_empty();
    is_luft.then(|| phrase!("gives the king an escape square"))
}

fn king_activity(step: &Step) -> Option<Phrase> {
    let remoteness = |square: Square| CENTRE.iter().map(|&centre| square.distance(centre)).min();
    let is_nearer = remoteness(step.to()) < remoteness(step.from());
    (step.role() == Role::King && is_endgame(&step.before) && is_nearer)
        .then(|| phrase!("brings the king towards the centre"))
}

/// The enemy's pieces of the mover's own kind that attack a square.
fn rivals(step: &Step, position: &Position, square: Square) -> Bitboard {
    attackers(position, !step.mover(), square) & position.role(step.role())
}

fn trade_offer(step: &Step) -> Option<Phrase> {
    let is_offer = step.role() != Role::Pawn
        && rivals(step, &step.after, step.to()).any()
        && rivals(step, &step.before, step.from()).is_empty()
        && attackers(&step.after, step.mover(), step.to()).any();
    is_offer.then(|| phrase!("offers a trade of {pieces}", pieces = plural(step.role())))
}

fn retreat(step: &Step) -> Option<Phrase> {
    let is_attacked =
        |position: &Position, square| attackers(position, !step.mover(), square).any();
    let is_retreat = !matches!(step.role(), Role::Pawn | Role::King)
        && is_attacked(&step.before, step.from())
        && !is_attacked(&step.after, step.to());
    is_retreat.then(|| phrase!("moves {piece} out of attack", piece = the(step.role())))
}

fn rook_connection(step: &Step) -> Option<Phrase> {
    let home = Bitboard::rank(Rank::First.relative_to(step.mover()));
    let are_connected = |position: &Position| {
        let rooks = position.pieces(step.mover(), Role::Rook) & home;
        rooks.into_iter().any(|rook| (reach(position, rook) & rooks).any())
    };
    (!are_connected(&step.before) && are_connected(&step.after))
        .then(|| phrase!("connects the rooks"))
}

fn wing_space(step: &Step) -> Option<Phrase> {
    let is_advance = step.role() == Role::Pawn && own_rank(step.to(), step.mover()) >= Rank::Fourth;
    match step.to().file() {
        _ if !is_advance || is_endgame(&step.before) => None,
        File::A | File::B | File::C => Some(phrase!("gains space on the queenside")),
        File::F | File::G | File::H => Some(phrase!("gains space on the kingside")),
        File::D | File::E => Some(phrase!("takes space in the centre")),
    }
}

/// One more defender for a pawn that is under attack.
fn support(step: &Step) -> Option<Phrase> {
    let (before, after, color) = (&step.before, &step.after, step.mover());
    let needs_it = |&pawn: &Square| {
        attackers(after, !color, pawn).any()
            && attackers(after, color, pawn).count() > attackers(before, color, pawn).count()
    };
    let pawns = reach(after, step.to()) & after.pieces(color, Role::Pawn);
    let square = pawns.into_iter().find(needs_it)?;
    Some(phrase!("supports the pawn on {square}", square))
}

fn activity(step: &Step) -> Option<Phrase> {
    let scope = |position: &Position, square| {
        let unsafe_squares = position.pieces(!step.mover(), Role::Pawn).pawn_attacks(!step.mover());
        (reach(position, square) & !position.color(step.mover()) & !unsafe_squares).count()
    };
    let is_freer = scope(&step.after, step.to()) >= scope(&step.before, step.from()) + 3;
    (is_freer && step.role() != Role::King)
        .then(|| phrase!("makes {piece} more active", piece = the(step.role())))
}
