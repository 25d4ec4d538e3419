//! Exact answers from the stored values.
//!
//! To compress better, a file stores whatever suits it wherever a look at the captures would give
//! the answer, and it knows nothing of en passant. So each probe is a small search.

use super::Tablebases;
use super::table::{Metric, SyzygyTable};
use super::value::{Dtz, Wdl};
use crate::chess::board::{Move, MoveKind, Position};

/// A position's result, and whether one of the moves that were tried is the way to it.
struct Resolved {
    wdl: Wdl,
    is_by_tried_move: bool,
}

impl Tablebases {
    /// The result, unless the position has castling rights or a file for it is lacking.
    pub fn wdl(&self, position: &Position) -> Option<Wdl> {
        let is_capture = |chosen| position.victim(chosen).is_some();
        self.resolve(position, &is_capture).map(|resolved| resolved.wdl)
    }

    /// The distance by way of one move, for the side that makes it.
    pub(super) fn dtz_through(&self, position: &Position, chosen: Move) -> Option<Dtz> {
        self.step(position, chosen, |after| self.dtz(after))
    }

    pub(super) fn dtz(&self, position: &Position) -> Option<Dtz> {
        if let Ok(dtz) = self.direct_dtz(position)? {
            return Some(dtz);
        }
        // The file has only the other side to move. The winner hurries, and the loser delays.
        let sign = (self.wdl(position)? as i32).signum();
        let mut best = None;
        for &chosen in position.legal_moves().iter() {
            let dtz = self.step(position, chosen, |after| self.direct_dtz(after)?.ok())?;
            if dtz.0.signum() == sign && best.is_none_or(|best| dtz < best) {
                best = Some(dtz);
            }
        }
        best
    }

    fn step(
        &self,
        position: &Position,
        chosen: Move,
        dtz: impl Fn(&Position) -> Option<Dtz>,
    ) -> Option<Dtz> {
        let after = position.after(chosen);
        if ends_the_count(&after) {
            Some(Dtz::new(-self.wdl(&after)?, 1))
        } else {
            dtz(&after).map(Dtz::a_ply_earlier)
        }
    }

    fn direct_dtz(&self, position: &Position) -> Option<Result<Dtz, OtherSide>> {
        let is_zeroing = |chosen| position.after(chosen).halfmove_clock() == 0;
        let Resolved { wdl, is_by_tried_move } = self.resolve(position, &is_zeroing)?;
        if wdl == Wdl::Draw || is_by_tried_move {
            return Some(Ok(Dtz::new(wdl, 1)));
        }
        let plies = self.look_up(position, Metric::Dtz, |table, view| table.plies(view, wdl))?;
        Some(plies.map(|plies| Dtz::new(wdl, plies)).ok_or(OtherSide))
    }

    /// Plays the moves that `is_tried` picks, and leaves the others to the file.
    fn resolve(&self, position: &Position, is_tried: &dyn Fn(Move) -> bool) -> Option<Resolved> {
        if position.castling_rooks().any() {
            return None;
        }
        if position.has_insufficient_material() {
            return Some(Resolved { wdl: Wdl::Draw, is_by_tried_move: false });
        }
        let (mut best, mut best_en_passant, mut has_others) = (None, None, false);
        for &chosen in position.legal_moves().iter() {
            if !is_tried(chosen) {
                has_others = true;
                continue;
            }
            let wdl = -self.wdl(&position.after(chosen))?;
            if wdl == Wdl::Win {
                return Some(Resolved { wdl, is_by_tried_move: true });
            }
            let is_en_passant = chosen.kind() == MoveKind::EnPassant;
            let best = if is_en_passant { &mut best_en_passant } else { &mut best };
            *best = Some(wdl).max(*best);
        }
        let best_tried = best.max(best_en_passant);
        if !has_others {
            let without_moves = if position.in_check() { Wdl::Loss } else { Wdl::Draw };
            return Some(Resolved {
                wdl: best_tried.unwrap_or(without_moves),
                is_by_tried_move: true,
            });
        }
        let stored = self.look_up(position, Metric::Wdl, SyzygyTable::wdl)?;
        let wdl = best_tried.map_or(stored, |tried| tried.max(stored));
        // A loser would rather delay, unless only en passant does as well as this.
        let is_by_tried_move = best_tried == Some(wdl)
            && (wdl > Wdl::Draw || best_en_passant > best.max(Some(stored)));
        Some(Resolved { wdl, is_by_tried_move })
    }
}

/// The file has the position only with the other side to move.
struct OtherSide;

/// Whether the last move was a capture, a pawn's move or mate.
fn ends_the_count(position: &Position) -> bool {
    position.halfmove_clock() == 0 || position.in_check() && position.legal_moves().is_empty()
}
