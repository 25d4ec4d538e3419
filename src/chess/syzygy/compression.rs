//! Finding one value in a compressed list of them.
//!
//! Values that often follow each other are paired into symbols, and symbols into further symbols.
//! Those are written in a canonical Huffman code, in blocks that can each be read alone.

use std::ops::Range;

use super::reader::{Damage, Reader};

/// The most values that one symbol stands for.
const LONGEST_RUN: u16 = 256;
const LONGEST_CODE: u8 = 32;

/// A list of values, as places in a file.
#[derive(Default)]
pub(super) struct Compressed {
    /// The codes of each length, the shortest first.
    codes: Vec<Codes>,
    symbols: Vec<Symbol>,
    block_bytes: usize,
    /// The values from one sparse index entry to the next.
    span: u64,
    /// How many bytes each [`Section`] takes, until `sections` says where they are.
    section_bytes: [u64; 3],
    sections: [Range<usize>; 3],
}

/// The bulk of a file. It has the first section of all its lists, then the second, and so on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    /// For the value in the middle of each span: its block, and its place in the block.
    SparseIndex,
    /// One less than the number of values in each block.
    BlockLengths,
    Blocks,
}

/// Codes of one length are consecutive numbers, and stand for consecutive symbols.
struct Codes {
    length: u32,
    /// The first of them, in the top bits.
    lowest: u64,
    first_symbol: usize,
}

#[derive(Clone, Copy)]
struct Symbol {
    /// The first of a pair, or else the value.
    left: u16,
    right: u16,
    /// How many values it stands for; zero until that is worked out.
    run: u16,
}

impl Symbol {
    /// In place of the second of a pair, for a symbol that is a single value.
    const NONE: u16 = 0xfff;

    fn from_bytes([low, middle, high]: [u8; 3]) -> Self {
        let both = u32::from_le_bytes([low, middle, high, 0]);
        Self { left: (both & 0xfff) as u16, right: (both >> 12) as u16, run: 0 }
    }
}

impl Compressed {
    /// Reads the description of a list of `count` values.
    pub fn read(reader: &mut Reader<'_>, count: u64) -> Result<Self, Damage> {
        let [block_bits, span_bits, spare_lengths] = reader.array()?;
        if block_bits > 16 || span_bits > 32 {
            return Err(Damage::Data);
        }
        let blocks = u64::from(u32::from_le_bytes(reader.array()?));
        let span = 1 << span_bits;
        Ok(Self {
            codes: read_codes(reader)?,
            symbols: read_symbols(reader)?,
            block_bytes: 1 << block_bits,
            span,
            section_bytes: [
                6 * count.div_ceil(span),
                2 * (blocks + u64::from(spare_lengths)),
                blocks << block_bits,
            ],
            sections: Default::default(),
        })
    }

    /// Takes the bytes that come next as one of its sections.
    pub fn claim(&mut self, section: Section, reader: &mut Reader<'_>) -> Result<(), Damage> {
        if section == Section::Blocks {
            reader.align(64);
        }
        self.sections[section as usize] = reader.skip(self.section_bytes[section as usize])?;
        Ok(())
    }

    /// The value at `index`, unless the file makes no sense on the way to it.
    pub fn get(&self, file: &[u8], index: u64) -> Option<u16> {
        let (block, place) = self.find_block(file, index)?;
        let (mut symbol, mut place) = self.find_symbol(file, block, place)?;
        while symbol.right != Symbol::NONE {
            let left = self.symbols[usize::from(symbol.left)];
            match place.checked_sub(left.run) {
                None => symbol = left,
                Some(rest) => (symbol, place) = (self.symbols[usize::from(symbol.right)], rest),
            }
        }
        Some(symbol.left)
    }

