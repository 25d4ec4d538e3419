//! Whether a Hexapawn position can arise in a game.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::rules::{DIAGRAM, Hexapawn, beside, forward};
use crate::game::{Game, Seat};
use crate::grid::small_board::{bit, points, whole_board};
use crate::view::Phrase;

/// Up to this many squares, every way back to the start is tried.
const EXACT_UP_TO: u8 = 16;
/// On larger boards, a position that is still in doubt after this many earlier ones is accepted.
const PATIENCE: usize = 200;

/// Why a position cannot arise, and the `{side}` at fault. The search discards most of these, so
/// the gap is left for [`check`] to fill.
type Unreachable = (Phrase, Seat);

pub(super) fn check(position: &Hexapawn) -> Result<(), Phrase> {
    search(position).map_err(|(reason, seat)| reason.with_phrase("side", DIAGRAM.side(seat)))
}

/// Counts pawns and moves, then takes moves back in search of the starting position.
fn search(position: &Hexapawn) -> Result<(), Unreachable> {
    check_counts(position)?;
    let start = Hexapawn::new(position.size);
    let exact = position.size.columns * position.size.rows <= EXACT_UP_TO;
    let mut seen = HashSet::new();
    let mut pending = vec![*position];
    while let Some(later) = pending.pop() {
        if later == start || (!exact && seen.len() > PATIENCE) {
            return Ok(());
        }
        let possible = |earlier: &Hexapawn| check_counts(earlier).is_ok() && seen.insert(*earlier);
        pending.extend(predecessors(&later).into_iter().filter(possible));
    }
    let reason = Phrase::new("no sequence of moves leads to it with {side} to move");
    Err((reason, position.to_move))
}

fn check_counts(position: &Hexapawn) -> Result<(), Unreachable> {
    let too_many = |&seat: &Seat| position.pawns[seat].count_ones() > position.size.columns.into();
    if let Some(seat) = Seat::ALL.into_iter().find(too_many) {
        let reason = Phrase::new("{side} has more pawns than the board has columns");
        return Err((reason, seat));
    }
    for seat in Seat::ALL {
        if position.arrived(seat).count_ones() > u32::from(seat != position.to_move) {
            let reason = Phrase::new("play went on after a pawn of {side} reached the far row");
            return Err((reason, seat));
        }
        if fewest_column_changes(position, seat) > captured(position, !seat) {
            let reason = Phrase::new(
                "the pawns of {side} have changed columns more often than they have captured",
            );
            return Err((reason, seat));
        }
    }
    let (white, black) = (moves_made(position, Seat::First), moves_made(position, Seat::Second));
    let lead = u32::from(position.to_move == Seat::Second);
    if *white.start() > black.end() + lead || black.start() + lead > *white.end() {
        let reason = Phrase::new("the sides have not taken turns, if {side} is to move");
        return Err((reason, position.to_move));
    }
    Ok(())
}

fn captured(position: &Hexapawn, seat: Seat) -> u32 {
    u32::from(position.size.columns) - position.pawns[seat].count_ones()
}

/// A captured pawn may have gone any distance short of the far row.
fn moves_made(position: &Hexapawn, seat: Seat) -> RangeInclusive<u32> {
    let seen = points(position.pawns[seat]).map(|at| u32::from(position.advance(at, seat))).sum();
    seen..=seen + captured(position, seat) * u32::from(position.size.rows - 2)
}

/// Each pawn began on a column of its own, so all but one in a column came from elsewhere.
fn fewest_column_changes(position: &Hexapawn, seat: Seat) -> u32 {
    let pawns = position.pawns[seat];
    let columns = pawns.to_le_bytes().into_iter().fold(0, |columns, row| columns | row);
    pawns.count_ones() - columns.count_ones()
}

/// The unfinished positions from which one move leads to `later`.
fn predecessors(later: &Hexapawn) -> Vec<Hexapawn> {
    let mover = !later.to_move;
    let empty = whole_board(later.size) & !later.occupied();
    let mut positions = Vec::new();
    for to in points(later.pawns[mover]) {
        let behind = forward(bit(to), !mover);
        for from in points((behind | beside(behind)) & empty) {
            let mut earlier = Hexapawn { to_move: mover, ..*later };
            earlier.pawns[mover] ^= bit(from) | bit(to);
            if from.column != to.column {
                earlier.pawns[!mover] |= bit(to);
            }
            if earlier.arrived(mover) == 0 && earlier.outcome().is_none() {
                positions.push(earlier);
            }
        }
    }
    positions
}
