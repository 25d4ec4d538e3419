//! Adam, with L2 regularisation towards the starting weights.

use super::example::Pair;
use crate::chess::eval::classical::{Term, WEIGHT_COUNT};
use crate::training::Adam;

const ADAM: Adam = Adam { square_decay: 0.999, epsilon: 1e-12 };
/// The L2 penalty on a weight's distance from its start, against the summed squared error of all
/// positions. It keeps a weight that few positions use from overfitting them.
const RESTRAINT: f32 = 2e-3;
/// Large grids are regularised more. A piece stays on its square for much of a game, so their
/// cells could otherwise tell the games apart and memorise their results.
const LARGE_GRID_RESTRAINT: f32 = 4.0 * RESTRAINT;
const LARGE_GRID_CELLS: usize = 28;

pub(super) struct Descent {
    start: Vec<Pair>,
    /// Each slot's L2 penalty, against the mean error.
    restraints: Vec<f32>,
    /// The slots that may change.
    pub free: Vec<usize>,
    momentum: Vec<Pair>,
    mean_square: Vec<Pair>,
    steps: u64,
}

impl Descent {
    pub fn new(start: &[Pair], examples: usize) -> Self {
        let fitted = Term::ALL.iter().filter(|term| term.is_fitted());
        let restraints = |term: &Term| {
            let is_large = term.slots().len() >= LARGE_GRID_CELLS;
            let restraint = if is_large { LARGE_GRID_RESTRAINT } else { RESTRAINT };
            term.slots().map(move |_| restraint / examples as f32)
        };
        Self {
            start: start.to_vec(),
            restraints: Term::ALL.iter().flat_map(restraints).collect(),
            free: fitted.flat_map(|term| term.slots()).collect(),
            momentum: vec![[0.0; 2]; WEIGHT_COUNT],
            mean_square: vec![[0.0; 2]; WEIGHT_COUNT],
            steps: 0,
        }
    }

    /// One Adam step, which moves each free weight by at most about `rate`.
    pub fn step(&mut self, weights: &mut [Pair], gradient: &[Pair], rate: f32) {
        self.steps += 1;
        let step = ADAM.step(self.steps, rate);
        for (slot, half) in self.free.iter().flat_map(|&slot| [(slot, 0), (slot, 1)]) {
            let weight = &mut weights[slot][half];
            let pull = 2.0 * self.restraints[slot] * (*weight - self.start[slot][half]);
            let slope = gradient[slot][half] + pull;
            let (momentum, square) =
                (&mut self.momentum[slot][half], &mut self.mean_square[slot][half]);
            *weight -= step.advance(slope, momentum, square);
        }
    }
}
