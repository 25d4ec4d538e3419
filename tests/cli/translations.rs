//! All text that can reach the browser board has an Italian translation.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::iter::Peekable;
use std::path::{Path, PathBuf};
use std::str::Chars;

use crate::support::files_under;

/// What leads up to such text in Rust: a phrase, or a constant that later becomes one.
const LEADS: [&str; 6] =
    ["Phrase::new(", "GameEntry::new(", "const RULES:", "const COLOURS:", " sides: ", " about: "];

/// The code that reads what people paste or open, whose errors the page recognises by their text.
const READERS: [&str; 22] = [
    "chess/board/fen.rs",
    "chess/board/setup.rs",
    "chess/board/epd.rs",
    "chess/notation/illegal_move.rs",
    "chess/notation/openings.rs",
    "chess/notation/pgn/read.rs",
    "chess/notation/pgn/syntax.rs",
    "chess/notation/typed.rs",
    "grid/diagram.rs",
    "game/openings.rs",
    "game/rules.rs",
    "storage/input.rs",
    "storage/text_file.rs",
    "storage/zip_archive.rs",
    "hex/free_play.rs",
    "hex/rules.rs",
    "hex/sgf/read.rs",
    "hex/sgf/syntax.rs",
    "hexapawn/notation.rs",
    "hexapawn/reachable.rs",
    "hexapawn/rules.rs",
    "tictactoe/rules.rs",
];
/// Parts of the texts in them that are no message to a person.
const NOT_MESSAGES: [&str; 3] = ["/pppppppp/", "[Event ", "the starting position is valid"];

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

/// Every template, but for those that are only a gap.
fn templates() -> BTreeSet<String> {
    let is_product = |file: &PathBuf| {
        let inside = file.strip_prefix(source("")).unwrap().with_extension("");
        let is_test = inside.iter().any(|part| part == "tests" || part == "testing");
        !is_test && file.extension().is_some_and(|extension| extension == "rs" || extension == "js")
    };
    let files = files_under(&source("")).into_iter().filter(is_product);
    let has_words = |text: &String| gaps(text).iter().all(|gap| *text != format!("{{{gap}}}"));
    files.flat_map(|file| templates_in(&file)).filter(has_words).collect()
}

/// Every text of several words in a reader, but for its phrases.
fn messages_in(reader: &str) -> Vec<String> {
    let code = product_code(&source(reader)).replace("'\"'", "");
    let (mut found, mut rest) = (Vec::new(), code.chars().peekable());
    while rest.any(|next| next == '"') {
        found.push(rest_of_literal(&mut rest));
    }
    let phrases = templates_in(&source(reader));
    found.retain(|text| {
        let has_words =
            text.trim().contains(' ') && without_names(text).contains(char::is_lowercase);
        has_words && !phrases.contains(text) && !NOT_MESSAGES.iter().any(|part| text.contains(part))
    });
    found
}

/// A template with `{}` for each gap.
fn without_names(template: &str) -> String {
    let blank = |text: String, gap| text.replace(&format!("{{{gap}}}"), "{}");
    gaps(template).into_iter().fold(template.to_owned(), blank)
}

fn gaps(template: &str) -> BTreeSet<&str> {
    template.split('{').skip(1).filter_map(|opened| Some(opened.split_once('}')?.0)).collect()
}

fn table(file: &str) -> BTreeMap<String, String> {
    serde_json::from_slice(&fs::read(source("web/page").join(file)).unwrap()).unwrap()
}

#[test]
fn every_template_has_an_italian_translation() {
    let (engine, page) = (table("italian/engine.json"), table("italian/page.json"));
    let mut missing = templates();
    missing.retain(|template| !engine.contains_key(template) && !page.contains_key(template));
    assert!(missing.is_empty(), "add these in src/web/page/italian/: {missing:#?}");
}

#[test]
fn every_translation_has_a_template_and_no_gap_of_its_own() {
    let templates = templates();
    for file in ["italian/engine.json", "italian/page.json", "english.json"] {
        for (template, translation) in table(file) {
            // A single word may be a player's name or a move, which need no template.
            let is_used = templates.contains(&template) || !template.contains(' ');
            assert!(is_used, "{file} translates text that is gone: {template}");
            assert!(gaps(&translation).is_subset(&gaps(&template)), "{file}: {translation}");
        }
    }
}

#[test]
fn every_error_of_a_reader_has_an_italian_translation() {
    let errors = table("italian/errors.json");
    let known: BTreeSet<_> = errors.keys().map(|template| without_names(template)).collect();
    let messages = READERS.into_iter().flat_map(messages_in);
    let messages: BTreeSet<_> = messages.map(|message| without_names(&message)).collect();
    let missing: Vec<_> = messages.difference(&known).collect();
    assert!(missing.is_empty(), "add these to src/web/page/italian/errors.json: {missing:#?}");
    let gone: Vec<_> = known.difference(&messages).collect();
    assert!(gone.is_empty(), "errors.json translates text that is gone: {gone:#?}");
    for (template, translation) in &errors {
        assert!(gaps(translation).is_subset(&gaps(template)), "{translation}");
    }
}

#[test]
fn the_search_finds_templates_however_they_are_written() {
    let code = "Phrase::new(if a { \"one, \\\n  two)\" } else { \"\\\"3\\\"\" }).with(\"gap\", 4)";
    assert_eq!(after(LEADS[0], code), ["one, two)", "\"3\""]);
    let templates = templates();
    for known in ["checkmate", "Chess", "Hex", "X", "purple", "Mobility", "King attack", "Undo"] {
        assert!(templates.contains(known), "{known}");
    }
}
