name: Test and release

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
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      # The tests run bots in Python, JavaScript and Java.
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
      - name: Run every check
        if: runner.os == 'Linux'
        # Only root can make the tests' network namespaces.
        run: |
          sudo --preserve-env env "PATH=$PATH" "HOME=$HOME" "CHROMIUM=$(command -v google-chrome)" FIREFOX=firefox .ci/run
          sudo chown -R "$USER" . ~/.cargo
      - name: Lint and test
        if: runner.os != 'Linux'
        run: |
          cargo clippy --locked --workspace --all-targets -- -D warnings
          cargo test --locked --no-fail-fast
      - name: Build the single-file programs
        if: github.ref_type == 'tag'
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
        if: github.ref_type == 'tag'
        with:
          name: ${{ matrix.system }}
          path: programs

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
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
