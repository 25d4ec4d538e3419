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
/// A move's current is multiplied by this power of one more than the zones that it leads towards.
const LEAD_POWER: f32 = 0.4;

/// The proof number of a position that has not been examined. It is not one, so as to allow parts.
pub(super) const UNIT: u64 = 16;

/// A position's likeliest moves, best first.
#[derive(Clone, Copy)]
pub(super) struct Order {
    cells: [u16; RANKED],
    /// The logarithm of the best move's current over each one's, times [`UNIT`].
    gaps: [u8; RANKED],
}

impl Order {
    /// The best of `cells`, and how much harder than usual it should be to prove that it wins.
    pub fn best_of<const W: usize>(&self, cells: Bits<W>) -> Option<(Cell, u64)> {
        let rank = self.cells.iter().position(|&cell| cells.contains(cell.into()));
        let cell = rank.map_or(cells.first(), |rank| Some(self.cells[rank].into()))?;
        Some((cell, self.gaps[rank.unwrap_or(RANKED - 1)].into()))
    }
}

/// Memory that is kept from one ranking to the next.
#[derive(Default)]
pub(super) struct ResistanceRanker {
    junctions: Vec<Junction>,
    wires: Vec<u16>,
    voltages: Vec<f32>,
    scores: Vec<f32>,
    moves: Vec<(Cell, f32)>,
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
    /// Ranks the `candidates` of the position in which `analyst` has just found no win. `leads`
    /// counts the known wins that each cell leads towards.
    pub fn rank<const W: usize>(
        &mut self,
        analyst: &SizedAnalyst<W>,
        mover: Seat,
        candidates: Bits<W>,
        leads: &[u16],
    ) -> Order {
        self.moves.clear();
        candidates.cells().for_each(|cell| self.moves.push((cell, 0.0)));
        if self.moves.len() > 1 {
            self.scores.clear();
            self.scores.resize(analyst.layout.cells, 0.0);
            for (seat, weight) in [(mover, 1.0), (!mover, DEFENCE)] {
                self.wire(analyst, seat);
                self.settle();
                self.add_currents(candidates, weight);
            }
            for (cell, score) in &mut self.moves {
                *score = (self.scores[*cell].max(0.0) + 0.01).ln()
                    + LEAD_POWER * f32::from(leads[*cell]).ln_1p();
            }
            self.moves.sort_unstable_by(|one, other| other.1.total_cmp(&one.1));
        }
        let mut order = Order { cells: [0; _], gaps: [0; _] };
        for rank in 0..RANKED {
            let (cell, score) = self.moves[rank.min(self.moves.len() - 1)];
            order.cells[rank] = cell as u16;
            order.gaps[rank] = (UNIT as f32 * (self.moves[0].1 - score)) as u8;
        }
        order
    }

    fn wire<const W: usize>(&mut self, analyst: &SizedAnalyst<W>, seat: Seat) {
        let SizedAnalyst { layout, graph, connections } = analyst;
        let (side, reach) = (&graph.sides[seat], connections[seat].reach);
        self.junctions.clear();
        self.wires.clear();
        self.voltages.resize(layout.cells, 0.0);
        for cell in graph.empty.cells() {
            let mut neighbours = side.around[cell].without(cell) & graph.empty;
            let mut conductance = |edge: usize| {
                if side.shores[edge].contains(cell) {
                    neighbours -= side.shores[edge];
                    SHORE
                } else if reach[edge].contains(cell) {
                    REACH
                } else {
                    0.0
                }
            };
            let edges = [conductance(0), conductance(1)];
            let start = self.wires.len();
            for other in neighbours.cells() {
                self.wires.push(other as u16);
            }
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
                let mut pull = 0.0;
                for &other in &self.wires[junction.wires.clone()] {
                    pull += self.voltages[usize::from(other)];
                }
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
