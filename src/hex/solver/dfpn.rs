//! Focused depth-first proof-number search (DFPN): only a position's likeliest few moves count.

use std::ops::ControlFlow::{self, Break, Continue};

use super::recall::Recall;
use super::resistance::{Order, ResistanceRanker, UNIT};
use super::tt::{CanonicalPosition, OpenNode, ProofNumbers, SolverEntry, SolverTt};
use crate::game::{Seat, Size};
use crate::hex::knowledge::{Bits, Cell, Proved, SizedAnalysis, SizedAnalyst, Stones, Unproved};

/// Bounds the search for one side's connections. A connection missed costs far more than this.
const MOST_TRIES: usize = 200_000;
/// Two moves are in focus, and one more for each so many candidates.
const CANDIDATES_PER_FOCUS: usize = 5;
/// The 1+ε trick: a child is left only once it is harder than the next by one part in this many.
const MARGIN: u64 = 8;
/// What each candidate adds to a new position's disproof number, since all have to be refuted.
const CANDIDATE_COST: u64 = UNIT / 4;
const UNBOUNDED: ProofNumbers = ProofNumbers { win: u64::MAX, loss: u64::MAX };
/// Transpositions are counted many times over, so numbers could grow without end.
const LARGEST_NUMBER: u64 = 1 << 48;

/// How far a search has come.
#[derive(Clone, Copy, Default)]
pub(super) struct Status {
    /// Positions examined by this searcher in all.
    pub nodes: u64,
    /// The first moves that the search has refuted.
    pub refuted: usize,
}

/// One thread's memory.
#[doc(alias("DFPN", "FDFPN", "PNS"))]
pub(super) struct DfpnSearcher<const W: usize> {
    pub analyst: SizedAnalyst<W>,
    pub status: Status,
    recall: Recall<W>,
    ranker: ResistanceRanker,
    /// The moves in focus at each position of the current line, end to end.
    children: Vec<Child<W>>,
}

#[derive(Clone, Copy)]
struct Child<const W: usize> {
    cell: Cell,
    position: CanonicalPosition<W>,
    /// Kept here too, so that the search gets on however little the table remembers.
    numbers: ProofNumbers,
}

impl<const W: usize> DfpnSearcher<W> {
    pub fn new(size: Size) -> Self {
        let (status, recall, ranker, children) = Default::default();
        Self { analyst: SizedAnalyst::new(size, MOST_TRIES), status, recall, ranker, children }
    }

    /// Solves a position, unless `keep_going` says no first.
    pub fn prove(
        &mut self,
        tt: &SolverTt<W>,
        stones: Stones<W>,
        mover: Seat,
        keep_going: &mut dyn FnMut(Status) -> bool,
    ) -> Option<Proved<W>> {
        let root = CanonicalPosition::new(&self.analyst.layout, stones, mover);
        self.children.clear();
        self.status.refuted = 0;
        match (Dfpn { searcher: self, tt, keep_going }).explore(&root, UNBOUNDED)? {
            SolverEntry::Proved(proved) => Some(root.upright(&self.analyst.layout, proved)),
            SolverEntry::Open(_) => unreachable!("no number reaches the root's bounds"),
        }
    }

    /// Gives a new position its proof numbers. Nearly half are never expanded, so all that only the
    /// choice of a move needs is left to [`order_moves`](Self::order_moves).
    fn examine(&mut self, tt: &SolverTt<W>, position: &CanonicalPosition<W>) -> SolverEntry<W> {
        let Self { analyst, status, recall, .. } = self;
        status.nodes += 1;
        let mut unproved = match analyst.find_candidates(position.stones, position.mover) {
            SizedAnalysis::Proved(proved) => return SolverEntry::Proved(proved),
            SizedAnalysis::Open(unproved) => unproved,
        };
        if let Some(proved) = recall.prune((analyst, tt), position, &mut unproved) {
            return SolverEntry::Proved(proved);
        }
        let candidates = unproved.candidates;
        let loss = UNIT * focus(candidates) as u64 + CANDIDATE_COST * candidates.len() as u64;
        SolverEntry::Open(OpenNode {
            unproved,
            order: None,
            numbers: ProofNumbers { win: UNIT, loss },
            work: 1,
        })
    }

