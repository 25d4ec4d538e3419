//! Networks. Nearly all of such a file is plain numbers, so an input stands only for its two ends,
//! where the header, the scale and the last layer are. The middle is a sound network's.

use super::files::use_in_chess;
use super::{Target, temporary_file, think, with_checksum};
use crate::game::{Game, Settings, Size};
use crate::hex::{self, Hex};

const END_BYTES: usize = 128;
const CHECKSUM_BYTES: usize = 4;

pub(super) const NETWORK: Target = Target {
    name: "network",
    seeds: || vec![ends(&chess_network())],
    try_input: |input| {
        let (_folder, path) = temporary_file("a.nnue", &with_ends(&chess_network(), input));
        use_in_chess("EvalFile", &path, &["6k1/5ppp/8/8/8/8/QQQQ4/KQQQQQ2 b - -"])
    },
};

pub(super) const HEX_WEIGHTS: Target = Target {
    name: "hex-weights",
    seeds: || vec![ends(HEX_NETWORK)],
    try_input: |input| {
        let (_folder, path) = temporary_file("hex.weights", &with_ends(HEX_NETWORK, input));
        let mut player = (hex::entry().players[0].create)();
        player.set_option("Hash", "1").expect("an option");
        player.set_option("EvalFile", &path.to_string_lossy()).is_ok() && {
            let settings =
                Settings { size: Some(Size { columns: 7, rows: 7 }), ..Settings::default() };
            think(player.as_mut(), &Hex::start(&settings).expect("a start"));
            true
        }
    },
};

const HEX_NETWORK: &[u8] = include_bytes!("../../tables/hex.weights");

/// The smallest that there is: the built-in one takes too long to write and read for each input.
fn chess_network() -> Vec<u8> {
    let header = b"MBOXNNUE\x02\x00\x00\x03\x20\x00\x01\x00\x80\x84\x1e\x00\x00\x00";
    let weights = 5_i16.to_le_bytes().repeat((768 + 1 + 2) * 32 + 1);
    with_checksum(&[&header[..], &weights].concat())
}

fn ends(file: &[u8]) -> Vec<u8> {
    let content = &file[..file.len() - CHECKSUM_BYTES];
    [&content[..END_BYTES], &content[content.len() - END_BYTES..]].concat()
}

fn with_ends(file: &[u8], input: &[u8]) -> Vec<u8> {
    let (head, tail) = input.split_at(input.len() / 2);
    let middle = &file[END_BYTES..file.len() - CHECKSUM_BYTES - END_BYTES];
    with_checksum(&[head, middle, tail].concat())
}
