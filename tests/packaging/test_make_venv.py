"""The Makefile keeps an environment that suits, replaces its own, and deletes nothing else."""

import importlib.util
import sys
import tomllib
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
OLD, OTHER = ((3, 9, 6), "/old"), ((3, 99, 0), "/other")


@pytest.fixture
def folder(tmp_path):
    """An environment of this Python, which the Makefile has installed the library into."""
    venv.create(tmp_path / ".venv", symlinks=sys.platform != "win32")
    (tmp_path / ".venv/.installed").touch()
    return tmp_path / ".venv"


@pytest.fixture
def script():
    spec = importlib.util.spec_from_file_location("make_venv", ROOT / ".ci/make_venv.py")
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    script.run = lambda *command: venv.create(command[-1])  # without pip, which takes seconds
    return script


def test_the_oldest_python_is_the_one_that_the_library_declares(script):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["requires-python"] == f">={script.dotted(script.OLDEST)}"


def test_a_python_that_is_too_old_is_named_and_makes_nothing(script, tmp_path):
    script.OLDEST = (3, 99)
    with pytest.raises(SystemExit, match=r"(?s)needs Python 3\.99 or later.*PYTHON="):
        script.make(tmp_path / "new", any_python=True)
    assert not (tmp_path / "new").exists()


def test_an_environment_of_the_same_python_is_kept(script, folder):
    script.make(folder, any_python=False)
    assert (folder / ".installed").exists()


@pytest.mark.parametrize(
    ("found", "any_python", "kept"),
    [(OTHER, True, True), (OTHER, False, False), (OLD, True, False), (None, True, False)],
)
def test_another_python_is_kept_only_if_it_works_and_none_was_named(
    script, folder, capsys, found, any_python, kept
):
    script.identify = lambda python: found
    script.make(folder, any_python)
    assert (folder / "pyvenv.cfg").exists() and (folder / ".installed").exists() == kept
    assert ("Making it again" in capsys.readouterr().out) != kept


def test_what_a_failed_install_left_is_replaced_only_in_the_usual_folder(script, folder, capsys):
    script.identify = lambda python: OLD
    (folder / ".installed").unlink()
    with pytest.raises(SystemExit, match="not the Makefile's own"):
        script.make(folder, any_python=False)
    script.USUAL_FOLDER = folder.resolve()
    script.make(folder, any_python=False)
    assert "made by Python 3.9.6" in capsys.readouterr().out


@pytest.mark.parametrize("in_a_venv", [True, False])
def test_a_folder_with_other_files_is_never_deleted(script, folder, in_a_venv):
    script.identify = lambda python: OLD
    (folder / "diary.txt").touch()
    if not in_a_venv:
        (folder / "pyvenv.cfg").unlink()
    for attempt in script.remove, lambda folder: script.make(folder, any_python=False):
        with pytest.raises(SystemExit, match="left alone"):
            attempt(folder)
    assert (folder / "diary.txt").exists()
