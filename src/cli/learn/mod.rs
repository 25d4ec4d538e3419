//! `CHESS learn`: the matchbox player practises, and its results are drawn as they come.

mod curve;

use std::io::Write;

use anyhow::{anyhow, bail};
use clap::{Args, ValueEnum, value_parser};
use curve::Curve;

use super::failure::bad_usage;
use super::game::{GameArgument, GameVerb, Need};
use super::interrupt::stopped_by_interrupt;
use super::options::{LimitOptions, PlayerOptions, SettingsOptions};
use crate::game::{
    BySeat, Game, GameEntry, Limits, OptionSpec, Outcome, Player, PlayerError, Record, Request,
    Seat, SolveRequest, Verdict,
};
use crate::view::{Explanation, Phrase, Shelf, printable};

const LEARNER: &str = "matchbox";
/// How hard it tries to find out whether one seat is lost from the start.
const NODES_TO_CHOOSE_SEATS: u64 = 200_000;

#[derive(Args)]
#[command(mut_arg("game", |game| Need::Player(LEARNER).narrow(game)))]
pub(super) struct Learn {
    #[command(flatten)]
    game: GameArgument,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// The player to practise against
    #[arg(long, value_name = "NAME", default_value = "random")]
    opponent: String,
    /// The learner's seat [default: both in turn, but not one that loses to best play]
    #[arg(long, ignore_case = true)]
    seat: Option<Seats>,
    /// Tell which bead each loss costs, and why
    #[arg(long)]
    lessons: bool,
    #[command(flatten)]
    settings: SettingsOptions,
    #[command(flatten)]
    options: PlayerOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Seats {
    First,
    Second,
    Both,
}

impl Learn {
    pub fn run(&self) -> anyhow::Result<()> {
        self.game.dispatch(self)
    }

    /// In a lost seat, all that there is to learn is to resign.
    fn seats<G: Game>(&self, entry: &GameEntry<G>, start: &G) -> Vec<Seat> {
        let request = SolveRequest { nodes: Some(NODES_TO_CHOOSE_SEATS), ..SolveRequest::new() };
        match self.seat {
            Some(Seats::First) => vec![Seat::First],
            Some(Seats::Second) => vec![Seat::Second],
            Some(Seats::Both) => Seat::ALL.into(),
            None => match entry.solver.and_then(|solve| Some(solve(start, &request)?.outcome)) {
                Some(Outcome::Win(seat)) => vec![seat],
                _ => Seat::ALL.into(),
            },
        }
    }

    fn practice<G: Game>(&self, entry: &GameEntry<G>) -> anyhow::Result<Practice<G>> {
        if entry.player(Some(LEARNER)).is_err() {
            return Err(bad_usage(format!(
                "{} has no {LEARNER} player to train. Try 'CHESS learn hexapawn'",
                entry.title
            )));
        }
        let start = self.settings.start(entry)?;
        let mut opponent = (entry.player(Some(&self.opponent)).map_err(bad_usage)?.create)();
        if let Some(seed) = self.options.seed
            && OptionSpec::find(&opponent.options(), "Seed").is_ok()
        {
            // With the learner's own seed, it would echo the learner's draws.
            opponent.set_option("Seed", &(!seed).to_string()).map_err(|error| anyhow!(error))?;
        }
        let learner = self.options.create(entry, Some(LEARNER))?;
        Ok(Practice { start, learner, opponent, limits: self.limits.limits() })
    }
}

impl GameVerb for Learn {
    fn run_with<G: Game>(&self, entry: GameEntry<G>) -> anyhow::Result<()> {
        let mut practice = self.practice(&entry)?;
        let (seats, sides) = (self.seats(&entry, &practice.start), practice.start.view().sides);
        let names: Vec<_> = seats.iter().map(|&seat| sides[seat].to_string()).collect();
        let control = stopped_by_interrupt()?;
        let mut output = anstream::stdout();
        let mut curve = Curve::default();

        for (number, &seat) in (1..=self.games).zip(seats.iter().cycle()) {
            let (verdict, lesson) = practice.play(seat).map_err(|error| anyhow!(error))?;
            // Only now is the memory file known to fit.
            if number == 1 {
                let (game, sides, opponent) = (entry.title, names.join(" and "), &self.opponent);
                writeln!(
                    output,
                    "The {LEARNER} player learns {game} as {sides}, against {opponent}."
                )?;
                writeln!(output, "\n{}", Curve::heading())?;
            }
            if let Some(lesson) = lesson.filter(|_| self.lessons && verdict == Verdict::Loss) {
                let sentences: Vec<_> = lesson.summary.iter().map(Phrase::to_string).collect();
                writeln!(output, "Game {number}. {}", sentences.join(" "))?;
            }
            curve.add(verdict);
            let is_stopped = control.is_stopped();
            if curve.is_row_full() || number == self.games || is_stopped {
                writeln!(output, "{}", curve.take_row())?;
            }
            if is_stopped {
                break;
            }
        }

        writeln!(output, "\n{}", curve.summary())?;
        let shelf = practice.learner.as_learner().map(|it| it.shelf()).unwrap_or_default();
        writeln!(output, "{}", shelf_lines(&shelf, &seats, &sides).join("\n"))?;
        match self.options.memory_file()?.filter(|file| !file.is_empty()) {
            Some(file) => {
                let results = &shelf.results;
                let games = results.won.saturating_add(results.drawn).saturating_add(results.lost);
                writeln!(output, "Saved in {}. Games in its memory: {games}.", printable(&file))?;
            }
            None => writeln!(output, "To keep what it learns, add --memory FILE.")?,
        }
        if curve.games() < self.games {
            bail!("interrupted after {} of {} games", curve.games(), self.games);
        }
        Ok(())
    }
}

struct Practice<G: Game> {
    start: G,
    learner: Box<dyn Player<G>>,
    opponent: Box<dyn Player<G>>,
    limits: Limits,
}

impl<G: Game> Practice<G> {
    /// Plays one game with the learner in `seat`, and returns how it did and what it learned.
    fn play(&mut self, seat: Seat) -> Result<(Verdict, Option<Explanation>), PlayerError> {
        self.learner.new_game()?;
        self.opponent.new_game()?;
        let mut record = Record::new(self.start.clone());
        let outcome = loop {
            if let Some(outcome) = record.current().outcome() {
                break outcome;
            }
            let mover = record.current().seat_to_move();
            let player = if mover == seat { &mut self.learner } else { &mut self.opponent };
            let choice = player.choose(&Request::new(&record, self.limits), &mut |_| {})?;
            if choice.resigns {
                break Outcome::Win(!mover);
            }
            record.play(choice.best);
        };
        self.opponent.game_over(&record)?;
        Ok((Verdict::of(outcome, seat), self.learner.game_over(&record)?))
    }
}

fn shelf_lines(shelf: &Shelf, seats: &[Seat], sides: &BySeat<Phrase>) -> Vec<String> {
    let Shelf { box_count, beads_left, beads_thrown_away, .. } = shelf;
    let mut lines = vec![format!(
        "Boxes: {box_count}. Beads: {beads_left} left, {beads_thrown_away} thrown away."
    )];
    lines.extend(seats.iter().map(|&seat| match &sides[seat] {
        side if shelf.unbeatable[seat] => {
            format!("As {side} it is unbeatable: no line of play defeats it.")
        }
        side => format!("As {side} it may still lose."),
    }));
    lines
}
