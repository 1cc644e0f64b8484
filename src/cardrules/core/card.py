"""A family card, and the stats that it has values for."""

import math
from collections.abc import Iterable, Mapping
from typing import Literal, SupportsFloat

import attrs

from cardrules.core import checks
from cardrules.core.codes import split_code
from cardrules.core.errors import DeckError
from cardrules.core.fields import Code, IfUsed
from cardrules.core.frozenmap import FrozenMap


@attrs.frozen(init=False, repr=False)
class Stat:
    """Something that a caller can call, such as weight.

    Attributes:
        key: Any text. It names the stat in `card.values` and in a call, in every language.
        name: What a card shows. It defaults to the key.
        unit: Such as `"kg"`, or empty.
        better: The stat's arrow: `"high"` if the highest value wins, `"low"` if the lowest.
        ranks: The words that a card shows for the values 1, 2 and so on, such as
            `("slow", "fast")`. It is empty in a stat of plain numbers.
    """

    key: str
    name: str
    unit: str
    better: Literal["high", "low"]
    ranks: IfUsed[tuple[str, ...]] = attrs.field(default=(), kw_only=True)

    def __init__(
        self,
        key: str,
        name: str | None = None,
        unit: str = "",
        better: Literal["high", "low"] = "high",
        *,
        ranks: Iterable[str] = (),
    ) -> None:
        key = checks.text(key, "a stat's key")
        where = f"stat {checks.quote(key)}"
        self.__attrs_init__(
            key,
            key if name is None else checks.text(name, f"{where}: the name"),
            checks.text(unit, f"{where}: the unit", blank=True),
            checks.one_of(better, f"{where}: better", ("high", "low"), DeckError),
            ranks=_ranks(ranks, where),
        )

    def __repr__(self) -> str:
        usual = f"key={self.key!r}, name={self.name!r}, unit={self.unit!r}, better={self.better!r}"
        ranks = f", ranks={self.ranks!r}" if self.ranks else ""
        return f"{type(self).__name__}({usual}{ranks})"


def _ranks(given: Iterable[str], where: str) -> tuple[str, ...]:
    words = checks.sequence(given, f"{where}: the ranks", DeckError)
    ranks = tuple(checks.text(word, f"{where}: a rank") for word in words)
    if len(set(ranks)) < len(ranks):
        raise DeckError(f"{where}: a rank is repeated in {checks.listing(ranks)}: give each once")
    return ranks


def _present(values: Mapping[str, float | None]) -> frozenset[tuple[str, float]]:
    """A key left out and a key with `None` mean the same, so cards compare by this."""
    return frozenset((key, value) for key, value in values.items() if value is not None)


@attrs.frozen(init=False)
class Card:
    """A family card.

    Attributes:
        code: Such as `"B3"`, `"Γ1"` or `"6D"`. States, moves and events hold codes, not cards.
        name: What the card is called. Two cards may have one name.
        values: A finite number for each stat's key, or `None` where the card has none. A key may
            be left out: the deck fills it with `None`.
        super_trump: Whether the card is a super trump.
        image: The path of a picture, or `None`.
        info: Text to show, by its label, such as a country.
        family: The family's key, from the code: `"B"`, `"Γ"` or `"6"`.
        number: The place in the family, from the code: 3, 1 or 4.
    """

    code: Code
    name: str
    values: Mapping[str, float | None] = attrs.field(eq=_present)
    super_trump: bool
    image: str | None
    info: Mapping[str, str]
    family: str = attrs.field(init=False, eq=False, repr=False)
    number: int = attrs.field(init=False, eq=False, repr=False)

    def __init__(
        self,
        code: str,
        name: str,
        values: Mapping[str, SupportsFloat | None] | None = None,
        *,
        super_trump: bool = False,
        image: str | None = None,
        info: Mapping[str, str] | None = None,
    ) -> None:
        code = checks.text(code, "a card's code")
        family, number = split_code(code)
        where = f"card {code}"
        numbers = {
            key: _number(value, where, key)
            for key, value in checks.mapping(values, f"{where}: values").items()
        }
        texts = {
            label: checks.text(value, f"{where}: info {checks.quote(label)}", blank=True)
            for label, value in checks.mapping(info, f"{where}: info").items()
        }
        self.__attrs_init__(
            code,
            checks.text(name, f"{where}: the name"),
            FrozenMap(numbers),
            checks.one_of(super_trump, f"{where}: super_trump", (True, False), DeckError),
            None if image is None else checks.text(image, f"{where}: the image's path"),
            FrozenMap(texts),
        )
        object.__setattr__(self, "family", family)
        object.__setattr__(self, "number", number)

    def _repr_html_(self) -> str:
        from cardrules.present.notebook import card_html  # a higher layer, so only when called

        return card_html(self)


def _number(value: SupportsFloat | None, where: str, key: str) -> float | None:
    """A real number as a plain `int` or `float`."""
    if value is None:
        return None
    try:
        if (type(value) in (int, float) or _is_real(value)) and math.isfinite(value):
            whole = None if type(value) is float else checks.as_integer(value)
            return float(value) if whole is None else whole
    except (OverflowError, ValueError):  # too large for a float, or a signalling NaN
        pass
    raise DeckError(
        f"{where}, stat {checks.quote(key)}: {checks.quote(value)} is not a finite number; "
        f"give a number, or None where the card has no value"
    )


def _is_real(value: object) -> bool:
    from decimal import Decimal  # here, so that `import cardrules` does not pay for them
    from numbers import Real

    return isinstance(value, Real | Decimal) and not isinstance(value, bool)
