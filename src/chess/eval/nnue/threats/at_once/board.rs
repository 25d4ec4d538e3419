//! What each side attacks.

use super::movers::{KING_STEPS, KNIGHT_JUMPS, Movers};
use super::sides::{Sides, Tally, both, by_side, join};
use crate::chess::board::Role::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::eval::nnue::Pieces;
use crate::cpu::{IceLake, Lanes};

/// While attacks are worked out, a side's lanes are for two pieces of one role, its queen and its
/// king. The last two move as that role does, which shows from where it would attack them.
const FIRST: u64 = 0;
const SECOND: u64 = 1;
const QUEEN: u64 = 2;
const KING: u64 = 3;

/// Both sides' pieces, and what they attack.
pub(super) struct Board {
    pub cpu: IceLake,
    /// As in [`Pieces::words`].
    pub words: Lanes,
    pub own: Lanes,
    /// What the first piece of each role attacks, and the second.
    pub by_piece: [Lanes; 2],
    pub by_role: Lanes,
    pub by_pawns: Lanes,
    pub by_king: Lanes,
    pub ours: Tally,
    pub theirs: Tally,
    /// The squares from which each role would attack this side's king.
    pub to_king: Lanes,
    /// The same for its queen, with nothing in the last lane.
    pub to_queen: Lanes,
    /// Those from which a knight would attack two of its king, queen and rooks.
    pub forks: Lanes,
    /// The lone pieces between its sliders and the enemy king.
    pub blockers: Lanes,
    /// The lone pieces between its bishops and the enemy queen, and the same for its rooks.
    pub x_rayed: [Lanes; 2],
}

impl Board {
    /// `None` if a side has a second queen, or a third knight, bishop or rook.
    #[inline(always)]
    pub fn of(cpu: IceLake, pieces: &Pieces) -> Option<Self> {
        let words = cpu.0.lanes(pieces.words());
        let own = words.shuffle(by_side(6, 7));
        let (occupied, nothing) = (own | own.theirs(), words.zero());
        let knights = split_pair(of_roles(words, own, [Knight, Knight, King, King]));
        let bishops = split_pair(of_roles(words, own, [Bishop, Bishop, Queen, King]));
        let rooks = split_pair(of_roles(words, own, [Rook, Rook, Queen, King]));
        let surplus = knights & (knights - 1) | bishops & (bishops - 1) | rooks & (rooks - 1);
        if surplus.nonzero() != 0 {
            return None;
        }
        // The knights' spare lanes give the king's own steps. A fork's targets jump in their place.
        let patterns = both([KNIGHT_JUMPS, KNIGHT_JUMPS, KING_STEPS, KING_STEPS]);
        let leaps = Movers::new(knights).leaps(patterns);
        let to_targets = Movers::new(rooks).leaps([KNIGHT_JUMPS; 8]);
        let diagonals = Movers::new(bishops).diagonals(occupied);
        let straights = Movers::new(rooks).straights(occupied);
        let (diagonal, straight) = (diagonals[0] | diagonals[1], straights[0] | straights[1]);
        let (sliding, steps) = (diagonal | straight, of_roles(words, own, [Pawn; 4]).forward());

        let first = by_role([leaps, diagonal, straight], FIRST, sliding.lane(QUEEN));
        let second = by_role([leaps, diagonal, straight], SECOND, nothing);
        let others = join([steps.west(), steps.east(), leaps.lane(KING), nothing]);
        let ours = Tally::of(first).and(second).and(others).total();

        let pins = (meetings(diagonals, KING) | meetings(straights, KING)) & occupied;
        let by_bishops = meetings(diagonals, QUEEN) & occupied;
        let by_rooks = meetings(straights, QUEEN) & occupied;
        Some(Self {
            cpu,
            words,
            own,
            by_piece: [first, second],
            by_role: first | second,
            by_pawns: steps.west() | steps.east(),
            by_king: leaps.lane(KING),
            ours,
            theirs: ours.theirs(),
            to_king: by_role([to_targets, diagonal, straight], KING, sliding.lane(KING)),
            to_queen: by_role([to_targets, diagonal, straight], QUEEN, nothing),
            forks: Tally::of(to_targets).total().twice,
            blockers: pins.lane(FIRST) | pins.lane(SECOND) | pins.lane(QUEEN),
            x_rayed: [
                by_bishops.lane(FIRST) | by_bishops.lane(SECOND),
                by_rooks.lane(FIRST) | by_rooks.lane(SECOND),
            ],
        })
    }

    /// Each side's pieces of a role for each lane.
    #[inline(always)]
    pub fn pieces(&self, roles: [Role; 4]) -> Lanes {
        of_roles(self.words, self.own, roles)
    }
}

/// One lane of the knights', bishops' and rooks' vectors, and then `last`.
#[inline(always)]
fn by_role([knights, bishops, rooks]: [Lanes; 3], lane: u64, last: Lanes) -> Lanes {
    join([knights.lane(lane), bishops.lane(lane), rooks.lane(lane), last])
}

#[inline(always)]
fn of_roles(words: Lanes, own: Lanes, [a, b, c, d]: [Role; 4]) -> Lanes {
    words.shuffle(both([a as u64, b as u64, c as u64, d as u64])) & own
}

/// Leaves the lowest piece in a side's first lane, and the rest in its second.
#[inline(always)]
fn split_pair(pieces: Lanes) -> Lanes {
    pieces & ((pieces - both([1, 1, 0, 0])) ^ both([u64::MAX, 0, 0, 0]))
}

/// What each slider attacks along the same line as the enemy piece in lane `target`. A piece that
/// stands there is the only one between them.
#[inline(always)]
fn meetings([first, second]: [Lanes; 2], target: u64) -> Lanes {
    first & first.lane(target).theirs() | second & second.lane(target).theirs()
}
