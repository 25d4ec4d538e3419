//! The loop itself: play, train, test, and round again.
//!
//! Each turn picks its task from the stored history alone, so a run that was killed goes on with
//! the same one.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::folder::{Folder, Role};
use super::gating::{Match, Outcome};
use super::history::{Generation, History};
use super::window::Window;
use super::{Pipeline, Schedule, TrainingJob};
use crate::game::Control;

/// How much of a match a kill can lose.
const SAVE_INTERVAL: Duration = Duration::from_secs(20);
/// A run with a time limit keeps a quarter of it, up to this much, to train and test.
const LONGEST_FINISH: Duration = Duration::from_secs(15 * 60);
/// A loss that one generation multiplies by more than this is no noise.
const DIVERGED: f32 = 3.0;

/// What a loop tells of its work.
pub(crate) enum Event {
    /// A task begins, with `done` of its `total` units behind it.
    Task { task: Task, generation: usize, done: u64, total: u64 },
    /// So many more units are done.
    Progress(u64),
    /// How the running match stands.
    Standing(String),
    /// A line for the log.
    Result(String),
    /// A file of games is faulty. The loop goes on.
    Fault(anyhow::Error),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    /// Counted in positions.
    SelfPlay,
    /// Counted in examples.
    Training,
    /// The candidate against the best, counted in games.
    Gating,
    /// The best against the start, counted in games.
    Anchor,
}

impl Task {
    /// `has_examples` says that the window is not empty, and `is_late` that there is only time left
    /// to use the games that were played.
    pub(super) fn next(
        history: &History,
        schedule: &Schedule,
        has_examples: bool,
        is_late: bool,
    ) -> Option<Self> {
        let last = history.generations.last();
        let is_running = |test: Option<Match>| test.is_some_and(|test| test.outcome.is_none());
        let can_train = has_examples && history.fresh_positions() > 0;
        // Games from elsewhere could keep it training to the end, with nothing tested.
        let is_last_chance = is_late && history.fresh_positions() >= 2 * schedule.positions;
        if last.is_some_and(|last| is_running(last.gating))
            || history.untested() >= if is_last_chance { 1 } else { schedule.test_every }
        {
            Some(Self::Gating)
        } else if last.is_some_and(|last| is_running(last.anchor)) || history.is_anchor_due() {
            Some(Self::Anchor)
        } else if can_train && history.fresh_positions() >= schedule.positions {
            Some(Self::Training)
        } else if !is_late {
            Some(Self::SelfPlay)
        } else if can_train {
            Some(Self::Training)
        } else {
            (history.untested() > 0).then_some(Self::Gating)
        }
    }
}

pub(crate) struct Loop<'a, L: Pipeline> {
    pipeline: L,
    schedule: Schedule,
    folder: Folder<L>,
    window: Window<L::Example>,
    best: Arc<L::Network>,
    candidate: Arc<L::Network>,
    limit: Limit,
    listener: &'a (dyn Fn(Event) + Sync),
}

/// When to stop.
#[derive(Default)]
struct Limit {
    control: Control,
    duration: Option<Duration>,
}

impl Limit {
    fn is_reached(&self) -> bool {
        self.control.is_stopped() || self.duration.is_some_and(|it| self.control.elapsed() >= it)
    }

    /// Whether there is only time left to use the games that were played.
    fn is_near(&self) -> bool {
        let is_late = |all: Duration| self.control.elapsed() >= all - LONGEST_FINISH.min(all / 4);
        self.control.is_stopped() || self.duration.is_some_and(is_late)
    }
}

impl<'a, L: Pipeline> Loop<'a, L> {
    /// Opens the folder, or sets it up to start from `from`.
    pub fn open(
        pipeline: L,
        schedule: Schedule,
        folder: &Path,
        from: Option<&Path>,
        listener: &'a (dyn Fn(Event) + Sync),
    ) -> Result<Self> {
        let folder = Folder::open(folder, from)?;
        let (best, candidate) = (folder.load(Role::Best)?, folder.load(Role::Candidate)?);
        let (window, limit) = (Window::new(schedule.window), Limit::default());
        Ok(Self { pipeline, schedule, folder, window, best, candidate, limit, listener })
    }

    /// The best network's file, and the generation that it is from, with zero for the start.
    pub fn best(&self) -> (PathBuf, usize) {
        (self.folder.path(Role::Best), self.folder.history.best())
    }

    /// Works until `control` is stopped or has run for `duration`.
    pub fn run(&mut self, control: Control, duration: Option<Duration>) -> Result<()> {
        self.limit = Limit { control, duration };
        self.read_games()?;
        while !self.limit.is_reached() {
            let history = &self.folder.history;
            if history.has_unread_games() && history.fresh_positions() < self.schedule.positions {
                self.read_games()?;
            }
            let (has_examples, is_late) = (self.window.len() > 0, self.limit.is_near());
            match Task::next(&self.folder.history, &self.schedule, has_examples, is_late) {
                Some(Task::SelfPlay) => self.self_play()?,
                Some(Task::Training) => self.train()?,
                Some(task) => self.play_match(task)?,
                None => break,
            }
        }
        Ok(())
    }

    fn read_games(&mut self) -> Result<()> {
        self.folder.read_games(&self.pipeline, &mut self.window, &self.schedule, self.listener)
    }

