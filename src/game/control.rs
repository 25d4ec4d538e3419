//! The handle by which another thread stops a thinking player.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use once_cell::sync::OnceCell;

use crate::host::Instant;

/// Steers one choice of move. Clones share their state, and time counts from its creation.
///
/// ```
/// # use matchbox::chess::{self, Chess};
/// # use matchbox::game::{Game, Limits, Record, Request, Settings};
/// # let record = Record::new(Chess::start(&Settings::default())?);
/// let endless = Request::new(&record, Limits::default());
/// let control = endless.control.clone();
/// std::thread::spawn(move || {
///     std::thread::sleep(std::time::Duration::from_millis(20));
///     control.stop();
/// });
/// let choice = chess::engine().choose(&endless, &mut |_| {})?;
/// assert!(record.current().legal_moves().contains(&choice.best));
/// # Ok::<(), matchbox::game::PlayerError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Control(Arc<State>);

#[derive(Debug)]
struct State {
    stopped: Arc<AtomicBool>,
    /// Another source of a stop, for a host that has no second thread to call [`Control::stop`].
    poll: Option<fn() -> bool>,
    created: Instant,
    clock_started: OnceCell<Instant>,
}

impl Control {
    /// A handle for a move whose clock is running.
    pub fn new() -> Self {
        Self::since(Instant::now(), false)
    }

    /// A handle for thinking on the opponent's time, until [`Control::ponder_hit`].
    ///
    /// ```
    /// let control = matchbox::game::Control::pondering();
    /// assert_eq!(control.clock_elapsed(), None);
    /// control.ponder_hit();
    /// assert!(control.clock_elapsed().is_some());
    /// ```
    pub fn pondering() -> Self {
        Self::since(Instant::now(), true)
    }

    /// A handle for a move that was asked for some time ago.
    pub(crate) fn since(created: Instant, is_pondering: bool) -> Self {
        let clock_started = if is_pondering { OnceCell::new() } else { OnceCell::from(created) };
        Self(Arc::new(State { stopped: Arc::default(), poll: None, created, clock_started }))
    }

    /// A handle whose time starts now, and which is stopped together with this one.
    pub(crate) fn for_another_move(&self) -> Self {
        Self::running(self.0.stopped.clone(), self.0.poll)
    }

    /// A handle that is also stopped while `poll` says so.
    #[cfg(target_family = "wasm")]
    pub(crate) fn polling(poll: fn() -> bool) -> Self {
        Self::running(Arc::default(), Some(poll))
    }

    fn running(stopped: Arc<AtomicBool>, poll: Option<fn() -> bool>) -> Self {
        let now = Instant::now();
        Self(Arc::new(State { stopped, poll, created: now, clock_started: OnceCell::from(now) }))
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
        self.0.stopped.load(Ordering::Relaxed) || self.0.poll.is_some_and(|poll| poll())
    }

    /// The time spent thinking, pondering included.
    pub fn elapsed(&self) -> Duration {
        self.0.created.elapsed()
    }

    /// The time spent on the player's own clock; `None` while it ponders.
    pub fn clock_elapsed(&self) -> Option<Duration> {
        self.0.clock_started.get().map(Instant::elapsed)
    }

    pub(crate) fn is_pondering(&self) -> bool {
        self.0.clock_started.get().is_none()
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::new()
    }
}
