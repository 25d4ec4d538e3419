//! Time management: the limits of a `go`, turned into soft and hard limits.

use std::time::Duration;

use super::ply::Ply;
use super::pv::SearchResult;
use super::score::Score;
use super::{Depth, tunables};
use crate::chess::Chess;
use crate::game::{Clock, Game, Limits};

/// A hard limit stops the search wherever it is. A soft one only keeps a new iteration from starting.
#[doc(alias = "timeman")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TimeManager {
    depth: Option<u32>,
    /// A mate within this many moves ends the search.
    mate: Option<u32>,
    soft_nodes: Option<u64>,
    /// Whether the soft node limit is scaled by [`Stability`], as the soft time limit always is.
    is_paced: bool,
    pub(super) hard_nodes: Option<u64>,
    pub(super) soft_time: Option<Duration>,
    pub(super) hard_time: Option<Duration>,
}

impl TimeManager {
    /// `overhead` is the time that each move loses on its way to the clock.
    pub fn new(limits: &Limits, game: &Chess, overhead: Duration) -> Self {
        let (clock, move_number) =
            (limits.clocks[game.seat_to_move()], game.position().fullmove_number());
        let shares = clock.map(|clock| soft_and_hard_limits(clock, overhead, move_number));
        // A short fixed time would be eaten whole by the overhead.
        let move_time = limits.move_time.map(|time| time - overhead.min(time / 4));
        Self {
            depth: limits.depth,
            mate: limits.mate,
            soft_nodes: None,
            is_paced: false,
            hard_nodes: limits.nodes,
            soft_time: shares.map(|(soft, _)| soft),
            hard_time: [shares.map(|(_, hard)| hard), move_time].into_iter().flatten().min(),
        }
    }

    pub(super) fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// Finishes the iteration in which `nodes` is passed, unless that takes absurdly long.
    pub fn soft_nodes(nodes: u64) -> Self {
        Self {
            soft_nodes: Some(nodes),
            hard_nodes: Some(nodes.saturating_mul(40)),
            ..Self::default()
        }
    }

    /// The same, but an unclear choice gets more nodes and a clear one fewer, which plays better
    /// for the same total.
    pub(super) fn paced_nodes(nodes: u64) -> Self {
        Self { is_paced: true, ..Self::soft_nodes(nodes) }
    }

    /// The same limits, but with no more than `nodes`.
    pub(super) fn within_nodes(self, nodes: u64) -> Self {
        Self { hard_nodes: Some(self.hard_nodes.map_or(nodes, |own| own.min(nodes))), ..self }
    }

    /// The same limits, with a soft one on the nodes as well.
    pub fn within_soft_nodes(self, nodes: u64) -> Self {
        Self { soft_nodes: Some(nodes), ..self }
    }

    /// The last iteration. A search for a mate goes well past its length, to make up for reductions.
    pub(super) fn max_depth(&self) -> Depth {
        let for_mate = self.mate.map(|moves| match moves {
            0 => 0,
            _ => moves.saturating_mul(4).saturating_add(8),
        });
        let limit = [self.depth, for_mate].into_iter().flatten().min().unwrap_or(u32::MAX);
        limit.clamp(1, Ply::DEEPEST.count() as u32) as Depth
    }

    /// What is left of the hard limit on the nodes.
    pub(super) fn nodes_left(&self, nodes: u64) -> u64 {
        self.hard_nodes.unwrap_or(u64::MAX).saturating_sub(nodes)
    }

    /// Whether another iteration may not start after so many nodes.
    pub(super) fn are_nodes_spent(&self, nodes: u64, stability: &Stability) -> bool {
        let factor = if self.is_paced { stability.time_factor() } else { 1.0 };
        self.soft_nodes.is_some_and(|limit| nodes as f64 >= limit as f64 * factor)
            || self.hard_nodes.is_some_and(|limit| nodes >= limit)
    }

    pub(super) fn seeks_mate(&self) -> bool {
        self.mate.is_some()
    }

    /// The plies in which to look for the wanted mate without pruning, if all else fails.
    pub(super) fn exhaustive_depth(&self) -> Option<Depth> {
        let plies = self.mate?.saturating_mul(2).checked_sub(1)?;
        Depth::try_from(plies).ok().filter(|&plies| plies <= self.max_depth())
    }

    pub(super) fn is_mate_limit_met(&self, score: Score) -> bool {
        let plies = score.plies_to_mate().filter(|_| score.is_win());
        self.mate.zip(plies).is_some_and(|(moves, plies)| plies.div_ceil(2) <= moves)
    }
}

