//! Depth-first proof-number search, focused on the likeliest few moves of each position.

use super::order::Ranker;
use super::table::{Entry, Node, Numbers, Position, Table};
use crate::game::{Seat, Size};
use crate::hex::knowledge::{Bits, Cell, Finding, Proved, Stones, Study};

/// Bounds the search for one side's connections. A connection missed costs far more than this.
const MOST_TRIES: usize = 200_000;
/// Two moves are in focus, and one more for each so many candidates.
const CANDIDATES_PER_FOCUS: usize = 5;
/// A child is left only once it is harder than the next by one part in this many.
const MARGIN: u64 = 4;
const UNSEEN: Numbers = Numbers { win: 1, loss: 1 };
const UNBOUNDED: Numbers = Numbers { win: u64::MAX, loss: u64::MAX };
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
pub(super) struct Searcher<const W: usize> {
    pub study: Study<W>,
    pub status: Status,
    ranker: Ranker,
    /// The moves in focus at each position of the current line, end to end.
    children: Vec<Child<W>>,
}

#[derive(Clone, Copy)]
struct Child<const W: usize> {
    cell: Cell,
    position: Position<W>,
    /// Kept here too, so that the search gets on however little the table remembers.
    numbers: Numbers,
}

impl<const W: usize> Searcher<W> {
    pub fn new(size: Size) -> Self {
        let (status, ranker) = Default::default();
        Self { study: Study::new(size, MOST_TRIES), status, ranker, children: Vec::new() }
    }

    /// Solves a position, unless `keep_going` says no first.
    pub fn prove(
        &mut self,
        table: &Table<W>,
        stones: Stones<W>,
        mover: Seat,
        keep_going: &mut dyn FnMut(Status) -> bool,
    ) -> Option<Proved<W>> {
        let root = Position::new(&self.study.layout, stones, mover);
        self.children.clear();
        self.status.refuted = 0;
        match (Search { searcher: self, table, keep_going }).explore(&root, UNBOUNDED)? {
            Entry::Proved(proved) => Some(root.upright(&self.study.layout, proved)),
            Entry::Open(_) => unreachable!("no number reaches the root's bounds"),
        }
    }

    fn examine(&mut self, position: &Position<W>) -> Entry<W> {
        self.status.nodes += 1;
        match self.study.examine(position.stones, position.mover) {
            Finding::Proved(proved) => Entry::Proved(proved),
            Finding::Open(unproved) => Entry::Open(Node {
                unproved,
                order: self.ranker.rank(&self.study, position.mover, unproved.candidates),
                numbers: Numbers { win: 1, loss: focus(unproved.candidates) as u64 },
                work: 1,
            }),
        }
    }
}

/// How many of a position's candidates are looked at. Each refutation lets in the next.
fn focus<const W: usize>(candidates: Bits<W>) -> usize {
    let count = candidates.len();
    (2 + count / CANDIDATES_PER_FOCUS).min(count)
}

struct Search<'a, const W: usize> {
    searcher: &'a mut Searcher<W>,
    table: &'a Table<W>,
    keep_going: &'a mut dyn FnMut(Status) -> bool,
}

