//! `CHESS play`: a game in the terminal.

mod memory;

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, anyhow};
use clap::Args;

use super::failure::bad_usage;
use super::game::{GameArgument, GameVerb, players_help};
use super::options::{LanguageOption, SearchOptions, option_failure, print_notices};
use crate::game::{BySeat, Game, GameEntry, Limits, OptionSpec, PlayerEntry, TimeControl};
use crate::terminal::{
    Editor, Machine, Piped, PlayError, Prompt, Sitting, find_level, wants_colour,
};
use crate::view::printable;

const HUMAN: &str = "human";

#[derive(Args)]
#[command(after_long_help = players_help())]
pub(super) struct Play {
    #[command(flatten)]
    game: GameArgument,
    /// Who moves first: 'human' or a player's name [default: human, unless --second is human]
    #[arg(long, value_name = "WHO")]
    first: Option<String>,
    /// Who moves second [default: the game's first player, unless --first is a player]
    #[arg(long, value_name = "WHO")]
    second: Option<String>,
    /// How well the machine plays: a name such as beginner, club or full, a number from 1, or in
    /// chess a rating [default: a friendly level against a person, unless a limit is given]
    #[arg(long, value_name = "LEVEL")]
    level: Option<String>,
    /// Play on a clock: seconds or M:SS each, plus an increment, as in 5:00+3 or 40/90:00
    #[arg(long, visible_alias = "clock", value_name = "TIME")]
    tc: Option<TimeControl>,
    /// Make the matchbox player forget all that it has learned before it plays
    #[arg(long)]
    reset_memory: bool,
    #[command(flatten)]
    reasons: LanguageOption,
    #[command(flatten)]
    search: SearchOptions,
}

impl Play {
    pub fn run(&self) -> anyhow::Result<()> {
        self.game.dispatch(self)
    }

    /// A seat that is not named goes to a person if the other has a machine, and the other way.
    fn seating<'a, G: Game>(
        &self,
        entry: &'a GameEntry<G>,
    ) -> anyhow::Result<[Option<&'a PlayerEntry<G>>; 2]> {
        let named = |who: &str| match who {
            _ if who.eq_ignore_ascii_case(HUMAN) => Ok(None),
            _ => (entry.player(Some(who)).map(Some))
                .map_err(|error| bad_usage(format!("{error}, or '{HUMAN}' for you"))),
        };
        let facing = |other: Option<_>| entry.players.first().filter(|_| other.is_none());
        let first = self.first.as_deref().map(named).transpose()?;
        let second = self.second.as_deref().map(named).transpose()?;
        let first = first.unwrap_or_else(|| second.and_then(facing));
        Ok([first, second.unwrap_or_else(|| facing(first))])
    }

    /// Gives each option to the machines that have it. At least one of them must.
    fn set_options<G: Game>(&self, machines: &mut [&mut Machine<G>]) -> anyhow::Result<()> {
        let declared: Vec<_> =
            machines.iter().flat_map(|machine| machine.player.options()).collect();
        for (name, value) in self.search.player.values_among(&declared)? {
            OptionSpec::find(&declared, &name).map_err(bad_usage)?;
            for machine in machines.iter_mut().filter(|machine| machine.has_option(&name)) {
                machine.player.set_option(&name, &value).map_err(option_failure)?;
            }
            let notices = machines.iter_mut().flat_map(|machine| machine.player.take_notices());
            print_notices(notices.collect())?;
        }
        Ok(())
    }

    /// Gives the seated machines the level that was asked for. Where nothing says how well they are
    /// to play, a person meets a friendly one.
    fn set_levels<G: Game>(&self, seated: &mut [&mut Machine<G>]) -> anyhow::Result<()> {
        if self.level.is_some() && seated.iter().all(|machine| machine.levels.is_empty()) {
            return Err(bad_usage("--level is for a player that has levels, and none is playing"));
        }
        let faces_person = seated.len() == 1;
        for machine in seated.iter_mut().filter(|machine| !machine.levels.is_empty()) {
            let levels = &machine.levels;
            let mut options = levels.iter().flat_map(|level| &level.options);
            let level = match (&self.level, options.find(|(name, _)| self.search.player.sets(name)))
            {
                (Some(_), Some((name, _))) => {
                    return Err(bad_usage(format!("give --level or the option {name}, not both")));
                }
                (Some(wanted), None) => Some(find_level(levels, wanted).map_err(bad_usage)?),
                (None, None) if faces_person && !self.search.limits.is_given() => {
                    levels.iter().find(|level| level.is_friendly).cloned()
                }
                (None, _) => None,
            };
            level.map(|level| machine.set_level(level)).transpose().map_err(option_failure)?;
        }
        Ok(())
    }

    /// Sees that every learner has a file, and empties it if that was asked for.
    fn open_memory<G: Game>(
        &self,
        machines: &mut [&mut Machine<G>],
        start: &G,
    ) -> anyhow::Result<()> {
        let is_asked = self.search.player.memory.is_some() || self.reset_memory;
        if is_asked && !machines.iter().any(|machine| machine.learns()) {
            return Err(bad_usage("only the matchbox player has a memory, and it is not playing"));
        }
        for learner in machines.iter_mut().filter(|machine| machine.learns()) {
            let file = match self.search.player.memory_file()? {
                Some(file) => file,
                None => memory::default_file(start)?,
            };
            memory::open(learner.player.as_mut(), &file, start).map_err(|error| anyhow!(error))?;
            if !file.is_empty() {
                writeln!(
                    io::stdout(),
                    "{} keeps what it learns in {}",
                    learner.name,
                    printable(&file)
                )?;
            }
            if self.reset_memory
                && let Some(news) = learner.forget().map_err(|error| anyhow!(error))?
            {
                writeln!(io::stdout(), "{news}")?;
            }
        }
        Ok(())
    }
}

