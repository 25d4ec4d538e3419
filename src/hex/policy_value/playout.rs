//! Playouts (rollouts): fill the board by the pattern policy, and see who wins.

use std::hint::black_box;

use fastrand::Rng;
use once_cell::sync::Lazy;

use super::Board;
use super::patterns::{Centre, OPTIONS, Policy, REPLIES, STEPS_PER_UNIT};
use crate::game::Seat;
use crate::hex::cells::Cell;

const NOISE_STARTS: usize = 2048;

/// The Gumbel-max trick: adding Gumbel noise to each logit and taking the largest samples the
/// softmax, with no branch and no running sum.
static NOISE: Lazy<[i16; NOISE_STARTS + OPTIONS]> = Lazy::new(|| {
    let mut noise = std::array::from_fn(|rank| {
        let quantile = (rank as f32 + 0.5) / (NOISE_STARTS + OPTIONS) as f32;
        (-(-quantile.ln()).ln() * STEPS_PER_UNIT) as i16
    });
    Rng::with_seed(0).shuffle(&mut noise);
    noise
});

/// One of the moves weighed at a turn.
#[derive(Clone, Copy)]
pub(in crate::hex) struct Candidate {
    /// Which of the options it is.
    pub option: usize,
    pub cell: Cell,
}

/// The random numbers of one turn.
#[derive(Clone, Copy)]
pub(in crate::hex) struct RandomBits {
    /// Twelve bits for each of the options that are drawn at random.
    cells: u64,
    noise: &'static [i16],
}

impl RandomBits {
    #[inline(always)]
    pub fn new(random: &mut Rng) -> Self {
        let cells = random.u64(..);
        Self { cells, noise: &NOISE[(cells >> 48) as usize % NOISE_STARTS..][..OPTIONS] }
    }

    /// Another draw among the same options.
    pub fn again(self, random: &mut Rng) -> Self {
        Self { cells: self.cells, ..Self::new(random) }
    }
}

impl Board {
    /// Fills the board and returns the winner. A chain cannot be broken once it is made, so there
    /// is no need to look for one until the end.
    #[inline(never)]
    pub fn play_out(&mut self, policy: &Policy, random: &mut Rng) -> Seat {
        while self.empty_count > 0 {
            self.play(self.draw(policy, RandomBits::new(random)).cell);
        }
        self.winner()
    }

    /// Picks a move by its weight. There must be an empty cell.
    #[inline(always)]
    pub fn draw(&self, policy: &Policy, bits: RandomBits) -> Candidate {
        // A loop over these is not unrolled, and left to itself the compiler gathers them into
        // vectors. Either takes twice as long, since each move has to wait for the last.
        macro_rules! best {
            ($option:literal) => {
                black_box(self.noisy_logit(policy, bits, $option))
            };
            (($left:tt $right:tt)) => {
                best!($left).max(best!($right))
            };
        }
        let best = best!(((((0 1) (2 3)) ((4 5) (6 7))) (((8 9) (10 11)) ((12 13) (14 15)))));
        Candidate {
            option: best as usize / Cell::COUNT % OPTIONS,
            cell: Cell::wrapping(best as usize),
        }
    }

    /// An option's score and noise, with the option and its cell in the low bits.
    #[inline(always)]
    fn noisy_logit(&self, policy: &Policy, bits: RandomBits, option: usize) -> i64 {
        let cell = if option < REPLIES.len() {
            self.situation.last.step(REPLIES[option])
        } else {
            let fraction = (bits.cells >> (12 * (option - REPLIES.len()))) as usize % (1 << 12);
            self.empties[((fraction * self.empty_count) >> 12) % Cell::COUNT]
        };
        let score = self.score(policy, Candidate { option, cell }) + i64::from(bits.noise[option]);
        score * (OPTIONS * Cell::COUNT) as i64 + (option * Cell::COUNT + cell.index()) as i64
    }

    /// A move's logit, in fixed point.
    #[inline(always)]
    pub fn score(&self, policy: &Policy, Candidate { option, cell }: Candidate) -> i64 {
        let mover = self.situation.to_move;
        i64::from(policy.weights(mover, Centre::LastStone, self.last_ring)[option])
            + i64::from(policy.weights(mover, Centre::Option, self.rings[cell.index()])[option])
    }

    /// The entries of the [`Policy`] that make up that score.
    pub fn entries(&self, Candidate { option, cell }: Candidate) -> [usize; 2] {
        let (mover, ring) = (self.situation.to_move, self.rings[cell.index()]);
        [
            Policy::entry(mover, Centre::LastStone, self.last_ring, option),
            Policy::entry(mover, Centre::Option, ring, option),
        ]
    }
}
