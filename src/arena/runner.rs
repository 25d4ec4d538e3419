//! Runs a match: shares out its games, and stores and counts each as it comes in.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::names::numbered;
use super::observers::StoredGame;
use super::progress::Progress;
use super::referee::Abort;
use super::replay::Replay;
use super::standings::{Standings, forfeiter};
use super::store::{self, FinishedGame, Store};
use super::text::quoted;
use super::worker::{MOST_KEPT_PLAYERS, Players, Worker, label};
use super::{ArenaError, Observer, Plan, Summary, affinity, report, suspension};
use crate::game::{Control, Game, PLAYER_STACK_BYTES, Termination};
use crate::view::{excerpt, printable};

const REDRAW_INTERVAL: Duration = Duration::from_millis(100);
const REPORT_INTERVAL: Duration = Duration::from_secs(10);
/// In a large field, showing the standings takes at most one part in so many of the time.
const SHOWING_SHARE: u32 = 50;
/// The forfeits of a run that are shown with the engine's last lines.
const MOST_QUOTED_FORFEITS: usize = 3;

/// How one run plays its games. The next run of the same match may differ.
pub(crate) struct Session<G: Game> {
    /// For each game at a time, the CPUs that its engines are pinned to, if any.
    pub slots: Vec<Option<Vec<usize>>>,
    /// The pause between one game and the next.
    pub wait: Duration,
    pub stops_on_crash: bool,
    pub observers: Vec<Box<dyn Observer<G>>>,
}

/// A match whose engines are known to start, and whose folder is open.
pub(crate) struct Match<'a, G: Game> {
    plan: &'a Plan<G>,
    names: Vec<String>,
    /// What the user should know before the first game, and then all that it has been told.
    notes: Vec<String>,
    halt: Control,
    /// The players that were started to learn their names. The first worker takes them over.
    players: Players<G>,
    standings: Standings,
    store: Store,
    /// Whether the stored games are from other built-in players than this build has.
    is_rebuilt: bool,
    /// How many forfeits this run has announced.
    forfeits_told: usize,
}

impl<'a, G: Game> Match<'a, G> {
    /// Starts and tries each engine, then reads the games that `folder` already has. With no
    /// folder, it makes a new one. A stop of `halt`, now or later, interrupts the match.
    pub fn prepare(
        plan: &'a Plan<G>,
        folder: Option<&Path>,
        halt: Control,
    ) -> Result<Self, ArenaError> {
        let (mut players, mut names, mut remarks) = (Players::new(), Vec::new(), Vec::new());
        for (index, entrant) in plan.entrants.iter().enumerate() {
            let started = plan.start(
                index,
                entrant.name.as_ref().unwrap_or(&format!("engine {}", index + 1)),
                true,
                &halt,
            )?;
            players.push((index < MOST_KEPT_PLAYERS).then_some(started.player));
            let name = entrant.name.as_ref().or(started.name.as_ref()).unwrap_or(&entrant.source);
            names.push(printable(&excerpt(name.trim())));
            remarks.extend(
                entrant.notes.iter().cloned().chain(started.notes).map(|note| (index, note)),
            );
        }
        let names = numbered(&names);
        let notes = remarks.iter().map(|(index, note)| format!("{} {note}.", names[*index]));
        for (player, name) in players.iter_mut().zip(&names) {
            player.iter_mut().for_each(|player| player.rename(name));
        }
        let folder = folder.map_or_else(store::new_folder, |folder| Ok(folder.to_owned()))?;
        let (Replay { standings, is_rebuilt, .. }, store) = Replay::open(plan, &names, &folder)?;
        let notes = notes.chain(plan.notes.iter().cloned());
        let notes = notes.chain(plan.openings.warnings(plan.schedule.openings())).collect();
        Ok(Self {
            plan,
            names,
            notes,
            halt,
            players,
            standings,
            store,
            is_rebuilt,
            forfeits_told: 0,
        })
    }

