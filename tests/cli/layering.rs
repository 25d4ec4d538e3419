//! Imports run one way, from the command line down to what all games share.

use std::fs;
use std::path::Path;

use crate::support::files_under;

/// Each may use those before it.
const FOUNDATIONS: [&str; 6] = ["statistics", "cpu", "view", "storage", "game", "grid"];
const FRONT_ENDS: [&str; 4] = ["terminal", "protocol", "arena", "web"];
const CHESS_LAYERS: [&str; 5] = ["board", "syzygy", "eval", "search", "train"];

type ModulePath = Vec<String>;

/// Any module that is not named here is a game, so a new game needs no change to this test.
fn may_use(user: &[String], used: &[String]) -> bool {
    let rank = |layers: &[&str], name: Option<&String>| {
        layers.iter().position(|layer| name.is_some_and(|name| name == layer))
    };
    let is_front_end = |name| FRONT_ENDS.contains(&name);
    match (user[0].as_str(), used[0].as_str()) {
        ("chess", "chess") => match rank(&CHESS_LAYERS, user.get(1)) {
            Some(own) => rank(&CHESS_LAYERS, used.get(1)).is_none_or(|other| other <= own),
            None => true,
        },
        (one, other) if one == other => true,
        (_, other) if FOUNDATIONS.contains(&other) => rank(&FOUNDATIONS, user.first())
            .is_none_or(|own| rank(&FOUNDATIONS, used.first()) < Some(own)),
        (one, _) if FOUNDATIONS.contains(&one) => false,
        ("cli" | "fuzzing", _) => true,
        (_, "cli") => false,
        ("catalog", _) => true,
        ("protocol", "hex") => user.iter().any(|part| part == "gtp"),
        (one, other) if is_front_end(one) => {
            is_front_end(other) && rank(&FRONT_ENDS, used.first()) < rank(&FRONT_ENDS, user.first())
        }
        (_, other) => other == "players",
    }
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
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut faults = Vec::new();
    for file in files_under(&source) {
        let relative = file.strip_prefix(&source).unwrap().with_extension("");
        let parts = relative.iter().map(|part| part.to_str().unwrap().to_owned());
        let module: ModulePath = parts.filter(|part| part != "mod").collect();
        let is_rust = file.extension().is_some_and(|extension| extension == "rs");
        if is_rust && !module.iter().any(|part| ["lib", "main", "tests"].contains(&part.as_str())) {
            let used = imports(&module, &fs::read_to_string(&file).unwrap().replace('\r', ""));
            let against = used.into_iter().filter(|used| !may_use(&module, used));
            faults.extend(
                against.map(|used| format!("{} uses {}", module.join("::"), used.join("::"))),
            );
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn the_check_sees_every_kind_of_import() {
    let code = "use crate::{game::{Game, Seat as S}, hex}; // crate::cli\n\
                fn f() { super::super::search::run(); }";
    let expected = ["game::Game", "game::Seat", "hex", "chess::search::run"].map(path);
    assert_eq!(imports(&path("chess::board::fen"), code), expected);
}

#[test]
fn the_check_refuses_every_wrong_direction() {
    for (user, used) in [
        ("game", "chess"),
        ("players", "hex"),
        ("hex", "chess"),
        ("hex", "terminal"),
        ("terminal", "protocol"),
        ("protocol::engine", "hex"),
        ("arena", "catalog"),
        ("catalog", "cli"),
        ("chess::board", "chess::eval"),
    ] {
        assert!(!may_use(&path(user), &path(used)), "{user} may use {used}");
    }
}
