# A tag such as v0.2.0 builds the command, the wheels and the app, attaches them to a GitHub release,
# and publishes the app on GitHub Pages. Started by hand, it only builds.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary needs the C library that it was built with, so Linux's is an old one.
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: ubuntu-22.04-arm, name: linux-aarch64 }
          - { os: macos-15, name: macos-aarch64 }
          - { os: macos-15-intel, name: macos-x86_64 }
          - { os: windows-2025, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    env:
      NAME: numball-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Build the command, and try it
        run: |
          cargo install --locked --path crates/cli --root installed
          installed/bin/numball solve | grep '2337 in total'
          if [[ $GITHUB_REF_TYPE == tag ]]; then
            [[ $(installed/bin/numball --version) == "numball ${GITHUB_REF_NAME#v}" ]]
          fi
      - name: Pack the command
        run: |
          mkdir dist "$NAME"
          cp -r installed/bin/* README.md LICENSE-* configs "$NAME"
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "dist/$NAME.zip" "$NAME"
          else
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --manifest-path python/Cargo.toml --out dist --target-dir wheel
          manylinux: "2_28"
      - name: Try the wheel
        run: |
          pip install dist/*.whl
          python -I -c 'import numball; assert numball.Game().solve().total == 2337'
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.name }}
          path: dist/

  app:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: web/build
      - run: cp web/dist/index.html numball.html
      - uses: actions/upload-artifact@v4
        with:
          name: release-app
          path: numball.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: web/dist

  release:
    if: github.event_name == 'push'
    needs: [native, app]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: release-*
          merge-multiple: true
      - name: Publish the files
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- numball* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes 'See CHANGELOG.md.' ./*

  pages:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