    pub fn summary(&self) -> Summary {
        Summary::new(self.plan, &self.names, &self.standings)
    }

    /// The file that the games go to.
    pub fn games_path(&self) -> &Path {
        self.store.games_path()
    }

    /// Plays the remaining games until they are done, the SPRT has
    /// decided or the match is interrupted. Unfinished games are dropped.
    pub fn run(
        &mut self,
        session: &Session<G>,
        progress: &mut Progress<'_>,
    ) -> Result<(), ArenaError> {
        let summary = self.summary();
        if self.is_rebuilt && !summary.complete {
            return Err(ArenaError::Rebuilt);
        }
        self.store.begin()?;
        progress.note(&format!("{}: {}", self.plan.title, self.names.join(" vs ")));
        for (name, entrant) in self.names.iter().zip(&self.plan.entrants) {
            progress.note(&format!("  {name}: {}", entrant.limits));
        }
        progress.note(&printable(&format!("Games go to {}", self.games_path().display())));
        match summary.games {
            0 => {}
            games if summary.complete => progress.note(&format!("Complete, with {games} games.")),
            games => progress.note(&format!("Continuing after {games} games.")),
        }
        self.write_reports()?;
        session.observers.iter().for_each(|observer| observer.match_started(&summary));
        if summary.complete {
            return Ok(());
        }
        self.notes.iter().for_each(|note| progress.note(&format!("Note: {note}")));
        suspension::watch();
        progress.begin(&summary);
        let played = self.play_rounds(session, progress);
        progress.end();
        played.and(self.write_reports())
    }

    fn play_rounds(
        &mut self,
        session: &Session<G>,
        progress: &mut Progress<'_>,
    ) -> Result<(), ArenaError> {
        loop {
            if let Some(round) = self.standings.next_round() {
                self.store.add_round(&round)?;
                self.standings.add_round(&round);
            }
            self.play(session, progress)?;
            if self.halt.is_stopped()
                || !self.standings.schedule().awaits_round(self.standings.games)
            {
                return Ok(());
            }
        }
    }

    /// Plays the games whose players are known.
    fn play(
        &mut self,
        session: &Session<G>,
        progress: &mut Progress<'_>,
    ) -> Result<(), ArenaError> {
        let (schedule, concurrency) = (self.standings.schedule().clone(), session.slots.len());
        let (plan, names) = (self.plan, self.names.clone());
        let played = self.standings.played().to_vec();
        let to_play = schedule.fixtures();
        let to_play =
            Mutex::new(to_play.filter(|game| played.get(game.number as usize) != Some(&true)));
        let next = || to_play.lock().unwrap_or_else(PoisonError::into_inner).next();
        let aborts: Vec<_> = (0..concurrency).map(|_| Abort::new(self.halt.clone())).collect();
        thread::scope(|scope| {
            // Workers wait when the disk falls behind, so finished games do not pile up in memory.
            let (sender, receiver) = mpsc::sync_channel(concurrency);
            let spawned = aborts.iter().zip(&session.slots).try_for_each(|(abort, cpus)| {
                let mut players = std::mem::take(&mut self.players);
                // An engine is pinned as it starts.
                players.retain(|_| cpus.is_none());
                players.resize_with(names.len(), || None);
                let observers = &session.observers;
                let mut worker = Worker { plan, names: &names, abort, observers, players };
                let sender = sender.clone();
                let work = move || {
                    if let Some(Err(error)) = cpus.as_deref().map(affinity::pin_thread) {
                        return drop(sender.send(Err(ArenaError::Pin(error))));
                    }
                    let mut pause = Duration::ZERO;
                    while let Some(fixture) = next().filter(|_| abort.outlasts(pause)) {
                        let game = worker.play(fixture).transpose();
                        let game = game.filter(|game| game.is_ok() || !abort.halt().is_stopped());
                        if game.is_none_or(|game| sender.send(game).is_err()) {
                            break;
                        }
                        pause = session.wait;
                    }
                };
                thread::Builder::new()
                    .stack_size(PLAYER_STACK_BYTES)
                    .spawn_scoped(scope, work)
                    .map(drop)
            });
            drop(sender);
            let spawned = spawned.map_err(ArenaError::Thread);
            let collected =
                spawned.and_then(|()| self.collect(&receiver, &aborts, session, progress));
            if collected.is_err() || self.standings.verdict.is_some() {
                aborts.iter().for_each(Abort::trigger);
            }
            collected
        })
    }

