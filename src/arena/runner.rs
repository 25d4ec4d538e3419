//! Runs a match: shares out its games, and stores and counts each as it comes in.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::progress::Progress;
use super::referee::Abort;
use super::standings::{Standings, forfeiter};
use super::store::{self, FinishedGame, Identity, Store};
use super::text::quoted;
use super::worker::{MOST_KEPT_PLAYERS, Players, Worker};
use super::{ArenaError, Plan, Summary, report, suspension};
use crate::game::{Control, Game};
use crate::view::{excerpt, printable};

const REDRAW_INTERVAL: Duration = Duration::from_millis(100);
const REPORT_INTERVAL: Duration = Duration::from_secs(10);
/// Built-in players search on a worker's own stack.
const STACK_BYTES: usize = 64 << 20;
/// The forfeits of a run that are shown with the engine's last lines.
const MOST_QUOTED_FORFEITS: usize = 3;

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
        let (mut players, mut names, mut remarks) = (Vec::new(), Vec::new(), Vec::new());
        for (index, entrant) in plan.entrants.iter().enumerate() {
            let started = plan.start(index, true, &halt)?;
            players.push((index < MOST_KEPT_PLAYERS).then_some(started.player));
            let name = entrant.name.as_ref().or(started.name.as_ref()).unwrap_or(&entrant.source);
            names.push(printable(&excerpt(name.trim())));
            remarks.extend(
                entrant.notes.iter().cloned().chain(started.notes).map(|note| (index, note)),
            );
        }
        let names = numbered(&names);
        let notes = remarks.iter().map(|(index, note)| format!("{} {note}.", names[*index]));
        let mut standings = Standings::new(&plan.schedule, names.len(), plan.sprt);
        let identity = Identity {
            conditions: [&plan.conditions[..], &[("Names".to_owned(), names.join(", "))]].concat(),
            checksums: (plan.entrants.iter().zip(1..))
                .flat_map(|(entrant, number)| entrant.files.iter().map(move |file| (number, file)))
                .map(|(number, file)| (format!("{} of engine {number}", file.name), file.checksum))
                .collect(),
            games_per_pairing: plan.schedule.games_per_pairing(),
            extension: plan.records.extension,
        };
        let mut is_rebuilt = false;
        let folder = folder.map_or_else(store::new_folder, |folder| Ok(folder.to_owned()))?;
        let store = Store::open(&folder, identity, |game| {
            is_rebuilt |= plan.build.is_some_and(|build| !build.could_have_played(game.build));
            let fixture = standings.add(game);
            fixture.inspect(|fixture| plan.openings.recall(fixture.round, game.opening)).is_some()
        })?;
        let notes = notes.chain(plan.openings.warnings(plan.schedule.rounds())).collect();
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

    /// Plays the remaining games, `concurrency` at a time, until they are done, the SPRT has
    /// decided or the match is interrupted. Unfinished games are dropped.
    pub fn run(
        &mut self,
        concurrency: usize,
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
        if summary.complete {
            return Ok(());
        }
        self.notes.iter().for_each(|note| progress.note(&format!("Note: {note}")));
        suspension::watch();
        progress.begin(&summary);
        let played = self.play(concurrency, progress);
        progress.end();
        played.and(self.write_reports())
    }

    fn play(&mut self, concurrency: usize, progress: &mut Progress<'_>) -> Result<(), ArenaError> {
        let (plan, names) = (self.plan, self.names.clone());
        let played = self.standings.played().to_vec();
        let to_play = plan.schedule.fixtures();
        let to_play =
            Mutex::new(to_play.filter(|game| played.get(game.number as usize) != Some(&true)));
        let next = || to_play.lock().unwrap_or_else(PoisonError::into_inner).next();
        let aborts: Vec<_> = (0..concurrency).map(|_| Abort::new(self.halt.clone())).collect();
        thread::scope(|scope| {
            // Workers wait when the disk falls behind, so finished games do not pile up in memory.
            let (sender, receiver) = mpsc::sync_channel(concurrency);
            let spawned = aborts.iter().try_for_each(|abort| {
                let mut players = std::mem::take(&mut self.players);
                players.resize_with(names.len(), || None);
                let mut worker = Worker { plan, names: &names, abort, players };
                let sender = sender.clone();
                let work = move || {
                    while let Some(fixture) = next().filter(|_| !abort.halt().is_stopped()) {
                        let game = worker.play(fixture).transpose();
                        let game = game.filter(|game| game.is_ok() || !abort.halt().is_stopped());
                        if game.is_none_or(|game| sender.send(game).is_err()) {
                            break;
                        }
                    }
                };
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).map(drop)
            });
            drop(sender);
            let spawned = spawned.map_err(ArenaError::Thread);
            let collected = spawned.and_then(|()| self.collect(&receiver, &aborts, progress));
            aborts.iter().for_each(Abort::trigger);
            collected
        })
    }

    /// Takes in games until every worker has left, or the SPRT has decided.
    fn collect(
        &mut self,
        games: &Receiver<Result<FinishedGame, ArenaError>>,
        aborts: &[Abort],
        progress: &mut Progress<'_>,
    ) -> Result<(), ArenaError> {
        let (mut last_drawn, mut last_report) = (Instant::now(), Instant::now());
        let mut reported_games = self.standings.games;
        while self.standings.verdict.is_none() {
            match games.recv_timeout(REDRAW_INTERVAL) {
                Ok(game) => self.add(&game?, progress)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if self.halt.is_stopped() {
                aborts.iter().for_each(Abort::trigger);
            }
            if last_drawn.elapsed() >= REDRAW_INTERVAL {
                progress.update(&self.summary());
                last_drawn = Instant::now();
            }
            if last_report.elapsed() >= REPORT_INTERVAL && self.standings.games > reported_games {
                self.write_reports()?;
                (last_report, reported_games) = (Instant::now(), self.standings.games);
            }
        }
        Ok(())
    }

    fn add(&mut self, game: &FinishedGame, progress: &mut Progress<'_>) -> Result<(), ArenaError> {
        self.store.add(game)?;
        for notice in &game.notices {
            if !self.notes.contains(notice) {
                progress.note(&format!("Note: {}", printable(notice)));
                self.notes.push(notice.clone());
            }
        }
        if let Some(entrant) = self.standings.add(game).and_then(|fixture| forfeiter(fixture, game))
        {
            let (name, reason) = (&self.names[entrant], &game.ending.reason);
            self.forfeits_told += 1;
            let is_quoted = self.forfeits_told <= MOST_QUOTED_FORFEITS;
            let lines = if is_quoted { quoted(&game.last_lines) } else { String::new() };
            let verdict = if game.flagged.is_some() { "draws by a flag fall" } else { "forfeits" };
            let number = self.standings.games;
            progress.note(&format!("Game {number}: {name} {verdict}. {reason}.{lines}"));
        }
        Ok(())
    }

    fn write_reports(&mut self) -> Result<(), ArenaError> {
        let summary = self.summary();
        let page = report::page(&summary, &self.standings.curve());
        Ok(self.store.write_reports(&summary.json(), &page)?)
    }
}

/// Adds a number to each name that an earlier entrant already has.
fn numbered(names: &[String]) -> Vec<String> {
    let mut taken: Vec<String> = Vec::new();
    for name in names {
        let mut unique = name.clone();
        let mut number = 1;
        while taken.contains(&unique) || (number > 1 && names.contains(&unique)) {
            number += 1;
            unique = format!("{name} {number}");
        }
        taken.push(unique);
    }
    taken
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_that_are_alike_are_numbered() {
        let names = ["A", "A", "A 2", "B", "A"].map(str::to_owned);
        assert_eq!(super::numbered(&names), ["A", "A 3", "A 2", "B", "A 4"]);
    }
}
