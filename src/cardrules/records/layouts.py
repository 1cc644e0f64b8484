"""How a class is written as data, read back and described, all worked out from its annotations.

`Ask(1, "B3")` is `{"type": "ask", "target": 1, "card": "B3"}`: a tag, and then its fields. The tag
is the class's name in small letters. A game from outside puts its own name in front, as in
`war.flipped`, so that no two games can clash.

A `Layout` holds a class's tag and the `Shape` of each field. A shape is a reader and a JSON Schema.
Both are made from one annotation, so a schema cannot drift from what is read.
"""

from __future__ import annotations

import inspect
import math
import re
from collections.abc import Callable, Collection, Container, Iterable, Mapping
from enum import StrEnum
from functools import cached_property, lru_cache, partial
from types import FunctionType, NoneType, UnionType
from typing import Annotated, Any, Final, Literal, NamedTuple, Union, get_args, get_origin

import attrs

from cardrules.core import checks, fields, kinds
from cardrules.core.decisions import is_variant, name_of
from cardrules.core.deck import PENALTIES, Deck
from cardrules.core.errors import RecordError
from cardrules.core.fields import BySeat, Count, FrozenMap, Seat, Seats, has_fields
from cardrules.core.house_rules import AtLeast, HouseRule, checked_changes, checked_value
from cardrules.core.kinds import GameKind, classes_of, owner_of_class, unknown
from cardrules.core.protocols import EarlyEnding, Event, Move, Outcome, View
from cardrules.records.json_text import (
    MOST_DIGITS,
    MOST_SEATS,
    TOO_LARGE,
    Node,
    at_most,
    plain_number,
)

Schema = dict[str, Any]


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
    cls: type = type(value)
    if has_fields(cls) or isinstance(value, Move | Event):
        if (kind := owner_of_class(cls)) is None and isinstance(value, Move):
            raise unknown(value, "a move must be a known game's", RecordError)
        return _layout_of(cls, kind).write(value) | _variant_written(value, kind)
    if isinstance(value, float) and math.isfinite(value):
        return value
    if (number := checks.as_integer(value)) is None:
        raise RecordError(f"a {cls.__name__!r} object cannot be written as a field")
    if abs(number) >= TOO_LARGE:
        raise RecordError(f"a number can have at most {MOST_DIGITS} digits")
    return number


def read(node: Node, classes: Iterable[type]) -> Any:
    """A value of one of these classes, which are not views."""
    cls = class_of(node, classes)
    with node.blamed():
        given = layout_of(cls).read(node)
        has_variant = isinstance(given.get("variant"), Node)
        value = _read_variant(given.pop("variant"), cls, given) if has_variant else cls(**given)
    if isinstance(value, Outcome):
        seats = sorted({seat for seat in value.winners if seat < len(value.scores)})
        built_in = owner_of_class(type(value.reason)) in kinds.built_in_kinds()
        needs_a_winner = built_in or isinstance(value.reason, EarlyEnding)
        if tuple(seats) != value.winners or (needs_a_winner and not seats):
            raise node["winners"].error("expected one or more seats that have a score, ascending")
        if built_in:
            shape(BySeat[Count]).read(node["scores"])  # their scores are never below 0
    return value


def class_of(node: Node, classes: Iterable[type]) -> type:
    """Which of some classes the data's tag names."""
    by_tag = {tag_of(cls): cls for cls in classes}
    return by_tag[node["type"].one_of(by_tag)]


# --- The layout of a class


