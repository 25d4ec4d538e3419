//! Ways to run the program: to its end, or in conversation.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Child, ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

pub const BINARY: &str = env!("CARGO_BIN_EXE_CHESS");
pub const GAMES: [&str; 4] = ["chess", "hexapawn", "tictactoe", "hex"];
pub const ERROR: &str = "info string ERROR ";

/// Only a hang takes this long, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(60);

/// The program with these arguments, untouched by the settings of whoever runs the tests.
pub fn command(arguments: &[&str]) -> process::Command {
    let mut command = process::Command::new(BINARY);
    command.args(arguments).env_remove("RUST_LOG").env_remove("CLICOLOR_FORCE");
    command
}

/// The same, for running to its end.
pub fn program(arguments: &[&str]) -> assert_cmd::Command {
    let mut program = assert_cmd::Command::from_std(command(arguments));
    program.timeout(PATIENCE);
    program
}

/// The same in a folder, with arguments that are parted by spaces.
pub fn program_in(folder: &Path, words: &str) -> assert_cmd::Command {
    let mut program = program(&words.split(' ').collect::<Vec<_>>());
    program.current_dir(folder);
    program
}

/// What a run prints, which must succeed and say nothing but progress on standard error.
#[track_caller]
pub fn stdout_of(program: &mut assert_cmd::Command, input: impl Into<Vec<u8>>) -> String {
    let run = program.write_stdin(input).assert().success();
    let remarks = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(remarks.lines().all(is_progress), "on standard error: {remarks}");
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// The lines that self-play, the solver and the training loop log if they take long enough.
fn is_progress(line: &str) -> bool {
    line.contains(" kept positions, ")
        || line.contains(" moves solved, ")
        || line.starts_with("Generation ")
}

/// The same for plain arguments, as lines.
#[track_caller]
pub fn lines(arguments: &[&str], input: impl Into<Vec<u8>>) -> Vec<String> {
    stdout_of(&mut program(arguments), input).lines().map(str::to_owned).collect()
}

/// What a run says on standard error, which must end with this status and print nothing else.
#[track_caller]
pub fn refusal(program: &mut assert_cmd::Command, status: i32) -> String {
    let run = program.assert().code(status).stdout("");
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

/// The rest of each line that starts with `prefix`.
pub fn after<'a>(prefix: &str, lines: &'a [String]) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(prefix)).collect()
}

/// Sends a child the signal of this name, such as `INT`.
#[cfg(unix)]
#[track_caller]
pub fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// A running engine.
pub struct Engine {
    child: Child,
    input: Option<ChildStdin>,
    output: Receiver<String>,
}

impl Engine {
    pub fn start(arguments: &[&str]) -> Self {
        let mut child =
            command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || lines.map(Result::unwrap).try_for_each(|line| sender.send(line)));
        Self { input: child.stdin.take(), child, output }
    }

    #[cfg(target_os = "linux")]
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Sends one or more lines in one write.
    pub fn send(&mut self, lines: &str) {
        self.input.as_mut().unwrap().write_all(format!("{lines}\n").as_bytes()).unwrap();
    }

    /// Sends lines, and returns the answer up to and including a line that starts with `last`.
    #[track_caller]
    pub fn ask(&mut self, lines: &str, last: &str) -> Vec<String> {
        self.send(lines);
        let mut answer: Vec<String> = Vec::new();
        while !answer.last().is_some_and(|line| line.starts_with(last)) {
            match self.output.recv_timeout(PATIENCE) {
                Ok(line) => answer.push(line),
                Err(error) => panic!("no '{last}' for '{lines:.200}' ({error}) in {answer:#?}"),
            }
        }
        answer
    }

    /// Asserts that the engine holds its move back for a while, and stays responsive.
    #[track_caller]
    pub fn assert_thinking(&mut self) {
        let mut said = self.ask("isready", "readyok");
        thread::sleep(Duration::from_millis(150));
        said.extend(self.ask("isready", "readyok"));
        assert_eq!(after("bestmove", &said), [""; 0]);
    }

    /// Closes the engine's input.
    pub fn hang_up(&mut self) {
        self.input = None;
    }

    /// Waits for the engine to succeed and exit by itself, and returns what it still said.
    #[track_caller]
    pub fn last_words(mut self) -> Vec<String> {
        let mut said = Vec::new();
        loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(line) => said.push(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("still running after {said:#?}"),
            }
        }
        assert!(self.child.wait().unwrap().success());
        said
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // It may have exited already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Every file in a folder and the folders below it.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}
