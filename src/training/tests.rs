//! The loop, with a pipeline whose network is a number and whose games are lines of text.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::folder::Folder;
use super::history::{Generation, History};
use super::window::Window;
use super::*;
use crate::game::Control;

/// Training adds `gain` to the network, and the larger network wins four games in five.
struct Toy {
    gain: i64,
}

impl Pipeline for Toy {
    type Network = i64;
    type Example = i64;
    const GAME: &'static str = "toy";
    const NETWORK_EXTENSION: &'static str = "net";
    const GAMES_EXTENSION: &'static str = "txt";
    const SCHEDULE: Schedule =
        Schedule { positions: 10, window: 25, reuse: 2, test_every: 1, test_pairs: 200 };

    fn built_in() -> Arc<i64> {
        Arc::new(0)
    }

    fn load(path: &Path) -> Result<i64> {
        Ok(fs::read_to_string(path)?.parse()?)
    }

    fn to_bytes(network: &i64) -> Vec<u8> {
        network.to_string().into()
    }

    fn self_play(
        &self,
        network: &Arc<i64>,
        path: &Path,
        _: u64,
        go_on: &(dyn Fn(u64) -> bool + Sync),
    ) -> Result<()> {
        let mut file = File::create_new(path)?;
        loop {
            writeln!(file, "{network}")?;
            if !go_on(1) {
                return Ok(());
            }
        }
    }

    fn read(
        &self,
        path: &Path,
        games: Range<u64>,
        on_game: &mut dyn FnMut(Side, Vec<i64>) -> bool,
    ) -> Result<()> {
        let text = fs::read_to_string(path)?;
        for (index, line) in (0..).zip(text.lines()).filter(|(index, _)| games.contains(index)) {
            let side = if index == 0 { Side::HeldOut } else { Side::Training };
            if !on_game(side, vec![line.parse()?]) {
                break;
            }
        }
        Ok(())
    }

    fn train(
        &mut self,
        network: &Arc<i64>,
        job: &TrainingJob<'_, i64>,
    ) -> Result<Option<Arc<i64>>> {
        Ok((job.go_on)(job.examples).then(|| Arc::new(**network + self.gain)))
    }

    fn loss(&self, network: &i64, _: &[&i64]) -> f32 {
        (100 - *network) as f32
    }

    fn play_pair(&self, [first, second]: [&Arc<i64>; 2], seed: u64) -> Result<usize> {
        let for_stronger = [2, 3, 3, 4, 4][seed as usize % 5];
        Ok(if first > second { for_stronger } else { 4 - for_stronger })
    }
}

/// Runs until `events` have been told, or the generation after `last` begins. Gives the log.
fn run(folder: &Path, gain: i64, last: usize, events: usize) -> Result<Vec<String>> {
    let (control, log) = (Control::new(), Mutex::new((0, Vec::new())));
    let listener = |event| {
        let (told, lines) = &mut *log.lock().unwrap();
        *told += 1;
        match event {
            Event::Task { generation, .. } if generation > last => control.stop(),
            Event::Result(line) => lines.push(line),
            Event::Fault(fault) => lines.push(format!("fault: {fault}")),
            _ => {}
        }
        if *told >= events {
            control.stop();
        }
    };
    Loop::open(Toy { gain }, Toy::SCHEDULE, folder, None, &listener)?.run(control.clone(), None)?;
    Ok(log.into_inner().unwrap().1)
}

fn text(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

fn history(folder: &Path) -> History {
    History::from_bytes(text(folder, "loop.json").as_bytes()).unwrap()
}

/// The network that played each file of games, oldest first.
fn players(folder: &Path) -> Vec<String> {
    let mut paths: Vec<_> = folder.join("games").read_dir().unwrap().flatten().collect();
    paths.sort_by_key(|entry| entry.path());
    let player = |path| fs::read_to_string(path).unwrap().lines().next().unwrap().to_owned();
    paths.iter().map(|entry| player(entry.path())).collect()
}

#[test]
fn gains_are_promoted_and_measured_against_the_start_and_old_games_are_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let log = run(folder.path(), 1, 6, usize::MAX).unwrap();
    assert_eq!(["start.net", "best.net"].map(|name| text(folder.path(), name)), ["0", "6"]);
    let anchors: Vec<_> = log.iter().filter(|line| line.contains("the start")).collect();
    assert!(anchors.len() == 2 && anchors[1].starts_with("Generation 6 "), "{log:#?}");
    assert!(anchors[1].ends_with("in 400 games"), "{log:#?}");
    assert_eq!(players(folder.path()), ["3", "4", "5", "6"]);
    let report = text(folder.path(), "report.html");
    assert!(report.contains("generation 6") && report.contains("94.000000"), "{report}");
}

