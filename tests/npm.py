"""Packages from npm, for the tests that need JavaScript."""

import os
import shutil
import subprocess
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

BUILD = Path(__file__).parents[1] / "build"


def npm(*arguments, cwd=None):
    if (program := shutil.which("npm")) is None:
        pytest.skip("npm is not installed")
    command = [program, "--silent", *map(str, arguments)]
    run = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def node_modules(*packages):
    """A folder that holds these packages. npm fetches them once, and `make clean` removes it."""
    folder = BUILD / f"npm-{sha256(' '.join(packages).encode()).hexdigest()[:12]}"
    if not folder.is_dir():
        BUILD.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=BUILD) as scratch:
            npm("install", "--ignore-scripts", "--prefix", Path(scratch, "new"), *packages)
            with suppress(OSError):  # another process of the test run was quicker
                os.rename(Path(scratch, "new"), folder)
    return folder / "node_modules"
