//! A UCI engine behind a pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};

pub struct Engine {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Engine {
    /// Starts a program, sets its options, and waits until it is ready.
    pub fn start(program: &Path, options: &[(&str, &str)]) -> Result<Self> {
        Self::from_command(&mut Command::new(program), options)
    }

    pub fn from_command(command: &mut Command, options: &[(&str, &str)]) -> Result<Self> {
        let mut process = (command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn())
            .with_context(|| format!("cannot start {}", command.get_program().display()))?;
        let input = process.stdin.take().context("no pipe to the engine")?;
        let output = BufReader::new(process.stdout.take().context("no pipe from the engine")?);
        let mut engine = Self { process, input, output };
        let settings: String = options
            .iter()
            .map(|(name, value)| format!("setoption name {name} value {value}\n"))
            .collect();
        engine.ask(&format!("uci\n{settings}isready"), "readyok")?;
        Ok(engine)
    }

    /// Sends commands, and returns the answer up to the line that contains `last`.
    pub fn ask(&mut self, commands: &str, last: &str) -> Result<Vec<String>> {
        self.input.write_all(format!("{commands}\n").as_bytes())?;
        let mut lines = Vec::new();
        loop {
            let mut line = String::new();
            ensure!(self.output.read_line(&mut line)? > 0, "the engine ended after '{commands}'");
            ensure!(!line.contains("ERROR"), "the engine said: {line}");
            let is_last = line.contains(last);
            lines.push(line);
            if is_last {
                return Ok(lines);
            }
        }
    }

    /// The most memory that it has had in use, where the system tells.
    pub fn peak_megabytes(&self) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        Some(number_after(&status, "VmHWM:")? / 1024.0)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // It may have ended already, and then there is nothing to report.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub fn number_after(text: &str, word: &str) -> Option<f64> {
    text.split_whitespace().skip_while(|&found| found != word).nth(1)?.parse().ok()
}
