//! Move ordering by the electrical resistance model: each side's graph is a circuit, and a move
//! ranks by the current through it.

use crate::game::Seat;
use crate::hex::knowledge::{Bits, Cell, SizedAnalyst};

/// How many of a position's moves are ranked. Any others follow in the board's order.
const RANKED: usize = 20;
/// The weight of the opponent's circuit against the mover's.
const DEFENCE: f32 = 1.5;
/// The conductance to an edge from a cell beside it. Between cells it is 1.
const SHORE: f32 = 1.0;
/// The same from a cell that has a full connection to the edge.
const REACH: f32 = 0.6;
/// How far each voltage is moved past its balance, which makes the circuit settle sooner.
const OVER_RELAXATION: f32 = 1.4;
const ROUNDS: usize = 5;

/// A position's likeliest moves, best first.
#[derive(Clone, Copy)]
pub(super) struct Order([u16; RANKED]);

impl Order {
    /// The best of `cells`.
    pub fn best_of<const W: usize>(&self, cells: Bits<W>) -> Option<Cell> {
        self.0.iter().map(|&cell| Cell::from(cell)).find(|&it| cells.contains(it)).or(cells.first())
    }
}

/// Memory that is kept from one ranking to the next.
#[derive(Default)]
pub(super) struct ResistanceRanker {
    junctions: Vec<Junction>,
    wires: Vec<u16>,
    voltages: Vec<f32>,
    scores: Vec<f32>,
    moves: Vec<Cell>,
}

/// An empty cell in one side's circuit.
struct Junction {
    cell: Cell,
    /// Where its neighbours are in `wires`.
    wires: std::ops::Range<usize>,
    /// The conductance to each edge.
    edges: [f32; 2],
    /// One over all its conductances.
    share: f32,
}

impl ResistanceRanker {
    /// Ranks the `candidates` of the position that `analyst` has just found open.
    pub fn rank<const W: usize>(
        &mut self,
        analyst: &SizedAnalyst<W>,
        mover: Seat,
        candidates: Bits<W>,
    ) -> Order {
        self.moves.clear();
        self.moves.extend(candidates.cells());
        if self.moves.len() > 1 {
            self.scores.clear();
            self.scores.resize(analyst.layout.cells, 0.0);
            for (seat, weight) in [(mover, 1.0), (!mover, DEFENCE)] {
                self.wire(analyst, seat);
                self.settle();
                self.add_currents(candidates, weight);
            }
            let scores = &self.scores;
            self.moves.sort_unstable_by(|&one, &other| scores[other].total_cmp(&scores[one]));
        }
        Order(std::array::from_fn(|rank| self.moves[rank.min(self.moves.len() - 1)] as u16))
    }

    fn wire<const W: usize>(&mut self, analyst: &SizedAnalyst<W>, seat: Seat) {
        let SizedAnalyst { layout, graph, connections } = analyst;
        let (side, reach) = (&graph.sides[seat], connections[seat].reach);
        self.junctions.clear();
        self.wires.clear();
        self.voltages.resize(layout.cells, 0.0);
        for cell in graph.empty.cells() {
            let mut neighbours = side.around[cell].without(cell) & graph.empty;
            let edges = [0, 1].map(|edge| {
                if side.shores[edge].contains(cell) {
                    neighbours -= side.shores[edge];
                    SHORE
                } else if reach[edge].contains(cell) {
                    REACH
                } else {
                    0.0
                }
            });
            let start = self.wires.len();
            self.wires.extend(neighbours.cells().map(|other| other as u16));
            let wires = start..self.wires.len();
            let share = 1.0 / (wires.len() as f32 + edges[0] + edges[1]).max(1.0);
            self.junctions.push(Junction { cell, wires, edges, share });
            let (point, size) = (layout.point(cell), layout.size);
            let (across, width) = if seat == Seat::First {
                (point.row, size.rows)
            } else {
                (point.column, size.columns)
            };
            self.voltages[cell] = (f32::from(across) + 0.5) / f32::from(width);
        }
    }

    /// Successive over-relaxation (SOR), with the near edge at 0 volts and the far one at 1.
    fn settle(&mut self) {
        for _ in 0..ROUNDS {
            for junction in &self.junctions {
                let neighbours = self.wires[junction.wires.clone()].iter();
                let pull: f32 = neighbours.map(|&other| self.voltages[usize::from(other)]).sum();
                let voltage = &mut self.voltages[junction.cell];
                *voltage +=
                    OVER_RELAXATION * ((pull + junction.edges[1]) * junction.share - *voltage);
            }
        }
    }

    fn add_currents<const W: usize>(&mut self, candidates: Bits<W>, weight: f32) {
        for junction in self.junctions.iter().filter(|junction| candidates.contains(junction.cell))
        {
            let voltage = self.voltages[junction.cell];
            let neighbours = self.wires[junction.wires.clone()].iter();
            let through_cells: f32 =
                neighbours.map(|&other| (self.voltages[usize::from(other)] - voltage).abs()).sum();
            let through_edges = junction.edges[0] * voltage + junction.edges[1] * (1.0 - voltage);
            self.scores[junction.cell] += weight * (through_cells + through_edges);
        }
    }
}
