//! The five stages, of which the first that applies chooses the move.

use super::route::route;
use crate::game::{Record, Seat, after};
use crate::grid::Point;
use crate::hex::cells::CellSet;
use crate::hex::chain::held_chain;
use crate::hex::count::{Crossing, Joins};
use crate::hex::geometry::Bridge;
use crate::hex::rules::{Hex, Move};
use crate::players::{SeededRng, StopCondition};

/// How many cells a stage compares at most, the most central first.
const MOST_WEIGHED: usize = 32;

/// The stage that chose a move, and its reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StrategyStage {
    /// Stage 1: a first stone to build from.
    FirstStone,
    /// Stage 1: takes over the opponent's first stone.
    Swap,
    /// Stage 1: a bridge on the way to both edges.
    Build,
    /// Stage 2: the other cell of a bridge that the opponent has entered.
    Repair(Bridge),
    /// Stage 3: a chain of bridges is held, and gets shorter.
    Shorten,
    /// Stage 4: two ways to win next, of which only one can be blocked.
    Fork,
    /// Stage 4: the winning stone.
    Win,
    /// Stage 5: the best cell of the A* route.
    Route,
}

pub(super) struct Decision {
    /// As it stood before the move.
    pub position: Hex,
    pub stage: StrategyStage,
    pub best: Move,
    /// Whether a threat to win at once left no choice of cell.
    pub blocks: bool,
    /// The cells that the stage compared, best first.
    pub weighed: Vec<Weighed>,
}

/// A cell, and how things would stand with a stone on it.
#[derive(Clone, Copy)]
pub(super) struct Weighed {
    pub cell: Point,
    /// The stones that it would still need: along its chain if it holds one.
    pub own: u16,
    /// The stones that the opponent would still need, unless it has lost.
    pub opponent: Option<u16>,
    /// Lower is better.
    rank: (i32, i32, u32),
}

/// Chooses among `moves`, which are legal and at least one.
pub(super) fn decide(
    record: &Record<Hex>,
    moves: &[Move],
    stop: &mut StopCondition,
    rng: &mut SeededRng,
) -> Option<Decision> {
    let position = record.current();
    let seat = position.to_move;
    let allowed: CellSet = moves.iter().filter_map(|legal_move| legal_move.cell()).collect();
    let wins = position.winning_cells(seat) & allowed;
    let threats = position.winning_cells(!seat) & allowed;
    let blocks = wins.is_empty() && !threats.is_empty();

    let is_strong = |stone| is_worth_swapping(position, stone);
    if moves.contains(&Move::Swap)
        && (blocks || allowed.is_empty() || position.stones[!seat].points().any(is_strong))
    {
        return Some(Decision {
            position: *position,
            stage: StrategyStage::Swap,
            best: Move::Swap,
            blocks,
            weighed: Vec::new(),
        });
    }
    let invites_swap = position.invites_swap();
    let modest = allowed.points().filter(|&cell| invites_swap && !is_strong(cell)).collect();
    let allowed = [wins, threats, modest, allowed].into_iter().find(|cells| !cells.is_empty())?;

    let last_stone = record.moves().last().and_then(|last| last.cell());
    let turn =
        StageContext { position, seat, allowed, chain: held_chain(position, seat), last_stone };
    let (stage, cells) = (turn.finish())
        .or_else(|| turn.repair())
        .or_else(|| turn.shorten())
        .or_else(|| turn.build())
        .unwrap_or_else(|| turn.follow_route());
    let weighed = turn.weigh(stage, cells, stop, rng);
    let best = Move::Place(weighed.first()?.cell);
    Some(Decision { position: *position, stage, best, blocks, weighed })
}

/// A first stone is strong unless it is in the outer rings: two of them, or one on a small board.
fn is_worth_swapping(position: &Hex, stone: Point) -> bool {
    let side = position.size.rows;
    let rings = if side < 7 { 1 } else { 2 };
    [stone.column, stone.row].into_iter().all(|place| place >= rings && place + rings < side)
}

/// A stage that applies, and the cells that it would be content with.
type Offer = (StrategyStage, CellSet);

struct StageContext<'a> {
    position: &'a Hex,
    seat: Seat,
    allowed: CellSet,
    chain: Option<Vec<Bridge>>,
    /// The opponent's last move, if it is known.
    last_stone: Option<Point>,
}

