"""A move, an event, an outcome, rules or a view as an object with a `type` tag and its fields.

The tag is the class's name in small letters, such as `round_played`. A game from outside puts its
own name in front, as in `war.flipped`, so that no two games can clash.
"""

from __future__ import annotations

import inspect
import math
import re
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from functools import cached_property, lru_cache, partial
from types import NoneType, UnionType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Final,
    Literal,
    NamedTuple,
    TypeAlias,
    Union,
    cast,
    get_args,
    get_origin,
)

import attrs

from cardrules.core import checks
from cardrules.core.deck import PENALTIES, Deck
from cardrules.core.errors import DeckError, RecordError
from cardrules.core.fields import (
    BySeat,
    Count,
    FrozenMap,
    OnlyIfUsed,
    Seat,
    Seats,
    fields_of,
    has_fields,
    marks_of,
)
from cardrules.core.house_rules import AtLeast, HouseRule, checked_value, house_rules_of
from cardrules.core.kinds import (
    BUILT_IN,
    GameKind,
    all_kinds,
    built_in_kinds,
    classes_of,
    owner_of_class,
    unknown,
)
from cardrules.core.protocols import EarlyEnding, Event, Move, Outcome, State, View
from cardrules.core.text import named
from cardrules.records.json_text import (
    MOST_DIGITS,
    MOST_SEATS,
    Node,
    at_most,
    describe,
    plain_number,
)

if TYPE_CHECKING:
    from cardrules import quartet, trumps


# --- From a field's annotation to its shape as data: how it is read, and its JSON Schema. Both
# come from the one annotation, so a schema cannot drift from what is written.

Schema: TypeAlias = dict[str, Any]  # one with a "$name" goes into "$defs" under that name


class Shape(NamedTuple):
    read: Callable[[Node], Any]
    schema: Schema


def _card(node: Node) -> str:
    code = node.text()
    if node.deck is not None and code not in node.deck:
        raise node.expected(f"the code of a card in the deck, such as {node.deck.cards[0].code!r}")
    return code


def _any_card(node: Node) -> str:
    return node.text() if node.text() in PENALTIES else _card(node)


def _stat(node: Node) -> str:
    return node.text() if node.deck is None else node.one_of([s.key for s in node.deck.stats])


def _family(node: Node) -> str:
    return node.text() if node.deck is None else node.one_of(node.deck.families)


def _card_or_family(node: Node) -> str:
    return _family(node) if node.deck and node.text() in node.deck.families else _card(node)


def _text(description: str) -> Schema:
    return {"type": "string", "description": description}


_COUNT: Final = {"type": "integer", "minimum": 0}
_SEAT: Final = {"$name": "Seat", **_COUNT, "description": "Seats are numbered from 0."}
_CODE: Final = {"$name": "CardCode", **_text("A family card's code, such as B3.")}
_PENALTY: Final = {"$name": "Penalty", "type": "string", "enum": list(PENALTIES)}

# By a plain type, or by the mark of an annotation in `core.fields`.
_SIMPLE: Final[Mapping[object, Shape]] = {
    NoneType: Shape(Node.nothing, {"type": "null"}),
    bool: Shape(Node.flag, {"type": "boolean"}),
    int: Shape(Node.integer, {"type": "integer"}),
    float: Shape(Node.number, {"type": "number"}),
    str: Shape(Node.text, {"type": "string"}),
    "seat": Shape(Node.whole, _SEAT),
    "count": Shape(Node.whole, _COUNT),
    "family card": Shape(_card, _CODE),
    "penalty card": Shape(partial(Node.one_of, options=PENALTIES), _PENALTY),
    "any card": Shape(_any_card, {"anyOf": [_CODE, _PENALTY]}),
    "stat": Shape(_stat, _text("A stat's key.")),
    "family": Shape(_family, _text("A family's key.")),
    "family card or family": Shape(_card_or_family, {"anyOf": [_CODE, _text("A family's key.")]}),
}


