"""What a user gets from the built wheel and from a git URL, outside the checkout.

`make dist` runs this after the build, and `make release-check` its slow parts too.
"""

import json
import os
import re
import subprocess
import sys
import tarfile
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BIN = "Scripts" if sys.platform == "win32" else "bin"
SCHEMAS = ("deck", "event", "update", "move", "record", "view")
UTF_8 = os.environ | {"PYTHONIOENCODING": "utf-8"}


def built(pattern):
    (path,) = (ROOT / "dist").glob(pattern)
    return path


def tracked(folder):
    return set(subprocess.check_output(["git", "ls-files"], cwd=ROOT / folder, text=True).split())


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module", params=["wheel", pytest.param("git", marks=pytest.mark.release)])
def run(request, tmp_path_factory):
    """Runs a program of a clean environment, in an empty folder."""
    source = built("*.whl") if request.param == "wheel" else f"git+{ROOT.as_uri()}"
    return environment(tmp_path_factory.mktemp(request.param), source)


def environment(folder, *packages):
    venv.create(folder / "venv", with_pip=True)

    def run(program, *arguments, fails=False):
        command = [folder / "venv" / BIN / program, *arguments]
        done = subprocess.run(command, cwd=folder, env=UTF_8, capture_output=True, encoding="utf-8")
        assert bool(done.returncode) == fails, done.stdout + done.stderr
        return done.stderr if fails else done.stdout

    run("pip", "install", *packages)
    return run


def test_attrs_is_all_that_comes_with_it(run):
    installed = {package["name"] for package in json.loads(run("pip", "list", "--format=json"))}
    assert installed - {"pip", "setuptools"} == {"cardrules", "attrs"}


def test_the_first_examples_run(run):
    run("python", "-m", "doctest", "-o", "NORMALIZE_WHITESPACE", ROOT / "README.md")
    assert run("python", ROOT / "examples/demo.py").count("Won by") == 2


def test_a_game_of_ones_own_needs_no_extra(run):
    assert "loads again: True" in run("python", ROOT / "examples/war.py")


def test_the_rules_are_plain_unless_compiling_is_asked_for(run):
    assert run("python", "-c", "import cardrules; print(cardrules.COMPILED)").strip() == "False"
    assert built("*.whl").name.endswith("-py3-none-any.whl")


def test_the_schemas_are_there_as_files(run):
    program = (
        "import json, importlib.resources as r, cardrules.records as records;"
        "file = r.files('cardrules.records.schemas') / 'view.json';"
        "print(json.loads(file.read_bytes()) == records.schema('view'))"
    )
    assert run("python", "-c", program).strip() == "True"


def test_the_command_runs(run):
    assert "elements" in run("cardrules", "decks")
    assert "No flaw was found" in run("python", "-m", "cardrules", "check", "cars")


@pytest.mark.parametrize("game", ["trumps", "quartet"])
def test_a_game_is_played_to_its_end_with_a_spreadsheet(run, game):
    flags = "--deck", ROOT / "examples/monsters.csv", "--players", "casual,expert", "--seed=1"
    run("cardrules", "play", game, *flags, "--save", f"{game}.json")
    assert "the game" in run("cardrules", "replay", f"{game}.json").rpartition(" wins ")[2]


def test_a_site_needs_no_extra_and_the_server_says_which_it_needs(run):
    assert "Wrote the site" in run("cardrules", "site", "cars", "-o", "cards")
    assert "'web' extra" in run("cardrules", "serve", fails=True)


def test_the_course_is_written_with_its_solutions_only_on_request(run, tmp_path):
    run("cardrules", "course", tmp_path / "class")
    run("cardrules", "course", tmp_path / "teacher", "--solutions")
    everything = tracked("course")
    assert files_in(tmp_path / "teacher") == everything
    assert files_in(tmp_path / "class") == {it for it in everything if "solutions" not in it}


def test_a_site_does_not_publish_the_course(run, tmp_path):
    run("cardrules", "site", "cars", "-o", tmp_path / "site")
    (library,) = tmp_path.rglob("*.zip")
    with zipfile.ZipFile(library) as archive:
        assert not [name for name in archive.namelist() if name.startswith("cardrules/course/")]


# Runs a notebook's cells in its folder, with the solutions of a file in place of the exercises.
DO_A_LESSON = """
import json, os, pathlib, re, sys
from IPython.core.interactiveshell import InteractiveShell
notebook, answers = map(pathlib.Path, sys.argv[1:])
os.chdir(notebook.parent)
_, *parts = re.split(r"(?m)^# Exercise (.+)$", answers.read_text("utf-8"))
solutions = {"exercise-" + n.replace(".", "-"): code for n, code in zip(parts[::2], parts[1::2])}
shell = InteractiveShell.instance()
for cell in json.loads(notebook.read_bytes())["cells"]:
    if cell["id"] in solutions:
        cell["source"][:-1] = [solutions[cell["id"]]]
    if cell["cell_type"] == "code":
        shell.run_cell("".join(cell["source"])).raise_error()
"""


