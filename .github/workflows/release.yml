# Pushing a tag such as v0.6.0 publishes both binaries for each platform, with their checksums.
name: release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Check that the tag is the crate's version
        run: grep -q "^version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml

      - name: Install musl's compiler
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >> "$GITHUB_ENV"

      - name: Need neither NASM nor the Visual C++ runtime
        if: runner.os == 'Windows'
        run: |
          echo "AWS_LC_SYS_PREBUILT_NASM=1" >> "$GITHUB_ENV"
          echo "RUSTFLAGS=-C target-feature=+crt-static" >> "$GITHUB_ENV"

      - name: Install Rust
        run: |
          rustup update stable --no-self-update
          rustup target add --toolchain stable "$TARGET"

      - name: Test the release binaries
        if: runner.os == 'Linux'
        run: cargo +stable test --locked --release --target "$TARGET" --test it

      - name: Build, and run both binaries
        run: |
          cargo +stable install --locked --path . --target "$TARGET" --root installed
          installed/bin/asp-mcp-inspector demo
          installed/bin/agentkind-mcp --version

      - name: Pack
        run: |
          name=asp-mcp-inspector-$GITHUB_REF_NAME-$TARGET
          mkdir "$name" dist
          cp installed/bin/* README.md LICENSE "$name"
          cp src/read/pdf/tables/README.md "$name/PDF-TABLES.md"
          if [[ $RUNNER_OS == Windows ]]; then 7z a "dist/$name.zip" "$name"; else tar -czf "dist/$name.tar.gz" "$name"; fi

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true

      - name: Publish with checksums
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum asp-mcp-inspector-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes asp-mcp-inspector-* SHA256SUMS
