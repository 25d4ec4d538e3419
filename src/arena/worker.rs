//! Plays one game after another, and keeps the players for them running.

use std::time::Duration;

use super::clock::GameClock;
use super::convention::customary_reason;
use super::observers::GameLabel;
use super::openings::Pick;
use super::referee::{Abort, Played, Referee};
use super::schedule::Fixture;
use super::store::{FinishedGame, News};
use super::{ArenaError, Entrant, Observer, Plan, suspension};
use crate::game::{
    BySeat, Game, MoveNote, OptionSpec, Outcome, Record, Seat, Termination, Transcript,
};
use crate::protocol::client::Contestant;

/// In a larger field than this, players that are not playing are closed to save memory.
pub(super) const MOST_KEPT_PLAYERS: usize = 8;
const RESTART_PAUSES: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(1)];
/// Time for the signal that ends a suspension to be counted, which another thread may have to do.
const SIGNAL_DELAY: Duration = Duration::from_millis(200);

/// For each entrant, its player if that is running and idle.
pub(super) type Players<G> = Vec<Option<Box<dyn Contestant<G>>>>;

pub(super) struct Worker<'a, G: Game> {
    pub plan: &'a Plan<G>,
    pub names: &'a [String],
    pub abort: &'a Abort,
    pub observers: &'a [Box<dyn Observer<G>>],
    pub players: Players<G>,
}