def test_every_lesson_can_be_done_in_the_folder_that_is_handed_out(tmp_path):
    run = environment(tmp_path, f"{built('*.whl')}[testing]", "ipython")
    run("cardrules", "course", "class")
    notebooks = sorted(tmp_path.glob("class/*.ipynb"))
    assert len(notebooks) == 6
    for notebook in notebooks:
        answers = ROOT / f"course/solutions/lesson{notebook.name[0]}.py"
        said = run("python", "-c", DO_A_LESSON, notebook, answers)
        assert said.count(" is right.") == answers.read_text("utf-8").count("# Exercise"), said


@pytest.mark.parametrize("module", ["testing", "adapters.pettingzoo", "adapters.openspiel"])
def test_a_module_without_its_extra_says_what_to_install(run, module):
    last_line = run("python", "-c", f"import cardrules.{module}", fails=True).splitlines()[-1]
    assert "install" in last_line and module.split(".")[-1] in last_line


def test_the_wheel_has_every_file_of_the_package_and_the_sdist_has_the_tests():
    schemas = [f"cardrules/records/schemas/{name}.json" for name in SCHEMAS]
    with zipfile.ZipFile(built("*.whl")) as wheel:
        assert {name for name in wheel.namelist() if name.startswith("cardrules/")} == {
            *tracked("src"),
            *(f"cardrules/course/{name}" for name in tracked("course")),
            *schemas,
        }
    with tarfile.open(built("*.tar.gz")) as sdist:
        assert any(name.endswith("tests/conftest.py") for name in sdist.getnames())


def unpacked_sdist(folder):
    with tarfile.open(built("*.tar.gz")) as sdist:
        sdist.extractall(folder, filter="data")
    (source,) = folder.iterdir()
    return source


@pytest.mark.release
def test_what_running_a_lesson_leaves_behind_stays_out_of_the_wheel(tmp_path):
    source = unpacked_sdist(tmp_path)
    for name in (".ipynb_checkpoints/2-bots.ipynb", "checks/__pycache__/a.pyc", ".hypothesis/a"):
        (source / "course" / name).parent.mkdir()
        (source / "course" / name).touch()
    subprocess.run([sys.executable, "-m", "build", "-w"], cwd=source, check=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        course = {name.partition("cardrules/course/")[2] for name in wheel.namelist()}
    assert course - {""} == tracked("course")


def description_built(folder, repository):
    """The wheel's metadata, built by way of an sdist as a release is, with this address set."""
    source = unpacked_sdist(folder)
    (source / "PKG-INFO").unlink()
    project = source / "pyproject.toml"
    text = re.sub(r"(?m)^Repository = .*\n", "", project.read_text(encoding="utf-8"))
    setting = f'Repository = "{repository}"\n' if repository else ""
    project.write_text(text.replace("[project.urls]\n", f"[project.urls]\n{setting}"), "utf-8")
    subprocess.run([sys.executable, "-m", "build"], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        (name,) = (name for name in wheel.namelist() if name.endswith("/METADATA"))
        return wheel.read(name).decode()


@pytest.mark.release
def test_the_readmes_links_are_made_absolute_from_the_repositorys_address(tmp_path):
    repository = "https://forge.invalid/cards"
    tag = "v" + tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    metadata = description_built(tmp_path, repository + ".git")
    assert f"Project-URL: Repository, {repository}" in metadata  # release.yml looks for this
    assert f"]({repository}/blob/{tag}/docs/index.md)" in metadata
    assert f"]({repository}/raw/{tag}/docs/images/cards.png)" in metadata
    assert not re.findall(r"\]\((?!https://|#).*", metadata)


@pytest.mark.release
def test_without_the_address_the_readme_is_as_it_was_written(tmp_path):
    metadata = description_built(tmp_path, None)
    assert "Project-URL: Repository" not in metadata
    assert (ROOT / "README.md").read_text("utf-8") in metadata


def install_compiled(folder, source, **variables):
    command = [sys.executable, "-m", "pip", "install", "--no-cache-dir", "--target", folder, source]
    env = UTF_8 | {"CARDRULES_COMPILE": "1"} | variables
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8")


@pytest.mark.release
@pytest.mark.parametrize("source", ["sdist", "git"])
def test_the_rules_are_compiled_on_request(source, tmp_path):
    done = install_compiled(
        tmp_path, built("*.tar.gz") if source == "sdist" else f"git+{ROOT.as_uri()}"
    )
    assert done.returncode == 0, done.stderr
    check = "import cardrules; assert cardrules.COMPILED"
    subprocess.run([sys.executable, "-c", check], cwd=tmp_path, check=True)
    assert files_in(tmp_path / "cardrules/course") >= tracked("course")


@pytest.mark.release
@pytest.mark.parametrize(
    ("variables", "why"),
    [({"CC": "false"}, "It needs a C compiler"), ({"CARDRULES_COMPILE": "yes"}, "must be 1")],
)
def test_an_install_that_cannot_compile_fails_and_says_why(variables, why, tmp_path):
    done = install_compiled(tmp_path, built("*.tar.gz"), **variables)
    assert done.returncode != 0 and why in done.stderr and not (tmp_path / "cardrules").exists()