@attrs.frozen
class Layout:
    """The fields of a JSON object."""

    name: str  # in a schema's "$defs"
    tag: str | None
    hints: Mapping[str, object]
    shapes: Mapping[str, Shape]
    documented_by: type  # whose docstrings the schema quotes

    def read(self, node: Node) -> dict[str, Any]:
        node.only([*self._beside_the_fields, *self.shapes])
        left_out = self._optional - node.mapping().keys()
        return {k: shape.read(node[k]) for k, shape in self.shapes.items() if k not in left_out}

    def write(self, value: object) -> dict[str, Any]:
        tag = {"type": self.tag} if self.tag else {}
        return tag | {name: write(member(value, name)) for name in self.in_use(value)}

    def in_use(self, value: object) -> list[str]:
        """The fields to write for a value: all but those of house rules that it does not use."""
        if not self._rule_needed:
            return [*self.shapes]
        rules = getattr(value, "rules", value)
        standard = kinds.game_kind(rules).house_rules
        changed = [rule.key for rule in standard if getattr(rules, rule.key) != rule.default]
        return [name for name in self.shapes if self._rule_needed.get(name) in (None, *changed)]

    def schema(self, about: str = "") -> Schema:
        own = {name: shape.schema for name, shape in self.shapes.items()}
        parts = self._beside_the_fields | documented(self.documented_by, own)
        optional = self._optional | ({"text"} - self.shapes.keys())
        summary = (self.documented_by.__doc__ or "").strip().partition("\n")[0]
        return object_schema(self.name, about or summary, parts, optional)

    @cached_property
    def _beside_the_fields(self) -> Schema:
        """The tag, and the sentence that a room's update adds, which a reader passes over."""
        tag = {"type": {"type": "string", "const": self.tag}} if self.tag else {}
        is_told = Event in self.documented_by.__mro__ or self.documented_by is Outcome
        return tag | ({"text": SENTENCE} if is_told else {})

    @cached_property
    def _rule_needed(self) -> dict[str, str]:
        """For each field that is written only under some house rule, that rule's key."""
        marks = ((key, mark) for key, hint in self.hints.items() for mark in fields.marks_of(hint))
        return {key: mark.rule or key for key, mark in marks if isinstance(mark, fields.OnlyIfUsed)}

    @cached_property
    def _optional(self) -> set[str]:
        house_rules = {name for name, shape in self.shapes.items() if "default" in shape.schema}
        return house_rules | self._rule_needed.keys()


_NOT_IN_DATA: Final = ("deck", "rules", "_legal_moves")  # the last two are there in their own way
_IN_EVERY_VIEW: Final[Mapping[str, object]] = {
    "seat": Seat | None,
    "players": Count,
    "to_move": Seat | None,
    "scores": BySeat[int],
    "out": Seats,
    "outcome": Outcome | None,
}


def layout_of(cls: type) -> Layout:
    return _layout_of(cls, owner_of_class(cls))  # a class's game changes when one is registered


@lru_cache(maxsize=256)
def _layout_of(cls: type, kind: GameKind | None) -> Layout:
    if kind is not None and issubclass(cls, kind.view):
        cls = kind.view
    if kind is not None and kind.rules is not None and is_variant(cls):
        cls = kind.rules
    if kind is not None and cls not in classes_of(kind):
        base = next(base for base in cls.__mro__ if base in classes_of(kind))
        problem = f"{cls.__name__} is a subclass of {kind.name}'s {base.__name__}"
        raise RecordError(f"{problem}, and could not be read back: use {base.__name__} itself")
    if not has_fields(cls) and cls.__init__ is not object.__init__:  # type: ignore[misc]
        raise _unsupported(cls)
    tag, hints = _tag(cls, kind), fields.fields_of(cls)
    if kind is not None and cls is kind.rules:
        shapes = {rule.key: _house_rule(rule, hints[rule.key]) for rule in kind.house_rules}
        if kind.name in kinds.BUILT_IN:
            hints["variant"], shapes["variant"] = fields.IfUsed[object], _VARIANT
        return Layout(f"{title(kind)}Rules", tag, hints, shapes, cls)
    if kind is not None and cls is kind.view:
        own = {name: hint for name, hint in hints.items() if name not in _NOT_IN_DATA}
        hints = {**_IN_EVERY_VIEW, **own, "rules": kind.rules or NoneType}
        shapes = shapes_for(hints, cls.__name__) | {"legal_moves": _many(any_of(kind.moves))}
        return Layout(f"{title(kind)}View", tag, hints, shapes, cls)
    name = (title(kind) if kind and _prefix(kind) else "") + cls.__name__
    return Layout(name, tag, hints, shapes_for(hints, cls.__name__), cls)


