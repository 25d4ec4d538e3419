//! PGN's tags, and the results that they give.

use crate::game::{Outcome, Seat};

/// Word processors curl them.
pub(crate) const QUOTATION_MARKS: [char; 4] = ['"', '“', '”', '„'];

/// A tag's name and value, and what follows it, given the text after its opening bracket. Many
/// programs leave quotation marks in a value unescaped, so only one before a bracket ends it.
pub(crate) fn split_tag(text: &str) -> Option<(&str, &str, &str)> {
    let (name, quoted) = text.split_once(QUOTATION_MARKS)?;
    quoted.match_indices(']').find_map(|(place, _)| {
        let value = quoted[..place].trim_end().strip_suffix(QUOTATION_MARKS)?;
        let rest = &quoted[place + 1..];
        let is_escaped = value.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
        (!is_escaped || rest.is_empty()).then_some((name.trim(), value, rest))
    })
}

/// A backslash before anything but a quotation mark or another backslash stands for itself.
pub(crate) fn unescaped(value: &str) -> impl Iterator<Item = char> {
    let mut rest = value.chars().peekable();
    std::iter::from_fn(move || {
        let next = rest.next()?;
        Some(rest.next_if(|&after| next == '\\' && matches!(after, '\\' | '"')).unwrap_or(next))
    })
}

/// White's and Black's points, if `text` is a result. A forfeit or a penalty gives odd ones.
pub(super) fn result_points(text: &str) -> Option<(&str, &str)> {
    let (white, black) = text.split_once(['-', '–', '—', '−', ':'])?;
    let is_points = |text| matches!(text, "0" | "1" | "1/2" | "½" | "0.5");
    Some((white.trim(), black.trim()))
        .filter(|&(white, black)| is_points(white) && is_points(black))
}

/// What a result means, unless it is an odd one.
pub(crate) fn outcome(result: &str) -> Option<Outcome> {
    match result_points(result)? {
        ("1", "0") => Some(Outcome::Win(Seat::First)),
        ("0", "1") => Some(Outcome::Win(Seat::Second)),
        ("1/2" | "½" | "0.5", "1/2" | "½" | "0.5") => Some(Outcome::Draw),
        _ => None,
    }
}

/// The standard's spelling of a result.
pub(super) fn result_text(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Win(Seat::First)) => "1-0",
        Some(Outcome::Win(Seat::Second)) => "0-1",
        Some(Outcome::Draw) => "1/2-1/2",
        None => "*",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_are_read_as_people_type_them() {
        assert_eq!(split_tag("White “A” ] e4"), Some(("White", "A", " e4")));
        assert_eq!(
            split_tag(r#"Site "C:\\"][Round "1"]"#),
            Some(("Site", r"C:\\", r#"[Round "1"]"#))
        );
        for draw in ["½–½", "0.5-0.5", "1/2 : 1/2"] {
            assert_eq!(outcome(draw), Some(Outcome::Draw), "{draw}");
        }
    }
}
