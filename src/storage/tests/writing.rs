//! Writing, locking and the envelope.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::storage::*;

fn scratch_file() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out.txt");
    (folder, file)
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = entries.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn cause<T>(result: Result<T, WriteError>) -> WriteCause {
    result.err().expect("a refusal").cause
}

#[test]
fn only_an_unchanged_or_forced_file_is_replaced() {
    let (folder, file) = scratch_file();
    let first = write_file(&file, b"one", Replace::Nothing).unwrap();
    assert!(matches!(cause(write_file(&file, b"x", Replace::Nothing)), WriteCause::Exists));
    let unforced = check_writable(&file, Replace::if_forced(false));
    assert!(matches!(cause(unforced), WriteCause::NeedsForce));
    let second = write_file(&file, b"two", Replace::Unchanged(first)).unwrap();
    fs::write(&file, "owt").unwrap();
    let edited = write_file(&file, b"x", Replace::Unchanged(second));
    assert!(matches!(cause(edited), WriteCause::Changed));
    assert_eq!(text(&file), "owt");
    write_file(&file, b"three", Replace::if_forced(true)).unwrap();
    assert_eq!(text(&file), "three");
    assert!(matches!(cause(check_writable(folder.path(), Replace::Anything)), WriteCause::Folder));
    assert_eq!(names_in(folder.path()), ["out.txt"]);
}

#[test]
fn a_draft_shows_only_when_finished_and_spares_a_file_made_meanwhile() {
    let (folder, file) = scratch_file();
    let mut draft = Draft::create(&file, Replace::Nothing).unwrap();
    draft.write("ours").unwrap();
    assert!(!file.exists());
    assert!(matches!(cause(write_file(&file, b"x", Replace::Anything)), WriteCause::InUse));
    fs::write(&file, "theirs").unwrap();
    assert!(matches!(cause(draft.finish()), WriteCause::Exists));
    assert_eq!((text(&file), names_in(folder.path()).len()), ("theirs".to_owned(), 1));

    let mut draft = Draft::create(&file, Replace::Anything).unwrap();
    ["in ", "pieces"].iter().for_each(|piece| draft.write(piece).unwrap());
    assert_eq!(draft.finish().unwrap(), Stamp::of(b"in pieces"));
}

#[test]
fn what_a_kill_leaves_is_cleared_by_the_next_run() {
    let (folder, file) = scratch_file();
    fs::write(file.with_file_name(".out.txt.new"), "half of something long").unwrap();
    fs::write(file.with_file_name(".out.txt.lock"), "").unwrap();
    let lock = FileLock::acquire(&file).unwrap();
    assert!(matches!(cause(FileLock::acquire(&file)), WriteCause::InUse));
    write_file(&file, b"whole", Replace::Nothing).unwrap();
    drop(lock);
    assert_eq!((text(&file), names_in(folder.path()).len()), ("whole".to_owned(), 1));
}

#[test]
fn the_longest_name_can_be_written() {
    let (folder, _) = scratch_file();
    let file = folder.path().join("n".repeat(255));
    write_file(&file, b"fits", Replace::Nothing).unwrap();
    assert_eq!(text(&file), "fits");
}

#[cfg(unix)]
#[test]
fn links_permissions_and_devices_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (_folder, file) = scratch_file();
    let link = file.with_file_name("link");
    symlink("out.txt", &link).unwrap();
    let stamp = write_file(&link, b"one", Replace::Nothing).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o400)).unwrap();
    let protected = write_file(&link, b"x", Replace::Unchanged(stamp));
    assert!(matches!(cause(protected), WriteCause::ReadOnly));
    write_file(&link, b"two", Replace::Anything).unwrap();
    assert_eq!((link.is_symlink(), text(&file)), (true, "two".to_owned()));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o400);
    write_file(Path::new("/dev/null"), b"gone", Replace::Nothing).unwrap();
}

