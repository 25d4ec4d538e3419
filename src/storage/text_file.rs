//! Reads text files as people save them, a line at a time.
//!
//! UTF-8, UTF-16 and Latin-1 (as Windows extends it), with or without a byte-order mark and with
//! any of the three line endings, all give the same lines.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

const CHUNK: u64 = 1 << 16;
const LONGEST_LINE: usize = 16 << 20;

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it is a {0} archive; unpack it first")]
    Packed(&'static str),
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: String },
}

impl ReadError {
    pub fn at(line: usize, cause: impl ToString) -> Self {
        Self::Line { line, cause: cause.to_string() }
    }
}

/// The lines of a file of any size.
pub(crate) struct TextFile<'a> {
    source: Box<dyn Read + 'a>,
    extension: String,
    utf16: Option<Utf16>,
    /// Bytes from the source, or for UTF-16 their UTF-8. Those before `start` are used up.
    buffer: Vec<u8>,
    start: usize,
    line: String,
    number: usize,
    repeats_line: bool,
    after_carriage_return: bool,
    checksum: crc32fast::Hasher,
}

impl<'a> TextFile<'a> {
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        Self::new(File::open(path)?, &extension)
    }

    pub fn new(mut source: impl Read + 'a, extension: &str) -> Result<Self, ReadError> {
        let head = read_chunk(&mut source)?;
        let unit: Option<fn([u8; 2]) -> u16> = match head[..] {
            [0x1f, 0x8b, ..] => return Err(ReadError::Packed("gzip")),
            [b'P', b'K', 3, 4, ..] => return Err(ReadError::Packed("zip")),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => return Err(ReadError::Packed("Zstandard")),
            [0xfd, b'7', b'z', b'X', b'Z', ..] => return Err(ReadError::Packed("xz")),
            [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => Some(u16::from_le_bytes),
            [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => Some(u16::from_be_bytes),
            _ => None,
        };
        let mut file = Self {
            source: Box::new(source),
            extension: extension.to_lowercase(),
            utf16: unit.map(|unit| Utf16 { unit, held_back: None }),
            buffer: Vec::new(),
            start: 0,
            line: String::new(),
            number: 0,
            repeats_line: false,
            after_carriage_return: false,
            checksum: crc32fast::Hasher::new(),
        };
        file.append(&head);
        Ok(file)
    }

    /// The end of the file's name, in lower case and without the dot.
    pub fn extension(&self) -> &str {
        &self.extension
    }

    /// A checksum of the lines so far, whatever their encoding and spacing.
    pub fn checksum(&self) -> u32 {
        self.checksum.clone().finalize()
    }

    /// Has the next call of [`TextFile::next_line`] give the last line again.
    pub fn put_back(&mut self) {
        self.repeats_line = true;
    }

    /// The next line that is not blank, trimmed, with its number.
    pub fn next_line(&mut self) -> Result<Option<(usize, &str)>, ReadError> {
        if std::mem::take(&mut self.repeats_line) {
            return Ok(Some((self.number, &self.line)));
        }
        while let Some(range) = self.next_range()? {
            self.number += 1;
            let bytes = &self.buffer[range];
            self.line.clear();
            match str::from_utf8(bytes) {
                Ok(text) => self.line.push_str(text.trim_matches(is_padding)),
                Err(_) => self.line.push_str(from_latin1(bytes).trim_matches(is_padding)),
            }
            if !self.line.is_empty() {
                self.checksum.update(self.line.as_bytes());
                return Ok(Some((self.number, &self.line)));
            }
        }
        Ok(None)
    }

    fn next_range(&mut self) -> Result<Option<Range<usize>>, ReadError> {
        let mut length = 0;
        loop {
            let unseen = &self.buffer[self.start + length..];
            let Some(offset) = unseen.iter().position(|&byte| byte < b' ') else {
                length += unseen.len();
                if length > LONGEST_LINE {
                    return Err(ReadError::at(self.number + 1, "it is longer than 16 MiB"));
                }
                if self.refill()? {
                    continue;
                }
                self.start = length;
                return Ok((length > 0).then_some(0..length));
            };
            length += offset;
            let end = self.start + length;
            match self.buffer[end] {
                b'\n' if length == 0 && self.after_carriage_return => {
                    self.after_carriage_return = false;
                    self.start += 1;
                }
                ending @ (b'\n' | b'\r') => {
                    self.after_carriage_return = ending == b'\r';
                    return Ok(Some(std::mem::replace(&mut self.start, end + 1)..end));
                }
                // A tab, a page break, and the mark with which DOS ended a file.
                b'\t' | 0x0b | 0x0c | 0x1a => self.buffer[end] = b' ',
                byte => {
                    let cause = format!("this is not a text file (it has the byte {byte:#04x})");
                    return Err(ReadError::at(self.number + 1, cause));
                }
            }
        }
    }

    /// Drops what is used up and reads on. Returns whether there was more.
    fn refill(&mut self) -> io::Result<bool> {
        self.buffer.drain(..self.start);
        self.start = 0;
        let chunk = read_chunk(&mut self.source)?;
        self.append(&chunk);
        Ok(!chunk.is_empty())
    }

    fn append(&mut self, chunk: &[u8]) {
        match &mut self.utf16 {
            Some(utf16) => self.buffer.extend_from_slice(utf16.decode(chunk).as_bytes()),
            None => self.buffer.extend_from_slice(chunk),
        }
    }
}

struct Utf16 {
    unit: fn([u8; 2]) -> u16,
    /// The first half of a character that the end of a chunk cut in two.
    held_back: Option<u16>,
}

impl Utf16 {
    fn decode(&mut self, chunk: &[u8]) -> String {
        let fresh = chunk.as_chunks().0.iter().map(|&pair| (self.unit)(pair));
        let mut units: Vec<u16> = self.held_back.into_iter().chain(fresh).collect();
        self.held_back = units.pop_if(|last| (0xd800..0xdc00).contains(last));
        String::from_utf16_lossy(&units)
    }
}

fn read_chunk(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut chunk = Vec::with_capacity(CHUNK as usize);
    source.take(CHUNK).read_to_end(&mut chunk)?;
    Ok(chunk)
}

/// Files that were joined have byte-order marks in the middle too.
fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
}

