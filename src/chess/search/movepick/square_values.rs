//! Square values, for move ordering: what each square is worth to each role, by what it attacks
//! and defends from there, and by what attacks it. A quiet move gains the value of its target, and
//! loses that of its origin.

use crate::chess::board::Role::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::board::{AttackMap, Bitboard, Position, Role, Square, attacks};
use crate::chess::search::board_half::BoardHalf;
use crate::chess::search::tunables;
use crate::cpu::{Cpu, Shorts};

/// What is worth attacking or defending. There are eight kinds, which fill a vector.
#[derive(Clone, Copy)]
enum Aim {
    King,
    /// An enemy piece that is worth more than the mover.
    GreaterPiece,
    Piece,
    /// An enemy piece or pawn with no defender.
    Undefended,
    /// A square next to the enemy king that is attacked already.
    KingRing,
    OurHangingPiece,
    OurHangingPawn,
    /// Our piece or pawn that is attacked, and has one defender.
    OurDefendedOnce,
}

const AIMS: usize = 8;
/// The aims, and then three kinds of danger.
const TERMS: usize = AIMS + 3;

#[inline(always)]
fn weights() -> [i32; TERMS] {
    [
        tunables::order_check(),
        tunables::order_attacks_greater(),
        tunables::order_attacks_piece(),
        tunables::order_attacks_undefended(),
        tunables::order_attacks_king_ring(),
        tunables::order_defends_piece(),
        tunables::order_defends_pawn(),
        tunables::order_defends_again(),
        -tunables::order_en_prise(),
        -tunables::order_attacked_by_lesser(),
        -tunables::order_attacked_twice(),
    ]
}

pub(super) struct SquareValues {
    /// For each role, the squares that earn each of the [`weights`].
    terms: [[Bitboard; TERMS]; 6],
    /// Our pieces that are en prise.
    threatened: Bitboard,
}

impl SquareValues {
    #[inline(always)]
    pub fn of(cpu: impl Cpu, position: &Position) -> Self {
        let (us, occupied) = (position.side_to_move(), position.occupied());
        let (ours, theirs) = (AttackMap::of(cpu, position, us), AttackMap::of(cpu, position, !us));
        let aims = aims(position, &ours, &theirs);
        let mut terms = [[Bitboard::EMPTY; TERMS]; 6];

        // A piece attacks a set from the squares that its like would attack from that set. The set
        // itself is among them, so that a piece gains nothing by defending the square that it left.
        for aim in 0..AIMS {
            let set = aims[aim];
            let (diagonal, straight) = (set.bishop_attacks(occupied), set.rook_attacks(occupied));
            terms[Pawn][aim] = set.pawn_attacks(!us);
            terms[Knight][aim] = set | set.knight_attacks();
            terms[Bishop][aim] = set | diagonal;
            terms[Rook][aim] = set | straight;
            terms[Queen][aim] = set | diagonal | straight;
            terms[King][aim] = set.with_neighbours();
        }
        // `Aim::GreaterPiece` is the rooks and queens, which is right only for knights and bishops.
        const GREATER: usize = Aim::GreaterPiece as usize;
        terms[Pawn][GREATER] = terms[Pawn][Aim::Piece as usize];
        for role in [Rook, Queen, King] {
            terms[role][GREATER] = Bitboard::EMPTY;
        }
        for queen in position.pieces(!us, Queen) {
            terms[Rook][GREATER] |= attacks::rook(cpu, queen, occupied);
        }

        let by_lesser = attacks_by_lesser(&theirs);
        let mut threatened = aims[Aim::OurHangingPiece as usize];
        for role in [Knight, Bishop, Rook, Queen] {
            threatened |= position.pieces(us, role) & by_lesser[role];
        }
        for role in Role::ALL {
            // Unless it is a pawn, the mover is itself one of the attackers of its target.
            let defended = if role == Pawn { ours.once } else { ours.twice };
            let en_prise = (by_lesser[role] | theirs.once & !defended) & !occupied;
            terms[role][AIMS] = en_prise | threatened;
            terms[role][AIMS + 1] = by_lesser[role] & !occupied;
            terms[role][AIMS + 2] = theirs.twice & !occupied;
        }
        Self { terms, threatened }
    }

    /// What every quiet move loses, since most leave a threatened piece where it is.
    #[inline(always)]
    pub fn malus(&self) -> i32 {
        tunables::order_threatened() * i32::from(self.threatened.any())
            + tunables::order_threatened_again() * i32::from(self.threatened.has_several())
    }

    #[inline(always)]
    pub fn at(&self, role: Role, square: Square) -> i32 {
        let mut value = 0;
        for (term, &weight) in weights().iter().enumerate() {
            value += weight * i32::from(self.terms[role][term].contains(square));
        }
        value
    }

    /// The same for every role and square at once, which is quick where vectors have masks.
    #[inline(always)]
    pub fn table(&self, cpu: impl Cpu) -> [[i16; 64]; 6] {
        let mut table = [[Shorts::ZERO; 2]; 6];
        for role in Role::ALL {
            for half in BoardHalf::BOTH {
                let mut values = Shorts::ZERO;
                for (term, &weight) in weights().iter().enumerate() {
                    values = half.add_on(cpu, values, self.terms[role][term], weight);
                }
                table[role][half as usize] = values;
            }
        }
        bytemuck::cast(table)
    }
}

/// The squares of each [`Aim`].
#[inline(always)]
fn aims(position: &Position, ours: &AttackMap, theirs: &AttackMap) -> [Bitboard; AIMS] {
    let (us, pawns, kings) = (position.side_to_move(), position.role(Pawn), position.role(King));
    let (friends, enemies) = (position.color(us) & !kings, position.color(!us) & !kings);
    let (attacked, king) = (friends & theirs.once, position.king(!us));
    let mut aims = [Bitboard::EMPTY; AIMS];
    // Chasing a bare king gains nothing, and would crowd out the moves that confine it.
    if enemies.any() {
        aims[Aim::King as usize] = king.into();
        aims[Aim::KingRing as usize] = attacks::king(king) & ours.once;
    }
    aims[Aim::GreaterPiece as usize] = enemies & position.straight_sliders();
    aims[Aim::Piece as usize] = enemies & !pawns;
    aims[Aim::Undefended as usize] = enemies & !theirs.once;
    aims[Aim::OurHangingPiece as usize] = attacked & !ours.once & !pawns;
    aims[Aim::OurHangingPawn as usize] = attacked & !ours.once & pawns;
    aims[Aim::OurDefendedOnce as usize] = attacked & ours.once & !ours.twice;
    aims
}

/// For each role, the squares that are attacked by what is worth less.
#[inline(always)]
fn attacks_by_lesser(theirs: &AttackMap) -> [Bitboard; 6] {
    let [pawns, knights, bishops, rooks, ..] = theirs.by_role;
    let up_to_minors = pawns | knights | bishops;
    [Bitboard::EMPTY, pawns, pawns, up_to_minors, up_to_minors | rooks, Bitboard::EMPTY]
}
