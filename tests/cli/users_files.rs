//! No command loses a user's file, and no name or input steers the terminal.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

use tempfile::TempDir;

use crate::support::{command, program, refusal, stdout_of};

const GAMES: &[u8] = include_bytes!("../samples/self-play-1.games");
const MEMORY: &str = include_str!("../samples/memory-1-hexapawn.json");
const TRAIN: &str = "train network a.games --hidden 32 --batch 64 --hold-out 2 --threads 1";

/// A working folder with self-play games in `a.games`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("a.games", GAMES);
        folder
    }

    fn program(&self, words: &str) -> assert_cmd::Command {
        let mut program = program(&words.split(' ').collect::<Vec<_>>());
        program.current_dir(&self.0);
        program
    }

    fn run(&self, words: &str, input: impl Into<Vec<u8>>) -> String {
        stdout_of(&mut self.program(words), input)
    }

    /// Starts a command, and waits for a line of its output that has `sign`.
    fn start(&self, words: &str, input: &str, sign: &str) -> std::process::Child {
        let mut command = command(&words.split(' ').collect::<Vec<_>>());
        command.current_dir(&self.0).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains(sign)));
        child
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = self.0.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        let mut names: Vec<_> = entries.map(|name| name.into_string().unwrap()).collect();
        names.sort();
        names
    }
}

#[test]
fn a_training_task_replaces_a_file_only_by_force() {
    let folder = Folder::new();
    folder.write("mine.pgn", "1. e4 *");
    for task in ["export a.games", "fit a.games", "wdl a.games", "levels --stockfish absent"] {
        let said = refusal(&mut folder.program(&format!("train {task} --out mine.pgn")), 1);
        assert!(said.contains("without --force"), "{said}");
        let forced = format!("train {task} --out a.games --force");
        assert!(refusal(&mut folder.program(&forced), 1).contains("holds self-play games"));
    }
    assert_eq!(folder.read("mine.pgn"), "1. e4 *");

    folder.write(".mine.pgn.new", "the draft of a run that was killed");
    folder.run("train export a.games --out mine.pgn --force", "");
    assert_eq!(folder.read("mine.pgn"), folder.run("train export a.games", ""));
    assert_eq!(folder.names(), ["a.games", "mine.pgn"]);
    if cfg!(unix) {
        assert_eq!(
            folder.run("train export a.games --out /dev/stdout", ""),
            folder.read("mine.pgn")
        );
    }
}

#[test]
fn a_network_has_one_trainer_and_a_kill_leaves_nothing_for_good() {
    let folder = Folder::new();
    folder.write("n.svg", "my drawing");
    let short = format!("{TRAIN} --out n --passes 1");
    assert!(refusal(&mut folder.program(&short), 1).contains("n.svg exists"));
    assert_eq!(folder.read("n.svg"), "my drawing");

    let mut endless = folder.start(&format!("{TRAIN} --out n --passes 9999 --force"), "", "   1  ");
    let second = folder.program(&format!("{short} --force")).output().unwrap();
    endless.kill().unwrap();
    endless.wait().unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("another run is using it"));

    folder.write(".n.new", "half a network");
    folder.run(&format!("{short} --force"), "");
    assert_eq!(folder.names(), ["a.games", "n", "n.svg"]);
}

#[test]
fn a_resumed_run_spares_a_curve_and_a_network_that_are_not_its_own() {
    let folder = Folder::new();
    let train = format!("{TRAIN} --out n --passes 2");
    // With no way to write the curve, the run stops right after its first checkpoint.
    fs::create_dir(folder.0.path().join("n.svg")).unwrap();
    folder.program(&train).assert().code(1);
    fs::remove_dir(folder.0.path().join("n.svg")).unwrap();
    folder.write("n.svg", "my drawing");
    folder.write("n", "my notes");
    let resume = format!("{train} --resume");
    assert!(refusal(&mut folder.program(&resume), 1).contains("without --force"));
    fs::remove_file(folder.0.path().join("n")).unwrap();
    folder.program(&resume).assert().success();
    assert_eq!(folder.read("n.svg"), "my drawing");
    assert_eq!(folder.names(), ["a.games", "n", "n.svg"]);
}

#[test]
fn hex_weights_from_elsewhere_are_replaced_only_by_force() {
    let (folder, weights) = (Folder::new(), include_bytes!("../../tables/hex.weights"));
    folder.write("hex.weights", weights);
    let train = "train hex --out . --rounds 1 --games 1 --sizes 4 --nodes 10 --examples 1";
    assert!(refusal(&mut folder.program(train), 1).contains("without --force"));
    assert!(fs::read(folder.0.path().join("hex.weights")).unwrap() == weights);
    folder.run(&format!("{train} --force"), "");
    folder.run(train, "");
}

#[test]
fn save_spares_a_file_that_was_edited_since() {
    let folder = Folder::new();
    let mut play = folder.start("play --second human --first human", "save g.pgn\n", "Saved as");
    let edited = folder.read("g.pgn") + "{my note}";
    folder.write("g.pgn", &edited);
    play.stdin.take().unwrap().write_all(b"e4\nsave\nsave ./g.pgn\n").unwrap();
    let mut said = String::new();
    play.stdout.take().unwrap().read_to_string(&mut said).unwrap();
    play.wait().unwrap();
    assert_eq!(said.matches("has changed since").count(), 2, "{said}");
    assert_eq!(folder.read("g.pgn"), edited);
}

