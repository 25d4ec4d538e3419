//! The parameters of the tree search.

#[derive(Clone, Copy, Debug)]
pub(in crate::hex) struct Tuning {
    /// PUCT's exploration constant: how strongly a move's prior draws visits to it.
    pub c_puct: f32,
    /// Expansion threshold: a move gets a node, and a network evaluation, after this many visits.
    pub expansion_visits: u32,
    /// A node gets H-search and inferior cell analysis after this many.
    pub h_search_visits: u32,
    /// RAVE's equivalence parameter: the most visits that a move's AMAF value can count for.
    pub rave_weight: f32,
    /// The network's share in the result of a simulation. The playout has the rest.
    pub network_share: f32,
    /// First play urgency (FPU) reduction, for a move that has no node. It has inherited its
    /// parent's value, which only the best move keeps.
    pub fpu_reduction: f32,
    /// The share of the priors at the root that is spread evenly.
    pub root_spread: f32,
}

impl Tuning {
    pub const PLAY: Self = Self {
        c_puct: 0.7,
        expansion_visits: 3,
        h_search_visits: 100,
        rave_weight: 20.0,
        network_share: 0.75,
        fpu_reduction: 0.03,
        root_spread: 0.03,
    };
}
