import re
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.heavy

EXAMPLE = Path(__file__).parents[2] / "examples/train_agent.py"


def test_a_short_training_beats_the_beginner():
    command = [sys.executable, "-W", "error", EXAMPLE, "--episodes", "1500", "--games", "40"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    before, after = map(int, re.findall(r"wins (\d+)% against bots.beginner", run.stdout))
    assert before < 75 and after >= 90
