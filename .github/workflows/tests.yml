name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # Debian has Chromium as a plain package
    env:
      PYTEST_FLAGS: -p tests.no_skips
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory '*'
      - run: apt-get update && apt-get install -y chromium fonts-dejavu-core fonts-liberation npm
      - run: apt-get install -y firefox-esr webkit2gtk-driver xvfb
      - name: geckodriver, which Debian lacks
        run: curl -fsSL "$RELEASES/v0.36.0/geckodriver-v0.36.0-linux64.tar.gz" | tar -xzC /usr/local/bin
        env:
          RELEASES: https://github.com/mozilla/geckodriver/releases/download
      - run: make test # first, while the large packages are missing
      - run: make lint test-all dist

  library:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        python: ["3.12", "3.13", "3.14", "3.15"]
        before: [""]
        include:
          - python: "3.11"
            before: oldest-attrs
    container: python:${{ matrix.python }}
    env:
      PYTEST_FLAGS: -p tests.no_skips
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: apt-get update && apt-get install -y chromium fonts-dejavu-core fonts-liberation
      - run: make ${{ matrix.before }} test-library

  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: make demo test
      - run: make test-all

  # Without make, as CONTRIBUTING.md tells it. Tests that need POSIX are skipped here.
  windows:
    runs-on: windows-latest
    timeout-minutes: 30
    defaults:
      run:
        shell: cmd
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m venv .venv
      - run: .venv\Scripts\python -m pip install --upgrade pip
      - run: .venv\Scripts\python -m pip install --editable . --group test
      - run: .venv\Scripts\python examples\demo.py
      - run: .venv\Scripts\python -m pytest -n auto -m "not heavy"
      - run: .venv\Scripts\python -m pip install --group test-all
      - run: .venv\Scripts\python -m pytest -n auto
