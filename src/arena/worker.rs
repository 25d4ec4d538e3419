//! Plays one game after another, and keeps the players for them running.

use std::time::Duration;

use super::openings::Pick;
use super::referee::{Abort, Played, Referee};
use super::schedule::Fixture;
use super::store::FinishedGame;
use super::{ArenaError, Plan, suspension};
use crate::game::{
    BySeat, Game, OptionSpec, Outcome, Player, Record, Seat, Termination, Transcript,
};

/// In a larger field than this, players that are not playing are closed to save memory.
pub(super) const MOST_KEPT_PLAYERS: usize = 8;
const RESTART_PAUSES: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(1)];
/// Time for the signal that ends a suspension to be counted, which another thread may have to do.
const SIGNAL_DELAY: Duration = Duration::from_millis(200);

/// For each entrant, its player if that is running and idle.
pub(super) type Players<G> = Vec<Option<Box<dyn Player<G>>>>;

pub(super) struct Worker<'a, G: Game> {
    pub plan: &'a Plan<G>,
    pub names: &'a [String],
    pub abort: &'a Abort,
    pub players: Players<G>,
}

impl<G: Game> Worker<'_, G> {
    /// Plays a game, and again if the runner was suspended during it. Returns `None` if it
    /// was aborted.
    pub fn play(&mut self, fixture: Fixture) -> Result<Option<FinishedGame>, ArenaError> {
        let mut notices = Vec::new();
        let (opening, pick) = self.plan.openings.opening(fixture.round);
        loop {
            let suspensions = suspension::count();
            let Some(played) = self.play_once(fixture, opening.clone(), &mut notices)? else {
                return Ok(None);
            };
            if matches!(played.ending.termination, Termination::Time | Termination::Stall) {
                std::thread::sleep(SIGNAL_DELAY);
            }
            if suspension::count() == suspensions {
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
        let idle = by_seat(|seat| self.players[entrants[seat]].take());
        if self.players.len() > MOST_KEPT_PLAYERS {
            self.players.fill_with(|| None);
        }
        let mut first = self.prepare(idle.first, fixture, Seat::First)?;
        let mut second = self.prepare(idle.second, fixture, Seat::Second)?;
        let mut referee = Referee {
            players: BySeat { first: first.as_mut(), second: second.as_mut() },
            limits: by_seat(|seat| self.plan.entrants[entrants[seat]].limits),
            reports_time: by_seat(|seat| self.plan.entrants[entrants[seat]].reports_time),
            margin: self.plan.margin,
            can_win: self.plan.can_win,
            adjudication: self.plan.adjudication,
            abort: self.abort,
        };
        let Some(played) = referee.play(opening) else {
            return Ok(None);
        };
        for (seat, mut player) in [(Seat::First, first), (Seat::Second, second)] {
            let name = &self.names[entrants[seat]];
            let said = player.take_notices();
            notices.extend(said.iter().map(|notice| format!("{name} says: {}.", notice.text())));
            self.players[entrants[seat]] = keep_if_sound(player, seat, &played);
        }
        Ok(Some(played))
    }

    fn prepare(
        &self,
        idle: Option<Box<dyn Player<G>>>,
        fixture: Fixture,
        seat: Seat,
    ) -> Result<Box<dyn Player<G>>, ArenaError> {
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
    fn start(&self, entrant: usize) -> Result<Box<dyn Player<G>>, ArenaError> {
        let halt = self.abort.halt();
        let mut pauses = RESTART_PAUSES.into_iter();
        loop {
            match (self.plan.start(entrant, false, halt), pauses.next()) {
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
        let Played { record, notes, ending, offender, last_lines } = played;
        let entrants = fixture.entrants;
        let transcript = Transcript {
            event: "Matchbox match".to_owned(),
            round: Some((fixture.round + 1).to_string()),
            time_controls: by_seat(|seat| {
                self.plan.entrants[entrants[seat]].limits.time_control_text()
            }),
            notes: &notes,
            ending: Some(ending.clone()),
            ..Transcript::new(&record, by_seat(|seat| self.names[entrants[seat]].clone()))
        };
        let record = (self.plan.records.write)(&transcript);
        let (number, build) = (fixture.number, self.plan.build.map(|build| build.checksum));
        let flagged = offender.filter(|_| ending.outcome == Outcome::Draw);
        FinishedGame { number, ending, flagged, opening, build, last_lines, record, notices }
    }
}

/// Shows a player its game. One that forfeited, or fails now, is closed and later started afresh.
fn keep_if_sound<G: Game>(
    mut player: Box<dyn Player<G>>,
    seat: Seat,
    played: &Played<G>,
) -> Option<Box<dyn Player<G>>> {
    if let Some(offender) = played.offender {
        return (offender != seat).then_some(player);
    }
    let shown = player.game_over(&played.record);
    shown.inspect_err(|error| log::warn!("after its game, a player {error}")).ok().map(|_| player)
}

fn by_seat<T>(mut value: impl FnMut(Seat) -> T) -> BySeat<T> {
    BySeat { first: value(Seat::First), second: value(Seat::Second) }
}