def shape_of(hint: Any, of_classes: Callable[[tuple[Any, ...]], Shape]) -> Shape:
    """The shape for an annotation. `of_classes` gives it for a class, or for a union of them."""
    inner = partial(shape_of, of_classes=of_classes)
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _marked(inner(args[0]), args[1:])
    if origin in (Union, UnionType):
        some = tuple(arg for arg in args if arg is not NoneType)
        shape = inner(some[0]) if len(some) == 1 else of_classes(some)
        return _optional(shape) if NoneType in args else shape
    if origin is Literal:
        return _choice(args)
    if origin is tuple and args:
        return many(inner(args[0])) if args[-1] is ... else _row([inner(arg) for arg in args])
    if origin in (Mapping, dict) and args[0] is str:
        return _by_key(inner(args[1]))
    if hint in _SIMPLE:
        return _SIMPLE[hint]
    if isinstance(hint, type) and issubclass(hint, StrEnum) and len(hint):
        return _choice(tuple(hint))
    return of_classes((hint,))


def unsupported(hint: object) -> RecordError:
    return RecordError(
        f"the type {getattr(hint, '__qualname__', hint)} cannot be written as data: use "
        f"str, int, float, bool, a Literal, a StrEnum, a dataclass, tuple[X, ...] or `X | None`"
    )


def _marked(shape: Shape, marks: tuple[object, ...]) -> Shape:
    for mark in marks:
        if isinstance(mark, AtLeast):
            shape = Shape(shape.read, shape.schema | {"minimum": mark.least})
        elif mark in ("some seats", "one for each seat"):
            shape = Shape(partial(_within_seats, shape), shape.schema)
        elif isinstance(mark, str):
            shape = _SIMPLE.get(mark, shape)
    return shape


def _within_seats(shape: Shape, node: Node) -> object:
    at_most(MOST_SEATS, len(node.sequence()), "seats", node.where)
    return shape.read(node)


def _optional(shape: Shape) -> Shape:
    schema = {"anyOf": [shape.schema, {"type": "null"}]}
    return Shape(lambda node: None if node.value is None else shape.read(node), schema)


def _choice(options: tuple[object, ...]) -> Shape:
    if all(isinstance(option, str) for option in options):
        texts = {str(option): option for option in options}
        return Shape(lambda node: texts[node.one_of(texts)], {"type": "string", "enum": [*texts]})

    def read(node: Node) -> object:
        if node.value not in options:
            raise node.expected(f"one of {list(options)}")
        return options[options.index(node.value)]

    return Shape(read, {"enum": list(options)})


def many(item: Shape) -> Shape:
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
    def read(node: Node) -> Mapping[str, object]:
        return FrozenMap({key: item.read(node[key]) for key in node.mapping()})

    return Shape(read, {"type": "object", "additionalProperties": item.schema})


# --- A move, an event, an outcome, rules or a view as an object with a `type` tag and its fields.
# The tag is the class's name in small letters, such as `round_played`. A game from outside puts
# its own name in front, as in `war.flipped`, so that no two games can clash.

Fields: TypeAlias = dict[str, Any]

_TOO_LARGE: Final = 10**MOST_DIGITS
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
        raise RecordError(f"a number can have at most {MOST_DIGITS} digits")
    return number


def _ending_text(reason: object) -> str:
    if isinstance(reason, EarlyEnding):
        return reason.value
    kind = owner_of_class(type(reason))
    if kind is None or not isinstance(reason, StrEnum):
        raise unknown(reason, "an outcome's reason must be a game's ending", RecordError)
    return _prefix(kind) + reason


# --- The text form of a move: its tag, and then each of its fields.

_LONGEST_TYPED: Final = 1_000  # forgiving is slow, and nobody types so much


def parse_move(text: str, deck: Deck | None = None) -> trumps.Move | quartet.Move:
    """The move that a text stands for: `call weight`, `steal red 2`, `pick B3` or `ask 1 B3`.

    `parse_move(str(move)) == move`. Whether the move is legal is for `play` to say.

    Args:
        text: The move. Without a deck, all that follows `call` and one space is the stat's key.
        deck: With it, a card, a family or a stat may be given by its name too, and is found as
            forgivingly as [`Deck.find`][cardrules.Deck.find] finds a card.

    Raises:
        RecordError: The text is no move, or the deck has no such card or stat.
    """
    if not isinstance(deck, Deck | None):
        raise RecordError(f"deck must be a Deck, such as state.deck, not {describe(deck)}")
    if not isinstance(text, str):
        raise RecordError(f"a move's text is needed, such as 'ask 1 B3', not {describe(text)}")
    text = checks.text(text, "a move", blank=True, error=RecordError)
    for cls in _built_in_moves():
        words = _words_of(cls)
        if found := re.fullmatch(_typed_form(cls), text, re.IGNORECASE | re.DOTALL):
            typed = zip(words, found.groups(), strict=True)
            move: trumps.Move | quartet.Move = cls(*(word.read(t, deck) for word, t in typed))
            return move
    forms = [
        " ".join([str(layout_of(cls).tag), *(word.shown for word in _words_of(cls))])
        for cls in _built_in_moves()
    ]
    raise RecordError(
        f"{checks.quote(text)} is not a move: write one of {checks.listing(forms)}, "
        f"where a seat is a number"
    )


