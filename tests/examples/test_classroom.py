"""The notebook runs, and shows what it sets out to."""

from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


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
