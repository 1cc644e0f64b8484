"""The example's tests pass both ways, and catch the slips that its comments name."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.heavy

EXAMPLE = Path(__file__).parents[2] / "examples/test_my_bot.py"


@pytest.mark.parametrize(
    ("runner", "said"), [([], "beginner passed"), (["-m", "pytest"], "3 passed")]
)
def test_it_runs_as_a_script_and_with_pytest(runner, said, tmp_path):
    (tmp_path / EXAMPLE.name).write_bytes(EXAMPLE.read_bytes())
    command = [sys.executable, *runner, EXAMPLE.name]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0 and said in run.stdout, run.stdout + run.stderr


@pytest.mark.parametrize(
    ("guard", "error", "message"),
    [
        ("if view.called is not None:", AssertionError, None),
        ("if steals:", ValueError, "has no top card"),
        ("if mine is None:", TypeError, "NoneType"),
    ],
)
def test_a_bot_without_one_of_its_guards_is_caught(guard, error, message):
    source, names = EXAMPLE.read_text(encoding="utf-8"), {"__name__": "careless"}
    blunt = "settings(max_examples=1_000, phases=['generate'], report_multiple_bugs=False, "
    exec(source.replace(guard, "if False:").replace("settings(", blunt), names)
    with pytest.raises(error, match=message) as caught:
        names["test_its_move_is_always_legal"]()
    assert "The turn has View(" in "".join(caught.value.__notes__)
