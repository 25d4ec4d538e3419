//! When progress is reported: after each iteration, and at each root move.

use std::time::Duration;

use crate::chess::board::Move;
use crate::chess::search::progress::Progress;
use crate::chess::search::pv::SearchResult;
use crate::chess::search::thread::Search;
use crate::cpu::Cpu;
use crate::game::CurrentMove;

/// Before this, the root's moves go by too fast to be read.
const QUIET_TIME: Duration = Duration::from_secs(3);

impl<C: Cpu> Search<'_, C> {
    pub(super) fn report_iteration(&mut self, result: &SearchResult) {
        self.reporter.last_reported = Some(self.prober.apply_to(result.clone()));
        self.report(None);
    }

    /// Names the root's move whose turn has come, once the search has gone on for a while.
    pub(super) fn report_move(&mut self, chosen: Move, number: i32) {
        if self.stop.has_run_for(QUIET_TIME) {
            let number = number as u32 + self.root.taken_count();
            self.report(Some(CurrentMove { chosen, number, depth: self.root.depth as u32 }));
        }
    }

    fn report(&mut self, current_move: Option<CurrentMove<Move>>) {
        let Some(result) = &self.reporter.last_reported else { return };
        let nodes = self.stop.all_nodes();
        let tablebase_hits = self.prober.has_tables.then(|| self.stop.all_tablebase_hits());
        (self.reporter.listener)(Progress {
            result,
            nodes,
            tablebase_hits,
            current_move,
            hashfull: &|| self.tt.hashfull(),
        });
    }
}
