"""The smaller examples each run, and show what they say."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
BOT_TESTS = EXAMPLES / "test_my_bot.py"
UTF_8 = os.environ | {"PYTHONUTF8": "1"}


def test_the_demo_plays_both_games_to_the_end_even_into_a_file_on_greek_windows():
    greek = os.environ | {"PYTHONIOENCODING": "cp1253"}
    said = subprocess.check_output([sys.executable, EXAMPLES / "demo.py"], env=greek)
    trumps, quartet = said.decode("cp1253").split("=== Quartet")
    assert " calls " in trumps and trumps.count("Won by") == 1
    assert quartet.count("lays a quartet") == 8 and quartet.count("Won by") == 1


@pytest.mark.filterwarnings("ignore")  # Jupyter's own
@pytest.mark.heavy
def test_the_notebook_goes_from_a_spreadsheet_to_cards_a_game_and_a_plot():
    import nbclient
    import nbformat

    notebook = nbformat.read(EXAMPLES / "classroom.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=str(EXAMPLES))
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = [output.get("data", {}) for output in outputs]
    assert "Bog Wobbler" in shown[0]["text/html"] and "<svg" in shown[1]["text/html"]
    assert any("image/png" in data for data in shown)
    assert "No flaw was found." in shown[-1]["text/plain"]
    assert not [output for output in outputs if output.get("name") == "stderr"]


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("runner", "said"), [([], "beginner passed"), (["-m", "pytest"], "3 passed")]
)
def test_the_bots_tests_run_as_a_script_and_with_pytest(runner, said, tmp_path):
    (tmp_path / BOT_TESTS.name).write_bytes(BOT_TESTS.read_bytes())
    command = [sys.executable, *runner, BOT_TESTS.name]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0 and said in run.stdout, run.stdout + run.stderr


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("guard", "error", "message"),
    [
        ("if view.called is not None:", AssertionError, None),
        ("if steals:", ValueError, "has no top card"),
        ("if mine is None:", TypeError, "NoneType"),
    ],
)
def test_a_bot_without_one_of_its_guards_is_caught(guard, error, message):
    source, names = BOT_TESTS.read_text(encoding="utf-8"), {"__name__": "careless"}
    blunt = "settings(max_examples=1_000, phases=['generate'], report_multiple_bugs=False, "
    exec(source.replace(guard, "if False:").replace("settings(", blunt), names)
    with pytest.raises(error, match=message) as caught:
        names["test_its_move_is_always_legal"]()
    assert "The turn has View(" in "".join(caught.value.__notes__)


@pytest.mark.heavy
def test_the_house_rules_are_each_measured_beside_their_standard_game():
    said = subprocess.check_output([sys.executable, EXAMPLES / "house_rules.py"], text=True)
    moves = {line.split()[0]: int(line.split()[1]) for line in said.splitlines()}
    assert len(moves) == 7 and moves["first-to-three"] < moves["quartet"] < moves["one-ask-each"]


@pytest.mark.parametrize("game", ["trumps max_rounds=5", "quartet go-fish"])
def test_the_terminal_refuses_nonsense_and_plays_each_game_to_its_end(game):
    command, typed = [sys.executable, EXAMPLES / "terminal.py", *game.split()], "?!\n" + "1\n" * 999
    said = subprocess.check_output(command, input=typed, encoding="utf-8", env=UTF_8)
    assert "Ann begins." in said and "?!" in said
    assert re.search("win|draw|share", said.splitlines()[-1])
