//! Maximises the likelihood by Newton's method. Each step is solved by conjugate gradients, so the
//! work grows with the encounters and not with the square of the players.

use super::graph::Components;
use super::{ELO_PER_UNIT, Encounter};

/// The precision of a normal prior on the advantage, whose deviation is 1000 Elo. It only keeps
/// the fit finite where the games cannot tell the advantage.
pub(super) const ADVANTAGE_PRIOR: f64 = (ELO_PER_UNIT / 1000.0) * (ELO_PER_UNIT / 1000.0);
const MOST_NEWTON_STEPS: usize = 100;
const MOST_GRADIENT_STEPS: usize = 2000;
const MOST_HALVINGS: usize = 30;
/// The fit ends when no value moves by more than this, which is under a thousandth of an Elo.
const PRECISION: f64 = 1e-6;

/// The logistic function.
pub(super) fn expected_score(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

pub(super) struct Model<'a> {
    pub blocks: &'a Components,
    /// Those inside a block.
    pub encounters: Vec<Encounter>,
    /// Each player's strength, and last the advantage.
    pub values: Vec<f64>,
    /// By value, whether it is fitted. A block with no anchor holds its busiest player still.
    pub is_free: Vec<bool>,
    pub anchored_block: Option<usize>,
}

impl<'a> Model<'a> {
    pub fn new(
        blocks: &'a Components,
        encounters: &[Encounter],
        anchors: &[(usize, f64)],
        advantage: Option<f64>,
    ) -> Self {
        let is_inside = |encounter: &&Encounter| {
            let [first, second] = encounter.indices();
            blocks.of[first] == blocks.of[second]
        };
        let encounters: Vec<Encounter> = encounters.iter().filter(is_inside).copied().collect();
        let players = blocks.of.len();
        let mut games = vec![0.0; players];
        for encounter in &encounters {
            encounter.indices().into_iter().for_each(|player| games[player] += encounter.games());
        }
        let anchored_block = anchors.first().map(|&(player, _)| blocks.of[player]);
        let mut busiest: Vec<Option<usize>> = vec![None; blocks.sizes.len()];
        let (mut values, mut is_free) = (vec![0.0; players + 1], vec![true; players + 1]);
        for (player, &block) in blocks.of.iter().enumerate() {
            if Some(block) == anchored_block {
                values[player] = anchors[0].1 / ELO_PER_UNIT;
            } else if busiest[block].is_none_or(|other| games[other] < games[player]) {
                busiest[block] = Some(player);
            }
        }
        let still = busiest.into_iter().flatten().map(|player| (player, 0.0));
        let given = anchors.iter().copied().chain(advantage.map(|elo| (players, elo)));
        for (index, elo) in still.chain(given) {
            (values[index], is_free[index]) = (elo / ELO_PER_UNIT, false);
        }
        Self { blocks, encounters, values, is_free, anchored_block }
    }

    pub fn players(&self) -> usize {
        self.blocks.of.len()
    }

    pub fn advantage(&self) -> f64 {
        self.values[self.players()]
    }

    /// The strengths, with a mean of zero in each block that has no anchor.
    pub fn centred_strengths(&self) -> Vec<f64> {
        let Components { of, sizes } = self.blocks;
        let mut means = vec![0.0; sizes.len()];
        for (value, &block) in self.values.iter().zip(of) {
            if Some(block) != self.anchored_block {
                means[block] += value / sizes[block] as f64;
            }
        }
        self.values.iter().zip(of).map(|(value, &block)| value - means[block]).collect()
    }

    /// The first player's expected score.
    pub fn expectation(&self, encounter: &Encounter) -> f64 {
        expected_score(lead(&self.values, encounter))
    }

    /// By encounter, the Fisher information about its lead.
    pub fn weights(&self) -> Vec<f64> {
        let weight = |encounter: &Encounter| {
            let expected = self.expectation(encounter);
            encounter.games() * (expected * (1.0 - expected)).max(1e-12)
        };
        self.encounters.iter().map(weight).collect()
    }

    /// By value, the sum of an amount for each encounter that the value takes part in.
    pub fn totals(&self, amounts: impl IntoIterator<Item = f64>) -> Vec<f64> {
        let mut totals = vec![0.0; self.values.len()];
        for (encounter, amount) in self.encounters.iter().zip(amounts) {
            let [first, second] = encounter.indices();
            [first, second, self.players()].into_iter().for_each(|index| totals[index] += amount);
        }
        totals
    }

