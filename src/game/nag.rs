//! Numeric annotation glyphs (NAGs).

/// A mark on a move or a position, by its number in the PGN standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Nag(pub u8);

impl Nag {
    pub const GOOD: Self = Self(1);
    pub const MISTAKE: Self = Self(2);
    pub const BRILLIANT: Self = Self(3);
    pub const BLUNDER: Self = Self(4);
    pub const INTERESTING: Self = Self(5);
    pub const DUBIOUS: Self = Self(6);
    pub const ONLY_MOVE: Self = Self(7);
    pub const NOVELTY: Self = Self(146);

    /// The NAGs that symbols such as `?!±` stand for. Others, such as a check's, are passed over.
    pub fn all_in(mut symbols: &str) -> Vec<Self> {
        let mut nags = Vec::new();
        while let Some(first) = symbols.chars().next() {
            let fitting = SYMBOLS.iter().filter(|(symbol, _)| symbols.starts_with(symbol));
            let longest = fitting.max_by_key(|(symbol, _)| symbol.len());
            nags.extend(longest.map(|&(_, number)| Self(number)));
            symbols = &symbols[longest.map_or(first.len_utf8(), |(symbol, _)| symbol.len())..];
        }
        nags
    }
}

/// The usual symbols, their spellings in ASCII, and what ChessBase's fonts leave of them.
#[rustfmt::skip]
const SYMBOLS: &[(&str, u8)] = &[
    ("!", 1), ("?", 2), ("!!", 3), ("‼", 3), ("??", 4), ("⁇", 4), ("!?", 5), ("⁉", 5),
    ("?!", 6), ("⁈", 6), ("□", 7), ("=", 10), ("∞", 13),
    ("⩲", 14), ("+=", 14), ("+/=", 14), ("²", 14), ("⩱", 15), ("=+", 15), ("=/+", 15), ("³", 15),
    ("±", 16), ("+/-", 16), ("∓", 17), ("-/+", 17), ("µ", 17),
    ("+-", 18), ("+−", 18), ("+–", 18), ("-+", 19), ("−+", 19), ("–+", 19),
    ("⨀", 22), ("⟳", 32), ("↑", 36), ("→", 40), ("=/∞", 44), ("⇆", 132), ("∆", 140), ("⌓", 142),
];
