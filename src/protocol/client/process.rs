//! A running engine as lines in and lines out, guarded against every way of misbehaving.

use std::collections::VecDeque;
use std::io::{ErrorKind, Write};
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::pipes::{Arrival, Pipes};
use super::process_group::ProcessGroup;
use super::{Program, TrafficLog};
use crate::game::{Control, Fault, Termination};
use crate::storage::{AppendFile, decode_text};
use crate::view::{excerpt, printable};

/// More than this, on both streams together, in answer to one request is a flood.
const MOST_BYTES: usize = 8 << 20;
/// An engine that has written this much and not answered in time has flooded, not stalled.
const MOST_BYTES_IF_LATE: usize = MOST_BYTES / 32;
/// How often a wait looks up to see whether the match was stopped or the engine has died.
const TICK: Duration = Duration::from_millis(100);
const TIME_TO_QUIT: Duration = Duration::from_secs(2);
const KEPT_LINES: usize = 12;
const KEPT_LINE_LENGTH: usize = 400;
const KEPT_ERROR_BYTES: usize = 2048;

pub(super) struct Process {
    group: ProcessGroup,
    input: Option<ChildStdin>,
    pipes: Pipes,
    halt: Control,
    /// Output that has arrived. What is before `start` is used up, and up to `scanned` there is
    /// no line break.
    output: Vec<u8>,
    start: usize,
    scanned: usize,
    bytes_since_request: usize,
    conversation: VecDeque<String>,
    last_errors: Vec<u8>,
    has_failed: bool,
    log: Option<(TrafficLog, String)>,
    errors_file: Option<Arc<AppendFile>>,
}

impl Process {
    pub fn spawn(program: &Program, halt: Control) -> Result<Self, Fault> {
        let failure =
            |cause: String| Fault::new(Termination::Crash, format!("could not be run: {cause}"));
        let mut command = Command::new(program.locate());
        if let Some(folder) = &program.folder {
            if !folder.is_dir() {
                return Err(failure(format!("there is no folder {}", folder.display())));
            }
            command.current_dir(folder);
        }
        command.args(&program.arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = ProcessGroup::spawn(command).map_err(|error| {
            let advice = (error.kind() == ErrorKind::NotFound).then(|| advice(program));
            failure(format!("{error}{}", advice.flatten().unwrap_or_default()))
        })?;
        let child = &mut group.leader;
        let (Some(input), Some(output), Some(errors)) =
            (child.stdin().take(), child.stdout().take(), child.stderr().take())
        else {
            unreachable!("all three streams are piped");
        };
        if program.ponders {
            Pipes::enlarge(&output);
        }
        Ok(Self {
            group,
            pipes: Pipes::new(&input, output, errors),
            input: Some(input),
            halt,
            output: Vec::new(),
            start: 0,
            scanned: 0,
            bytes_since_request: 0,
            conversation: VecDeque::new(),
            last_errors: Vec::new(),
            has_failed: false,
            log: program.log.clone(),
            errors_file: program.errors_file.clone(),
        })
    }

    pub fn rename(&mut self, name: &str) {
        if let Some((_, logged)) = &mut self.log {
            name.clone_into(logged);
        }
    }

    fn log(&self, direction: &str, line: &str) {
        if let Some((log, name)) = &self.log {
            log.add(&format!("{name} ({}) {direction}{line}", self.group.leader.id()));
        }
    }

    fn copy_errors(&self, text: &str) {
        text.lines().for_each(|line| self.log("! ", line));
        if let Some(Err(error)) = self.errors_file.as_ref().map(|file| file.append(text)) {
            log::warn!("{error}");
        }
    }

    /// Sends one or more lines, in one write.
    pub fn send(&mut self, lines: &str) -> Result<(), Fault> {
        for line in lines.lines() {
            self.log("> ", line);
            self.remember("> ", line);
        }
        self.bytes_since_request = 0;
        let text = [lines, "\n"].concat();
        match self.input.as_mut().map_or(Ok(()), |input| input.write_all(text.as_bytes())) {
            Ok(()) => Ok(()),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                Err(self.fault(Termination::Stall, "stopped reading its input"))
            }
            Err(_) => Err(self.death()),
        }
    }

    /// Skips the lines that have arrived unasked, lest one be taken for the next answer.
    pub fn skip_pending(&mut self) -> Result<(), Fault> {
        while self.receive(Instant::now())?.is_some() {}
        Ok(())
    }

    /// The next line, trimmed, or `None` if it has not come by `deadline`.
    pub fn receive(&mut self, deadline: Instant) -> Result<Option<String>, Fault> {
        loop {
            if let Some(line) = self.take_line()? {
                return Ok(Some(line));
            }
            if self.bytes_since_request > MOST_BYTES {
                return Err(self.flood());
            }
            // What has already arrived is read even after the deadline, since it may be the
            // runner that was held up.
            let time_left = deadline.saturating_duration_since(Instant::now());
            match self.gather(time_left.min(TICK)) {
                None => return Err(self.death()),
                Some(1..) => {}
                Some(0) if time_left.is_zero() => return Ok(None),
                // Its own children may hold the pipes open.
                Some(0) if matches!(self.group.try_wait(), Ok(Some(_))) => {
                    if self.gather(Duration::ZERO).is_none_or(|length| length == 0) {
                        return Err(self.death());
                    }
                }
                Some(0) => {}
            }
            if self.halt.is_stopped() {
                return Err(self.fault(Termination::Stall, "was interrupted"));
            }
        }
    }

