//! What is kept of each search: the details in its move's comment, and totals for the report.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::{Evaluation, Game, Report};
use crate::protocol::client::Claims;

/// A figure that a move's comment may have, after its score, depth and time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Detail {
    Timeleft,
    Latency,
    Nodes,
    Seldepth,
    Nps,
    Hashfull,
    Tbhits,
    Pv,
}

/// One search for a move.
pub(super) struct Search<'a, G: Game> {
    pub game: &'a G,
    pub report: &'a Report<G::Move>,
    pub claims: Claims,
    /// What it was charged, and what was then left on its clock.
    pub time: Duration,
    pub clock: Option<Duration>,
}

impl<G: Game> Search<'_, G> {
    /// The time in which the nodes were searched, which may have begun with pondering.
    fn whole_time(&self) -> Duration {
        self.time.max(self.claims.time.unwrap_or_default())
    }

    /// The figures that are known, and the lines kept, as fastchess spells them.
    pub fn details(&self, wanted: &[Detail]) -> String {
        let Self { game, report, claims, time, clock } = self;
        let nodes = Some(report.nodes).filter(|&nodes| nodes > 0);
        let text = |detail: &Detail| match detail {
            Detail::Timeleft => Some(format!("tl={:.3}s", clock.as_ref()?.as_secs_f64())),
            Detail::Latency => {
                Some(format!("latency={:.3}s", time.as_secs_f64() - claims.time?.as_secs_f64()))
            }
            Detail::Nodes => Some(format!("n={}", nodes?)),
            Detail::Seldepth => Some(format!("sd={}", report.selective_depth?)),
            Detail::Nps => {
                let speed = claims.nodes_per_second.or_else(|| speed(nodes?, self.whole_time()));
                Some(format!("nps={}", speed?))
            }
            Detail::Hashfull => Some(format!("hashfull={}", report.hash_full?)),
            Detail::Tbhits => Some(format!("tbhits={}", report.tablebase_hits?)),
            Detail::Pv => {
                let mut game = G::clone(game);
                let moves = report.lines.first()?.moves.iter().map(|&played| {
                    let text = game.move_text(played);
                    game.play(played);
                    text
                });
                Some(format!("pv=\"{}\"", moves.collect::<Vec<_>>().join(" ")))
            }
        };
        let lines = claims.lines.iter().map(|line| format!("line=\"{line}\""));
        wanted.iter().filter_map(text).chain(lines).map(|text| format!(", {text}")).collect()
    }

    /// A forced win is left out of the depth, since engines then race to their greatest.
    pub fn totals(&self) -> SearchTotals {
        let score = self.report.lines.first().map(|line| line.evaluation);
        let has_depth = self.report.depth > 0 && matches!(score, Some(Evaluation::Centipawns(_)));
        let (nodes, time) = (self.report.nodes, self.whole_time());
        SearchTotals {
            moves: has_depth.into(),
            depth: if has_depth { self.report.depth.into() } else { 0 },
            nodes,
            microseconds: if nodes > 0 { time.as_micros().try_into().unwrap_or(0) } else { 0 },
        }
    }
}

/// Sums over searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SearchTotals {
    moves: u64,
    depth: u64,
    nodes: u64,
    microseconds: u64,
}

impl SearchTotals {
    /// An engine may claim any number.
    pub fn add(&mut self, other: Self) {
        self.moves = self.moves.saturating_add(other.moves);
        self.depth = self.depth.saturating_add(other.depth);
        self.nodes = self.nodes.saturating_add(other.nodes);
        self.microseconds = self.microseconds.saturating_add(other.microseconds);
    }

    pub fn mean_depth(self) -> Option<f64> {
        (self.moves > 0).then(|| self.depth as f64 / self.moves as f64)
    }

    pub fn nodes_per_second(self) -> Option<u64> {
        speed(self.nodes, Duration::from_micros(self.microseconds))
    }
}

fn speed(nodes: u64, time: Duration) -> Option<u64> {
    (!time.is_zero()).then(|| (nodes as f64 / time.as_secs_f64()) as u64)
}
