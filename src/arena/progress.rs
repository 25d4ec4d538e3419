//! A running match in the terminal: a live bar, or now and then a line in a log.

use std::io::Write;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::Summary;
use crate::host::bar_style;

/// How often progress is written where there is no bar, as in a log.
const LOG_INTERVAL: Duration = Duration::from_secs(10);
const MOST_LIVE_ROWS: usize = 12;

/// A match matters more than its progress, so errors of writing are ignored.
pub(crate) struct Progress<'a> {
    bar: ProgressBar,
    log: &'a mut dyn Write,
    /// `None` if progress is not logged.
    last_logged: Option<Instant>,
}

impl<'a> Progress<'a> {
    /// Draws on `bar`, or writes to `log` now and then if that is hidden. Notes go to `log`.
    pub fn new(bar: ProgressBar, log: &'a mut dyn Write) -> Self {
        // Notes come before the match begins, and each would draw the default bar.
        bar.set_style(bar_style(""));
        Self { bar, log, last_logged: Some(Instant::now()) }
    }

    /// Only notes, for a match whose progress is printed in another way.
    pub fn only_notes(log: &'a mut dyn Write) -> Self {
        Self { bar: ProgressBar::hidden(), log, last_logged: None }
    }

    /// Whether [`Progress::update`] would show anything.
    pub(super) fn is_due(&self) -> bool {
        !self.bar.is_hidden() || self.last_logged.is_some_and(|it| it.elapsed() >= LOG_INTERVAL)
    }

    pub fn note(&mut self, text: &str) {
        let _ = self.bar.suspend(|| writeln!(self.log, "{text}"));
    }

    pub(super) fn begin(&mut self, summary: &Summary) {
        let template = match summary.sprt {
            Some(_) => "{spinner} {pos} games in {elapsed}\n{msg}",
            None => "{wide_bar} {pos}/{len} games, {eta} left\n{msg}",
        };
        self.bar.set_style(bar_style(template));
        self.bar.set_length(summary.games_planned);
        self.update(summary);
        self.bar.reset_eta();
    }

    pub(super) fn update(&mut self, summary: &Summary) {
        if !self.bar.is_hidden() {
            let mut lines = summary.table();
            lines.truncate(MOST_LIVE_ROWS);
            let unpaired = summary.duel().map(|_| summary.unpaired_games.len());
            lines.extend(unpaired.map(|count| format!("Unpaired games, left out of Elo: {count}")));
            lines.extend(summary.sprt_line());
            self.bar.set_position(summary.games);
            self.bar.set_message(lines.join("\n"));
        } else if self.is_due() {
            self.last_logged = Some(Instant::now());
            self.note(&summary.progress_line());
        }
    }

    pub(super) fn end(&mut self) {
        self.bar.finish_and_clear();
    }
}
