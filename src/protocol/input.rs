//! Reads a client's lines, whatever their encoding and line ending.

use std::io::{self, BufRead, Read};

/// Far longer than the `position` line of any game.
pub(super) const LONGEST_LINE_BYTES: usize = 16 << 20;

pub(super) struct InputLine {
    pub text: String,
    /// The line was too long, and `text` is only its start.
    pub is_cut: bool,
}

/// The next line without the blanks around it, or `None` at the end of the input.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<InputLine>> {
    let mut bytes = Vec::new();
    if input.take(LONGEST_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let is_cut = bytes.len() > LONGEST_LINE_BYTES && !bytes.ends_with(b"\n");
    if is_cut {
        input.skip_until(b'\n')?;
        bytes.truncate(100);
    }
    // Cute Chess writes Latin-1, whose bytes are the first 256 characters of Unicode.
    let text = String::from_utf8(bytes)
        .unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect());
    let text = text.trim_start_matches('\u{feff}').trim_ascii().to_owned();
    Ok(Some(InputLine { text, is_cut }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(mut bytes: &[u8]) -> Vec<(String, bool)> {
        let lines = std::iter::from_fn(|| read_line(&mut bytes).unwrap());
        lines.map(|line| (line.text, line.is_cut)).collect()
    }

    #[test]
    fn reads_every_encoding_and_line_ending() {
        let read = lines(b"\xef\xbb\xbfuci\r\n\n caf\xe9\t\ncaf\xc3\xa9");
        assert_eq!(read, ["uci", "", "café", "café"].map(|text| (text.to_owned(), false)));
    }

    #[test]
    fn cuts_only_a_line_past_the_limit_and_reads_on() {
        let mut bytes = vec![b'a'; LONGEST_LINE_BYTES];
        bytes.push(b'\n');
        bytes.extend(vec![b'b'; LONGEST_LINE_BYTES + 1]);
        bytes.extend(b"\nisready\n");
        let read: Vec<_> = lines(&bytes).iter().map(|(text, cut)| (text.len(), *cut)).collect();
        assert_eq!(read, [(LONGEST_LINE_BYTES, false), (100, true), (7, false)]);
    }
}
