//! Reads text files as people save them, a line at a time.
//!
//! A byte-order mark tells the encoding, and otherwise chardetng does. Lines end in LF, CRLF, CR or NUL.

use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Input;
use super::checksum::LineChecksum;
use crate::view::{Phrase, phrase};

/// How far the detector sees ahead of the line that is decoded.
const CHUNK: u64 = 1 << 20;
/// The detector is slow, so it is shown only lines that are not ASCII, and only this much of them.
const MOST_EVIDENCE: usize = 256 << 10;
const LONGEST_LINE: usize = 16 << 20;

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.phrase())]
pub(crate) enum ReadError {
    Io(#[from] io::Error),
    Packed(&'static str),
    Line { line: usize, cause: Phrase },
}

impl ReadError {
    pub fn at(line: usize, cause: Phrase) -> Self {
        Self::Line { line, cause }
    }

    /// Its phrase for the `text` that was read. One line, such as a link, needs no number.
    pub fn phrase_for(self, text: &[u8]) -> Phrase {
        match self {
            Self::Line { line: 1, cause } if !text.contains(&b'\n') => cause,
            other => other.phrase(),
        }
    }

    pub fn phrase(&self) -> Phrase {
        match self {
            Self::Io(error) => io_phrase(error),
            Self::Packed(format) => {
                phrase!("this {format} archive must be unpacked first", format = *format)
            }
            Self::Line { line, cause } => {
                phrase!("line {line}: {cause}", line = *line, cause = *cause)
            }
        }
    }
}

/// The phrase inside one of our own I/O errors, or else the words of the system or a library.
pub(super) fn io_phrase(error: &io::Error) -> Phrase {
    let inner = error.get_ref().and_then(|inner| inner.downcast_ref::<Phrase>());
    inner.cloned().unwrap_or_else(|| Phrase::verbatim(error))
}

/// Turns a whole text of unknown encoding, such as a line from an engine, into a string.
pub(crate) fn decode_text(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(MOST_EVIDENCE)], bytes.len() <= MOST_EVIDENCE);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0.into_owned()
}

/// The lines of a file of any size.
pub(crate) struct TextFile<'a> {
    /// UTF-16 comes out of it as UTF-8, and any other encoding as it is.
    source: Box<dyn Read + 'a>,
    extension: String,
    detector: Box<EncodingDetector>,
    evidence_left: usize,
    detected: &'static Encoding,
    declared: Option<&'static Encoding>,
    buffer: Vec<u8>,
    /// The part of the buffer that is whole lines, not yet given out.
    unread: Range<usize>,
    /// The last line's place in the buffer, its text, number and ending.
    place: Range<usize>,
    line: String,
    number: usize,
    ending: u8,
    repeats_line: bool,
    checksum: LineChecksum,
}

