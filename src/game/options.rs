//! The options that a player declares, and the checking of their values.

use std::ops::RangeInclusive;

use crate::view::excerpt;

/// One option of a player.
///
/// ```
/// use matchbox::game::OptionKind;
///
/// let options = matchbox::chess::engine().options();
/// let threads = options.iter().find(|option| option.name == "Threads").unwrap();
/// assert!(matches!(&threads.kind, OptionKind::Spin(1, range) if range.contains(&64)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionSpec {
    /// Its name, which clients may spell in any case.
    pub name: String,
    /// The values it takes.
    pub kind: OptionKind,
}

/// The values that an option takes, and its default.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// On or off, with its default.
    Check(bool),
    /// A whole number: its default and its range.
    Spin(i32, RangeInclusive<i32>),
    /// One of several words: its default and all of them.
    Combo(String, Vec<String>),
    /// Any text, with its default.
    Text(String),
    /// An action with no value.
    Button,
}

/// A value that has been checked against its option.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionValue {
    /// For [`OptionKind::Check`].
    Flag(bool),
    /// For [`OptionKind::Spin`].
    Number(i32),
    /// For [`OptionKind::Combo`], in its declared spelling, and for [`OptionKind::Text`].
    Text(String),
    /// For [`OptionKind::Button`].
    Pressed,
}

/// The path in an option's text. File managers put a copied one in quotation marks.
pub(crate) fn unquoted(path: &str) -> &str {
    path.trim().trim_matches('"')
}

/// Why an option was not set.
///
/// ```
/// use matchbox::game::OptionError;
///
/// let error = matchbox::chess::engine().set_option("Threads", "many").unwrap_err();
/// assert!(matches!(error.downcast_ref(), Some(OptionError::Value { .. })));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// Nothing has that name.
    #[error("there is no option '{0}'")]
    Unknown(String),
    /// The option does not take that value.
    #[error("option {name} takes {expected}, not '{value}'")]
    Value {
        /// The option.
        name: String,
        /// What it takes.
        expected: String,
        /// What it was given.
        value: String,
    },
}

impl OptionSpec {
    /// Declares an option.
    pub fn new(name: &str, kind: OptionKind) -> Self {
        Self { name: name.to_owned(), kind }
    }

    /// Finds an option by its name, in any case.
    pub(crate) fn find<'a>(options: &'a [Self], name: &str) -> Result<&'a Self, OptionError> {
        options
            .iter()
            .find(|option| option.name.eq_ignore_ascii_case(name))
            .ok_or_else(|| OptionError::Unknown(excerpt(name)))
    }

    /// Checks a value. `<empty>` is how the protocols spell an empty text.
    pub(crate) fn parse(&self, text: &str) -> Result<OptionValue, OptionError> {
        let text = text.trim();
        let refusal = |expected: String| OptionError::Value {
            name: self.name.clone(),
            expected,
            value: excerpt(text),
        };
        match &self.kind {
            OptionKind::Check(_) => (text.to_ascii_lowercase().parse())
                .map(OptionValue::Flag)
                .map_err(|_| refusal("true or false".to_owned())),
            OptionKind::Spin(_, range) => (text.parse().ok())
                .filter(|number| range.contains(number))
                .map(OptionValue::Number)
                .ok_or_else(|| {
                    refusal(format!("a whole number from {} to {}", range.start(), range.end()))
                }),
            OptionKind::Combo(_, choices) => choices
                .iter()
                .find(|choice| choice.eq_ignore_ascii_case(text))
                .map(|choice| OptionValue::Text(choice.clone()))
                .ok_or_else(|| refusal(format!("one of {}", choices.join(", ")))),
            OptionKind::Text(_) if text == "<empty>" => Ok(OptionValue::Text(String::new())),
            OptionKind::Text(_) => Ok(OptionValue::Text(text.to_owned())),
            OptionKind::Button => Ok(OptionValue::Pressed),
        }
    }
}
