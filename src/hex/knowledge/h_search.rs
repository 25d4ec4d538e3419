//! H-search: finds one side's virtual connections (VCs) by the AND and OR rules.
//!
//! Every connection here has an *anchor*, an edge or a group of stones, at one end at least.
//! Between two empty cells only neighbours and bridges count. That leaves out most of the work of
//! a full H-search and few of its results. Small carriers are followed up first, so that larger
//! ones are seldom built on and the work can stop anywhere.

use super::bits::{Bits, Cell};
use super::layout::{BoardLayout, Stones};
use super::link::Link;
use crate::game::Seat;

/// The edges are the first anchors.
const EDGES: usize = 2;
/// Connections that reach no edge are followed up only while their carriers are this small.
const LARGEST_LOCAL: usize = 6;
/// Carriers of this size and above wait in one queue.
const QUEUES: usize = 48;

/// Where a connection from an anchor leads: an empty cell, or another anchor. The anchors are
/// numbered on from the last cell, so that one table holds the links to both.
#[derive(Clone, Copy)]
struct Endpoint(usize);

impl Endpoint {
    #[inline(always)]
    fn cell(cell: Cell) -> Self {
        Self(cell)
    }
}

/// When a search has found enough.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// One move that connects the edges.
    Threat,
    /// Threats that no move meets all at once.
    Connection,
    Everything,
}

/// A winning semi-connection: its key, and its carrier with the key included.
#[derive(Clone, Copy)]
pub(in crate::hex) struct Threat<const W: usize> {
    pub key: Cell,
    pub carrier: Bits<W>,
}

/// An edge or a group, with those of its connections that have been followed up.
#[derive(Default)]
struct Anchor<const W: usize> {
    stones: Bits<W>,
    liberties: Bits<W>,
    to_cells: Vec<(Cell, Bits<W>)>,
    to_anchors: Vec<(usize, Bits<W>)>,
    semi_to_anchors: Vec<(usize, Bits<W>)>,
}

/// A connection that is yet to be followed up.
#[derive(Clone, Copy)]
struct PendingConnection<const W: usize> {
    carrier: Bits<W>,
    anchor: u16,
    target: u16,
    is_full: bool,
}

/// The search, its results, and memory that is kept for the next one.
#[doc(alias("H-search", "VC"))]
#[derive(Default)]
pub(in crate::hex) struct HSearch<const W: usize> {
    pub threats: Vec<Threat<W>>,
    /// The mustplay: the cells that every threat needs.
    pub mustplay: Bits<W>,
    /// The carrier of a full connection between the edges.
    pub across: Option<Bits<W>>,
    /// The empty cells that have a full connection to each edge.
    pub reach: [Bits<W>; EDGES],
    cells: usize,
    empty: Bits<W>,
    anchors: Vec<Anchor<W>>,
    anchor_count: usize,
    /// For each cell, the anchors whose connections to it have been followed up.
    arrivals: Vec<Vec<(usize, Bits<W>)>>,
    /// For each anchor and target, a place in `links`, or 0 for none.
    places: Vec<u32>,
    links: Vec<Link<W>>,
    link_count: usize,
    queues: Vec<Vec<PendingConnection<W>>>,
    /// A bit for each queue that is not empty.
    waiting: u64,
    tries: usize,
    most_tries: usize,
}

impl<const W: usize> HSearch<W> {
    /// Each search will stop once it has tried about `most_tries` connections.
    pub(super) fn new(most_tries: usize) -> Self {
        Self { most_tries, links: vec![Link::NONE], ..Self::default() }
    }

