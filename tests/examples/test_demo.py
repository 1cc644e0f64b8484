import os
import runpy
import subprocess
import sys
from pathlib import Path

DEMO = Path(__file__).parents[2] / "examples/demo.py"


def test_the_demo_plays_both_games_to_the_end(capsys):
    runpy.run_path(str(DEMO), run_name="__main__")
    trumps, quartet = capsys.readouterr().out.split("=== Quartet")
    assert " calls " in trumps and trumps.count("Won by") == 1
    assert quartet.count("lays a quartet") == 8 and quartet.count("Won by") == 1


def test_the_demo_can_be_sent_to_a_file_on_greek_windows():
    greek = os.environ | {"PYTHONIOENCODING": "cp1253"}
    assert subprocess.check_output([sys.executable, DEMO], env=greek).count(b"Won by") == 2
