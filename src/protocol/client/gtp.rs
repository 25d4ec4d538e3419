//! The client's side of GTP, as Hex engines speak it.

use std::time::{Duration, Instant};

use super::process::Process;
use super::{Contestant, Program, Started, Timeouts, failed_trial, trial_limits};
use crate::game::{
    Choice, Clock, Fault, Game, Limits, Player, PlayerError, Record, Report, Request, Seat,
    Settings, Termination,
};
use crate::protocol::gtp::colour_name;
use crate::view::{Shade, excerpt};

struct Engine {
    process: Process,
    timeouts: Timeouts,
    commands: Vec<String>,
    /// How many of this game's moves are on the engine's board; `None` until it is set up.
    plies_shown: Option<usize>,
    /// Whether this game's `time_settings` has had its turn.
    knows_time_control: bool,
    /// Whether it took `time_left` only without the count of stones, as Benzene's engines do.
    has_short_time_left: bool,
    /// Whether one of the user's `init=` lines says how long it thinks.
    has_own_pace: bool,
    /// What has come of an answer that is not yet whole.
    partial_reply: String,
}

/// An answer's text, or that of a refusal.
type Reply = Result<String, String>;

pub(super) fn start<G: Game>(
    process: Process,
    program: &Program,
    settings: &Settings,
    trial: Option<Limits>,
) -> Result<Started<G>, Fault> {
    let timeouts = program.timeouts;
    let mut engine = Engine {
        process,
        timeouts,
        commands: Vec::new(),
        plies_shown: None,
        knows_time_control: false,
        has_short_time_left: false,
        has_own_pace: (program.first_lines.iter())
            .any(|line| line.contains("max_time") || line.contains("use_time_management")),
        partial_reply: String::new(),
    };
    let name = engine.ask("name")?.ok();
    let commands = engine.ask("list_commands")?.unwrap_or_default();
    engine.commands = commands.split_whitespace().map(str::to_owned).collect();
    if let Some(size) = settings.size {
        // Hex engines take a width and a height; plain GTP has only one number.
        let both = format!("boardsize {} {}", size.columns, size.rows);
        if size.columns != size.rows {
            engine.order(&both)?;
        } else if engine.ask(&both)?.is_err() {
            engine.order(&format!("boardsize {}", size.rows))?;
        }
    }
    let knows_swap = engine.offer(&format!("param_game allow_swap {}", u8::from(settings.swap)))?;
    let untold = "does not take 'param_game allow_swap', so it is not told of --swap";
    let mut notes = Vec::from_iter((settings.swap && !knows_swap).then(|| untold.to_owned()));
    program.first_lines.iter().try_for_each(|line| engine.order(line))?;
    if let (Some(limits), Ok(start)) = (trial, G::start(settings)) {
        let is_told = engine.trial(&Record::new(start), limits).map_err(failed_trial)?;
        let untold = "cannot be told its time over GTP, yet is held to it; set its pace with \
                      arg= or init=";
        notes.extend((!is_told).then(|| untold.to_owned()));
    }
    Ok(Started { player: Box::new(engine), name, notes })
}

/// A swap recolours the first stone, so the first seat is always Black.
impl Engine {
    /// The next answer, if it is whole within `time`.
    fn reply_within(&mut self, time: Duration) -> Result<Option<Reply>, Fault> {
        let deadline = Instant::now() + time;
        while let Some(line) = self.process.receive(deadline)? {
            if line.is_empty() && !self.partial_reply.is_empty() {
                let reply = std::mem::take(&mut self.partial_reply);
                let text = reply[1..].trim().to_owned();
                return Ok(Some(if reply.starts_with('=') { Ok(text) } else { Err(text) }));
            }
            if !self.partial_reply.is_empty() || line.starts_with(['=', '?']) {
                self.partial_reply.extend([&line, " "]);
            }
        }
        Ok(None)
    }

    fn ask_within(&mut self, command: &str, time: Duration) -> Result<Reply, Fault> {
        self.process.send(command)?;
        let reply = self.reply_within(time)?;
        reply
            .ok_or_else(|| self.process.silence(&format!("answer to '{}'", excerpt(command)), time))
    }

    fn ask(&mut self, command: &str) -> Result<Reply, Fault> {
        self.ask_within(command, self.timeouts.reply)
    }

    /// GTP cannot stop a search, so only waiting on tells a late engine from a stalled one.
    fn ask_for_move(&mut self, command: &str, time: Duration) -> Result<Reply, Fault> {
        self.ask_within(command, time).map_err(|fault| {
            let is_late = fault.termination == Termination::Stall
                && matches!(self.reply_within(self.timeouts.reply), Ok(Some(_)));
            let cause = format!("was still thinking after {:.2} s", time.as_secs_f64());
            if is_late { self.process.fault(Termination::Time, cause) } else { fault }
        })
    }

    /// Sends a command that must succeed.
    fn order(&mut self, command: &str) -> Result<(), Fault> {
        self.ask(command)?.map(drop).map_err(|why| self.refusal(command, &why))
    }

    /// Sends a command if the engine has it, and says whether it was taken.
    fn offer(&mut self, command: &str) -> Result<bool, Fault> {
        let has_it = self.commands.iter().any(|name| command.split(' ').next() == Some(name));
        Ok(has_it && self.ask(command)?.is_ok())
    }

    fn refusal(&mut self, command: &str, why: &str) -> Fault {
        let cause = format!("refused '{}': {}", excerpt(command), excerpt(why));
        self.process.fault(Termination::IllegalMove, cause)
    }

