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
}

#[test]
fn teachers_change_a_run_by_their_share_and_are_needed_to_resume_it() {
    let folder = folder_with_games();
    let train = |options: &str| program_in(folder.path(), &format!("{TRAIN} {options}"));
    let network = |name: &str, options: &str| {
        stdout_of(&mut train(&format!("--out {name} {options}")), "");
        fs::read(folder.path().join(name)).unwrap()
    };
    let plain = network("a", "--seed 0");
    assert!(network("b", "--teacher a --teacher-share 0") == plain);
    let taught = network("c", "--teacher a --imitate 0");
    assert!(taught != plain);
    assert!(network("d", "--teacher a=2 --teacher b=2") == taught);

    assert!(refusal(&mut train("--out e --teacher a=0"), 2).contains("give a number"));
    assert!(refusal(&mut train("--out e --teacher a --imitate 1"), 2).contains("no --teacher"));
    assert!(refusal(&mut train("--out e --teacher-share 1"), 2).contains("--teacher <"));
    fs::create_dir(folder.path().join("e.svg")).unwrap();
    train("--out e --teacher a").assert().code(1);
    fs::remove_dir(folder.path().join("e.svg")).unwrap();
    assert!(refusal(&mut train("--out e --resume --teacher c"), 1).contains("or teachers"));
    assert!(network("e", "--resume --teacher a") == taught);
}

#[test]
fn standard_output_gets_the_file_without_the_report() {
    let folder = folder_with_games();
    let program = |words: &str| program_in(folder.path(), words);
    stdout_of(&mut program("train selfplay --out a.games --games 200 --nodes 40 --seed 2"), "");
    stdout_of(&mut program("train wdl a.games --out file"), "");
    let piped = program("train wdl a.games --out /dev/stdout").output().unwrap();
    assert_eq!(piped.stdout, fs::read(folder.path().join("file")).unwrap());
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
