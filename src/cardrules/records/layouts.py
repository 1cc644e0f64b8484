"""A move, an event, an outcome, rules or a view as an object with a `type` tag and its fields.

The tag is the class's name in small letters, such as `round_played`. A game from outside puts its
own name in front, as in `war.flipped`, so that no two games can clash.
"""

import inspect
import math
import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cached_property, lru_cache, partial
from typing import Any, Final, TypeAlias, cast

import attrs

from cardrules.core import checks
from cardrules.core.errors import RecordError
from cardrules.core.events import EarlyEnding, Event, Outcome
from cardrules.core.fields import (
    BySeat,
    Count,
    OnlyIfUsed,
    Seat,
    Seats,
    fields_of,
    has_fields,
    marks_of,
)
from cardrules.core.house_rules import HouseRule, checked_value, house_rules_of
from cardrules.core.kinds import GameKind, classes_of
from cardrules.core.moves import Move
from cardrules.core.protocols import View
from cardrules.core.registry import BUILT_IN, all_kinds, built_in_kinds, owner_of_class, unknown
from cardrules.records import limits
from cardrules.records.nodes import Node, plain_number
from cardrules.records.shapes import Schema, Shape, many, shape_of, unsupported

Fields: TypeAlias = dict[str, Any]

_TOO_LARGE: Final = 10**limits.MOST_DIGITS
_IN_EVERY_VIEW: Final[Mapping[str, object]] = {
    "seat": Seat | None,
    "players": Count,
    "to_move": Seat | None,
    "scores": BySeat[int],
    "out": Seats,
    "outcome": Outcome | None,
}


@attrs.frozen
class Layout:
    """The fields of a JSON object."""

    name: str  # in a schema's "$defs"
    tag: str | None
    hints: Mapping[str, object]
    shapes: Mapping[str, Shape]
    documented_by: type
    all_optional: bool = False
    about: str = ""  # in place of the first line of that class's docstring

    def optional(self) -> set[str]:
        """The fields that take their default if they are left out."""
        return set(self.shapes if self.all_optional else self._rule_behind)

    def read(self, node: Node) -> Fields:
        node.only(["type", *self.shapes] if self.tag else self.shapes)
        left_out = self.optional() - node.mapping().keys()
        return {k: shape.read(node[k]) for k, shape in self.shapes.items() if k not in left_out}

    def write(self, value: object) -> Fields:
        tag = {"type": self.tag} if self.tag else {}
        return tag | {name: write(member(value, name)) for name in self.in_use(value)}

    def in_use(self, value: object) -> list[str]:
        """The fields that are written for a value, which depends on its house rules."""
        if not self._rule_behind:
            return [*self.shapes]
        rules = getattr(value, "rules", value)
        declared: type = type(rules)
        changed = [r.key for r in house_rules_of(declared) if getattr(rules, r.key) != r.default]
        return [name for name in self.shapes if self._rule_behind.get(name) in (None, *changed)]

    @cached_property
    def _rule_behind(self) -> dict[str, str]:
        marks = ((name, mark) for name, hint in self.hints.items() for mark in marks_of(hint))
        return {name: mark.rule or name for name, mark in marks if isinstance(mark, OnlyIfUsed)}

    def schema(self) -> Schema:
        fields: Schema = {"type": {"type": "string", "const": self.tag}} if self.tag else {}
        for name, shape in self.shapes.items():
            said = _description(self.documented_by, name)
            fields[name] = {"$described": shape.schema, "description": said}
        summary = (self.documented_by.__doc__ or "").strip().partition("\n")[0]
        return object_schema(self.name, self.about or summary, fields, self.optional())


def object_schema(name: str, about: str, fields: Schema, optional: Iterable[str] = ()) -> Schema:
    return {
        "$name": name,
        "description": about,
        "type": "object",
        "properties": fields,
        "required": [field for field in fields if field not in optional],
        "additionalProperties": False,
    }


def _description(cls: type, name: str) -> str:
    """What the docstrings say of a member."""
    if entry := re.search(
        rf"^ +{name}: (.+(\n {{8}}.+)*)", inspect.getdoc(cls) or "", re.MULTILINE
    ):
        return " ".join(entry[1].split())
    members = getattr(cls, name, None), getattr(View, name, None)
    return next((m.__doc__ for m in members if isinstance(m, property) and m.__doc__), "")


def member(value: object, name: str) -> object:
    if not hasattr(value, name):
        raise RecordError(
            f"{name!r} is to be written, but {type(value).__name__} has no such member"
        )
    if name != "legal_moves":
        return getattr(value, name)
    moves = cast("View", value).legal_moves()
    for move in {type(move): move for move in moves}.values():
        if owner_of_class(type(move)) is None:
            raise unknown(move, "a view's legal moves must be its game's", RecordError)
    return moves


def title(kind: GameKind) -> str:
    """`"Trumps"`, for the names in a schema."""
    return kind.name.title().replace("_", "")


def _prefix(kind: GameKind | None) -> str:
    return "" if kind is None or kind.name in BUILT_IN else f"{kind.name}."


@lru_cache(maxsize=256)
def tag_of(cls: type, kind: GameKind | None) -> str:
    if kind is not None and cls in (kind.rules, kind.view):
        return f"{kind.name}_{'rules' if cls is kind.rules else 'view'}"
    return _prefix(kind) + re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()


def layout_of(cls: type) -> Layout:
    return _layout_of(cls, owner_of_class(cls))


