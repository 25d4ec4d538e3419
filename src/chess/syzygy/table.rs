//! One file: its header, and the value that it stores for a position.

use std::fs::{self, File};
use std::path::Path;

use memmap2::Mmap;

use super::compression::{Compressed, Section};
use super::layout::{Layout, View};
use super::material::Material;
use super::reader::{Damage, Reader};
use super::value::Wdl;
use crate::chess::board::{Color, Piece, Role};

/// A file up to this size, as those of four pieces all are, is read whole. A larger one is mapped.
pub(super) const SMALL_FILE_BYTES: u64 = 1 << 19;

/// What a file tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Metric {
    /// Win, draw or loss.
    Wdl,
    /// The distance to the move that zeroes the fifty-move count.
    Dtz,
}

impl Metric {
    pub const ALL: [Self; 2] = [Self::Wdl, Self::Dtz];

    pub fn extension(self) -> &'static str {
        ["rtbw", "rtbz"][self as usize]
    }

    pub fn magic(self) -> [u8; 4] {
        [[0x71, 0xe8, 0x23, 0x5d], [0xd7, 0x66, 0x0c, 0xa5]][self as usize]
    }
}

/// The bits of a list's first byte. All but the last are for distances.
mod flag {
    pub const BLACK_TO_MOVE: u8 = 1;
    pub const HAS_DICTIONARIES: u8 = 2;
    pub const WINS_IN_PLIES: u8 = 4;
    pub const LOSSES_IN_PLIES: u8 = 8;
    pub const WIDE_DICTIONARIES: u8 = 16;
    pub const CONSTANT: u8 = 128;
}

/// The values for one side to move, and one file of the leading pawn.
struct List {
    layout: Layout,
    flags: u8,
    values: Values,
    /// The distances that values stand for: in wins, losses, cursed wins and blessed losses.
    dictionaries: [Vec<u16>; 4],
}

enum Values {
    Constant(u16),
    Compressed(Compressed),
}

pub(super) struct SyzygyTable {
    bytes: Box<dyn AsRef<[u8]> + Send + Sync>,
    /// By the leading pawn's file, and then by the side to move.
    lists: Vec<List>,
    /// Distances are stored for only one side to move, and so are the results of equal armies.
    sides: usize,
    /// The armies are equal and have no pawns, so whoever is to move can be taken for the other.
    serves_either_side: bool,
}

impl SyzygyTable {
    pub fn open(path: &Path, metric: Metric, material: Material) -> Result<Self, Damage> {
        let file = File::open(path)?;
        if file.metadata()?.len() <= SMALL_FILE_BYTES {
            return Self::new(Box::new(fs::read(path)?), metric, material);
        }
        // SAFETY: nothing here writes to the file, and every read of it is checked. As with any
        // mapped file, it must not be changed by another program while it is in use.
        let map = unsafe { Mmap::map(&file) }?;
        #[cfg(unix)]
        if let Err(error) = map.advise(memmap2::Advice::Random) {
            log::debug!("{} will be read ahead in vain: {error}", path.display());
        }
        Self::new(Box::new(map), metric, material)
    }

    pub fn new(
        bytes: Box<dyn AsRef<[u8]> + Send + Sync>,
        metric: Metric,
        material: Material,
    ) -> Result<Self, Damage> {
        const CHECKSUM_BYTES: u64 = 16;
        let reader = &mut Reader::new((*bytes).as_ref());
        if reader.array()? != metric.magic() {
            return Err(Damage::Foreign);
        }
        let sides = if metric == Metric::Wdl && !material.is_symmetric() { 2 } else { 1 };
        let layouts = read_layouts(reader, material, sides)?;
        let lists = layouts.into_iter().map(|layout| List::read(reader, layout, metric));
        let mut lists = lists.collect::<Result<Vec<_>, _>>()?;
        if metric == Metric::Dtz {
            lists.iter_mut().try_for_each(|list| list.read_dictionaries(reader))?;
            reader.align(2);
        }
        for section in [Section::SparseIndex, Section::BlockLengths, Section::Blocks] {
            for list in &mut lists {
                if let Values::Compressed(values) = &mut list.values {
                    values.claim(section, reader)?;
                }
            }
        }
        reader.skip(CHECKSUM_BYTES)?;
        let serves_either_side = material.is_symmetric() && material.sides_with_pawns() == 0;
        Ok(Self { bytes, lists, sides, serves_either_side })
    }

    /// The stored result, which may be too low where a capture does as well.
    pub fn wdl(&self, view: View<'_>) -> Result<Wdl, Damage> {
        let value = self.value(self.list(view), view)?;
        Wdl::ALL.get(usize::from(value)).copied().ok_or(Damage::Data)
    }

