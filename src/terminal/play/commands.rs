//! What a person can type during a game.

use std::io;
use std::ops::ControlFlow;

use super::{LINE_WIDTH, PlayError, Session, is_yes, machines, sentence};
use crate::game::{Game, Seat};
use crate::terminal::level::{level_lines, level_title};
use crate::terminal::{Prompt, find_level, typed_move};
use crate::view::{Grid, excerpt};

const HELP: &[(&str, &str)] = &[
    ("moves", "list the legal moves"),
    ("hint", "suggest a move"),
    ("why", "explain the last hint, or the machine's last move"),
    ("why MOVE", "judge a move that you could play"),
    ("undo", "take back your last move"),
    ("history", "list the moves so far"),
    ("fen", "print the position as text"),
    ("link", "print a link to this game on HexWorld"),
    ("clock", "show the time that each side has left"),
    ("level [NAME]", "list the levels of the machine, or choose one"),
    ("draw", "offer a draw"),
    ("resign", "give up this game"),
    ("review", "show where the game went wrong; add a file's name to save that"),
    ("new", "start another game"),
    ("save [FILE]", "write the game to a file"),
    ("board", "draw the board again"),
    ("flip", "draw it from the other side"),
    ("forget", "make the matchbox player forget all that it has learned"),
    ("quit", "leave (or press Ctrl-D)"),
];