def legal_move_called(text: str, state: State) -> Move:
    """For a game from outside, which needs no parser: the legal move whose `str` is the text."""
    found = [move for move in state.legal_moves() if str(move) == text]
    if len(found) > 1:
        raise RecordError(f"several moves are written {checks.quote(text)}: each needs its own str")
    if not found:
        legal = checks.listing(map(str, state.legal_moves()), 8) or "none"
        raise RecordError(f"{checks.quote(text)} is not legal here: the legal moves are {legal}")
    return found[0]


def saved_form(cls: type) -> str:
    """A regular expression for a built-in move as a record holds it, for the schema."""
    return " ".join([str(layout_of(cls).tag), *(word.saved for word in _words_of(cls))])


def _built_in_moves() -> list[type[Any]]:
    return [cls for kind in built_in_kinds()[::-1] for cls in kind.moves]


def _words_of(cls: type) -> list[_Word]:
    return [_WORDS[marks_of(hint)[0]] for hint in layout_of(cls).hints.values()]


def _typed_form(cls: type) -> str:
    return rf"(?>\s*){layout_of(cls).tag}{''.join(word.typed for word in _words_of(cls))}(?>\s*)"


def _find_card(text: str, deck: Deck | None) -> str:
    text = text.strip()
    if deck is None:
        return text
    if len(text) > _LONGEST_TYPED:
        raise RecordError(f"{checks.quote(text)} is too long for a card: give its code")
    try:
        return deck.find(text).code
    except DeckError as error:
        raise RecordError(str(error)) from error


def _find_card_or_family(text: str, deck: Deck | None) -> str:
    try:
        return _find_card(text, deck)
    except RecordError:
        assert deck is not None
        if (key := _find_key(text, dict(deck.family_names))) is None:
            raise
        return key


def _find_stat(text: str, deck: Deck | None) -> str:
    if deck is None:
        return text
    names = {stat.key: stat.name for stat in deck.stats}
    if (key := _find_key(text, names)) is None:
        advice = f"call one of {checks.listing(names)}" if names else "the deck has no stats"
        raise RecordError(f"no stat is called {checks.quote(text)}: {advice}")
    return key


def _find_key(text: str, names: dict[str, str]) -> str | None:
    """The one key that is spelt most like the text, or else whose name is."""
    if text in names:
        return text
    if len(text) > _LONGEST_TYPED:
        return None
    found = named(text, {key: key for key in names}) or named(text, names)
    if len(found) > 1:
        options = checks.listing(found)
        raise RecordError(f"{checks.quote(text)} could be any of {options}: give the exact key")
    return found[0] if found else None


class _Word(NamedTuple):
    """One field in a move's text."""

    shown: str  # in an error
    saved: str  # a regular expression for what `str(move)` gives
    typed: str  # one for all that is accepted, with the spaces before it
    read: Callable[[str, Deck | None], object]


# By the mark of the field's annotation. A card or a stat takes the rest of the text, and all spaces
# but the first are part of a stat's key.
_WORDS: Final[Mapping[object, _Word]] = {
    "seat": _Word("SEAT", "[0-9]+", r"(?>\s+)(-?[0-9]{1,18})", lambda text, _: int(text)),
    "penalty card": _Word(
        "yellow|red", "(yellow|red)", r"(?>\s+)(yellow|red)", lambda text, _: text.lower()
    ),
    "family card": _Word("CARD", r"\S+", r"(?>\s+)(.+)", _find_card),
    "family card or family": _Word("CARD", r"\S+", r"(?>\s+)(.+)", _find_card_or_family),
    "stat": _Word("STAT", r"[\s\S]*", r"\s((?>\s*).+)", _find_stat),
}
