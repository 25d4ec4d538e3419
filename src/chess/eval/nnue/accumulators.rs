//! The accumulator stack, with lazy incremental updates.

use std::sync::Arc;

use super::refresh::{Layout, RefreshEntry};
use super::{Network, Perspective, Pieces, Threats};
use crate::chess::board::{Change, Color, Piece, Placement, Position, Role, SideEffect, Square};
use crate::cpu::{Baseline, Cpu, Shorts};

/// The root, and more plies beyond it than a search goes.
const LEVELS: usize = 257;

/// One position of the line that is being searched.
#[derive(Clone, Copy)]
struct Level {
    /// The move that led here.
    change: Change,
    /// By colour. Known only once the level is summed.
    perspectives: [Perspective; 2],
}

/// One thread's accumulators for each position from the root to the current one.
///
/// Many positions are never evaluated, so a move is only noted, and summed when it is needed.
#[derive(Clone)]
pub(crate) struct Accumulators {
    network: Arc<Network>,
    levels: Box<[Level; LEVELS]>,
    /// For each level, White's accumulator and then Black's.
    sums: Box<[Shorts]>,
    current: usize,
    /// The last level whose sums are right. So are those of every level before it.
    summed: usize,
    /// By colour, and by [`Perspective::index`].
    refresh_table: [Vec<RefreshEntry>; 2],
    /// Those of the position that is being evaluated.
    threats: Box<Threats>,
}

impl Accumulators {
    /// Accumulators for the starting position.
    pub fn new(network: Arc<Network>) -> Self {
        let nowhere = Placement { piece: Piece::WhitePawn, square: Square::A1 };
        let change = Change { left: nowhere, arrived: nowhere, side_effect: SideEffect::None };
        let entries = vec![RefreshEntry::empty_board(&network); 2 * network.shape().king_buckets()];
        let mut accumulators = Self {
            levels: Box::new([Level { change, perspectives: [Perspective::default(); 2] }; LEVELS]),
            sums: vec![Shorts::ZERO; LEVELS * 2 * network.shape().lines()].into(),
            current: 0,
            summed: 0,
            refresh_table: [entries.clone(), entries],
            threats: Box::new(Threats::NONE),
            network,
        };
        accumulators.reset(&Position::start());
        accumulators
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    pub fn reset(&mut self, root: &Position) {
        (self.current, self.summed) = (0, 0);
        for side in Color::ALL {
            let perspective = Perspective::of(self.network.shape(), root, side);
            self.refresh(Baseline, side, perspective, root);
        }
    }

    #[inline(always)]
    pub fn push(&mut self, change: Change) {
        self.current += 1;
        self.levels[self.current].change = change;
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.current -= 1;
        self.summed = self.summed.min(self.current);
    }

    /// The worth of `position`, which the pushed moves must lead to, to its side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, position: &Position) -> i32 {
        cpu.enter(
            #[inline(always)]
            // The usual widths get loops of a known length, which the compiler unrolls.
            || match self.network.shape().lines() {
                8 => self.catch_up_and_evaluate(cpu, position, 8),
                16 => self.catch_up_and_evaluate(cpu, position, 16),
                lines => self.catch_up_and_evaluate(cpu, position, lines),
            },
        )
    }

    #[inline(always)]
    fn catch_up_and_evaluate(&mut self, cpu: impl Cpu, position: &Position, lines: usize) -> i32 {
        while self.summed < self.current {
            self.sum_next_level(cpu, position, lines);
        }
        if self.network.shape().has_threats() {
            self.threats.find(cpu, &Pieces::of(position));
        }
        let (us, pieces) = (position.side_to_move(), position.occupied().count() as usize);
        let ours = &self.sums[start(self.current, us, lines)..][..lines];
        let theirs = &self.sums[start(self.current, !us, lines)..][..lines];
        self.network.output(cpu, us, [ours, theirs], &self.threats, pieces, lines)
    }

    #[inline(always)]
    fn sum_next_level(&mut self, cpu: impl Cpu, position: &Position, lines: usize) {
        let perspectives = self.levels[self.summed].perspectives;
        self.summed += 1;
        self.levels[self.summed].perspectives = perspectives;
        let Change { left, arrived, side_effect } = self.levels[self.summed].change;
        match side_effect {
            SideEffect::None => self.update(cpu, perspectives, [arrived], [left], lines),
            SideEffect::Captured(victim) => {
                self.update(cpu, perspectives, [arrived], [left, victim], lines)
            }
            SideEffect::RookCastled { left: rook_left, arrived: rook_arrived } => {
                self.update(cpu, perspectives, [arrived, rook_arrived], [left, rook_left], lines);
            }
        }
        if left.piece.role() == Role::King {
            let side = left.piece.color();
            let perspective = Perspective::new(self.network.shape(), side, arrived.square);
            if perspective != perspectives[side] {
                self.refresh(cpu, side, perspective, position);
            }
        }
    }

    /// Makes both accumulators of the level `summed` from those of the level before.
    #[inline(always)]
    fn update<const ADDED: usize, const REMOVED: usize>(
        &mut self,
        cpu: impl Cpu,
        perspectives: [Perspective; 2],
        added: [Placement; ADDED],
        removed: [Placement; REMOVED],
        lines: usize,
    ) {
        let both_levels =
            &mut self.sums[start(self.summed - 1, Color::White, lines)..][..4 * lines];
        let (before, after) = both_levels.split_at_mut(2 * lines);
        for side in 0..2 {
            let added = rows(&self.network, perspectives[side], added, lines);
            let removed = rows(&self.network, perspectives[side], removed, lines);
            let before = &before[side * lines..][..lines];
            let after = &mut after[side * lines..][..lines];
            for line in 0..lines {
                let mut sum = before[line];
                for row in &added {
                    sum = cpu.add_shorts(sum, row[line]);
                }
                for row in &removed {
                    sum = cpu.subtract_shorts(sum, row[line]);
                }
                after[line] = sum;
            }
        }
    }

    /// Gives `side` a new perspective at the level `summed`. `position` is that of the current level.
    #[inline(never)]
    fn refresh(
        &mut self,
        cpu: impl Cpu,
        side: Color,
        perspective: Perspective,
        position: &Position,
    ) {
        cpu.enter(
            #[inline(always)]
            || {
                let mut layout = Layout::of(position);
                for level in self.levels[self.summed + 1..=self.current].iter().rev() {
                    layout.take_back(level.change);
                }
                let entry = &mut self.refresh_table[side][perspective.index()];
                let sums = entry.refresh(cpu, &self.network, perspective, &layout);
                self.sums[start(self.summed, side, sums.len())..][..sums.len()]
                    .copy_from_slice(sums);
                self.levels[self.summed].perspectives[side] = perspective;
            },
        );
    }
}

/// Where an accumulator begins among the sums.
#[inline(always)]
fn start(level: usize, side: Color, lines: usize) -> usize {
    (2 * level + side as usize) * lines
}

#[inline(always)]
fn rows<const COUNT: usize>(
    network: &Network,
    perspective: Perspective,
    placements: [Placement; COUNT],
    lines: usize,
) -> [&[Shorts]; COUNT] {
    let mut rows: [&[Shorts]; COUNT] = [&[]; COUNT];
    for index in 0..COUNT {
        rows[index] = network.row(perspective.see(placements[index]), lines);
    }
    rows
}