impl<G: Game> Worker<'_, G> {
    /// Plays a game, and again if the runner was suspended during it. Returns `None` if it
    /// was aborted.
    pub fn play(&mut self, fixture: Fixture) -> Result<Option<FinishedGame>, ArenaError> {
        let mut notices = Vec::new();
        let (opening, pick) = self.plan.openings.opening(fixture.opening);
        loop {
            let suspensions = suspension::count();
            let Some(played) = self.play_once(fixture, opening.clone(), &mut notices)? else {
                return Ok(None);
            };
            if matches!(played.ending.termination, Termination::Time | Termination::Stall) {
                std::thread::sleep(SIGNAL_DELAY);
            }
            if suspension::count() == suspensions {
                let number = label(fixture, self.names).number;
                self.observers.iter().for_each(|it| it.game_ended(number, &played.ending));
                return Ok(Some(self.write_up(fixture, pick, played, notices)));
            }
        }
    }

    fn play_once(
        &mut self,
        fixture: Fixture,
        opening: Record<G>,
        notices: &mut Vec<String>,
    ) -> Result<Option<Played<G>>, ArenaError> {
        let entrants = fixture.entrants;
        let idle = BySeat::from_fn(|seat| self.players[entrants[seat]].take());
        if self.players.len() > MOST_KEPT_PLAYERS {
            self.players.fill_with(|| None);
        }
        let mut first = self.prepare(idle.first, fixture, Seat::First)?;
        let mut second = self.prepare(idle.second, fixture, Seat::Second)?;
        let label = label(fixture, self.names);
        let clocks = BySeat::from_fn(|seat| {
            let Entrant { limits, margin, .. } = self.plan.entrants[entrants[seat]];
            GameClock::new(limits, margin, self.plan.convention).reading().map(|it| it.remaining)
        });
        self.observers.iter().for_each(|observer| observer.game_started(label, &opening, clocks));
        let mut referee = Referee {
            plan: self.plan,
            entrants: BySeat::from_fn(|seat| &self.plan.entrants[entrants[seat]]),
            players: BySeat { first: first.as_mut(), second: second.as_mut() },
            abort: self.abort,
            on_move: &|played, note| {
                self.observers.iter().for_each(|it| it.move_played(label.number, played, note));
            },
            searches: BySeat::default(),
        };
        let Some(played) = referee.play(opening) else {
            return Ok(None);
        };
        for (seat, mut player) in [(Seat::First, first), (Seat::Second, second)] {
            let name = &self.names[entrants[seat]];
            let said = player.take_notices();
            notices.extend(said.iter().map(|notice| format!("{name} says: {}.", notice.text())));
            self.players[entrants[seat]] = keep_if_sound(player, seat, &played)
                .filter(|_| !self.plan.entrants[entrants[seat]].restarts);
        }
        Ok(Some(played))
    }

    fn prepare(
        &self,
        idle: Option<Box<dyn Contestant<G>>>,
        fixture: Fixture,
        seat: Seat,
    ) -> Result<Box<dyn Contestant<G>>, ArenaError> {
        let entrant = fixture.entrants[seat];
        let mut player = idle.map_or_else(|| self.start(entrant), Ok)?;
        // A seed for each game makes a match the same however it is shared out or interrupted.
        if self.plan.entrants[entrant].takes_seed
            && OptionSpec::find(&player.options(), "Seed").is_ok()
        {
            let side = 2 * fixture.number + u64::from(seat == Seat::Second);
            let seed = fastrand::Rng::with_seed(self.plan.seed).u64(..) ^ side;
            if let Err(error) = player.set_option("Seed", &seed.to_string()) {
                log::warn!("{} keeps its own seed: {error}", self.names[entrant]);
            }
        }
        Ok(player)
    }

    /// An engine that will not start again stops the match, which can then be continued, since a
    /// run of forfeits would only spoil its rating.
    fn start(&self, entrant: usize) -> Result<Box<dyn Contestant<G>>, ArenaError> {
        let halt = self.abort.halt();
        let mut pauses = RESTART_PAUSES.into_iter();
        loop {
            match (self.plan.start(entrant, &self.names[entrant], false, halt), pauses.next()) {
                (Err(_), Some(pause)) if !halt.is_stopped() => std::thread::sleep(pause),
                (started, _) => return started.map(|started| started.player),
            }
        }
    }

    fn write_up(
        &self,
        fixture: Fixture,
        opening: Option<Pick>,
        played: Played<G>,
        notices: Vec<String>,
    ) -> FinishedGame {
        let Played { record, mut notes, searches, ending, offender, last_lines } = played;
        let (entrants, style) = (fixture.entrants, &self.plan.style);
        let news = News {
            notices,
            customary_reason: customary_reason(record.current(), &ending, offender),
            final_position: record.current().position_text(),
        };
        let mut written = ending.clone();
        if style.details.is_none() {
            notes.clear();
        }
        // The other runners give the reason in the last move's comment, and scripts expect no more.
        if self.plan.convention.is_some() && self.plan.records.extension == "pgn" {
            written.reason.clear();
            match notes.last_mut() {
                Some(MoveNote::Chosen { details, .. }) => {
                    *details += &format!(", {}", news.customary_reason)
                }
                None if style.details.is_none() => {}
                _ => written.reason.clone_from(&news.customary_reason),
            }
        }
        let transcript = Transcript {
            event: style.event.clone(),
            site: style.site.clone(),
            round: Some((fixture.round + 1).to_string()),
            time_controls: BySeat::from_fn(|seat| {
                self.plan.entrants[entrants[seat]].limits.time_control_text()
            }),
            notes: &notes,
            ending: Some(written),
            ..Transcript::new(&record, BySeat::from_fn(|seat| self.names[entrants[seat]].clone()))
        };
        FinishedGame {
            number: fixture.number,
            flagged: offender.filter(|_| ending.outcome == Outcome::Draw),
            ending,
            opening,
            build: self.plan.build.map(|build| build.checksum),
            last_lines,
            searches: Some(searches).filter(|&searches| searches != BySeat::default()),
            record: self.plan.records.write(&transcript),
            news,
        }
    }
}

pub(super) fn label(fixture: Fixture, names: &[String]) -> GameLabel<'_> {
    let names = BySeat::from_fn(|seat| names[fixture.entrants[seat]].as_str());
    GameLabel { number: fixture.number + 1, names }
}

/// Shows a player its game. One that forfeited, or fails now, is closed and later started afresh.
fn keep_if_sound<G: Game>(
    mut player: Box<dyn Contestant<G>>,
    seat: Seat,
    played: &Played<G>,
) -> Option<Box<dyn Contestant<G>>> {
    if played.offender == Some(seat) {
        return None;
    }
    player.rest().inspect_err(|fault| log::warn!("after its game, a player {fault}")).ok()?;
    if played.offender.is_some() {
        return Some(player);
    }
    let shown = player.game_over(&played.record);
    shown.inspect_err(|error| log::warn!("after its game, a player {error}")).ok().map(|_| player)
}
