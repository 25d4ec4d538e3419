//! Reading a file's header from front to back, and what can be wrong with it.

use std::ops::Range;

/// Why a file is of no use.
#[derive(Debug, thiserror::Error)]
pub(super) enum Damage {
    #[error("{0}")]
    Unreadable(#[from] std::io::Error),
    #[error("it is cut off")]
    CutOff,
    #[error("it is not a Syzygy table of its kind")]
    Foreign,
    #[error("its header does not describe the ending in its name")]
    Header,
    #[error("its data is damaged")]
    Data,
}

/// A place in a file. Numbers are little-endian.
pub(super) struct Reader<'a> {
    file: &'a [u8],
    offset: usize,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        Self { file, offset: 0 }
    }

    /// Passes over `length` bytes, and says where they are.
    pub fn skip(&mut self, length: u64) -> Result<Range<usize>, Damage> {
        let end = usize::try_from(length).ok().and_then(|length| self.offset.checked_add(length));
        let end = end.filter(|&end| end <= self.file.len()).ok_or(Damage::CutOff)?;
        Ok(std::mem::replace(&mut self.offset, end)..end)
    }

    pub fn align(&mut self, multiple: usize) {
        self.offset = self.offset.next_multiple_of(multiple);
    }

    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], Damage> {
        Ok(&self.file[self.skip(count as u64)?])
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Damage> {
        self.bytes(N)?.first_chunk().copied().ok_or(Damage::CutOff)
    }

    pub fn byte(&mut self) -> Result<u8, Damage> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u16, Damage> {
        self.array().map(u16::from_le_bytes)
    }
}
