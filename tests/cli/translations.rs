//! Every template has an Italian translation. Templates are extracted from the source, as
//! `xgettext` does it. Errors need no search of their own, since their types hold a `Phrase`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::iter::Peekable;
use std::path::{Path, PathBuf};
use std::str::Chars;

use crate::support::files_under;

/// What leads up to such text in Rust: a phrase, or a constant that later becomes one.
const LEADS: [&str; 8] = [
    "Phrase::new(",
    "phrase!(",
    "GameEntry::new(",
    "const RULES:",
    "const COLOURS:",
    " sides: ",
    " about: ",
    " language(",
];
/// The only templates that are not written out in the call. Each is one of those constants.
const CONSTANTS: [&str; 6] = [
    "colour(bead)",
    "bead.colour",
    "change.name",
    "reading.language.name",
    "self.sides[seat]",
    "self.title",
];
const ITALIAN: [&str; 4] =
    ["italian/engine.json", "italian/errors.json", "italian/page.json", "italian/reasons.json"];
/// Only the page that shows a match loads this one.
const WATCH_ITALIAN: &str = "watch/italian.json";

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path)
}

/// The string literals in the expression that `code` starts with.
fn literals(code: &str) -> Vec<String> {
    let (mut found, mut depth, mut rest) = (Vec::new(), 0, code.chars().peekable());
    while let Some(next) = rest.next() {
        match next {
            '"' => found.push(rest_of_literal(&mut rest)),
            ')' | ']' | '}' | ',' | ';' if depth == 0 => break,
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ => {}
        }
    }
    found
}

fn rest_of_literal(rest: &mut Peekable<Chars<'_>>) -> String {
    let mut text = String::new();
    while let Some(inside) = rest.next().filter(|&inside| inside != '"') {
        if inside != '\\' {
            text.push(inside);
        } else if rest.peek().is_some_and(|escaped| escaped.is_whitespace()) {
            while rest.next_if(|space| space.is_whitespace()).is_some() {}
        } else {
            text.extend(rest.next());
        }
    }
    text
}

fn after(lead: &str, code: &str) -> Vec<String> {
    code.split(lead).skip(1).flat_map(literals).collect()
}

fn product_code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let is_code = |line: &&str| !line.trim_start().starts_with("//");
    let code = text.lines().filter(is_code).collect::<Vec<_>>().join("\n");
    code.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned()
}

fn templates_in(file: &Path) -> Vec<String> {
    let code = &product_code(file);
    if file.extension().is_some_and(|extension| extension == "js") {
        let starts_word = |at: usize| !code[..at].ends_with(char::is_alphanumeric);
        let calls = code.match_indices("t(").filter(|&(at, _)| starts_word(at));
        return calls.flat_map(|(at, call)| literals(&code[at + call.len()..])).collect();
    }
    let mut found: Vec<_> = LEADS.iter().flat_map(|lead| after(lead, code)).collect();
    if code.contains("const DIAGRAM") {
        found.extend(after(" title: ", code));
    }
    if code.contains("\nterms! {") {
        let is_shown =
            |line: &&str| line.starts_with("    Score \"") || line.starts_with("    Attack \"");
        found.extend(code.lines().filter(is_shown).flat_map(literals));
    }
    found
}

fn product_files() -> impl Iterator<Item = PathBuf> {
    let is_product = |file: &PathBuf| {
        let inside = file.strip_prefix(source("")).unwrap().with_extension("");
        let is_test = inside.iter().any(|part| part == "tests" || part == "testing");
        !is_test && file.extension().is_some_and(|extension| extension == "rs" || extension == "js")
    };
    files_under(&source("")).into_iter().filter(is_product)
}

/// Every template, but for those that are only a gap.
fn templates() -> BTreeSet<String> {
    let has_words = |text: &String| gaps(text).iter().all(|gap| *text != format!("{{{gap}}}"));
    product_files().flat_map(|file| templates_in(&file)).filter(has_words).collect()
}

fn gaps(template: &str) -> BTreeSet<&str> {
    template.split('{').skip(1).filter_map(|opened| Some(opened.split_once('}')?.0)).collect()
}

fn table(file: &str) -> BTreeMap<String, String> {
    serde_json::from_slice(&fs::read(source("web/page").join(file)).unwrap()).unwrap()
}

#[test]
fn every_template_has_an_italian_translation() {
    let italian: BTreeMap<_, _> = ITALIAN.into_iter().flat_map(table).collect();
    let (mut missing, mut only_watched) = (templates(), table(WATCH_ITALIAN));
    for file in product_files().filter(|file| !file.starts_with(source("web/page/watch"))) {
        templates_in(&file).iter().for_each(|template| drop(only_watched.remove(template)));
    }
    missing.retain(|template| !only_watched.contains_key(template));
    missing.retain(|template| !italian.contains_key(template));
    assert!(missing.is_empty(), "add these in src/web/page/italian/: {missing:#?}");
}

#[test]
fn every_translation_has_a_template_and_no_gap_of_its_own() {
    let templates = templates();
    for file in ITALIAN.into_iter().chain(["english.json", WATCH_ITALIAN]) {
        for (template, translation) in table(file) {
            // A single word may be a player's name or a move, which need no template.
            let is_used = templates.contains(&template) || !template.contains(' ');
            assert!(is_used, "{file} translates text that is gone: {template}");
            assert!(gaps(&translation).is_subset(&gaps(&template)), "{file}: {translation}");
        }
    }
}

#[test]
fn no_template_hides_from_the_search() {
    for file in product_files() {
        for argument in product_code(&file).split("Phrase::new(").skip(1) {
            let is_constant = |name: &&str| argument.starts_with(&format!("{name})"));
            let is_found = !literals(argument).is_empty() || CONSTANTS.iter().any(is_constant);
            // `phrase!` passes its literal on.
            let is_macro = argument.starts_with("$template)");
            assert!(is_found || is_macro, "{}: {:?}", file.display(), argument.lines().next());
        }
    }
}

#[test]
fn the_search_finds_templates_however_they_are_written() {
    let code = "Phrase::new(if a { \"one, \\\n  two)\" } else { \"\\\"3\\\"\" }).with(\"gap\", 4)";
    assert_eq!(after(LEADS[0], code), ["one, two)", "\"3\""]);
    let templates = templates();
    for known in [
        "checkmate",
        "Chess",
        "Hex",
        "X",
        "purple",
        "Mobility",
        "King attack",
        "Undo",
        "knight",
        "Dutch",
        "the game is over",
    ] {
        assert!(templates.contains(known), "{known}");
    }
}
