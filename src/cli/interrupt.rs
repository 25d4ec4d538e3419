//! Lets Ctrl-C end long work cleanly.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Context;

use crate::game::Control;

static WAS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// A handle that the first Ctrl-C stops. A second one ends the program at once, as a failure.
pub(super) fn stopped_by_interrupt() -> anyhow::Result<Control> {
    let control = Control::new();
    let handle = control.clone();
    let stop = move || {
        if WAS_INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(1);
        }
        handle.stop();
    };
    keeping_hangups_ignored(|| ctrlc::set_handler(stop)).context("cannot listen for Ctrl-C")?;
    Ok(control)
}

/// Whether Ctrl-C was pressed, since the work may also have stopped that handle by itself.
#[cfg(feature = "web")]
pub(super) fn was_interrupted() -> bool {
    WAS_INTERRUPTED.load(Ordering::Relaxed)
}

/// The handler also takes hangups, which would undo the protection that `nohup` gives.
#[cfg(unix)]
fn keeping_hangups_ignored<T>(install: impl FnOnce() -> T) -> T {
    // SAFETY: ignoring a signal runs no code of ours.
    let ignore_hangups = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let were_ignored = ignore_hangups() == libc::SIG_IGN;
    let outcome = install();
    if were_ignored {
        ignore_hangups();
    }
    outcome
}

#[cfg(not(unix))]
fn keeping_hangups_ignored<T>(install: impl FnOnce() -> T) -> T {
    install()
}