impl<const W: usize> Search<'_, W> {
    /// Works on a position until it is solved or one of its numbers reaches its bound.
    fn explore(&mut self, position: &Position<W>, bound: Numbers) -> Option<Entry<W>> {
        let mut node = match self.table.get(position) {
            Some(Entry::Open(node)) => node,
            Some(proved) => return Some(proved),
            None => match self.searcher.examine(position) {
                Entry::Open(node) if node.numbers.are_below(bound) => node,
                entry => {
                    self.table.put(position, entry, 1);
                    return Some(entry);
                }
            },
        };
        let (first, nodes_before) = (self.searcher.children.len(), self.searcher.status.nodes);
        let result = self.table.visit(position, || self.expand(position, &mut node, first, bound));
        self.searcher.children.truncate(first);
        node.work += self.searcher.status.nodes - nodes_before;
        let entry = result.ok().flatten().map_or(Entry::Open(node), Entry::Proved);
        self.table.put(position, entry, node.work);
        result.ok().map(|_| entry)
    }

    /// Goes into the most promising child again and again. The node's children start at `first`.
    fn expand(
        &mut self,
        position: &Position<W>,
        node: &mut Node<W>,
        first: usize,
        bound: Numbers,
    ) -> Result<Option<Proved<W>>, Stopped> {
        let mut solved = None;
        loop {
            while let Some((child, proved)) =
                solved.take().or_else(|| self.refocus(position, node, first))
            {
                let candidates = node.unproved.candidates;
                if let Some(proved) = self.learn(position, node, &child, proved) {
                    return Ok(Some(proved));
                }
                if first == 0 {
                    self.searcher.status.refuted += (candidates - node.unproved.candidates).len();
                }
            }
            let (best, child_bound) = self.choose(node, first, bound);
            if !node.numbers.are_below(bound) {
                return Ok(None);
            }
            if !(self.keep_going)(self.searcher.status) {
                return Err(Stopped);
            }
            let child = self.searcher.children[best];
            match self.explore(&child.position, child_bound).ok_or(Stopped)? {
                Entry::Proved(proved) => solved = Some((child, proved)),
                Entry::Open(after) => self.searcher.children[best].numbers = after.numbers,
            }
        }
    }

    /// Brings the moves in focus and their numbers up to date. Returns one that is solved, if any.
    fn refocus(
        &mut self,
        position: &Position<W>,
        node: &Node<W>,
        first: usize,
    ) -> Option<(Child<W>, Proved<W>)> {
        let Searcher { children, study, .. } = self.searcher;
        let mut left = node.unproved.candidates;
        let end = first + focus(left);
        for index in first..end {
            let cell = node.order.best_of(left)?;
            left = left.without(cell);
            let known = children[index..].iter().position(|child| child.cell == cell);
            let place = known.map_or(children.len(), |offset| index + offset);
            if known.is_none() {
                let mut stones = node.unproved.stones;
                stones[position.mover] = stones[position.mover].with(cell);
                let position = Position::new(&study.layout, stones, !position.mover);
                children.push(Child { cell, position, numbers: UNSEEN });
            }
            children.swap(index, place);
            match self.table.get(&children[index].position) {
                Some(Entry::Proved(proved)) => return Some((children[index], proved)),
                Some(Entry::Open(child)) => children[index].numbers = child.numbers,
                None => {}
            }
        }
        children.truncate(end);
        None
    }

    /// Takes in a solved child, which may solve the node. The proof that refutes one move refutes
    /// every move outside it too.
    fn learn(
        &mut self,
        position: &Position<W>,
        node: &mut Node<W>,
        child: &Child<W>,
        proved: Proved<W>,
    ) -> Option<Proved<W>> {
        let (study, unproved) = (&mut self.searcher.study, &mut node.unproved);
        let Position { stones, mover, .. } = *position;
        let Proved { by: reply, proof } = child.position.upright(&study.layout, proved);
        if reply.is_none() {
            return Some(study.won(stones, mover, child.cell, proof | unproved.grounds[mover]));
        }
        unproved.candidates &= proof.without(child.cell);
        unproved.grounds[!mover] |= proof;
        unproved.candidates.is_empty().then(|| study.lost(stones, mover, unproved.grounds[!mover]))
    }

    /// Works out the node's numbers. Returns the child that looks easiest to beat, and the bounds
    /// past which another one would, with a margin against going back and forth.
    fn choose(&self, node: &mut Node<W>, first: usize, bound: Numbers) -> (usize, Numbers) {
        let children = &self.searcher.children;
        let (mut best, mut least, mut second, mut sum) = (first, u64::MAX, u64::MAX, 0);
        node.numbers.win = u64::MAX;
        for (index, child) in children.iter().enumerate().skip(first) {
            let Numbers { win, loss } = child.numbers;
            node.numbers.win = node.numbers.win.min(loss);
            sum += win;
            let crowded = loss * (1 + self.table.threads_at(&child.position));
            if loss < bound.win && crowded < least {
                (best, second, least) = (index, least, crowded);
            } else {
                second = second.min(crowded);
            }
        }
        node.numbers.loss = sum.min(LARGEST_NUMBER);
        let Numbers { win, .. } = children[best].numbers;
        let win = bound.loss.saturating_sub(node.numbers.loss).saturating_add(win);
        let margin = 1 + second / MARGIN;
        (best, Numbers { win, loss: bound.win.min(second.saturating_add(margin)) })
    }
}

/// The search was told to stop.
#[derive(Clone, Copy)]
struct Stopped;

impl Numbers {
    fn are_below(self, bound: Self) -> bool {
        self.win < bound.win && self.loss < bound.loss
    }
}