impl<G: Game> Session<'_, G> {
    /// Carries out a command or plays a move. A mistake changes nothing.
    pub(super) fn obey(
        &mut self,
        line: &str,
        prompt: &mut dyn Prompt,
    ) -> Result<ControlFlow<()>, PlayError> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), rest.trim()) {
            ("", _) => {}
            ("quit" | "exit" | "q", "") => return Ok(ControlFlow::Break(())),
            ("help" | "?", _) => self.help()?,
            ("why" | "why?" | "explain", question) => self.why(question)?,
            ("undo", "") => self.undo()?,
            ("new", "" | "game") => self.start_game()?,
            ("save", file) => self.save(file)?,
            ("review", file) => self.review(file)?,
            ("history" | "list", "") | ("move", "list") => self.list_played()?,
            ("fen" | "position", "") => {
                writeln!(self.output, "{}", self.record.current().position_text())?;
            }
            ("link", "") => {
                let link = self.sitting.entry.link.map(|link| link(&self.record));
                writeln!(self.output, "{}", link.as_deref().unwrap_or("This game has no links."))?;
            }
            ("clock" | "time", "") => self.show_clocks()?,
            ("level" | "levels", wanted) => self.level(wanted)?,
            ("board", "") => self.draw(&[])?,
            ("flip", "") => {
                self.is_flipped = !self.is_flipped;
                self.draw(&[])?;
            }
            ("forget", "") => self.forget()?,
            ("reset", "") => self.reset(prompt)?,
            _ if self.ending.is_some() => {
                writeln!(self.output, "This game is over. Type 'review', 'new' or 'help'.")?;
            }
            ("moves", "") => self.list_moves()?,
            ("hint", "") => self.hint()?,
            ("draw", "") | ("offer", "draw") => self.offer_draw(prompt)?,
            ("resign", "") => self.resign(self.record.current().seat_to_move())?,
            _ => self.try_move(line)?,
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Lists the commands that are of use in this game.
    fn help(&mut self) -> io::Result<()> {
        writeln!(self.output, "Type a move{}, or a command:", self.example())?;
        for &(command, effect) in HELP {
            let is_of_use = match command {
                "link" => self.sitting.entry.link.is_some(),
                "draw" => self.sitting.entry.has_draws,
                "flip" => self.record.current().view().grid == Grid::Checkered,
                "forget" => machines(&mut self.sitting.machines).any(|machine| machine.learns()),
                _ => true,
            };
            if is_of_use {
                writeln!(self.output, "  {command:12} {effect}")?;
            }
        }
        Ok(())
    }

    fn try_move(&mut self, text: &str) -> Result<(), PlayError> {
        let (notation, game) = (&self.sitting.entry.notation, self.record.current());
        match typed_move::read(notation, game, text) {
            Ok(legal_move) => self.make_move(legal_move),
            Err(_) if typed_move::is_word(text) => {
                let advice = "Type 'help' for the commands, or 'moves' for the legal moves.";
                Ok(writeln!(
                    self.output,
                    "'{}' is neither a move nor a command. {advice}",
                    excerpt(text)
                )?)
            }
            Err(error) => {
                let refusal = sentence(error);
                writeln!(self.output, "{refusal}")?;
                if let Some(others) = typed_move::suggestions(notation, game, text, &refusal) {
                    writeln!(self.output, "{others}")?;
                }
                Ok(())
            }
        }
    }

    fn list_moves(&mut self) -> io::Result<()> {
        let game = self.record.current();
        let labels = typed_move::labels(&self.sitting.entry.notation, game, &game.legal_moves());
        let width = labels.iter().map(String::len).max().unwrap_or(0) + 1;
        for row in labels.chunks(LINE_WIDTH / width) {
            let row: String = row.iter().map(|label| format!("{label:width$}")).collect();
            writeln!(self.output, "  {}", row.trim_end())?;
        }
        Ok(())
    }

    /// Goes back to the last position in which a person chose a move, or resigned.
    fn undo(&mut self) -> io::Result<()> {
        let mut game = self.record.start().clone();
        let is_person = |seat| self.sitting.machines[seat].is_none();
        let mut last_turn = None;
        for (ply, &played) in self.record.moves().iter().enumerate() {
            last_turn = is_person(game.seat_to_move()).then_some(ply).or(last_turn);
            game.play(played);
        }
        if self.ending.is_some() && game.outcome().is_none() && is_person(game.seat_to_move()) {
            last_turn = Some(self.record.moves().len());
        }
        let Some(plies) = last_turn else {
            return writeln!(self.output, "There is no move of yours to take back.");
        };
        self.record.truncate(plies);
        self.clocks.iter_mut().for_each(|clocks| clocks.truncate(plies));
        (self.ending, self.reasons) = (None, None);
        self.draw(&[])
    }

    fn show_clocks(&mut self) -> io::Result<()> {
        let Some(clocks) = &self.clocks else {
            return writeln!(self.output, "This game has no clock. Start with, say, --tc 5:00+3.");
        };
        let [first, second] =
            Seat::ALL.map(|seat| format!("{} {}", self.side(seat), clocks.text(seat)));
        writeln!(self.output, "{first}, {second}")
    }

    /// Lists the opponent's levels, or changes to one from its next move on.
    fn level(&mut self, wanted: &str) -> io::Result<()> {
        let Some(machine) =
            machines(&mut self.sitting.machines).find(|machine| !machine.levels.is_empty())
        else {
            return writeln!(self.output, "No player in this game has levels.");
        };
        if wanted.is_empty() {
            let list = level_lines(&machine.levels, machine.level.as_ref()).join("\n");
            return writeln!(self.output, "{list}\nType 'level' and a name or a number.");
        }
        let news = find_level(&machine.levels, wanted).map_err(Into::into).and_then(|level| {
            let news = format!("The level is now {}.", level_title(&level));
            machine.set_level(level).map(|()| news)
        });
        writeln!(self.output, "{}", news.unwrap_or_else(sentence))
    }

    /// The word may well be meant as `new`, so this asks before it forgets.
    fn reset(&mut self, prompt: &mut dyn Prompt) -> io::Result<()> {
        if machines(&mut self.sitting.machines).any(|machine| machine.learns()) {
            let question = "Make the matchbox player forget all that it has learned? (yes/no)> ";
            if is_yes(prompt.ask(question, self.output)?) {
                return self.forget();
            }
        }
        writeln!(self.output, "Nothing was reset. Type 'new' for another game.")
    }

    fn forget(&mut self) -> io::Result<()> {
        let mut learners =
            machines(&mut self.sitting.machines).filter(|machine| machine.learns()).peekable();
        if learners.peek().is_none() {
            return writeln!(self.output, "No player in this game learns.");
        }
        for learner in learners {
            match learner.forget() {
                Ok(news) => news.iter().try_for_each(|news| writeln!(self.output, "{news}"))?,
                Err(error) => return writeln!(self.output, "{}", sentence(error)),
            }
        }
        writeln!(self.output, "Every box is thrown away. It knows nothing again.")
    }
}
