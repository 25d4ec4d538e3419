//! The chess search as a [`Player`]: its options, and its results in the terms of any game.

mod explain;
mod game_rng;
mod options;
mod references;
mod strength;
#[cfg(test)]
mod tests;

use std::time::Duration;

use super::eval::classical::{self, Classical};
use super::eval::nnue::Network;
use super::eval::wdl_model::WdlModel;
use super::eval::{Evaluator, is_lone_king_ending};
use super::search::{Progress, PvLine, SearchResult, Searcher, Task, TimeManager};
use super::{Chess, Move, Position};
use crate::game::{
    Chances, Choice, Control, Effort, Evaluation, Game, Line, Notice, OptionSpec, Outcome, Player,
    PlayerEntry, PlayerError, Record, Report, Request,
};
use crate::players::NoMove;
use crate::view::Explanation;
use game_rng::GameRng;
use references::{BOOK_MOVE_NODES, References};
use strength::Strength;

/// The engine that `CHESS` runs, with the built-in network and every option at its default.
///
/// It keeps its hash table from one move to the next, so make one for a whole game.
///
/// ```
/// use matchbox::chess::{self, Chess};
/// use matchbox::game::{Game, Limits, Record, Request, Settings};
///
/// let mut engine = chess::engine();
/// engine.set_option("Hash", "4")?;
/// let mut limits = Limits::default();
/// limits.nodes = Some(500);
///
/// let mut record = Record::new(Chess::start(&Settings::default())?);
/// while record.moves().len() < 10 && record.current().outcome().is_none() {
///     let choice = engine.choose(&Request::new(&record, limits), &mut |_| {})?;
///     record.play(choice.best);
/// }
/// assert_eq!(record.moves().len(), 10);
/// # Ok::<(), matchbox::game::PlayerError>(())
/// ```
pub fn engine() -> Box<dyn Player<Chess>> {
    (nnue().create)()
}

pub(super) fn nnue() -> PlayerEntry<Chess> {
    PlayerEntry {
        name: "nnue",
        about: "searches with a neural network trained on its own games",
        effort: Effort::DEEPENING,
        levels: strength::levels(),
        create: || Box::new(SearchPlayer::new(Evaluator::network(Network::built_in()))),
    }
}

pub(super) fn classical() -> PlayerEntry<Chess> {
    PlayerEntry {
        name: "classical",
        about: "searches with an evaluation made of named terms",
        effort: Effort::DEEPENING,
        levels: strength::levels(),
        create: || Box::new(SearchPlayer::new(Evaluator::Classical(Classical::default()))),
    }
}

struct SearchPlayer {
    searcher: Searcher,
    multi_pv: usize,
    overhead: Duration,
    shows_chances: bool,
    strength: Strength,
    game_rng: GameRng,
    references: References,
    /// The last position searched, and what came of it.
    last: Option<LastSearch>,
}

struct LastSearch {
    record: Record<Chess>,
    report: Report<Move>,
    /// The rating that it was limited to.
    rating: Option<i32>,
    is_from_book: bool,
    /// It chose among all the legal moves.
    is_whole: bool,
}

impl LastSearch {
    /// Its report, as the search turns to another move. The lines stay as they are.
    fn turn_to(&mut self, state: &Progress<'_>, control: &Control) -> &Report<Move> {
        let report = &mut self.report;
        (report.current_move, report.nodes) = (state.current_move, state.nodes);
        report.elapsed = control.elapsed();
        report
    }
}

impl SearchPlayer {
    fn new(evaluator: Evaluator) -> Self {
        let overhead = Duration::from_millis(options::DEFAULT_OVERHEAD_MILLISECONDS.into());
        Self {
            searcher: Searcher::new(evaluator),
            multi_pv: 1,
            overhead,
            shows_chances: false,
            strength: Strength::full(),
            game_rng: GameRng::default(),
            references: References::default(),
            last: None,
        }
    }

    /// The network, if it is what judges this position.
    fn network_for(&self, position: &Position) -> Option<&Network> {
        match self.searcher.evaluator() {
            Evaluator::Network(accumulators) if !is_lone_king_ending(position) => {
                Some(accumulators.network())
            }
            _ => None,
        }
    }
}

impl Player<Chess> for SearchPlayer {
    fn options(&self) -> Vec<OptionSpec> {
        self.declared_options()
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), PlayerError> {
        self.apply_option(name, value)
    }