@lru_cache(maxsize=256)
def _layout_of(cls: type, kind: GameKind | None) -> Layout:
    if kind is not None and issubclass(cls, kind.view):
        cls = kind.view
    if kind is not None and cls not in classes_of(kind):
        base = next(base for base in cls.__mro__ if base in classes_of(kind))
        raise RecordError(
            f"{cls.__name__} is a subclass of {kind.name}'s {base.__name__}, and could not be "
            f"read back: use {base.__name__} itself"
        )
    if not has_fields(cls) and cls.__init__ is not object.__init__:  # type: ignore[misc]
        raise unsupported(cls)
    tag, hints = tag_of(cls, kind), {name: field.hint for name, field in fields_of(cls).items()}
    if kind is not None and cls is kind.rules:
        rules = {rule.key: _setting(rule, shape(hints[rule.key])) for rule in kind.house_rules}
        return Layout(f"{title(kind)}Rules", tag, hints, rules, cls, all_optional=True)
    if kind is not None and cls is kind.view:
        own = {name: hint for name, hint in hints.items() if name not in ("deck", "rules")}
        hints = {**_IN_EVERY_VIEW, **own, "rules": kind.rules or type(None)}
        shapes = shapes_for(hints, cls.__name__) | {"legal_moves": many(of_classes(kind.moves))}
        return Layout(f"{title(kind)}View", tag, hints, shapes, cls)
    name = (title(kind) if kind and _prefix(kind) else "") + cls.__name__
    return Layout(name, tag, hints, shapes_for(hints, cls.__name__), cls)


def _setting(rule: HouseRule, declared: Shape) -> Shape:
    def read(node: Node) -> object:
        if not isinstance(node.value, str | int | float | None):
            raise node.expected("text, a number, true, false or null")
        return checked_value(rule, plain_number(node.value))

    return Shape(read, declared.schema | {"default": rule.default})


def shape(hint: object) -> Shape:
    return shape_of(hint, of_classes)


def shapes_for(hints: Mapping[str, object], owner: str) -> dict[str, Shape]:
    shapes = {}
    for name, hint in hints.items():
        try:
            if name == "type":
                raise RecordError("in data that name is the tag's, so call the field otherwise")
            shapes[name] = shape(hint)
        except RecordError as error:
            raise RecordError(f"{owner}, field {name!r}: {error}") from None
    return shapes


def of_classes(classes: tuple[Any, ...]) -> Shape:
    """The shape of a value of any of these classes, which its tag tells apart."""
    if classes == (StrEnum,):  # an outcome's reason
        return Shape(_read_ending, {"$endings": True})
    for cls in classes:
        if not isinstance(cls, type) or cls.__module__ == "builtins":
            raise unsupported(cls)
    schemas = [layout_of(cls).schema() for cls in classes]
    return Shape(
        partial(read, classes=classes), schemas[0] if len(schemas) == 1 else {"oneOf": schemas}
    )


def endings(kinds: Iterable[GameKind]) -> dict[str, StrEnum]:
    """The reasons why games of these kinds end, by the text that stands for each."""
    own = {_prefix(kind) + reason: reason for kind in kinds for reason in kind.ending or ()}
    return own | {reason.value: reason for reason in EarlyEnding}


def _read_ending(node: Node) -> StrEnum:
    known = endings(all_kinds()) | endings([node.game] if node.game else [])
    return known[node.one_of(known)]


def class_of(node: Node, classes: Iterable[type]) -> type:
    """The one of some classes that the data's tag names."""
    by_tag = {tag_of(cls, owner_of_class(cls)): cls for cls in classes}
    return by_tag[node["type"].one_of(by_tag)]


def read(node: Node, classes: Iterable[type]) -> Any:
    """A value of one of these classes, which are not views."""
    cls = class_of(node, classes)
    with node.blamed():
        value = cls(**layout_of(cls).read(node))
    if isinstance(value, Outcome):
        seats = sorted({seat for seat in value.winners if seat < len(value.scores)})
        if not seats or tuple(seats) != value.winners:
            raise node["winners"].error("expected one or more seats that have a score, ascending")
        if owner_of_class(type(value.reason)) in built_in_kinds():  # whose scores are counts
            shape(BySeat[Count]).read(node["scores"])
    return value


def write(value: object) -> Any:
    """A value, or one of its fields, as plain data."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return checks.text(value, "a text in the data", blank=True, error=RecordError)
    if isinstance(value, tuple | list):
        return [write(item) for item in value]
    if isinstance(value, Mapping):
        return {write(key): write(item) for key, item in value.items()}
    if isinstance(value, Outcome):
        return layout_of(Outcome).write(value) | {"reason": _ending_text(value.reason)}
    if has_fields(type(value)) or isinstance(value, Move | Event):
        return layout_of(type(value)).write(value)
    if isinstance(value, float) and math.isfinite(value):
        return value
    number = checks.as_integer(value)
    if number is None:
        raise RecordError(f"a {type(value).__name__!r} object cannot be written as a field")
    if abs(number) >= _TOO_LARGE:
        raise RecordError(f"a number can have at most {limits.MOST_DIGITS} digits")
    return number


def _ending_text(reason: object) -> str:
    if isinstance(reason, EarlyEnding):
        return reason.value
    kind = owner_of_class(type(reason))
    if kind is None or not isinstance(reason, StrEnum):
        raise unknown(reason, "an outcome's reason must be a game's ending", RecordError)
    return _prefix(kind) + reason
