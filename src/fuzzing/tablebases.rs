//! Syzygy tables. The seeds are made up, and real ones join them if `MATCHBOX_TEST_DATA` is set.

use std::path::PathBuf;
use std::{env, fs};

use super::files::use_in_chess;
use super::{Target, temporary_file};

const TABLES: [&str; 4] = ["KRvK.rtbw", "KRvK.rtbz", "KPvK.rtbw", "KPvK.rtbz"];

/// The first byte picks the table to replace.
pub(super) const TABLEBASE: Target = Target {
    name: "syzygy",
    seeds: || {
        let seeds = |(index, name)| {
            let tables = [Some(made_up_table(name)), real_table(name)].into_iter().flatten();
            tables.map(move |table| [vec![index], table].concat())
        };
        (0..).zip(TABLES).flat_map(seeds).collect()
    },
    try_input: |input| {
        let [choice, bytes @ ..] = input else { return false };
        let replaced = TABLES[usize::from(*choice) % TABLES.len()];
        let mut bytes = bytes.to_vec();
        // A file of any other length is not looked into.
        bytes.resize(bytes.len() / 64 * 64 + 16, 0);
        let (folder, _) = temporary_file(replaced, &bytes);
        for name in TABLES.into_iter().filter(|&name| name != replaced) {
            fs::write(folder.path().join(name), made_up_table(name)).expect("a temporary file");
        }
        // The pawn is blocked, since a step would zero the count and need no DTZ table.
        let positions = ["8/8/2k5/8/8/5R2/8/K7 b - -", "8/8/8/8/6p1/6k1/8/K7 w - -"];
        use_in_chess("SyzygyPath", folder.path(), &positions)
    },
};

fn real_table(name: &str) -> Option<Vec<u8>> {
    fs::read(PathBuf::from(env::var_os("MATCHBOX_TEST_DATA")?).join("syzygy").join(name)).ok()
}

/// A table in which the stronger side always wins. It has every part that a real one has: Huffman
/// codes of two lengths, paired symbols, an index, blocks, and for DTZ dictionaries.
fn made_up_table(name: &str) -> Vec<u8> {
    let (has_pawn, is_wdl) = (name.contains('P'), name.ends_with('w'));
    let align = |bytes: &mut Vec<u8>, to| bytes.resize(bytes.len().next_multiple_of(to), 0);
    let mut bytes = if is_wdl { b"\x71\xe8\x23\x5d" } else { b"\xd7\x66\x0c\xa5" }.to_vec();
    let (flags, files, piece) = if has_pawn { (3, 4, 0x11) } else { (1, 1, 0x44) };
    bytes.push(flags);
    bytes.extend([0, piece, 0x66, 0xee].repeat(files));
    align(&mut bytes, 2);

    // Each list's flags and its one value: a win and a loss, or a place in a dictionary.
    let lists = if is_wdl { [(0, 4), (0, 0)].repeat(files) } else { vec![(2, 0); files] };
    for &(flags, value) in &lists {
        // Two blocks of 2^6 bytes, with one index entry for 2^15 values.
        bytes.extend([flags, 6, 15, 0, 2, 0, 0, 0]);
        // The code 1 is symbol 9, and 00 and 01 are 7 and 8. Symbol 0 is the value.
        bytes.extend([2, 1, 9, 0, 7, 0, 10, 0, value, 0xf0, 0xff]);
        bytes.extend([0, 1, 2, 3, 4, 5, 6, 7, 7].into_iter().flat_map(|half| [half, half << 4, 0]));
    }
    if !is_wdl {
        bytes.extend([1, 9].repeat(4 * lists.len()));
    }
    // The middle value is the first of the second block, and each block has 2^14.
    bytes.extend([1, 0, 0, 0, 0, 0].repeat(lists.len()));
    bytes.extend([0xff, 0x3f].repeat(2 * lists.len()));
    align(&mut bytes, 64);
    bytes.extend([0b1000_0011].repeat(128 * lists.len()));
    bytes.extend([0; 16]);
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_that_only_a_probe_can_find_is_found_in_each_table() {
        for (index, name) in (0..).zip(TABLES) {
            let mut input = [vec![index], made_up_table(name)].concat();
            let lengths = input.windows(2).position(|pair| pair == [0xff, 0x3f]).unwrap();
            input[lengths..].fill(0);
            assert!(!(TABLEBASE.try_input)(&input), "{name}");
        }
    }
}
