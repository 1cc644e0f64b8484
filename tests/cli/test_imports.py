"""The command is a proof of the public interface."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

import cardrules.cli

SOURCES = sorted(Path(cardrules.cli.__file__).parent.rglob("*.py"))
# Besides its own modules it shares a few with the library, which know only files and text.
PLUMBING = (
    "cardrules.cli",
    "cardrules.core.checks.echo",
    "cardrules.core.errors.worded",
    "cardrules.decks.saving",
    "cardrules.core.checks",
    "cardrules.present.cards.pictures",
    "cardrules.present.words.reading",
    "cardrules.web",  # not plumbing, but the rest of the commands `serve` and `site`
)


def is_public(dotted):
    """Whether each step down from `cardrules` is in the `__all__` of the package above it."""
    thing, names = import_module("cardrules"), dotted.split(".")[1:]
    for name in names:
        if not isinstance(thing, type(cardrules)):
            break
        if name not in getattr(thing, "__all__", ()):
            return False
        thing = getattr(thing, name)
    return not any(name.startswith("_") for name in names)


def private_names(source):
    nodes, imported, used = list(ast.walk(ast.parse(source))), {}, set()
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), "write the import in full"
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            imported |= {alias.asname or alias.name: package + alias.name for alias in node.names}
    for node in nodes:
        if isinstance(node, ast.Attribute):
            first, _, rest = ast.unparse(node).partition(".")
            rest = rest.partition("(")[0]
            if first in imported:
                used.add(f"{imported[first]}.{rest}")
            elif node.attr.startswith("_") and ast.unparse(node.value) not in ("self", "super()"):
                used.add(f"cardrules.{node.attr}")
    ours = (name for name in used | set(imported.values()) if name.startswith("cardrules."))
    return {name for name in ours if not name.startswith(PLUMBING) and not is_public(name)}


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.name)
def test_the_command_uses_public_names_only(path):
    assert private_names(path.read_text(encoding="utf-8")) == set()


@pytest.mark.parametrize(
    "source",
    [
        "from cardrules.core.checks import quote",
        "from cardrules.present.words.language import languages",
        "import cardrules.core",
        "from cardrules import trumps; trumps.rules.CARDS_STOLEN",
        "state._table",
    ],
)
def test_a_private_name_would_be_caught(source):
    assert private_names(source)