    /// The stored plies for a position with this result, if the file has its side to move.
    /// For a win or loss that the fifty-move rule spoils, that is 100 too few.
    pub fn plies(&self, view: View<'_>, wdl: Wdl) -> Result<Option<i32>, Damage> {
        let list = self.list(view);
        let is_stored = list.has(flag::BLACK_TO_MOVE) == (view.side_to_move() == Color::Black);
        if !is_stored && !self.serves_either_side {
            return Ok(None);
        }
        let (dictionary, is_in_plies) = match wdl {
            Wdl::Win => (0, list.has(flag::WINS_IN_PLIES)),
            Wdl::Loss => (1, list.has(flag::LOSSES_IN_PLIES)),
            Wdl::CursedWin => (2, false),
            Wdl::BlessedLoss | Wdl::Draw => (3, false),
        };
        let mut value = self.value(list, view)?;
        if list.has(flag::HAS_DICTIONARIES) {
            value = *list.dictionaries[dictionary].get(usize::from(value)).ok_or(Damage::Data)?;
        }
        Ok(Some(i32::from(value) * if is_in_plies { 1 } else { 2 } + 1))
    }

    fn list(&self, view: View<'_>) -> &List {
        let file = self.lists[0].layout.leading_pawn().map_or(0, |pawn| view.leading_file(pawn));
        &self.lists[file * self.sides + view.side_to_move() as usize % self.sides]
    }

    fn value(&self, list: &List, view: View<'_>) -> Result<u16, Damage> {
        match &list.values {
            Values::Constant(value) => Ok(*value),
            Values::Compressed(values) => {
                values.get((*self.bytes).as_ref(), list.layout.index(view)).ok_or(Damage::Data)
            }
        }
    }
}

/// Each byte describes both sides to move: White in its low half, and Black in its high half.
fn read_layouts(
    reader: &mut Reader<'_>,
    material: Material,
    sides: usize,
) -> Result<Vec<Layout>, Damage> {
    const HAS_PAWNS: u8 = 2;
    let has_pawns = material.sides_with_pawns() > 0;
    if (reader.byte()? & HAS_PAWNS != 0) != has_pawns {
        return Err(Damage::Header);
    }
    let mut layouts = Vec::new();
    for file in 0..if has_pawns { 4 } else { 1 } {
        let digits = reader.bytes(material.sides_with_pawns().max(1))?;
        let pieces = reader.bytes(material.total())?;
        for side in 0..sides {
            let half = |byte: &u8| byte >> (4 * side) & 15;
            let digits: Vec<_> = digits.iter().map(half).collect();
            let pieces: Option<Vec<_>> = pieces.iter().map(half).map(piece).collect();
            layouts.push(Layout::new(material, &pieces.ok_or(Damage::Header)?, &digits, file)?);
        }
    }
    reader.align(2);
    let is_led_alike = |layout: &Layout| layout.leading_pawn() == layouts[0].leading_pawn();
    if layouts.iter().all(is_led_alike) { Ok(layouts) } else { Err(Damage::Header) }
}

/// White's pawn is 1 and White's king 6. Black's pieces are 8 more.
fn piece(code: u8) -> Option<Piece> {
    let role = Role::ALL.get(usize::from(code % 8).checked_sub(1)?)?;
    Some(Piece::new(Color::ALL[usize::from(code / 8)], *role))
}

impl List {
    fn read(reader: &mut Reader<'_>, layout: Layout, metric: Metric) -> Result<Self, Damage> {
        let flags = reader.byte()?;
        let values = if flags & flag::CONSTANT == 0 {
            Values::Compressed(Compressed::read(reader, layout.size)?)
        } else {
            let value = reader.byte()?;
            Values::Constant(if metric == Metric::Wdl { value.into() } else { 0 })
        };
        Ok(Self { layout, flags, values, dictionaries: Default::default() })
    }

    fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    fn read_dictionaries(&mut self, reader: &mut Reader<'_>) -> Result<(), Damage> {
        if !self.has(flag::HAS_DICTIONARIES) {
            return Ok(());
        }
        let is_wide = self.has(flag::WIDE_DICTIONARIES);
        if is_wide {
            reader.align(2);
        }
        let mut number = || if is_wide { reader.word() } else { reader.byte().map(u16::from) };
        for dictionary in &mut self.dictionaries {
            let length = number()?;
            *dictionary = (0..length).map(|_| number()).collect::<Result<_, _>>()?;
        }
        Ok(())
    }
}