def member(value: object, name: str) -> object:
    """What a field holds: the attribute of that name, or a view's legal moves."""
    if not hasattr(value, name):
        owner = type(value).__name__
        raise RecordError(f"{name!r} is to be written, but {owner} has no such member")
    found = getattr(value, name)
    return found() if name == "legal_moves" else found


def tag_of(cls: type) -> str:
    return _tag(cls, owner_of_class(cls))


@lru_cache(maxsize=256)
def _tag(cls: type, kind: GameKind | None) -> str:
    if kind is not None and cls in (kind.rules, kind.view):
        return f"{kind.name}_{'rules' if cls is kind.rules else 'view'}"
    return _prefix(kind) + re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()


def _prefix(kind: GameKind | None) -> str:
    return "" if kind is None or kind.name in kinds.BUILT_IN else f"{kind.name}."


def title(kind: GameKind) -> str:
    """`"Trumps"`, for the names in a schema."""
    return kind.name.title().replace("_", "")


# --- The shape of a field


class Shape(NamedTuple):
    read: Callable[[Node], Any]
    schema: Schema


def shape(hint: Any) -> Shape:
    """The shape for an annotation."""
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _marked(shape(args[0]), args[1:])
    if origin in (Union, UnionType):
        others = [arg for arg in args if arg is not NoneType]
        some = shape(others[0]) if len(others) == 1 else any_of(others)
        return _or_null(some) if NoneType in args else some
    if origin is Literal:
        return _choice(args)
    if origin is tuple and args:
        return _many(shape(args[0])) if args[-1] is ... else _row([shape(arg) for arg in args])
    if origin in (Mapping, dict) and args[0] is str:
        return _by_key(shape(args[1]))
    if hint in _SIMPLE:
        return _SIMPLE[hint]
    if isinstance(hint, type) and issubclass(hint, StrEnum) and len(hint):
        return _choice(tuple(hint))
    return any_of([hint])


def shapes_for(hints: Mapping[str, object], owner: str) -> dict[str, Shape]:
    """The shape of each field. An error names the field and its owner."""
    shapes = {}
    for name, hint in hints.items():
        try:
            if name == "type":
                raise RecordError("in data that name is the tag's, so give the field another")
            shapes[name] = shape(hint)
        except RecordError as error:
            raise RecordError(f"{owner}, field {name!r}: {error}") from None
    return shapes


def _marked(shape: Shape, marks: Iterable[object]) -> Shape:
    for mark in marks:
        if isinstance(mark, AtLeast):
            shape = Shape(shape.read, shape.schema | {"minimum": mark.least})
        elif mark in ("some seats", "one for each seat"):
            shape = Shape(partial(_read_seats, shape), shape.schema)
        elif isinstance(mark, str):
            shape = _SIMPLE.get(mark, shape)
    return shape


def _read_seats(shape: Shape, node: Node) -> object:
    at_most(MOST_SEATS, len(node.sequence()), "seats", node.where)
    return shape.read(node)


def _or_null(shape: Shape) -> Shape:
    schema = {"anyOf": [shape.schema, {"type": "null"}]}
    return Shape(lambda node: None if node.value is None else shape.read(node), schema)


def _choice(options: tuple[object, ...]) -> Shape:
    by_data = dict(zip(write(options), options, strict=True))
    of_text = {"type": "string"} if all(isinstance(option, str) for option in options) else {}
    return Shape(lambda node: by_data[node.one_of(by_data)], {**of_text, "enum": list(by_data)})


def _many(item: Shape) -> Shape:
    schema = {"type": "array", "items": item.schema}
    return Shape(lambda node: tuple(map(item.read, node.items())), schema)


