//! Ties the life of an engine, and of whatever it starts, to the runner's.

use std::io;
use std::process::{Command, ExitStatus};

use process_wrap::std::{self as wrap, ChildWrapper, CommandWrap};

/// An engine in a process group of its own, or on Windows a job object. That keeps a Ctrl-C at the
/// terminal from reaching it, which would look like a crash.
///
/// The whole group ends when this is dropped. On Linux and Windows it also ends when the runner
/// is killed outright.
pub(super) struct ProcessGroup {
    pub leader: Box<dyn ChildWrapper>,
    #[cfg(target_os = "linux")]
    _lifeline: (io::PipeReader, io::PipeWriter),
}

impl ProcessGroup {
    pub fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(wrap::ProcessGroup::leader());
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            command.wrap(wrap::CreationFlags(CREATE_NEW_PROCESS_GROUP));
            command.wrap(wrap::KillOnDrop).wrap(wrap::JobObject);
        }
        #[cfg(target_os = "linux")]
        let lifeline = io::pipe()?;
        let leader = command.spawn()?;
        #[cfg(target_os = "linux")]
        kill_on_close(&lifeline, leader.id().cast_signed());
        Ok(Self {
            leader,
            #[cfg(target_os = "linux")]
            _lifeline: lifeline,
        })
    }

    /// The engine's own exit status, whether or not its children have ended.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.leader.inner_mut().try_wait()
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // These fail only for a group that has already ended.
        let _ = self.leader.start_kill();
        // The engine itself may have left the group, and must be waited for in any case.
        if matches!(self.try_wait(), Ok(None)) {
            let _ = self.leader.inner_mut().kill();
        }
    }
}

/// Asks the kernel to send `group` a SIGKILL, in place of SIGIO, on any event at either end of a
/// pipe. Nothing is ever written to it, so the only event is that the other end closes, which
/// happens however the runner ends. Unlike a parent-death signal, this also reaches an engine
/// behind a wrapper script. rustix has no call for the first two requests.
#[cfg(target_os = "linux")]
fn kill_on_close((reader, writer): &(io::PipeReader, io::PipeWriter), group: libc::pid_t) {
    use std::os::fd::AsRawFd;

    const F_SETSIG: libc::c_int = 10;
    for end in [reader.as_raw_fd(), writer.as_raw_fd()] {
        for (request, value) in
            [(libc::F_SETOWN, -group), (F_SETSIG, libc::SIGKILL), (libc::F_SETFL, libc::O_ASYNC)]
        {
            // SAFETY: the descriptor is open, and each of these requests takes a plain integer.
            if unsafe { libc::fcntl(end, request, value) } < 0 {
                log::warn!("an engine may outlive a killed runner: {}", io::Error::last_os_error());
                return;
            }
        }
    }
}
