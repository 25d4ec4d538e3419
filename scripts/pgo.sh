#!/bin/sh
# pgo.sh FOLDER: builds CHESS with counters, has it do its usual work, and builds it again
# with the counts, as FOLDER/CHESS. `make pgo` runs this.
set -eu
PATH="$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin"

mkdir -p "$1"
folder=$(cd "$1" && pwd)
host=$(rustc --print host-tuple)
built="$folder/$host/release/CHESS"

# The counts' format changes with LLVM's version, so the toolchain's own tool comes first.
PATH="$(rustc --print sysroot)/lib/rustlib/$host/bin:$PATH"
if ! command -v llvm-profdata > /dev/null; then
    echo "make pgo needs llvm-profdata. Get it with: rustup component add llvm-tools" >&2
    exit 1
fi

# Naming the target keeps the flag away from build scripts. Only this variable allows spaces in it.
build() {
    CARGO_ENCODED_RUSTFLAGS="$1" $CARGO build --release --locked --target "$host" --target-dir "$folder"
}

build "-Cprofile-generate=$folder/counts"
rm -rf "$folder/counts"
{
    "$built" bench
    "$built" bench --player classical --depth 10
    "$built" perft --depth 6
    "$built" explain hex --moves "a3 f6 d7" --nodes 30000
    "$built" solve hex --size 6
} > /dev/null
llvm-profdata merge --output "$folder/counts.profdata" "$folder/counts"
build "-Cprofile-use=$folder/counts.profdata"
cp "$built" "$folder/CHESS"
echo "Built $folder/CHESS"
