"""The other files here are users' scripts, which must run and pass two strict type checkers."""

import json
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from tests.interface.listing import exported

pytestmark = pytest.mark.heavy

HERE = Path(__file__).parent
SCRIPTS = sorted(path for path in HERE.glob("*.py") if path != Path(__file__))
EXAMPLES = HERE.parents[1] / "examples"


def check(*command, cwd):
    run = subprocess.run([sys.executable, "-m", *command], cwd=cwd, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.name)
@pytest.mark.usefixtures("own_registry")
def test_a_script_runs(script, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert runpy.run_path(str(script))


def test_the_scripts_touch_every_public_name():
    words = set(re.findall(r"\w+", " ".join(path.read_text(encoding="utf-8") for path in SCRIPTS)))
    assert [name for name, _ in exported() if name.rpartition(".")[2] not in words] == []


def test_the_scripts_pass_mypy_strict_with_no_any(tmp_path):
    check("mypy", "--strict", "--disallow-any-expr", *SCRIPTS, cwd=tmp_path)


def test_the_scripts_pass_pyright_strict(tmp_path):
    for script in SCRIPTS:
        (tmp_path / script.name).write_bytes(script.read_bytes())
    (tmp_path / "pyrightconfig.json").write_text(json.dumps({"typeCheckingMode": "strict"}))
    check("pyright", "--pythonpath", sys.executable, cwd=tmp_path)


def test_the_examples_pass_mypy_strict(tmp_path):
    check("mypy", "--strict", *EXAMPLES.glob("*.py"), *EXAMPLES.glob("api/*.py"), cwd=tmp_path)
