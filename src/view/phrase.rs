//! Text for people that can be shown in another language.

use std::any::Any;
use std::error::Error;
use std::fmt;

use serde::Serialize;

use super::Language;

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

    /// Words that are not ours, such as the system's, and so have no translation.
    pub(crate) fn verbatim(text: impl fmt::Display) -> Self {
        Self::new("{text}").with("text", text)
    }

    pub(crate) fn in_language(&self, language: Language) -> String {
        let (mut text, mut rest) = (String::new(), language.template(self.template));
        while let Some((before, opened)) = rest.split_once('{')
            && let Some((gap, after)) = opened.split_once('}')
        {
            text += before;
            match self.gaps.iter().find(|(name, _)| *name == gap) {
                Some((_, Filling::Verbatim(value))) => text += value,
                Some((_, Filling::Phrase(phrase))) => text += &phrase.in_language(language),
                None => text += &format!("{{{gap}}}"),
            }
            rest = after;
        }
        text + rest
    }

    pub(crate) fn fill(self, gap: &'static str, value: &dyn GapValue) -> Self {
        match (value as &dyn Any).downcast_ref::<Self>() {
            Some(phrase) => self.with_phrase(gap, phrase.clone()),
            None => self.with(gap, value),
        }
    }
}

/// A [`Phrase`], written like `format!`: `phrase!("{side} has {count}", side, count = 2)`.
///
/// The compiler checks that gaps and values match. A value that is a `Phrase` stays one.
macro_rules! phrase {
    ($template:literal $(, $gap:ident $(= $value:expr)?)* $(,)?) => {{
        // `concat!` keeps `format_args!` from capturing a variable that is not listed.
        let _ = format_args!(concat!($template) $(, $gap = "")*);
        $crate::view::Phrase::new($template)
            $(.fill(stringify!($gap), $crate::view::phrase!(@value $gap $($value)?)))*
    }};
    (@value $gap:ident) => { &$gap };
    (@value $gap:ident $value:expr) => { &$value };
}
pub(crate) use phrase;

/// What may fill a gap of [`phrase!`].
pub(crate) trait GapValue: fmt::Display + Any {}

impl<T: fmt::Display + Any> GapValue for T {}

impl Error for Phrase {}

impl fmt::Display for Phrase {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.in_language(Language::English))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_macro_keeps_inner_phrases_and_leaves_braces_in_values_alone() {
        let side = Phrase::new("White");
        let made = phrase!("{side} typed '{quoted}'", side, quoted = "{side}");
        assert_eq!(made.to_string(), "White typed '{side}'");
        let by_hand = Phrase::new("{side} typed '{quoted}'").with_phrase("side", side);
        assert_eq!(made, by_hand.with("quoted", "{side}"));
    }
}
