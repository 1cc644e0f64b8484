"""Every code block in the README and the docs runs. Its language says how.

- `python` is executed, and `pycon` is a doctest. The blocks of one page share their names.
- A block with `title="name"` is written to that file, which a later block of the page must use.
- If that name begins with `examples/`, the block must be a piece of that file, which has its tests.
- `console` has `$ commands` and their output, in which `...` stands for anything.
- `sh` sets up a clone. `make` is only asked what it would do. `cardrules serve` is started, and
  asked for its page. Before a release, `pip` runs for real, in a new environment.
- `bat` is typed on Windows. Each line must be a step of the GitHub workflow, which has Windows.
"""

import doctest
import os
import re
import shlex
import subprocess
import sys
import textwrap
import types
import venv
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

import pytest

from cardrules.core import kinds as registry

pytestmark = pytest.mark.heavy

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
TEXTS = {page: page.read_text(encoding="utf-8") for page in PAGES}
INSTALLS = sorted(set(re.findall(r"(?m)^pip install .*", "".join(TEXTS.values()))))
BLOCK = re.compile(r'^ *```(\w*)(?: title="(.+?)")?\n(.*?)^ *```$', re.DOTALL | re.MULTILINE)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_pycon(code, names):
    test = doctest.DocTestParser().get_doctest(code, {}, "the block", None, 0)
    test.globs = names
    report = []
    result = doctest.DocTestRunner(optionflags=FLAGS).run(
        test, out=report.append, clear_globs=False
    )
    assert result.attempted and not result.failed, "".join(report)


def run_console(code):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    steps = re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]
    assert steps, "a console block needs a line that starts with $"
    for step in steps:
        command, _, expected = step.partition("\n")
        said = shell(command, env=os.environ | {"PATH": path, "PYTHONUTF8": "1"})
        assert not expected or doctest.OutputChecker().check_output(expected, said, FLAGS), said


@cache
def run_set_up(line):
    words = shlex.split(line, comments=True)
    if words[0] == "make":
        shell(shlex.join(["make", "--dry-run", *words[1:]]), cwd=ROOT)
        return
    if words[:2] == ["cardrules", "serve"]:
        return run_server(words)
    assert words[:2] == ["pip", "install"], f"there is no way to test: {line}"


@pytest.mark.release
@pytest.mark.parametrize("line", INSTALLS)
def test_an_install_command_works(line):
    with TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        shell(f"{shlex.quote(folder)}/bin/{line}", cwd=ROOT)
        shell("bin/python -c \"import cardrules; cardrules.load_deck('cars')\"", cwd=folder)


def run_server(words):
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", *words, "--port=0", f"--db={folder}/tables"]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = server.stdout.readline().split()[-1]
                with build_opener(ProxyHandler({})).open(address, timeout=60) as page:
                    assert b"<html" in page.read()
            finally:
                server.terminate()


def shell(command, **options):
    run = subprocess.run(
        command,
        shell=True,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        **options,
    )
    assert run.returncode == 0, f"{command}\n{run.stdout}{run.stderr}"
    return run.stdout


@pytest.mark.parametrize(
    "page",
    [page for page, text in TEXTS.items() if "```" in text],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_every_code_block_runs(page, tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "_registered", {})
    monkeypatch.setattr(registry, "_variants", {name: {} for name in registry.BUILT_IN})
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    script = types.ModuleType("__main__")
    monkeypatch.setitem(sys.modules, "__main__", script)
    text = TEXTS[page]
    if sys.platform == "win32" and re.search(r"```(sh|console)\b", text):
        pytest.skip("its commands are for a POSIX shell")
    blocks = BLOCK.findall(text)
    assert 2 * len(blocks) == text.count("```"), "a block has a form that this test does not know"
    for place, (language, title, code) in enumerate(blocks):
        if title.startswith("examples/"):
            example = (ROOT / title).read_text(encoding="utf-8")
            assert any(textwrap.indent(code, n * " ") in example for n in range(13)), code
        elif title:
            assert any(title in later for *_, later in blocks[place + 1 :]), f"{title} is unused"
            Path(title).write_text(code, encoding="utf-8")
        elif language == "python":
            exec(compile(code, page.name, "exec"), vars(script))
        elif language == "pycon":
            run_pycon(code, vars(script))
        elif language == "console":
            run_console(code)
        elif language == "bat":
            workflow = (ROOT / ".github/workflows/tests.yml").read_text(encoding="utf-8")
            assert set(code.splitlines()) <= set(re.findall(r"- run: (.+)", workflow))
        else:
            assert language == "sh", f"there is no way to run a block of {language!r}"
            for line in code.splitlines():
                run_set_up(line)
