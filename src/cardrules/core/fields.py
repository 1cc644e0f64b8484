"""What a field of a move, an event, a view or the house rules holds, said in its annotation.

To a type checker a `Seat` is an `int` and a `Code` is a `str`. The marks are for `records`, which
writes a field as data, checks it when it is read, and gives its JSON Schema.
"""

import dataclasses
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib import import_module
from types import MappingProxyType
from typing import Annotated, Any, Never, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

import attrs

from cardrules.core.checks import UnknownKeyError, listing
from cardrules.core.errors import SetupError

T = TypeVar("T")

Seat: TypeAlias = Annotated[int, "seat"]
Count: TypeAlias = Annotated[int, "count"]
Code: TypeAlias = Annotated[str, "family card"]
Penalty: TypeAlias = Annotated[str, "penalty card"]
AnyCard: TypeAlias = Annotated[str, "any card"]
StatKey: TypeAlias = Annotated[str, "stat"]
FamilyKey: TypeAlias = Annotated[str, "family"]
CodeOrFamilyKey: TypeAlias = Annotated[str, "family card or family"]

Seats: TypeAlias = Annotated[tuple[Seat, ...], "some seats"]
BySeat: TypeAlias = Annotated[tuple[T, ...], "one for each seat"]
AnyOrder: TypeAlias = Annotated[tuple[T, ...], "in any order"]


@attrs.frozen
class OnlyIfUsed:
    """Marks a field that is left out of the data unless it, or a house rule, is in use.

    What uses nothing new is then written just as the first release wrote it.
    """

    rule: str | None = None  # `None` if it goes by the field itself


IfUsed: TypeAlias = Annotated[T, OnlyIfUsed()]


class FrozenMap(Mapping[str, T]):
    """A copy of a mapping that keeps its order and cannot be changed.

    `MappingProxyType` alone would not do, since Python 3.11 can neither hash nor pickle it.
    """

    __slots__ = ("_items",)
    _items: Mapping[str, T]

    def __init__(self, items: Mapping[str, T]) -> None:
        object.__setattr__(self, "_items", MappingProxyType(dict(items)))

    def __getitem__(self, key: str) -> T:
        try:
            return self._items[key]
        except KeyError:
            keys = listing(self._items) or "there are none"
            raise UnknownKeyError(key, f"is not one of the keys: {keys}") from None

    # `Mapping` would make the error above for each key that is missing.
    def __contains__(self, key: object) -> bool:
        return key in self._items

    def get(self, key: str, default: Any = None) -> Any:
        return self._items.get(key, default)

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(dict(self._items))

    def __reduce__(self) -> tuple[object, ...]:
        return FrozenMap, (dict(self._items),)

    def __setattr__(self, name: str, value: object = None) -> Never:
        raise AttributeError("this mapping cannot be changed")

    __delattr__ = __setattr__


# --- What pydantic and FastAPI look for in a class that is not theirs


def _for_pydantic() -> Any:
    if "pydantic_core" not in sys.modules:  # a tool that lists an object's members is asking
        raise AttributeError("only pydantic may ask for this")
    return import_module("cardrules.records.for_pydantic")  # a higher layer


def pydantic_schema(cls: type, annotation: object, handler: Any) -> Any:
    if hasattr(cls, "__pydantic_fields__"):  # a user's class that is pydantic's own
        return handler(annotation)
    return _for_pydantic().core_schema_of(annotation)


class KnownToPydantic:
    """pydantic reads such a class as `from_data` does, and writes it as `to_data` does."""

    __slots__ = ()
    __get_pydantic_core_schema__: Any = classmethod(pydantic_schema)
    __pydantic_serializer__ = property(lambda _: _for_pydantic().SERIALIZER)  # where `Any` stands


def also_a_dataclass(tag: str) -> Callable[[type[T]], type[T]]:
    """Let an attrs class pass for a dataclass with the same fields, and its tag as `type`.

    FastAPI looks for a dataclass in a request's body, and for any other class in its query.
    """

    def decorate(cls: Any) -> Any:
        cls.type = tag
        for name in "__dataclass_fields__", "__dataclass_params__":
            setattr(cls, name, _FromATwin(name))
        return cls

    return decorate


class _FromATwin:
    """An attribute of a dataclass with the same fields, which is made when it is first wanted."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, cls: type) -> object:
        return getattr(_twin_of(cls), self._name)


@cache
def _twin_of(cls: Any) -> type:
    fields: Any = *defaults_of(cls), ("type", str, dataclasses.field(default=cls.type, init=False))
    return dataclasses.make_dataclass(cls.__name__, fields, repr=False, frozen=True)


# --- Reading a class's fields


def marks_of(hint: object) -> tuple[object, ...]:
    return get_args(hint)[1:] if get_origin(hint) is Annotated else ()


def unmarked(hint: object) -> object:
    return get_args(hint)[0] if get_origin(hint) is Annotated else hint


def has_fields(cls: type) -> bool:
    return attrs.has(cls) or dataclasses.is_dataclass(cls)


def changed(value: Any, **changes: object) -> Any:
    """A copy of an attrs or a dataclass instance, with other values in some fields."""
    replace: Any = attrs.evolve if attrs.has(type(value)) else dataclasses.replace
    return replace(value, **changes)


def annotations_of(declared: object) -> dict[str, object]:
    """Those of a class or a function, with their marks."""
    try:
        return get_type_hints(declared, include_extras=True)
    except NameError as error:
        why = f"{error}: import it at the top of the module, and not under TYPE_CHECKING"
    except TypeError:
        why = "it has none: give a function or a class"
    name = getattr(declared, "__name__", declared)
    raise SetupError(f"the annotations of {name} cannot be read, since {why}")


def defaults_of(cls: type) -> dict[str, object]:
    """The arguments that build an attrs class or a dataclass. Any other class has none."""
    if attrs.has(cls):
        return {f.name: f.default for f in attrs.fields(cls) if f.init}
    if dataclasses.is_dataclass(cls):
        return {f.name: f.default for f in dataclasses.fields(cls) if f.init}
    return {}


def fields_of(cls: type) -> dict[str, object]:
    """The annotation of each of those arguments. They are slow to read."""
    hints = annotations_of(cls) if has_fields(cls) else {}
    return {name: hints.get(name) for name in defaults_of(cls)}