    pub fn maximise(&mut self) {
        let mut likelihood = self.log_likelihood(&self.values);
        for _ in 0..MOST_NEWTON_STEPS {
            let step = self.newton_step();
            let longest = step.iter().fold(0.0, |longest, part| part.abs().max(longest));
            // Far from the peak the curvature is small, and a whole step would overshoot.
            let shares = std::iter::successors(Some((4.0 / longest).min(1.0)), |it| Some(it / 2.0));
            let better = shares.take(MOST_HALVINGS).find_map(|share| {
                let moved = self.values.iter().zip(&step).map(|(value, part)| value + share * part);
                let values: Vec<f64> = moved.collect();
                let reached = self.log_likelihood(&values);
                (reached >= likelihood * (1.0 + 1e-12)).then_some((values, reached))
            });
            let Some(better) = better else { return };
            (self.values, likelihood) = better;
            if longest < PRECISION {
                return;
            }
        }
    }

    fn log_likelihood(&self, values: &[f64]) -> f64 {
        let term = |encounter: &Encounter| {
            let lead = lead(values, encounter);
            let softplus = lead.max(0.0) + (-lead.abs()).exp().ln_1p();
            encounter.points() * lead - encounter.games() * softplus
        };
        let prior = ADVANTAGE_PRIOR * values[self.players()].powi(2) / 2.0;
        self.encounters.iter().map(term).sum::<f64>() - prior
    }

    /// Adds each encounter's amount to the free values of its lead, and `prior` to the advantage.
    fn spread(&self, amounts: impl Iterator<Item = f64>, prior: f64) -> Vec<f64> {
        let (mut sums, mut total) = (vec![0.0; self.values.len()], prior);
        for (encounter, amount) in self.encounters.iter().zip(amounts) {
            let [first, second] = encounter.indices();
            sums[first] += amount;
            sums[second] -= amount;
            total += amount;
        }
        sums[self.players()] = total;
        sums.iter_mut().zip(&self.is_free).filter(|(_, free)| !**free).for_each(|it| *it.0 = 0.0);
        sums
    }

    /// Conjugate gradients, with the diagonal as the preconditioner.
    fn newton_step(&self) -> Vec<f64> {
        let (weights, last) = (self.weights(), self.players());
        let surprises =
            self.encounters.iter().map(|it| it.points() - it.games() * self.expectation(it));
        let mut residual = self.spread(surprises, -ADVANTAGE_PRIOR * self.advantage());
        let diagonal = self.totals(weights.iter().copied());
        let scaled = |residual: &[f64]| -> Vec<f64> {
            residual.iter().zip(&diagonal).map(|(part, by)| part / (by + 1e-9)).collect()
        };
        let (mut step, mut direction) = (vec![0.0; residual.len()], scaled(&residual));
        let mut size = dot(&residual, &direction);
        let enough = size * 1e-6;
        for _ in 0..MOST_GRADIENT_STEPS {
            if size <= enough {
                break;
            }
            let pulls = self.encounters.iter().zip(&weights);
            let pulls = pulls.map(|(encounter, weight)| weight * lead(&direction, encounter));
            let curvature = self.spread(pulls, ADVANTAGE_PRIOR * direction[last]);
            let length = size / dot(&direction, &curvature);
            step.iter_mut().zip(&direction).for_each(|(part, by)| *part += length * by);
            residual.iter_mut().zip(curvature).for_each(|(part, by)| *part -= length * by);
            let fresh = scaled(&residual);
            let earlier = std::mem::replace(&mut size, dot(&residual, &fresh));
            direction
                .iter_mut()
                .zip(fresh)
                .for_each(|(part, by)| *part = by + size / earlier * *part);
        }
        step
    }
}

fn lead(values: &[f64], encounter: &Encounter) -> f64 {
    let [first, second] = encounter.indices();
    values[first] - values[second] + values[values.len() - 1]
}

/// Four sums side by side, which the compiler may not choose by itself for floats.
pub(super) fn dot(one: &[f64], other: &[f64]) -> f64 {
    let ((one, one_rest), (other, other_rest)) = (one.as_chunks::<4>(), other.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (one, other) in one.iter().zip(other) {
        (0..4).for_each(|lane| sums[lane] += one[lane] * other[lane]);
    }
    sums.iter().sum::<f64>() + one_rest.iter().zip(other_rest).map(|(x, y)| x * y).sum::<f64>()
}
