# Builds the command and the Python wheel for each system, after running the tests there. A tag such
# as v1.2.3 also drafts a release with those files. docs/development.md has the steps around it.
name: Build a release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes parallel
      - if: runner.os == 'macOS'
        run: brew install parallel
      - run: cargo test --locked
      - run: bash .ci/release
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: target/dist/*
          if-no-files-found: error

  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the tag names the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid --package pavane-cli | sed 's/.*[#@]//')"
      - name: Make the source package for Python, and install from it
        run: |
          python3 -m venv "$RUNNER_TEMP/tools"
          PATH="$RUNNER_TEMP/tools/bin:$PATH"
          pip install 'maturin>=1.9.4,<2'
          maturin sdist --out target/dist
          pip install target/dist/*.tar.gz
          python -I -c 'import pavane; assert pavane.Problem([[1], [1]]).count() == 2'
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: target/dist/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [build, source]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
