//! Runs the generators in `tables/`, so that the engine builds no table when it starts.

#[path = "tables/geometry.rs"]
mod geometry;
#[path = "tables/magics.rs"]
mod magics;
#[path = "tables/random.rs"]
mod random;
#[path = "tables/slider_index.rs"]
mod slider_index;
#[path = "tables/sliders.rs"]
mod sliders;

use std::path::PathBuf;
use std::{env, fs, io};

use geometry::{BISHOP_STEPS, KING_STEPS, KNIGHT_STEPS, PAWN_CAPTURE_STEPS, ROOK_STEPS};
use geometry::{leaps, rays};
use random::Random;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    // `include_dir!` cannot tell Cargo about a file that is added to its folder.
    println!("cargo::rerun-if-changed=src/web/page");
    choose_network()?;
    let output = Output::for_target();

    output.write("pawn", PAWN_CAPTURE_STEPS.iter().flat_map(|steps| by_square(steps, leaps)))?;
    output.write("knight", by_square(&KNIGHT_STEPS, leaps))?;
    output.write("king", by_square(&KING_STEPS, leaps))?;
    output.write("bishop_rays", by_square(&BISHOP_STEPS, rays))?;
    output.write("rook_rays", by_square(&ROOK_STEPS, rays))?;
    output.write("diagonals", BISHOP_STEPS.chunks(2).flat_map(|steps| by_square(steps, rays)))?;
    output.write("reach", geometry::reach())?;
    output.write("between", by_pair(geometry::between))?;
    output.write("line", by_pair(geometry::line))?;
    output.write("castling_paths", geometry::castling_paths())?;
    output.write("castling_lost", geometry::castling_lost())?;

    let sliders = sliders::generate();
    output.write("lines_through", sliders::lines_through())?;
    output.write("sliders_by_magic", sliders.by_magic)?;
    fs::write(output.folder.join("slider_indexes.rs"), format!("{:?}", sliders.indexes))?;

    let mut random = Random::new(1);
    output.write("piece_keys", (0..12 * 64).map(|_| random.next()))?;
    output.write("square_keys", (0..64).map(|_| random.next()))
}

/// Names the network to embed. Test frameworks supply their own through `EVALFILE`.
fn choose_network() -> io::Result<()> {
    // As seen from the file that includes it. Cargo keeps this output when a checkout is copied or
    // shares its target folder, so an absolute path would embed another checkout's network.
    const BUILT_IN: &str = "../../../../tables/network.nnue";
    println!("cargo::rerun-if-env-changed=EVALFILE");
    let named = env::var_os("EVALFILE").filter(|path| !path.is_empty());
    let path = named.map_or(Ok(BUILT_IN.into()), std::path::absolute)?;
    println!("cargo::rustc-env=MATCHBOX_NETWORK={}", path.display());
    Ok(())
}

fn by_square(
    steps: &[geometry::Step],
    attacks: fn(usize, &[geometry::Step]) -> u64,
) -> impl Iterator<Item = u64> {
    (0..64).map(move |square| attacks(square, steps))
}

fn by_pair(squares: fn(usize, usize) -> u64) -> impl Iterator<Item = u64> {
    (0..64).flat_map(move |from| (0..64).map(move |to| squares(from, to)))
}

/// Writes tables as the raw words of the machine being built for, which may not be this one.
struct Output {
    folder: PathBuf,
    to_bytes: fn(u64) -> [u8; 8],
}

impl Output {
    fn for_target() -> Self {
        let big_endian = env::var("CARGO_CFG_TARGET_ENDIAN").is_ok_and(|order| order == "big");
        Self {
            folder: env::var_os("OUT_DIR").expect("cargo sets OUT_DIR").into(),
            to_bytes: if big_endian { u64::to_be_bytes } else { u64::to_le_bytes },
        }
    }

    fn write(&self, name: &str, words: impl IntoIterator<Item = u64>) -> io::Result<()> {
        let bytes: Vec<u8> = words.into_iter().flat_map(self.to_bytes).collect();
        fs::write(self.folder.join(name).with_extension("bin"), bytes)
    }
}
