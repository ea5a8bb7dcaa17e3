# Pushing the tag of a version, such as v0.3.0, drafts its release: binaries, npm tarballs and checksums.
name: Release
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
        # A name is the runner's own system and processor, by which the action asks for the file.
        include:
          - {runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, name: linux-x64}
          - {runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, name: linux-arm64}
          - {runner: macos-15, target: aarch64-apple-darwin, name: macos-arm64}
          - {runner: macos-15-intel, target: x86_64-apple-darwin, name: macos-x64}
          - {runner: windows-2025, target: x86_64-pc-windows-msvc, name: windows-x64, suffix: .exe}
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: target/${{ matrix.target }}/dist/arkaik-mcp${{ matrix.suffix }}
      ASSET: arkaik-mcp-${{ matrix.name }}${{ matrix.suffix }}
      # The C library is linked in, so that a Linux binary runs on any distribution.
      RUSTFLAGS: ${{ !startsWith(matrix.name, 'macos') && '-C target-feature=+crt-static' || '' }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: cargo build --locked --profile dist --target "$TARGET"
      - name: Try it
        run: |
          test "$("$PROGRAM" --version)" = "arkaik-mcp ${GITHUB_REF_NAME#v}"
          .ci/try-installed "$PWD/$PROGRAM"
          cp "$PROGRAM" "$ASSET"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: ${{ env.ASSET }}

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          path: assets
          merge-multiple: true
      - name: Pack and draft
        working-directory: assets
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          node ../packaging/build.mjs --out . \
            linux-x64=arkaik-mcp-linux-x64 linux-arm64=arkaik-mcp-linux-arm64 \
            darwin-arm64=arkaik-mcp-macos-arm64 darwin-x64=arkaik-mcp-macos-x64 \
            win32-x64=arkaik-mcp-windows-x64.exe
          files=(*)
          sha256sum -- "${files[@]}" >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag \
            --notes "CHANGELOG.md has the changes and the steps to upgrade." -- "${files[@]}" SHA256SUMS
