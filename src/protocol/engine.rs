//! Carries out commands, one at a time and in order.

use std::io;

use super::command::{Command, Position, Query};
use super::inbox::Inbox;
use super::output::Output;
use super::{Dialect, Options};
use crate::game::{Game, GameError, Record, Seat};
use crate::view::Explanation;
use crate::view::text::{Drawing, Wording};

const HELP: [&str; 12] = [
    "uci, ugi: name the engine and its options",
    "setoption name NAME value VALUE",
    "isready, ucinewgame, uginewgame, quit",
    "position startpos|fen TEXT [moves MOVE ...]",
    "go [depth|nodes|movetime|mate N] [infinite] [ponder] [searchmoves MOVE ...]",
    "go wtime|btime|winc|binc|p1time|p2time|p1inc|p2inc|movestogo N ...",
    "stop, ponderhit",
    "query p1turn|gameover|result|moves",
    "d: draw the board; eval: show the evaluation",
    "explain [details] [it]: give the reasons for the last move, with figures, or in Italian",
    "go perft N: count the leaves of the game tree at depth N",
    "To play a game yourself, type quit and run 'CHESS play'.",
];

pub(super) struct Engine<'a, G: Game> {
    pub options: Options<G>,
    pub dialect: Dialect,
    pub inbox: &'a Inbox,
    pub output: &'a Output,
    /// The last `position`, kept to be read again when the rules change.
    position: Result<Position, String>,
    /// The game that it describes, or why it describes none.
    pub record: Result<Record<G>, String>,
    /// Whether the player has been shown that game as finished.
    has_shown_ending: bool,
    /// What the player learned from a game that has ended since its last move.
    pub lesson: Option<Explanation>,
}

impl<'a, G: Game> Engine<'a, G> {
    pub fn new(
        options: Options<G>,
        dialect: Dialect,
        inbox: &'a Inbox,
        output: &'a Output,
    ) -> Self {
        let position = Ok(Position::default());
        let record = replay(&position, &options);
        let (has_shown_ending, lesson) = (false, None);
        Self { options, dialect, inbox, output, position, record, has_shown_ending, lesson }
    }

    /// Runs until the client leaves. Only a failure to write is an error.
    pub fn run(mut self) -> io::Result<()> {
        loop {
            let (command, read_at) = self.inbox.next();
            if !matches!(command, Command::Handshake(_)) {
                // Options from the command line have had no chance yet to be answered.
                self.pass_on_notices()?;
            }
            match command {
                Command::Handshake(dialect) => self.handshake(dialect)?,
                Command::IsReady => self.output.line("readyok")?,
                Command::SetOption { name, value } => self.set_option(&name, &value)?,
                Command::NewGame => self.new_game()?,
                Command::Position(position) => self.set_position(position)?,
                Command::Go(go) => self.go(&go, read_at)?,
                Command::Perft(depth) => self.perft(depth, read_at)?,
                Command::Query(query) => self.tell(|game| Ok(vec![response(game, query)]))?,
                Command::Draw => self.tell(|game| Ok(drawing(game)))?,
                Command::Evaluate => self.tell(|game| {
                    self.options.player.assess(game).ok_or("this player has no evaluation to show")
                })?,
                Command::Explain(wording) => self.explain(wording)?,
                Command::Help => self.output.info_strings(&HELP.map(str::to_owned))?,
                Command::Fault(cause) => self.output.error(cause)?,
                Command::Stop | Command::PonderHit | Command::Nothing => {}
                Command::Quit | Command::EndOfInput => return Ok(()),
            }
        }
    }

    fn handshake(&mut self, dialect: Dialect) -> io::Result<()> {
        let done = match dialect {
            Dialect::Uci if self.options.entry.speaks_uci() => "uciok",
            Dialect::Uci => {
                let title = self.options.entry.title;
                return self.output.error(format!("UCI is for chess; for {title}, send 'ugi'"));
            }
            Dialect::Ugi => "ugiok",
        };
        self.dialect = dialect;
        self.output.handshake(&self.options.declared(dialect), done)
    }

    fn set_option(&mut self, name: &str, value: &str) -> io::Result<()> {
        let before = self.options.settings;
        let result = self.options.set(name, value);
        if self.options.settings.size != before.size {
            self.position = Ok(Position::default());
        }
        if self.options.settings != before {
            self.record = replay(&self.position, &self.options);
        }
        result.or_else(|error| self.output.error(error))?;
        self.pass_on_notices()
    }

    pub fn pass_on_notices(&mut self) -> io::Result<()> {
        self.output.notices(self.options.player.take_notices())
    }

    fn new_game(&mut self) -> io::Result<()> {
        self.has_shown_ending = false;
        self.options.player.new_game().or_else(|error| self.output.error(error))
    }

    fn set_position(&mut self, position: Result<Position, String>) -> io::Result<()> {
        if position != self.position {
            self.record = replay(&position, &self.options);
            (self.position, self.has_shown_ending) = (position, false);
        }
        match &self.record {
            Err(cause) => self.output.error(cause),
            Ok(record) if self.has_shown_ending || record.current().outcome().is_none() => Ok(()),
            Ok(record) => {
                self.has_shown_ending = true;
                let lesson = self.options.player.game_over(record);
                lesson.map(|lesson| self.lesson = lesson).or_else(|error| self.output.error(error))
            }
        }
    }

    /// Answers a question about the position, unless that was refused.
    fn tell(&self, answer: impl FnOnce(&G) -> Result<Vec<String>, &'static str>) -> io::Result<()> {
        match self.record.as_ref().map(|record| answer(record.current())) {
            Ok(Ok(lines)) => self.output.lines(&lines),
            Ok(Err(cause)) => self.output.error(cause),
            Err(cause) => self.output.error(cause),
        }
    }

    fn explain(&self, wording: Wording) -> io::Result<()> {
        let reasons = self.options.player.explain();
        let lesson = self.lesson.as_ref().filter(|&lesson| Some(lesson) != reasons.as_ref());
        let lines: Vec<_> = reasons.iter().chain(lesson).flat_map(|it| wording.lines(it)).collect();
        if lines.is_empty() {
            return self.output.error("there is no move to explain; send 'go' first");
        }
        self.output.info_strings(&lines)
    }
}

fn replay<G: Game>(
    position: &Result<Position, String>,
    options: &Options<G>,
) -> Result<Record<G>, String> {
    let position = position.as_ref()?;
    let start = match &position.start {
        Some(text) => G::from_position_text(text, &options.settings),
        None => G::start(&options.settings),
    };
    let mut record = Record::new(start.map_err(|error| error.to_string())?);
    for (text, number) in position.moves.split_whitespace().zip(1..) {
        let refusal = |error: GameError| format!("move {number}: {error}");
        record.play(record.current().parse_move(text).map_err(refusal)?);
    }
    Ok(record)
}

fn response<G: Game>(game: &G, query: Query) -> String {
    let answer = match query {
        Query::FirstSeatToMove => (game.seat_to_move() == Seat::First).to_string(),
        Query::GameOver => game.outcome().is_some().to_string(),
        Query::Result => game.outcome().map_or("none".to_owned(), |outcome| outcome.to_string()),
        Query::Moves => {
            let moves = game.legal_moves().into_iter().map(|legal| game.move_text(legal));
            moves.collect::<Vec<_>>().join(" ")
        }
    };
    format!("response {answer}")
}

fn drawing<G: Game>(game: &G) -> Vec<String> {
    let mut lines = Drawing::default().lines(&game.view());
    lines.push(format!("Fen: {}", game.position_text()));
    lines
}