    fn new_game(&mut self) -> Result<(), PlayerError> {
        self.searcher.new_game();
        self.game_rng.new_game();
        self.last = None;
        Ok(())
    }

    fn choose(
        &mut self,
        request: &Request<'_, Chess>,
        progress: &mut dyn FnMut(&Report<Move>),
    ) -> Result<Choice<Move>, PlayerError> {
        let (game, moves, control) = (request.record.current(), request.moves(), &request.control);
        if moves.is_empty() {
            return Err(NoMove.into());
        }
        let time_manager = TimeManager::new(&request.limits, game, self.overhead);
        let (mut rng, has_choice) = (self.game_rng.rng_for(game.position()), moves.len() > 1);
        let (moves, time_manager, is_from_book) = match self.book_move(request, rng.fork()) {
            Some(chosen) => (vec![chosen], time_manager.within_soft_nodes(BOOK_MOVE_NODES), true),
            None => (moves, time_manager, false),
        };
        let task = Task { game, moves: &moves, multi_pv: self.multi_pv, time_manager, control };
        let (rating, last_move) = (self.strength.rating(), request.record.moves().last().copied());
        let is_whole = moves.len() == game.position().legal_moves().len();
        let mut tell = |state: Progress<'_>| {
            if state.current_move.is_some() {
                if let Some(last_search) = self.last.as_mut().filter(|_| request.wants_current_move)
                {
                    progress(last_search.turn_to(&state, control));
                }
                return;
            }
            let mut result = state.result.clone();
            if is_from_book && has_choice {
                result.claim_no_loss();
            }
            let mut report = report(game, &Progress { result: &result, ..state }, control);
            if !self.shows_chances {
                report.lines.iter_mut().for_each(|line| line.chances = None);
            }
            progress(&report);
            let record = request.record.clone();
            self.last = Some(LastSearch { record, report, rating, is_from_book, is_whole });
        };
        let (evaluator, seed) = (self.searcher.evaluator(), rng.u64(..));
        let result = (self.strength.search(evaluator, &task, last_move, seed, &mut tell))
            .unwrap_or_else(|| self.searcher.run(&task, &mut tell));
        let ponder = line(game, result.best()).moves.get(1).copied();
        Ok(Choice { ponder, ..Choice::new(result.best_move()) })
    }

    fn take_notices(&mut self) -> Vec<Notice> {
        self.reference_notices()
    }

    fn explain(&self) -> Option<Explanation> {
        let last_search = self.last.as_ref()?;
        let network = self.network_for(last_search.record.current().position());
        Some(explain::explanation(last_search, self.searcher.evaluator(), network))
    }

    fn assess(&self, game: &Chess) -> Option<Vec<String>> {
        let mut lines = classical::lines(game.position());
        if let Some(network) = self.network_for(game.position()) {
            lines.push(String::new());
            lines.extend(network.eval_lines(game.position()));
        }
        Some(lines)
    }
}

fn report(game: &Chess, progress: &Progress<'_>, control: &Control) -> Report<Move> {
    let SearchResult { depth, seldepth, lines } = progress.result;
    let lines = lines.iter().map(|pv| line(game, pv)).collect();
    Report {
        selective_depth: Some(*seldepth),
        hash_full: Some((progress.hashfull)()),
        tablebase_hits: progress.tablebase_hits,
        ..Report::new(*depth, progress.nodes, control.elapsed(), lines)
    }
}

/// A PV up to the move that ends the game, if one does, with its normalised score.
fn line(game: &Chess, pv: &PvLine) -> Line<Move> {
    let wdl_model = WdlModel::of(game.position());
    let (mut game, mut moves) = (game.clone(), Vec::new());
    for &chosen in &pv.moves {
        moves.push(chosen);
        game.play(chosen);
        if game.ending().is_some() {
            break;
        }
    }
    let is_drawn = game.outcome() == Some(Outcome::Draw);
    let (evaluation, chances) = match pv.score.into() {
        _ if pv.is_tablebase_draw => (Evaluation::Centipawns(0), Chances::DRAW),
        level @ Evaluation::Centipawns(0) if is_drawn => (level, Chances::DRAW),
        Evaluation::Centipawns(score) => {
            (Evaluation::Centipawns(wdl_model.normalized(score)), wdl_model.chances(score))
        }
        win @ Evaluation::WinIn(_) => (win, Chances::WIN),
        loss @ Evaluation::LossIn(_) => (loss, Chances::LOSS),
    };
    Line { chances: Some(chances), ..Line::new(evaluation, moves) }
}
