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
    use std::os::fd::AsRawFd;
    use std::process::{ChildStderr, ChildStdin, ChildStdout};
    use std::time::Duration;

    use super::{Arrival, CHUNK};

    pub(in super::super) struct Pipes {
        output: ChildStdout,
        errors: Option<ChildStderr>,
        chunk: Vec<u8>,
    }

    impl Pipes {
        pub fn new(input: &ChildStdin, output: ChildStdout, errors: ChildStderr) -> Self {
            // An engine that has stopped reading must not block the runner.
            // SAFETY: the descriptor is open, and the request takes a plain integer.
            unsafe { libc::fcntl(input.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) };
            Self { output, errors: Some(errors), chunk: vec![0; CHUNK] }
        }

        pub fn wait(&mut self, time: Duration) -> Arrival<'_> {
            let errors = self.errors.as_ref().map_or(-1, AsRawFd::as_raw_fd);
            let mut watched = [self.output.as_raw_fd(), errors].map(|fd| libc::pollfd {
                fd,
                events: libc::POLLIN,
                revents: 0,
            });
            let milliseconds = time.as_micros().div_ceil(1000).try_into().unwrap_or(i32::MAX);
            // SAFETY: the pointer is to two `pollfd`s, which outlive the call.
            unsafe { libc::poll(watched.as_mut_ptr(), 2, milliseconds) };
            // Errors first: an engine's last words come before its end, and a flood of them is
            // seen even when an answer follows it.
            if let Some(errors) = self.errors.as_mut().filter(|_| watched[1].revents != 0) {
                match errors.read(&mut self.chunk) {
                    Ok(length @ 1..) => return Arrival::Errors(&self.chunk[..length]),
                    _ => self.errors = None,
                }
            }
            if watched[0].revents == 0 {
                return Arrival::Nothing;
            }
            match self.output.read(&mut self.chunk) {
                Ok(length @ 1..) => Arrival::Output(&self.chunk[..length]),
                _ => Arrival::End,
            }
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
