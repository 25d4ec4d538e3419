//! The numbers that shape the tree search.

#[derive(Clone, Copy, Debug)]
pub(in crate::hex) struct Tuning {
    /// How strongly a move's prior draws visits to it.
    pub exploration: f32,
    /// A move gets a node, and so the network's opinion, after this many visits.
    pub expansion_visits: u32,
    /// A node is searched for connections after this many.
    pub study_visits: u32,
    /// The most visits that a move's record from later turns (RAVE) can count for.
    pub rave_weight: f32,
    /// The network's share in the result of a simulation. The playout has the rest.
    pub network_share: f32,
    /// Taken off a move that has no node. It has been credited with the value of the position
    /// before it, which only the best move keeps.
    pub doubt: f32,
    /// The share of the priors at the root that is spread evenly.
    pub root_spread: f32,
}

impl Tuning {
    pub const PLAY: Self = Self {
        exploration: 0.7,
        expansion_visits: 3,
        study_visits: 100,
        rave_weight: 20.0,
        network_share: 0.75,
        doubt: 0.03,
        root_spread: 0.03,
    };
}