impl<'a> TextFile<'a> {
    /// Opens a file, which may be compressed, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        let input = Input::open(path)?;
        let extension = input.extension().to_owned();
        Self::new(input, &extension)
    }

    /// Reads a stream that is not compressed.
    pub fn new(source: impl Read + 'a, extension: &str) -> Result<Self, ReadError> {
        let source: Box<dyn Read> = Box::new(source);
        let mut file = Self {
            source: Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source)),
            extension: extension.to_lowercase(),
            detector: Box::new(EncodingDetector::new(Iso2022JpDetection::Deny)),
            evidence_left: MOST_EVIDENCE,
            detected: UTF_8,
            declared: None,
            buffer: Vec::new(),
            unread: 0..0,
            place: 0..0,
            line: String::new(),
            number: 0,
            ending: b'\n',
            repeats_line: false,
            checksum: LineChecksum::default(),
        };
        file.refill()?;
        if let Some((marked, _)) = Encoding::for_bom(&file.buffer) {
            (file.detected, file.evidence_left) = (marked, 0);
        }
        if file.buffer.iter().take(2).any(|&byte| byte == 0) {
            let cause =
                phrase!("this is not a text file, or it is UTF-16 without a byte-order mark");
            return Err(ReadError::at(1, cause));
        }
        Ok(file)
    }

    /// The end of the file's name, in lower case and without the dot.
    pub fn extension(&self) -> &str {
        &self.extension
    }

    /// A checksum of the lines so far, whatever their endings and the blanks around them.
    pub fn checksum(&self) -> u32 {
        self.checksum.value()
    }

    /// Has the next call of [`TextFile::next_line`] give the last line again.
    pub fn put_back(&mut self) {
        self.repeats_line = true;
    }

    /// Decodes by the encoding that the file names, as SGF does in `CA[Shift_JIS]`. It holds from
    /// the next line on, also for one that is put back. An unknown name changes nothing, and
    /// neither does any name in a Unicode file, since editors convert a file and leave the name.
    pub fn declare_encoding(&mut self, name: &str) {
        self.declared = Encoding::for_label(name.as_bytes()).filter(|it| it.is_ascii_compatible());
    }

    /// The next line that is not blank, trimmed, with its number.
    pub fn next_line(&mut self) -> Result<Option<(usize, &str)>, ReadError> {
        let mut blank_bytes = 0;
        while std::mem::take(&mut self.repeats_line) || self.advance()? {
            let encoding = self.declared.filter(|_| self.detected != UTF_8);
            let bytes = &self.buffer[self.place.clone()];
            let (text, _) = encoding.unwrap_or(self.detected).decode_without_bom_handling(bytes);
            self.line.clear();
            self.line.push_str(text.trim_matches(is_padding));
            if !self.line.is_empty() {
                return Ok(Some((self.number, &self.line)));
            }
            blank_bytes += bytes.len() + 1;
            if blank_bytes > LONGEST_LINE {
                return Err(ReadError::at(
                    self.number,
                    phrase!("over 16 MiB of blank lines end here"),
                ));
            }
        }
        Ok(None)
    }

    /// Moves on to the next line, if there is one.
    fn advance(&mut self) -> Result<bool, ReadError> {
        if self.unread.is_empty() && !self.refill()? {
            return Ok(false);
        }
        let start = self.unread.start;
        let mut end = start;
        let ending = loop {
            let rest = &self.buffer[end..self.unread.end];
            end += rest.iter().take_while(|&&byte| byte >= b' ').count();
            match self.buffer[end] {
                byte if ends_line(byte) => break byte,
                // A tab, a page break, and the mark with which DOS ended a file.
                b'\t' | 0x0b | 0x0c | 0x1a => self.buffer[end] = b' ',
                byte => {
                    let cause = phrase!(
                        "this is not a text file (it has the byte {byte})",
                        byte = format!("{byte:#04x}")
                    );
                    return Err(ReadError::at(self.number + 1, cause));
                }
            }
        };
        let is_same_break =
            start == end && matches!((self.ending, ending), (b'\r', b'\n') | (0, _));
        self.number += usize::from(!is_same_break);
        (self.place, self.unread.start, self.ending) = (start..end, end + 1, ending);
        self.checksum.add(&self.buffer[start..end]);
        Ok(true)
    }

    /// Drops what is used up, and reads at least one more whole line if there is any.
    fn refill(&mut self) -> Result<bool, ReadError> {
        self.buffer.drain(..self.unread.end);
        (self.unread, self.place) = (0..0, 0..0);
        while self.unread.is_empty() {
            let known = self.buffer.len();
            if known > LONGEST_LINE {
                return Err(ReadError::at(self.number + 1, phrase!("it is longer than 16 MiB")));
            }
            if (self.source.by_ref().take(CHUNK).read_to_end(&mut self.buffer)? as u64) < CHUNK {
                match self.buffer.last() {
                    None => return Ok(false),
                    Some(&last) if !ends_line(last) => self.buffer.push(b'\n'),
                    Some(_) => {}
                }
            }
            let last_ending = self.buffer[known..].iter().rposition(|&byte| ends_line(byte));
            self.unread.end = last_ending.map_or(0, |offset| known + offset + 1);
        }
        self.detect_encoding();
        Ok(true)
    }

    fn detect_encoding(&mut self) {
        let lines = &self.buffer[self.unread.clone()];
        if self.evidence_left == 0 || lines.is_ascii() {
            return;
        }
        for line in lines.split_inclusive(|&byte| ends_line(byte)).filter(|line| !line.is_ascii()) {
            let evidence = &line[..line.len().min(self.evidence_left)];
            self.detector.feed(evidence, false);
            self.evidence_left -= evidence.len();
        }
        self.detected = self.detector.guess(None, Utf8Detection::Allow);
    }
}

/// Some test suites end their lines with NUL, as C ends a string.
fn ends_line(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r' | 0)
}

/// Files that were joined have byte-order marks in the middle too.
pub(super) fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
}
