//! The shell and common parts of HTML reports: single pages with no scripts, which load nothing.
//!
//! maud escapes all text. The style sheet has the classes `lead`, `aside` and `warning` for
//! paragraphs, and `ahead` and `behind` for results.

use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

use super::{Language, chart, printable};

/// A whole page, with `title` as its first heading.
pub(crate) fn page(title: &str, body: Markup) -> String {
    page_in(Language::English, title, body)
}

pub(crate) fn page_in(language: Language, title: &str, body: Markup) -> String {
    let code = match language {
        Language::English => "en",
        Language::Italian => "it",
    };
    let page = html! {
        (DOCTYPE)
        html lang=(code) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy"
                    content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(chart::STYLE)) (PreEscaped(include_str!("page.css"))) }
            }
            body { h1 { (title) } (body) }
        }
    };
    // Escaping leaves control and direction characters as they are.
    page.0.lines().map(|line| printable(line) + "\n").collect()
}

/// `body` under a heading, or nothing if it is empty.
pub(crate) fn section(heading: &str, body: Markup) -> Markup {
    html! { @if !body.0.is_empty() { "\n" h2 { (heading) } (body) } }
}

/// A table of [`row`]s, which scrolls sideways on a narrow screen.
pub(crate) fn table(headings: &[&str], rows: impl IntoIterator<Item = Markup>) -> Markup {
    html! {
        .wide { table {
            thead { tr { @for heading in headings { th scope="col" { (heading) } } } }
            tbody { @for row in rows { "\n" (row) } }
        } }
    }
}

/// A table's row: its heading, then its cells.
pub(crate) fn row(heading: &str, cells: impl IntoIterator<Item = impl Render>) -> Markup {
    html! { tr { th scope="row" { (heading) } @for cell in cells { td { (cell) } } } }
}

/// Labels and their values.
pub(crate) fn definitions(entries: &[(String, String)]) -> Markup {
    html! { dl { @for (label, value) in entries { dt { (label) } dd { (value) } "\n" } } }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let page = page("<b>\u{1b}\u{202e}", table(&["<i>"], [row("\"&", ["<u>"])]));
        for escaped in ["<h1>&lt;b&gt;\u{fffd}\u{fffd}</h1>", "&lt;i&gt;", "&quot;&amp;", "&lt;u"] {
            assert!(page.contains(escaped), "no {escaped} in {page}");
        }
    }
}
