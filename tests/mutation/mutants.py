"""The mutants of the engine, each of which can be switched on in memory."""

import importlib
import inspect
import operator
import re
from itertools import takewhile
from pathlib import Path
from types import FunctionType
from typing import NamedTuple

import libcst as cst
import libcst.matchers as m
from mutmut.mutation.file_mutation import Mutation, create_mutations

# mutmut passes over a function with one of these decorators, so it is shown the source without.
DECORATOR = re.compile(r"@(property|classmethod|cache|lru_cache\(.*\))$", re.MULTILINE)
CAST = re.compile(r'\bcast\((".*?"|None),')  # the type in a `cast` is for the type checker alone
WORD = re.compile(r"\s?(?:\w+|[-+*/%&|^<>!=]+|\S)")
EFFECT = (
    m.Expr(m.Call())
    | m.Raise()
    | m.Break()
    | m.AugAssign()
    | m.Assign([m.AssignTarget(m.Attribute() | m.Subscript())])
)


class Mutant(NamedTuple):
    function: FunctionType
    source: str
    name: str

    def switch_on(self):
        """Change the function for the rest of this process's life. No file is written."""
        made = {}
        exec(self.source, self.function.__globals__, made)
        changed = vars(made["Mutated"])[self.function.__name__]
        for part in ("__code__", "__defaults__", "__kwdefaults__"):
            setattr(self.function, part, getattr(changed, part))


def mutants_of(module_name):
    """Every mutant of the functions, methods and properties in a module."""
    module = importlib.import_module(module_name)
    source = DECORATOR.sub(r"# \1", Path(module.__file__).read_text(encoding="utf-8"))
    tree, mutations, *_ = create_mutations(module.__file__, source)
    classes = [node for node in tree.body if isinstance(node, cst.ClassDef)]
    owners = {node: vars(module)[cls.name.value] for cls in classes for node in cls.body.body}
    for mutation in [*mutations, *_omissions([*tree.body, *owners])]:
        node = mutation.contained_by_top_level_function
        if not isinstance(node, cst.FunctionDef) or _rewords(mutation):
            continue
        member = vars(owners.get(node, module))[node.name.value]
        function = inspect.unwrap(member.fget if isinstance(member, property) else member)
        changed = node.deep_replace(mutation.original_node, mutation.mutated_node)
        before, after = tree.code_for_node(node), tree.code_for_node(changed)
        if CAST.sub("", before) == CAST.sub("", after):
            continue
        in_a_class = cst.ClassDef(cst.Name("Mutated"), cst.IndentedBlock([changed]))  # for `super`
        change = _difference(before, after)
        yield Mutant(
            function,
            "from __future__ import annotations\n" + tree.code_for_node(in_a_class),
            f"{module_name.removeprefix('cardrules.')}:{function.__qualname__}: {change}",
        )


def _omissions(nodes):
    """What mutmut does not try: a statement left out, and an `if` taken always or never."""
    for function in (node for node in nodes if isinstance(node, cst.FunctionDef)):
        for statement in m.findall(function, EFFECT):
            if not m.findall(statement, m.Name("super")):  # which would change the closure
                yield Mutation(statement, cst.Pass(), function)
        for branch in m.findall(function, m.If()):
            yield Mutation(branch.test, cst.Name("True"), function)
            yield Mutation(branch.test, cst.Name("False"), function)


def _rewords(mutation):
    """Whether it only changes the letter case of some text, or pads a phrase of a message."""
    before, after = mutation.original_node, mutation.mutated_node
    if not isinstance(before, cst.BaseString) or not isinstance(after, cst.BaseString):
        return False
    text = cst.Module([]).code_for_node(after)
    return "XX" not in text or " " in text


def _difference(before, after):
    """Such as `if rank [> → >=] highest:`, which stays the same when the lines move."""
    old, new = (WORD.findall(re.sub(r"(#.*|\s)+", " ", code)) for code in (before, after))
    start = _alike(old, new)
    same = _alike(old[start:][::-1], new[start:][::-1])
    was, now = ("".join(words[start : len(words) - same]).strip() for words in (old, new))
    was, now = (text if len(text) < 50 else f"{text[:30]}…{text[-15:]}" for text in (was, now))
    left, right = old[max(0, start - 6) : start], old[len(old) - same :][:4]
    return f"{''.join(left)} [{was} → {now}]{''.join(right)}".strip()


def _alike(old, new):
    """How many words two lists start with in common."""
    return sum(takewhile(bool, map(operator.eq, old, new)))
