//! The loop's progress: a bar on a terminal, and a line now and then elsewhere.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressFinish};

use crate::cli::train::{remark, say};
use crate::host::bar_style;
use crate::training::{Event, Task};

const LOG_INTERVAL: Duration = Duration::from_secs(30);
const TEMPLATE: &str = "{prefix} {wide_bar} {human_pos}/{human_len}, {eta} left {msg}";

pub(super) struct Display {
    bar: ProgressBar,
    last_logged: Mutex<Instant>,
}

impl Display {
    pub fn new() -> Self {
        let style = bar_style(TEMPLATE);
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar, last_logged: Mutex::new(Instant::now()) }
    }

    pub fn show(&self, event: Event) {
        match event {
            Event::Task { task, generation, done, total } => {
                let work = match task {
                    Task::SelfPlay => "self-play positions",
                    Task::Training => "training examples",
                    Task::Gating => "games against the best",
                    Task::Anchor => "games against the start",
                };
                self.bar.set_prefix(format!("Generation {generation}, {work}:"));
                self.bar.set_message("");
                self.bar.set_length(total);
                self.bar.set_position(done);
                self.bar.reset_eta();
            }
            Event::Progress(units) => {
                self.bar.inc(units);
                self.log();
            }
            Event::Standing(text) => self.bar.set_message(format!("({text})")),
            Event::Result(line) => self.bar.suspend(|| say(line)),
            Event::Fault(fault) => {
                self.bar.suspend(|| remark(format!("Skipped the rest of a file: {fault:#}")));
            }
        }
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }

    fn log(&self) {
        let mut last_logged = self.last_logged.lock().expect("no thread has panicked");
        if self.bar.is_hidden() && last_logged.elapsed() >= LOG_INTERVAL {
            *last_logged = Instant::now();
            let [done, total] =
                [self.bar.position(), self.bar.length().unwrap_or(0)].map(HumanCount);
            let line = format!("{} {done}/{total} {}", self.bar.prefix(), self.bar.message());
            remark(line.trim_end());
        }
    }
}
