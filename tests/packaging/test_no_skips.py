"""`.ci/run` relies on the plugin `tests.no_skips` to notice a test that did not run."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.heavy

ROOT = Path(__file__).parents[2]
SKIPS = {
    "marked": "@pytest.mark.skip\ndef test_it(): pass",
    "called": "def test_it(): pytest.skip()",
    "whole_file": "pytest.importorskip('no_such_package')",
    "expected_to_fail": "@pytest.mark.xfail\ndef test_it(): assert False",
}


def run_pytest(folder, source, *options):
    (folder / "test_one.py").write_text(f"import pytest\n{source}", encoding="utf-8")
    (folder / "test_two.py").write_text("def test_it(): pass", encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", *options]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True)


@pytest.mark.parametrize("kind", SKIPS)
def test_every_kind_of_skip_fails_the_run(tmp_path, kind):
    assert run_pytest(tmp_path, SKIPS[kind]).returncode == 0
    run = run_pytest(tmp_path, SKIPS[kind], "-p", "tests.no_skips")
    assert run.returncode != 0 and b"allows no skips" in run.stdout


def test_a_deselected_test_is_no_skip(tmp_path):
    assert (
        run_pytest(tmp_path, SKIPS["called"], "-p", "tests.no_skips", "-k", "two").returncode == 0
    )
