# Pushing a tag such as v0.2.0 drafts a release, with a wheel and an archive for each system.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Zig links against an old glibc, so that the program starts on older kinds of Linux.
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-gnu, options: --zig }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, options: --zig }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-latest, target: x86_64-apple-darwin }
          # With its C runtime inside, the program needs no Visual C++ download.
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      RUSTFLAGS: ${{ matrix.flags }}
      RUSTUP_TOOLCHAIN: stable
    steps:
      # The theme is embedded, and must have the same bytes on every system.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: rustup toolchain install stable --profile minimal --target ${{ matrix.target }}
      - run: pip install "maturin[zig]>=1.12,<2"
      - run: python scripts/package.py --target ${{ matrix.target }} ${{ matrix.options }}
      - name: Try the wheel
        if: matrix.target != 'x86_64-apple-darwin'
        run: |
          pip install --no-index target/packages/*.whl
          rulepress init "$RUNNER_TEMP/game"
          rulepress build --strict "$RUNNER_TEMP/game"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: target/packages/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
