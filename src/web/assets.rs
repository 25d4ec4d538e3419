//! The page's files, built into the program.

macro_rules! embed {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed! {
    "board/geometry.js"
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
    "exhibit.js"
    "game.js"
    "icon.svg"
    "index.html"
    "italian/engine.json"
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
    "styles/base.css"
    "styles/board.css"
    "styles/layout.css"
    "styles/panels.css"
    "styles/shelf.css"
    "table.js"
    "turns.js"
    "words.js"
};

/// The media type and contents of the file at a path such as `/main.js`.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let (name, contents) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "json" => "application/json",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some((media_type, contents))
}

/// A `Link` header that names every module, so that a browser need not find them import by import.
pub(super) fn preloads() -> String {
    let modules = FILES.iter().filter(|(name, _)| name.ends_with(".js"));
    modules.map(|(name, _)| format!("</{name}>; rel=modulepreload")).collect::<Vec<_>>().join(", ")
}
