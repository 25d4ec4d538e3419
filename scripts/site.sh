#!/bin/sh
# site.sh TARGET_DIR: builds the board as static files, in TARGET_DIR/site.
# `make site` runs this.
set -eu

PATH="$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin"
target=wasm32-unknown-unknown
built="$1/$target/release"

if command -v rustc > /dev/null && [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
    echo "make site needs Rust's WebAssembly target. Get it with: rustup target add $target" >&2
    exit 1
fi

# Players recurse, and the default stack has only 1 MB.
$CARGO rustc --locked --lib --crate-type cdylib --target $target --release --target-dir "$1" -- \
    -C target-feature=+simd128 -C strip=symbols -C link-arg=-zstack-size=8388608
gzip -n < "$built/matchbox.wasm" > "$built/engine.bin"
rustc --edition 2024 -o "$built/site" scripts/site.rs
"$built/site" "$built/engine.bin" "$1/site"
