//! Makes text from outside safe to show.

/// Text from outside, without the characters that would steer a terminal, break a line or
/// reorder the text around it.
pub(crate) fn printable(text: &str) -> String {
    let replace = |character: char| match character {
        '\t' => ' ',
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(replace).collect()
}

/// The start of some input, short enough and plain enough to quote in a one-line message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 100;
    let replace = |character: char| if character.is_control() { '\u{fffd}' } else { character };
    let mut characters = text.chars();
    let mut quoted: String = characters.by_ref().take(LONGEST).map(replace).collect();
    if characters.next().is_some() {
        quoted.push_str("...");
    }
    quoted
}
