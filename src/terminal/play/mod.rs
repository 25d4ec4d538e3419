//! Games at a terminal: whose turn it is, what is shown, and how a game ends.

mod clock;
mod commands;
mod draw;
mod reasons;
mod records;

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::level::level_title;
use super::save::Saver;
use super::{Machine, Prompt};
use crate::game::{
    BySeat, Ending, Game, GameEntry, Limits, Outcome, PlayerError, Record, Request, Seat,
    Termination, TimeControl,
};
use crate::view::text::Drawing;
use crate::view::{Explanation, Language, Mark, printable};
use clock::Clocks;

const LINE_WIDTH: usize = 78;

/// Who sits down to play what.
pub(crate) struct Sitting<G: Game> {
    pub entry: GameEntry<G>,
    /// Where each game starts.
    pub opening: Record<G>,
    /// `None` for a seat that a person takes.
    pub machines: BySeat<Option<Machine<G>>>,
    /// Gives the hints. It plays for nobody, so asking it teaches a learner nothing.
    pub adviser: Machine<G>,
    /// For a hint.
    pub limits: Limits,
    /// For a machine's move, besides any clock.
    pub move_limits: Limits,
    pub time_control: Option<TimeControl>,
    pub is_coloured: bool,
    /// Of hints and reasons.
    pub language: Language,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum PlayError {
    #[error(transparent)]
    Terminal(#[from] io::Error),
    #[error("{0} cannot go on: {1}")]
    Player(&'static str, PlayerError),
}

struct Session<'a, G: Game> {
    sitting: Sitting<G>,
    output: &'a mut dyn Write,
    record: Record<G>,
    ending: Option<Ending>,
    clocks: Option<Clocks>,
    /// The reasons for the last hint or machine move, under a heading.
    reasons: Option<(String, Explanation)>,
    is_flipped: bool,
    saver: Saver,
}

impl<G: Game> Sitting<G> {
    /// Plays until the person leaves. Two machines play one game.
    pub fn play(self, prompt: &mut dyn Prompt, output: &mut dyn Write) -> Result<(), PlayError> {
        let mut session = Session {
            record: self.opening.clone(),
            is_flipped: self.machines.first.is_some() && self.machines.second.is_none(),
            sitting: self,
            output,
            ending: None,
            clocks: None,
            reasons: None,
            saver: Saver::default(),
        };
        session.start_game()?;
        while session.take_turn(prompt)?.is_continue() {}
        Ok(())
    }
}

impl<G: Game> Session<'_, G> {
    fn start_game(&mut self) -> Result<(), PlayError> {
        self.record = self.sitting.opening.clone();
        (self.ending, self.reasons, self.saver) = (None, None, Saver::default());
        self.clocks = self
            .sitting
            .time_control
            .map(|control| Clocks::new(control, self.record.moves().len()));
        for Machine { name, player, .. } in machines(&mut self.sitting.machines) {
            player.new_game().map_err(|error| PlayError::Player(name, error))?;
        }
        let [first, second] = Seat::ALL.map(|seat| self.who(seat));
        writeln!(self.output, "{}: {first} against {second}.", self.sitting.entry.title)?;
        self.announce_levels()?;
        self.announce_clock()?;
        if self.has_person() {
            writeln!(self.output, "Type a move{}, or 'help'.", self.example())?;
        }
        self.show_position()
    }

    fn announce_levels(&mut self) -> io::Result<()> {
        let advice = if self.has_person() { " Type 'level' for the others." } else { "" };
        for seat in Seat::ALL {
            if let Some(Machine { level: Some(level), .. }) = &self.sitting.machines[seat] {
                let (who, title) = (self.who(seat), level_title(level));
                writeln!(self.output, "{who} is at the level {title}.{advice}")?;
            }
        }
        Ok(())
    }

    fn announce_clock(&mut self) -> io::Result<()> {
        let Some(clocks) = &self.clocks else { return Ok(()) };
        let TimeControl { period, increment, .. } = clocks.control;
        let mut news = format!("Each side has {}", clocks.text(Seat::First));
        news.extend(period.map(|moves| format!(" for every {moves} moves")));
        if !increment.is_zero() {
            news += &format!(", and gains {} s a move", increment.as_secs_f64());
        }
        writeln!(self.output, "{news}.")
    }

    fn take_turn(&mut self, prompt: &mut dyn Prompt) -> Result<ControlFlow<()>, PlayError> {
        let seat = self.record.current().seat_to_move();
        if let (Some(clocks), None) = (&mut self.clocks, &self.ending) {
            clocks.run(seat);
        }
        let question = match (&self.ending, &self.sitting.machines[seat], &self.clocks) {
            (None, Some(_), _) => return self.machine_moves(seat).map(ControlFlow::Continue),
            (None, None, None) => format!("{} to move> ", self.side(seat)),
            (None, None, Some(clocks)) => {
                let [own, other] = [seat, !seat].map(|seat| clocks.text(seat));
                format!("{} to move ({own} against {other})> ", self.side(seat))
            }
            _ if self.has_person() => "Game over (review, new, undo, save, quit)> ".to_owned(),
            _ => return Ok(ControlFlow::Break(())),
        };
        match prompt.ask(&question, self.output)? {
            None => Ok(ControlFlow::Break(())),
            Some(_) if self.is_out_of_time() => self.flag_fall().map(ControlFlow::Continue),
            Some(line) => self.obey(line.trim(), prompt),
        }
    }

    fn is_out_of_time(&self) -> bool {
        let seat = self.record.current().seat_to_move();
        let has_fallen = |clocks: &Clocks| clocks.reading(seat).remaining.is_zero();
        self.ending.is_none() && self.clocks.as_ref().is_some_and(has_fallen)
    }

    fn flag_fall(&mut self) -> Result<(), PlayError> {
        let (game, can_win) = (self.record.current(), self.sitting.entry.can_win);
        self.end_game(Ending::flag_fall(game, game.seat_to_move(), "ran out of time", can_win))
    }

    fn machine_moves(&mut self, seat: Seat) -> Result<(), PlayError> {
        self.output.flush()?;
        let who = self.who(seat);
        let Some(machine) = &mut self.sitting.machines[seat] else { return Ok(()) };
        let limits = Limits {
            clocks: BySeat::from_fn(|seat| Some(self.clocks.as_ref()?.reading(seat))),
            ..self.sitting.move_limits
        };
        let request = Request::new(&self.record, limits);
        let choice = (machine.player.choose(&request, &mut |_| {}))
            .map_err(|error| PlayError::Player(machine.name, error))?;
        machine.write_notices(self.output)?;
        if limits.clocks[seat].is_some_and(|clock| request.control.elapsed() >= clock.remaining) {
            return self.flag_fall();
        }
        let label = (self.sitting.entry.notation.write)(self.record.current(), choice.best);
        let news = if choice.resigns {
            format!("{who} resigns.")
        } else {
            format!("{who} plays {label}.")
        };
        writeln!(self.output, "{news}")?;
        self.reasons = machine.player.explain().map(|explanation| (news, explanation));
        if choice.resigns { self.resign(seat) } else { self.make_move(choice.best) }
    }

    fn make_move(&mut self, legal_move: G::Move) -> Result<(), PlayError> {
        self.clocks.iter_mut().for_each(Clocks::press);
        self.record.play(legal_move);
        self.show_position()
    }

    fn resign(&mut self, seat: Seat) -> Result<(), PlayError> {
        let (outcome, reason) = (Outcome::Win(!seat), format!("{} resigned", self.side(seat)));
        self.end_game(Ending { outcome, termination: Termination::Resignation, reason })
    }

    fn show_position(&mut self) -> Result<(), PlayError> {
        self.draw(&[])?;
        Ending::by_rules(self.record.current()).map_or(Ok(()), |ending| self.end_game(ending))
    }

    fn end_game(&mut self, ending: Ending) -> Result<(), PlayError> {
        match ending.outcome {
            Outcome::Win(seat) => {
                writeln!(self.output, "{} wins: {}.", self.who(seat), ending.reason)?;
            }
            Outcome::Draw => writeln!(self.output, "It is a draw: {}.", ending.reason)?,
        }
        self.clocks.iter_mut().for_each(Clocks::stop);
        // A learner would take an agreed draw or a flag fall for a resignation.
        let is_played_out = self.record.current().outcome().is_some()
            || ending.termination == Termination::Resignation;
        self.ending = Some(ending);
        if is_played_out {
            self.teach()?;
        }
        if self.has_person() && !self.record.moves().is_empty() {
            writeln!(self.output, "Type 'review' to see where the game was decided.")?;
        }
        Ok(())
    }

    /// Shows the finished game to the machines, of which a learner says what it has learned.
    fn teach(&mut self) -> io::Result<()> {
        let wording = self.wording();
        for Machine { name, player, .. } in machines(&mut self.sitting.machines) {
            match player.game_over(&self.record) {
                Ok(None) => {}
                Ok(Some(lesson)) => {
                    writeln!(self.output, "\n{}\n", wording.lines(&lesson).join("\n"))?;
                }
                Err(error) => {
                    let cause = printable(&error.to_string());
                    writeln!(self.output, "{name} could not keep its lesson: {cause}")?;
                }
            }
        }
        Ok(())
    }

    fn draw(&mut self, marks: &[Mark]) -> io::Result<()> {
        let last_move = self.record.moves().last().map(|&last| {
            let mut before = self.record.clone();
            before.truncate(self.record.moves().len() - 1);
            before.current().move_view(last)
        });
        let cells: Vec<_> = last_move.into_iter().flat_map(|view| [view.from, view.to]).collect();
        let drawing = Drawing {
            is_coloured: self.sitting.is_coloured,
            is_flipped: self.is_flipped,
            last_move: &cells.into_iter().flatten().collect::<Vec<_>>(),
            marks,
        };
        writeln!(self.output, "\n{}\n", drawing.lines(&self.record.current().view()).join("\n"))
    }

    /// Some legal move from the middle of the list, to show how moves are written.
    fn example(&self) -> String {
        let game = self.record.current();
        let moves = game.legal_moves();
        let label =
            |&middle| format!(" such as {}", (self.sitting.entry.notation.write)(game, middle));
        moves.get(moves.len() / 2).map(label).unwrap_or_default()
    }

    fn has_person(&self) -> bool {
        Seat::ALL.into_iter().any(|seat| self.sitting.machines[seat].is_none())
    }

    fn side(&self, seat: Seat) -> String {
        self.record.current().view().sides[seat].to_string()
    }

    fn name(&self, seat: Seat) -> &'static str {
        self.sitting.machines[seat].as_ref().map_or("human", |machine| machine.name)
    }

    fn who(&self, seat: Seat) -> String {
        format!("{} ({})", self.side(seat), self.name(seat))
    }
}

fn machines<G: Game>(
    seats: &mut BySeat<Option<Machine<G>>>,
) -> impl Iterator<Item = &mut Machine<G>> {
    seats.first.iter_mut().chain(&mut seats.second)
}

fn is_yes(answer: Option<String>) -> bool {
    answer.is_some_and(|answer| matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}

/// An error's message, with a capital letter and a full stop.
fn sentence(error: impl ToString) -> String {
    let mut text = printable(&error.to_string());
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if text.ends_with(['.', '?']) { text } else { text + "." }
}
