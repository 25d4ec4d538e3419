//! The learner's memory file.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::learner::{draw, thrown_away};
use crate::game::{Limits, Player, Record, Request, Seat, Verdict};
use crate::hexapawn::{Hexapawn, entry};
use crate::players::testing::{practise, record, seeded, shelf_of, start};

const VERSION_1: &str = include_str!("../../../tests/samples/memory-1-hexapawn.json");

fn scratch_file() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my memory.json");
    (folder, file)
}

fn open(file: &Path, seed: u64) -> Result<Box<dyn Player<Hexapawn>>, String> {
    let mut learner = seeded(&entry(), "matchbox", seed);
    learner.set_option("Memory", file.to_str().unwrap()).map_err(|error| error.to_string())?;
    Ok(learner)
}

fn lose(learner: &mut dyn Player<Hexapawn>, [first, own, last]: [&str; 3]) -> Result<(), String> {
    draw(learner, first, own);
    let lesson = learner.game_over(&record(start("3"), &format!("{first} {own} {last}")));
    lesson.map(drop).map_err(|error| error.to_string())
}

const ONE_LOSS: [&str; 3] = ["a1a2", "c3c2", "a2b3"];
const ANOTHER_LOSS: [&str; 3] = ["b1b2", "a3a2", "b2c3"];

#[test]
fn version_1_opens_whole_however_an_editor_saved_it() {
    let (_folder, file) = scratch_file();
    let windows =
        format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n").replace("hexapawn", "Hexapawn"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [VERSION_1.as_bytes(), windows.as_bytes(), &wide] {
        fs::write(&file, bytes).unwrap();
        let shelf = shelf_of(open(&file, 1).unwrap().as_mut());
        assert_eq!((shelf.boxes.len(), thrown_away(&shelf).len()), (18, 10));
        assert_eq!(
            (shelf.results.won, shelf.results.lost, shelf.results.recent.len()),
            (140, 10, 150)
        );
        assert_eq!((shelf.box_count, shelf.beads_left, shelf.beads_thrown_away), (18, 33, 10));
        assert!(shelf.unbeatable.second);
    }
}

#[test]
fn the_file_holds_the_whole_shelf_after_every_game() {
    let (_folder, file) = scratch_file();
    let (mut learner, mut rng) = (open(&file, 1).unwrap(), fastrand::Rng::with_seed(2));
    assert!(!file.exists());
    for _ in 0..30 {
        practise(learner.as_mut(), Seat::Second, &start("3"), &mut rng);
        assert_eq!(shelf_of(open(&file, 1).unwrap().as_mut()), shelf_of(learner.as_mut()));
    }
}