    /// Ranks an open position's candidates, unless it finds that one of them wins.
    fn order_moves(
        &mut self,
        tt: &SolverTt<W>,
        position: &CanonicalPosition<W>,
        unproved: &Unproved<W>,
    ) -> ControlFlow<Proved<W>, Order> {
        let Self { analyst, recall, ranker, .. } = self;
        analyst.resume(unproved, position.mover);
        let win = analyst.find_win(position.stones, position.mover, unproved);
        match win.or_else(|| recall.find_win((analyst, tt), position, unproved)) {
            Some(proved) => Break(proved),
            None => {
                Continue(ranker.rank(analyst, position.mover, unproved.candidates, &recall.leads))
            }
        }
    }
}

/// How many of a position's candidates are looked at. Each refutation lets in the next.
fn focus<const W: usize>(candidates: Bits<W>) -> usize {
    let count = candidates.len();
    (2 + count / CANDIDATES_PER_FOCUS).min(count)
}

struct Dfpn<'a, const W: usize> {
    searcher: &'a mut DfpnSearcher<W>,
    tt: &'a SolverTt<W>,
    keep_going: &'a mut dyn FnMut(Status) -> bool,
}

impl<const W: usize> Dfpn<'_, W> {
    /// Multiple iterative deepening (MID): works on a position until it is solved, or its proof or
    /// disproof number reaches its threshold.
    fn explore(
        &mut self,
        position: &CanonicalPosition<W>,
        bound: ProofNumbers,
    ) -> Option<SolverEntry<W>> {
        let mut node = match self.tt.get(position) {
            Some(SolverEntry::Open(node)) => node,
            Some(proved) => return Some(proved),
            None => match self.searcher.examine(self.tt, position) {
                SolverEntry::Open(node) if node.numbers.are_below(bound) => node,
                entry => {
                    self.tt.put(position, entry, 1);
                    return Some(entry);
                }
            },
        };
        let (first, nodes_before) = (self.searcher.children.len(), self.searcher.status.nodes);
        let result = self.tt.visit(position, || self.expand(position, &mut node, first, bound));
        self.searcher.children.truncate(first);
        node.work += self.searcher.status.nodes - nodes_before;
        let entry = result.ok().flatten().map_or(SolverEntry::Open(node), SolverEntry::Proved);
        if let (SolverEntry::Proved(proved), 2..) = (entry, node.work) {
            self.tt.add_zone(&self.searcher.analyst.layout, position, proved);
        }
        self.tt.put(position, entry, node.work);
        result.ok().map(|_| entry)
    }

    /// Goes into the most-proving child again and again. The node's children start at `first`.
    fn expand(
        &mut self,
        position: &CanonicalPosition<W>,
        node: &mut OpenNode<W>,
        first: usize,
        bound: ProofNumbers,
    ) -> Result<Option<Proved<W>>, Stopped> {
        let order = match node.order {
            Some(order) => order,
            None => match self.searcher.order_moves(self.tt, position, &node.unproved) {
                Continue(order) => *node.order.insert(order),
                Break(proved) => return Ok(Some(proved)),
            },
        };
        let mut solved = None;
        loop {
            while let Some((child, proved)) =
                solved.take().or_else(|| self.refocus(position, &node.unproved, &order, first))
            {
                let candidates = node.unproved.candidates;
                if let Some(proved) = self.absorb_solved_child(position, node, &child, proved) {
                    return Ok(Some(proved));
                }
                if first == 0 {
                    self.searcher.status.refuted += (candidates - node.unproved.candidates).len();
                }
            }
            let (best, child_bound) = self.select_child(node, first, bound);
            if !node.numbers.are_below(bound) {
                return Ok(None);
            }
            if !(self.keep_going)(self.searcher.status) {
                return Err(Stopped);
            }
            let child = self.searcher.children[best];
            match self.explore(&child.position, child_bound).ok_or(Stopped)? {
                SolverEntry::Proved(proved) => solved = Some((child, proved)),
                SolverEntry::Open(after) => self.searcher.children[best].numbers = after.numbers,
            }
        }
    }

    /// Brings the moves in focus and their numbers up to date. Returns one that is solved, if any.
    fn refocus(
        &mut self,
        position: &CanonicalPosition<W>,
        unproved: &Unproved<W>,
        order: &Order,
        first: usize,
    ) -> Option<(Child<W>, Proved<W>)> {
        let DfpnSearcher { children, analyst, .. } = self.searcher;
        let mut left = unproved.candidates;
        let end = first + focus(left);
        for index in first..end {
            let (cell, gap) = order.best_of(left)?;
            left = left.without(cell);
            let known = children[index..].iter().position(|child| child.cell == cell);
            let place = known.map_or(children.len(), |offset| index + offset);
            if known.is_none() {
                let mut stones = unproved.stones;
                stones[position.mover] = stones[position.mover].with(cell);
                let position = CanonicalPosition::new(&analyst.layout, stones, !position.mover);
                let numbers = ProofNumbers { win: UNIT, loss: UNIT + gap };
                children.push(Child { cell, position, numbers });
            }
            children.swap(index, place);
            match self.tt.get(&children[index].position) {
                Some(SolverEntry::Proved(proved)) => return Some((children[index], proved)),
                Some(SolverEntry::Open(child)) => children[index].numbers = child.numbers,
                None => {}
            }
        }
        children.truncate(end);
        None
    }

    /// Takes in a solved child, which may solve the node. Mustplay pruning: the proof that refutes
    /// one move refutes every move outside it too.
    fn absorb_solved_child(
        &mut self,
        position: &CanonicalPosition<W>,
        node: &mut OpenNode<W>,
        child: &Child<W>,
        proved: Proved<W>,
    ) -> Option<Proved<W>> {
        let (analyst, unproved) = (&mut self.searcher.analyst, &mut node.unproved);
        let CanonicalPosition { stones, mover, .. } = *position;
        let Proved { by: reply, proof } = child.position.upright(&analyst.layout, proved);
        if reply.is_none() {
            return Some(analyst.won(stones, mover, child.cell, proof | unproved.grounds[mover]));
        }
        unproved.candidates &= proof.without(child.cell);
        unproved.grounds[!mover] |= proof;
        unproved
            .candidates
            .is_empty()
            .then(|| analyst.lost(stones, mover, unproved.grounds[!mover]))
    }

    /// Works out the node's proof numbers. Returns the most-proving child, and the thresholds past
    /// which another would be.
    fn select_child(
        &self,
        node: &mut OpenNode<W>,
        first: usize,
        bound: ProofNumbers,
    ) -> (usize, ProofNumbers) {
        let children = &self.searcher.children;
        let (mut best, mut least, mut second, mut sum) = (first, u64::MAX, u64::MAX, 0);
        node.numbers.win = u64::MAX;
        for (index, child) in children.iter().enumerate().skip(first) {
            let ProofNumbers { win, loss } = child.numbers;
            node.numbers.win = node.numbers.win.min(loss);
            sum += win;
            let crowded = loss * (1 + self.tt.threads_at(&child.position));
            if loss < bound.win && crowded < least {
                (best, second, least) = (index, least, crowded);
            } else {
                second = second.min(crowded);
            }
        }
        node.numbers.loss = sum.min(LARGEST_NUMBER);
        let ProofNumbers { win, .. } = children[best].numbers;
        let win = bound.loss.saturating_sub(node.numbers.loss).saturating_add(win);
        let margin = 1 + second / MARGIN;
        (best, ProofNumbers { win, loss: bound.win.min(second.saturating_add(margin)) })
    }
}

/// The search was told to stop.
#[derive(Clone, Copy)]
struct Stopped;

impl ProofNumbers {
    fn are_below(self, bound: Self) -> bool {
        self.win < bound.win && self.loss < bound.loss
    }
}
