name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  # Started by hand, it also builds the programs, and releases them only for a tag.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"
  # With this set, a test that lacks a program or a namespace fails, instead of being skipped.
  CI: "true"
  # Nothing is built twice, and a runner's disk is small.
  CARGO_INCREMENTAL: "0"

jobs:
  linux:
    runs-on: ubuntu-24.04
    # Debian, because Ubuntu's packages of Chromium and Firefox are snaps.
    container:
      image: rust:bookworm
      # The tests make namespaces, which Ubuntu allows only to a privileged root. They also leave orphans for an init to
      # collect, and listen on ::1.
      options: --privileged --init --sysctl net.ipv6.conf.all.disable_ipv6=0
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      # The checkout belongs to the runner's user, and the steps run as root.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      # Debian's Node is too old for the page's tests.
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: apt-get update -qq && apt-get install -qq -y python3-venv
      - name: Install the other tools, and run every check
        run: .ci/run
        env:
          DEBIAN_FRONTEND: noninteractive

  macos-and-windows:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy
      # The tests run bots in Python, JavaScript and Java. The runners come with gcc, g++ and openssl.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - run: cargo clippy --locked --workspace --all-targets -- -D warnings
      # What needs Linux is left out by `cfg`, so no test has a reason to skip. The ignored ones need GCC, which only
      # wine lacks.
      - run: cargo test --locked --no-fail-fast -- --include-ignored

  programs:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    strategy:
      fail-fast: false
      matrix:
        # macos-15 is Apple silicon.
        system: [ubuntu-24.04, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Build the single-file programs, and start each
        run: |
          cargo portable
          triple=$(rustc --print host-tuple)
          ending=${{ runner.os == 'Windows' && '.exe' || '' }}
          mkdir programs
          for program in batalha batalha-server; do
            cp "target/$triple/portable/$program$ending" "programs/$program-$triple$ending"
            "programs/$program-$triple$ending" --version
          done
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: programs
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [linux, macos-and-windows, programs]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: programs
          merge-multiple: true
      - name: Attach the programs to the tag's release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" programs/* --clobber
