name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, bundles: deb, files: deb/*.deb }
          - { os: windows-latest, bundles: nsis, files: nsis/*.exe }
          - { os: macos-latest, bundles: dmg, files: dmg/*.dmg }
          - { os: macos-15-intel, bundles: dmg, files: dmg/*.dmg }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable
      - run: scripts/setup
      - run: cargo test --workspace --exclude inkline --locked
      - run: npm run tauri -- build --bundles ${{ matrix.bundles }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/release/bundle/${{ matrix.files }}
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: bundle
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
          path: bundles
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" bundles/*
        env:
          GH_TOKEN: ${{ github.token }}
