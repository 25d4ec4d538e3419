//! Notices when the runner was suspended, as by Ctrl-Z, while the clocks ran on.

use std::sync::atomic::{AtomicUsize, Ordering};

static COUNT: AtomicUsize = AtomicUsize::new(0);

/// How often the runner has been continued since [`watch`].
pub(super) fn count() -> usize {
    COUNT.load(Ordering::SeqCst)
}

#[cfg(unix)]
pub(super) fn watch() {
    extern "C" fn on_continue(_signal: libc::c_int) {
        COUNT.fetch_add(1, Ordering::SeqCst);
    }
    // SAFETY: the handler only adds to an atomic, which is safe at any moment.
    unsafe { libc::signal(libc::SIGCONT, on_continue as *const () as libc::sighandler_t) };
}

#[cfg(not(unix))]
pub(super) fn watch() {}