#[test]
fn a_weaker_candidate_is_neither_promoted_nor_played_with() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), -1, 2, usize::MAX).unwrap();
    assert_eq!(["best.net", "candidate.net"].map(|name| text(folder.path(), name)), ["0", "-2"]);
    assert_eq!(players(folder.path()), ["0"; 3]);
    // The last candidate is charted below the start, at the right end of the axis.
    let report = text(folder.path(), "report.html");
    assert!(report.contains("<title>candidates 0.00002: -"), "{report}");
    assert!(report.contains(r#"<circle cx="830""#), "{report}");
}

#[test]
fn a_run_that_is_stopped_again_and_again_loses_no_work() {
    let folder = tempfile::tempdir().unwrap();
    for _ in 0..200 {
        run(folder.path(), 1, 2, 7).unwrap();
        if history(folder.path()).best() == 2 {
            break;
        }
    }
    let positions =
        history(folder.path()).generations.iter().map(|it| it.positions).collect::<Vec<_>>();
    assert_eq!((text(folder.path(), "best.net"), positions), ("2".to_owned(), vec![10, 20]));
}

#[test]
fn games_from_elsewhere_are_trained_on_and_never_deleted() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("theirs.TXT"), "7\n".repeat(35)).unwrap();
    fs::write(folder.path().join("notes.txt"), "7\nnot a game").unwrap();
    let log = run(folder.path(), 1, 3, usize::MAX).unwrap();
    assert_eq!(log.iter().filter(|line| line.starts_with("fault")).count(), 1);
    assert_eq!(history(folder.path()).generations[2].positions, 36);
    assert_eq!(players(folder.path()), ["3"]);
    run(folder.path(), 1, 8, usize::MAX).unwrap();
    assert!(["theirs.TXT", "notes.txt"].iter().all(|name| folder.path().join(name).exists()));
}

#[test]
fn only_the_new_games_of_a_file_that_grows_or_is_replaced_are_the_newest() {
    let path = tempfile::tempdir().unwrap();
    let mut folder = Folder::<Toy>::open(path.path(), None).unwrap();
    // The positions so far, and the examples in a window of two.
    let mut read = |name: &str, games: &str, window: &mut Window<i64>| {
        fs::write(path.path().join(name), games).unwrap();
        folder
            .read_games(&Toy { gain: 0 }, window, &Schedule { window: 2, ..Toy::SCHEDULE }, &|_| {})
            .unwrap();
        let drawn = window.draw(100, &mut fastrand::Rng::with_seed(1));
        (folder.history.positions, BTreeSet::from_iter(drawn.into_iter().copied()))
    };
    let window = &mut Window::new(2);
    read("a.txt", "0\n1\n2\n", window);
    assert_eq!(read("b.txt", "0\n3\n", window), (5, [2, 3].into()));
    assert_eq!(read("a.txt", "0\n1\n2\n4\n", window), (6, [3, 4].into()));
    assert_eq!(read("a.txt", "0\n1\n2\n4\n", &mut Window::new(2)), (6, [3, 4].into()));
    assert_eq!(read("a.txt", "0\n5\n", window), (8, [4, 5].into()));
}

#[test]
fn a_file_that_is_copied_or_moved_counts_once() {
    let path = tempfile::tempdir().unwrap();
    let (mut folder, mut window) =
        (Folder::<Toy>::open(path.path(), None).unwrap(), Window::new(99));
    let mut counts = || {
        folder.read_games(&Toy { gain: 0 }, &mut window, &Toy::SCHEDULE, &|_| {}).unwrap();
        (folder.history.positions, window.len())
    };
    let [first, copy, moved] = ["a.txt", "b.txt", "games/c.txt"].map(|it| path.path().join(it));
    fs::write(&first, "0\n1\n2\n").unwrap();
    fs::copy(&first, &copy).unwrap();
    assert_eq!([counts(), counts()], [(3, 2); 2]);
    fs::remove_file(&copy).unwrap();
    fs::rename(&first, &moved).unwrap();
    assert_eq!(counts(), (3, 2));
    fs::write(&moved, "0\n1\n2\n3\n").unwrap();
    assert_eq!(counts(), (4, 3));
    fs::remove_file(&moved).unwrap();
    fs::write(&first, "0\n1\n2\n3\n4\n").unwrap();
    assert_eq!(counts(), (5, 4));
    fs::write(&copy, "0\n1\n2\n3\n4\n5\n").unwrap();
    assert_eq!([counts(), counts()], [(6, 5); 2]);
}

