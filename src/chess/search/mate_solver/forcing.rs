//! How forcing an attacking move is, and which replies to it need a search.

use std::cmp::Reverse;

use crate::chess::board::{Bitboard, Color, Move, MoveList, Position, Selection, attacks};
use crate::cpu::Cpu;

/// What a line takes of the solver's budget. It grows with the logarithm of the defender's choices.
pub(super) type Cost = u32;

// These were fitted to mate problems, not to games, so they are not among the tunables.
const MOVE_COST: Cost = 8;
/// For each square that the defending king can go to.
const FLIGHT_COST: Cost = 4;
/// For each eighth of a doubling of the replies to a check, a threat of mate, or any other move.
const CHECK_WEIGHT: Cost = 4;
const THREAT_WEIGHT: Cost = 2;
const QUIET_WEIGHT: Cost = 5;
/// With less than this only checks are tried, since other moves are many, and slow to weigh.
pub(super) const QUIET_BUDGET: Cost = 32;
/// The least by which the budget rises from one pass to the next.
pub(super) const BUDGET_STEP: Cost = 36;

/// What a reply promises beside its material, in centipawns: for a check, and for a move or a
/// flight square of the king's.
const CHECK_PROMISE: i32 = 200;
const FREEDOM_PROMISE: i32 = 50;

/// A move of the attacker's.
#[derive(Clone, Copy)]
pub(super) struct Attack {
    pub chosen: Move,
    pub cost: Cost,
    /// The mate in one that would follow a pass.
    pub threat: Option<Move>,
}

impl Attack {
    /// Weighs the move that led to `child`. `None` if it stalemates.
    #[inline(always)]
    pub fn new(cpu: impl Cpu, chosen: Move, child: &Position) -> Option<Self> {
        let replies = child.count_moves(cpu);
        let (weight, replies, threat) = if child.in_check() {
            (CHECK_WEIGHT, replies, None)
        } else if replies == 0 {
            return None;
        } else {
            let mut passed = *child;
            passed.pass(cpu);
            match mate_in_one(cpu, &passed) {
                None => (QUIET_WEIGHT, replies, None),
                threat => (THREAT_WEIGHT, defences(cpu, child, threat).len() as u32, threat),
            }
        };
        let eighth_doublings = u128::from(replies.max(1)).pow(8).ilog2();
        let flights = king_room(child, child.side_to_move()) & !child.threats();
        let cost = MOVE_COST + weight * eighth_doublings + FLIGHT_COST * flights.count();
        Some(Self { chosen, cost, threat })
    }
}

/// The squares next to a king that its own side does not fill.
#[inline(always)]
fn king_room(position: &Position, side: Color) -> Bitboard {
    attacks::king(position.king(side)) & !position.color(side)
}

#[inline(always)]
#[expect(clippy::manual_find, reason = "`find` may be left out of line, off the CPU's code path")]
pub(super) fn mate_in_one(cpu: impl Cpu, position: &Position) -> Option<Move> {
    let mut checks = MoveList::new();
    position.generate_likely_checks(cpu, &mut checks);
    for &check in checks.iter() {
        if mates(cpu, position, check) {
            return Some(check);
        }
    }
    None
}

#[inline(always)]
fn mates(cpu: impl Cpu, position: &Position, legal_move: Move) -> bool {
    let child = position.after_on(cpu, legal_move);
    child.in_check() && child.count_moves(cpu) == 0
}

/// The replies that stop the threat, if there is one. Those likeliest to refute an attack are first.
#[inline(always)]
pub(super) fn defences(cpu: impl Cpu, position: &Position, threat: Option<Move>) -> Vec<Move> {
    let mut replies = MoveList::new();
    position.generate(cpu, Selection::All, &mut replies);
    let mut ranked = Vec::with_capacity(replies.len());
    let defender = position.side_to_move();
    for &reply in replies.iter() {
        let child = position.after_on(cpu, reply);
        if let Some(threat) = threat
            && child.is_legal(cpu, threat)
            && mates(cpu, &child, threat)
        {
            continue;
        }
        let flights = king_room(&child, defender) & !position.threats();
        let freedom = flights.count() as i32 + i32::from(reply.from() == position.king(defender));
        let promise = position.material_gain(reply)
            + CHECK_PROMISE * i32::from(child.in_check())
            + FREEDOM_PROMISE * freedom;
        ranked.push((Reverse(promise), reply));
    }
    ranked.sort_by_key(|&(promise, _)| promise);
    ranked.into_iter().map(|(_, reply)| reply).collect()
}
