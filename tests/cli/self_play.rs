//! `train selfplay`, and the commands that read its games.

use std::fs;
use std::path::Path;
use std::process::{Child, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::{TempDir, tempdir};

use crate::support::{command, program, refusal, stdout_of};

const SAMPLE: &[u8] = include_bytes!("../samples/self-play-1.games");

/// A folder with the sample in `sample.games`.
fn folder() -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("sample.games"), SAMPLE).unwrap();
    folder
}

fn train(folder: &Path, words: &str) -> assert_cmd::Command {
    let mut program = program(&["train"]);
    program.args(words.split(' ')).current_dir(folder);
    program
}

#[track_caller]
fn run(folder: &Path, words: &str) -> String {
    stdout_of(&mut train(folder, words), "")
}

/// One figure of the summary of some files.
#[track_caller]
fn figure(folder: &Path, files: &str, name: &str) -> usize {
    let summary = run(folder, &format!("summary {files}"));
    summary.lines().find_map(|line| line.strip_prefix(name)?.trim().parse().ok()).unwrap()
}

/// Self-play with no end, once it has stored a few games in `a.games`.
struct Running(Child);

impl Running {
    fn start(folder: &Path) -> Self {
        let mut selfplay = command(&["train", "selfplay", "--out", "a.games", "--nodes", "20"]);
        selfplay.args(["--threads", "2"]).current_dir(folder).stdout(Stdio::piped());
        let (running, started) = (Self(selfplay.spawn().unwrap()), Instant::now());
        while !folder.join("a.games").metadata().is_ok_and(|file| file.len() > 4_000) {
            assert!(started.elapsed() < Duration::from_secs(60), "no games were stored");
            thread::sleep(Duration::from_millis(5));
        }
        running
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // It may have exited already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn a_second_run_of_a_seed_goes_on_where_the_first_was_cut_off() {
    let folder = folder();
    let (folder, options) = (folder.path(), "--nodes 20 --seed 5 --threads 1");
    let said = run(folder, &format!("selfplay --out whole.games --games 4 {options}"));
    assert!(said.starts_with("Games added to whole.games: 4 (seed 5)"), "{said}");
    let whole = fs::read(folder.join("whole.games")).unwrap();

    fs::write(folder.join("cut.games"), &whole[..whole.len() - 10]).unwrap();
    assert!(run(folder, "summary cut.games").contains("cut.games ends in an unfinished game"));
    assert_eq!(figure(folder, "cut.games", "Games"), 3);
    let said = run(folder, &format!("selfplay --out cut.games --games 1 {options}"));
    assert!(said.starts_with("Removed an unfinished game"), "{said}");
    assert_eq!(fs::read(folder.join("cut.games")).unwrap(), whole);
}

#[test]
fn natural_openings_begin_from_a_book_and_then_differ() {
    let folder = folder();
    let (folder, selfplay) =
        (folder.path(), "selfplay --games 12 --nodes 40 --natural 100 --seed 1 --openings");
    fs::write(folder.join("ending.epd"), "4k1nr/5ppp/8/p7/P7/8/5PPP/4K1NR w - -\n").unwrap();
    let said = run(folder, &format!("{selfplay} ending.epd --out a.games"));
    assert!(said.starts_with("Openings from ending.epd: 1\n"), "{said}");
    let positions = run(folder, "export a.games");
    let pieces = |line: &str| {
        line.chars().take_while(|&it| it != ' ').filter(char::is_ascii_alphabetic).count()
    };
    assert_eq!(positions.lines().map(pieces).max(), Some(14));
    assert!(figure(folder, "a.games", "Different openings") >= 10);

    // Without the book, the same seed gives other games, so none is called a repeat.
    run(folder, "selfplay --games 2 --natural 100 --seed 1 --out c.games");
    assert_eq!(figure(folder, "a.games c.games", "Games"), 14);
    let unused = "selfplay --natural 0 --openings ending.epd --out b";
    assert!(refusal(&mut train(folder, unused), 2).contains("--natural 0"));

    fs::write(folder.join("empty.epd"), "").unwrap();
    for task in [selfplay, "loop --openings"] {
        let said = refusal(&mut train(folder, &format!("{task} empty.epd --out b")), 1);
        assert!(said.contains("the book empty.epd: it has no openings"), "{said}");
        assert!(!folder.join("b").exists());
    }
}

#[test]
fn a_running_file_can_be_read_but_not_added_to_and_a_kill_loses_nothing() {
    let folder = folder();
    let (folder, running) = (folder.path(), Running::start(folder.path()));
    let before = figure(folder, "a.games", "Games");
    let one_more = "selfplay --out a.games --games 1 --nodes 20";
    assert!(refusal(&mut train(folder, one_more), 1).contains("another process"));

    drop(running);
    let after = figure(folder, "a.games", "Games");
    assert!(after >= before && before > 0);
    run(folder, one_more);
    assert_eq!(figure(folder, "a.games", "Games"), after + 1);
    assert_eq!(figure(folder, "a.games", "Seeds"), 2);
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_run_with_its_count_of_games() {
    let folder = folder();
    let mut running = Running::start(folder.path());
    running.signal(libc::SIGINT);
    let said = std::io::read_to_string(running.0.stdout.take().unwrap()).unwrap();
    assert!(running.0.wait().unwrap().success());
    let games = figure(folder.path(), "a.games", "Games");
    assert!(said.starts_with(&format!("Games added to a.games: {games} ")), "{said}");
}

#[cfg(unix)]
impl Running {
    /// Runs a task until it has made one more file in `folder`.
    fn until_it_writes(folder: &Path, words: &str) -> Self {
        let (mut task, files) = (command(&["train"]), || folder.read_dir().unwrap().count());
        task.args(words.split(' ')).current_dir(folder);
        let before = files();
        let mut running = Self(task.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
        while files() == before {
            assert_eq!(running.0.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(5));
        }
        running
    }

    fn signal(&self, signal: libc::c_int) {
        // SAFETY: it only sends a signal, to a child that has not been waited for and so keeps its id.
        assert_eq!(unsafe { libc::kill(self.0.id() as libc::pid_t, signal) }, 0);
    }
}

#[cfg(unix)]
#[test]
fn a_run_logs_its_progress_and_fails_if_it_is_stopped_short() {
    use std::io::{BufRead, BufReader};

    let folder = folder();
    let words = "selfplay --out a.games --games 9000000 --nodes 20 --threads 1";
    let mut running = Running::until_it_writes(folder.path(), words);
    let mut log = BufReader::new(running.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(log.next().unwrap().contains("/9000000 games, "));
    running.signal(libc::SIGINT);
    let (error, games) = (log.last().unwrap(), figure(folder.path(), "a.games", "Games"));
    assert_eq!(error, format!("error: stopped after {games} of 9000000 games"));
    assert_eq!(running.0.wait().unwrap().code(), Some(1));
}

#[cfg(unix)]
#[test]
fn an_export_that_is_stopped_leaves_no_file() {
    let folder = folder();
    fs::write(folder.path().join("sample.games"), SAMPLE.repeat(1000)).unwrap();
    let words = format!("export --out a.txt{}", " sample.games".repeat(100));
    let mut running = Running::until_it_writes(folder.path(), &words);
    running.signal(libc::SIGINT);
    assert_eq!(running.0.wait().unwrap().code(), Some(1));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn an_export_points_out_what_it_skips_and_repeats() {
    let (folder, cut) = (folder(), &SAMPLE[..SAMPLE.len() - 50]);
    fs::write(folder.path().join("a.games"), [cut, cut].concat()).unwrap();
    let run = train(folder.path(), "export a.games").assert().success();
    let said = String::from_utf8_lossy(&run.get_output().stderr);
    for note in ["of another: 2.", "where files were joined", "a.games ends in an unfinished"] {
        assert!(said.contains(note), "{said}");
    }
}

#[cfg(unix)]
#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let folder = folder();
    let mut selfplay = std::process::Command::new("nohup");
    selfplay.args([
        crate::support::BINARY,
        "train",
        "selfplay",
        "--out",
        "a.games",
        "--nodes",
        "20",
    ]);
    let mut running = Running(selfplay.current_dir(&folder).stdout(Stdio::null()).spawn().unwrap());
    let length = || folder.path().join("a.games").metadata().map_or(0, |file| file.len());
    for _ in 0..3 {
        let goal = length() + 4_000;
        while length() < goal {
            assert_eq!(running.0.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(5));
        }
        running.signal(libc::SIGHUP);
    }
}

#[test]
fn the_summary_and_the_export_count_the_same_positions() {
    let folder = folder();
    let folder = folder.path();
    let text = run(folder, "export sample.games");
    let first = "rnb1kbnr/pp3ppp/2p5/q2pp3/7P/1PN4N/P1PPPPP1/R1BQKB1R w KQkq - 1 5 | -64 | 0.0";
    assert_eq!(text.lines().next(), Some(first));
    assert!(text.contains(" | 0.5\n") && text.ends_with(" | 1.0\n"));
    assert_eq!(text.lines().count(), figure(folder, "sample.games", "Kept positions"));
    assert_eq!(run(folder, "export sample.games --all").lines().count(), 312);
    assert_eq!(figure(folder, "sample.games", "Positions"), 312);

    assert_eq!(run(folder, "export sample.games --out a.txt"), "");
    assert_eq!(fs::read_to_string(folder.join("a.txt")).unwrap(), text);
    let twice = run(folder, "summary sample.games sample.games");
    assert!(twice.contains("repeat the seed and number of another: 3."), "{twice}");
}

#[test]
fn a_fit_writes_a_table_with_the_terms_of_the_built_in_one() {
    let folder = folder();
    let folder = folder.path();
    run(folder, "selfplay --out a.games --games 150 --nodes 1 --seed 1");
    let said = run(folder, "fit a.games --out table.txt --passes 1");
    assert!(said.ends_with("Wrote table.txt\n"), "{said}");

    let fitted = fs::read_to_string(folder.join("table.txt")).unwrap();
    let built_in = include_str!("../../tables/classical.txt");
    let words = |table: &str| table.replace(|letter: char| "-0123456789 \r".contains(letter), "");
    assert_eq!(words(&fitted), words(built_in));
    assert_ne!(fitted, built_in);
}

#[test]
fn bad_input_is_refused_with_its_cause_and_changes_no_file() {
    let folder = folder();
    let folder = folder.path();
    fs::write(folder.join("notes.txt"), "mine").unwrap();
    for (words, status, cause) in [
        ("selfplay --out notes.txt", 1, "notes.txt: this is not a file of Matchbox self-play"),
        ("selfplay --out absent/a.games", 1, "absent/a.games: "),
        ("selfplay --out a.games --network notes.txt", 1, "notes.txt"),
        ("selfplay --out a.games --network notes.txt --player classical", 2, "does not apply"),
        ("selfplay --out a.games --nodes 0", 2, "--nodes"),
        ("selfplay --out a.games --chess960 101", 2, "--chess960"),
        ("summary sample.games notes.txt", 1, "notes.txt: this is not"),
        ("summary absent.games", 1, "absent.games: "),
        ("export sample.games --out sample.games", 1, "will not be overwritten"),
        ("export sample.games absent.games --out notes.txt --force", 1, "absent.games: "),
        ("fit sample.games --out sample.games", 1, "will not be overwritten"),
        ("fit sample.games --out absent/table.txt", 1, "cannot write absent/table.txt"),
        ("fit sample.games --out notes.txt --force", 1, "a fit needs"),
        ("fit sample.games --out notes.txt --result-share NaN", 2, "from 0 to 1"),
    ] {
        let said = refusal(&mut train(folder, words), status);
        assert!(said.contains(cause), "{words}: {said}");
    }
    assert_eq!(fs::read(folder.join("sample.games")).unwrap(), SAMPLE);
    assert_eq!(fs::read(folder.join("notes.txt")).unwrap(), b"mine");
    assert_eq!(folder.read_dir().unwrap().count(), 2);
}
