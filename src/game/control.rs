//! The handle by which another thread stops a thinking player.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use once_cell::sync::OnceCell;

/// Steers one choice of move. Clones share their state, and time counts from its creation.
#[derive(Clone, Debug)]
pub struct Control(Arc<State>);

#[derive(Debug)]
struct State {
    stopped: AtomicBool,
    created: Instant,
    clock_started: OnceCell<Instant>,
}

impl Control {
    /// A handle for a move whose clock is running.
    pub fn new() -> Self {
        let control = Self::pondering();
        control.ponder_hit();
        control
    }

    /// A handle for thinking on the opponent's time, until [`Control::ponder_hit`].
    pub fn pondering() -> Self {
        Self(Arc::new(State {
            stopped: AtomicBool::new(false),
            created: Instant::now(),
            clock_started: OnceCell::new(),
        }))
    }

    /// The opponent played the expected move, so the player's own clock starts.
    pub fn ponder_hit(&self) {
        self.0.clock_started.get_or_init(Instant::now);
    }

    /// Asks for the best move so far, at once.
    pub fn stop(&self) {
        self.0.stopped.store(true, Ordering::Relaxed);
    }

    /// Whether [`Control::stop`] was called.
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Ordering::Relaxed)
    }

    /// The time spent thinking, pondering included.
    pub fn elapsed(&self) -> Duration {
        self.0.created.elapsed()
    }

    /// The time spent on the player's own clock; `None` while it ponders.
    pub fn clock_elapsed(&self) -> Option<Duration> {
        self.0.clock_started.get().map(Instant::elapsed)
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::new()
    }
}
