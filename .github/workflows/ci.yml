# Tests every push and pull request. A tag such as v1.2.3 also gets a release with binaries,
# and publishes the static site on the repository's GitHub Pages.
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
      # This is `make dist`, which a Windows runner has no make for.
      - run: sh scripts/dist.sh target/release/CHESS target/dist
      - uses: actions/upload-artifact@v6
        with:
          name: archive-${{ matrix.platform }}
          path: target/dist
          if-no-files-found: error

  site:
    name: Static site
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      RUSTUP_TOOLCHAIN: stable
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update --target wasm32-unknown-unknown
      - run: make site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/site

  pages:
    name: Publish the site
    needs: [linux, test, site]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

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
          pattern: archive-*
          merge-multiple: true
      - run: sha256sum --check matchbox-*.sha256
      - name: Attach the archives to the tag
        run: |
          if gh release view "$GITHUB_REF_NAME" > /dev/null; then
              gh release upload "$GITHUB_REF_NAME" matchbox-* --clobber
          else
              gh release create "$GITHUB_REF_NAME" matchbox-* --verify-tag --generate-notes
          fi
