//! The page's files, built into the program.

use std::borrow::Cow;

use include_dir::{Dir, include_dir};

use super::bundle;

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/web/page");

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
    PAGE.get_file(name)?.contents_utf8()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_that_the_page_imports_is_found() {
        assert!(find("/main.js").unwrap().1.contains("class Session "));
        assert!(find("/styles/main.css").unwrap().1.contains(".board {"));
    }
}
