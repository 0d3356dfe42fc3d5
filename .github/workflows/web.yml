name: Package and playground

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
    inputs:
      package:
        description: Publish the package on npm
        type: boolean
      page:
        description: Publish the playground on GitHub Pages
        type: boolean

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: 0

jobs:
  # The runner has Chrome. The corpus is not in the repository, so the tests use the project's own shaders.
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          components: clippy
          targets: wasm32-unknown-unknown
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: CHROMIUM=$(command -v google-chrome) cargo xtask web
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: target/npm/*.tgz
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v3
        with:
          path: playground/dist

  package:
    if: inputs.package
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: package
      - name: Publish the file that was tested
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          npm publish ./chiaro-*.tgz

  page:
    if: inputs.page
    needs: build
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
