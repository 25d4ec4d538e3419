//! The checksum by which a stored match knows its file of openings.
//!
//! It is part of the match's format, so it must not depend on a guess at the encoding. It is the
//! CRC-32 of the trimmed lines in UTF-8, with a fixed reading of any line that is not UTF-8.

use super::text_file::is_padding;

#[derive(Default)]
pub(super) struct LineChecksum(crc32fast::Hasher);

impl LineChecksum {
    pub fn add(&mut self, line: &[u8]) {
        let mut add = |text: &str| self.0.update(text.trim_matches(is_padding).as_bytes());
        match str::from_utf8(line) {
            Ok(text) => add(text),
            Err(_) => add(&line.iter().copied().map(fixed_reading).collect::<String>()),
        }
    }

    pub fn value(&self) -> u32 {
        self.0.clone().finalize()
    }
}

fn fixed_reading(byte: u8) -> char {
    match byte {
        0x85 => '…',
        0x91 | 0x92 => '\'',
        0x93 => '“',
        0x94 => '”',
        0x96 => '–',
        0x97 => '—',
        0x80..0xa0 => char::REPLACEMENT_CHARACTER,
        _ => char::from(byte),
    }
}
