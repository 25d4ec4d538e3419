//! How good each move of a game is, given the fifty-move count and the positions so far.

use super::Tablebases;
use super::value::{Dtz, Wdl};
use crate::chess::Chess;
use crate::chess::board::{FIFTY_MOVE_PLIES, Move};
use crate::game::{Game, Outcome};

/// Wins that will zero the fifty-move count by this are all equal, since the fastest often gives
/// away a piece.
const LEISURE: i32 = 40;
/// Losses that will zero it by this are all equal, since no small slip can then save the game.
const HOPE: i32 = 90;

/// A move's worth. Of two moves, the greater is to be played; between equals, a search may choose.
/// Between moves with one result, a mate that it proves counts for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Standing {
    /// The result in this very game.
    pub wdl: Wdl,
    /// Higher for a faster win and for a slower loss, once speed matters.
    preference: i32,
}

impl Standing {
    /// That of every move, where the tables have nothing to say.
    pub const UNKNOWN: Self = Self { wdl: Wdl::Draw, preference: 0 };
}

/// The standing of each of some moves.
pub(crate) struct Standings {
    pub moves: Vec<(Move, Standing)>,
    /// They rest on distances, so that any of the best moves is sure to bring its result.
    pub are_exact: bool,
}

impl Tablebases {
    /// Judges `moves`, if there are files for them all.
    pub fn standings(&self, game: &Chess, moves: &[Move]) -> Option<Standings> {
        // Once a position has come twice, only steady progress is sure to avoid a third time.
        let leisure = if has_repeated(game) { 0 } else { LEISURE };
        let judge_all = |judge: &dyn Fn(Move) -> Option<Standing>, are_exact| {
            let judged = moves
                .iter()
                .map(|&chosen| Some((chosen, within_the_rules(game, chosen, judge(chosen)?))));
            Some(Standings { moves: judged.collect::<Option<_>>()?, are_exact })
        };
        let by_result = |chosen| {
            Some(Standing { wdl: -self.wdl(&game.position().after(chosen))?, preference: 0 })
        };
        judge_all(&|chosen| self.by_distance(game, chosen, leisure), true)
            .or_else(|| judge_all(&by_result, false))
    }

    fn by_distance(&self, game: &Chess, chosen: Move, leisure: i32) -> Option<Standing> {
        let position = game.position();
        let Dtz(distance) = self.dtz_through(position, chosen)?;
        // What the count will have reached when it is next zeroed.
        let count = i32::from(position.halfmove_clock()) + distance.abs();
        let is_in_time = count <= FIFTY_MOVE_PLIES.into() || distance.abs() == 1;
        let winner = if is_in_time { Wdl::Win } else { Wdl::CursedWin };
        Some(match distance {
            0 => Standing { wdl: Wdl::Draw, preference: 0 },
            1.. => Standing { wdl: winner, preference: -(count - leisure).max(0) },
            _ => Standing { wdl: -winner, preference: (count - HOPE).max(0) },
        })
    }
}

/// The tables do not know that a move may draw at once, or let the opponent do so.
fn within_the_rules(game: &Chess, chosen: Move, standing: Standing) -> Standing {
    let after = |game: &Chess, chosen| {
        let mut game = game.clone();
        game.play(chosen);
        game
    };
    let is_drawn = |game: &Chess| game.outcome() == Some(Outcome::Draw);
    let next = after(game, chosen);
    let allows_draw = || next.legal_moves().into_iter().any(|reply| is_drawn(&after(&next, reply)));
    if is_drawn(&next) || standing.wdl > Wdl::Draw && allows_draw() {
        Standing { wdl: Wdl::Draw, preference: 0 }
    } else {
        standing
    }
}

fn has_repeated(game: &Chess) -> bool {
    let keys = game.earlier_keys();
    keys.contains(&game.position().key())
        || keys.iter().enumerate().any(|(index, key)| keys[..index].contains(key))
}
