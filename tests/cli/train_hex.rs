//! `CHESS train hex`, from nothing to a game with the weights.

use std::fs;

use crate::support::{after, lines, program, refusal};

const BRIEF: &str =
    "--rounds 1 --games 3 --sizes 5,6 --nodes 10 --examples 100 --blocks 1 --threads 1";

#[test]
fn a_second_run_goes_on_from_the_first_and_the_engine_plays_with_the_result() {
    let folder = tempfile::tempdir().unwrap();
    let mut arguments = vec!["train", "hex", "--out", folder.path().to_str().unwrap()];
    arguments.extend(BRIEF.split(' '));
    for games in [3, 6] {
        let said = lines(&arguments, "");
        assert!(said[0].starts_with(&format!("Round 1 of 1: {games} games in all;")), "{said:?}");
    }
    let weights = folder.path().join("hex.weights");
    let script = format!("setoption name EvalFile value {}\ngo nodes 20\n", weights.display());
    let said = lines(&["engine", "hex"], script.clone());
    assert!(after("info string ERROR", &said).is_empty() && after("bestmove ", &said).len() == 1);

    fs::write(&weights, "notes").unwrap();
    assert!(refusal(&mut program(&arguments), 1).contains("is not a Matchbox file of Hex weights"));
    assert_eq!(fs::read_to_string(&weights).unwrap(), "notes");
    assert_eq!(after("info string ERROR", &lines(&["engine", "hex"], script)).len(), 1);
}
