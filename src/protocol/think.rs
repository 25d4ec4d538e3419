//! The commands that take time: `go`, and `go perft`.

use std::io;
use std::sync::Once;
use std::time::{Duration, Instant};

use super::Dialect;
use super::engine::Engine;
use super::go::Go;
use super::inbox::Span;
use super::output::{Output, info_lines, score};
use crate::game::{
    Choice, Control, Evaluation, Game, Limits, Outcome, Perft, Request, Seat, after,
};

const NULL_MOVE: &str = "0000";

/// Scripts send `isready` or `quit` straight after `go perft`, and still expect the count.
const PERFT_GRACE: Duration = Duration::from_secs(3);

impl<G: Game> Engine<'_, G> {
    /// Answers with exactly one `bestmove`, whatever is wrong with the position or the command.
    pub fn go(&mut self, go: &Go, read_at: Instant) -> io::Result<()> {
        go.faults.iter().try_for_each(|fault| self.output.error(fault))?;
        let game = self.record.as_ref().map(|record| record.current());
        let limits = go.limits(game.map_or(Seat::First, G::seat_to_move));
        let has_moves = game.is_ok_and(|game| !game.legal_moves().is_empty());
        let span = if go.infinite {
            Span::Infinite
        } else if has_moves && limits == Limits::default() {
            Span::Unlimited
        } else if has_moves || go.ponder {
            Span::Limited
        } else {
            // There is nothing to wait for, so the answer keeps its place in the queue.
            Span::Undisturbed
        };
        let control = self.inbox.begin_search(span, go.ponder, read_at);
        let mut pondered = Vec::new();
        let answer = self.choose(go, limits, control.clone(), &mut pondered)?;
        self.pass_on_notices()?;
        self.inbox.end_search();
        // python-chess forgets all that came before `ponderhit`, and would be left with no score.
        if !pondered.is_empty() && !control.is_pondering() {
            self.output.lines(&pondered)?;
        }
        self.output.line(format!("bestmove {answer}"))
    }

    /// Searches, sends `info` lines, and returns the words that follow `bestmove`. If the last report came while
    /// pondering, its lines are left in `pondered`.
    fn choose(
        &mut self,
        go: &Go,
        limits: Limits,
        control: Control,
        pondered: &mut Vec<String>,
    ) -> io::Result<String> {
        let (output, dialect) = (self.output, self.dialect);
        let record = match &self.record {
            Ok(record) => record,
            Err(cause) => return output.error(cause).map(|()| NULL_MOVE.to_owned()),
        };
        let game = record.current();
        if game.legal_moves().is_empty() {
            return no_move(game, dialect, output).map(str::to_owned);
        }
        let only_moves = search_moves(game, &go.search_moves, output)?;
        let request = Request {
            record,
            limits,
            only_moves: &only_moves,
            control,
            wants_current_move: true,
            is_analysis: go.infinite,
            is_replay: false,
        };
        let mut written = Ok(());
        let choice = self.options.player.choose(&request, &mut |report| {
            let lines = info_lines(game, report, dialect);
            let is_pondering = request.control.is_pondering();
            *pondered = if is_pondering { lines.clone() } else { Vec::new() };
            if let Err(error) = output.lines(&lines) {
                request.control.stop();
                written = Err(error);
            }
        });
        written?;
        self.lesson = None;
        match choice {
            Ok(choice) => Ok(best_move(game, choice, dialect)),
            Err(error) => output.error(error).map(|()| NULL_MOVE.to_owned()),
        }
    }

    pub fn perft(&self, depth: u32, read_at: Instant) -> io::Result<()> {
        let game = match &self.record {
            Ok(record) => record.current(),
            Err(cause) => return self.output.error(cause),
        };
        let control = self.inbox.begin_search(Span::Undisturbed, false, read_at);
        let (inbox, started, grace) = (self.inbox, Instant::now(), Once::new());
        let is_stopped = || {
            if started.elapsed() > PERFT_GRACE {
                grace.call_once(|| inbox.allow_disturbance());
            }
            control.is_stopped()
        };
        let count = Perft::new(&self.options.entry).stopped_by(&is_stopped).divide(game, depth);
        self.inbox.end_search();
        match count {
            Ok(count) => self.output.lines(&count.lines()),
            Err(error) => self.output.error(error),
        }
    }
}

/// The legal moves among `texts`. With none, the player chooses among all moves.
fn search_moves<G: Game>(game: &G, texts: &[String], output: &Output) -> io::Result<Vec<G::Move>> {
    let mut moves = Vec::new();
    let mut first_refusal = None;
    for text in texts {
        match game.parse_move(text) {
            Ok(legal) if moves.contains(&legal) => {}
            Ok(legal) => moves.push(legal),
            Err(error) => first_refusal = first_refusal.or(Some(error)),
        }
    }
    if let Some(error) = first_refusal {
        let searched = if moves.is_empty() { "every legal move" } else { "the legal ones" };
        output.error(format!("searchmoves: {error}; searching {searched}"))?;
    }
    Ok(moves)
}

/// Chess programs analyse finished games as a matter of course, so over UCI that is no error.
fn no_move<G: Game>(game: &G, dialect: Dialect, output: &Output) -> io::Result<&'static str> {
    let evaluation = match game.outcome() {
        Some(Outcome::Win(_)) => Evaluation::LossIn(0),
        Some(Outcome::Draw) | None => Evaluation::Centipawns(0),
    };
    output
        .line(format!("info depth 0 score {} nodes 0 nps 0 time 0", score(evaluation, dialect)))?;
    match dialect {
        Dialect::Uci => Ok("(none)"),
        Dialect::Ugi => output.error("the game is over").map(|()| NULL_MOVE),
    }
}

/// UGI clients skip a `bestmove` line that has more than two words.
fn best_move<G: Game>(game: &G, choice: Choice<G::Move>, dialect: Dialect) -> String {
    let best = game.move_text(choice.best);
    let (Some(reply), Dialect::Uci) = (choice.ponder, dialect) else { return best };
    format!("{best} ponder {}", after(game, choice.best).move_text(reply))
}