    /// Searches a position in which `seat` has not yet joined its edges.
    pub(super) fn search(
        &mut self,
        layout: &BoardLayout<W>,
        stones: Stones<W>,
        seat: Seat,
        goal: Goal,
    ) {
        self.set_up(layout, stones, seat);
        self.seed(layout, stones[seat], seat);
        while self.tries < self.most_tries {
            let is_done = match goal {
                Goal::Threat => self.across.is_some() || !self.threats.is_empty(),
                Goal::Connection => self.across.is_some() || self.mustplay.is_empty(),
                Goal::Everything => false,
            };
            if is_done || self.waiting == 0 {
                break;
            }
            let size = self.waiting.trailing_zeros() as usize;
            let pending = self.queues[size].pop().expect("a pending connection");
            self.waiting ^= u64::from(self.queues[size].is_empty()) << size;
            self.follow_up(layout, pending);
        }
        if self.mustplay.is_empty() && !self.threats.is_empty() && self.across.is_none() {
            self.add_full(0, self.target_of(1), self.behind_mustplay());
        }
    }

    /// The cells of a few threats that between them rule out every move but the mustplay.
    pub(super) fn behind_mustplay(&self) -> Bits<W> {
        let (mut needed, mut allowed) = (Bits::NONE, self.empty);
        while allowed != self.mustplay {
            let cheapest = (self.threats.iter().map(|threat| threat.carrier))
                .filter(|&carrier| !allowed.is_within(carrier))
                .min_by_key(|&carrier| (carrier - needed).len() + (carrier & allowed).len())
                .expect("the threats have only the mustplay in common");
            needed |= cheapest;
            allowed &= cheapest;
        }
        needed
    }

    /// The smallest full connection between each two anchors, with the stones of both.
    pub(super) fn between_anchors(&self) -> impl Iterator<Item = ([(usize, Bits<W>); 2], Bits<W>)> {
        let pairs = (0..self.anchor_count).flat_map(|one| (0..one).map(move |other| [other, one]));
        pairs.filter_map(|pair| {
            let link =
                &self.links[self.places[self.slot(pair[0], self.target_of(pair[1]))] as usize];
            let carrier = link.full.all().iter().min_by_key(|carrier| carrier.len())?;
            Some((pair.map(|anchor| (anchor, self.anchors[anchor].stones)), *carrier))
        })
    }

    fn set_up(&mut self, layout: &BoardLayout<W>, stones: Stones<W>, seat: Seat) {
        let empty = layout.empty(stones);
        (self.cells, self.empty, self.mustplay) = (layout.cells, empty, empty);
        (self.across, self.reach) = (None, [Bits::NONE; EDGES]);
        (self.anchor_count, self.waiting, self.tries) = (0, 0, 0);
        self.threats.clear();
        let mut afloat = stones[seat];
        for edge in layout.edges[seat] {
            let moored = layout.group(afloat, edge);
            afloat -= moored;
            self.add_anchor(moored, (layout.spread(moored) | edge) & empty);
        }
        for group in layout.groups(afloat) {
            self.add_anchor(group, layout.spread(group) & empty);
        }
        self.arrivals.resize_with(layout.cells, Vec::new);
        self.arrivals.iter_mut().for_each(Vec::clear);
        self.queues.resize_with(QUEUES, Vec::new);
        self.queues.iter_mut().for_each(Vec::clear);
        self.places.clear();
        self.places.resize(self.slot(self.anchor_count, Endpoint(0)), 0);
        self.link_count = 0;
    }

    fn add_anchor(&mut self, stones: Bits<W>, liberties: Bits<W>) {
        if self.anchors.len() == self.anchor_count {
            self.anchors.push(Anchor::default());
        }
        let anchor = &mut self.anchors[self.anchor_count];
        (anchor.stones, anchor.liberties) = (stones, liberties);
        anchor.to_cells.clear();
        anchor.to_anchors.clear();
        anchor.semi_to_anchors.clear();
        self.anchor_count += 1;
    }

