//! What every verb shares: help, exit statuses, logs and the choice of code path.

use std::process::Stdio;

use crate::support::{GAMES, command, lines, program, refusal, stdout_of};

#[test]
fn help_names_the_verbs_games_and_players() {
    let help = lines(&["--help"], "").join("\n");
    for verb in ["play", "explain", "engine", "perft", "cpu"] {
        assert!(help.contains(&format!("\n  {verb} ")), "{help}");
    }
    let help = lines(&["play", "--help"], "").join("\n");
    assert!(
        GAMES.iter().chain(&["minimax", "draws beads"]).all(|word| help.contains(word)),
        "{help}"
    );
}

#[test]
fn bad_usage_has_status_two_and_names_its_cause() {
    for (arguments, cause) in [
        ("fly", "'fly'"),
        ("perft", "--depth"),
        ("perft go --depth 1", "hexapawn"),
        ("perft --depth 1000", "at most 128"),
        ("perft --depth 1 --threads 0", "--threads"),
        ("perft --depth 1 --size 4", "--size does not apply to Chess"),
        ("perft hex --depth 1 --size 20", "19x19"),
        ("perft hex --depth 1 --size huge", "such as 11 or 4x3"),
        ("perft --depth 1 --position nonsense", "bad position"),
        ("perft --depth 1 --moves e2e4,e2e4", "move 2 of --moves"),
        ("engine hex --line 3", "--line does not apply to Hex"),
        ("engine tictactoe --line 4", "4"),
        ("engine hex --player minimax", "bridges, random"),
        ("engine --option Hash=0", "Hash takes"),
        ("explain --option Colour=red", "no option 'Colour'"),
        ("play --first me", "'human'"),
        ("play --option Colour=red", "no option 'Colour'"),
        ("play tictactoe --reset-memory", "only the matchbox player"),
        ("play hex --memory beads.json", "only the matchbox player"),
    ] {
        let message = refusal(&mut program(&arguments.split(' ').collect::<Vec<_>>()), 2);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
    let mismatch = ["explain", "tictactoe", "--size", "4", "--position", "3/3/3 x"];
    assert!(refusal(&mut program(&mismatch), 2).contains("--position is 3x3"));
}

#[test]
fn a_reader_that_leaves_early_is_no_failure() {
    for arguments in ["perft --depth 1", "cpu", "explain --depth 1", "play", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = command(&arguments.split(' ').collect::<Vec<_>>());
        let run = command.stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert!(run.status.success() && run.stderr.is_empty(), "{arguments}: {run:?}");
    }
}

#[test]
fn logs_go_to_standard_error_only() {
    let run = program(&[]).env("RUST_LOG", "debug").write_stdin("isready\n").assert();
    let log = String::from_utf8(run.stdout("readyok\n").get_output().stderr.clone()).unwrap();
    assert!(log.contains("<- isready") && log.contains("-> readyok"), "{log}");
}

#[test]
fn every_available_code_path_can_be_forced_and_no_other() {
    let said = lines(&["cpu"], "");
    let available: Vec<_> = said[1].strip_prefix("available: ").unwrap().split(' ').collect();
    assert!(available.contains(&said[0].strip_prefix("using: ").unwrap()));
    for path in ["baseline", "avx2-magic", "avx2", "avx512", "neon", "mmx"] {
        if available.contains(&path) {
            let said = stdout_of(program(&["cpu"]).env("MATCHBOX_CPU", path), "");
            assert!(said.starts_with(&format!("using: {path}\n")), "{said}");
        } else {
            assert!(refusal(program(&[]).env("MATCHBOX_CPU", path), 2).contains(path));
        }
    }
}
