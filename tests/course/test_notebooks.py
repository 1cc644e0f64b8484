"""Each lesson runs from top to bottom in Jupyter's kernel, untouched and with its solutions."""

import re
import shutil

import nbclient
import nbformat
import pytest

from tests.course.material import COURSE, NOTEBOOKS, solutions

pytestmark = pytest.mark.heavy

each_lesson = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
jupyters_own_warnings = pytest.mark.filterwarnings("ignore")


@pytest.fixture
def run(tmp_path):
    """Runs a notebook in what a teacher hands out, and gives its text and its HTML."""
    folder = shutil.copytree(COURSE, tmp_path / "out", ignore=shutil.ignore_patterns("solutions"))

    def run(notebook):
        nbclient.execute(notebook, cwd=str(folder))
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
        assert not [output for output in outputs if output.get("name") == "stderr"]
        text = "".join(output.get("text", "") for output in outputs)
        return text, "".join(output.get("data", {}).get("text/html", "") for output in outputs)

    return run


def exercises(notebook):
    cells = [cell for cell in notebook.cells if cell.id.startswith("exercise-")]
    return {cell.id.removeprefix("exercise-").replace("-", "."): cell for cell in cells}


@each_lesson
def test_a_notebook_is_kept_without_outputs_and_has_a_solution_for_each_exercise(path):
    notebook = nbformat.read(path, as_version=4)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    assert list(exercises(notebook)) == list(solutions(path.name[0]))


@each_lesson
@jupyters_own_warnings
def test_an_untouched_notebook_runs_to_its_end_and_passes_no_check(path, run):
    notebook = nbformat.read(path, as_version=4)
    text, html = run(notebook)
    assert re.findall(r"(\S+) is not done yet", text) == list(exercises(notebook))
    assert "✓" not in text and "✗" not in text and "<svg" in html


# What the lesson's text says that a learner will see.
FINDINGS = {
    "1": "power (4, 2)\nengine (4, 2)\nacceleration (4, 2)\nfuel (2, 4)\nweight (2, 4)",
    "2": "Ahead of beginner - True",
    "3": "power 1.0\n   engine 0.68\n   acceleration 0.96",
    "4": "call cunning gives (('B2',), ('A1', 'A4')) with the pot ('C1', 'C2')\ncall strength",
    "5": "keeps_the_cards fails with piles=[[",
    "6": "Taking turns:",
}


@each_lesson
@jupyters_own_warnings
def test_the_solutions_pass_every_check_in_the_notebook(path, run):
    notebook, lesson = nbformat.read(path, as_version=4), path.name[0]
    for number, cell in exercises(notebook).items():
        cell.source = solutions(lesson)[number] + cell.source.splitlines()[-1]
    text, _ = run(notebook)
    assert re.findall(r"✓ (\S+) is right", text) == list(exercises(notebook)), text
    assert "○" not in text and "waits for" not in text and FINDINGS[lesson] in text