impl StageContext<'_> {
    /// Stage 4: the opponent can no longer stop it, and nothing wins sooner.
    fn finish(&self) -> Option<Offer> {
        let forks = |&cell: &Point| {
            let next = self.after(cell);
            next.winning_cells(self.seat).len() > 1 && next.winning_cells(!self.seat).is_empty()
        };
        let solid = self.crossing(self.seat, Joins::Solid);
        match solid.missing()? {
            1 => self.offer(StrategyStage::Win, solid.useful_cells()),
            2 => self
                .offer(StrategyStage::Fork, solid.useful_cells().points().filter(forks).collect()),
            _ => None,
        }
    }

    /// Stage 2: a bridge matters if mending it gives a whole chain, or else if it lies on a
    /// cheapest way across. None matters while a whole chain stands without it.
    fn repair(&self) -> Option<Offer> {
        if self.chain.is_some() {
            return None;
        }
        let entered = self.entered_bridges();
        let chain_after = |cell| held_chain(&self.after(cell), self.seat).map(|chain| chain.len());
        let restoring = entered.iter().filter_map(|found| Some((chain_after(found.1)?, found)));
        let on_the_way = || {
            let useful = self.crossing(self.seat, Joins::Bridged).useful_cells();
            let is_fresh =
                |bridge: &Bridge| self.last_stone.is_none_or(|it| bridge.carrier.contains(&it));
            entered.iter().find(|(bridge, cell)| is_fresh(bridge) && useful.contains(*cell))
        };
        let shortest = restoring.min_by_key(|&(bridges, _)| bridges).map(|(_, found)| found);
        let &(bridge, cell) = shortest.or_else(on_the_way)?;
        self.offer(StrategyStage::Repair(bridge), cell.into())
    }

    /// Own bridges with an enemy stone in them, each with the cell that would mend it.
    fn entered_bridges(&self) -> Vec<(Bridge, Point)> {
        let Self { position, seat, .. } = *self;
        let mut entered: Vec<(Bridge, Point)> = Vec::new();
        let stones = position.stones[seat].points();
        for bridge in stones.flat_map(|stone| position.bridge_shapes(stone, seat)) {
            let [one, other] = bridge.carrier;
            for (taken, free) in [(one, other), (other, one)] {
                if position.stones[!seat].contains(taken)
                    && self.allowed.contains(free)
                    && position.needs(bridge, seat)
                    && entered.iter().all(|(known, _)| known.carrier != bridge.carrier)
                {
                    entered.push((bridge, free));
                }
            }
        }
        entered
    }

    /// Stage 3: filling a bridge saves one stone, and a short cut may save more.
    fn shorten(&self) -> Option<Offer> {
        let carriers = self.carriers()?;
        let short_cuts = self.crossing(self.seat, Joins::Solid).useful_cells();
        self.offer(StrategyStage::Shorten, carriers | short_cuts)
    }

    /// Stage 1: it builds for as long as it would finish a chain before the opponent.
    fn build(&self) -> Option<Offer> {
        let Self { position, seat, .. } = *self;
        let own = self.crossing(seat, Joins::Bridged);
        if own.missing()? > self.crossing(!seat, Joins::Bridged).missing()? {
            return None;
        }
        if position.stones[seat].is_empty() {
            return self.offer(StrategyStage::FirstStone, self.allowed);
        }
        let makes_bridge =
            |&cell: &Point| position.open_bridges(cell, seat).any(|it| position.holds(it.to, seat));
        self.offer(StrategyStage::Build, own.useful_cells().points().filter(makes_bridge).collect())
    }

    /// Stage 5: its route crosses every route of the opponent's, so it can always get in the way.
    fn follow_route(&self) -> Offer {
        let cells = route(self.position, self.seat).into_iter().collect();
        self.offer(StrategyStage::Route, cells).unwrap_or((StrategyStage::Route, self.allowed))
    }

    /// Ranks as many of the cells as the limits allow, and always one.
    fn weigh(
        &self,
        stage: StrategyStage,
        cells: CellSet,
        stop: &mut StopCondition,
        rng: &mut SeededRng,
    ) -> Vec<Weighed> {
        let carriers = self.carriers().unwrap_or_default();
        let mut cells: Vec<Point> = cells.points().collect();
        cells.sort_by_key(|&cell| (!carriers.contains(cell), self.position.remoteness(cell)));
        let mut weighed: Vec<Weighed> = (cells.into_iter().take(MOST_WEIGHED).enumerate())
            .take_while(|&(index, _)| stop.visit().is_ok() || index == 0)
            .map(|(_, cell)| self.weigh_cell(stage, cell))
            .collect();
        weighed.sort_by_key(|cell| cell.rank);
        let equals = (0..weighed.len()).take_while(|&at| weighed[at].rank == weighed[0].rank);
        if let Some(chosen) = rng.pick(&equals.collect::<Vec<_>>()) {
            weighed.swap(0, chosen);
        }
        weighed
    }

    fn weigh_cell(&self, stage: StrategyStage, cell: Point) -> Weighed {
        let next = self.after(cell);
        let missing = |seat, joins| Crossing { position: &next, seat, joins }.missing();
        let number = |stones: Option<u16>| i32::from(stones.unwrap_or(u16::MAX));
        let solid = missing(self.seat, Joins::Solid);
        let opponent = missing(!self.seat, Joins::Solid);
        let remoteness = self.position.remoteness(cell);
        let (own, rank) = if stage == StrategyStage::Shorten {
            let bridges = held_chain(&next, self.seat).map(|chain| chain.len() as u16);
            (bridges, (number(bridges), number(solid), remoteness))
        } else {
            let [own, other] = [self.seat, !self.seat].map(|seat| missing(seat, Joins::Bridged));
            (solid, (number(own) - number(other), number(solid) - number(opponent), remoteness))
        };
        Weighed { cell, own: own.or(solid).unwrap_or_default(), opponent, rank }
    }

    fn carriers(&self) -> Option<CellSet> {
        Some(self.chain.as_ref()?.iter().flat_map(|bridge| bridge.carrier).collect())
    }

    fn offer(&self, stage: StrategyStage, cells: CellSet) -> Option<Offer> {
        Some((stage, cells & self.allowed)).filter(|(_, cells)| !cells.is_empty())
    }

    fn crossing(&self, seat: Seat, joins: Joins) -> Crossing<'_> {
        Crossing { position: self.position, seat, joins }
    }

    fn after(&self, cell: Point) -> Hex {
        after(self.position, Move::Place(cell))
    }
}
