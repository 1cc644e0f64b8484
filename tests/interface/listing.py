"""The public interface as lines of text. `python -m tests.interface.listing` pins it anew."""

import contextlib
import enum
import importlib
import inspect
import io
import re
import types
from pathlib import Path

from cardrules import cli
from cardrules.cli import _COMMANDS

PINNED = Path(__file__).with_name("public_names.txt")
REFERENCE = Path(__file__).parents[2] / "docs/reference"
MODULES = sorted(
    module
    for page in REFERENCE.glob("*.md")
    for module in re.findall(r"^::: (\S+)", page.read_text(encoding="utf-8"), re.MULTILINE)
)
METHODS = types.FunctionType | types.MethodType | types.MethodDescriptorType  # the last is compiled
MADE_FOR_USERS = re.compile(  # classes whose `__init__` only the library calls
    "(State|View|Knowledge|Env|Results|Report|HouseRule|SpielGame|Standings|Explanation|Update"
    "|BotTask|Awaited)$"
)
COMMANDS = ["play quartet", "play trumps", *(name for name in _COMMANDS if name != "play")]


def exported():
    """Each public name in full, with what it stands for."""
    for name in MODULES:
        module = importlib.import_module(name)
        for key in module.__all__:
            yield f"{name}.{key}", getattr(module, key)


def signature(function):
    """Without annotations, which print differently on each Python. The typing tests hold those."""
    found = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in found.parameters.values() if p.name != "self"]
    return re.sub(r"Rules\(.*?\)", "Rules()", str(inspect.Signature(bare)))


def describe(name, value):
    if isinstance(value, enum.EnumType):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in value)
    elif isinstance(value, type):
        yield from describe_class(name, value)
    else:
        yield name + (signature(value) if inspect.isfunction(inspect.unwrap(value)) else "")


def describe_class(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("cardrules")]
    has_init = any("__init__" in vars(base) for base in ours) and not MADE_FOR_USERS.search(name)
    yield name + (signature(kind.__init__) if has_init else "")
    yield from (f"{name} is a {b.__name__}" for b in kind.__mro__[1:-1] if is_public(b))
    if positions := [key for key in getattr(kind, "__match_args__", ()) if key[0] != "_"]:
        yield f"{name} matches {', '.join(positions)}"
    for key in {key for base in ours for key in vars(base) if not key.startswith("_")}:
        member = getattr(kind, key)
        is_method = isinstance(member, METHODS)
        yield f"{name}.{key}" + (signature(member) if is_method else "")


def is_public(kind):
    return kind in (ValueError, UserWarning) or any(value is kind for _, value in exported())


def flags(command):
    said = io.StringIO()
    with contextlib.redirect_stdout(said), contextlib.suppress(SystemExit):
        cli.main([*command.split(), "--help"])
    options = re.findall(r"^  (-.*?)(?:  |$)", said.getvalue(), re.MULTILINE)
    return {flag for line in options for flag in re.findall(r"(?<![\w-])--?[a-z][\w-]*", line)}


def lines():
    names = [line for name, value in exported() for line in describe(name, value)]
    return sorted([*names, *(f"$ cardrules {c} {flag}" for c in COMMANDS for flag in flags(c))])


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in lines()), encoding="utf-8")