    fn seed(&mut self, layout: &BoardLayout<W>, own: Bits<W>, seat: Seat) {
        for edge in 0..EDGES {
            for &(cell, carrier) in &layout.templates[seat][edge] {
                if carrier.with(cell).is_within(self.empty | own) {
                    let mut anchors = self.anchors[..self.anchor_count].iter();
                    match anchors.position(|anchor| anchor.stones.contains(cell)) {
                        Some(anchor) if anchor == edge => {}
                        Some(anchor) => self.add_full(edge, self.target_of(anchor), carrier - own),
                        None => self.add_full(edge, Endpoint::cell(cell), carrier - own),
                    }
                }
            }
        }
        for anchor in 0..self.anchor_count {
            for cell in self.anchors[anchor].liberties.cells() {
                self.grow_from_cell(layout, anchor, cell, Bits::NONE);
            }
        }
    }

    fn follow_up(&mut self, layout: &BoardLayout<W>, pending: PendingConnection<W>) {
        let (anchor, target, carrier) =
            (usize::from(pending.anchor), Endpoint(pending.target.into()), pending.carrier);
        let link = &self.links[self.places[self.slot(anchor, target)] as usize];
        if !(if pending.is_full { link.full.holds(carrier) } else { link.semi.holds(carrier) }) {
            return;
        }
        let Some(other) = self.anchor_at(target) else {
            return self.grow_from_cell(layout, anchor, target.0, carrier);
        };
        for (start, group) in [(anchor, other), (other, anchor)] {
            if group >= EDGES {
                self.grow_through_group(start, group, carrier, pending.is_full);
            }
        }
    }

    /// The AND rule for a full connection from `anchor` to an empty cell. Going on from the cell
    /// takes a move there, and going on from a group takes none.
    fn grow_from_cell(
        &mut self,
        layout: &BoardLayout<W>,
        anchor: usize,
        cell: Cell,
        carrier: Bits<W>,
    ) {
        let used = carrier.with(cell);
        let free = self.empty - used;
        let targets = free - self.anchors[anchor].liberties;
        for next in (layout.neighbours[cell] & targets).cells() {
            self.add_semi(anchor, Endpoint::cell(next), used);
        }
        for &(next, bridge) in &layout.bridges[cell] {
            if bridge.is_within(free) && targets.contains(next) {
                self.add_semi(anchor, Endpoint::cell(next), used | bridge);
            }
        }
        for index in 0..self.arrivals[cell].len() {
            let (other, onward) = self.arrivals[cell][index];
            if other == anchor || onward.meets(carrier) {
                continue;
            }
            if anchor.max(other) < EDGES {
                self.threats.push(Threat { key: cell, carrier: used | onward });
                self.mustplay &= used | onward;
            } else {
                self.add_semi(anchor, self.target_of(other), used | onward);
            }
        }
        self.arrivals[cell].push((anchor, carrier));
        if anchor < EDGES {
            self.reach[anchor] = self.reach[anchor].with(cell);
            return;
        }
        for index in 0..self.anchors[anchor].to_anchors.len() {
            let (start, before) = self.anchors[anchor].to_anchors[index];
            if !before.meets(used) && !self.anchors[start].liberties.contains(cell) {
                self.add_full(start, Endpoint::cell(cell), before | carrier);
            }
        }
        for index in 0..self.anchors[anchor].semi_to_anchors.len() {
            let (start, before) = self.anchors[anchor].semi_to_anchors[index];
            if !before.meets(used) && !self.anchors[start].liberties.contains(cell) {
                self.add_semi(start, Endpoint::cell(cell), before | carrier);
            }
        }
        self.anchors[anchor].to_cells.push((cell, carrier));
    }

