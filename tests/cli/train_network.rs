//! `CHESS train network`, from games to a network that plays.

use std::fs;

use tempfile::TempDir;

use crate::support::{command, program_in, refusal, stdout_of};

const TRAIN: &str = "train network a.games --hidden 32 --passes 3 --batch 64 --hold-out 3";

fn folder_with_games() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let play = "train selfplay --out a.games --games 24 --nodes 20 --seed 1 --threads 1";
    stdout_of(&mut program_in(folder.path(), play), "");
    folder
}

#[test]
fn a_trained_network_plays_and_can_be_trained_further() {
    let folder = folder_with_games();
    let output = |words: &str| stdout_of(&mut program_in(folder.path(), words), "");
    let report = output(&format!("{TRAIN} --buckets 2 --out a.nnue"));
    assert!(report.starts_with("24 games: ") && report.contains("Quantised against float"));
    let curve = fs::read_to_string(folder.path().join("a.nnue.svg")).unwrap();
    assert!(curve.contains("held out 3: "));
    assert!(!folder.path().join("a.nnue.checkpoint").exists());

    assert!(output(&format!("{TRAIN} --imitate 2 --out i.nnue")).contains("--imitate 2"));

    output("train selfplay --out b.games --games 1 --nodes 20 --network a.nnue");
    let report = output("train network a.games b.games --from a.nnue --hold-out 3 --out b.nnue");
    assert!(report.starts_with("25 games: ") && report.contains("--hidden 32 --buckets 2"));

    assert_eq!(output("train average a.nnue b.nnue --out c.nnue"), "Wrote c.nnue\n");
    output("train selfplay --out c.games --games 1 --nodes 20 --network c.nnue");
    let mut again = program_in(folder.path(), "train average a.nnue b.nnue --out a.nnue");
    assert!(refusal(&mut again, 1).contains("--force"));
}

#[test]
fn standard_output_gets_the_file_without_the_report() {
    let folder = folder_with_games();
    let program = |words: &str| program_in(folder.path(), words);
    stdout_of(&mut program(&format!("{TRAIN} --out a.nnue")), "");
    stdout_of(&mut program("train selfplay --out a.games --games 200 --seed 2"), "");
    for task in ["average a.nnue a.nnue", "wdl a.games"] {
        stdout_of(&mut program(&format!("train {task} --out file --force")), "");
        let piped = program(&format!("train {task} --out /dev/stdout")).output().unwrap();
        assert!(piped.stdout == fs::read(folder.path().join("file")).unwrap(), "{task}");
    }
    let said = refusal(&mut program(&format!("{TRAIN} --out /dev/stdout")), 1);
    assert!(said.contains("is not a file"), "{said}");
}

#[test]
fn a_stopped_run_resumes_to_the_same_network() {
    let folder = folder_with_games();
    let path = |name| folder.path().join(name);
    let train = |options: &str| program_in(folder.path(), &format!("{TRAIN} {options}"));
    stdout_of(&mut train("--out whole"), "");

    // With no way to write the curve, the run stops right after its first checkpoint.
    fs::create_dir(path("broken.svg")).unwrap();
    train("--out broken").assert().code(1);
    fs::remove_dir(path("broken.svg")).unwrap();
    assert!(refusal(&mut train("--out broken"), 1).contains("add --resume"));
    for words in ["export a.games --out whole", "fit a.games --out broken.checkpoint"] {
        let said = refusal(&mut program_in(folder.path(), &format!("train {words}")), 1);
        assert!(said.contains("will not be overwritten"), "{said}");
    }
    let other_rate = refusal(&mut train("--out broken --resume --rate 0.1"), 2);
    assert!(other_rate.contains("not --rate 0.1"), "{other_rate}");

    assert!(stdout_of(&mut train("--out broken --resume"), "").contains("Resuming after pass 1"));
    assert!(fs::read(path("broken")).unwrap() == fs::read(path("whole")).unwrap());
}

#[test]
fn a_run_that_nobody_reads_still_trains_and_points_out_repeated_games() {
    let folder = folder_with_games();
    let (reader, unread) = std::io::pipe().unwrap();
    drop(reader);
    let mut train = command(&TRAIN.split(' ').collect::<Vec<_>>());
    train.args(["a.games", "--out", "a.nnue"]).current_dir(&folder).stdout(unread);
    let run = train.output().unwrap();
    assert!(run.status.success() && folder.path().join("a.nnue").exists());
    assert!(String::from_utf8(run.stderr).unwrap().contains("number of another: 24."));
}

#[test]
fn mistakes_are_refused_before_any_work_and_destroy_nothing() {
    let folder = folder_with_games();
    fs::write(folder.path().join("taken"), "notes").unwrap();
    fs::write(folder.path().join("empty.games"), "").unwrap();
    for (options, status, cause) in [
        ("a.games --out taken", 1, "add --force"),
        ("a.games --out a.games --force", 1, "holds self-play games"),
        ("a.games --out missing/new", 1, "cannot write missing/new"),
        ("a.games --out .", 1, "is a folder"),
        ("a.games --out new --resume", 1, "there is no new.checkpoint to resume from"),
        ("a.games --out taken --resume", 1, "taken is finished"),
        ("a.games --out new --from taken", 1, "not a Matchbox network"),
        ("taken --out new", 1, "not a file of Matchbox self-play games"),
        ("empty.games --out new", 1, "too few games"),
        ("a.games --out new --hidden 100", 2, "multiple of 32"),
        ("a.games --out new --buckets 9", 2, "1 to 8 output buckets"),
        ("a.games --out new --result-share NaN", 2, "from 0 to 1"),
    ] {
        let message =
            refusal(&mut program_in(folder.path(), &format!("train network {options}")), status);
        assert!(message.contains(cause), "{options}: {message}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
    assert_eq!(fs::read(folder.path().join("taken")).unwrap(), b"notes");
}
