//! Lets Ctrl-C end long work cleanly.

use anyhow::Context;

use crate::game::Control;

/// A handle that the first Ctrl-C stops. A second one ends the program at once, as a failure.
pub(super) fn stopped_by_interrupt() -> anyhow::Result<Control> {
    let control = Control::new();
    let handle = control.clone();
    let stop = move || {
        if handle.is_stopped() {
            std::process::exit(1);
        }
        handle.stop();
    };
    keeping_hangups_ignored(|| ctrlc::set_handler(stop)).context("cannot listen for Ctrl-C")?;
    Ok(control)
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