#[cfg(unix)]
#[test]
fn a_save_that_fails_leaves_the_earlier_one_whole() {
    let folder = Folder::new();
    // As on a full disk, no file can grow past one block.
    let script =
        "trap '' XFSZ; ulimit -f 1; exec \"$0\" play hex --size 19 --first human --second human";
    let mut limited = assert_cmd::Command::new("sh");
    limited.args(["-c", script]).arg(command(&[]).get_program()).current_dir(&folder.0);
    let moves = (1..=11).flat_map(|row| ('a'..='s').map(move |column| format!("{column}{row}\n")));
    let typed = format!("s19\nsave g.sgf\n{}save\n", moves.collect::<String>());
    let said = stdout_of(limited.env_remove("RUST_LOG"), typed);
    assert!(said.contains("Saved as g.sgf") && said.contains("Not saved"));
    assert!(
        folder.read("g.sgf").trim_end().ends_with(')') && folder.read("g.sgf").contains("[s19]")
    );
    assert_eq!(folder.names(), ["a.games", "g.sgf"]);
}

#[test]
fn reset_asks_first_and_every_way_of_forgetting_keeps_a_copy() {
    let folder = Folder::new();
    let play = "play hexapawn --memory m.json";
    folder.write("m.json", MEMORY);
    for typed in ["reset\n", "reset\nno\n", "reset\n\n"] {
        assert!(folder.run(play, typed).contains("Nothing was reset"));
        assert_eq!(folder.read("m.json"), MEMORY);
    }
    for (options, typed, copy) in [
        ("", "reset\nYes\nforget\n", "m.json.bak"),
        ("", "forget\n", "m.json-2.bak"),
        (" --reset-memory", "", "m.json-3.bak"),
    ] {
        folder.write("m.json", MEMORY);
        assert!(folder.run(&format!("{play}{options}"), typed).contains(copy));
        assert_eq!(folder.read(copy), MEMORY);
        assert!(!folder.read("m.json").contains("beads"));
    }
    assert_eq!(folder.names().len(), 5);
}

#[test]
fn manual_replaces_a_page_that_differs_only_by_force() {
    let folder = Folder::new();
    folder.run("manual man", "");
    folder.run("manual man", "");
    let page = folder.read("man/CHESS.1");
    folder.write("man/CHESS.1", "mine");
    assert!(refusal(&mut folder.program("manual man"), 1).contains("without --force"));
    assert_eq!(folder.read("man/CHESS.1"), "mine");
    folder.run("manual man --force", "");
    assert_eq!(folder.read("man/CHESS.1"), page);
}

#[test]
fn games_are_read_from_an_archive_and_from_standard_input() {
    let (folder, game) = (Folder::new(), b"1. e4 {\x83}\x83X\x83^\x81[} e5 *\0\n");
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file("games.pgn", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(game).unwrap();
    let archive = archive.finish().unwrap().into_inner();
    folder.write("games.zip", &archive);
    let moves = |source: &str, input: &[u8]| {
        let said = folder.run(&format!("perft --depth 1 {source}"), input);
        said.split(" nodes").next().unwrap().to_owned()
    };
    let expected = moves("--moves e4,e5", b"");
    assert_eq!(moves("--file games.zip", b""), expected);
    assert_eq!(moves("--file -", &archive), expected);
    assert_eq!(moves("--file -", game), expected);
}

#[cfg(unix)]
#[test]
fn names_and_input_cannot_steer_the_terminal() {
    const EVIL: &str = "a\u{1b}]0;x\u{7}\u{9b}\u{202e}\u{200f}\r\u{8}z";
    let folder = Folder::new();
    folder.write("evil.pgn", "1. e4 \u{9b}\u{202e}\u{200f}e5 *");
    for (words, input) in [
        ("perft --depth 1 --file @\nforged", ""),
        ("perft --depth 1 --file evil.pgn", ""),
        ("perft --depth 1 --moves @", ""),
        ("perft --depth @", ""),
        ("@", ""),
        ("learn hexapawn --games 1 --memory @.json", ""),
        ("play hexapawn --memory @.json", "@\nlevel @\nsave @.txt\nsave @/x\nforget\n"),
        ("train selfplay --games 1 --nodes 1 --out @.games", ""),
        (
            "match tictactoe --engine player=random name=@ --engine player=random --tc 9 --games 2 --out @",
            "",
        ),
        (
            "match tictactoe --engine player=random --engine player=random --tc 9 --games 2 --out @2",
            "",
        ),
        ("engine chess", "@\nposition fen @\nsetoption name EvalFile value @\nisready\n"),
        ("engine hex --gtp", "@\nloadsgf @\nplay b @\n"),
    ] {
        let mut program = folder.program(&words.replace('@', EVIL));
        program.env("RUST_LOG", "debug").write_stdin(input.replace('@', EVIL));
        let run = program.output().unwrap();
        let said = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
        let steers = |it: char| it != '\n' && it.is_control() || "\u{202e}\u{200f}".contains(it);
        assert!(!said.is_empty() && !said.contains(steers), "{words}: {said:?}");
        assert!(!said.contains("\nforged"), "{said}");
    }
}
