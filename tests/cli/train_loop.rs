//! `CHESS train loop`, for both games, through a kill and on to a network that plays.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use crate::support::{after, command, lines, program, refusal};

// At the default rates, so few positions would move no weight as far as its rounding.
const CHESS: &str = "chess --positions 300 --reuse 1 --nodes 10 --test-nodes 10 --rate 0.1";
const HEX: &str = "hex --positions 30 --reuse 12 --nodes 10 --test-nodes 10 --sizes 5 --rate 0.1";

fn arguments<'a>(folder: &'a Path, recipe: &'a str) -> Vec<&'a str> {
    let common = ["--test-every", "1", "--test-games", "40", "--threads", "1", "--out"];
    let words = ["train", "loop"].into_iter().chain(recipe.split(' ')).chain(common);
    words.chain(folder.to_str()).collect()
}

/// Kills a run once it has had a match, and gives the number of the generation that played it.
fn run_until_a_match(folder: &Path, recipe: &str) -> u32 {
    let mut child = command(&arguments(folder, recipe)).stdout(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let line = said.find(|line| line.contains("against the best so far")).unwrap();
    said.find(|line| line.contains("positions so far")).unwrap();
    let second_run = refusal(&mut program(&arguments(folder, recipe)), 1);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(second_run.contains("another"), "{second_run}");
    line.split(' ').nth(1).unwrap().parse().unwrap()
}

#[test]
fn a_killed_loop_goes_on_and_its_networks_play() {
    for (recipe, game, extension) in [(CHESS, "chess", "nnue"), (HEX, "hex", "weights")] {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(run_until_a_match(folder.path(), recipe), 1);
        assert!(run_until_a_match(folder.path(), recipe) > 1);
        let report = fs::read_to_string(folder.path().join("report.html")).unwrap();
        let results = ["in 40 games</td>", "points of 40</td>"];
        assert!(results.iter().any(|result| report.contains(result)), "{report}");

        let path = |name| folder.path().join(name).with_extension(extension);
        let [start, best, candidate] =
            ["start", "best", "candidate"].map(|name| fs::read(path(name)).unwrap());
        assert!(start != candidate);
        let is_promoted = report.contains("<td>promoted</td>");
        // The kill may come after a winner is stored, and before its match is recorded.
        let is_being_promoted = report.contains("<td>unfinished</td>") && best == candidate;
        assert!(is_promoted == (best != start) || is_being_promoted, "{report}");
        let script =
            format!("setoption name EvalFile value {}\ngo nodes 20\n", path("candidate").display());
        let said = lines(&["engine", game], script);
        assert!(after("info string ERROR", &said).is_empty(), "{said:?}");
        assert_eq!(after("bestmove ", &said).len(), 1);
    }
}

#[test]
fn a_folder_belongs_to_one_game_and_so_do_some_options() {
    let folder = tempfile::tempdir().unwrap();
    let said = lines(&arguments(folder.path(), "--minutes 0"), "");
    assert!(said[1].starts_with("Nothing is promoted yet"), "{said:?}");
    for (recipe, status, cause) in [
        ("hex", 1, "a loop for chess, not hex"),
        ("--sizes 9", 2, "--sizes does not apply to chess"),
        ("hex --hidden 64", 2, "--hidden does not apply to Hex"),
        ("--king-buckets 3", 2, "1, 2, 4 or 8"),
        ("--result-share 0.2 --short true", 2, "needs whole games"),
        ("--minutes soon", 2, "a number of minutes"),
    ] {
        let message = refusal(&mut program(&arguments(folder.path(), recipe)), status);
        assert!(message.contains(cause), "{message}");
    }
}
