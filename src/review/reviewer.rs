//! Judges one move at a time.

use super::judgement::Judgement;
use super::moves::{MoveReview, Variation};
use super::turn::{Turn, spelled};
use crate::game::{
    Analysis, Coach, Control, Evaluation, Game, GameEntry, Limits, Line, OptionSpec, Outcome,
    Player, PlayerError, Record, Request,
};

/// A first look that shows this loss, in expected points, is followed by a deeper one.
const SUSPICIOUS_LOSS: f64 = 0.04;
/// The deeper look has this many times the nodes and the time, or this many more plies.
const DEEP_FACTOR: u32 = 4;
const DEEP_PLIES: u32 = 3;
/// A person can be expected to see a forced win this far off, in plies: mate in five.
const LONGEST_MISSED_WIN: u32 = 9;
/// A win this near is missed even by a move that wins more slowly.
const OBVIOUS_WIN: u32 = 3;
/// The far end of a line is a guess, so only its start is shown, unless it is a short forced win.
const SHOWN_PLIES: usize = 6;
const SEED: &str = "Seed";

/// A player and a coach, which are kept for any number of games.
pub(crate) struct Reviewer<G: Game> {
    /// Its options may be set.
    pub player: Box<dyn Player<G>>,
    /// Sets its random choices anew for each stretch of moves.
    pub seed: u64,
    coach: Box<dyn Coach<G>>,
    analysis: Analysis<G>,
    write: fn(&G, G::Move) -> String,
    quick: Limits,
    /// The position after the last move that was judged, and the best line from there.
    ahead: Option<(String, Line<G::Move>)>,
}

/// Why a search gave no line.
enum Halt {
    Stopped,
    Failed(PlayerError),
}

/// A move's line beside the best one.
struct Comparison<M> {
    played: Line<M>,
    best: Line<M>,
}

impl<G: Game> Reviewer<G> {
    /// `effort` limits the first look at each position. Without it, the game's own nodes do.
    pub fn new(entry: &GameEntry<G>, effort: Option<Limits>) -> Self {
        let analysis = entry.analysis;
        Self {
            player: (entry.player(Some(analysis.player)).unwrap_or(&entry.players[0]).create)(),
            seed: 0,
            coach: entry.coach(),
            analysis,
            write: entry.notation.write,
            quick: effort.unwrap_or(Limits { nodes: Some(analysis.nodes), ..Limits::default() }),
            ahead: None,
        }
    }

