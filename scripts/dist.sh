#!/bin/sh
# dist.sh BINARY FOLDER: packs a build for this platform into FOLDER, with its checksum beside it.
# `make dist` runs this, and so does the release workflow.
set -eu
umask 022

binary=$1
system=$(uname -s)
case $system in
    Darwin) system=macos ;;
    MINGW* | MSYS* | CYGWIN*) system=windows ;;
    *) system=$(echo "$system" | tr '[:upper:]' '[:lower:]') ;;
esac
machine=$(uname -m | sed 's/x86_64/x86-64/; s/amd64/x86-64/; s/aarch64/arm64/')
version=$("$binary" --version)
name="matchbox-${version##* }-$system-$machine"

# A binary may need a C library as new as the one that it was linked with. This is Debian 12's.
allowed=${GLIBC:-2.36}
if [ "$system" = linux ]; then
    needed=$(objdump -p "$binary")
    newest=$({ echo "$allowed" && echo "$needed" | sed -n 's/.* GLIBC_\([0-9.]*\)$/\1/p'; } | sort -V | tail -n 1)
    if [ "$newest" != "$allowed" ]; then
        echo "$binary needs glibc $newest, and an archive may need at most $allowed." >&2
        echo "Build it on Debian 12, as in the container rust:bookworm, or accept that with GLIBC=$newest." >&2
        exit 1
    fi
fi

sums() {
    if [ "$system" = macos ]; then shasum -a 256 "$@"; else sha256sum "$@"; fi
}

mkdir -p "$2"
folder=$(cd "$2" && pwd)
staging=$(mktemp -d)
trap 'rm -r "$staging"' EXIT
top="$staging/$name"
program=CHESS
if [ "$system" = windows ]; then program=CHESS.exe; fi

mkdir -p "$top/man/man1" "$top/completions"
install -m 755 "$binary" "$top/$program"
cp -R LICENSE README.md CHANGELOG.md CONTRIBUTING.md docs "$top"
"$binary" manual "$top/man/man1"
for script in bash:CHESS.bash zsh:_CHESS fish:CHESS.fish powershell:CHESS.ps1; do
    "$binary" completions "${script%:*}" > "$top/completions/${script#*:}"
done
(cd "$top" && sums "$program" > SHA256SUMS)

cd "$staging"
archive=$name.tar.gz
case $system in
    windows) archive=$name.zip && 7z a "$archive" "$name" > /dev/null ;;
    # The packer's own user means nothing where it is unpacked.
    linux) tar --owner=0 --group=0 --numeric-owner -czf "$archive" "$name" ;;
    *) tar -czf "$archive" "$name" ;;
esac
sums "$archive" > "$archive.sha256"
mv "$archive" "$archive.sha256" "$folder"
echo "Built $folder/$archive"