def _row(items: list[Shape]) -> Shape:
    def read(node: Node) -> tuple[object, ...]:
        if len(node.sequence()) != len(items):
            raise node.error(f"expected a list of {len(items)}")
        return tuple(item.read(child) for item, child in zip(items, node.items(), strict=True))

    size = {"minItems": len(items), "maxItems": len(items)}
    return Shape(read, {"type": "array", "prefixItems": [item.schema for item in items], **size})


def _by_key(item: Shape) -> Shape:
    schema = {"type": "object", "additionalProperties": item.schema}
    return Shape(lambda node: FrozenMap({k: item.read(node[k]) for k in node.mapping()}), schema)


def any_of(classes: Collection[Any]) -> Shape:
    """A value of any of these classes, which its tag tells apart."""
    for cls in classes:
        if not isinstance(cls, type) or cls.__module__ == "builtins":
            raise _unsupported(cls)
    schemas = [layout_of(cls).schema() for cls in classes]
    schema = schemas[0] if len(schemas) == 1 else {"oneOf": schemas}
    return Shape(partial(read, classes=classes), schema)


def _house_rule(rule: HouseRule, hint: object) -> Shape:
    schema = shape(hint).schema | {"default": rule.default}
    return Shape(lambda node: checked_value(rule, plain_number(node.value)), schema)


def _unsupported(hint: object) -> RecordError:
    return RecordError(
        f"the type {getattr(hint, '__qualname__', hint)} cannot be written as data: use "
        f"str, int, float, bool, a Literal, a StrEnum, a dataclass, tuple[X, ...] or `X | None`"
    )


# --- Pieces of schemas


class Definition(NamedTuple):
    """The target of a `"$ref"`. In a finished schema it has moved to `"$defs"`."""

    name: str
    schema: Schema


def object_schema(name: str, about: str, parts: Schema, optional: Container[str] = ()) -> Schema:
    required = [key for key in parts if key not in optional]
    closed = {"properties": parts, "required": required, "additionalProperties": False}
    return named(name, about, {"type": "object", **closed})


def named(name: str, about: str, schema: Schema) -> Schema:
    return {"$ref": Definition(name, _described(about) | schema)}


def documented(cls: type, parts: Schema) -> Schema:
    """The schemas of some members of a class, each with its description."""
    return {name: part | _described(_docstring_of(cls, name)) for name, part in parts.items()}


def _described(text: str) -> Schema:
    return {"description": text.replace("`None`", "`null`")} if text else {}


def _docstring_of(cls: type, name: str) -> str:
    """A member's entry in its class's docstring, or else the docstring of its property or method.

    The members that every view has are described once, in `View`.
    """
    entry = re.search(rf"^ +{name}: (.+(\n {{8}}.+)*)", inspect.getdoc(cls) or "", re.MULTILINE)
    if entry:
        return " ".join(entry[1].split())
    for owner in (cls, View) if hasattr(cls, "legal_moves") else (cls,):
        if isinstance(it := getattr(owner, name, None), property | FunctionType) and it.__doc__:
            return it.__doc__
    return ""


# --- A variant is its game's rules with one more field: its name, and its own house rules

_VALUES: Final = {
    "description": "The values of its own house rules.",
    "type": "object",
    "additionalProperties": {
        "anyOf": [{"type": t} for t in ("string", "integer", "boolean", "null")]
    },
}
_NAME: Final = {"type": "string", "description": "The name that it was registered under."}
_VARIANT: Final = Shape(
    lambda node: node,  # to be read with the other house rules
    object_schema("Variant", "A user's own rule.", {"name": _NAME, "values": _VALUES}),
)


def _variant_written(rules: object, kind: GameKind | None) -> dict[str, object]:
    if kind is None or (name := name_of(rules)) is None:
        return {}
    values = {rule.key: getattr(rules, rule.key) for rule in kinds.own_rules(kind, rules)}
    return {"variant": {"name": name, "values": write(values)}}


