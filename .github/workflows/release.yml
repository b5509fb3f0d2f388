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
        os: [ubuntu-22.04, windows-latest, macos-latest, macos-15-intel]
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
      - run: scripts/setup --tests
      - run: cargo test --workspace --exclude inkline --locked
      - run: scripts/package
      - run: npm run test:client
        env:
          INKLINE_BINARIES: target/release
      - run: |
          mkdir installers
          find target/release/bundle -maxdepth 2 -type f \
            \( -name '*.deb' -o -name '*.dmg' -o -name '*-setup.exe' -o -name '*.mcpb' \) \
            -exec cp {} installers ';'
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: installers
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
