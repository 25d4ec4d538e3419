//! Telling the caller how the search is going.

use std::time::Duration;

use super::root::Findings;
use super::worker::Search;
use crate::chess::board::Move;
use crate::cpu::Cpu;
use crate::game::CurrentMove;

/// Before this, the root's moves go by too fast to be read.
const QUIET_TIME: Duration = Duration::from_secs(3);

/// The state of a search after an iteration, as it turns to another move, or at its end.
pub(crate) struct Progress<'a> {
    pub findings: &'a Findings,
    pub nodes: u64,
    /// `None` without tablebases.
    pub tablebase_hits: Option<u64>,
    /// With this, the findings are those of the last report.
    pub current_move: Option<CurrentMove<Move>>,
    /// How much of the table this search has filled, in thousandths.
    pub table_fullness: u32,
}

/// Whoever hears of one thread's progress.
pub(super) struct Audience<'a> {
    listener: &'a mut dyn FnMut(Progress<'_>),
    last_heard: Option<Findings>,
}

impl<'a> Audience<'a> {
    pub fn new(listener: &'a mut dyn FnMut(Progress<'_>)) -> Self {
        Self { listener, last_heard: None }
    }
}

impl<C: Cpu> Search<'_, C> {
    pub(super) fn report_iteration(&mut self, findings: &Findings) {
        self.audience.last_heard = Some(self.endgame.overrule(findings.clone()));
        self.report(None);
    }

    /// Names the root's move whose turn has come, once the search has gone on for a while.
    pub(super) fn report_move(&mut self, chosen: Move, number: i32) {
        if self.watch.has_run_for(QUIET_TIME) {
            let number = number as u32 + self.root.taken_count();
            self.report(Some(CurrentMove { chosen, number, depth: self.root.depth as u32 }));
        }
    }

    fn report(&mut self, current_move: Option<CurrentMove<Move>>) {
        let Some(findings) = &self.audience.last_heard else { return };
        let nodes = self.watch.all_nodes();
        let tablebase_hits = self.endgame.has_tables.then(|| self.watch.all_tablebase_hits());
        (self.audience.listener)(Progress {
            findings,
            nodes,
            tablebase_hits,
            current_move,
            table_fullness: self.table.fullness(),
        });
    }
}
