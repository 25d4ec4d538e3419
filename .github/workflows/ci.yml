# Tests every push and pull request. A tag such as v1.2.3 also gets a release with binaries.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: 0
  CARGO_TERM_COLOR: always

jobs:
  linux:
    name: All checks, on Linux
    runs-on: ubuntu-latest
    container: rust:trixie
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory "$PWD"
      - run: bash .ci/run

  test:
    name: Tests on ${{ matrix.runner }}, with Rust ${{ matrix.rust }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: macos-latest, rust: stable }
          - { runner: windows-latest, rust: stable }
          # The oldest Rust that Cargo.toml allows.
          - { runner: ubuntu-24.04-arm, rust: "1.94" }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    env:
      RUSTUP_TOOLCHAIN: ${{ matrix.rust }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: cargo test --locked --no-fail-fast

  binary:
    name: Binary for ${{ matrix.platform }}
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        include:
          # A binary needs a C library as new as the one it was built with, so these use an old one.
          - { platform: linux-x86-64, runner: ubuntu-latest, container: "rust:bookworm" }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, container: "rust:bookworm" }
          - { platform: macos-arm64, runner: macos-latest }
          - { platform: macos-x86-64, runner: macos-15-intel }
          # The flag spares users the Visual C++ runtime.
          - { platform: windows-x86-64, runner: windows-latest, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    env:
      NAME: matchbox-${{ github.ref_name }}-${{ matrix.platform }}
      RUSTFLAGS: ${{ matrix.flags }}
      RUSTUP_TOOLCHAIN: stable
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: cargo build --locked --release
      - name: Check that it searches, and has the tag's version
        run: |
          target/release/CHESS bench
          target/release/CHESS --version | grep -wF "${GITHUB_REF_NAME#v}"
      - name: Pack it
        run: |
          mkdir dist "$NAME"
          cp -R LICENSE README.md CHANGELOG.md CONTRIBUTING.md docs "$NAME"
          if [[ $RUNNER_OS == Windows ]]; then
              cp target/release/CHESS.exe "$NAME"
              7z a "dist/$NAME.zip" "$NAME"
          else
              cp target/release/CHESS "$NAME"
              tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.platform }}
          path: dist
          if-no-files-found: error

  release:
    name: Release
    needs: [linux, test, binary]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_REPO: ${{ github.repository }}
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum matchbox-* > SHA256SUMS
      - name: Attach the binaries to the tag
        run: |
          if gh release view "$GITHUB_REF_NAME" > /dev/null; then
              gh release upload "$GITHUB_REF_NAME" matchbox-* SHA256SUMS --clobber
          else
              gh release create "$GITHUB_REF_NAME" matchbox-* SHA256SUMS --verify-tag --generate-notes
          fi
