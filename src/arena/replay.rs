//! Counts the games that a folder already has.

use std::path::Path;

use super::standings::Standings;
use super::store::{FinishedGame, Identity, Store, StoreError, Stored};
use super::{EntrantKind, Plan, Schedule};
use crate::game::{Game, Seat};

pub(super) struct Replay<'a, G: Game> {
    plan: &'a Plan<G>,
    pub standings: Standings,
    /// The schedule of the games being read, if engines have been added since.
    earlier: Option<Schedule>,
    /// Whether any game was played by other built-in players than this build has.
    pub is_rebuilt: bool,
}

impl<'a, G: Game> Replay<'a, G> {
    pub fn open(
        plan: &'a Plan<G>,
        names: &[String],
        folder: &Path,
    ) -> Result<(Self, Store), StoreError> {
        let rounds = plan.schedule.swiss_rounds();
        let identity = Identity {
            conditions: [&plan.conditions[..], &[("Names".to_owned(), names.join(", "))]].concat(),
            checksums: (plan.entrants.iter().zip(1..))
                .flat_map(|(entrant, number)| entrant.files.iter().map(move |file| (number, file)))
                .map(|(number, file)| (format!("{} of engine {number}", file.name), file.checksum))
                .collect(),
            length: rounds.unwrap_or(plan.schedule.games_per_pairing()),
            is_swiss: rounds.is_some(),
            takes_more_engines: rounds.is_none() && !plan.schedule.has_own_openings(),
            extension: plan.records.extension,
        };
        let standings = Standings::new(&plan.schedule, plan.test);
        let mut replay = Self { plan, standings, earlier: None, is_rebuilt: false };
        let store = Store::open(folder, identity, |stored| replay.take(stored))?;
        Ok((replay, store))
    }

    /// Says whether the match can have had this.
    fn take(&mut self, stored: Stored<'_>) -> bool {
        match stored {
            Stored::Engines(count) => {
                let schedule = &self.plan.schedule;
                self.earlier = (count < schedule.entrants()).then(|| schedule.of_first(count));
                true
            }
            Stored::Round(round) => self.standings.add_round(round),
            Stored::Game(game) => self.take_game(game).is_some(),
        }
    }

    fn take_game(&mut self, game: &mut FinishedGame) -> Option<()> {
        let then = self.earlier.as_ref().unwrap_or(self.standings.schedule());
        let fixture = then.fixture(game.number)?;
        if let Some(earlier) = &self.earlier {
            game.number = self.plan.schedule.renumber(game.number, earlier)?;
        }
        self.standings.add(game)?;
        self.plan.openings.recall(fixture.opening, game.opening);
        let is_built_in =
            |seat| self.plan.entrants[fixture.entrants[seat]].kind != EntrantKind::Outside;
        self.is_rebuilt |= Seat::ALL.into_iter().any(is_built_in)
            && self.plan.build.is_some_and(|build| !build.could_have_played(game.build));
        Some(())
    }
}
