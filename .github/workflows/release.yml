name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # The trial of the binary makes an empty root with bubblewrap, which needs namespaces.
      options: --privileged
    steps:
      - uses: actions/checkout@v4
      - run: ./dev release
      - name: The tag must be the program's version
        run: test -f "build/release/arcsim-${GITHUB_REF_NAME#v}-linux-x86_64.tar.gz"
      - uses: actions/upload-artifact@v4
        with:
          name: tarball
          path: build/release/arcsim-*.tar.gz*
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: tarball
      - run: gh release create "$GITHUB_REF_NAME" arcsim-*.tar.gz* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
  try:
    needs: publish
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ./
        with:
          paths: packaging/flux
          version: ${{ github.ref_name }}
