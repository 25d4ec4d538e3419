//! `CHESS match`. The fake engines are shell scripts, so their tests need Unix.

#[cfg(unix)]
mod faults;
mod folders;
mod playing;
#[cfg(unix)]
mod protocols;
#[cfg(unix)]
mod results;
#[cfg(unix)]
mod resuming;
#[cfg(unix)]
mod testing;
mod tournaments;
#[cfg(all(unix, feature = "web"))]
mod watching;

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

use crate::support::command;

const RANDOM_PLAYERS: &str = "--engine player=random --engine player=random";

/// A folder to run matches in. Each is kept in `out` below it.
struct Hall(TempDir);

impl Hall {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A match with these arguments, which are split at spaces. A `~` stands for a space in one.
    fn command(&self, arguments: &str) -> Command {
        let mut command = command(&["match"]);
        command.args(arguments.split_whitespace().map(|word| word.replace('~', " ")));
        command.args(["--out", "out"]).current_dir(&self.0);
        command
    }

    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> Output {
        let mut program = assert_cmd::Command::from_std(self.command(arguments));
        program
            .timeout(std::time::Duration::from_secs(120))
            .assert()
            .code(status)
            .get_output()
            .clone()
    }

    /// The summary of a match that must succeed.
    #[track_caller]
    fn play(&self, arguments: &str) -> Value {
        let printed = self.run(&format!("{arguments} --json"), 0).stdout;
        assert_eq!(printed, self.read("out/summary.json").as_bytes());
        serde_json::from_slice(&printed).unwrap()
    }

    #[track_caller]
    fn assert_refused(&self, arguments: &str, status: i32, cause: &str) {
        let message = String::from_utf8(self.run(arguments, status).stderr).unwrap();
        assert!(message.contains(cause), "no '{cause}' in: {message}");
    }

    /// Asserts that a match succeeds, and says all these things on standard error.
    #[track_caller]
    fn assert_remarks(&self, arguments: &str, remarks: &[&str]) {
        let said = String::from_utf8(self.run(arguments, 0).stderr).unwrap();
        for remark in remarks {
            assert!(said.contains(remark), "no '{remark}' in: {said}");
        }
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    #[track_caller]
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    /// Writes `engine.sh`, which keeps its input in `heard`. `cases` go before its usual answers.
    /// It passes each runner's trial search, which `cases` and `heard` do not see.
    #[cfg(unix)]
    fn fake_engine(&self, cases: &str) {
        let script = format!(
            "while read -r line; do case $line in\n\
             uci) answer='bestmove e2e4';;\n\
             ugi) answer='bestmove c1';;\n\
             *newgame) [ -e tried.$PPID ] || trial=yes;;\n\
             genmove*) [ -e tried.$PPID ] || trial=yes answer='= a1\\n';;\n\
             esac\n\
             case $trial$line in\n\
             yesisready) echo readyok; continue;;\n\
             yesg*) : > tried.$PPID; trial=; printf \"$answer\\n\"; continue;;\n\
             yes*) continue;;\n\
             esac\n\
             printf '%s\\n' \"$line\" >> heard; case $line in\n{cases}\n\
             uci|ugi) echo 'id name Fake'; echo ${{line}}ok;;\n\
             isready) echo readyok;;\n\
             go*|stop) echo bestmove c1;;\n\
             quit) exit;;\n\
             esac; done\n"
        );
        self.write("engine.sh", script);
    }
}

/// The fake engine in a game that has one move left. It is asked for it in every other game.
#[cfg(unix)]
const ONE_MOVE: &str =
    "tictactoe --position xox/xoo/ox1~x --engine cmd=sh arg=engine.sh --engine player=random";
