//! Ranks the root moves by DTZ, given the fifty-move count and the positions so far.

use super::Tablebases;
use super::value::{Dtz, Wdl};
use crate::chess::Chess;
use crate::chess::board::{FIFTY_MOVE_PLIES, Move};
use crate::game::{Game, Outcome, after};

/// Wins that will zero the fifty-move count by this are all equal, since the fastest often gives
/// away a piece.
const WIN_SLACK: i32 = 40;
/// Losses that will zero it by this are all equal, since no small slip can then save the game.
const LOSS_THRESHOLD: i32 = 90;

/// A root move's tablebase rank. Of two moves, the greater is to be played; between equals, a search may choose.
/// Between moves with one result, a mate that it proves counts for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TbRank {
    /// The result in this very game.
    pub wdl: Wdl,
    /// Higher for a faster win and for a slower loss, once speed matters.
    preference: i32,
}

impl TbRank {
    /// That of every move, where the tables have nothing to say.
    pub const UNKNOWN: Self = Self { wdl: Wdl::Draw, preference: 0 };
}

/// The rank of each of some moves.
pub(crate) struct RootRanks {
    pub moves: Vec<(Move, TbRank)>,
    /// They rest on distances, so that any of the best moves is sure to bring its result.
    pub are_exact: bool,
}

impl Tablebases {
    /// Judges `moves`, if there are files for them all.
    pub fn root_ranks(&self, game: &Chess, moves: &[Move]) -> Option<RootRanks> {
        // Once a position has come twice, only steady progress is sure to avoid a third time.
        let slack = if has_repeated(game) { 0 } else { WIN_SLACK };
        let judge_all = |judge: &dyn Fn(Move) -> Option<TbRank>, are_exact| {
            let judged = moves
                .iter()
                .map(|&chosen| Some((chosen, within_the_rules(game, chosen, judge(chosen)?))));
            Some(RootRanks { moves: judged.collect::<Option<_>>()?, are_exact })
        };
        let by_result = |chosen| {
            Some(TbRank { wdl: -self.wdl(&game.position().after(chosen))?, preference: 0 })
        };
        judge_all(&|chosen| self.by_distance(game, chosen, slack), true)
            .or_else(|| judge_all(&by_result, false))
    }

    fn by_distance(&self, game: &Chess, chosen: Move, slack: i32) -> Option<TbRank> {
        let position = game.position();
        let Dtz(distance) = self.dtz_through(position, chosen)?;
        // What the count will have reached when it is next zeroed.
        let count = i32::from(position.halfmove_clock()) + distance.abs();
        let is_in_time = count <= FIFTY_MOVE_PLIES.into() || distance.abs() == 1;
        let winner = if is_in_time { Wdl::Win } else { Wdl::CursedWin };
        Some(match distance {
            0 => TbRank { wdl: Wdl::Draw, preference: 0 },
            1.. => TbRank { wdl: winner, preference: -(count - slack).max(0) },
            _ => TbRank { wdl: -winner, preference: (count - LOSS_THRESHOLD).max(0) },
        })
    }
}

/// The tables do not know that a move may draw at once, or let the opponent do so.
fn within_the_rules(game: &Chess, chosen: Move, tb_rank: TbRank) -> TbRank {
    let is_drawn = |game: &Chess| game.outcome() == Some(Outcome::Draw);
    let next = after(game, chosen);
    let allows_draw = || next.legal_moves().into_iter().any(|reply| is_drawn(&after(&next, reply)));
    if is_drawn(&next) || tb_rank.wdl > Wdl::Draw && allows_draw() {
        TbRank { wdl: Wdl::Draw, preference: 0 }
    } else {
        tb_rank
    }
}

fn has_repeated(game: &Chess) -> bool {
    let keys = game.earlier_keys();
    keys.contains(&game.position().key())
        || keys.iter().enumerate().any(|(index, key)| keys[..index].contains(key))
}
