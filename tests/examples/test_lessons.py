"""The short scripts and the notebook run, and show what they set out to."""

import runpy
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("script", "lesson"),
    [
        ("undo.py", "The table is as it was dealt."),
        ("search.py", "Seat 0 wins with: call"),
        ("deduce.py", "has it."),
        pytest.param(
            "invariant.py", "false, as this game shows.\nRoundPlayed", marks=pytest.mark.heavy
        ),
    ],
)
def test_a_script_teaches_its_lesson(script, lesson, capsys):
    runpy.run_path(str(EXAMPLES / script), run_name="__main__")
    assert lesson in capsys.readouterr().out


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
