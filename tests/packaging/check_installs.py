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


@pytest.fixture(scope="module", params=["wheel", pytest.param("git", marks=pytest.mark.release)])
def run(request, tmp_path_factory):
    """Runs a program of a clean environment, in an empty folder."""
    folder = tmp_path_factory.mktemp(request.param)
    venv.create(folder / "venv", with_pip=True)

    def run(program, *arguments, fails=False):
        command = [folder / "venv" / BIN / program, *arguments]
        done = subprocess.run(command, cwd=folder, env=UTF_8, capture_output=True, encoding="utf-8")
        assert bool(done.returncode) == fails, done.stdout + done.stderr
        return done.stderr if fails else done.stdout

    run("pip", "install", built("*.whl") if request.param == "wheel" else f"git+{ROOT.as_uri()}")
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


@pytest.mark.parametrize("module", ["testing", "adapters.pettingzoo", "adapters.openspiel"])
def test_a_module_without_its_extra_says_what_to_install(run, module):
    last_line = run("python", "-c", f"import cardrules.{module}", fails=True).splitlines()[-1]
    assert "install" in last_line and module.split(".")[-1] in last_line


def test_the_wheel_has_every_file_of_the_package_and_the_sdist_has_the_tests():
    listed = subprocess.check_output(["git", "ls-files"], cwd=ROOT / "src", encoding="utf-8")
    schemas = [f"cardrules/records/schemas/{name}.json" for name in SCHEMAS]
    with zipfile.ZipFile(built("*.whl")) as wheel:
        assert {name for name in wheel.namelist() if name.startswith("cardrules/")} == {
            *listed.split(),
            *schemas,
        }
    with tarfile.open(built("*.tar.gz")) as sdist:
        assert any(name.endswith("tests/conftest.py") for name in sdist.getnames())


def description_built(folder, repository):
    """The wheel's metadata, built by way of an sdist as a release is, with this address set."""
    with tarfile.open(built("*.tar.gz")) as sdist:
        sdist.extractall(folder, filter="data")
    (source,) = folder.iterdir()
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


@pytest.mark.release
@pytest.mark.parametrize(
    ("variables", "why"),
    [({"CC": "false"}, "It needs a C compiler"), ({"CARDRULES_COMPILE": "yes"}, "must be 1")],
)
def test_an_install_that_cannot_compile_fails_and_says_why(variables, why, tmp_path):
    done = install_compiled(tmp_path, built("*.tar.gz"), **variables)
    assert done.returncode != 0 and why in done.stderr and not (tmp_path / "cardrules").exists()
