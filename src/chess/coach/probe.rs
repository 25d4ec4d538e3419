//! Small searches that confirm a threat, or replace the far end of a PV.

use super::step::Step;
use crate::chess::eval::Evaluator;
use crate::chess::eval::wdl_model::WdlModel;
use crate::chess::search::{Searcher, Task, TimeManager};
use crate::chess::{Chess, Move};
use crate::game::{Control, Evaluation, Game, Line, after};

const PROBE_NODES: u64 = 2000;
const TT_MEGABYTES: u32 = 1;
/// The last plies of a PV have had next to no search.
const GUESSED_PLIES: usize = 3;
/// A line is followed at least this far, and then on to the end of any exchange.
const FEWEST_PLIES: usize = 8;
const MOST_PLIES: usize = 14;

pub(super) struct Prober(Searcher);

impl Prober {
    pub fn new(evaluator: Evaluator) -> Self {
        Self(Searcher::with_tt(evaluator, TT_MEGABYTES))
    }

    /// Keeps one answer from depending on earlier questions.
    pub fn forget(&mut self) {
        self.0.new_game();
    }

    /// The best line that a small search finds, unless the game is over.
    pub fn search(&mut self, game: &Chess) -> Option<Line<Move>> {
        if game.ending().is_some() {
            return None;
        }
        let (moves, time_manager) =
            (game.position().legal_moves(), TimeManager::soft_nodes(PROBE_NODES));
        let task =
            Task { game, moves: &moves, multi_pv: 1, time_manager, control: &Control::new() };
        let result = self.0.run(&task, &mut |_| {});
        let evaluation = match result.best().score.into() {
            Evaluation::Centipawns(score) => {
                Evaluation::Centipawns(WdlModel::of(game.position()).normalized(score))
            }
            mate => mate,
        };
        Some(Line::new(evaluation, result.best().moves.clone()))
    }

    /// The part of a line that can be trusted, continued by probes until it shows how things stand.
    pub fn follow(&mut self, game: &Chess, line: &Line<Move>) -> Vec<Step> {
        let (mut game, mut steps, mut moves) = (game.clone(), Vec::new(), trusted(line).to_vec());
        loop {
            for played in moves {
                steps.push(Step::new(game.position(), played));
                game = after(&game, played);
                if game.outcome().is_some() || steps.len() == MOST_PLIES {
                    return steps;
                }
            }
            let is_calm = !steps.iter().rev().take(2).any(Step::is_forcing);
            if is_calm && steps.len() >= FEWEST_PLIES {
                return steps;
            }
            let Some(next) = self.search(&game) else { return steps };
            moves = trusted(&next).to_vec();
        }
    }
}

/// All of a mate, and of any other line at least the move and its answer.
fn trusted(line: &Line<Move>) -> &[Move] {
    let length = line.moves.len();
    match line.evaluation {
        Evaluation::Centipawns(_) => {
            &line.moves[..length.saturating_sub(GUESSED_PLIES).max(length.min(2))]
        }
        _ => &line.moves,
    }
}
