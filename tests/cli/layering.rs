//! Imports run one way, from the command line down to what all games share.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::files_under;

/// Each may use those before it, and all the rest may use them.
const FOUNDATIONS: &str = "host statistics cpu view storage game grid review";
/// Games may use these. They use only the foundations.
const BELOW_GAMES: &str = "players training";
/// None may use another, or a game, but for the two cases in `may_use`.
const FRONT_ENDS: &str = "terminal protocol arena web";
/// Each may use whatever is not after it.
const TOP: &str = "catalog wasm cli fuzzing";
/// Every module of these folders. Each may use those before it.
const FOLDERS: [(&str, &str); 4] = [
    ("players", "rng stop_condition tt simple random minimax matchbox solver"),
    (
        "chess",
        "board helpmate view game analysis notation book syzygy eval search coach player train \
         bench entry",
    ),
    (
        "chess::search",
        "available_memory ply score tunables margins material_scale pv progress noise tt board_half \
         history correction_history movepick stack node timeman task tablebases root stop \
         mate_solver thread steps searcher skill",
    ),
    (
        "hex",
        "cells rules geometry chain count free_play hexworld sgf bridges knowledge survey \
         coach solver policy_value mcts train",
    ),
];

type ModulePath = Vec<String>;

fn rank(layers: &str, name: &str) -> Option<usize> {
    layers.split(' ').position(|layer| layer == name)
}

/// A top-level module that is not named here is a game, so a new game needs no change to this test.
fn may_use(user: &[String], used: &[String]) -> bool {
    let is_in = |layers, name| rank(layers, name).is_some();
    match (user[0].as_str(), used[0].as_str()) {
        (one, other) if one == other => may_use_within_folder(user, used),
        (one, other) if is_in(FOUNDATIONS, other) => {
            rank(FOUNDATIONS, one).is_none_or(|own| rank(FOUNDATIONS, other) < Some(own))
        }
        (one, _) if is_in(FOUNDATIONS, one) => false,
        (one, other) if is_in(TOP, one) => rank(TOP, other) < rank(TOP, one),
        ("protocol", "hex") => user.iter().any(|part| part == "gtp"),
        ("arena", "protocol") => used.get(1).is_some_and(|part| part == "client"),
        (one, other) => {
            is_in(BELOW_GAMES, other) && !is_in(BELOW_GAMES, one) && !is_in(FRONT_ENDS, one)
        }
    }
}

fn may_use_within_folder(user: &[String], used: &[String]) -> bool {
    FOLDERS.into_iter().all(|(folder, layers)| match (child(folder, user), child(folder, used)) {
        (Some(one), Some(other)) => rank(layers, other) <= rank(layers, one),
        _ => true,
    })
}

/// The module of `folder` in which `module` lies, if any.
fn child<'a>(folder: &str, module: &'a [String]) -> Option<&'a str> {
    Some(module.strip_prefix(&path(folder)[..])?.first()?)
}

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn code_in(file: &Path) -> String {
    fs::read_to_string(file).unwrap().replace('\r', "")
}

/// Every module that is not a test, with its file.
fn modules() -> Vec<(ModulePath, PathBuf)> {
    let module = |file: PathBuf| {
        let relative = file.strip_prefix(source()).unwrap().with_extension("");
        let parts = relative.iter().map(|part| part.to_str().unwrap().to_owned());
        let module: ModulePath = parts.filter(|part| part != "mod").collect();
        let is_left_out = |part: &String| ["lib", "main", "tests", "testing"].contains(&&**part);
        (file.extension()? == "rs" && !module.iter().any(is_left_out)).then_some((module, file))
    };
    files_under(&source()).into_iter().filter_map(module).collect()
}

/// For each name that a ranked folder re-exports, such as `chess::Position`, where it comes from.
fn reexports() -> HashMap<ModulePath, ModulePath> {
    let mut aliases = HashMap::new();
    for (folder, _) in FOLDERS {
        let code = code_in(&source().join(folder.replace("::", "/")).join("mod.rs"));
        let mut origins = Vec::new();
        for mut rest in code.split("\npub use ").skip(1).chain(code.split("(crate) use ").skip(1)) {
            read_paths(&mut rest, path(folder), &mut origins);
        }
        for origin in origins {
            aliases.insert(path(&format!("{folder}::{}", origin.last().unwrap())), origin);
        }
    }
    aliases
}

