//! What the engine needs from its host, and a browser gives in another way than an operating system.
//!
//! Code that the static site runs takes its clocks from here, since those of the
//! standard library panic in WebAssembly. It must also do without threads and files.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod progress_bar;

#[cfg(not(target_family = "wasm"))]
pub(crate) use std::time::Instant;

#[cfg(target_family = "wasm")]
pub(crate) use browser::{Instant, timestamp};
#[cfg(not(target_family = "wasm"))]
pub(crate) use progress_bar::bar_style;

/// The time of day.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn timestamp() -> jiff::Timestamp {
    jiff::Timestamp::now()
}

/// The default size of a table or a tree. A browser may be on a phone, and WebAssembly never gives
/// memory back.
pub(crate) const fn default_megabytes(on_a_computer: u16) -> u16 {
    const MOST_IN_A_BROWSER: u16 = 32;
    if cfg!(target_family = "wasm") && on_a_computer > MOST_IN_A_BROWSER {
        MOST_IN_A_BROWSER
    } else {
        on_a_computer
    }
}
