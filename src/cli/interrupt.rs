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
    ctrlc::set_handler(stop).context("cannot listen for Ctrl-C")?;
    Ok(control)
}
