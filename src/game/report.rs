//! A search's progress, as UCI's `info` lines give it.

use std::time::Duration;

use super::Evaluation;

/// What a player has found so far.
///
/// ```
/// # use matchbox::chess::{self, Chess};
/// # use matchbox::game::{Game, Limits, Record, Request, Settings};
/// # let record = Record::new(Chess::start(&Settings::default())?);
/// # let mut limits = Limits::default();
/// # limits.depth = Some(3);
/// let mut engine = chess::engine();
/// engine.set_option("MultiPV", "3")?;
/// let mut lines = Vec::new();
/// let request = Request::new(&record, limits);
/// let choice = engine.choose(&request, &mut |report| lines = report.lines.clone())?;
/// assert_eq!(lines.len(), 3);
/// assert_eq!(lines[0].moves[0], choice.best);
/// # Ok::<(), matchbox::game::PlayerError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report<M> {
    /// The depth that all the lines were searched to.
    pub depth: u32,
    /// The furthest ply reached: `seldepth`.
    pub selective_depth: Option<u32>,
    /// Positions visited.
    pub nodes: u64,
    /// Time spent.
    pub elapsed: Duration,
    /// How full the transposition table is, in thousandths: `hashfull`.
    pub hash_full: Option<u32>,
    /// How many positions were found in endgame tablebases, if it has any: `tbhits`.
    pub tablebase_hits: Option<u64>,
    /// The move that a long search has just turned to, if the request
    /// [wants it](super::Request::wants_current_move). The lines are then those of the last report.
    pub current_move: Option<CurrentMove<M>>,
    /// The best lines, best first. There are several under `MultiPV`.
    pub lines: Vec<Line<M>>,
}

impl<M> Report<M> {
    /// A report with only the parts that every player has.
    pub fn new(depth: u32, nodes: u64, elapsed: Duration, lines: Vec<Line<M>>) -> Self {
        Self {
            depth,
            selective_depth: None,
            nodes,
            elapsed,
            hash_full: None,
            tablebase_hits: None,
            current_move: None,
            lines,
        }
    }
}

/// The root move that is being searched: `currmove`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CurrentMove<M> {
    /// The move.
    pub chosen: M,
    /// Its place in the order, from one.
    pub number: u32,
    /// The depth that it is being searched to.
    pub depth: u32,
}

/// A principal variation (PV), with its score for the side that starts it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line<M> {
    /// Its score.
    pub evaluation: Evaluation,
    /// Its moves, which stop where the game would end.
    pub moves: Vec<M>,
    /// How often a tree search has tried its first move. Such a search gives its chance of
    /// winning as centipawns, from -100 for none to 100 for a certainty.
    pub visits: Option<u64>,
    /// How the game is likely to end, if the player says. The chess engine does once its option
    /// `UCI_ShowWDL` is set.
    pub chances: Option<Chances>,
}

impl<M> Line<M> {
    /// A line and its score.
    pub fn new(evaluation: Evaluation, moves: Vec<M>) -> Self {
        Self { evaluation, moves, visits: None, chances: None }
    }

    /// The line one ply earlier, for the opponent, whose move `earlier` leads to this one.
    pub(crate) fn preceded_by(mut self, earlier: M) -> Self {
        self.moves.insert(0, earlier);
        self.evaluation = match self.evaluation {
            Evaluation::Centipawns(score) => Evaluation::Centipawns(-score),
            Evaluation::WinIn(plies) => Evaluation::LossIn(plies + 1),
            Evaluation::LossIn(plies) => Evaluation::WinIn(plies + 1),
        };
        self.chances = self.chances.map(|old| Chances { win: old.loss, loss: old.win, ..old });
        self
    }
}

/// The chances of each result for the side to move, in thousandths that add up to 1,000.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chances {
    /// Of a win.
    pub win: u16,
    /// Of a draw.
    pub draw: u16,
    /// Of a loss.
    pub loss: u16,
}

impl Chances {
    pub(crate) const WIN: Self = Self { win: 1000, draw: 0, loss: 0 };
    pub(crate) const DRAW: Self = Self { win: 0, draw: 1000, loss: 0 };
    pub(crate) const LOSS: Self = Self { win: 0, draw: 0, loss: 1000 };
}