impl GameVerb for Play {
    fn run_with<G: Game>(&self, entry: GameEntry<G>) -> anyhow::Result<()> {
        let opening = self.search.position.record(&entry)?;
        if let Some(ply) = self.search.position.last_null_move() {
            writeln!(
                io::stdout(),
                "The game starts after the null move at ply {ply}: 'undo' and 'save' do not reach \
                 the moves before it."
            )?;
        }
        let [mut first, mut second] = self.seating(&entry)?.map(|chosen| chosen.map(Machine::new));
        let mut adviser = (entry.players.iter().map(Machine::new))
            .find(|machine| !machine.learns())
            .with_context(|| format!("{} has no player to give hints", entry.title))?;

        let mut machines: Vec<_> =
            first.iter_mut().chain(&mut second).chain([&mut adviser]).collect();
        self.set_options(&mut machines)?;
        self.open_memory(&mut machines, opening.start())?;
        self.set_levels(&mut first.iter_mut().chain(&mut second).collect::<Vec<_>>())?;
        // Hints are at full strength, whatever the options said.
        if let Some(strongest) = adviser.levels.last().cloned() {
            adviser.set_level(strongest).map_err(option_failure)?;
        }

        let limits = self.search.limits.limits();
        let paces_itself = self.tc.is_some() && !self.search.limits.is_given();
        let sitting = Sitting {
            machines: BySeat { first, second },
            adviser,
            limits,
            move_limits: if paces_itself { Limits::default() } else { limits },
            time_control: self.tc,
            is_coloured: wants_colour(),
            language: self.reasons.language,
            entry,
            opening,
        };
        let mut prompt: Box<dyn Prompt> = if io::stdin().is_terminal() && io::stdout().is_terminal()
        {
            Box::new(Editor::new()?)
        } else {
            Box::new(Piped(io::stdin().lock()))
        };
        sitting.play(prompt.as_mut(), &mut anstream::stdout()).map_err(|error| match error {
            // Unwrapped, so that a reader that left early is seen to be no failure.
            PlayError::Terminal(error) => error.into(),
            PlayError::Player(..) => error.into(),
        })
    }
}
