//! Whether a Hexapawn position can arise in a game.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::rules::{DIAGRAM, Hexapawn, beside, forward};
use crate::game::{Game, Seat};
use crate::grid::small_board::{bit, points, whole_board};

/// Up to this many squares, every way back to the start is tried.
const EXACT_UP_TO: u8 = 16;
/// On larger boards, a position that is still in doubt after this many earlier ones is accepted.
const PATIENCE: usize = 200;

/// Why a position cannot arise.
#[derive(Debug, thiserror::Error)]
pub(super) enum Unreachable {
    #[error("{0} has more pawns than the board has columns")]
    TooManyPawns(&'static str),
    #[error("play went on after a pawn of {0} reached the far row")]
    PlayedOn(&'static str),
    #[error("the pawns of {0} have changed columns more often than they have captured")]
    TooFewCaptures(&'static str),
    #[error("the sides have not taken turns, if {0} is to move")]
    OutOfTurn(&'static str),
    #[error("no sequence of moves leads to it with {0} to move")]
    NoHistory(&'static str),
}

/// Counts pawns and moves, then takes moves back in search of the starting position.
pub(super) fn check(position: &Hexapawn) -> Result<(), Unreachable> {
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
    Err(Unreachable::NoHistory(DIAGRAM.sides[position.to_move]))
}

fn check_counts(position: &Hexapawn) -> Result<(), Unreachable> {
    let too_many = |&seat: &Seat| position.pawns[seat].count_ones() > position.size.columns.into();
    if let Some(seat) = Seat::ALL.into_iter().find(too_many) {
        return Err(Unreachable::TooManyPawns(DIAGRAM.sides[seat]));
    }
    for seat in Seat::ALL {
        if position.arrived(seat).count_ones() > u32::from(seat != position.to_move) {
            return Err(Unreachable::PlayedOn(DIAGRAM.sides[seat]));
        }
        if fewest_column_changes(position, seat) > captured(position, !seat) {
            return Err(Unreachable::TooFewCaptures(DIAGRAM.sides[seat]));
        }
    }
    let (white, black) = (moves_made(position, Seat::First), moves_made(position, Seat::Second));
    let lead = u32::from(position.to_move == Seat::Second);
    if *white.start() > black.end() + lead || black.start() + lead > *white.end() {
        return Err(Unreachable::OutOfTurn(DIAGRAM.sides[position.to_move]));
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
