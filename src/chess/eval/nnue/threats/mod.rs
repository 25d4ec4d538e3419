//! Threat inputs: attacks on pieces and on the king, pins, forks and passed pawns.
//!
//! A network learns these only slowly from where the pieces stand. A move can change any of them, so
//! they are not updated but found afresh for each evaluation. To keep that cheap they reach only the
//! first [`THREAT_UNITS`] hidden units. A stored network depends on their meanings and their order.

#[cfg(target_arch = "x86_64")]
mod at_once;
mod finder;

use std::ops::Deref;

use bytemuck::{Pod, Zeroable};

use super::pieces::Pieces;
use crate::chess::board::Color;
use crate::cpu::{Cpu, Shorts};

pub(crate) const THREAT_UNITS: usize = 64;
pub(crate) const THREAT_LINES: usize = THREAT_UNITS / Shorts::LANES;
/// Each input has a row for the side that it describes, and one for the opponent.
pub(crate) const THREAT_ROWS: usize = 2 * PASSER_AND_KING.end;
/// Three for each piece but the kings, and 22 for each side.
pub(super) const MOST_THREATS: usize = 3 * 30 + 2 * 22;

/// A run of inputs of one kind.
#[derive(Clone, Copy)]
struct Group {
    start: usize,
    end: usize,
}

impl Group {
    const fn then(self, inputs: usize) -> Self {
        Self { start: self.end, end: self.end + inputs }
    }
}

/// A piece that is attacked: by its role, its cheapest attacker, its defenders (0 to 2), and whether
/// there is a second attacker.
const ATTACKED: Group = Group { start: 0, end: 5 * 6 * 3 * 2 };
/// Some knight, bishop, rook or queen has no defender.
const UNDEFENDED: Group = ATTACKED.then(4);
/// A piece that attacks the enemy king's zone: by its role, and the number of squares, up to 7.
const KING_ATTACKER: Group = UNDEFENDED.then(4 * 8);
/// How many squares next to the king are free to step on.
const KING_FLIGHTS: Group = KING_ATTACKER.then(9);
/// How many are attacked, with only the king to defend them.
const KING_WEAK_SQUARES: Group = KING_FLIGHTS.then(9);
/// How many are attacked twice.
const KING_PRESSED_SQUARES: Group = KING_WEAK_SQUARES.then(9);
/// The opponent can give check: by the role, and whether it can do so safely.
const CHECK: Group = KING_PRESSED_SQUARES.then(4 * 2);
/// One piece stands between the king and an enemy slider: by its role, and whether it is the
/// slider's own (a discovered check) or the king's (a pin).
const KING_BLOCKER: Group = CHECK.then(6 * 2);
/// A safe push of a pawn would attack a knight, bishop, rook, queen or king.
const PAWN_PUSH: Group = KING_BLOCKER.then(5);
/// A knight has a safe square from which it attacks two of the king, queens and rooks.
const KNIGHT_FORK: Group = PAWN_PUSH.then(1);
/// A knight, bishop or rook can safely attack the enemy queen.
const QUEEN_CHASE: Group = KNIGHT_FORK.then(3);
/// A bishop or rook is aimed at the enemy queen through one piece.
const QUEEN_X_RAY: Group = QUEEN_CHASE.then(2);
/// A passed pawn: by its rank, and whether its stop square is occupied, attacked and defended.
const PASSER: Group = QUEEN_X_RAY.then(8 * 8);
/// The same, by its rank and the enemy king's distance from its stop square.
const PASSER_AND_KING: Group = PASSER.then(8 * 8);

/// The index in [`ATTACKED`], by the roles' numbers.
#[inline(always)]
const fn attacked_input(role: usize, attacker: usize, defenders: usize, has_second: bool) -> usize {
    2 * (3 * (6 * role + attacker) + defenders) + has_second as usize
}

/// An input that is on, and the side that it describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Threat(u16);

impl Threat {
    #[inline(always)]
    const fn new(side: Color, group: Group, index: usize) -> Self {
        debug_assert!(group.start + index < group.end);
        Self(2 * (group.start + index) as u16 + side as u16)
    }

    /// Its row of weights, in the accumulator of `side`.
    #[inline(always)]
    pub fn row(self, side: Color) -> usize {
        usize::from(self.0 ^ side as u16)
    }
}

/// Any `u8` is an index of it, with room for a vector's worth after it. That spares the bounds checks.
type Found = [Threat; 256 + Shorts::LANES];

/// The threat inputs that are on. One may be listed several times.
#[derive(Clone)]
pub(crate) struct Threats {
    found: Found,
    count: u8,
}

impl Deref for Threats {
    type Target = [Threat];

    #[inline(always)]
    fn deref(&self) -> &[Threat] {
        &self.found[..self.count.into()]
    }
}

impl Threats {
    pub const NONE: Self = Self { found: [Threat(0); _], count: 0 };

    /// Replaces the list with the threats among `pieces`. Their order depends on the CPU.
    #[inline(always)]
    pub fn find(&mut self, cpu: impl Cpu, pieces: &Pieces) {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = cpu.avx512().and_then(crate::cpu::IceLake::detect)
            && at_once::find(cpu, pieces, self)
        {
            return;
        }
        finder::find(cpu, pieces, self);
    }

    /// What they add to the accumulators of `us` and of the opponent, given the threat weights.
    #[inline(always)]
    pub fn sums(
        &self,
        cpu: impl Cpu,
        weights: &[Shorts],
        us: Color,
    ) -> [[Shorts; THREAT_LINES]; 2] {
        let [mut ours, mut theirs] = [[Shorts::ZERO; THREAT_LINES]; 2];
        let Some(rows) = weights.as_chunks::<THREAT_LINES>().0.first_chunk::<THREAT_ROWS>() else {
            return [ours, theirs];
        };
        for threat in self.iter() {
            // The limit changes nothing, and spares two bounds checks.
            let row = threat.row(us).min(THREAT_ROWS - 1);
            for line in 0..THREAT_LINES {
                ours[line] = cpu.add_shorts(ours[line], rows[row][line]);
                theirs[line] = cpu.add_shorts(theirs[line], rows[row ^ 1][line]);
            }
        }
        [ours, theirs]
    }
}

#[cfg(test)]
mod tests;
