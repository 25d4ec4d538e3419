//! Tapered evaluation: a middlegame and an endgame value, interpolated by the game phase.

use std::ops::{Add, AddAssign, Mul, Sub};

use crate::chess::board::{Position, Role};

/// Both values share one integer, so that one instruction adds or multiplies the pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Weight(i64);

impl Weight {
    #[inline(always)]
    pub const fn new(middlegame: i32, endgame: i32) -> Self {
        Self(((endgame as i64) << 32) + middlegame as i64)
    }

    #[inline(always)]
    pub const fn middlegame(self) -> i32 {
        self.0 as i32
    }

    #[inline(always)]
    pub const fn endgame(self) -> i32 {
        // A negative middlegame value has borrowed one from the upper half.
        ((self.0 + (1 << 31)) >> 32) as i32
    }

    /// Tapers the two values. It rounds towards zero, which treats both colours alike.
    #[inline(always)]
    pub const fn at(self, Phase(phase): Phase) -> i32 {
        let Phase(full) = Phase::MIDDLEGAME;
        (self.middlegame() * phase + self.endgame() * (full - phase)) / full
    }
}

impl Add for Weight {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Weight {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Weight {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<i32> for Weight {
    type Output = Self;

    #[inline(always)]
    fn mul(self, count: i32) -> Self {
        Self(self.0 * i64::from(count))
    }
}

/// The game phase: one for a minor piece, two for a rook, four for a queen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Phase(i32);

impl Phase {
    const MIDDLEGAME: Self = Self(24);

    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let minors = (position.role(Role::Knight) | position.role(Role::Bishop)).count();
        let majors = position.role(Role::Rook).count() + 2 * position.role(Role::Queen).count();
        Self(((minors + 2 * majors) as i32).min(Self::MIDDLEGAME.0))
    }

    /// One with every piece on the board, and zero with only kings and pawns.
    pub fn middlegame_share(self) -> f32 {
        self.0 as f32 / Self::MIDDLEGAME.0 as f32
    }
}
