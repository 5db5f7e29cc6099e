name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  archive:
    strategy:
      matrix:
        include:
          - { system: windows, runner: ubuntu-latest }
          - { system: linux, runner: ubuntu-latest }
          - { system: macos, runner: macos-latest }
          - { system: macos-intel, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    env:
      RUSTUP_TOOLCHAIN: "1.100.1"
      AJEDRECISTA_SOURCE: ${{ github.server_url }}/${{ github.repository }}/tree/${{ github.sha }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - if: matrix.system == 'windows'
        run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64-win32
      # The LGPL requires the source of the exact glibc version that is linked in.
      - if: matrix.system == 'linux'
        run: |
          sudo apt-get update && sudo apt-get install -y libc6-dev
          mkdir -p target/dist && cd target/dist
          apt-get download "glibc-source=$(dpkg-query --show --showformat '${Version}' libc6-dev)"
      - run: scripts/release ${{ matrix.system }}
      - uses: actions/upload-artifact@v7
        with:
          name: archive-${{ matrix.system }}
          path: |
            target/dist/ajedrecista-*
            target/dist/glibc-source*
          if-no-files-found: error
      - if: matrix.system == 'linux'
        uses: actions/upload-artifact@v7
        with:
          name: page
          path: target/dist/ajedrecista.html
          if-no-files-found: error

  publish:
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  host:
    needs: publish
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: page
          path: site
      - run: mv site/ajedrecista.html site/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - uses: actions/deploy-pages@v5
