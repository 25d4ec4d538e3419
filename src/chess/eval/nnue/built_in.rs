//! The network that the binary carries.

use std::sync::Arc;

use once_cell::sync::Lazy;

use super::Network;

/// `tables/network.nnue`, unless the build was given another with `EVALFILE`.
const FILE: &[u8] = include_bytes!(env!("MATCHBOX_NETWORK"));

impl Network {
    /// It is read on first use, and then shared.
    pub fn built_in() -> Arc<Self> {
        static NETWORK: Lazy<Arc<Network>> = Lazy::new(|| {
            Arc::new(Network::from_bytes(FILE).expect("the build embedded a sound network"))
        });
        Arc::clone(&NETWORK)
    }
}