#[test]
fn a_folder_replaces_only_what_its_command_left() {
    let (folder, file) = scratch_file();
    let open = |command| OutputFolder::open(folder.path(), command);
    let mut first = open("match").unwrap();
    assert!(matches!(cause(open("loop")), WriteCause::InUse));
    first.write("out.txt", b"one").unwrap();
    drop(first);
    assert!(matches!(cause(open("loop").unwrap().check("out.txt")), WriteCause::Foreign));
    open("match").unwrap().write("out.txt", b"two").unwrap();

    // As a kill between the manifest and the rename leaves it.
    fs::write(&file, "one").unwrap();
    fs::write(file.with_file_name(".out.txt.new"), "tw").unwrap();
    let mut resumed = open("match").unwrap();
    assert!(!file.with_file_name(".out.txt.new").exists());
    resumed.write("out.txt", b"three").unwrap();

    fs::write(&file, "edited").unwrap();
    resumed.adopt(&["out.txt"]).unwrap();
    assert!(matches!(cause(resumed.write("out.txt", b"x")), WriteCause::Foreign));
    assert_eq!(text(&file), "edited");
    drop(resumed);
    assert_eq!(names_in(folder.path()), [".matchbox-match.json", "out.txt"]);
}

#[test]
fn a_folder_without_a_manifest_can_be_adopted() {
    let (folder, file) = scratch_file();
    fs::write(&file, "old").unwrap();
    let mut output = OutputFolder::open(folder.path(), "match").unwrap();
    assert!(matches!(cause(output.check("out.txt")), WriteCause::Foreign));
    output.adopt(&["out.txt", "absent.txt"]).unwrap();
    output.write("out.txt", b"new").unwrap();
    assert_eq!(text(&file), "new");
}

#[test]
fn a_network_is_told_from_another_of_the_same_size() {
    let signature = b"MBOXTEST";
    let format =
        Envelope { kind: "test", signature, version_bytes: 2, latest_version: 1, most_bytes: 99 };
    let [first, second, foreign] = [b"one", b"two", b"six"].map(|it| format.seal(1, it));
    assert_eq!(Stamp::of(&first).crc32(), Stamp::SEALED_CRC32);
    let (folder, file) = scratch_file();
    let mut output = OutputFolder::open(folder.path(), "loop").unwrap();
    output.write("out.txt", &first).unwrap();
    output.write("out.txt", &second).unwrap();
    assert_eq!(fs::read(&file).unwrap(), second);
    fs::write(&file, &foreign).unwrap();
    assert!(output.write("out.txt", &first).is_err());
    assert_eq!(fs::read(&file).unwrap(), foreign);
}

#[test]
fn version_1_of_the_manifest_opens_and_others_are_refused() {
    const VERSION_1: &str = include_str!("../../../tests/samples/manifest-1.json");
    let (folder, file) = scratch_file();
    fs::write(&file, "123456789").unwrap();
    let open = |manifest: &str| {
        fs::write(file.with_file_name(".matchbox-match.json"), manifest).unwrap();
        let opened = OutputFolder::open(folder.path(), "match");
        opened.and_then(|it| it.check("out.txt")).map_err(|error| error.to_string())
    };
    assert_eq!(open(VERSION_1), Ok(()));
    assert!(open(r#"{"version":2}"#).unwrap_err().contains("needs a newer Matchbox"));
    assert!(open(&VERSION_1[..20]).unwrap_err().contains("damaged"));
}

#[test]
fn an_envelope_tells_its_version_and_notices_any_damage() {
    for version_bytes in [2, 4] {
        let signature = b"MBOXTEST";
        let format =
            Envelope { kind: "test", signature, version_bytes, latest_version: 2, most_bytes: 99 };
        for version in [1, 2] {
            let bytes = format.seal(version, b"content");
            assert_eq!(bytes.len(), 8 + version_bytes + 7 + 4);
            assert_eq!(format.open(&bytes).unwrap(), (version, &b"content"[..]));
            for at in 0..bytes.len() {
                let mut changed = bytes.clone();
                changed[at] ^= 1;
                assert!(format.open(&changed).is_err() && format.open(&bytes[..at]).is_err());
            }
        }
        let newer = Envelope { latest_version: 300, ..format }.seal(300, b"");
        assert!(matches!(format.open(&newer), Err(EnvelopeError::Newer(300))));
    }
}