def _read_variant(node: Node, rules: type, given: Mapping[str, object]) -> object:
    """Nothing is imported. A built-in rule that is left out has its standard value."""
    node.only(["name", "values"])
    kind, name = kinds.game_kind(rules()), node["name"].text()
    if (cls := kinds.variants_of(kind).get(name)) is None:
        raise node["name"].error(
            f"{kind.name} has no variant {checks.quote(name)} here: first import the file that "
            f"defines it, which the command does with --load FILE"
        )
    values = {key: plain_number(value) for key, value in node["values"].mapping().items()}
    own = checked_changes(values, f"the variant {name!r}", kinds.own_rules(kind, cls()))
    return cls(**{rule.key: rule.default for rule in kind.house_rules} | {**given, **own})


# --- Seats, cards, stats, families and endings


def _name(what: str, has: Callable[[Deck, str], bool], schema: Schema) -> Shape:
    """A text that names something. With a deck at hand, it must be something that the deck has."""

    def read(node: Node) -> str:
        if node.deck is not None and not has(node.deck, node.text()):
            raise node.expected(f"{what} in the deck")
        return node.text()

    return Shape(read, schema)


def endings(games: Iterable[GameKind]) -> dict[str, StrEnum]:
    """The reasons why these games end, by the text that stands for each."""
    enums = [cls for kind in games for cls in classes_of(kind) if issubclass(cls, StrEnum)]
    own = {_ending_text(reason): reason for enum in enums for reason in enum}
    return own | {reason.value: reason for reason in EarlyEnding}


def _ending(node: Node) -> StrEnum:
    known = endings(kinds.all_kinds()) | endings([node.game] if node.game else [])
    return known[node.one_of(known)]


def _ending_text(reason: StrEnum) -> str:
    kind = owner_of_class(type(reason))
    if kind is None and not isinstance(reason, EarlyEnding):
        raise unknown(reason, "an outcome's reason must be a game's ending", RecordError)
    return _prefix(kind) + reason


ENDINGS: Final = object()  # stands for the endings of the games that a finished schema is for

_COUNT: Final = {"type": "integer", "minimum": 0}
_SEAT: Final = named("Seat", "Seats are numbered from 0.", _COUNT)
_TEXT: Final = {"type": "string"}
SENTENCE: Final = _TEXT | _described("The same as a sentence of plain text, in a room's update.")
_CODE: Final = named("CardCode", "A family card's code, such as B3.", _TEXT)
_PENALTY: Final = named("Penalty", "A penalty card.", _choice(PENALTIES).schema)
_STAT: Final = _TEXT | _described("A stat's key.")
_FAMILY: Final = _TEXT | _described("A family's key.")

# By a plain type, or by the mark of an annotation in `core.fields`.
_SIMPLE: Final[Mapping[object, Shape]] = {
    NoneType: Shape(partial(Node.one_of, options=[None]), {"type": "null"}),
    bool: Shape(Node.flag, {"type": "boolean"}),
    int: Shape(partial(Node.whole, signed=True), {"type": "integer"}),
    float: Shape(Node.number, {"type": "number"}),
    str: Shape(Node.text, _TEXT),
    StrEnum: Shape(_ending, {"type": "string", "enum": ENDINGS}),
    "seat": Shape(Node.whole, _SEAT),
    "count": Shape(Node.whole, _COUNT),
    "penalty card": Shape(partial(Node.one_of, options=PENALTIES), _PENALTY),
    "family card": _name("the code of a card", lambda deck, code: code in deck, _CODE),
    "stat": _name("a stat's key", lambda deck, key: any(s.key == key for s in deck.stats), _STAT),
    "family": _name("a family's key", lambda deck, key: key in deck.families, _FAMILY),
    "any card": _name(
        "a card", lambda deck, code: code in deck or code in PENALTIES, {"anyOf": [_CODE, _PENALTY]}
    ),
    "family card or family": _name(
        "a card or a family",
        lambda deck, key: key in deck or key in deck.families,
        {"anyOf": [_CODE, _FAMILY]},
    ),
}
