name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      # A hosted runner has little disk.
      CARGO_INCREMENTAL: 0
      CARGO_PROFILE_DEV_DEBUG: false
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Install the oldest supported Rust
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal --component clippy,rustfmt --target wasm32-unknown-unknown
          rustup default "$version"
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/manasolve
            ~/.cargo/registry
          key: ${{ runner.os }}-${{ hashFiles('Cargo.toml', '**/Cargo.lock') }}
      - run: .ci/run
