//! Convolution over a cell and its six neighbours.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::cpu::{Cpu, Floats};
use crate::game::{Seat, Size};
use crate::grid::Point;
use crate::hex::cells::CellSet;

/// How many numbers the network keeps for each cell.
pub(in crate::hex) const CHANNELS: usize = 32;
/// The neighbours, and the cell itself. Reading them backwards turns them half round.
pub(in crate::hex) const TAPS: usize = 7;
/// The most cells that are worked on at once.
const TILE: usize = 12;

/// One number for each channel.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub(in crate::hex) struct Channels([Floats; CHANNELS / Floats::LANES]);

impl Channels {
    pub const ZERO: Self = Self([Floats::ZERO; _]);

    #[inline(always)]
    pub fn values(&self) -> &[f32; CHANNELS] {
        bytemuck::cast_ref(self)
    }

    #[inline(always)]
    pub fn values_mut(&mut self) -> &mut [f32; CHANNELS] {
        bytemuck::cast_mut(self)
    }

    #[inline(always)]
    pub fn add(&mut self, cpu: impl Cpu, other: &Self) {
        for line in 0..self.0.len() {
            self.0[line] = cpu.add(self.0[line], other.0[line]);
        }
    }

    #[inline(always)]
    pub fn add_scaled(&mut self, cpu: impl Cpu, other: &Self, scale: f32) {
        for line in 0..self.0.len() {
            self.0[line] = cpu.multiply_add(other.0[line], Floats::splat(scale), self.0[line]);
        }
    }

    #[inline(always)]
    pub fn dot(&self, cpu: impl Cpu, other: &Self) -> f32 {
        let mut sum = Floats::ZERO;
        for line in 0..self.0.len() {
            sum = cpu.multiply_add(self.0[line], other.0[line], sum);
        }
        cpu.float_total(sum)
    }

    /// ReLU.
    #[inline(always)]
    pub fn rectified(mut self, cpu: impl Cpu) -> Self {
        for line in &mut self.0 {
            *line = cpu.clip(*line, 0.0, f32::MAX);
        }
        self
    }
}

/// How a board lies in a *plane*, a slice with the channels of each cell. The board is transposed
/// when White is to move, and has zeros all round it, so that a neighbour is a fixed offset away.
#[derive(Clone)]
pub(in crate::hex) struct Frame {
    /// As the mover sees it.
    pub(super) size: Size,
    pub(super) board: CellSet,
    is_transposed: bool,
}

impl Frame {
    pub fn new(size: Size, mover: Seat) -> Self {
        let is_transposed = mover == Seat::Second;
        let transposed = Size { columns: size.rows, rows: size.columns };
        let board = CellSet::whole_board(size);
        Self { size: if is_transposed { transposed } else { size }, board, is_transposed }
    }

    #[inline(always)]
    pub(super) fn as_seen(&self, point: Point) -> Point {
        if self.is_transposed { point.transposed() } else { point }
    }

    #[inline(always)]
    pub fn place(&self, point: Point) -> usize {
        let Point { column, row } = self.as_seen(point);
        (usize::from(row) + 1) * self.stride() + usize::from(column)
    }

    /// From the first cell to the last.
    #[inline(always)]
    pub fn span(&self) -> Range<usize> {
        self.stride()..(usize::from(self.size.rows) + 1) * self.stride() - 1
    }

    pub fn plane_length(&self) -> usize {
        self.span().end + TILE + self.stride()
    }

    #[inline(always)]
    pub fn offsets(&self) -> [isize; TAPS] {
        let stride = self.stride() as isize;
        [-stride, 1 - stride, -1, 0, 1, stride - 1, stride]
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        usize::from(self.size.columns) + 1
    }
}

/// The weights of one convolution.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::hex) struct Kernel {
    /// What each channel of each tap adds to the output.
    pub weights: [[Channels; CHANNELS]; TAPS],
    pub bias: Channels,
}

impl Kernel {
    /// Writes the convolution of one plane to another.
    pub fn apply<C: Cpu>(
        &self,
        cpu: C,
        frame: &Frame,
        input: &[Channels],
        output: &mut [Channels],
    ) {
        cpu.enter(
            #[inline(always)]
            || match C::HAS_ROOM {
                true => self.apply_by_tiles::<TILE>(cpu, frame, input, output),
                false => self.apply_by_tiles::<3>(cpu, frame, input, output),
            },
        );
        // The tiles ran over the gaps between the rows, and past the end.
        let gaps = output.iter_mut().skip(frame.stride() - 1).step_by(frame.stride());
        gaps.for_each(|gap| *gap = Channels::ZERO);
        output[frame.span().end..].fill(Channels::ZERO);
    }

    /// The sums of a tile stay in registers, so that each weight loaded serves all its cells.
    #[inline(always)]
    fn apply_by_tiles<const CELLS: usize>(
        &self,
        cpu: impl Cpu,
        frame: &Frame,
        input: &[Channels],
        output: &mut [Channels],
    ) {
        for start in frame.span().step_by(CELLS) {
            let mut sums = [self.bias; CELLS];
            for (weights, offset) in self.weights.iter().zip(frame.offsets()) {
                let window = &input[start.wrapping_add_signed(offset)..][..CELLS];
                for (channel, weights) in weights.iter().enumerate() {
                    for cell in 0..CELLS {
                        sums[cell].add_scaled(cpu, weights, window[cell].values()[channel]);
                    }
                }
            }
            output[start..][..CELLS].copy_from_slice(&sums);
        }
    }
}