/// Whether more time on the clock would change nothing: the search has gone well past its mate, or
/// deep enough to give the only move a score and a reply to ponder on.
pub(super) fn is_settled(result: &SearchResult, choices: usize) -> bool {
    const PLIES_PAST_MATE: u32 = 12;
    const ONLY_MOVE_DEPTH: u32 = 4;
    result.best().score.plies_to_mate().is_some_and(|plies| result.depth > plies + PLIES_PAST_MATE)
        || choices == 1 && result.depth >= ONLY_MOVE_DEPTH
}

/// The soft and hard limits for one move. The increment comes only after the move, so neither
/// may pass what is on the clock now.
fn soft_and_hard_limits(
    clock: Clock,
    overhead: Duration,
    move_number: u32,
) -> (Duration, Duration) {
    let thousandths = |time: Duration, share: i32| (time / 1000).saturating_mul(share as u32);
    let unpaid_moves =
        (tunables::time_unpaid_moves() as u32).min(clock.moves_to_go.unwrap_or(u32::MAX));
    let on_arrival = Clock { remaining: clock.remaining.saturating_sub(overhead), ..clock };
    let spare =
        on_arrival.less_reserve(overhead, tunables::time_overhead_moves() as u32, unpaid_moves);
    // The longer a game has lasted, the fewer moves are likely to be left.
    let moves = move_number.min(tunables::time_growth_moves() as u32) as i32;
    let usual_share =
        tunables::time_share() * (1000 + tunables::time_share_growth() * moves) / 1000;
    let (share, most) = match clock.moves_to_go {
        Some(moves @ 1..) => {
            let even_share = tunables::time_period_share() as u32 / moves;
            (usual_share.max(even_share as i32), tunables::time_period_hard_max())
        }
        _ => (usual_share, tunables::time_hard_max()),
    };
    let soft = thousandths(spare, share)
        .saturating_add(thousandths(clock.increment, tunables::time_increment_share()));
    // The longest thought too comes out of the spare time, since only the reserve pays for a stall.
    let hard = thousandths(soft, tunables::time_hard_factor()).min(thousandths(spare, most));
    (soft.min(thousandths(hard, tunables::time_soft_max())), hard)
}

/// What scales the soft limit: signs that a longer search would find a better move.
#[derive(Default)]
pub(super) struct Stability {
    /// A running mean of the score.
    usual_score: f64,
    /// How far the last score fell below that mean.
    fall: f64,
    /// Volatility: a running mean of the size of such falls and rises.
    volatility: f64,
    /// The best move's share of the nodes.
    node_share: f64,
    /// Changes of the best move, each of which counts half as much with every iteration.
    changes: f64,
    depth: u32,
}

impl Stability {
    /// A larger swing, such as to a mate, says no more about the next one.
    const LARGEST_SWING: f64 = 100.0;
    const MOST_CHANGES: f64 = 3.0;

    pub fn observe(&mut self, result: &SearchResult, node_share: f64, best_move_changes: u32) {
        let score = f64::from(result.best().score.centipawns());
        self.fall = if self.depth == 0 { 0.0 } else { self.usual_score - score };
        self.usual_score = score + self.fall / 2.0;
        self.volatility += 0.4 * (self.fall.abs().min(Self::LARGEST_SWING) - self.volatility);
        self.changes = self.changes / 2.0 + f64::from(best_move_changes);
        (self.node_share, self.depth) = (node_share, result.depth);
    }

