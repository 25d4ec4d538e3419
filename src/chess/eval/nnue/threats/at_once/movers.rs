//! The attacks of eight pieces at once, worked out with no table in memory.

use crate::cpu::Lanes;

/// The squares whose rank and file, counted from h8, pass a test: for each of some numbers.
macro_rules! squares_where {
    ($count:literal, |$number:ident, $rank:ident, $file:ident| $test:expr) => {
        const {
            let (mut sets, mut step) = ([0; $count], 0usize);
            while step < 64 * sets.len() {
                let ($number, $rank, $file) = (step / 64, step / 8 % 8, step % 8);
                sets[$number] |= ($test as u64) << 63 >> (step % 64);
                step += 1;
            }
            sets
        }
    };
}

/// What a knight and a king would attack from h8, if the board wrapped round.
pub(super) const KNIGHT_JUMPS: u64 = around_h8([6, 10, 15, 17]);
pub(super) const KING_STEPS: u64 = around_h8([1, 7, 8, 9]);

const fn around_h8([a, b, c, d]: [u32; 4]) -> u64 {
    const fn both_ways(step: u32) -> u64 {
        (1u64 << 63).rotate_left(step) | (1u64 << 63).rotate_right(step)
    }
    both_ways(a) | both_ways(b) | both_ways(c) | both_ways(d)
}

/// One piece in each lane, or none.
#[derive(Clone, Copy)]
pub(super) struct Movers {
    squares: Lanes,
    /// The square's number counted from h8, since that takes one instruction. Its lowest three bits
    /// are the file, which is all that a table of eight reads.
    number: Lanes,
    rank: Lanes,
}

impl Movers {
    #[inline(always)]
    pub fn new(squares: Lanes) -> Self {
        let number = squares.leading_zeros();
        Self { squares, number, rank: number >> 3 }
    }

    /// What they attack as leapers, given each lane's pattern.
    #[inline(always)]
    pub fn leaps(self, patterns: [u64; 8]) -> Lanes {
        let files =
            self.number.look_up(squares_where!(8, |own, _rank, file| own.abs_diff(file) <= 2));
        let ranks =
            self.rank.look_up(squares_where!(8, |own, rank, _file| own.abs_diff(rank) <= 2));
        let wrapped = self.number.another(patterns).rotate_right(self.number);
        (wrapped & files & ranks).only_where(self.squares)
    }

    /// What they attack as bishops, along each diagonal.
    #[inline(always)]
    pub fn diagonals(self, occupied: Lanes) -> [Lanes; 2] {
        let file = self.number & 7;
        let rising = squares_where!(16, |own, rank, file| (16 + rank - file) % 16 == own);
        let falling = squares_where!(16, |own, rank, file| rank + file == own);
        [
            self.slide((self.rank - file).look_up_twice_as_many(rising), occupied),
            self.slide((self.rank + file).look_up_twice_as_many(falling), occupied),
        ]
    }

    /// What they attack as rooks, along the file and the rank.
    #[inline(always)]
    pub fn straights(self, occupied: Lanes) -> [Lanes; 2] {
        let file = self.number.look_up(squares_where!(8, |own, _rank, file| file == own));
        let rank = self.rank.look_up(squares_where!(8, |own, rank, _file| rank == own));
        [self.slide(file, occupied), self.slide(rank, occupied)]
    }

    /// Obstruction difference: the part of a line from the nearest piece below to the nearest above.
    #[inline(always)]
    fn slide(self, line: Lanes, occupied: Lanes) -> Lanes {
        let (line, below) = ((line & !self.squares).only_where(self.squares), self.squares - 1);
        let (lower, upper) = (line & occupied & below, line & occupied & !below);
        line & lower.highest_and_above() & (upper ^ (upper - 1))
    }
}