    /// Judges a move, unless `control` is stopped first. Turns are quickest taken in their order.
    pub fn judge(
        &mut self,
        turn: &Turn<G>,
        control: &Control,
    ) -> Result<Option<MoveReview>, PlayerError> {
        if turn.starts_stretch {
            self.forget()?;
        }
        match self.review(turn, control) {
            Ok(review) => Ok(Some(review)),
            Err(Halt::Stopped) => Ok(None),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    fn forget(&mut self) -> Result<(), PlayerError> {
        self.ahead = None;
        if OptionSpec::find(&self.player.options(), SEED).is_ok() {
            self.player.set_option(SEED, &self.seed.to_string())?;
        }
        self.player.new_game()
    }

    fn review(&mut self, turn: &Turn<G>, control: &Control) -> Result<MoveReview, Halt> {
        let (record, position) = (&turn.record, turn.record.current());
        let mut others = position.legal_moves();
        others.retain(|&other| other != turn.played);

        let Comparison { played, best } = self.compare(turn, &others, control)?;
        let (chance_before, chance_after) = (self.chance(&best), self.chance(&played));
        let judgement = Judgement::of(chance_before - chance_after);
        let is_missed_win = misses_win(&played, &best);
        let is_best = best.moves[0] == turn.played;
        let runner_up =
            if is_best { self.distant_runner_up(turn, &played, &others, control)? } else { None };

        let is_fault = judgement.is_some() || is_missed_win;
        let reason = if is_fault {
            self.coach.fault(record, &played, &best)
        } else {
            self.coach.point(record, &played, runner_up.as_ref())
        };
        Ok(MoveReview {
            node: turn.node,
            number: turn.number,
            phase: (self.analysis.phase)(position),
            position: position.position_text(),
            board: is_fault.then(|| position.view()),
            played: self.variation(position, &played),
            best: self.variation(position, &best),
            chance_before,
            chance_after,
            judgement,
            is_missed_win,
            is_only_move: runner_up.is_some(),
            is_forced: others.is_empty(),
            reason,
        })
    }

    /// Searches the positions before and after a move, and both more deeply if it looks like an error.
    fn compare(
        &mut self,
        turn: &Turn<G>,
        others: &[G::Move],
        control: &Control,
    ) -> Result<Comparison<G::Move>, Halt> {
        let (record, quick, deep) = (&turn.record, self.quick, deeper(self.quick));
        let known = self.ahead.take().filter(|(text, _)| *text == record.current().position_text());
        let mut best = match known {
            Some((_, line)) => line,
            None => self.search(record, &[], quick, control)?,
        };
        let mut played = self.search_played(turn, quick, control)?;
        if !others.is_empty() && self.is_suspect(&played, &best) {
            played = self.search_played(turn, deep, control)?;
            best = self.search(record, &[], deep, control)?;
            if best.moves[0] == turn.played && self.is_suspect(&played, &best) {
                // The refutation lies just beyond the horizon of the earlier position.
                best = self.search(record, others, deep, control)?;
            }
            best = self.confirm(record, &played, best, control)?;
        }
        let is_best = best.moves[0] == turn.played || self.chance(&played) > self.chance(&best);
        Ok(Comparison { best: if is_best { played.clone() } else { best }, played })
    }

    fn is_suspect(&self, played: &Line<G::Move>, best: &Line<G::Move>) -> bool {
        self.chance(best) - self.chance(played) >= SUSPICIOUS_LOSS || misses_win(played, best)
    }

    /// The played move was searched from one ply further on, where trouble is easier to see. So before
    /// it is called a mistake, the better move must pass the same test.
    fn confirm(
        &mut self,
        record: &Record<G>,
        played: &Line<G::Move>,
        best: Line<G::Move>,
        control: &Control,
    ) -> Result<Line<G::Move>, Halt> {
        let judgement = Judgement::of(self.chance(&best) - self.chance(played));
        if judgement < Some(Judgement::Mistake) || matches!(best.evaluation, Evaluation::WinIn(_)) {
            return Ok(best);
        }
        let mut after = record.clone();
        after.play(best.moves[0]);
        if after.current().outcome().is_some() {
            return Ok(best);
        }
        let tested =
            self.search(&after, &[], deeper(self.quick), control)?.preceded_by(best.moves[0]);
        Ok(if self.chance(&tested) < self.chance(&best) { tested } else { best })
    }

    /// The best line of the other moves, if even that would be a blunder. Nobody is praised for taking
    /// back, or for a move that ends the game.
    fn distant_runner_up(
        &mut self,
        turn: &Turn<G>,
        played: &Line<G::Move>,
        others: &[G::Move],
        control: &Control,
    ) -> Result<Option<Line<G::Move>>, Halt> {
        let record = &turn.record;
        let last_target = record.moves().last().and_then(|&last| record.start().move_view(last).to);
        let target = record.current().move_view(turn.played).to;
        let is_obvious = target.is_some() && target == last_target || played.moves.len() == 1;
        let most = self.chance(played) - Judgement::Blunder.least_loss();
        if others.is_empty() || is_obvious || most < 0.0 {
            return Ok(None);
        }
        let mut runner_up = None;
        for limits in [self.quick, deeper(self.quick)] {
            let line = self.search(record, others, limits, control)?;
            if self.chance(&line) > most {
                return Ok(None);
            }
            runner_up = Some(line);
        }
        Ok(runner_up)
    }

    /// The played move's line. A draw that the players went on from is searched like any position.
    fn search_played(
        &mut self,
        turn: &Turn<G>,
        limits: Limits,
        control: &Control,
    ) -> Result<Line<G::Move>, Halt> {
        let mut after = turn.record.clone();
        after.play(turn.played);
        let is_over = turn.is_last || after.current().legal_moves().is_empty();
        let evaluation = match after.current().outcome().filter(|_| is_over) {
            Some(Outcome::Draw) => Evaluation::Centipawns(0),
            Some(Outcome::Win(seat)) if seat == turn.number.seat => Evaluation::WinIn(1),
            Some(Outcome::Win(_)) => Evaluation::LossIn(1),
            None => {
                let reply = self.search(&after, &[], limits, control)?;
                self.ahead = Some((after.current().position_text(), reply.clone()));
                return Ok(reply.preceded_by(turn.played));
            }
        };
        Ok(Line::new(evaluation, vec![turn.played]))
    }

    /// The best line among `only_moves`, or among all moves if that is empty.
    fn search(
        &mut self,
        record: &Record<G>,
        only_moves: &[G::Move],
        limits: Limits,
        control: &Control,
    ) -> Result<Line<G::Move>, Halt> {
        let control = control.for_another_move();
        let mut best: Option<(u32, Line<G::Move>)> = None;
        let request =
            Request { only_moves, control, is_analysis: true, ..Request::new(record, limits) };
        let searched = self.player.choose(&request, &mut |report| {
            let Some(line) = report.lines.first() else { return };
            if !best
                .as_ref()
                .is_some_and(|(depth, old)| *depth == report.depth && is_stub(line, old))
            {
                best = Some((report.depth, line.clone()));
            }
        });
        if request.control.is_stopped() {
            return Err(Halt::Stopped);
        }
        searched.map_err(Halt::Failed)?;
        best.map(|(_, line)| line).ok_or_else(|| Halt::Failed("the player reported no line".into()))
    }

    /// To a thousandth, so that a judgement agrees with the figures that are shown.
    fn chance(&self, line: &Line<G::Move>) -> f64 {
        (self.analysis.chance_of(line.evaluation) * 1000.0).round() / 1000.0
    }

    fn variation(&self, position: &G, line: &Line<G::Move>) -> Variation {
        let length = match line.evaluation {
            Evaluation::WinIn(plies @ ..=LONGEST_MISSED_WIN)
            | Evaluation::LossIn(plies @ ..=LONGEST_MISSED_WIN) => plies as usize,
            _ => SHOWN_PLIES,
        };
        let moves = &line.moves[..length.clamp(1, line.moves.len())];
        Variation {
            moves: spelled(position, moves, G::move_text),
            labels: spelled(position, moves, self.write),
            cells: position.move_view(moves[0]),
            evaluation: line.evaluation,
        }
    }
}

fn deeper(limits: Limits) -> Limits {
    Limits {
        nodes: limits.nodes.map(|nodes| nodes.saturating_mul(DEEP_FACTOR.into())),
        move_time: limits.move_time.map(|time| time.saturating_mul(DEEP_FACTOR)),
        depth: limits.depth.map(|depth| depth.saturating_add(DEEP_PLIES)),
        ..limits
    }
}

/// Whether `line` is a fail-high from an iteration that was cut off. Its score is only a bound, and it
/// is too short to explain. A tree search, which counts visits, has no iterations.
fn is_stub<M>(line: &Line<M>, finished: &Line<M>) -> bool {
    line.visits.is_none()
        && matches!(line.evaluation, Evaluation::Centipawns(_))
        && line.moves.len() < finished.moves.len().min(SHOWN_PLIES)
}

fn misses_win<M: PartialEq>(played: &Line<M>, best: &Line<M>) -> bool {
    played.moves[0] != best.moves[0]
        && match (best.evaluation, played.evaluation) {
            (Evaluation::WinIn(near), Evaluation::WinIn(far)) => near <= OBVIOUS_WIN && far > near,
            (Evaluation::WinIn(plies), _) => plies <= LONGEST_MISSED_WIN,
            _ => false,
        }
}