/// Decodes Latin-1, with the punctuation that Windows adds to it.
pub(crate) fn from_latin1(bytes: &[u8]) -> String {
    let decode = |&byte: &u8| match byte {
        0x85 => '…',
        0x91 | 0x92 => '\'',
        0x93 => '“',
        0x94 => '”',
        0x96 => '–',
        0x97 => '—',
        0x80..0xa0 => char::REPLACEMENT_CHARACTER,
        _ => char::from(byte),
    };
    bytes.iter().map(decode).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(source: impl Read) -> Result<Vec<(usize, String)>, String> {
        let mut file = TextFile::new(source, "txt").map_err(|error| error.to_string())?;
        let mut lines = Vec::new();
        while let Some((number, line)) = file.next_line().map_err(|error| error.to_string())? {
            lines.push((number, line.to_owned()));
        }
        Ok(lines)
    }

    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_lines() {
        let expected = vec![(1, "one café".to_owned()), (3, "two".to_owned())];
        for bytes in [
            "one café\n\ntwo\n".as_bytes(),
            "\u{feff}one\tcafé \r\n\r\ntwo\x1a".as_bytes(),
            "one café\r\r\u{feff}two".as_bytes(),
            b"one caf\xe9\n\xa0\ntwo",
            &utf16("\u{feff}one café\r\n\r\ntwo\r\n", u16::to_le_bytes),
            &utf16("\u{feff}one café\n\ntwo", u16::to_be_bytes),
            &utf16("one café\n\ntwo", u16::to_le_bytes),
            &utf16("one café\n\ntwo", u16::to_be_bytes),
        ] {
            assert_eq!(lines(bytes).as_ref(), Ok(&expected), "{bytes:?}");
        }
    }

    #[test]
    fn a_chunk_may_end_inside_a_character_or_a_line_ending() {
        for shift in 0..6 {
            let first = "x".repeat(CHUNK as usize / 2 - shift) + "🨀";
            let bytes = utf16(&format!("{first}\r\nnext"), u16::to_le_bytes);
            assert_eq!(lines(&bytes[..]), Ok(vec![(1, first), (2, "next".to_owned())]));
        }
    }

    #[test]
    fn what_is_not_text_is_refused() {
        assert!(lines(&b"\x1f\x8b\x08"[..]).unwrap_err().contains("gzip"));
        assert!(lines(&b"fine\nno\0"[..]).unwrap_err().starts_with("line 2: this is not a text"));
        assert!(lines(io::repeat(b'x')).unwrap_err().contains("16 MiB"));
    }
}
