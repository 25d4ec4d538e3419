//! The classical or hand-crafted evaluation (HCE): tapered, with Texel-tuned weights.
//! docs/evaluation.md describes it.
//!
//! [`term`] lists the terms, [`weights_file`] holds their weights, and [`trace`] adds them up.

mod attack_terms;
mod breakdown;
mod endings;
mod geometry;
mod king_safety;
mod pawn_hash;
mod pawns;
mod pieces;
mod term;
#[cfg(test)]
mod tests;
mod threats;
mod trace;
mod weight;
mod weights_file;

pub(crate) use breakdown::{TermValue, lines, sum_of_terms, terms};
pub(crate) use term::{Term, TermKind, WEIGHT_COUNT};
pub(crate) use trace::{ATTACK_PIVOT, FULL_SCALE, TraceEntry};
pub(crate) use weight::{Phase, Weight};
pub(crate) use weights_file::{WEIGHTS, Weights};

use crate::chess::board::{Color, Position};
use crate::cpu::{Baseline, Cpu};
use attack_terms::AttackTerms;
use pawn_hash::PawnHashTable;
use trace::{Totals, Trace};

/// No heap of promoted queens may be taken for a mate.
const LARGEST_VALUE: i32 = 20_000;

/// One search thread's classical evaluation.
#[doc(alias = "HCE")]
#[derive(Clone, Default)]
pub(crate) struct Classical {
    pawn_hash: PawnHashTable,
}

impl Classical {
    /// The worth of `position` to the side to move, in centipawns.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, position: &Position) -> i32 {
        cpu.enter(
            #[inline(always)]
            || evaluate_from_pawns(cpu, position, self.pawn_hash.totals(position)),
        )
    }
}

/// The same value as [`Classical::evaluate`], with no cache and outside the hot path.
#[inline(never)]
pub(super) fn evaluate_afresh(position: &Position) -> i32 {
    let mut totals = Totals::default();
    pawns::add_terms(position, &mut totals);
    evaluate_from_pawns(Baseline, position, totals)
}

/// The worth to the side to move, given the totals of the pawns and kings.
#[inline(always)]
fn evaluate_from_pawns(cpu: impl Cpu, position: &Position, mut totals: Totals) -> i32 {
    add_piece_terms(cpu, position, &mut totals);
    let value = ScaledLead::of(position, totals).value();
    if position.side_to_move() == Color::White { value } else { -value }
}

/// The evaluation trace: everything that either side earns in `position`, with the scaling of a
/// lead for each.
pub(crate) fn trace(cpu: impl Cpu, position: &Position) -> Vec<TraceEntry> {
    let mut entries = Vec::with_capacity(256);
    cpu.enter(
        #[inline(always)]
        || {
            pawns::add_terms(position, &mut entries);
            add_piece_terms(cpu, position, &mut entries);
            for side in Color::ALL {
                endings::scale(position, side, &mut entries);
            }
        },
    );
    entries
}

/// Every term but those of the pawn hash table and the scale factor. The sides are spelled out, so
/// that each gets code of its own in which its colour is a constant.
#[inline(always)]
fn add_piece_terms(cpu: impl Cpu, position: &Position, trace: &mut impl Trace) {
    let white = &pieces::add_terms(cpu, position, Color::White, trace);
    let black = &pieces::add_terms(cpu, position, Color::Black, trace);
    AttackTerms { position, us: Color::White, ours: white, theirs: black }.add_terms(cpu, trace);
    AttackTerms { position, us: Color::Black, ours: black, theirs: white }.add_terms(cpu, trace);
    rights(position, Color::White, trace);
    rights(position, Color::Black, trace);
    endings::mop_up(position, Color::White, trace);
    endings::mop_up(position, Color::Black, trace);
}

/// Tempo and castling rights.
#[inline(always)]
fn rights(position: &Position, us: Color, trace: &mut impl Trace) {
    let rooks = position.castling_rooks() & position.color(us);
    trace.add_if(us, Term::CastlingRights, rooks.has_several().into(), rooks.any());
    trace.add_if(us, Term::Tempo, 0, position.side_to_move() == us);
}

/// The last step: White's lead, and its scale factor in percent.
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
