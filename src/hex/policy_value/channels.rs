//! What the network keeps for one cell, in floats.

use bytemuck::{Pod, Zeroable};

use crate::cpu::{Cpu, Floats};

/// How many numbers the network keeps for each cell.
pub(in crate::hex) const CHANNELS: usize = 32;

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
        cpu.float_total(self.add_products(cpu, other, Floats::ZERO))
    }

    /// Adds a dot product to a sum that is still spread over a line.
    #[inline(always)]
    pub fn add_products(&self, cpu: impl Cpu, other: &Self, mut sum: Floats) -> Floats {
        for line in 0..self.0.len() {
            sum = cpu.multiply_add(self.0[line], other.0[line], sum);
        }
        sum
    }
}
