"""From a field's annotation to its shape as data: how it is read, and its JSON Schema.

Both come from the one annotation, so a schema cannot drift from what is written.
"""

from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import partial
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Final,
    Literal,
    NamedTuple,
    TypeAlias,
    Union,
    get_args,
    get_origin,
)

from cardrules.core.codes import PENALTIES
from cardrules.core.errors import RecordError
from cardrules.core.frozenmap import FrozenMap
from cardrules.core.house_rules import AtLeast
from cardrules.records import limits
from cardrules.records.nodes import Node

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
    limits.at_most(limits.MOST_SEATS, len(node.sequence()), "seats", node.where)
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
