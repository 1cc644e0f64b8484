"""A mapping that is a value. `MappingProxyType` can be neither pickled nor hashed on 3.11."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any, NoReturn, TypeVar

from cardrules.core.checks import listing, unknown_key

V = TypeVar("V")


class FrozenMap(Mapping[str, V]):
    """A copy of a mapping that keeps its order and cannot be changed."""

    __slots__ = ("_items",)
    _items: Mapping[str, V]

    def __init__(self, items: Mapping[str, V]) -> None:
        object.__setattr__(self, "_items", MappingProxyType(dict(items)))

    def __getitem__(self, key: str) -> V:
        try:
            return self._items[key]
        except KeyError:
            keys = listing(self._items) or "there are none"
            raise unknown_key(key, f"is not one of the keys: {keys}") from None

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

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("this mapping cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("this mapping cannot be changed")
