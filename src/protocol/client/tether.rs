//! Ties the life of an engine, and of whatever it starts, to the runner's.

use std::io;
use std::process::{Child, Command};

/// Ends an engine's whole process group when it is dropped. On Linux the kernel does so even if
/// the runner is killed outright.
pub(super) struct Tether {
    #[cfg(unix)]
    group: libc::pid_t,
    #[cfg(target_os = "linux")]
    _pipe: (io::PipeReader, io::PipeWriter),
}

impl Tether {
    /// Starts `command` in a process group of its own. That also keeps a Ctrl-C at the terminal
    /// from reaching the engine, which would look like a crash.
    #[cfg(unix)]
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        use std::os::unix::process::CommandExt;

        #[cfg(target_os = "linux")]
        let pipe = io::pipe()?;
        let child = command.process_group(0).spawn()?;
        let group = child.id().cast_signed();
        #[cfg(target_os = "linux")]
        for end in [std::os::fd::AsFd::as_fd(&pipe.0), std::os::fd::AsFd::as_fd(&pipe.1)] {
            kill_when_other_end_closes(end, group);
        }
        let tether = Self {
            group,
            #[cfg(target_os = "linux")]
            _pipe: pipe,
        };
        Ok((child, tether))
    }

    /// Starts `command` in a process group of its own, out of reach of Ctrl-C.
    #[cfg(not(unix))]
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(
                command,
                CREATE_NEW_PROCESS_GROUP,
            );
        }
        Ok((command.spawn()?, Self {}))
    }
}

#[cfg(unix)]
impl Drop for Tether {
    fn drop(&mut self) {
        // SAFETY: `killpg` takes no pointers, and the group is the one made for our own child.
        unsafe { libc::killpg(self.group, libc::SIGKILL) };
    }
}

/// Asks the kernel to send `group` a SIGKILL, in place of SIGIO, on any event at this end of a
/// pipe. Nothing is ever written to the pipe, so the only event is that the other end closes,
/// which happens however the runner ends. Unlike a parent-death signal, this also reaches an
/// engine behind a wrapper script.
#[cfg(target_os = "linux")]
fn kill_when_other_end_closes(end: std::os::fd::BorrowedFd<'_>, group: libc::pid_t) {
    use std::os::fd::AsRawFd;

    const F_SETSIG: libc::c_int = 10;
    for (request, value) in
        [(libc::F_SETOWN, -group), (F_SETSIG, libc::SIGKILL), (libc::F_SETFL, libc::O_ASYNC)]
    {
        // SAFETY: the descriptor is open, and each of these requests takes a plain integer.
        if unsafe { libc::fcntl(end.as_raw_fd(), request, value) } < 0 {
            log::warn!("an engine may outlive a killed runner: {}", io::Error::last_os_error());
            return;
        }
    }
}
