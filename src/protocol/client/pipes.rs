//! Waits on an engine's standard output and standard error together, with a time limit.

pub(super) use platform::Pipes;

const CHUNK: usize = 1 << 14;

/// What a wait brought.
pub(super) enum Arrival<'a> {
    Output(&'a [u8]),
    Errors(&'a [u8]),
    /// The engine closed its standard output.
    End,
    Nothing,
}

/// The thread that runs the clock waits on the pipes itself, so no hand-over between threads is
/// charged to an engine.
#[cfg(unix)]
mod platform {
    use std::io::Read;
    use std::process::{ChildStderr, ChildStdin, ChildStdout};
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, poll};

    use super::{Arrival, CHUNK};

    pub(in super::super) struct Pipes {
        output: ChildStdout,
        errors: Option<ChildStderr>,
        chunk: Vec<u8>,
    }

    impl Pipes {
        pub fn new(input: &ChildStdin, output: ChildStdout, errors: ChildStderr) -> Self {
            // An engine that has stopped reading must not block the runner.
            if let Err(error) = rustix::io::ioctl_fionbio(input, true) {
                log::warn!("writing to an engine may block: {error}");
            }
            Self { output, errors: Some(errors), chunk: vec![0; CHUNK] }
        }

        /// Nothing reads from an engine while it ponders, and a full pipe would hold it up.
        pub fn enlarge(_output: &ChildStdout) {
            #[cfg(target_os = "linux")]
            // SAFETY: the descriptor is open, and the request takes a plain integer. If it is
            // refused, the pipe stays as it was.
            unsafe {
                libc::fcntl(std::os::fd::AsRawFd::as_raw_fd(_output), libc::F_SETPIPE_SZ, 1 << 20);
            }
        }

        pub fn wait(&mut self, time: Duration) -> Arrival<'_> {
            let [has_output, has_errors] = self.poll(time);
            // Errors first: an engine's last words come before its end, and a flood of them is
            // seen even when an answer follows it.
            if let Some(errors) = self.errors.as_mut().filter(|_| has_errors) {
                match errors.read(&mut self.chunk) {
                    Ok(length @ 1..) => return Arrival::Errors(&self.chunk[..length]),
                    _ => self.errors = None,
                }
            }
            if !has_output {
                return Arrival::Nothing;
            }
            match self.output.read(&mut self.chunk) {
                Ok(length @ 1..) => Arrival::Output(&self.chunk[..length]),
                _ => Arrival::End,
            }
        }

        /// Whether standard output and standard error can be read.
        fn poll(&self, time: Duration) -> [bool; 2] {
            let output = PollFd::new(&self.output, PollFlags::IN);
            let errors = self.errors.as_ref().map(|errors| PollFd::new(errors, PollFlags::IN));
            let mut watched = [output.clone(), errors.unwrap_or(output)];
            // A signal may cut the wait short, and the caller then waits again.
            let _ = poll(&mut watched, time.try_into().ok().as_ref());
            watched.map(|pipe| !pipe.revents().is_empty())
        }
    }
}

/// Without `poll`, a thread for each pipe passes on what it reads.
#[cfg(not(unix))]
mod platform {
    use std::io::Read;
    use std::process::{ChildStderr, ChildStdin, ChildStdout};
    use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
    use std::time::Duration;

    use super::{Arrival, CHUNK};

    #[derive(Clone, Copy)]
    enum Stream {
        Output,
        Errors,
    }

    pub(in super::super) struct Pipes {
        chunks: Receiver<(Stream, Vec<u8>)>,
        chunk: Vec<u8>,
    }

    impl Pipes {
        pub fn new(_input: &ChildStdin, output: ChildStdout, errors: ChildStderr) -> Self {
            let (sender, chunks) = sync_channel(16);
            forward(Stream::Output, output, sender.clone());
            forward(Stream::Errors, errors, sender);
            Self { chunks, chunk: Vec::new() }
        }

        pub fn enlarge(_output: &ChildStdout) {}

        pub fn wait(&mut self, time: Duration) -> Arrival<'_> {
            let stream;
            (stream, self.chunk) = match self.chunks.recv_timeout(time) {
                Ok(arrival) => arrival,
                Err(RecvTimeoutError::Timeout) => return Arrival::Nothing,
                Err(RecvTimeoutError::Disconnected) => return Arrival::End,
            };
            match stream {
                Stream::Output if self.chunk.is_empty() => Arrival::End,
                Stream::Output => Arrival::Output(&self.chunk),
                Stream::Errors => Arrival::Errors(&self.chunk),
            }
        }
    }

    /// An empty chunk marks the end of the stream.
    fn forward(
        stream: Stream,
        mut pipe: impl Read + Send + 'static,
        sender: SyncSender<(Stream, Vec<u8>)>,
    ) {
        std::thread::spawn(move || {
            let mut chunk = vec![0; CHUNK];
            loop {
                let length = pipe.read(&mut chunk).unwrap_or(0);
                if sender.send((stream, chunk[..length].to_vec())).is_err() || length == 0 {
                    break;
                }
            }
        });
    }
}
