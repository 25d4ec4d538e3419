//! The browser's clocks, which `src/web/site/worker.js` supplies.

use std::time::Duration;

use jiff::Timestamp;

// SAFETY: these take nothing, and give a plain number.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn monotonic_milliseconds() -> f64;
    safe fn unix_milliseconds() -> f64;
}

/// Stands in for `std::time::Instant`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Instant(f64);

impl Instant {
    pub fn now() -> Self {
        Self(monotonic_milliseconds())
    }

    pub fn elapsed(&self) -> Duration {
        Duration::from_micros(((monotonic_milliseconds() - self.0) * 1000.0) as u64)
    }
}

/// The time of day.
pub(crate) fn timestamp() -> Timestamp {
    Timestamp::from_millisecond(unix_milliseconds() as i64).unwrap_or_default()
}
