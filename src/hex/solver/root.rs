//! Answers a request to solve a game: the swap, every first move, limits, progress and threads.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use once_cell::sync::OnceCell;

use super::dfpn::{DfpnSearcher, Status};
use super::tt::SolverTt;
use crate::game::{Game, Outcome, Solution, SolveProgress, SolveRequest, after};
use crate::hex::knowledge::{Proved, for_width};
use crate::hex::rules::{Hex, Move};

/// Solves a position, as the game's [`Solver`](crate::game::Solver).
pub(in crate::hex) fn solve(position: &Hex, request: &SolveRequest<'_>) -> Option<Solution<Move>> {
    let mover = position.to_move;
    let mut moves = position.legal_moves();
    if !request.all_moves && !position.invites_swap() {
        let mut plain = *position;
        plain.swap_rule = false;
        let (answers, nodes) = answer(&[plain], request)?;
        let winning = answers[0].1.or(position.can_swap().then_some(Move::Swap));
        let outcome = Outcome::Win(if winning.is_some() { mover } else { !mover });
        let best = winning.or(moves.first().copied())?;
        return Some(Solution { outcome, moves: vec![(best, outcome)], nodes });
    }

    // Before a swap, any first move is as good as another.
    moves.truncate(if request.all_moves { moves.len() } else { 1 });
    let positions: Vec<_> = moves.iter().map(|&legal_move| after(position, legal_move)).collect();
    let (answers, nodes) = answer(&positions, request)?;
    let moves: Vec<_> = moves.into_iter().zip(answers.into_iter().map(|it| it.0)).collect();
    let wins = moves.iter().any(|&(_, outcome)| outcome == Outcome::Win(mover));
    Some(Solution { outcome: Outcome::Win(if wins { mover } else { !mover }), moves, nodes })
}

/// A position's result, and a winning move if the search found one.
type Answer = (Outcome, Option<Move>);

/// Solves each of some positions, and counts the work.
fn answer(positions: &[Hex], request: &SolveRequest<'_>) -> Option<(Vec<Answer>, u64)> {
    for_width!(positions.first()?.size, WORDS => SharedWork::<WORDS>::new(positions, request).run())
}

/// What the threads have in common.
struct SharedWork<'a, const W: usize> {
    request: &'a SolveRequest<'a>,
    tt: SolverTt<W>,
    positions: &'a [Hex],
    answers: Vec<OnceCell<Answer>>,
    /// The places of the positions, in the order in which they are taken up.
    agenda: Vec<usize>,
    taken: AtomicUsize,
    done: AtomicUsize,
    nodes: AtomicU64,
}

impl<'a, const W: usize> SharedWork<'a, W> {
    fn new(positions: &'a [Hex], request: &'a SolveRequest<'a>) -> Self {
        // Central moves are the quickest to solve, and what is learned there helps with the rest.
        let remoteness = |position: &Hex| -> u32 {
            position.stones[!position.to_move].points().map(|it| position.remoteness(it)).sum()
        };
        let mut agenda: Vec<_> = (0..positions.len()).collect();
        agenda.sort_by_cached_key(|&index| remoteness(&positions[index]));
        Self {
            request,
            tt: SolverTt::new(request.memory),
            positions,
            answers: vec![OnceCell::new(); positions.len()],
            agenda,
            taken: AtomicUsize::new(0),
            done: AtomicUsize::new(0),
            nodes: AtomicU64::new(0),
        }
    }

    fn run(self) -> Option<(Vec<Answer>, u64)> {
        std::thread::scope(|scope| {
            for _ in 1..self.request.threads {
                // A thread that the system refuses leaves its share to the others.
                let _ = std::thread::Builder::new().spawn_scoped(scope, || self.work());
            }
            self.work();
        });
        let answers = self.answers.into_iter().map(OnceCell::into_inner);
        Some((answers.collect::<Option<_>>()?, self.nodes.into_inner()))
    }

    /// Takes positions while there are any, and then helps with those that are left.
    fn work(&self) {
        let mut searcher = DfpnSearcher::new(self.positions[0].size);
        let fresh = std::iter::from_fn(|| self.agenda.get(self.taken.fetch_add(1, Relaxed)));
        for &index in fresh.chain(&self.agenda) {
            if self.answers[index].get().is_some() {
                continue;
            }
            match self.solve(&mut searcher, index) {
                Some(answer) => self.settle(index, answer),
                None if self.answers[index].get().is_none() => return,
                None => {}
            }
        }
    }

    fn solve(&self, searcher: &mut DfpnSearcher<W>, index: usize) -> Option<Answer> {
        let position = &self.positions[index];
        let mover = position.to_move;
        if position.can_swap() {
            // Either the first stone loses, or it wins for the side that takes it over.
            return Some((Outcome::Win(mover), None));
        }
        let mut counted = searcher.status.nodes;
        let mut count = |status: Status| {
            let more = status.nodes - std::mem::replace(&mut counted, status.nodes);
            self.nodes.fetch_add(more, Relaxed) + more
        };
        let stones = searcher.analyst.layout.pack_stones(position.stones);
        let proved = searcher.prove(&self.tt, stones, mover, &mut |status| {
            let (moves_done, moves) = match self.positions.len() {
                1 => (status.refuted, position.empty.len() as usize),
                moves => (self.done.load(Relaxed), moves),
            };
            self.request.report(SolveProgress { nodes: count(status), moves_done, moves })
                && self.answers[index].get().is_none()
        });
        count(searcher.status);
        let (Proved { by, proof }, layout) = (proved?, &searcher.analyst.layout);
        let best = by.map(|cell| Move::Place(layout.point(cell)));
        let answer = (Outcome::Win(if best.is_some() { mover } else { !mover }), best);
        // Mustplay pruning: the proof that refutes one move refutes every move outside it too.
        let proof = layout.unpack(proof);
        let is_refuted = |other: &Hex| {
            other.stones[mover] == position.stones[mover]
                && (other.stones[!mover] & proof).is_empty()
        };
        for (index, other) in self.positions.iter().enumerate() {
            if best.is_some() && is_refuted(other) {
                self.settle(index, answer);
            }
        }
        Some(answer)
    }

    fn settle(&self, index: usize, answer: Answer) {
        self.done.fetch_add(self.answers[index].set(answer).is_ok().into(), Relaxed);
    }
}