    /// Takes in games until every worker has left, or the SPRT has decided.
    fn collect(
        &mut self,
        games: &Receiver<Result<FinishedGame, ArenaError>>,
        aborts: &[Abort],
        session: &Session<G>,
        progress: &mut Progress<'_>,
    ) -> Result<(), ArenaError> {
        let (mut next_drawing, mut next_report) =
            (Instant::now(), Instant::now() + REPORT_INTERVAL);
        let after = |began: Instant, interval: Duration| {
            began + interval.max(began.elapsed() * SHOWING_SHARE)
        };
        let mut reported_games = self.standings.games;
        while self.standings.verdict.is_none() {
            match games.recv_timeout(REDRAW_INTERVAL) {
                Ok(game) => self.add(&game?, session, progress)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if self.halt.is_stopped() {
                aborts.iter().for_each(Abort::trigger);
            }
            let now = Instant::now();
            let waiting = || session.observers.iter().filter(|it| it.wants_standings());
            if now >= next_drawing && (progress.is_due() || waiting().next().is_some()) {
                let summary = self.summary();
                progress.update(&summary);
                waiting().for_each(|observer| observer.standings_changed(&summary));
                next_drawing = after(now, REDRAW_INTERVAL);
            }
            if now >= next_report && self.standings.games > reported_games {
                self.write_reports()?;
                (next_report, reported_games) = (after(now, REPORT_INTERVAL), self.standings.games);
            }
        }
        Ok(())
    }

    fn add(
        &mut self,
        game: &FinishedGame,
        session: &Session<G>,
        progress: &mut Progress<'_>,
    ) -> Result<(), ArenaError> {
        self.store.add(game)?;
        for notice in &game.news.notices {
            if !self.notes.contains(notice) {
                progress.note(&format!("Note: {}", printable(notice)));
                self.notes.push(notice.clone());
            }
        }
        let Some(fixture) = self.standings.add(game) else { return Ok(()) };
        let stored = StoredGame {
            label: label(fixture, &self.names),
            outcome: game.ending.outcome,
            reason: &game.news.customary_reason,
            record: &game.record,
            final_position: &game.news.final_position,
            games: self.standings.games,
            pairs: self.standings.pairs_with(fixture),
            summary: &|| self.summary(),
        };
        session.observers.iter().try_for_each(|observer| observer.game_stored(&stored))?;
        if let Some(entrant) = forfeiter(fixture, game) {
            let (name, reason) = (&self.names[entrant], &game.ending.reason);
            self.forfeits_told += 1;
            let is_quoted = self.forfeits_told <= MOST_QUOTED_FORFEITS;
            let lines = if is_quoted { quoted(&game.last_lines) } else { String::new() };
            let verdict = if game.flagged.is_some() { "draws by a flag fall" } else { "forfeits" };
            let number = self.standings.games;
            progress.note(&format!("Game {number}: {name} {verdict}. {reason}.{lines}"));
            let has_crashed =
                matches!(game.ending.termination, Termination::Crash | Termination::Stall);
            if has_crashed && session.stops_on_crash {
                return Err(ArenaError::Crashed(name.clone()));
            }
        }
        Ok(())
    }

    fn write_reports(&mut self) -> Result<(), ArenaError> {
        let summary = self.summary();
        let page = report::page(&summary, &self.standings.curve());
        Ok(self.store.write_reports(&summary.json(), &page)?)
    }
}
