//! The exact solver: alpha-beta over win, draw and loss, with a capped transposition table.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use rayon::iter::{ParallelBridge, ParallelIterator};

use super::SharedTranspositionTable;
use crate::game::{Searchable, Solution, SolveProgress, SolveRequest, Verdict, after};

const NODES_PER_REPORT: u64 = 16;

/// Lower and upper bounds on a position's value.
type Bounds = (Verdict, Verdict);

/// Solves a position, as a game's [`Solver`](crate::game::Solver). Threads split the root
/// moves.
pub(crate) fn solve<G: Searchable>(
    position: &G,
    request: &SolveRequest<'_>,
) -> Option<Solution<G::Move>> {
    let mut moves = Vec::new();
    if request.all_moves {
        position.extend_with_moves(&mut moves);
    } else {
        position.extend_with_best_tries(&mut moves);
    }
    let shared = Shared::new(request, moves.len());
    let best_possible = *position.possible_verdicts().end();
    let solve_move = |(index, &first): (usize, &G::Move)| {
        let verdict = shared.solve_move(position, first)?;
        shared.settled.fetch_or(!request.all_moves && verdict == best_possible, Relaxed);
        Some((index, verdict))
    };
    let pool = (request.threads > 1)
        .then(|| rayon::ThreadPoolBuilder::new().num_threads(request.threads).build().ok());
    let tasks = moves.iter().enumerate();
    let mut solved: Vec<(usize, Verdict)> = match pool.flatten() {
        Some(pool) => pool.install(|| tasks.par_bridge().filter_map(solve_move).collect()),
        None => tasks.filter_map(solve_move).collect(),
    };
    if solved.len() < moves.len() && !shared.settled.load(Relaxed) {
        return None;
    }

    solved.sort_unstable();
    let best = solved.iter().map(|&(_, verdict)| verdict).max()?;
    if !request.all_moves {
        solved.retain(|&(_, verdict)| verdict == best);
        solved.truncate(1);
    }
    let seat = position.seat_to_move();
    Some(Solution {
        outcome: best.outcome(seat),
        moves: solved.into_iter().map(|(at, verdict)| (moves[at], verdict.outcome(seat))).collect(),
        nodes: shared.nodes.load(Relaxed),
    })
}

/// What the threads have in common.
struct Shared<'a> {
    request: &'a SolveRequest<'a>,
    tt: SharedTranspositionTable<Bounds>,
    nodes: AtomicU64,
    moves: usize,
    moves_done: AtomicUsize,
    /// A move that cannot be bettered has been found.
    settled: AtomicBool,
}

impl<'a> Shared<'a> {
    fn new(request: &'a SolveRequest<'a>, moves: usize) -> Self {
        Self {
            request,
            tt: SharedTranspositionTable::new(request.memory),
            nodes: AtomicU64::new(0),
            moves,
            moves_done: AtomicUsize::new(0),
            settled: AtomicBool::new(false),
        }
    }

    fn solve_move<G: Searchable>(&self, position: &G, first: G::Move) -> Option<Verdict> {
        self.report(0)?;
        let mut search = Search { shared: self, moves: Vec::new(), nodes: 0 };
        let verdict = search.verdict(&after(position, first), (Verdict::Loss, Verdict::Win));
        self.nodes.fetch_add(search.nodes % NODES_PER_REPORT, Relaxed);
        self.moves_done.fetch_add(usize::from(verdict.is_some()), Relaxed);
        Some(!verdict?)
    }

    /// Counts more nodes, and gives `None` if it is time to stop.
    fn report(&self, more_nodes: u64) -> Option<()> {
        let nodes = self.nodes.fetch_add(more_nodes, Relaxed) + more_nodes;
        let moves_done = self.moves_done.load(Relaxed);
        let may_go_on = self.request.report(SolveProgress { nodes, moves_done, moves: self.moves });
        (may_go_on && !self.settled.load(Relaxed)).then_some(())
    }
}

/// One thread's search below one root move.
struct Search<'a, G: Searchable> {
    shared: &'a Shared<'a>,
    /// The moves of every position on the current line, end to end.
    moves: Vec<G::Move>,
    nodes: u64,
}

impl<G: Searchable> Search<'_, G> {
    /// Negamax with alpha-beta. Outside the window the value is a bound.
    fn verdict(&mut self, position: &G, (alpha, beta): Bounds) -> Option<Verdict> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_REPORT) {
            self.shared.report(NODES_PER_REPORT)?;
        }
        if let Some(outcome) = position.outcome() {
            return Some(Verdict::of(outcome, position.seat_to_move()));
        }
        let key = position.key();
        let stored = self.shared.tt.shard(key).get(key);
        let (lower, upper) = stored.unwrap_or_else(|| position.possible_verdicts().into_inner());
        if lower >= beta || lower == upper {
            return Some(lower);
        }
        if upper <= alpha {
            return Some(upper);
        }

        let (alpha, beta) = (alpha.max(lower), beta.min(upper));
        let nodes_before = self.nodes;
        let best = self.best_verdict(position, (alpha, beta))?.clamp(lower, upper);
        let bounds =
            (if best > alpha { best } else { lower }, if best < beta { best } else { upper });
        let effort = (self.nodes - nodes_before + 1).ilog2() as u8;
        self.shared.tt.shard(key).insert(key, bounds, effort);
        Some(best)
    }

    fn best_verdict(&mut self, position: &G, (alpha, beta): Bounds) -> Option<Verdict> {
        let first = self.moves.len();
        position.extend_with_best_tries(&mut self.moves);
        let mut best = Verdict::Loss;
        for index in first..self.moves.len() {
            let next = after(position, self.moves[index]);
            best = best.max(!self.verdict(&next, (!beta, !alpha.max(best)))?);
            if best >= beta {
                break;
            }
        }
        self.moves.truncate(first);
        Some(best)
    }
}