    fn place_stones<G: Game>(&mut self, game: &G) -> Result<(), Fault> {
        for cell in game.view().cells {
            if let Some(stone) = cell.piece {
                let seat = if stone.shade == Shade::Dark { Seat::First } else { Seat::Second };
                self.order(&format!("play {} {}", colour_name(seat), cell.name))?;
            }
        }
        Ok(())
    }

    /// Brings the engine's board up to date. Engines disagree on what a swap does to the board,
    /// so they are never sent one: the board is cleared and the moved stone placed.
    fn show<G: Game>(&mut self, record: &Record<G>) -> Result<(), Fault> {
        let mut game = record.start().clone();
        if self.plies_shown.is_none() {
            self.place_stones(&game)?;
        }
        let shown = self.plies_shown.replace(record.moves().len()).unwrap_or(0);
        for (ply, &played) in record.moves().iter().enumerate() {
            let unseen = (ply >= shown).then(|| (game.seat_to_move(), game.move_view(played).to));
            game.play(played);
            match unseen {
                Some((seat, Some(cell))) => {
                    self.order(&format!("play {} {cell}", colour_name(seat)))?
                }
                Some((_, None)) => {
                    self.order("clear_board")?;
                    self.place_stones(&game)?;
                }
                None => {}
            }
        }
        Ok(())
    }

    /// Returns false if the engine has a time limit and took no command that gives it.
    ///
    /// GTP counts whole seconds and has no increment, so times are rounded down, but never to
    /// zero, which means no limit.
    fn tell_time(&mut self, limits: &Limits, mover: Seat) -> Result<bool, Fault> {
        let is_first_move = !std::mem::replace(&mut self.knows_time_control, true);
        if let Some(Clock { remaining, moves_to_go, .. }) = limits.clocks[mover] {
            let (seconds, stones) = (remaining.as_secs().max(1), moves_to_go.unwrap_or(0));
            let (main, period) = if stones == 0 { (seconds, 0) } else { (0, seconds) };
            let took_settings =
                is_first_move && self.offer(&format!("time_settings {main} {period} {stones}"))?;
            Ok(self.tell_time_left(mover, seconds, stones)? || took_settings)
        } else if let Some(seconds) = limits.move_time.map(|time| time.as_secs().max(1))
            && is_first_move
        {
            self.offer(&format!("time_settings 0 {seconds} 1"))
        } else {
            Ok(true)
        }
    }

    fn tell_time_left(&mut self, mover: Seat, seconds: u64, stones: u32) -> Result<bool, Fault> {
        let short = format!("time_left {} {seconds}", colour_name(mover));
        if self.has_short_time_left {
            return self.offer(&short);
        }
        if self.offer(&format!("{short} {stones}"))? {
            return Ok(true);
        }
        self.has_short_time_left = self.offer(&short)?;
        // Benzene's engines, MoHex and Wolve, ignore their clocks until they are told not to.
        if self.has_short_time_left && !self.has_own_pace {
            self.offer("param_mohex use_time_management 1")?;
            self.offer("param_wolve use_time_management 1")?;
        }
        Ok(self.has_short_time_left)
    }

    /// Returns whether the engine can be told its time.
    fn trial<G: Game>(&mut self, record: &Record<G>, limits: Limits) -> Result<bool, Fault> {
        let game = record.current();
        self.order("clear_board")?;
        let is_told = self.tell_time(&trial_limits(limits), game.seat_to_move())?;
        // One that ignores what it was told may take as long as it could in a game.
        let time = self.timeouts.for_move(&Request::new(record, limits)).max(self.timeouts.reply);
        self.generate_move(game, time).map(|_| is_told)
    }

    fn generate_move<G: Game>(
        &mut self,
        game: &G,
        time: Duration,
    ) -> Result<Choice<G::Move>, Fault> {
        let command = format!("genmove {}", colour_name(game.seat_to_move()));
        let reply = self.ask_for_move(&command, time)?;
        let text = reply.map_err(|why| self.refusal(&command, &why))?.to_lowercase();
        // Hex has no pass. KataHex passes when it has lost.
        if let ("resign" | "pass", Some(&best)) = (text.as_str(), game.legal_moves().first()) {
            return Ok(Choice { resigns: true, ..Choice::new(best) });
        }
        let is_swap = matches!(text.as_str(), "swap" | "swap-pieces" | "swap-sides");
        let best = game.parse_move(if is_swap { "swap" } else { &text });
        let best = best.map_err(|_| self.process.illegal_move(&text))?;
        // The engine has made its move on its own board, except that a swap is shown afresh.
        self.plies_shown = self.plies_shown.map(|plies| plies + usize::from(!is_swap));
        Ok(Choice::new(best))
    }
}

impl<G: Game> Contestant<G> for Engine {
    fn rename(&mut self, name: &str) {
        self.process.rename(name);
    }
}

impl<G: Game> Player<G> for Engine {
    fn new_game(&mut self) -> Result<(), PlayerError> {
        (self.plies_shown, self.knows_time_control) = (None, false);
        Ok(self.order("clear_board")?)
    }

    fn choose(
        &mut self,
        request: &Request<'_, G>,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Choice<G::Move>, PlayerError> {
        let (record, game) = (request.record, request.record.current());
        self.show(record)?;
        self.tell_time(&request.limits, game.seat_to_move())?;
        let asked = Instant::now();
        let choice = self.generate_move(game, self.timeouts.for_move(request))?;
        progress(&Report::new(0, 0, asked.elapsed(), Vec::new()));
        Ok(choice)
    }
}
