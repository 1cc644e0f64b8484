import re
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.heavy

EXAMPLE = Path(__file__).parents[3] / "examples/solve_with_openspiel.py"


def test_the_example_solves_a_small_game_and_plays_the_expert():
    command = [sys.executable, EXAMPLE, "--games", "2", "--simulations", "10"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    first, *_, last = map(float, re.findall(r"NashConv ([\d.]+)", run.stdout))
    assert last < 0.02 < first
    results = re.search(r"won (\d+), drew (\d+) and lost (\d+)", run.stdout)
    assert sum(map(int, results.groups())) == 2