/// The modules that `code` reaches through `crate::` and `super::`, outside comments and tests.
fn imports(module: &[String], code: &str) -> Vec<ModulePath> {
    let product = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = product.lines().map(|line| line.split("//").next().unwrap());
    let code = lines.collect::<Vec<_>>().join(" ");
    let mut found = Vec::new();
    for (start, _) in code.match_indices("crate::").chain(code.match_indices("super::")) {
        if !code[..start].ends_with("::") {
            read_paths(&mut &code[start..], module.to_vec(), &mut found);
        }
    }
    found
}

/// Reads a path, which may branch into `{groups}`, from the start of `rest`.
fn read_paths(rest: &mut &str, mut path: ModulePath, found: &mut Vec<ModulePath>) {
    loop {
        *rest = rest.trim_start();
        if rest.starts_with('{') {
            while !rest.starts_with('}') {
                *rest = &rest[1..];
                read_paths(rest, path.clone(), found);
                *rest = &rest[rest.find([',', '}']).unwrap()..];
            }
            *rest = &rest[1..];
            return;
        }
        let is_end = |letter: char| !letter.is_alphanumeric() && letter != '_';
        let word;
        (word, *rest) = rest.split_at(rest.find(is_end).unwrap_or(rest.len()));
        match word {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "" => {}
            name => path.push(name.to_owned()),
        }
        match rest.strip_prefix("::") {
            Some(after) => *rest = after,
            None => return found.extend((!path.is_empty()).then_some(path)),
        }
    }
}

fn path(text: &str) -> ModulePath {
    text.split("::").map(str::to_owned).collect()
}

#[test]
fn imports_run_one_way() {
    let (origins, mut faults) = (reexports(), Vec::new());
    for (module, file) in modules() {
        for used in imports(&module, &code_in(&file)) {
            let used = (2..=3).fold(&used, |used, length| {
                used.get(..length).and_then(|alias| origins.get(alias)).unwrap_or(used)
            });
            if !may_use(&module, used) {
                faults.push(format!("{} uses {}", module.join("::"), used.join("::")));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn every_module_of_a_ranked_folder_has_a_rank() {
    let modules = modules();
    for (folder, layers) in FOLDERS {
        let found: BTreeSet<_> =
            modules.iter().filter_map(|(module, _)| child(folder, module)).collect();
        assert_eq!(found, layers.split(' ').collect(), "{folder}");
    }
}

#[test]
fn the_check_sees_every_kind_of_import() {
    let code = "use crate::{game::{Game, Seat as S}, hex}; // crate::cli\n\
                fn f() { super::super::search::run(); }";
    let expected = ["game::Game", "game::Seat", "hex", "chess::search::run"].map(path);
    assert_eq!(imports(&path("chess::board::fen"), code), expected);
    assert_eq!(reexports()[&path("chess::Position")], path("chess::board::Position"));
}

#[test]
fn the_check_refuses_every_wrong_direction() {
    for (user, used) in [
        ("game", "chess"),
        ("players", "hex"),
        ("hex", "chess"),
        ("hex", "terminal"),
        ("terminal", "protocol"),
        ("protocol", "terminal"),
        ("web", "terminal"),
        ("web", "arena"),
        ("web", "players"),
        ("arena", "protocol::Options"),
        ("view", "game"),
        ("protocol::engine", "hex"),
        ("arena", "catalog"),
        ("catalog", "cli"),
        ("chess::board", "chess::eval"),
        ("chess::game", "chess::notation"),
        ("chess::search", "chess::player"),
        ("chess::search::tt", "chess::search::steps"),
        ("hex::rules", "hex::sgf"),
        ("training", "hex"),
    ] {
        assert!(!may_use(&path(user), &path(used)), "{user} may use {used}");
    }
}