    /// It grows with the regret that is expected of stopping now: the chance that another move is
    /// better, times how much better.
    pub fn time_factor(&self) -> f64 {
        // The first iterations are too small for their statistics to mean anything.
        if self.depth < tunables::time_scaling_min_depth() as u32 {
            return 1.0;
        }
        let ratio = |thousandths: i32| f64::from(thousandths) / 1000.0;
        let by_node_share = 1.0 - self.node_share + ratio(tunables::time_rivals_base());
        let by_changes =
            1.0 + ratio(tunables::time_changes_slope()) * self.changes.min(Self::MOST_CHANGES);
        let by_volatility = 1.0 + self.volatility / f64::from(tunables::time_swing_to_double());
        let by_fall =
            1.0 + (self.fall / f64::from(tunables::time_fall_to_double())).clamp(-0.5, 0.5);
        (by_node_share * by_changes * by_volatility * by_fall)
            .max(ratio(tunables::time_factor_min()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::search::pv::PvLine;

    #[test]
    fn no_limit_passes_the_clock_less_the_overhead() {
        let times = [0, 1, 9, 50, 300, 60_000, u64::MAX].map(Duration::from_millis);
        for (remaining, increment) in times.iter().flat_map(|&left| times.map(|gain| (left, gain)))
        {
            for moves_to_go in [None, Some(0), Some(1), Some(2), Some(40), Some(u32::MAX)] {
                let overhead = Duration::from_millis(10);
                let (soft, hard) =
                    soft_and_hard_limits(Clock { remaining, increment, moves_to_go }, overhead, 60);
                assert!(soft <= hard && hard <= remaining.saturating_sub(overhead));
                assert!(remaining.as_millis() < 50 || !soft.is_zero());
            }
        }
    }

    #[test]
    fn a_clock_with_no_increment_lasts_a_long_game_in_which_every_move_is_late() {
        let overhead = Duration::from_millis(10);
        let mut clock = Clock { remaining: Duration::from_secs(4), ..Clock::default() };
        for number in 1..=90 {
            let used = soft_and_hard_limits(clock, overhead, number).0 + overhead;
            assert!(used < clock.remaining, "lost on time at move {number}");
            clock.remaining -= used;
        }
    }

    #[test]
    fn a_clock_with_an_increment_keeps_a_reserve_even_if_every_move_takes_the_most() {
        let [overhead, increment] = [Duration::from_millis(10); 2];
        let mut clock = Clock { remaining: Duration::from_secs(1), increment, moves_to_go: None };
        for _ in 0..200 {
            clock.remaining -= soft_and_hard_limits(clock, overhead, 60).1;
            assert!(clock.remaining > 10 * overhead, "{clock:?}");
            clock.remaining += increment;
        }
    }

    #[test]
    fn a_limit_of_zero_asks_for_one_iteration() {
        for time_manager in [
            TimeManager { depth: Some(0), ..TimeManager::default() },
            TimeManager { mate: Some(0), ..TimeManager::default() },
        ] {
            assert_eq!((time_manager.max_depth(), time_manager.exhaustive_depth()), (1, None));
        }
    }

    #[test]
    fn only_the_movers_own_clock_binds_it() {
        let game = |side| Chess::new(format!("k7/8/8/8/8/8/P7/K7 {side}").parse().unwrap(), false);
        let mut limits = Limits::default();
        limits.clocks.first = Some(Clock::default());
        assert_eq!(
            TimeManager::new(&limits, &game("w"), Duration::ZERO).hard_time,
            Some(Duration::ZERO)
        );
        assert_eq!(TimeManager::new(&limits, &game("b"), Duration::ZERO), TimeManager::default());
    }

    #[test]
    fn only_a_paced_node_limit_follows_the_stability() {
        let stability =
            |node_share| Stability { depth: 9, node_share, changes: 1.0, ..Stability::default() };
        let spent = |limit: TimeManager| {
            [(700, 1.0), (1200, 0.1)]
                .map(|(nodes, share)| limit.are_nodes_spent(nodes, &stability(share)))
        };
        assert_eq!(spent(TimeManager::soft_nodes(1000)), [false, true]);
        assert_eq!(spent(TimeManager::paced_nodes(1000)), [true, false]);
    }

    #[test]
    fn an_unclear_choice_gets_more_time_except_in_the_first_iterations() {
        let factor = |scores: &[i32], node_share, changes| {
            let mut stability = Stability::default();
            for (depth, &score) in (1..).zip(scores) {
                let lines = vec![PvLine::new(Score::from_eval(score), Vec::new())];
                stability.observe(&SearchResult { depth, seldepth: 0, lines }, node_share, changes);
            }
            stability.time_factor()
        };
        let settled = factor(&[50; 8], 0.6, 0);
        assert!(factor(&[50; 8], 0.9, 0) < settled && settled < 1.0);
        assert!(factor(&[50; 8], 0.6, 1) > settled);
        assert!(factor(&[50, 50, 50, 10, 90, 50, 50, 50], 0.6, 0) > settled);
        let ending_with = |last| factor(&[50, 50, 50, 50, 50, 50, 50, last], 0.6, 0);
        assert!(ending_with(20) > ending_with(80));
        assert!(factor(&[0; 8], 1.0, 0) > 0.1);
        assert_eq!(factor(&[90, 0, -90], 0.1, 2), 1.0);
    }
}
