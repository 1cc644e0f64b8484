name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  release-check:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # Debian has the browsers as plain packages
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory '*'
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: make release-check PYTEST_FLAGS="-p tests.no_skips"

  build:
    needs: [tests, release-check]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: make dist
      - name: The repository's address is set, so that the README's links work on PyPI
        run: |
          unzip -p dist/*.whl '*/METADATA' | grep '^Project-URL: Repository, ' || {
            echo '::error::Set Repository under [project.urls] in pyproject.toml'
            exit 1
          }
      - name: The tag is the version
        run: test -f "dist/cardrules-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: actions/upload-artifact@v7
        with:
          name: dist
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write # trusted publishing, so there is no stored token
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist
      - uses: pypa/gh-action-pypi-publish@release/v1