    fn self_play(&mut self) -> Result<()> {
        let (history, seed) = (&self.folder.history, fastrand::u64(..));
        let (generation, done) = (history.generations.len() + 1, history.fresh_positions());
        // Fresher labels are worth more than waiting for a promotion, unless the candidate got worse.
        let player = if history.has_regressed() { &self.best } else { &self.candidate };
        let (task, total, played) = (Task::SelfPlay, self.schedule.positions, AtomicU64::new(done));
        let path = self.folder.new_games_file(seed)?;
        (self.listener)(Event::Task { task, generation, done, total });
        self.pipeline.self_play(player, &path, seed, &|positions| {
            (self.listener)(Event::Progress(positions));
            played.fetch_add(positions, Relaxed) + positions < total && !self.limit.is_near()
        })?;
        self.read_games()
    }

    fn train(&mut self) -> Result<()> {
        let (history, Schedule { positions, reuse, .. }) = (&self.folder.history, self.schedule);
        // A large file from elsewhere makes many generations, so that a kill loses little.
        let fresh = history.fresh_positions();
        let taken = if fresh < 2 * positions { fresh } else { positions };
        let (generation, positions) =
            (history.generations.len() + 1, history.positions - fresh + taken);
        // The games may have been removed, and the few that are left must not be learned by heart.
        let total = reuse * taken.min(self.window.len() as u64);
        (self.listener)(Event::Task { task: Task::Training, generation, done: 0, total });
        let go_on = |examples| {
            (self.listener)(Event::Progress(examples));
            !self.limit.is_reached()
        };
        let (window, seed) = (&self.window, fastrand::u64(..));
        let job = TrainingJob { window, examples: total, seed, go_on: &go_on };
        let Some(trained) = self.pipeline.train(&self.candidate, &job)? else { return Ok(()) };

        let held_out = self.window.held_out();
        let losses = (!held_out.is_empty())
            .then(|| [&self.candidate, &trained].map(|it| self.pipeline.loss(it, &held_out)));
        ensure!(
            losses.is_none_or(|[before, after]| after <= DIVERGED * before),
            "the training diverged; try a lower --rate"
        );
        self.folder.store(Role::Candidate, &trained)?;
        self.candidate = trained;
        let record = Generation { positions, losses, gating: None, anchor: None };
        self.folder.history.generations.push(record);
        let losses = losses.map_or(String::new(), |[before, after]| {
            format!("; held-out loss {before:.6} before, {after:.6} after")
        });
        let positions = indicatif::HumanCount(positions);
        self.tell(format!("Generation {generation}: {positions} positions so far{losses}"));
        self.folder.save()
    }

    fn play_match(&mut self, task: Task) -> Result<()> {
        let (is_gating, most_pairs) = (task == Task::Gating, self.schedule.test_pairs);
        let start = if is_gating { None } else { Some(self.folder.load(Role::Start)?) };
        let networks = match &start {
            Some(start) => [&self.best, start],
            None => [&self.candidate, &self.best],
        };
        let generation = self.folder.history.generations.len();
        let done = 2 * running_match(&mut self.folder.history, task).pair_count();
        (self.listener)(Event::Task { task, generation, done, total: 2 * most_pairs });

        let shared = Mutex::new((&mut self.folder, Instant::now()));
        let work = |_: rayon::BroadcastContext<'_>| -> Result<()> {
            let mut result = None;
            loop {
                let mut guard = shared.lock().expect("no thread has panicked");
                let (folder, last_saved) = &mut *guard;
                let test = running_match(&mut folder.history, task);
                if test.judge(most_pairs, is_gating).is_some() {
                    return Ok(());
                }
                if let Some(half_points) = result {
                    test.pairs[half_points] += 1;
                    (self.listener)(Event::Standing(test.to_string()));
                    (self.listener)(Event::Progress(2));
                }
                if self.limit.is_reached() || test.judge(most_pairs, is_gating).is_some() {
                    return Ok(());
                }
                if last_saved.elapsed() >= SAVE_INTERVAL {
                    *last_saved = Instant::now();
                    folder.save()?;
                }
                drop(guard);
                result = Some(self.pipeline.play_pair(networks, fastrand::u64(..))?);
            }
        };
        let stop_all = |_: &anyhow::Error| self.limit.control.stop();
        let results = rayon::broadcast(|context| work(context).inspect_err(stop_all));
        results.into_iter().collect::<Result<()>>()?;
        self.folder.save()?;

        let test = *running_match(&mut self.folder.history, task);
        let outcome = test.judge(most_pairs, is_gating);
        if is_gating && outcome == Some(Outcome::Stronger) {
            self.folder.store(Role::Best, &self.candidate)?;
            self.best = Arc::clone(&self.candidate);
        }
        running_match(&mut self.folder.history, task).outcome = outcome;
        let opponent = if is_gating { "the best so far" } else { "the start" };
        let verdict = match outcome {
            None => "; the next run goes on with this match",
            Some(_) if !is_gating => "",
            Some(Outcome::Stronger) => "; promoted",
            Some(_) => "; not promoted",
        };
        self.tell(format!("Generation {generation} against {opponent}: {test}{verdict}"));
        self.folder.save()
    }

    fn tell(&self, line: String) {
        (self.listener)(Event::Result(line));
    }
}

/// The last generation's match of this kind, which is begun if need be.
fn running_match(history: &mut History, task: Task) -> &mut Match {
    let last = history.generations.last_mut().expect("only a generation is tested");
    if task == Task::Gating { &mut last.gating } else { &mut last.anchor }.get_or_insert_default()
}
