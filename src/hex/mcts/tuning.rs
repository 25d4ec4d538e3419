//! The parameters of the tree search.

#[derive(Clone, Copy, Debug)]
pub(in crate::hex) struct Tuning {
    /// PUCT's exploration constant: how strongly a move's prior draws visits to it.
    pub c_puct: f32,
    /// First play urgency (FPU) reduction: how far below its parent's value an untried move counts,
    /// once the moves that were tried hold all the prior.
    pub fpu_reduction: f32,
    /// The softmax temperature of the priors.
    pub temperature: f32,
    /// The share of the priors at the root that is spread evenly.
    pub root_spread: f32,
    /// A move this far behind the most visited one counts half in its parent's value.
    pub halving_gap: f32,
    /// A node gets H-search and inferior cell analysis after this many visits.
    pub h_search_visits: u32,
}

impl Tuning {
    pub const PLAY: Self = Self {
        c_puct: 0.6,
        fpu_reduction: 0.12,
        temperature: 1.1,
        root_spread: 0.03,
        halving_gap: 0.15,
        h_search_visits: 16,
    };
}
