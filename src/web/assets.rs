//! The page's files, built into the program.

use std::borrow::Cow;

use super::bundle;

macro_rules! embed {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed! {
    "board/geometry.js"
    "board/heat.js"
    "board/input.js"
    "board/overlay.js"
    "board/panel.js"
    "board/picture.js"
    "board/pieces.js"
    "clock.js"
    "connection.js"
    "controls.js"
    "dialogs/promotion.js"
    "dialogs/setup.js"
    "dialogs/transfer.js"
    "dom.js"
    "english.json"
    "errors.js"
    "exhibit.js"
    "game.js"
    "icon.svg"
    "index.html"
    "italian/engine.json"
    "italian/errors.json"
    "italian/page.json"
    "language.js"
    "learner.js"
    "main.js"
    "panels/evaluation.js"
    "panels/header.js"
    "panels/matchbox.js"
    "panels/moves.js"
    "panels/open-box.js"
    "panels/players.js"
    "panels/reasons.js"
    "panels/results.js"
    "panels/rules.js"
    "panels/shelf.js"
    "panels/status.js"
    "panels/toolbar.js"
    "panels/tree.js"
    "storage.js"
    "strength.js"
    "styles/base.css"
    "styles/board.css"
    "styles/layout.css"
    "styles/main.css"
    "styles/panels.css"
    "styles/shelf.css"
    "table.js"
    "turns.js"
    "words.js"
};

/// The media type and contents of the file at a path such as `/main.js`. The two files that the
/// document names come with all that they import.
pub(super) fn find(path: &str) -> Option<(&'static str, Cow<'static, str>)> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "json" => "application/json",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    let contents = match name {
        "main.js" => bundle::script(name, source)?.into(),
        "styles/main.css" => bundle::styles(name, source)?.into(),
        _ => source(name)?.into(),
    };
    Some((media_type, contents))
}

fn source(name: &str) -> Option<&'static str> {
    FILES.iter().find(|(each, _)| *each == name).map(|(_, contents)| *contents)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_that_the_page_imports_is_listed() {
        assert!(find("/main.js").unwrap().1.contains("class Table "));
        assert!(find("/styles/main.css").unwrap().1.contains(".board {"));
    }
}
