//! The languages in which phrases can be read. The page's tables serve every front end.

use std::collections::HashMap;
use std::str::FromStr;

use once_cell::sync::Lazy;

use super::excerpt;

static ITALIAN: Lazy<HashMap<String, String>> = Lazy::new(|| {
    let tables = [
        include_str!("../web/page/italian/page.json"),
        include_str!("../web/page/italian/engine.json"),
        include_str!("../web/page/italian/errors.json"),
        include_str!("../web/page/italian/reasons.json"),
    ];
    let read = |table| serde_json::from_str::<HashMap<_, _>>(table).expect("the tests read it");
    tables.into_iter().flat_map(read).collect()
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Language {
    #[default]
    English,
    Italian,
}

impl Language {
    /// The translation of an English template, or failing that the template itself.
    pub(super) fn template(self, english: &'static str) -> &'static str {
        match self {
            Self::English => english,
            Self::Italian => ITALIAN.get(english).map_or(english, String::as_str),
        }
    }
}

impl FromStr for Language {
    type Err = String;

    /// Reads a code, a locale such as `it_IT.UTF-8`, or a name.
    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_lowercase().split(['_', '-', '.']).next() {
            Some("en" | "english") => Ok(Self::English),
            Some("it" | "italian" | "italiano") => Ok(Self::Italian),
            _ => Err(format!("there is no language '{}'; try en or it", excerpt(text))),
        }
    }
}
