//! An evaluation made of terms that a person can read. docs/evaluation.md describes it.
//!
//! [`term`] lists the terms, [`table`] holds their weights, and [`ledger`] adds them up.

mod breakdown;
mod cache;
mod contest;
mod endings;
mod geometry;
mod ledger;
mod pawns;
mod pieces;
mod table;
mod term;
#[cfg(test)]
mod tests;
mod weight;

pub(crate) use breakdown::{TermValue, lines, terms};
pub(crate) use ledger::{ATTACK_PIVOT, Entry, FULL_SCALE};
pub(crate) use table::{WEIGHTS, Weights};
pub(crate) use term::{Account, Term, WEIGHT_COUNT};
pub(crate) use weight::{Phase, Weight};

use crate::chess::board::{Color, Position};
use crate::cpu::{Baseline, Cpu};
use cache::PawnCache;
use contest::Contest;
use ledger::{Ledger, Totals};

/// No heap of promoted queens may be taken for a mate.
const LARGEST_VALUE: i32 = 20_000;

/// One search thread's classical evaluation.
#[derive(Clone, Default)]
pub(crate) struct Classical {
    pawn_cache: PawnCache,
}

impl Classical {
    /// The worth of `position` to the side to move, in centipawns.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, position: &Position) -> i32 {
        cpu.enter(
            #[inline(always)]
            || evaluate_from_pawns(cpu, position, self.pawn_cache.totals(position)),
        )
    }
}

/// The same value as [`Classical::evaluate`], with no cache and outside the hot path.
#[inline(never)]
pub(super) fn evaluate_afresh(position: &Position) -> i32 {
    let mut totals = Totals::default();
    pawns::survey(position, &mut totals);
    evaluate_from_pawns(Baseline, position, totals)
}

/// The worth to the side to move, given the totals of the pawns and kings.
#[inline(always)]
fn evaluate_from_pawns(cpu: impl Cpu, position: &Position, mut totals: Totals) -> i32 {
    survey_pieces(cpu, position, &mut totals);
    let value = ScaledLead::of(position, totals).value();
    if position.side_to_move() == Color::White { value } else { -value }
}

/// Everything that either side earns in `position`, with the scaling of a lead for each.
pub(crate) fn trace(cpu: impl Cpu, position: &Position) -> Vec<Entry> {
    let mut entries = Vec::with_capacity(256);
    cpu.enter(
        #[inline(always)]
        || {
            pawns::survey(position, &mut entries);
            survey_pieces(cpu, position, &mut entries);
            for side in Color::ALL {
                endings::scale(position, side, &mut entries);
            }
        },
    );
    entries
}

/// Every term but those of the pawn cache and the scaling. The sides are spelled out, so that
/// each gets code of its own in which its colour is a constant.
#[inline(always)]
fn survey_pieces(cpu: impl Cpu, position: &Position, ledger: &mut impl Ledger) {
    let white = &pieces::survey(cpu, position, Color::White, ledger);
    let black = &pieces::survey(cpu, position, Color::Black, ledger);
    Contest { position, us: Color::White, ours: white, theirs: black }.survey(cpu, ledger);
    Contest { position, us: Color::Black, ours: black, theirs: white }.survey(cpu, ledger);
    rights(position, Color::White, ledger);
    rights(position, Color::Black, ledger);
    endings::mop_up(position, Color::White, ledger);
    endings::mop_up(position, Color::Black, ledger);
}

/// The right to move and the rights to castle.
#[inline(always)]
fn rights(position: &Position, us: Color, ledger: &mut impl Ledger) {
    let rooks = position.castling_rooks() & position.color(us);
    ledger.add_if(us, Term::CastlingRights, rooks.has_several().into(), rooks.any());
    ledger.add_if(us, Term::Tempo, 0, position.side_to_move() == us);
}

/// The last step: White's lead, and the percentage of it that counts.
struct ScaledLead {
    lead: i32,
    percent: i32,
}

impl ScaledLead {
    #[inline(always)]
    fn of(position: &Position, mut totals: Totals) -> Self {
        let phase = Phase::of(position);
        let lead = totals.lead(phase);
        let leader = if lead >= 0 { Color::White } else { Color::Black };
        endings::scale(position, leader, &mut totals);
        Self { lead, percent: totals.percent(phase) }
    }

    /// Centipawns for White.
    #[inline(always)]
    fn value(&self) -> i32 {
        (self.lead * self.percent / FULL_SCALE).clamp(-LARGEST_VALUE, LARGEST_VALUE)
    }
}
