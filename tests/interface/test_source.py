"""What holds for every file of the source."""

import ast
import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import cardrules

ROOT = Path(cardrules.__file__).parent
SOURCES = {
    path.relative_to(ROOT): path.read_text(encoding="utf-8")
    for path in ROOT.rglob("*.py")
    if not path.is_relative_to(ROOT / "course")  # a wheel has the lessons there
}
GAMES = ("quartet", "trumps")


def imports_a_game(source):
    """Under `TYPE_CHECKING` and inside a function too."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names += [package + alias.name for alias in node.names]
    return any(name.split(".")[:2] == ["cardrules", game] for name in names for game in GAMES)


def test_few_files_outside_a_games_folder_import_it():
    outside = {path: source for path, source in SOURCES.items() if path.parts[0] not in GAMES}
    importers = [str(path) for path, source in outside.items() if imports_a_game(source)]
    assert 0 < len(importers) <= 12, importers
    assert imports_a_game("def f():\n    from cardrules import trumps")


def imports_in(node):
    """Each `(module, name)` that is imported, apart from what may close a circle."""
    match node:
        case ast.If(test=ast.Name("TYPE_CHECKING")):
            children = node.orelse
        case ast.FunctionDef(name="_repr_html_" | "_kind_of"):
            children = []  # the second reads the table of kinds
        case ast.Import():
            return [(alias.name, "") for alias in node.names]
        case ast.ImportFrom():
            return [(node.module, alias.name) for alias in node.names]
        case _:
            children = ast.iter_child_nodes(node)
    return [found for child in children for found in imports_in(child)]


def check_for_circles(sources):
    """A file imports a package's `__init__` only where it takes a name from it."""
    modules = {
        ".".join(["cardrules", *path.with_suffix("").parts]).removesuffix(".__init__"): source
        for path, source in sources.items()
    }
    sorter = TopologicalSorter()
    for importer, source in modules.items():
        for module, name in imports_in(ast.parse(source)):
            sorter.add(importer, f"{module}.{name}" if f"{module}.{name}" in modules else module)
    sorter.prepare()


def test_no_files_import_each_other_in_a_circle():
    check_for_circles(SOURCES)
    with pytest.raises(CycleError):
        check_for_circles(SOURCES | {Path("core/errors.py"): "def f(): from cardrules import bots"})


def has_possessive_quantifier(source):
    texts = (n.value for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Constant))
    return any(
        re.search(r"(?:[\])]|\\\w)(?:[*+?]|\{[\d,]+\})\+", t) for t in texts if isinstance(t, str)
    )


def test_no_pattern_is_possessive_since_python_before_3_11_5_matches_those_wrongly():
    assert [str(path) for path, text in SOURCES.items() if has_possessive_quantifier(text)] == []
    assert has_possessive_quantifier('PATTERN = r"(?:a|b)*+"')
