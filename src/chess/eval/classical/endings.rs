//! Endgame knowledge: mop-up against a lone king, and scale factors for drawish endings.

use super::geometry::{QUEENSIDE, from_edge, shade};
use super::term::Term;
use super::trace::Trace;
use crate::chess::board::{Bitboard, Color, File, Position, Rank, Role, Square};

/// The lead in pieces, in pawns' worth, that wins without the help of a pawn.
const WINNING_EDGE: i32 = 4;

/// Drives a king that has at most one piece left to the edge, where the search can find the mate.
#[inline(always)]
pub(super) fn mop_up(position: &Position, us: Color, trace: &mut impl Trace) {
    let has_defence = position.pieces(!us, Role::Pawn).any() | (position.color(!us).count() > 2);
    if has_defence || piece_edge(position, us) < WINNING_EDGE {
        return;
    }
    let (king, prey) = (position.king(us), position.king(!us));
    let (file, rank) = (prey.file() as usize, prey.rank() as usize);
    let gap = file.abs_diff(king.file() as usize) + rank.abs_diff(king.rank() as usize);
    trace.add_one(us, Term::MopUp, 0);
    trace.add(us, Term::MopUp, 1, 6 - (from_edge(file) + from_edge(rank)) as i32);
    trace.add(us, Term::MopUp, 2, 14 - gap as i32);

    let bishops = position.pieces(us, Role::Bishop);
    if position.occupied().count() == 4 && bishops.any() && position.role(Role::Knight).any() {
        // The mating corners are the two farthest from the long diagonal of the other shade.
        let is_dark = (bishops & Bitboard::DARK_SQUARES).any();
        let from_diagonal = file.abs_diff(if is_dark { 7 - rank } else { rank });
        trace.add(us, Term::MopUp, 3, from_diagonal as i32);
    }
}

/// Notes what would make a lead of `us` easier or harder to win than it looks.
#[inline(always)]
pub(super) fn scale(position: &Position, us: Color, trace: &mut impl Trace) {
    let (pawns, bishops) = (position.role(Role::Pawn), position.role(Role::Bishop));
    let pieces = position.occupied() & !pawns & !position.role(Role::King);
    let our_pawns = position.pieces(us, Role::Pawn).count() as usize;
    // Mating a bare king needs no pawns, and scaling would flatten the mop-up's slopes.
    let is_mop_up = !position.color(!us).has_several() && piece_edge(position, us) >= WINNING_EDGE;
    trace.add_if(us, Term::FewPawns, our_pawns.min(4), our_pawns <= 4 && !is_mop_up);

    let are_opposite = (bishops.count() == 2)
        & ((bishops & position.color(us)).count() == 1)
        & ((bishops & Bitboard::DARK_SQUARES).count() == 1);
    trace.add_if(us, Term::OppositeBishops, usize::from(pieces != bishops), are_opposite);
    trace.add_if(us, Term::OneWing, 0, (pawns & QUEENSIDE).any() != (pawns & !QUEENSIDE).any());
    trace.add_if(us, Term::PawnEnding, 0, pieces.is_empty());

    let our_pieces = pieces & position.color(us);
    if our_pawns == 0 {
        trace.add_if(us, Term::SmallEdge, 0, piece_edge(position, us) < WINNING_EDGE);
        trace.add_if(us, Term::CannotWin, 0, cannot_force_mate(position, our_pieces));
    } else if !our_pieces.has_several() && (our_pieces & !bishops).is_empty() {
        let is_drawn = holds_corner(position, us, File::A) || holds_corner(position, us, File::H);
        trace.add_if(us, Term::CannotWin, 0, is_drawn);
    }
}

/// One minor piece, or two knights.
#[inline(always)]
fn cannot_force_mate(position: &Position, pieces: Bitboard) -> bool {
    let knights = pieces & position.role(Role::Knight);
    let minors = knights | pieces & position.role(Role::Bishop);
    pieces == minors && !minors.has_several() || pieces == knights && knights.count() == 2
}

/// The wrong rook's pawn: whether all our pawns run to one corner, which their king has and our
/// bishop cannot attack.
#[inline(always)]
fn holds_corner(position: &Position, us: Color, file: File) -> bool {
    let corner = Square::new(file, Rank::Eighth.relative_to(us));
    (position.pieces(us, Role::Pawn) & !Bitboard::file(file)).is_empty()
        && (position.pieces(us, Role::Bishop) & shade(corner)).is_empty()
        && position.king(!us).distance(corner) <= 1
}

/// Our lead in pieces, counted 3, 3, 5, 9.
#[inline(always)]
fn piece_edge(position: &Position, us: Color) -> i32 {
    let mut edge = 0;
    for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
        let (ours, theirs) = (position.pieces(us, role), position.pieces(!us, role));
        edge += role.points() * (ours.count() as i32 - theirs.count() as i32);
    }
    edge
}