#[test]
fn a_file_that_cannot_be_used_is_refused_with_its_cause_and_left_untouched() {
    let (_folder, file) = scratch_file();
    let changed = |from, to| VERSION_1.replacen(from, to, 1);
    for (contents, cause) in [
        (VERSION_1[..500].to_owned(), "is damaged"),
        ("[1, 2]".to_owned(), "is damaged"),
        ("{}".to_owned(), "some other file"),
        (changed(r#""version": 1"#, r#""version": 2"#), "version 2, which is newer"),
        (changed("hexapawn", "tictactoe"), "is for tictactoe, not for hexapawn"),
        (changed("hexapawn", ""), "names no game"),
        (changed("3x3", "4x4"), "box 1: it is not a position to move in"),
        (changed("ppp/2P/PP1", "ppp/PPP/PPP"), "box 1: bad position"),
        (changed("b3c2", "b3a2"), "box 1: cannot play 'b3a2'"),
        (changed("b3c2", "b3b2"), "box 1: the bead for"),
        (changed("p1p/2P/P2", "ppp/P2/1PP"), "box 2: an earlier box"),
        (changed("thrown_away", "thrown"), "unknown field"),
    ] {
        fs::write(&file, &contents).unwrap();
        let error = open(&file, 1).err().expect(cause);
        assert!(error.contains(cause) && error.contains("my memory.json"), "{error}");
        assert_eq!(fs::read_to_string(&file).unwrap(), contents);
    }
    assert!(open(file.parent().unwrap(), 1).err().unwrap().contains("not a regular file"));
    assert!(open(&file.with_file_name("no/such.json"), 1).err().unwrap().contains("folder"));
}

#[test]
fn a_file_for_another_size_is_left_untouched() {
    let (_folder, file) = scratch_file();
    fs::write(&file, VERSION_1).unwrap();
    let larger = Record::new(start("4"));
    let request = Request::new(&larger, Limits::default());
    let error = open(&file, 1).unwrap().choose(&request, &mut |_| {}).unwrap_err().to_string();
    assert!(error.contains("is for hexapawn 3x3, not for hexapawn 4x4"), "{error}");
    assert_eq!(fs::read_to_string(&file).unwrap(), VERSION_1);
}

#[test]
fn a_lesson_waits_while_the_file_is_damaged() {
    let (_folder, file) = scratch_file();
    let mut learner = open(&file, 1).unwrap();
    fs::write(&file, "{").unwrap();
    assert!(lose(learner.as_mut(), ONE_LOSS).unwrap_err().contains("is damaged"));
    assert_eq!(fs::read_to_string(&file).unwrap(), "{");
    fs::remove_file(&file).unwrap();
    lose(learner.as_mut(), ANOTHER_LOSS).unwrap();
    assert_eq!(thrown_away(&shelf_of(open(&file, 1).unwrap().as_mut())).len(), 2);
}

#[test]
fn learners_that_share_a_file_lose_no_lesson() {
    let (_folder, file) = scratch_file();
    let [mut one, mut other] = [1, 2].map(|seed| open(&file, seed).unwrap());
    lose(one.as_mut(), ONE_LOSS).unwrap();
    lose(other.as_mut(), ANOTHER_LOSS).unwrap();
    one.new_game().unwrap();
    assert_eq!(thrown_away(&shelf_of(one.as_mut())).len(), 2);

    let losses_in_40_games = |seed| {
        let (mut learner, mut rng) = (open(&file, seed).unwrap(), fastrand::Rng::with_seed(!seed));
        let game = |_| practise(learner.as_mut(), Seat::Second, &start("3"), &mut rng).0;
        (0..40).map(game).filter(|&verdict| verdict == Verdict::Loss).count() as u64
    };
    let losses: u64 = std::thread::scope(|scope| {
        let threads = [3, 4, 5].map(|seed| scope.spawn(move || losses_in_40_games(seed)));
        threads.into_iter().map(|thread| thread.join().unwrap()).sum()
    });
    let results = shelf_of(open(&file, 1).unwrap().as_mut()).results;
    assert_eq!((results.lost, results.won), (2 + losses, 120 - losses));
}

#[test]
fn clearing_the_memory_empties_the_file_for_every_learner() {
    let (_folder, file) = scratch_file();
    fs::write(&file, VERSION_1).unwrap();
    let [mut one, mut other] = [1, 2].map(|seed| open(&file, seed).unwrap());
    one.set_option("Clear Memory", "").unwrap();
    assert_eq!(shelf_of(open(&file, 1).unwrap().as_mut()).boxes.len(), 0);
    other.new_game().unwrap();
    lose(other.as_mut(), ONE_LOSS).unwrap();
    assert_eq!(shelf_of(open(&file, 1).unwrap().as_mut()).boxes.len(), 1);
}

#[cfg(unix)]
#[test]
fn saving_keeps_a_link_and_the_files_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (_folder, file) = scratch_file();
    let link = file.with_file_name("link.json");
    fs::write(&file, "").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    symlink("my memory.json", &link).unwrap();
    lose(open(&link, 1).unwrap().as_mut(), ONE_LOSS).unwrap();
    assert!(link.is_symlink());
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(shelf_of(open(&file, 1).unwrap().as_mut()).results.lost, 1);

    fs::set_permissions(&file, fs::Permissions::from_mode(0o400)).unwrap();
    assert!(
        lose(open(&file, 1).unwrap().as_mut(), ANOTHER_LOSS).unwrap_err().contains("read-only")
    );
}
