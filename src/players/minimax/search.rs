//! Minimax to a fixed depth. The first two plies are valued in full, so that they can be shown;
//! below them, alpha-beta and a transposition table find the same values with less work.

use std::cmp::Reverse;

use super::score::Score;
use crate::game::{Searchable, Verdict, after};
use crate::players::stop_condition::{StopCondition, Stopped};
use crate::players::tt::TranspositionTable;

/// Small enough that growing or freeing the table never delays an answer.
const TABLE_BYTES: usize = 12 << 20;
/// The plies whose every move gets a value of its own.
const PLIES_SHOWN: u32 = 2;

/// A move, and what the search made of it.
pub(super) struct Branch<M> {
    pub played: M,
    /// Its score for the side that plays it.
    pub score: Score,
    /// Whether the score rests on no guess.
    pub proved: bool,
    /// The answers to it, best first, if they were valued one by one.
    pub replies: Vec<Branch<M>>,
}

impl<M> Branch<M> {
    /// How many replies give away a result that the best reply keeps.
    pub fn traps(&self) -> usize {
        let best = self.replies.first().map(|reply| reply.score.winner());
        self.replies.iter().filter(|reply| Some(reply.score.winner()) < best).count()
    }

    /// Of two moves with the same score, the better leaves more ways to go wrong.
    pub fn sort_key(&self) -> (Score, usize) {
        (self.score, self.traps())
    }

    pub fn is_fully_proved(&self) -> bool {
        self.proved && self.replies.iter().all(Self::is_fully_proved)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bound {
    Lower,
    Exact,
    Upper,
}

#[derive(Clone, Copy)]
struct TtEntry {
    score: Score,
    bound: Bound,
    depth: u8,
    proved: bool,
}

pub(super) struct Search<G: Searchable> {
    pub stop: StopCondition,
    tt: TranspositionTable<TtEntry>,
    /// The moves of every position on the current line, end to end.
    moves: Vec<G::Move>,
    /// How many guesses have been used. A search that adds none has proved its score.
    guesses: u64,
}

fn final_score<G: Searchable>(position: &G) -> Option<Score> {
    position.outcome().map(|outcome| match Verdict::of(outcome, position.seat_to_move()) {
        Verdict::Loss => Score::LOST,
        Verdict::Draw => Score::LEVEL,
        Verdict::Win => Score::WON,
    })
}

impl<G: Searchable> Search<G> {
    pub fn new(stop: StopCondition) -> Self {
        Self { stop, tt: TranspositionTable::new(TABLE_BYTES), moves: Vec::new(), guesses: 0 }
    }

    /// Values each of `moves` by looking `depth` plies ahead, and sorts them best first.
    pub fn rank(
        &mut self,
        position: &G,
        moves: &[G::Move],
        depth: u8,
    ) -> Result<Vec<Branch<G::Move>>, Stopped> {
        self.branches(position, moves, depth, PLIES_SHOWN)
    }

    fn branches(
        &mut self,
        position: &G,
        moves: &[G::Move],
        depth: u8,
        plies_shown: u32,
    ) -> Result<Vec<Branch<G::Move>>, Stopped> {
        let mut branches = Vec::with_capacity(moves.len());
        for &played in moves {
            let next = after(position, played);
            let guesses_before = self.guesses;
            let mut replies = Vec::new();
            if plies_shown > 1 && depth > 1 && next.outcome().is_none() {
                self.stop.visit()?;
                replies = self.branches(&next, &next.legal_moves(), depth - 1, plies_shown - 1)?;
            }
            let score = match replies.first() {
                Some(best_reply) => best_reply.score,
                None => self.score(&next, depth - 1, Score::FULL_WINDOW)?,
            };
            let proved = self.guesses == guesses_before || score.plies().is_some();
            branches.push(Branch { played, score: score.one_ply_up(), proved, replies });
        }
        branches.sort_by_cached_key(|branch| Reverse(branch.sort_key()));
        Ok(branches)
    }

    /// Negamax with fail-soft alpha-beta. Outside the window the score is a bound.
    fn score(&mut self, position: &G, depth: u8, window: (Score, Score)) -> Result<Score, Stopped> {
        self.stop.visit()?;
        if let Some(score) = final_score(position) {
            return Ok(score);
        }
        if depth == 0 {
            self.guesses += 1;
            return Ok(Score::guess(position.estimate()));
        }
        let key = position.key();
        if let Some(score) = self.probe(key, depth, window) {
            return Ok(score);
        }
        if position.possible_verdicts() == (Verdict::Draw..=Verdict::Draw) {
            return Ok(Score::LEVEL);
        }

        let guesses_before = self.guesses;
        let score = self.best_score(position, depth, window)?;
        let bound = match window {
            (alpha, _) if score <= alpha => Bound::Upper,
            (_, beta) if score >= beta => Bound::Lower,
            _ => Bound::Exact,
        };
        let proved = self.guesses == guesses_before;
        self.tt.insert(key, TtEntry { score, bound, depth, proved }, depth);
        Ok(score)
    }

    fn best_score(
        &mut self,
        position: &G,
        depth: u8,
        (alpha, beta): (Score, Score),
    ) -> Result<Score, Stopped> {
        let first = self.moves.len();
        position.extend_with_best_tries(&mut self.moves);
        let mut best = Score::LOST;
        for index in first..self.moves.len() {
            let next = after(position, self.moves[index]);
            let window = (beta.one_ply_down(), alpha.max(best).one_ply_down());
            best = best.max(self.score(&next, depth - 1, window)?.one_ply_up());
            if best >= beta {
                break;
            }
        }
        self.moves.truncate(first);
        Ok(best)
    }

    /// The stored score, if it gives a TT cutoff.
    fn probe(&mut self, key: u128, depth: u8, (alpha, beta): (Score, Score)) -> Option<Score> {
        let entry = self.tt.get(key)?;
        // A win from beyond the horizon could hide a quicker one that is also beyond it.
        let in_sight = entry.score.plies().is_none_or(|plies| plies <= depth.into());
        let decides = match entry.bound {
            Bound::Lower => entry.score >= beta,
            Bound::Exact => true,
            Bound::Upper => entry.score <= alpha,
        };
        (decides && (entry.depth == depth || (entry.proved && in_sight))).then(|| {
            self.guesses += u64::from(!entry.proved);
            entry.score
        })
    }

    /// The principal variation (PV) from `branch` on, as far as the TT holds it.
    pub fn line(&self, position: &G, branch: &Branch<G::Move>) -> Vec<G::Move> {
        let mut position = after(position, branch.played);
        let mut line = vec![branch.played];
        if let Some(best_reply) = branch.replies.first() {
            line.extend(self.line(&position, best_reply));
            return line;
        }
        let mut score = branch.score.one_ply_down();
        while position.outcome().is_none() {
            score = score.one_ply_down();
            let keeps_score = |&next: &G::Move| self.is_at_most(&after(&position, next), score);
            let Some(next) = position.legal_moves().into_iter().find(keeps_score) else { break };
            line.push(next);
            position.play(next);
        }
        line
    }

    fn is_at_most(&self, position: &G, score: Score) -> bool {
        let stored = || self.tt.get(position.key()).filter(|entry| entry.bound != Bound::Lower);
        final_score(position).or_else(|| Some(stored()?.score)) == Some(score)
    }
}