    /// The AND rule for a connection from the anchor `start` to a group.
    fn grow_through_group(&mut self, start: usize, group: usize, carrier: Bits<W>, is_full: bool) {
        let barred = carrier | self.anchors[start].liberties;
        for index in 0..self.anchors[group].to_cells.len() {
            let (cell, onward) = self.anchors[group].to_cells[index];
            if onward.meets(carrier) || barred.contains(cell) {
                continue;
            }
            if is_full {
                self.add_full(start, Endpoint::cell(cell), carrier | onward);
            } else {
                self.add_semi(start, Endpoint::cell(cell), carrier | onward);
            }
        }
        if !is_full {
            return self.anchors[group].semi_to_anchors.push((start, carrier));
        }
        for index in 0..self.anchors[group].to_anchors.len() {
            let (other, onward) = self.anchors[group].to_anchors[index];
            if other != start && !onward.meets(carrier) {
                self.add_full(start, self.target_of(other), carrier | onward);
            }
        }
        self.anchors[group].to_anchors.push((start, carrier));
    }

    #[inline]
    fn add_full(&mut self, anchor: usize, target: Endpoint, carrier: Bits<W>) {
        let link = self.link(anchor, target);
        if link.full.cover(carrier) || !link.full.add(carrier) {
            return;
        }
        link.semi.drop_around(carrier);
        if anchor < EDGES && self.is_edge(target) {
            self.across = Some(carrier);
        } else {
            self.enqueue(anchor, target, carrier, true);
        }
    }

    #[inline(always)]
    fn add_semi(&mut self, anchor: usize, target: Endpoint, carrier: Bits<W>) {
        let link = self.link(anchor, target);
        if link.is_saturated() || link.full.cover(carrier) || link.semi.cover(carrier) {
            return;
        }
        let may_combine = link.may_combine(carrier);
        if link.semi.add(carrier) && self.anchor_at(target).is_some() {
            self.enqueue(anchor, target, carrier, false);
        }
        if may_combine {
            self.combine(anchor, target, carrier);
        }
    }

    fn combine(&mut self, anchor: usize, target: Endpoint, semi: Bits<W>) {
        let link = self.link(anchor, target);
        let before = link.full;
        link.combine(semi);
        let after = link.full;
        for &carrier in after.all().iter().filter(|&&carrier| !before.holds(carrier)) {
            self.link(anchor, target).semi.drop_around(carrier);
            self.enqueue(anchor, target, carrier, true);
        }
    }

    fn enqueue(&mut self, anchor: usize, target: Endpoint, carrier: Bits<W>, is_full: bool) {
        let size = carrier.len().min(QUEUES - 1);
        if size > LARGEST_LOCAL && anchor >= EDGES && !self.is_edge(target) {
            return;
        }
        self.queues[size].push(PendingConnection {
            carrier,
            anchor: anchor as u16,
            target: target.0 as u16,
            is_full,
        });
        self.waiting |= 1 << size;
    }

    #[inline(always)]
    fn target_of(&self, anchor: usize) -> Endpoint {
        Endpoint(self.cells + anchor)
    }

    /// The anchor that `target` is, unless it is a cell.
    #[inline(always)]
    fn anchor_at(&self, target: Endpoint) -> Option<usize> {
        target.0.checked_sub(self.cells)
    }

    fn is_edge(&self, target: Endpoint) -> bool {
        (self.cells..self.cells + EDGES).contains(&target.0)
    }

    #[inline(always)]
    fn slot(&self, anchor: usize, target: Endpoint) -> usize {
        anchor * (self.cells + self.anchor_count) + target.0
    }

    #[inline(always)]
    fn link(&mut self, anchor: usize, target: Endpoint) -> &mut Link<W> {
        self.tries += 1;
        let slot = self.slot(anchor, target);
        if self.places[slot] == 0 {
            self.open_link(anchor, target);
        }
        &mut self.links[self.places[slot] as usize]
    }

    fn open_link(&mut self, anchor: usize, target: Endpoint) {
        self.link_count += 1;
        match self.links.get_mut(self.link_count) {
            Some(link) => link.clear(),
            None => self.links.push(Link::NONE),
        }
        let slot = self.slot(anchor, target);
        let mirror =
            self.anchor_at(target).map_or(slot, |other| self.slot(other, self.target_of(anchor)));
        self.places[slot] = self.link_count as u32;
        self.places[mirror] = self.link_count as u32;
    }
}
