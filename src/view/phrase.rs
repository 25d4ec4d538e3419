//! Text for people that can be shown in another language.

use std::fmt;

use serde::Serialize;

/// An English template with `{named}` gaps, and what fills them.
///
/// The template is also the key by which a front end finds a translation, so it is always a
/// literal, and a gap holds a number, a move or another phrase, never a loose English word.
///
/// ```
/// use matchbox::game::Phrase;
///
/// let phrase = Phrase::new("{side} mates in {moves}")
///     .with_phrase("side", Phrase::new("White"))
///     .with("moves", 2);
/// assert_eq!(phrase.to_string(), "White mates in 2");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Phrase {
    template: &'static str,
    gaps: Vec<(&'static str, Filling)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
enum Filling {
    Verbatim(String),
    Phrase(Phrase),
}

impl Phrase {
    /// A phrase whose gaps are still to be filled.
    pub fn new(template: &'static str) -> Self {
        Self { template, gaps: Vec::new() }
    }

    /// Fills a gap with text that is the same in every language.
    #[must_use]
    pub fn with(mut self, gap: &'static str, value: impl fmt::Display) -> Self {
        self.gaps.push((gap, Filling::Verbatim(value.to_string())));
        self
    }

    /// Fills a gap with words that need translating too.
    #[must_use]
    pub fn with_phrase(mut self, gap: &'static str, value: Self) -> Self {
        self.gaps.push((gap, Filling::Phrase(value)));
        self
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rest = self.template;
        while let Some((before, opened)) = rest.split_once('{')
            && let Some((gap, after)) = opened.split_once('}')
        {
            formatter.write_str(before)?;
            match self.gaps.iter().find(|(name, _)| *name == gap) {
                Some((_, Filling::Verbatim(text))) => formatter.write_str(text)?,
                Some((_, Filling::Phrase(phrase))) => phrase.fmt(formatter)?,
                None => write!(formatter, "{{{gap}}}")?,
            }
            rest = after;
        }
        formatter.write_str(rest)
    }
}
