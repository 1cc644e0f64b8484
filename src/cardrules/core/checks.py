"""Checks of arguments, made once where a value enters the library and never on a move."""

import reprlib
from collections.abc import Iterable, Mapping
from typing import Final, SupportsIndex, TypeVar

from cardrules.core.errors import CardRulesError, DeckError, SetupError

T = TypeVar("T")

LONGEST_ECHO: Final = 40  # letters of what a player typed, in a message


class _Short(reprlib.Repr):
    def repr_State(self, state: object, level: int) -> str:
        return "a state"  # passed by mistake, and full of secrets

    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to print an integer of thousands of digits.
        return "an enormous number" if x.bit_length() > 2_000 else super().repr_int(x, level)


_short = _Short()
_short.maxstring = _short.maxother = 60


def quote(value: object) -> str:
    """A value as an error message shows it: short, and with control codes escaped."""
    return _short.repr(value)


def echo(value: object) -> str:
    """What a player gave, short enough for a message that puts its own quotes round it."""
    if not isinstance(value, str):
        return quote(value)
    return value if len(value) <= LONGEST_ECHO else f"{value[:LONGEST_ECHO]}…"


def listing(values: Iterable[object], most: int = 20) -> str:
    """Values quoted and joined with commas, cut off after `most` of them."""
    items = list(values)
    more = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(quote(item) for item in items[:most]) + more


class UnknownKeyError(KeyError):
    """A `KeyError` with advice that goes on from the key: `"is not a stat: ..."`."""

    def __init__(self, key: object, advice: str = "") -> None:
        super().__init__(key)
        self.advice = advice

    def __str__(self) -> str:
        return f"{quote(self.args[0])} {self.advice}"


def no_member(owner: object, what: str, name: str) -> AttributeError:
    """The error for a name that an object lacks, with the names that it has."""
    members = ", ".join(member for member in dir(type(owner)) if not member.startswith("_"))
    return AttributeError(f"{what} has no {quote(name)}: it has {members}")


def counted(number: int, noun: str) -> str:
    """`"1 card"` or `"2 cards"`."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def as_integer(value: object) -> int | None:
    """A plain `int` for any integer, NumPy's too, and `None` for the rest, `True` included."""
    if type(value) is int:
        return value
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        return None
    try:
        return int(value.__index__())
    except TypeError:  # an array, or NumPy's `True`
        return None


def integer(
    value: object,
    what: str,
    least: int,
    most: int | None = None,
    error: type[CardRulesError] = SetupError,
) -> int:
    """A whole number from `least` to `most`."""
    number = as_integer(value)
    if number is None or number < least or (most is not None and number > most):
        span = f"from {least} up" if most is None else f"from {least} to {most}"
        raise error(f"{what} must be a whole number {span}, not {quote(value)}")
    return number


def seat_number(value: object, what: str, players: int) -> int:
    """A seat at a table of so many players."""
    return integer(value, f"{what}, a seat,", 0, players - 1)


def viewer(value: object, players: int) -> int:
    """The seat that a view is for."""
    return integer(value, "a view's seat, unless it is None for a spectator,", 0, players - 1)


def one_of(
    value: object, what: str, options: tuple[T, ...], error: type[CardRulesError] = SetupError
) -> T:
    """The option that a value equals. `1` is not `True` here."""
    for option in options:
        if isinstance(value, type(option)) and value == option:
            return option
    raise error(f"{what} must be one of {listing(options)}, not {quote(value)}")


def text(
    value: object, what: str, *, blank: bool = False, error: type[CardRulesError] = DeckError
) -> str:
    """Text that can be written to a file, and that is not blank unless it may be."""
    if not isinstance(value, str):
        raise error(f"{what} must be text, not {quote(value)}")
    if not blank and not value.strip():
        raise error(f"{what} is blank: it needs some text")
    try:
        return value.encode().decode()  # which also makes a plain `str` of a subclass
    except UnicodeEncodeError:
        raise error(f"{what} must be valid Unicode, not {quote(value)}") from None


def sequence(
    values: Iterable[T], what: str, error: type[CardRulesError] = SetupError
) -> tuple[T, ...]:
    """Items whose order counts."""
    if isinstance(values, set | frozenset):
        raise error(f"{what} must be a list or a tuple: a set has no order")
    return collection(values, what, error)


def collection(
    values: Iterable[T], what: str, error: type[CardRulesError] = SetupError
) -> tuple[T, ...]:
    """Items whose order does not count, so that a set will do. A string would fall into letters."""
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise error(f"{what} must be a list or a tuple, not {quote(values)}")
    return tuple(values)


def mapping(
    values: Mapping[str, T] | None, what: str, error: type[CardRulesError] = DeckError
) -> dict[str, T]:
    """A copy of a mapping whose keys are text. `None` is an empty one."""
    if values is None:
        return {}
    if not isinstance(values, Mapping):
        raise error(f"{what} must be a dict, not {quote(values)}")
    return {text(key, f"a key in {what}", error=error): value for key, value in values.items()}
