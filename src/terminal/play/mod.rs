//! Games at a terminal: whose turn it is, what is shown, and how a game ends.

mod commands;

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::level::level_title;
use super::save::Saver;
use super::{Machine, Prompt};
use crate::game::{
    BySeat, Ending, Game, GameEntry, Limits, Outcome, PlayerError, Record, Request, Seat,
    Termination,
};
use crate::view::text::{Drawing, explanation_lines};
use crate::view::{Explanation, Mark, printable};

/// Who sits down to play what.
pub(crate) struct Sitting<G: Game> {
    pub entry: GameEntry<G>,
    /// Where each game starts.
    pub opening: Record<G>,
    /// `None` for a seat that a person takes.
    pub machines: BySeat<Option<Machine<G>>>,
    /// Gives the hints. It plays for nobody, so asking it teaches a learner nothing.
    pub adviser: Machine<G>,
    pub limits: Limits,
    pub is_coloured: bool,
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
        for Machine { name, player, .. } in machines(&mut self.sitting.machines) {
            player.new_game().map_err(|error| PlayError::Player(name, error))?;
        }
        let [first, second] = Seat::ALL.map(|seat| self.who(seat));
        writeln!(self.output, "{}: {first} against {second}.", self.sitting.entry.title)?;
        self.announce_levels()?;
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

    fn take_turn(&mut self, prompt: &mut dyn Prompt) -> Result<ControlFlow<()>, PlayError> {
        let seat = self.record.current().seat_to_move();
        let question = match (&self.ending, &self.sitting.machines[seat]) {
            (None, Some(_)) => return self.machine_moves(seat).map(ControlFlow::Continue),
            (None, None) => format!("{} to move> ", self.side(seat)),
            (Some(_), _) if self.has_person() => "Game over (new, undo, save, quit)> ".to_owned(),
            (Some(_), _) => return Ok(ControlFlow::Break(())),
        };
        match prompt.ask(&question, self.output)? {
            Some(line) => self.obey(line.trim(), prompt),
            None => Ok(ControlFlow::Break(())),
        }
    }

    fn machine_moves(&mut self, seat: Seat) -> Result<(), PlayError> {
        self.output.flush()?;
        let who = self.who(seat);
        let Some(machine) = &mut self.sitting.machines[seat] else { return Ok(()) };
        let request = Request::new(&self.record, self.sitting.limits);
        let choice = (machine.player.choose(&request, &mut |_| {}))
            .map_err(|error| PlayError::Player(machine.name, error))?;
        machine.write_notices(self.output)?;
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
        self.ending = Some(ending);
        for Machine { name, player, .. } in machines(&mut self.sitting.machines) {
            match player.game_over(&self.record) {
                Ok(None) => {}
                Ok(Some(lesson)) => {
                    writeln!(self.output, "\n{}\n", explanation_lines(&lesson).join("\n"))?;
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