    /// Takes in what arrives within `time`. Returns how much, or `None` at the end of the output.
    fn gather(&mut self, time: Duration) -> Option<usize> {
        let length = match self.pipes.wait(time) {
            Arrival::Output(bytes) => {
                self.output.drain(..self.start);
                (self.scanned, self.start) = (self.scanned - self.start, 0);
                self.output.extend_from_slice(bytes);
                bytes.len()
            }
            Arrival::Errors(bytes) => {
                self.last_errors.extend_from_slice(bytes);
                self.last_errors.drain(..self.last_errors.len().saturating_sub(KEPT_ERROR_BYTES));
                let length = bytes.len();
                if self.log.is_some() || self.errors_file.is_some() {
                    let text = decode_text(bytes);
                    self.copy_errors(&text);
                }
                length
            }
            Arrival::Nothing => 0,
            Arrival::End => return None,
        };
        self.bytes_since_request += length;
        Some(length)
    }

    fn take_line(&mut self) -> Result<Option<String>, Fault> {
        let unseen = &self.output[self.scanned..];
        let Some(offset) = unseen.iter().position(|&byte| byte == b'\n' || byte == 0) else {
            self.scanned = self.output.len();
            return Ok(None);
        };
        let end = self.scanned + offset;
        let bytes = &self.output[self.start..=end];
        (self.start, self.scanned) = (end + 1, end + 1);
        if bytes.ends_with(b"\0") {
            let escaped = bytes[..bytes.len().min(KEPT_LINE_LENGTH)].escape_ascii().to_string();
            self.remember("< ", &escaped);
            return Err(self.fault(Termination::NotText, "sent bytes that are not text"));
        }
        let line = match str::from_utf8(bytes) {
            Ok(text) if text.is_ascii() => text.trim().to_owned(),
            _ => decode_text(bytes).trim().to_owned(),
        };
        self.log("< ", &line);
        self.remember("< ", &line);
        Ok(Some(line))
    }

    fn remember(&mut self, direction: &str, line: &str) {
        log::debug!("{} {direction}{}", self.group.leader.id(), printable(line));
        let oldest = (self.conversation.len() == KEPT_LINES).then(|| self.conversation.pop_front());
        let mut kept = oldest.flatten().unwrap_or_default();
        kept.clear();
        kept.push_str(direction);
        if line.len() <= KEPT_LINE_LENGTH {
            kept.push_str(line);
        } else {
            // Of a long `position`, the last moves matter as much as the start.
            kept.push_str(&line[..line.floor_char_boundary(KEPT_LINE_LENGTH / 2)]);
            kept.push_str(" … ");
            kept.push_str(&line[line.ceil_char_boundary(line.len() - KEPT_LINE_LENGTH / 2)..]);
        }
        self.conversation.push_back(kept);
    }

    /// The fault of not having sent `answer` in the time given.
    pub fn silence(&mut self, answer: &str, time: Duration) -> Fault {
        if self.bytes_since_request > MOST_BYTES_IF_LATE {
            return self.flood();
        }
        let cause = format!("sent no {answer} within {:.2} s", time.as_secs_f64());
        self.fault(Termination::Stall, cause)
    }

    pub fn illegal_move(&mut self, text: &str) -> Fault {
        self.fault(Termination::IllegalMove, format!("played the illegal move '{}'", excerpt(text)))
    }

    fn flood(&mut self) -> Fault {
        let cause = format!("flooded its output with {} KiB", self.bytes_since_request >> 10);
        self.fault(Termination::Flood, cause)
    }

    fn death(&mut self) -> Fault {
        let cause = match self.wait_for_exit() {
            Some(status) => match status.code() {
                Some(code) => format!("exited with status {code}"),
                None => format!("was ended by {status}"),
            },
            None => "closed its input or output".to_owned(),
        };
        while self.bytes_since_request < MOST_BYTES && self.gather(Duration::ZERO) > Some(0) {}
        while let Ok(Some(_)) = self.take_line() {}
        self.fault(Termination::Crash, cause)
    }

    /// A fault, with the end of the conversation and of the engine's standard error.
    pub fn fault(&mut self, termination: Termination, cause: impl ToString) -> Fault {
        self.has_failed = true;
        self.log("# ", &cause.to_string());
        let unread = decode_text(&self.output[self.start..]);
        unread.lines().take(KEPT_LINES / 2).for_each(|line| self.remember("< ", line));
        let mut last_lines: Vec<String> =
            self.conversation.iter().map(|line| printable(line)).collect();
        let errors = decode_text(&self.last_errors);
        let errors: Vec<&str> = errors.lines().filter(|line| !line.trim().is_empty()).collect();
        let last_errors = &errors[errors.len().saturating_sub(KEPT_LINES)..];
        last_lines.extend(last_errors.iter().map(|line| format!("stderr: {}", printable(line))));
        Fault { last_lines, ..Fault::new(termination, cause) }
    }

    fn wait_for_exit(&mut self) -> Option<ExitStatus> {
        let deadline = Instant::now() + TIME_TO_QUIT;
        let mut pause = Duration::from_micros(200);
        loop {
            match self.group.try_wait() {
                Ok(None) if Instant::now() < deadline => std::thread::sleep(pause),
                status => return status.ok().flatten(),
            }
            pause = (pause * 2).min(TICK / 4);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // An engine may have something to save, so a healthy one is asked first.
        if !self.has_failed && self.send("quit").is_ok() {
            self.input = None;
            self.wait_for_exit();
        }
    }
}

/// What the user may have meant by a program that was not found.
fn advice(program: &Program) -> Option<String> {
    let (command, name) = (&program.command, program.command.to_string_lossy());
    if command.is_file() {
        (command.components().count() == 1)
            .then(|| format!("; for the file here, write cmd=./{name}"))
    } else {
        name.contains(' ').then(|| "; arguments go in arg=".to_owned())
    }
}