#[test]
fn more_games_than_the_window_holds_are_read_a_window_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.txt"), "7\n".repeat(60)).unwrap();
    fs::write(folder.path().join("b.txt"), "8\n".repeat(10)).unwrap();
    let log = run(folder.path(), 1, 6, usize::MAX).unwrap();
    let reads = log.iter().filter_map(|line| line.strip_prefix("Read "));
    let expected = [(25, "a"), (25, "a"), (10, "a"), (10, "b")]
        .map(|(count, name)| format!("{count} new positions from {name}.txt"));
    assert_eq!(reads.collect::<Vec<_>>(), expected);
    assert_eq!(history(folder.path()).generations[5].positions, 70);
}

#[test]
fn a_training_that_diverges_leaves_the_candidate_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = run(folder.path(), -1000, 1, usize::MAX).unwrap_err().to_string();
    assert!(refusal.contains("diverged"), "{refusal}");
    assert_eq!(text(folder.path(), "candidate.net"), "0");
}

#[test]
fn games_that_were_removed_earn_no_training() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("gone.txt"), "7\n".repeat(8)).unwrap();
    run(folder.path(), 1, 0, usize::MAX).unwrap();
    fs::remove_file(folder.path().join("gone.txt")).unwrap();
    fs::write(folder.path().join("few.txt"), "7\n".repeat(3)).unwrap();

    let (control, examples) = (Control::new(), Mutex::new(None));
    let listener = |event| {
        if let Event::Task { task: Task::Training, total, .. } = event {
            *examples.lock().unwrap() = Some(total);
            control.stop();
        }
    };
    let training = Loop::open(Toy { gain: 1 }, Toy::SCHEDULE, folder.path(), None, &listener);
    training.unwrap().run(control.clone(), None).unwrap();
    assert_eq!(*examples.lock().unwrap(), Some(2 * Toy::SCHEDULE.reuse));
}

#[test]
fn a_run_that_is_short_of_time_tests_before_it_works_off_a_backlog() {
    let mut history = History::new("toy");
    history.generations.push(Generation {
        positions: 10,
        losses: None,
        gating: None,
        anchor: None,
    });
    let schedule = Schedule { test_every: 5, ..Toy::SCHEDULE };
    for (positions, is_late, expected) in [
        (100, false, Some(Task::Training)),
        (100, true, Some(Task::Gating)),
        (15, false, Some(Task::SelfPlay)),
        (15, true, Some(Task::Training)),
        (10, true, Some(Task::Gating)),
    ] {
        history.positions = positions;
        assert_eq!(Task::next(&history, &schedule, true, is_late), expected, "{positions}");
    }
}

#[test]
fn a_best_network_that_is_copied_into_a_new_folder_is_the_start() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("best.net"), "40").unwrap();
    run(folder.path(), 1, 1, usize::MAX).unwrap();
    assert_eq!(["start.net", "best.net"].map(|name| text(folder.path(), name)), ["40", "41"]);
}

#[test]
fn another_run_and_other_peoples_files_are_refused() {
    for name in ["report.html", "loop.json", "candidate.net", "start.net"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), "mine").unwrap();
        assert!(run(folder.path(), 1, 1, usize::MAX).is_err(), "{name}");
        assert_eq!(text(folder.path(), name), "mine");
    }
    let folder = tempfile::tempdir().unwrap();
    let _first = Loop::open(Toy { gain: 1 }, Toy::SCHEDULE, folder.path(), None, &|_| {}).unwrap();
    let refusal = run(folder.path(), 1, 1, usize::MAX).unwrap_err().to_string();
    assert!(refusal.contains("another"), "{refusal}");
}

#[test]
fn a_history_of_version_1_keeps_its_meaning() {
    let sample = include_str!("../../tests/samples/loop-1.json");
    let history = History::from_bytes(sample.as_bytes()).unwrap();
    assert_eq!((history.best(), history.untested(), history.fresh_positions()), (1, 0, 500));
    assert_eq!(history.to_bytes(), sample.trim_end().as_bytes());
    let newer = History::from_bytes(sample.replace(":1,", ":2,").as_bytes()).unwrap_err();
    assert!(newer.to_string().contains("version 2"));
}
