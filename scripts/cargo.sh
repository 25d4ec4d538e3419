#!/bin/sh
# Runs cargo for the Makefile, also under sudo, which hides the user's cargo from root.
set -eu

if [ "$(id -u)" = 0 ] && [ "${SUDO_USER:-root}" != root ]; then
    # The owner of the clone builds it, so that root leaves no files there. A login shell
    # brings back the path that sudo dropped.
    if [ -n "$(find . -prune -user "$SUDO_USER")" ]; then
        # shellcheck disable=SC2016 # The inner shell expands these.
        set -- sh -lc 'cd "$0" && exec sh scripts/cargo.sh "$@"' "$PWD" "$@"
        command -v sudo > /dev/null && exec sudo -H -u "$SUDO_USER" -- "$@"
        exec runuser -u "$SUDO_USER" -- "$@"
    fi
    # In a clone that the user cannot write to, root borrows the user's toolchain.
    user_home=$(sh -c "echo ~$SUDO_USER")
    if ! command -v cargo > /dev/null && [ -x "$user_home/.cargo/bin/cargo" ]; then
        export PATH="$PATH:$user_home/.cargo/bin" RUSTUP_HOME="$user_home/.rustup"
    fi
fi

PATH="$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin"
if ! command -v cargo > /dev/null; then
    echo "Matchbox needs Rust, and cargo was not found. Install it from https://rustup.rs" >&2
    exit 1
fi
exec cargo "$@"