    /// Walks from the nearest sparse index entry to the block that has a value, and its place there.
    fn find_block(&self, file: &[u8], index: u64) -> Option<(usize, u16)> {
        let section = |section: Section| &file[self.sections[section as usize].clone()];
        let (sparse_index, lengths) =
            (section(Section::SparseIndex), section(Section::BlockLengths));
        let length = |block: usize| {
            lengths.as_chunks().0.get(block).map(|&bytes| i64::from(u16::from_le_bytes(bytes)) + 1)
        };
        let entry: &[u8; 6] = sparse_index.as_chunks().0.get((index / self.span) as usize)?;
        let mut block = u32::from_le_bytes(*entry.first_chunk()?) as usize;
        let mut place = i64::from(u16::from_le_bytes(*entry.last_chunk()?));
        place += (index % self.span) as i64 - (self.span / 2) as i64;
        while place < 0 {
            block = block.checked_sub(1)?;
            place += length(block)?;
        }
        while place >= length(block)? {
            place -= length(block)?;
            block += 1;
        }
        Some((block, place as u16))
    }

    /// Decodes a block up to the symbol that covers `place`, and gives the place within that.
    fn find_symbol(&self, file: &[u8], block: usize, mut place: u16) -> Option<(Symbol, u16)> {
        let blocks = &self.sections[Section::Blocks as usize];
        let start = block.checked_mul(self.block_bytes).filter(|&start| start < blocks.len())?;
        // A read may pass the end of the block. Even the last one has the checksum after it.
        let bytes = &file[blocks.start + start..];
        let mut bit = 0;
        while bit < 8 * self.block_bytes {
            let window = u64::from_be_bytes(*bytes.get(bit / 8..)?.first_chunk()?) << (bit % 8);
            let codes = self.codes.iter().find(|codes| window >= codes.lowest)?;
            let offset = (window - codes.lowest) >> (64 - codes.length);
            let symbol = *self.symbols.get(codes.first_symbol.checked_add(offset as usize)?)?;
            match place.checked_sub(symbol.run) {
                None => return Some((symbol, place)),
                Some(rest) => place = rest,
            }
            bit += codes.length as usize;
        }
        None
    }
}

/// The file gives only the first symbol of each length. The longest codes start at zero, and
/// each shorter length starts where the longer ones left off.
fn read_codes(reader: &mut Reader<'_>) -> Result<Vec<Codes>, Damage> {
    let [longest, shortest] = reader.array()?;
    if shortest == 0 || shortest > longest || longest > LONGEST_CODE {
        return Err(Damage::Data);
    }
    let mut codes = Vec::new();
    for length in shortest..=longest {
        codes.push(Codes { length: length.into(), lowest: 0, first_symbol: reader.word()?.into() });
    }
    let mut first_code = 0;
    for longer in (1..codes.len()).rev() {
        let count = codes[longer - 1].first_symbol.checked_sub(codes[longer].first_symbol);
        first_code = (first_code + count.ok_or(Damage::Data)? as u64) / 2;
        codes[longer - 1].lowest = first_code << (64 - codes[longer - 1].length);
    }
    Ok(codes)
}

fn read_symbols(reader: &mut Reader<'_>) -> Result<Vec<Symbol>, Damage> {
    let count = reader.word()?;
    let bytes = reader.bytes(3 * usize::from(count))?;
    reader.skip((count % 2).into())?;
    let mut symbols: Vec<_> = bytes.as_chunks().0.iter().copied().map(Symbol::from_bytes).collect();
    for index in 0..count {
        measure(&mut symbols, index, LONGEST_RUN).ok_or(Damage::Data)?;
    }
    Ok(symbols)
}

/// Works out a symbol's run. `room` shrinks at each step, so a symbol that contains itself fails.
fn measure(symbols: &mut [Symbol], index: u16, room: u16) -> Option<u16> {
    let run = match *symbols.get(usize::from(index))? {
        Symbol { right: Symbol::NONE, .. } => 1,
        Symbol { left, right, run: 0 } => {
            let room = room.checked_sub(1)?;
            measure(symbols, left, room)? + measure(symbols, right, room)?
        }
        Symbol { run, .. } => run,
    };
    symbols[usize::from(index)].run = run;
    (run <= LONGEST_RUN).then_some(run)
}
