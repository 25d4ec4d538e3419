//! Tells whose command line it is.

use clap::ValueEnum;

use super::{Group, split};
use crate::arena::Convention;

const ONLY_FASTCHESS: [&str; 13] = [
    "-quick",
    "-output",
    "-report",
    "-log",
    "-testEnv",
    "-crc32",
    "-use-affinity",
    "-force-concurrency",
    "-scoreinterval",
    "-autosaveinterval",
    "-tbadjudicate",
    "-config",
    "-strict",
];
const ONLY_CUTECHESS: [&str; 4] = ["-debug", "-outcomeinterval", "-resultformat", "-bookmode"];
const ONLY_CUTECHESS_KEYS: [&str; 6] = ["conf", "arg", "initstr", "stderr", "ponder", "whitepov"];

pub(super) fn of_program(name: &str) -> Option<Convention> {
    Convention::value_variants().iter().copied().find(|runner| name.starts_with(runner.name()))
}

/// `--like` decides, then the program's name, then a spelling that only one of them has. A line
/// that both would take is fastchess's.
pub(super) fn of(ours: &[Group], theirs: &[Group], named: Option<Convention>) -> Convention {
    let like = ours.iter().find(|group| group.flag() == "--like");
    let like = like.map(|group| group.value().unwrap_or(split(&group.name).1));
    let is_cutechess =
        !theirs.iter().any(is_only_fastchess) && theirs.iter().any(is_only_cutechess);
    let guess = if is_cutechess { Convention::Cutechess } else { Convention::Fastchess };
    like.and_then(of_program).or(named).unwrap_or(guess)
}

fn is_only_fastchess(group: &Group) -> bool {
    let has_key = |keys: &[&str]| group.pairs().any(|(key, _)| keys.contains(&key));
    match &group.name[..] {
        "-engine" | "-each" => has_key(&["args", "plies"]),
        "-pgnout" | "-epdout" => has_key(&["file"]),
        "-sprt" => has_key(&["model"]),
        "-tournament" => group.value() == Ok("roundrobin"),
        name => ONLY_FASTCHESS.contains(&name),
    }
}

fn is_only_cutechess(group: &Group) -> bool {
    let has_word = |words: &[&str]| group.words.iter().any(|word| words.contains(&&word[..]));
    match &group.name[..] {
        "-engine" | "-each" => {
            group.pairs().any(|(key, _)| ONLY_CUTECHESS_KEYS.contains(&key))
                || has_word(&["restart=auto"])
        }
        "-pgnout" | "-epdout" => group.words.first().is_some_and(|word| !word.contains('=')),
        "-games" | "-repeat" => group.number::<u64>().is_ok_and(|games| games > 2),
        "-openings" => has_word(&["policy=default", "policy=encounter"]),
        "-tournament" => has_word(&["round-robin"]),
        name => ONLY_CUTECHESS.contains(&name),
    }
}
