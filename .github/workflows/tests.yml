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
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory '*'
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/run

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
      - run: .venv\Scripts\python -m pytest -n auto -m "not heavy and not release"
      - run: .venv\Scripts\python -m pip install --group test-all
      - run: .venv\Scripts\python -m pytest -n auto -m "not release"
