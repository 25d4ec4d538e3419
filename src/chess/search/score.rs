//! What a position is worth to the side to move.

use std::ops::{Add, Neg, Sub};

use super::ply::Ply;
use crate::chess::syzygy::Wdl;
use crate::game::Evaluation;

/// Centipawns; beyond them a win in the tablebases; and beyond that a mate. Both of those are
/// worth less the further they are from the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score(i32);

impl Score {
    pub const DRAW: Self = Self(0);
    /// More than any position is worth.
    pub const INFINITE: Self = Self(32_001);
    /// Less than any position is worth.
    pub const LOWEST: Self = Self(-32_001);
    const MATE: i32 = 32_000;
    const TABLEBASE_WIN: i32 = 31_000;
    /// The protocols have no word for a win without a mate, so it is shown as this many centipawns.
    const SHOWN_TABLEBASE_WIN: i32 = 20_000;
    /// Evaluations stop here. All that lies beyond is proved.
    const MAX_EVAL: i32 = 30_000;

    /// An evaluation, clamped below the range of proved results.
    #[inline(always)]
    pub fn from_eval(centipawns: i32) -> Self {
        Self(centipawns.clamp(-Self::MAX_EVAL, Self::MAX_EVAL))
    }

    /// The side to move is checkmated on this ply.
    #[inline(always)]
    pub(super) fn mated_at(ply: Ply) -> Self {
        Self(ply.count() - Self::MATE)
    }

    /// The side to move at the root mates after this many plies.
    pub(super) fn mating_in(plies: i32) -> Self {
        Self(Self::MATE - plies)
    }

    /// What the tablebases say of a position on this ply.
    pub(super) fn from_tablebases(wdl: Wdl, ply: Ply) -> Self {
        match wdl {
            Wdl::Win => Self(Self::TABLEBASE_WIN - ply.count()),
            Wdl::Loss => Self(ply.count() - Self::TABLEBASE_WIN),
            // A draw by the fifty-move rule leaves the opponent room to go wrong.
            Wdl::CursedWin | Wdl::Draw | Wdl::BlessedLoss => Self(wdl as i32),
        }
    }

    #[inline(always)]
    pub fn centipawns(self) -> i32 {
        self.0
    }

    #[inline(always)]
    pub fn is_win(self) -> bool {
        self.0 > Self::MAX_EVAL
    }

    #[inline(always)]
    pub fn is_loss(self) -> bool {
        self.0 < -Self::MAX_EVAL
    }

    /// Whether it is a proved result for either side.
    #[inline(always)]
    pub fn is_decisive(self) -> bool {
        self.0.abs() > Self::MAX_EVAL
    }

    #[inline(always)]
    pub fn is_mate(self) -> bool {
        self.0.abs() > Self::TABLEBASE_WIN
    }

    /// Plies from the root to the mate, or to the position that the tablebases decide.
    #[inline(always)]
    pub(super) fn plies_to_proof(self) -> Option<i32> {
        let at_root = if self.is_mate() { Self::MATE } else { Self::TABLEBASE_WIN };
        self.is_decisive().then_some(at_root - self.0.abs())
    }

    /// Plies from the root to the mate, whoever gives it.
    #[inline(always)]
    pub fn plies_to_mate(self) -> Option<u32> {
        self.is_mate().then_some(Self::MATE.abs_diff(self.0.abs()))
    }

    /// Moves a part of the way to `target`. Proved results are never averaged.
    #[inline(always)]
    pub(super) fn pulled_toward(self, target: Self, one_part_in: i32) -> Self {
        if self.is_decisive() || target.is_decisive() {
            self
        } else {
            self + (target - self) / one_part_in
        }
    }

    /// Mate score adjustment for the TT, where a proof counts from the position and not from the
    /// root.
    #[inline(always)]
    pub(super) fn to_tt(self, ply: Ply) -> i16 {
        (self.0 + if self.is_decisive() { self.0.signum() * ply.count() } else { 0 }) as i16
    }

    /// Undoes [`Score::to_tt`].
    #[inline(always)]
    pub(super) fn from_tt(stored: i16, ply: Ply) -> Self {
        let score = Self(stored.into());
        if score.is_decisive() { score - score.0.signum() * ply.count() } else { score }
    }
}

impl From<Score> for Evaluation {
    fn from(score: Score) -> Self {
        match score.plies_to_mate() {
            Some(plies) if score.is_win() => Self::WinIn(plies),
            Some(plies) => Self::LossIn(plies),
            None if score.is_decisive() => {
                let excess = Score::TABLEBASE_WIN - Score::SHOWN_TABLEBASE_WIN;
                Self::Centipawns(score.0 - score.0.signum() * excess)
            }
            None => Self::Centipawns(score.0),
        }
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}

/// Two scores differ by a margin, which is not itself a score.
impl Sub for Score {
    type Output = i32;

    #[inline(always)]
    fn sub(self, other: Self) -> i32 {
        self.0 - other.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_mate_keeps_its_distance_from_the_position() {
        let (mate, found_at, met_at) = (Score::mated_at(Ply::new(9)), Ply::new(6), Ply::new(2));
        let expected = Score::mated_at(Ply::new(5));
        assert_eq!(Score::from_tt(mate.to_tt(found_at), met_at), expected);
        assert_eq!(Score::from_tt((-mate).to_tt(found_at), met_at), -expected);
        let estimate = Score::from_eval(-35);
        assert_eq!(Score::from_tt(estimate.to_tt(found_at), met_at), estimate);
    }

    #[test]
    fn a_tablebase_win_lies_between_estimates_and_mates_and_keeps_its_distance() {
        let win = |ply| Score::from_tablebases(Wdl::Win, Ply::new(ply));
        assert!(Score::from_eval(i32::MAX) < win(245) && win(0) < Score::mating_in(245));
        assert_eq!(Score::from_tt(win(9).to_tt(Ply::new(6)), Ply::new(2)), win(5));
        assert_eq!(
            [win(0), -win(3)].map(Evaluation::from),
            [20_000, -19_997].map(Evaluation::Centipawns)
        );
    }

    #[test]
    fn estimates_and_averages_never_make_or_change_a_mate() {
        assert!(
            !Score::from_eval(i32::MAX).is_decisive() && !Score::from_eval(i32::MIN).is_decisive()
        );
        let (win, estimate) = (-Score::mated_at(Ply::new(3)), Score::from_eval(100));
        assert_eq!(win.pulled_toward(estimate, 2), win);
        assert_eq!(estimate.pulled_toward(-win, 2), estimate);
        assert_eq!(estimate.pulled_toward(Score::DRAW, 4), Score::from_eval(75));
    }
}
